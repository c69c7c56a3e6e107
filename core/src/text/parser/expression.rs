//! The operations that instructions and constant expressions share: their flags and their type rules.

use super::constant::{Operands, Typed};
use super::*;
use crate::ir::*;

fn flag_named(word: &[u8], allowed: Flags) -> Option<Flags> {
    Flags::from_keyword(word).filter(|&flag| allowed.contains(flag))
}

impl Parser<'_> {
    /// Any of the `allowed` flags, in any order.
    #[inline]
    pub(super) fn flags(&mut self, allowed: Flags) -> Flags {
        let mut flags = Flags::empty();
        // Every flag is a word with no digit, which rules out most types at once.
        while !allowed.is_empty()
            && self.word().last().is_some_and(u8::is_ascii_alphabetic)
            && let Some(flag) = self.eat_keyword(|word| flag_named(word, allowed))
        {
            flags |= flag;
        }
        flags
    }

    /// The flags after an operation's keyword, and its predicate. `None` for any other word.
    #[inline]
    pub(super) fn operation_head(&mut self) -> Parsed<Option<(Op, Flags)>> {
        use {BinOp::*, CastOp::*};
        let op = match self.word() {
            // The types and predicates here are placeholders.
            b"getelementptr" => Op::Gep(Type::VOID),
            b"icmp" => Op::ICmp(IntPredicate::Eq),
            b"fcmp" => Op::FCmp(FloatPredicate::False),
            b"select" => Op::Select,
            b"extractelement" => Op::ExtractElement,
            b"insertelement" => Op::InsertElement,
            b"shufflevector" => Op::ShuffleVector,
            b"fneg" => Op::FNeg,
            word if let Some(op) = BinOp::from_keyword(word) => Op::Binary(op),
            word if let Some(op) = CastOp::from_keyword(word) => Op::Cast(op),
            _ => return Ok(None),
        };
        self.skip();
        let flags = self.flags(match op {
            Op::Gep(_) => Flags::INBOUNDS | Flags::NUW,
            Op::Binary(Add | Sub | Mul | Shl) | Op::Cast(Trunc) => Flags::NUW | Flags::NSW,
            Op::Binary(UDiv | SDiv | LShr | AShr) => Flags::EXACT,
            Op::Binary(Or) => Flags::DISJOINT,
            Op::Cast(ZExt) => Flags::NNEG,
            Op::Cast(UiToFp) => Flags::NNEG | Flags::FAST,
            Op::ICmp(_) => Flags::SAMESIGN,
            Op::Binary(op) if op.is_float() => Flags::FAST,
            Op::FCmp(_) | Op::Select | Op::FNeg | Op::Cast(FpTrunc | FpExt | SiToFp) => Flags::FAST,
            _ => Flags::empty(),
        });
        Ok(Some(match op {
            Op::ICmp(_) => {
                (Op::ICmp(self.keyword(IntPredicate::from_keyword, "expected icmp predicate (e.g. 'eq')")?), flags)
            }
            Op::FCmp(_) => {
                (Op::FCmp(self.keyword(FloatPredicate::from_keyword, "expected fcmp predicate (e.g. 'oeq')")?), flags)
            }
            // The flags only permit rewrites, so the cast means the same without them.
            Op::Cast(UiToFp | SiToFp) if flags.intersects(Flags::FAST) => {
                self.notes.other_release(self.place(), "fast-math flags on integer-to-float casts, which are dropped");
                (op, flags - Flags::FAST)
            }
            _ => (op, flags),
        }))
    }

    /// The type after `to`, checked against the value being cast.
    pub(super) fn cast_target(&mut self, op: CastOp, from: Typed) -> Parsed<Type> {
        self.expect_word("to")?;
        let to = self.ty()?;
        if cast_is_valid(&self.module.types, op, from.ty, to) {
            return Ok(to);
        }
        error_at(
            from.place,
            format!("invalid cast opcode for cast from '{}' to '{}'", self.type_text(from.ty), self.type_text(to)),
        )
    }

    /// The result type of anything but a cast, once its operands are found to fit.
    pub(super) fn result_type(&mut self, op: Op, flags: Flags, operands: &mut [Value], place: Place) -> Parsed<Type> {
        let module = &mut self.module;
        let ty = |index: usize| module.type_of(operands[index]);
        let (types, first) = (&module.types, operands.first().map_or(Type::VOID, |&value| module.type_of(value)));
        let valid = match (op, operands.len()) {
            (Op::Gep(source), 1..) => return self.gep_type(source, operands, place),
            (Op::Binary(op), 2) if op.is_float() => first == ty(1) && types.is_float_or_vector(first),
            (Op::Binary(_), 2) => first == ty(1) && types.is_int_or_vector(first),
            (Op::FNeg, 1) => types.is_float_or_vector(first),
            (Op::FCmp(_), 2) => first == ty(1) && types.is_float_or_vector(first),
            (Op::ICmp(_), 2) => first == ty(1) && (types.is_int_or_vector(first) || types.is_ptr_or_vector(first)),
            (Op::Select, 3) => {
                require(
                    flags.is_empty() || types.takes_fast_math(ty(1)),
                    place,
                    "fast-math-flags specified for select without floating-point scalar or vector return type",
                )?;
                let lanes_agree = first == Type::I1 || types.vector_shape(first) == types.vector_shape(ty(1));
                types.scalar(first) == Type::I1 && lanes_agree && ty(1) == ty(2) && ty(1) != Type::TOKEN
            }
            (Op::ExtractElement, 2) => types.is_vector(first) && types.is_int(ty(1)),
            (Op::InsertElement, 3) => types.is_vector(first) && types.scalar(first) == ty(1) && types.is_int(ty(2)),
            (Op::ShuffleVector, 3) => first == ty(1) && module.mask_fits(operands[2], first),
            _ => false,
        };
        if !valid {
            let found: Vec<_> = operands.iter().map(|&operand| self.type_text(self.module.type_of(operand))).collect();
            let error = Diagnostic::error(format!("invalid operands for {}", op.keyword())).at(place);
            return Err(Box::new(error.because(format!("their types are: {}", found.join(", ")))));
        }
        Ok(match op {
            Op::ICmp(_) | Op::FCmp(_) => module.types.shaped_like(first, Type::I1),
            Op::Select => ty(1),
            Op::ExtractElement => types.scalar(first),
            Op::ShuffleVector => {
                operands[2] = canonical_mask(module, operands[2]);
                module.shuffle_result_type(operands[0], operands[2])
            }
            _ => first,
        })
    }

    fn gep_type(&mut self, source: Type, operands: &[Value], place: Place) -> Parsed<Type> {
        let (module, types) = (&self.module, &self.module.types);
        require(types.is_ptr_or_vector(module.type_of(operands[0])), place, "base of getelementptr must be a pointer")?;
        let mut shape = types.vector_shape(module.type_of(operands[0]));
        for &index in &operands[1..] {
            let ty = module.type_of(index);
            require(types.is_int_or_vector(ty), place, "getelementptr index must be an integer")?;
            if let Some(lanes) = types.vector_shape(ty) {
                require(
                    *shape.get_or_insert(lanes) == lanes,
                    place,
                    "getelementptr vector index has a wrong number of elements",
                )?;
            }
        }
        require(operands.len() == 1 || types.is_sized(source), place, "base element of getelementptr must be sized")?;
        require(module.gep_indexed_type(source, &operands[1..]).is_some(), place, "invalid getelementptr indices")?;
        Ok(self.module.gep_result_type(operands))
    }

    pub(super) fn constant_expression(&mut self) -> Parsed<Value> {
        let place = self.place();
        let Some((mut op, flags)) = self.operation_head()? else { return self.fail("expected value token") };
        let written_range = if matches!(op, Op::Gep(_)) && self.eat_word("inrange") {
            Some(self.in_parens(Self::range_bounds)?)
        } else {
            None
        };
        self.open_paren()?;
        let (mut operands, mut marked_index) = (Operands::new(), None);
        let ty = if let Op::Cast(cast) = op {
            let from = self.typed_constant()?;
            operands.push(from.value);
            let to = self.cast_target(cast, from)?;
            self.expect(Kind::CloseParen, "expected ')' at end of constantexpr cast")?;
            to
        } else {
            if let Op::Gep(source) = &mut op {
                *source = self.ty()?;
                self.comma()?;
            }
            self.list(Kind::CloseParen, |parser| {
                if matches!(op, Op::Gep(_)) && operands.len() > 1 && parser.eat_word("inrange") {
                    marked_index = Some(operands.len());
                }
                operands.push(parser.typed_constant()?.value);
                Ok(())
            })?;
            self.result_type(op, flags, &mut operands, place)?
        };
        let range = match (op, marked_index) {
            (Op::Gep(source), Some(index)) => self.range_of_marked_index(source, &operands, index, place),
            _ => written_range,
        };
        let in_range = range.and_then(|(start, end)| {
            let bits = self.module.data_layout().index_bits(self.module.types.address_space(ty)?);
            let index_type = self.module.types.int(bits);
            self.module.const_int(index_type, start).as_const().zip(self.module.const_int(index_type, end).as_const())
        });
        let flags = if matches!(op, Op::Cast(_)) { Flags::empty() } else { flags };
        let value = self.module.const_expr(Expr { op, flags, in_range }, ty, &operands);
        if !op.has_constant_form() {
            self.note_retired_expression(op, value, place);
        }
        Ok(value)
    }

    fn range_bounds(&mut self) -> Parsed<(i64, i64)> {
        let (place, start) = (self.place(), self.i64()?);
        self.comma()?;
        let end = self.i64()?;
        require(start < end, place, "expected end to be larger than start").map(|()| (start, end))
    }

    /// Before LLVM 19, `inrange` marked the index that picks the object which the pointer must stay in.
    fn range_of_marked_index(
        &mut self,
        source: Type,
        operands: &[Value],
        index: usize,
        place: Place,
    ) -> Option<(i64, i64)> {
        self.notes.other_release(place, "'inrange' on an index");
        let mut offset_of = |operands: &[Value]| {
            let gep = self.module.const_gep(source, operands, Flags::empty());
            if gep == operands[0] { Some(0) } else { self.module.gep_constant_offset(gep) }
        };
        let start = offset_of(&operands[..=index])?.checked_sub(offset_of(operands)?)?;
        let size = self.module.types.alloc_size(self.module.gep_indexed_type(source, &operands[1..=index])?);
        Some((start, start.checked_add_unsigned(size)?)).filter(|_| size > 0)
    }
}

/// LLVM keeps no difference between `undef` and `poison` in a mask.
fn canonical_mask(module: &mut Module, mask: Value) -> Value {
    let is_undef = |&lane: &Value| module.const_kind(lane) == Some(ConstKind::Undef);
    if is_undef(&mask) {
        return module.poison(module.type_of(mask));
    }
    if !module.operands(mask).iter().any(is_undef) {
        return mask;
    }
    let poison = module.poison(Type::I32);
    let lanes: Vec<_> =
        module.operands(mask).iter().map(|&lane| if module.is_undefined(lane) { poison } else { lane }).collect();
    module.const_aggregate(module.type_of(mask), &lanes)
}
