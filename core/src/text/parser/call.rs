//! `call`, `invoke` and `callbr`.

use smallvec::{SmallVec, smallvec};

use super::constant::Operands;
use super::*;
use crate::ir::*;

/// A callee is read before the arguments that complete its type.
enum Callee {
    Value(Value),
    Asm(InlineAsm),
}

impl Parser<'_> {
    pub(super) fn call(&mut self) -> Parsed<Inst> {
        let start = self.place();
        let tail = self.eat_keyword(Tail::from_keyword);
        let kind = self.keyword(
            |word| CallKind::from_keyword(word).filter(|&kind| kind == CallKind::Call || tail.is_none()),
            "expected 'call'",
        )?;
        let flags = if kind == CallKind::Call { self.flags(Flags::FAST) } else { Flags::empty() };
        let convention = self.calling_convention()?;
        let mut sets: SmallVec<[AttrSet; 8]> = smallvec![AttrSet::EMPTY, self.value_attrs(AttrSlot::Return)?];
        let space = self.address_space()?.unwrap_or(self.module.data_layout().program_space);
        let (type_place, written) = (self.place(), self.ty_or_void()?);
        let (callee_place, pointer) = (self.place(), self.module.types.ptr(space));
        let callee =
            if self.eat_word("asm") { Callee::Asm(self.inline_asm()?) } else { Callee::Value(self.value(pointer)?) };

        let mut operands = self.arguments(written, tail, &mut sets)?;
        let signature = if self.module.types.as_signature(written).is_some() {
            written
        } else {
            require(self.can_be_returned(written), type_place, "Invalid result type for LLVM function")?;
            self.signature_for(&callee, written, &operands)
        };
        let (attrs, groups) = self.function_attrs()?;
        sets[0] = attrs;
        let bundles = self.operand_bundles(&mut operands)?;
        let target_count = self.call_targets(kind, &mut operands)?;
        operands.push(match callee {
            Callee::Value(value) => value,
            Callee::Asm(asm) => self.checked_inline_asm(asm, signature, callee_place)?,
        });

        let ty = self.module.types.signature(signature).ret;
        let fits = flags.is_empty() || self.module.types.takes_fast_math(ty);
        require(fits, start, "fast-math-flags specified for call without floating-point scalar or vector return type")?;
        let call =
            Call { kind, signature, attributes: self.module.attr_list(&sets), bundles, convention, tail, target_count };
        let inst = self.module.new_inst(Op::Call(call), ty, &operands);
        self.module[inst].flags = flags;
        self.groups.add_uses(inst, &groups);
        Ok(inst)
    }

    /// The callee's own nearly always fits, which saves looking one up.
    fn signature_for(&mut self, callee: &Callee, ret: Type, args: &[Value]) -> Type {
        let module = &mut self.module;
        let params = args.iter().map(|&arg| module.type_of(arg));
        if let Callee::Value(callee) = *callee
            && let Some(function) = module.as_function(callee)
            && let own @ Signature { variadic: false, .. } = module.signature(function)
            && own.ret == ret
            && own.params.iter().copied().eq(params.clone())
        {
            return module[function.global()].value_type;
        }
        let params: SmallVec<[Type; 8]> = params.collect();
        module.types.function(ret, &params, false)
    }

    /// The value of an argument, which may be metadata.
    #[inline]
    pub(super) fn argument(&mut self, ty: Type) -> Parsed<Value> {
        if ty == Type::METADATA { self.local_metadata().map(|md| self.module.md_as_value(md)) } else { self.value(ty) }
    }

    /// `written` is the whole signature, or else just the result type.
    fn arguments(&mut self, written: Type, tail: Option<Tail>, sets: &mut SmallVec<[AttrSet; 8]>) -> Parsed<Operands> {
        let (mut args, mut forwards, start) = (Operands::new(), false, self.place());
        self.expect(Kind::OpenParen, "expected '(' in call")?;
        self.list(Kind::CloseParen, |parser| {
            let place = parser.place();
            require(!forwards, place, "expected ')' at end of argument list")?;
            forwards = parser.eat(Kind::Ellipsis);
            if forwards {
                return Ok(());
            }
            let ty = parser.ty()?;
            require(parser.can_be_passed(ty), place, "invalid type for function argument")?;
            if let Some(signature) = parser.module.types.as_signature(written) {
                match signature.params.get(args.len()) {
                    None => require(signature.variadic, place, "too many arguments specified")?,
                    Some(&param) if param == ty => {}
                    Some(&param) => {
                        return error_at(
                            place,
                            format!("argument is not of expected type '{}'", parser.type_text(param)),
                        );
                    }
                }
            }
            sets.push(parser.value_attrs(AttrSlot::Param(args.len()))?);
            parser.argument(ty).map(|value| args.push(value))
        })?;
        let must_forward = tail == Some(Tail::MustTail)
            && self.locals.function.is_some_and(|caller| self.module.signature(caller).variadic);
        require(
            forwards == must_forward,
            start,
            "'...' ends the arguments of a musttail call in a varargs function, and of no other call",
        )?;
        let needed = self.module.types.as_signature(written).map_or(0, |signature| signature.params.len());
        require(args.len() >= needed, start, "not enough parameters specified for call").map(|()| args)
    }

    fn operand_bundles(&mut self, operands: &mut Operands) -> Parsed<Bundles> {
        let place = self.place();
        if !self.eat(Kind::OpenBracket) {
            return Ok(Bundles::EMPTY);
        }
        let mut bundles = Vec::new();
        self.list(Kind::CloseBracket, |parser| {
            let (tag, before) = (parser.string_symbol()?, operands.len());
            parser.open_paren()?;
            parser.list(Kind::CloseParen, |parser| {
                let ty = parser.ty()?;
                parser.argument(ty).map(|value| operands.push(value))
            })?;
            bundles.push(Bundle { tag, input_count: (operands.len() - before) as u32 });
            Ok(())
        })?;
        require(!bundles.is_empty(), place, "operand bundle set must not be empty")?;
        Ok(self.module.bundles(&bundles))
    }

    /// Adds the blocks that an `invoke` or `callbr` goes to, and says how many they are.
    fn call_targets(&mut self, kind: CallKind, operands: &mut Operands) -> Parsed<u16> {
        let (place, before) = (self.place(), operands.len());
        if kind != CallKind::Call {
            self.expect_word("to")?;
            operands.push(self.label()?);
        }
        match kind {
            CallKind::Call => {}
            CallKind::Invoke => {
                self.expect_word("unwind")?;
                operands.push(self.label()?);
            }
            CallKind::CallBr => self.label_list(operands)?,
        }
        (operands.len() - before)
            .try_into()
            .or_else(|_| error_at(place, "callbr has more than the limit of 65535 labels"))
    }
}
