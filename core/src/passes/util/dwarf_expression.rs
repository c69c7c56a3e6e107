//! Editing the elements of a `DIExpression`, a program for DWARF's stack machine.

use crate::ir::debug_info::operation::{ARG, CONSTU, FRAGMENT, PLUS_UCONST, STACK_VALUE, split};

/// DWARF's operators.
pub mod code {
    use crate::ir::{BinOp, IntPredicate};

    pub const DIV: u64 = 0x1B;
    pub const MINUS: u64 = 0x1C;
    pub const MUL: u64 = 0x1E;
    pub const PLUS: u64 = 0x22;
    pub const SHL: u64 = 0x24;
    pub const SHR: u64 = 0x25;
    pub const LIT0: u64 = 0x30;
    pub const LIT31: u64 = 0x4F;

    pub fn of_binary(op: BinOp) -> Option<u64> {
        Some(match op {
            BinOp::Add => PLUS,
            BinOp::Sub => MINUS,
            BinOp::Mul => MUL,
            BinOp::SDiv => DIV,
            BinOp::SRem => 0x1D,
            BinOp::And => 0x1A,
            BinOp::Or => 0x21,
            BinOp::Xor => 0x27,
            BinOp::Shl => SHL,
            BinOp::LShr => SHR,
            BinOp::AShr => 0x26,
            _ => return None,
        })
    }

    /// The types on the stack carry the sign, so the operators do not.
    pub fn of_comparison(predicate: IntPredicate) -> u64 {
        use IntPredicate::*;
        match predicate {
            Eq => 0x29,
            Uge | Sge => 0x2A,
            Ugt | Sgt => 0x2B,
            Ule | Sle => 0x2C,
            Ult | Slt => 0x2D,
            Ne => 0x2E,
        }
    }
}

/// How many values an expression reads through `DW_OP_LLVM_arg`.
pub fn location_count(elements: &[u64]) -> u64 {
    let count = |operation: &[u64]| if let [ARG, index] = *operation { index.saturating_add(1) } else { 0 };
    split(elements).map(count).max().unwrap_or(0)
}

/// Runs `operations` on one of the values as soon as it is read. `as_value` marks the result as a value, not an address.
pub fn apply_to_location(elements: &[u64], operations: &[u64], location: u64, as_value: bool) -> Vec<u64> {
    let reads_by_number = location_count(elements) > 0;
    let mut edited = if reads_by_number { Vec::new() } else { operations.to_vec() };
    let mut needs_mark = as_value && (reads_by_number || !operations.is_empty());
    for operation in split(elements) {
        if matches!(operation[0], STACK_VALUE | FRAGMENT) && std::mem::take(&mut needs_mark) {
            edited.extend((operation[0] == FRAGMENT).then_some(STACK_VALUE));
        }
        edited.extend(operation);
        if operation == [ARG, location] {
            edited.extend(operations);
        }
    }
    edited.extend(needs_mark.then_some(STACK_VALUE));
    edited
}

#[derive(Clone, Copy, PartialEq)]
enum Term<'e> {
    Constant(u64),
    Operator(u64),
    /// An operation with arguments.
    Other(&'e [u64]),
}

/// Works out the arithmetic on constants, as far as LLVM does.
pub fn simplify(elements: &[u64]) -> Vec<u64> {
    use Term::*;
    let mut terms = Vec::new();
    for operation in split(elements) {
        match *operation {
            [CONSTU, number] => terms.push(Constant(number)),
            [PLUS_UCONST, number] => terms.extend([Constant(number), Operator(code::PLUS)]),
            [literal @ code::LIT0..=code::LIT31] => terms.push(Constant(literal - code::LIT0)),
            [operator] => terms.push(Operator(operator)),
            _ => terms.push(Other(operation)),
        }
    }
    while let Some((start, (count, shorter))) =
        (0..terms.len()).find_map(|start| Some((start, shorten(&terms[start..])?)))
    {
        terms.splice(start..start + count, shorter);
    }
    let (mut simplified, mut rest) = (Vec::new(), &terms[..]);
    while let [term, later @ ..] = rest {
        rest = later;
        match *term {
            Constant(0) => simplified.push(code::LIT0),
            Constant(number) if later.first() == Some(&Operator(code::PLUS)) => {
                simplified.extend([PLUS_UCONST, number]);
                rest = &later[1..];
            }
            Constant(number) => simplified.extend([CONSTU, number]),
            Operator(operator) => simplified.push(operator),
            Other(operation) => simplified.extend(operation),
        }
    }
    simplified
}

/// How many terms at the start to replace, and with what.
fn shorten<'e>(terms: &[Term<'e>]) -> Option<(usize, Vec<Term<'e>>)> {
    use Term::*;
    use code::*;
    match *terms {
        [Constant(0), Operator(PLUS | MINUS | SHL | SHR), ..] | [Constant(1), Operator(MUL | DIV), ..] => {
            Some((2, Vec::new()))
        }
        [Constant(left), Constant(right), Operator(operator), ..] => Some((3, vec![compute(left, operator, right)?])),
        [Constant(left), first @ Operator(operator @ (PLUS | MUL)), ref rest @ ..] => match *rest {
            [Constant(right), second, ..] if second == first => Some((4, vec![compute(left, operator, right)?, first])),
            [read @ Other([ARG, _]), second, Constant(right), third, ..] if [second, third] == [first; 2] => {
                Some((6, vec![compute(left, operator, right)?, first, read, first]))
            }
            _ => None,
        },
        _ => None,
    }
}

/// `None` if any bit would be lost, division aside.
fn compute(left: u64, operator: u64, right: u64) -> Option<Term<'static>> {
    let shift = || u32::try_from(right).ok();
    let result = match operator {
        code::PLUS => left.checked_add(right),
        code::MINUS => left.checked_sub(right),
        code::MUL => left.checked_mul(right),
        code::DIV => left.checked_div(right),
        code::SHL => left.checked_shl(shift().filter(|&shift| shift <= left.leading_zeros())?),
        code::SHR => left.checked_shr(shift().filter(|&shift| shift <= left.trailing_zeros())?),
        _ => None,
    };
    result.map(Term::Constant)
}
