//! `dce`: deletes each instruction that has no use and no effect.

use super::util::dead_code::erase_dead_code;
use super::{Context, Effect, PassResult};
use crate::analysis::{Keeps, TargetLibrary};
use crate::ir::{Function, Module};

pub fn run(module: &mut Module, function: Function, context: &mut Context) -> PassResult {
    let library = context.analyses.of_function::<TargetLibrary>(module, function);
    Ok(Effect::changed_if(erase_dead_code(module, function, &library), Keeps::ControlFlow))
}
