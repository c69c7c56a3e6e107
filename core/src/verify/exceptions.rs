//! The shape of exception handling. AMDGPU has none, so how pads nest is left unchecked.

use super::Check;
use crate::ir::*;

/// The first instruction of a block that is not a phi, if that is an exception pad.
fn pad_of(module: &Module, block: Block) -> Option<Inst> {
    module
        .block_insts(block)
        .find(|&inst| module[inst].op != Op::Phi)
        .filter(|&inst| module[inst].op.is_exception_pad())
}

pub fn check_invoke(module: &Module, invoke: Inst) -> Check {
    let [_, unwind] = module.targets(invoke).collect::<Vec<_>>()[..] else { refuse!("Wrong number of operands!") };
    ensure!(
        pad_of(module, unwind).is_some(),
        "The unwind destination does not have an exception handling instruction!"
    );
    Ok(())
}

/// A pad, or a terminator that leaves one.
pub fn check(module: &Module, inst: Inst) -> Check {
    let (op, block) = (module[inst].op, module.block_of(inst));
    let first_op = module.operands(inst).first().and_then(|&operand| module.op_of(operand));
    let class = match op {
        Op::LandingPad { cleanup } => {
            let catches = cleanup || !module.operands(inst).is_empty();
            ensure!(catches, "LandingPadInst needs at least one clause or to be a cleanup.");
            ensure!(
                module.predecessors(block).all(|from| unwinds_only_to(module, from, block)),
                "Block containing LandingPadInst must be jumped to only by the unwind edge of an invoke."
            );
            "LandingPadInst"
        }
        Op::CatchPad => {
            let is_nested = matches!(first_op, Some(Op::CatchSwitch { .. }));
            ensure!(is_nested, "CatchPadInst needs to be directly nested in a CatchSwitchInst.");
            "CatchPadInst"
        }
        Op::CleanupRet => {
            ensure!(first_op == Some(Op::CleanupPad), "CleanupReturnInst needs to be provided a CleanupPad");
            return Ok(());
        }
        Op::CatchRet => {
            ensure!(first_op == Some(Op::CatchPad), "CatchReturnInst needs to be provided a CatchPad");
            return Ok(());
        }
        Op::CleanupPad => "CleanupPadInst",
        Op::CatchSwitch { .. } => "CatchSwitchInst",
        _ => "ResumeInst",
    };
    let personality =
        module.owner(block).and_then(|owner| module.function_constant(owner, FunctionConstant::Personality));
    ensure!(personality.is_some(), "{class} needs to be in a function with a personality.");
    if op.is_exception_pad() {
        ensure!(pad_of(module, block) == Some(inst), "{class} not the first non-PHI instruction in the block.");
        ensure!(
            module.owner(block).and_then(|owner| module.entry_block(owner)) != Some(block),
            "EH pad cannot be in entry block."
        );
    }
    Ok(())
}

fn unwinds_only_to(module: &Module, from: Block, to: Block) -> bool {
    let call = module.terminator(from).and_then(|terminator| module.as_call(terminator));
    call.is_some_and(|call| call.kind == CallKind::Invoke) && module.successors(from).next() != Some(to)
}
