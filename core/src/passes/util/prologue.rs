//! Where code goes that has to run first in a function, such as what stands in for a kernel's arguments.

use crate::ir::{Function, Inst, Module, Op, Position};

pub fn is_fixed_alloca(module: &Module, inst: Inst) -> bool {
    matches!(module[inst].op, Op::Alloca(alloca) if !alloca.inalloca)
        && module.big_int_value(module.operand(inst, 0)).is_some()
}

/// After the fixed-size allocas that open the function. The size of a later one may depend on an argument.
pub fn after_static_allocas(module: &Module, function: Function) -> Position {
    let entry = module.entry_block(function).expect("the function has a body");
    match module.block_insts(entry).enumerate().find(|&(_, inst)| !is_fixed_alloca(module, inst)) {
        Some((0, first)) => Position::BeforeRecords(first),
        Some((_, inst)) => Position::Before(inst),
        None => Position::End(entry),
    }
}
