//! Instruction simplification: finds an existing value or a constant that equals an operation, and makes nothing.
//!
//! It follows LLVM's InstSimplify, with no dominator tree. docs/inlining.md lists the rules that it lacks.

mod address;
mod call;
mod cast;
mod compare;
mod constant;
mod float;
mod integer;
mod logic;
mod poison;
mod range;
mod select;
mod vector;

pub use constant::fold_inst;
pub use float::float_extreme;
pub use poison::is_never_poison;
pub use range::Range;

use crate::ir::{BinOp, Builder, CallKind, ConstKind, Flags, Inst, Module, Op, Type, Value};

/// How far a rule may look through the operands of operands.
const MAX_DEPTH: u32 = 3;

/// `op` is one without side effects, and no phi.
pub fn simplify(module: &mut Module, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
    operation(module, op, Flags::empty(), ty, operands, MAX_DEPTH)
}

/// Any instruction that is in a function. It may have side effects even if its value is known.
pub fn simplify_inst(module: &mut Module, inst: Inst) -> Option<Value> {
    let (op, ty) = (module[inst].op, module.type_of(inst));
    if ty == Type::VOID {
        return None;
    }
    let operands = smallvec::SmallVec::<[_; 4]>::from_slice(module.operands(inst));
    let value = fold_inst(module, inst, module.owner(inst)?).or_else(|| match op {
        Op::Phi => simplify_phi(module, inst),
        Op::Call(_) => call::simplify_call(module, inst),
        Op::Load(access) if !access.volatile => address::load(module, ty, operands[0]),
        _ => operation(module, op, module[inst].flags, ty, &operands, MAX_DEPTH)
            .or_else(|| select::under_branch(module, inst)),
    })?;
    // Only in unreachable code can an instruction be its own value.
    Some(if value == inst.into() { module.poison(ty) } else { value })
}

fn operation(module: &mut Module, op: Op, flags: Flags, ty: Type, operands: &[Value], depth: u32) -> Option<Value> {
    match (op, operands) {
        (Op::Cast(op), &[value]) => return cast::cast(module, op, value, ty),
        (Op::ExtractElement, &[source, index]) => return vector::extract(module, ty, source, index),
        (Op::InsertElement, &[target, element, index]) => return vector::insert(module, ty, target, element, index),
        (Op::ShuffleVector, &[first, second, mask]) => return vector::shuffle(module, ty, [first, second], mask),
        _ => {}
    }
    constant::fold(module, op, flags, ty, operands).or_else(|| match (op, operands) {
        (Op::Binary(op), &[left, right]) if op.is_float() => float::binary(module, op, flags, left, right),
        (Op::Binary(op), &[left, right]) => integer::binary(module, op, flags, left, right, depth),
        (Op::FNeg, &[value]) => operands_of(module, value, Op::FNeg).map(|[origin]| origin),
        (Op::ICmp(predicate), &[left, right]) => compare::integers(module, predicate, ty, left, right, depth),
        (Op::FCmp(predicate), &[left, right]) => float::compare(module, predicate, flags, ty, left, right),
        (Op::Select, &[condition, yes, no]) => select::select(module, condition, yes, no, depth),
        (Op::Gep(source), _) => address::gep(module, source, ty, operands),
        (Op::Freeze, &[value]) => poison::is_well_defined(module, value).then_some(value),
        (Op::ExtractValue(path), &[aggregate]) => select::extract_value(module, aggregate, path),
        (Op::InsertValue(path), &[aggregate, element]) => select::insert_value(module, aggregate, element, path),
        _ => None,
    })
}

/// An operation on two values, at one more remove from the instruction.
fn nested(module: &mut Module, op: Op, ty: Type, left: Value, right: Value, depth: u32) -> Option<Value> {
    operation(module, op, Flags::empty(), ty, &[left, right], depth.checked_sub(1)?)
}

/// The result of an operation on a phi, if each of its inputs gives the same.
fn over_phi(module: &mut Module, op: Op, ty: Type, operands: [Value; 2], depth: u32) -> Option<Value> {
    let side = operands.iter().position(|&operand| module.op_of(operand) == Some(Op::Phi))?;
    let phi = Some(operands[side]).filter(|_| is_available_everywhere(module, operands[1 - side]))?;
    let mut common = None;
    for index in 0..module.operands(phi).len() {
        let mut choice = operands;
        choice[side] = module.operand(phi, index);
        if choice[side] != phi {
            let result = nested(module, op, ty, choice[0], choice[1], depth)?;
            (*common.get_or_insert(result) == result).then_some(())?;
        }
    }
    common
}

/// The select that is one of `operands`, and what the operation gives for each of its two choices.
fn over_select(
    module: &mut Module,
    op: Op,
    ty: Type,
    operands: [Value; 2],
    depth: u32,
) -> Option<(Value, [Option<Value>; 2])> {
    let side = operands.iter().position(|&operand| module.op_of(operand) == Some(Op::Select))?;
    let results = [1, 2].map(|arm| {
        let mut choice = operands;
        choice[side] = module.operand(operands[side], arm);
        nested(module, op, ty, choice[0], choice[1], depth)
    });
    Some((operands[side], results))
}

/// The width of an integer, or of each lane of a vector of them.
fn width(module: &Module, value: Value) -> Option<u32> {
    module.types.int_bits(module.types.scalar(module.type_of(value)))
}

/// An integer, or what every lane of a vector holds, as unsigned.
fn number(module: &Module, value: Value) -> Option<u64> {
    width(module, value)?;
    if module.is_null(value) { Some(0) } else { module.uint_value(module.splat_value(value).unwrap_or(value)) }
}

fn parts(module: &Module, value: Value, op: BinOp) -> Option<[Value; 2]> {
    operands_of(module, value, Op::Binary(op))
}

/// `y`, where `value` is `known op y` or `y op known`.
fn other_part(module: &Module, value: Value, op: BinOp, known: Value) -> Option<Value> {
    let [first, second] = parts(module, value, op)?;
    if first == known { Some(second) } else { (second == known).then_some(first) }
}

/// `x`, where `value` is `~x`.
fn inverted(module: &Module, value: Value) -> Option<Value> {
    let [first, second] = parts(module, value, BinOp::Xor)?;
    if module.is_all_ones(second) { Some(first) } else { module.is_all_ones(first).then_some(second) }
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
