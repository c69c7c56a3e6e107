//! Instruction simplification: finds an existing value or a constant that equals an operation, and makes nothing.
//!
//! It follows LLVM's InstSimplify for vector operations, casts, phis, and the `add` and `lshr` of index arithmetic.
//! Any other operation is only folded when its operands are constants.

mod cast;
mod integer;
mod poison;
mod vector;

pub use poison::is_never_poison;

use crate::ir::{BinOp, Builder, CallKind, ConstKind, Flags, Inst, Module, Op, Type, Value};

/// How far a rule may look through the operands of operands.
const MAX_DEPTH: u32 = 3;

/// `op` is one without side effects, and no phi.
pub fn simplify(module: &mut Module, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
    match (op, operands) {
        (Op::Binary(op @ (BinOp::Add | BinOp::LShr)), &[left, right]) => {
            integer::binary(module, op, left, right, MAX_DEPTH)
        }
        (Op::Cast(op), &[value]) => cast::cast(module, op, value, ty),
        (Op::ExtractElement, &[source, index]) => vector::extract(module, ty, source, index),
        (Op::InsertElement, &[target, element, index]) => vector::insert(module, ty, target, element, index),
        (Op::ShuffleVector, &[first, second, mask]) => vector::shuffle(module, ty, [first, second], mask),
        _ => module.evaluate(op, Flags::empty(), ty, operands),
    }
}

/// The one value that a phi can have.
pub fn simplify_phi(module: &mut Module, phi: Inst) -> Option<Value> {
    let inputs = || module.operands(phi).iter().copied().filter(|&value| value != phi.into());
    let has_undef = inputs().any(|value| is_wholly_undefined(module, value) && !module.is_poison(value));
    let Some(common) = inputs().find(|&value| !is_wholly_undefined(module, value)) else {
        let ty = module.type_of(phi);
        return Some(if has_undef { module.undef(ty) } else { module.poison(ty) });
    };
    let may_stand_in = || is_available_everywhere(module, common) && (!has_undef || is_never_poison(module, common));
    let all_agree = inputs().all(|value| value == common || is_wholly_undefined(module, value));
    (all_agree && (inputs().all(|value| value == common) || may_stand_in())).then_some(common)
}

/// `undef`, `poison`, or a constant made of nothing else.
fn is_wholly_undefined(module: &Module, value: Value) -> bool {
    let is_aggregate = module.const_kind(value) == Some(ConstKind::Aggregate);
    module.is_undefined(value)
        || (is_aggregate && module.operands(value).iter().all(|&part| is_wholly_undefined(module, part)))
}

/// Whether a value dominates every phi of its function, as far as that shows without a dominator tree.
fn is_available_everywhere(module: &Module, value: Value) -> bool {
    value.as_inst().is_none_or(|inst| {
        let entry = module.owner(inst).and_then(|function| module.entry_block(function));
        module[inst].block() == entry && module.as_call(inst).is_none_or(|call| call.kind == CallKind::Call)
    })
}

/// The operands of an instruction that does `op`.
fn operands_of<const N: usize>(module: &Module, value: Value, op: Op) -> Option<[Value; N]> {
    value.as_inst().filter(|&inst| module[inst].op == op).and_then(|inst| module.operands(inst).try_into().ok())
}

/// Builds an operation unless it simplifies.
pub fn build(builder: &mut Builder, op: Op, ty: Type, operands: &[Value], name: &str) -> Value {
    simplify(builder, op, ty, operands).unwrap_or_else(|| builder.inst(op, ty, operands, name).into())
}
