//! Inline assembly, and whether its constraints fit its type.

use super::*;
use crate::ir::*;

impl Parser<'_> {
    /// What follows `asm`.
    pub(super) fn inline_asm(&mut self) -> Parsed<InlineAsm> {
        let (side_effects, align_stack) = (self.eat_word("sideeffect"), self.eat_word("alignstack"));
        let (intel_dialect, unwinds) = (self.eat_word("inteldialect"), self.eat_word("unwind"));
        let text = self.string_symbol()?;
        self.expect(Kind::Comma, "expected comma in inline asm expression")?;
        Ok(InlineAsm { text, constraints: self.string_symbol()?, side_effects, align_stack, intel_dialect, unwinds })
    }

    pub(super) fn checked_inline_asm(&mut self, asm: InlineAsm, signature: Type, place: Place) -> Parsed<Value> {
        let types = &self.module.types;
        check_constraints(&self.module[asm.constraints], types, types.signature(signature))
            .or_else(|message| error_at(place, message))?;
        Ok(self.module.constant(ConstKind::InlineAsm(asm), Type::PTR, &[]))
    }
}

fn check_constraints(constraints: &[u8], types: &Types, signature: &Signature) -> Result<(), &'static str> {
    if signature.variadic {
        return Err("inline asm cannot be variadic");
    }
    let (mut results, mut arguments) = (0, 0);
    let (mut past_outputs, mut past_clobber) = (false, false);
    for constraint in constraints.split(|&byte| byte == b',').filter(|_| !constraints.is_empty()) {
        let body = constraint.iter().position(|byte| !b"=~!*&%".contains(byte)).map(|start| &constraint[start..]);
        let count = |brace| constraint.iter().filter(|&&byte| byte == brace).count();
        if body.is_none() || count(b'{') > count(b'}') {
            return Err("failed to parse constraints");
        }
        match constraint {
            [b'=', ..] if past_outputs => {
                return Err("output constraint occurs after input, clobber or label constraint");
            }
            // An output through a pointer takes an argument.
            [b'=', b'*', ..] => arguments += 1,
            [b'=', ..] => results += 1,
            [b'~', ..] => past_clobber = true,
            _ if past_clobber => return Err("input or label constraint occurs after clobber constraint"),
            [b'!', ..] => {}
            _ => arguments += 1,
        }
        past_outputs |= constraint[0] != b'=';
    }
    match (results, types.as_struct(signature.ret).map(|body| body.fields.len())) {
        (0, _) if signature.ret != Type::VOID => Err("inline asm without outputs must return void"),
        (1, Some(_)) => Err("inline asm with one output cannot return struct"),
        (2.., fields) if fields != Some(results) => {
            Err("number of output constraints does not match number of return struct elements")
        }
        _ if signature.params.len() != arguments => {
            Err("number of input constraints does not match number of parameters")
        }
        _ => Ok(()),
    }
}
