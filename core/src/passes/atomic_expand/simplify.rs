//! The rules of LLVM's InstSimplify that an expanded atomic needs, beyond those in `util::simplify`.

use crate::ir::{BinOp, CastOp, IntPredicate, Module, Op, Type, Value};
use crate::passes::util;

pub(super) fn simplify(module: &mut Module, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
    util::simplify::simplify(module, op, ty, operands).or_else(|| match (op, operands) {
        (Op::Binary(BinOp::And), &[address, mask]) => {
            low_address_bits(module, address, mask).map(|bits| module.const_int(ty, bits))
        }
        (Op::Select, &[condition, yes, no]) => selection(module, condition, yes, no),
        _ => None,
    })
}

/// The masked bits of a constant address in a variable, if the variable's alignment settles them.
fn low_address_bits(module: &Module, address: Value, mask: Value) -> Option<i64> {
    let is_constant_address = address.is_constant() && module.op_of(address) == Some(Op::Cast(CastOp::PtrToInt));
    let (mut pointer, mut offset) = (is_constant_address.then(|| module.operand(address, 0))?, 0_i64);
    while let Some(step) = module.gep_constant_offset(pointer) {
        (pointer, offset) = (module.operand(pointer, 0), offset.wrapping_add(step));
    }
    let mask = module.uint_value(mask)?;
    (mask < module.variable_align(module.as_variable(pointer)?).bytes()).then_some(offset & mask as i64)
}

fn selection(module: &Module, condition: Value, yes: Value, no: Value) -> Option<Value> {
    match module.op_of(condition)? {
        // Only `udec_wrap` tests for 0.
        Op::ICmp(IntPredicate::Eq) => module.is_undefined(yes).then_some(no),
        // The maximum with the least value.
        Op::ICmp(predicate @ (IntPredicate::Sgt | IntPredicate::Ugt)) if module.operands(condition) == [yes, no] => {
            let unused = 64_u32.checked_sub(module.types.int_bits(module.type_of(no))?)?;
            let least = if predicate.is_signed() { i64::MIN >> unused } else { 0 };
            (module.int_value(no) == Some(least)).then_some(yes)
        }
        _ => None,
    }
}
