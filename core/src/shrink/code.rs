//! Deleting instructions and control flow.

use rustc_hash::FxHashSet;

use crate::ir::{Function, Inst, Module, Op, Position, Type, Value};
use crate::target::address_space::PRIVATE;

/// All but the terminators, last first, so that a use goes before what it uses.
pub fn instructions(module: &Module) -> Vec<Inst> {
    let all = module.defined_functions().flat_map(|function| module.function_insts(function));
    let mut insts: Vec<_> = all.filter(|&inst| !module[inst].op.is_terminator()).collect();
    insts.reverse();
    insts
}

pub fn remove_instructions(module: &mut Module, insts: &[Inst]) {
    let inputs =
        |module: &Module, inst| Vec::from_iter(module.operands(inst).iter().filter_map(|input| input.as_inst()));
    let mut orphans = Vec::new();
    for &inst in insts {
        orphans.extend(inputs(module, inst));
        if module.is_used(inst) {
            let stand_in = stand_in(module, module.type_of(inst));
            module.replace_all_uses(inst, stand_in);
        }
        module.erase(inst);
    }
    // llc gives no LDS to a promoted alloca whose uses are all dead, so no dead use may hold one in a frame.
    while let Some(inst) = orphans.pop() {
        let is_on_alloca = module.operands(inst).iter().any(|&operand| is_private(module, operand));
        if is_on_alloca && !module.is_used(inst) && module.as_call(inst).is_none() {
            orphans.extend(inputs(module, inst));
            module.erase(inst);
        }
    }
}

fn is_private(module: &Module, value: Value) -> bool {
    module.address_space_of(value) == Some(PRIVATE)
}

/// Zero where the type has one, as llc deletes code that works on poison.
fn stand_in(module: &mut Module, ty: Type) -> Value {
    let (types, scalar) = (&module.types, module.types.scalar(ty));
    let has_zero = types.is_int(scalar) || types.is_float(scalar) || types.is_ptr(scalar) || types.is_aggregate(ty);
    if has_zero { module.const_null(ty) } else { module.poison(ty) }
}

/// A guess that saves a search for each variable: a frame depends only on what each function names, on calls through
/// pointers, and on allocas.
pub fn keep_skeleton(module: &mut Module) {
    let mut spare = Vec::new();
    for function in module.defined_functions() {
        let mut named = FxHashSet::default();
        for inst in module.function_insts(function).filter(|&inst| !module[inst].op.is_terminator()) {
            let operands = module.operands(inst);
            let is_intrinsic = |value| module.as_function(value).is_some_and(|f| module.has_intrinsic_name(f));
            let may_name = |&&value: &&Value| match value.as_global() {
                Some(_) => !is_intrinsic(value),
                None => value.is_constant() && !module.operands(value).is_empty(),
            };
            let new_names = operands.iter().filter(may_name).filter(|&&value| named.insert(value)).count();
            let is_indirect = module.callee(inst).is_some_and(|callee| !callee.is_constant());
            let is_private = |&value: &Value| is_private(module, value);
            if new_names == 0 && !is_indirect && !is_private(&inst.into()) && !operands.iter().any(is_private) {
                spare.push(inst);
            }
        }
    }
    remove_instructions(module, &spare);
}

pub fn branching_functions(module: &Module) -> Vec<Function> {
    module.defined_functions().filter(|&function| module.blocks(function).nth(1).is_some()).collect()
}

/// Joins each function's blocks into one, in the order of the text.
pub fn flatten(module: &mut Module, functions: &[Function]) {
    for &function in functions {
        let is_control = |&inst: &Inst| module[inst].op == Op::Phi || module[inst].op.is_terminator();
        let control: Vec<_> = module.function_insts(function).filter(is_control).collect();
        remove_instructions(module, &control);
        let blocks: Vec<_> = module.blocks(function).collect();
        let end = Position::End(blocks[0]);
        for &block in &blocks[1..] {
            if let Some(first) = module[block].first() {
                module.move_tail(first, end);
            }
            module.erase_block(block);
        }
        let result = Some(module.signature(function).ret).filter(|&ty| ty != Type::VOID).map(|ty| stand_in(module, ty));
        let ret = module.new_inst(Op::Ret, Type::VOID, result.as_slice());
        module.insert(ret, end);
    }
}
