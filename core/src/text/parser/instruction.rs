//! Instructions, other than calls and those that touch memory.

use smallvec::{SmallVec, smallvec};

use super::constant::Operands;
use super::*;
use crate::ir::*;

impl Parser<'_> {
    /// An instruction up to its attachments, in no block yet.
    pub(super) fn instruction(&mut self) -> Parsed<Inst> {
        let rest: fn(&mut Self) -> Parsed<Inst> = match self.word() {
            b"load" => Self::load,
            b"store" => Self::store,
            b"call" | b"tail" | b"musttail" | b"notail" | b"invoke" | b"callbr" => return self.call(),
            b"br" => Self::branch,
            b"phi" => Self::phi,
            b"ret" => Self::ret,
            b"alloca" => Self::alloca,
            b"extractvalue" => |parser| parser.aggregate_access(false),
            b"insertvalue" => |parser| parser.aggregate_access(true),
            b"atomicrmw" => Self::atomic_rmw,
            b"cmpxchg" => Self::compare_exchange,
            b"fence" => Self::fence,
            b"switch" => Self::switch,
            b"unreachable" => |parser| parser.effect(Op::Unreachable, &[]),
            b"freeze" => {
                |parser| parser.typed_value().map(|input| parser.module.new_inst(Op::Freeze, input.ty, &[input.value]))
            }
            b"resume" => |parser| parser.typed_value().and_then(|input| parser.effect(Op::Resume, &[input.value])),
            b"indirectbr" => Self::indirect_branch,
            b"va_arg" => Self::va_arg,
            b"landingpad" => Self::landing_pad,
            b"catchswitch" => Self::catch_switch,
            b"catchpad" => |parser| parser.funclet_pad(Op::CatchPad),
            b"cleanuppad" => |parser| parser.funclet_pad(Op::CleanupPad),
            b"catchret" => |parser| parser.funclet_return(Op::CatchRet),
            b"cleanupret" => |parser| parser.funclet_return(Op::CleanupRet),
            _ => return self.operation(),
        };
        self.skip();
        rest(self)
    }

    /// An instruction with no result.
    pub(super) fn effect(&mut self, op: Op, operands: &[Value]) -> Parsed<Inst> {
        Ok(self.module.new_inst(op, Type::VOID, operands))
    }

    /// Consumes a comma unless it starts the attachments.
    #[inline]
    pub(super) fn eat_operand_comma(&mut self) -> bool {
        self.at(Kind::Comma) && !self.lexer.is_before_metadata() && self.eat(Kind::Comma)
    }

    /// One of the operations that constant expressions have or had too.
    fn operation(&mut self) -> Parsed<Inst> {
        let Some((mut op, flags)) = self.operation_head()? else {
            if matches!(self.token.kind, Kind::CloseBrace | Kind::Label | Kind::LabelId) {
                let error = Diagnostic::error("expected instruction opcode").at(self.place());
                return Err(Box::new(
                    error.because("the block before this does not end with a terminator, such as 'br' or 'ret'"),
                ));
            }
            return self.fail("expected instruction opcode");
        };
        if let Op::Gep(source) = &mut op {
            *source = self.ty()?;
            self.comma()?;
        }
        let first = self.typed_value()?;
        let inst = match op {
            Op::Cast(cast) => {
                let ty = self.cast_target(cast, first)?;
                self.module.new_inst(op, ty, &[first.value])
            }
            Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_) => {
                self.comma()?;
                let mut operands = [first.value, self.value(first.ty)?];
                let ty = self.result_type(op, flags, &mut operands, first.place)?;
                self.module.new_inst(op, ty, &operands)
            }
            _ => {
                let mut operands = Operands::new();
                operands.push(first.value);
                while !matches!(op, Op::FNeg) && self.eat_operand_comma() {
                    operands.push(self.typed_value()?.value);
                }
                let ty = self.result_type(op, flags, &mut operands, first.place)?;
                self.module.new_inst(op, ty, &operands)
            }
        };
        self.module[inst].flags = flags;
        Ok(inst)
    }

    fn ret(&mut self) -> Parsed<Inst> {
        let (place, ty) = (self.place(), self.ty_or_void()?);
        let value = if ty == Type::VOID { None } else { Some(self.value(ty)?) };
        let expected = self.locals.function.map_or(ty, |function| self.module.signature(function).ret);
        if ty != expected {
            return error_at(place, format!("value doesn't match function result type '{}'", self.type_text(expected)));
        }
        self.effect(Op::Ret, value.as_slice())
    }

    fn next_label(&mut self) -> Parsed<Value> {
        self.comma()?;
        self.label()
    }

    fn branch(&mut self) -> Parsed<Inst> {
        let first = self.typed_value()?;
        if first.value.as_block().is_some() {
            return self.effect(Op::Br, &[first.value]);
        }
        require(first.ty == Type::I1, first.place, "branch condition must have 'i1' type")?;
        let operands = [first.value, self.next_label()?, self.next_label()?];
        self.effect(Op::Br, &operands)
    }

    fn switch(&mut self) -> Parsed<Inst> {
        let condition = self.typed_value()?;
        require(self.module.types.is_int(condition.ty), condition.place, "switch condition must have integer type")?;
        let mut operands = vec![condition.value, self.next_label()?];
        let mut seen = rustc_hash::FxHashSet::default();
        self.expect(Kind::OpenBracket, "expected '[' with switch table")?;
        while !self.eat(Kind::CloseBracket) {
            let case = self.typed_value()?;
            require(
                self.module.big_int_value(case.value).is_some(),
                case.place,
                "case value is not a constant integer",
            )?;
            require(seen.insert(case.value), case.place, "duplicate case value in switch")?;
            operands.extend([case.value, self.next_label()?]);
        }
        self.effect(Op::Switch, &operands)
    }

    /// `[label %a, label %b]`
    pub(super) fn label_list(&mut self, operands: &mut Operands) -> Parsed {
        self.expect(Kind::OpenBracket, "expected '[' before the list of labels")?;
        self.list(Kind::CloseBracket, |parser| parser.label().map(|label| operands.push(label)))
    }

    fn indirect_branch(&mut self) -> Parsed<Inst> {
        let address = self.typed_value()?;
        require(self.module.types.is_ptr(address.ty), address.place, "indirectbr address must have pointer type")?;
        self.comma()?;
        let mut operands = smallvec![address.value];
        self.label_list(&mut operands)?;
        self.effect(Op::IndirectBr, &operands)
    }

    fn phi(&mut self) -> Parsed<Inst> {
        let flags = self.flags(Flags::FAST);
        let (place, ty) = (self.place(), self.ty()?);
        require(self.module.types.is_first_class(ty), place, "phi node must have first class type")?;
        let fits = flags.is_empty() || self.module.types.takes_fast_math(ty);
        require(fits, place, "fast-math-flags specified for phi without floating-point scalar or vector return type")?;
        let (mut values, mut blocks) = (Operands::new(), SmallVec::<[Block; 8]>::new());
        while if values.is_empty() { self.at(Kind::OpenBracket) } else { self.eat_operand_comma() } {
            self.expect(Kind::OpenBracket, "expected '[' in phi value list")?;
            values.push(self.value(ty)?);
            self.comma()?;
            blocks.push(self.block_name()?);
            self.expect(Kind::CloseBracket, "expected ']' in phi value list")?;
        }
        let phi = self.module.new_whole_phi(ty, &values, &blocks);
        // LLVM 22 loses the flags of a phi that has attachments.
        if !self.at(Kind::Comma) {
            self.module[phi].flags = flags;
        }
        Ok(phi)
    }

    /// `extractvalue` or `insertvalue`
    fn aggregate_access(&mut self, inserts: bool) -> Parsed<Inst> {
        let aggregate = self.typed_value()?;
        let inserted = if inserts { Some(self.next_typed_value()?) } else { None };
        self.comma()?;
        let mut path: SmallVec<[u64; 4]> = smallvec![self.u32()?.into()];
        while self.eat_operand_comma() {
            path.push(self.u32()?.into());
        }
        let Some(element) = self.module.types.nested_element(aggregate.ty, &path) else {
            return error_at(
                aggregate.place,
                format!("invalid indices for a value of type '{}'", self.type_text(aggregate.ty)),
            );
        };
        let path = self.module.numbers(&path);
        match inserted {
            None => Ok(self.module.new_inst(Op::ExtractValue(path), element, &[aggregate.value])),
            Some(inserted) if inserted.ty == element => {
                Ok(self.module.new_inst(Op::InsertValue(path), aggregate.ty, &[aggregate.value, inserted.value]))
            }
            Some(inserted) => {
                let (got, expected) = (self.type_text(inserted.ty), self.type_text(element));
                error_at(
                    inserted.place,
                    format!("insertvalue operand and field disagree in type: '{got}' instead of '{expected}'"),
                )
            }
        }
    }

    fn va_arg(&mut self) -> Parsed<Inst> {
        let list = self.typed_value()?;
        self.comma()?;
        let (place, ty) = (self.place(), self.ty()?);
        require(self.module.types.is_first_class(ty), place, "va_arg requires operand with first class type")?;
        Ok(self.module.new_inst(Op::VaArg, ty, &[list.value]))
    }

    fn landing_pad(&mut self) -> Parsed<Inst> {
        let (ty, cleanup, mut clauses) = (self.ty()?, self.eat_word("cleanup"), Operands::new());
        while matches!(self.word(), b"catch" | b"filter") {
            let is_filter = self.advance().text == b"filter";
            let clause = self.typed_constant()?;
            let is_array = matches!(self.module[clause.ty], TypeKind::Array { .. });
            require(
                is_array == is_filter,
                clause.place,
                "a 'filter' clause must have an array type, and a 'catch' clause must not",
            )?;
            clauses.push(clause.value);
        }
        Ok(self.module.new_inst(Op::LandingPad { cleanup }, ty, &clauses))
    }

    /// `within %pad` or `from %pad`
    fn pad_after(&mut self, word: &str) -> Parsed<Operands> {
        self.expect_word(word)?;
        Ok(smallvec![self.value(Type::TOKEN)?])
    }

    /// `unwind to caller`, which gives nothing, or `unwind label %target`.
    fn unwind_target(&mut self) -> Parsed<Option<Value>> {
        self.expect_word("unwind")?;
        if self.eat_word("to") { self.expect_word("caller").map(|()| None) } else { self.label().map(Some) }
    }

    fn catch_switch(&mut self) -> Parsed<Inst> {
        let (place, mut operands) = (self.place(), self.pad_after("within")?);
        self.label_list(&mut operands)?;
        require(operands.len() > 1, place, "catchswitch needs at least one handler")?;
        let target = self.unwind_target()?;
        operands.insert_many(1, target);
        Ok(self.module.new_inst(Op::CatchSwitch { unwinds: target.is_some() }, Type::TOKEN, &operands))
    }

    fn funclet_pad(&mut self, op: Op) -> Parsed<Inst> {
        let mut operands = self.pad_after("within")?;
        self.expect(Kind::OpenBracket, "expected '[' in catchpad/cleanuppad")?;
        self.list(Kind::CloseBracket, |parser| {
            let ty = parser.ty()?;
            parser.argument(ty).map(|value| operands.push(value))
        })?;
        Ok(self.module.new_inst(op, Type::TOKEN, &operands))
    }

    fn funclet_return(&mut self, op: Op) -> Parsed<Inst> {
        let mut operands = self.pad_after("from")?;
        if op == Op::CatchRet {
            self.expect_word("to")?;
            operands.push(self.label()?);
        } else {
            operands.extend(self.unwind_target()?);
        }
        self.effect(op, &operands)
    }
}
