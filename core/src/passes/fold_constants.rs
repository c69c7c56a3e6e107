//! `wavepass-fold-constants`: a small clean-up of our own, which LLVM does not have.
//!
//! `amdgpu-lower-kernel-attributes` leaves constants inside arithmetic. This works that arithmetic out and deletes
//! what is then dead, so that a demonstration ends in a plain number. It changes no branch and no floating-point sum.

use super::util::dead_code::erase_dead_code;
use super::{Context, Effect, PassResult};
use crate::analysis::{Keeps, TargetLibrary};
use crate::ir::{BinOp, Dominators, Flags, Function, Inst, IntPredicate, Module, Op, Type, Value};

pub fn run(module: &mut Module, function: Function, context: &mut Context) -> PassResult {
    let dominators = context.analyses.of_function::<Dominators>(module, function);
    let library = context.analyses.of_function::<TargetLibrary>(module, function);
    // In this order a definition comes before its uses, phis of loops aside, so one sweep is enough.
    let insts: Vec<_> = dominators.reverse_post_order().flat_map(|block| module.block_insts(block)).collect();
    let mut changed = false;
    for inst in insts {
        if let Some(value) = module.is_used(inst).then(|| simplify(module, inst)).flatten() {
            module.replace_all_uses(inst, value);
            changed = true;
        }
    }
    changed |= erase_dead_code(module, function, &library);
    Ok(Effect::changed_if(changed, Keeps::ControlFlow))
}

/// A constant, or an operand of the instruction, that has its value.
fn simplify(module: &mut Module, inst: Inst) -> Option<Value> {
    let (op, ty, operands) = (module[inst].op, module.type_of(inst), module.operands(inst).to_vec());
    match (op, &operands[..]) {
        (Op::Phi, &[first, ref rest @ ..]) => {
            (first.is_constant() && rest.iter().all(|&other| other == first || other == inst.into())).then_some(first)
        }
        (Op::Select, &[_, yes, no]) if yes == no => Some(yes),
        (Op::Select, &[condition, yes, no]) => module.int_value(condition).map(|bit| if bit == 0 { no } else { yes }),
        (Op::Freeze, &[value]) => module.int_value(value).map(|_| value),
        (Op::Call(_), _) => pick_extreme(module, inst),
        // Their results depend on the function's denormal mode.
        _ if operands.iter().any(|&operand| module.types.is_float_or_vector(module.type_of(operand))) => None,
        (Op::Binary(op), &[left, right]) if !(left.is_constant() && right.is_constant()) => {
            let commuted = |module: &mut Module| op.is_commutative().then(|| with_constant(module, op, right, left))?;
            with_constant(module, op, left, right).or_else(|| commuted(module))
        }
        _ => module.evaluate(op, module[inst].flags, ty, &operands).filter(|&value| module.op_of(value).is_none()),
    }
}

/// `x + 0`, `x * 1`, `x * 0` and their like.
fn with_constant(module: &mut Module, op: BinOp, left: Value, right: Value) -> Option<Value> {
    if matches!(op, BinOp::Mul | BinOp::And) && module.is_null(right) {
        return Some(right);
    }
    (module.binary_identity(op, module.type_of(left))? == right).then_some(left)
}

/// The result of an integer minimum or maximum of two constants.
fn pick_extreme(module: &mut Module, call: Inst) -> Option<Value> {
    let first_wins = match module.called_intrinsic(call)?.name() {
        "llvm.umin" => IntPredicate::Ult,
        "llvm.umax" => IntPredicate::Ugt,
        "llvm.smin" => IntPredicate::Slt,
        "llvm.smax" => IntPredicate::Sgt,
        _ => return None,
    };
    let [first, second] = module.call_args(call).try_into().ok()?;
    module.int_value(first).and(module.int_value(second))?;
    let verdict = module.evaluate(Op::ICmp(first_wins), Flags::empty(), Type::I1, &[first, second])?;
    Some(if module.is_null(verdict) { second } else { first })
}
