//! Deleting functions, variables and aliases.

use rustc_hash::FxHashSet;

use super::code;
use crate::ir::{Global, Module, Value};
use crate::passes::util::used_lists::UsedList;

/// The kernels, and the globals that no other one names.
pub fn roots(module: &Module) -> Vec<Global> {
    let named = reached(module, module.globals().flat_map(|global| named_by(module, global.into())));
    let is_entry = |global| module.as_function(global).is_some_and(|f| module[f].convention.is_entry_point());
    module.globals().filter(|&global| is_entry(global) || !named.contains(&global.into())).collect()
}

/// Deletes roots, and all that only they lead to.
pub fn remove_roots(module: &mut Module, chosen: &[Global]) {
    let is_chosen: FxHashSet<_> = chosen.iter().collect();
    let others = roots(module).into_iter().filter(|root| !is_chosen.contains(root));
    let needed = reached(module, others.map(Value::from));
    let led_to = reached(module, chosen.iter().map(|&root| root.into()));
    let is_spare = |&global: &Global| led_to.contains(&global.into()) && !needed.contains(&global.into());
    let spare: Vec<_> = module.globals().filter(is_spare).collect();
    remove(module, &spare);
}

/// The constants and globals directly inside one. `@llvm.used` does not count, as it can lose entries.
fn named_by(module: &Module, value: Value) -> impl Iterator<Item = Value> {
    let is_list = |global| UsedList::ALL.iter().any(|list| module.name(global) == list.name().as_bytes());
    let own = if value.as_global().is_some_and(is_list) { &[] } else { module.operands(value) };
    let insts = module.as_function(value).into_iter().flat_map(|function| module.function_insts(function));
    own.iter().chain(insts.flat_map(|inst| module.operands(inst))).copied().filter(|operand| operand.is_constant())
}

fn reached(module: &Module, starts: impl Iterator<Item = Value>) -> FxHashSet<Value> {
    let mut seen = FxHashSet::default();
    let mut pending: Vec<_> = starts.filter(|&start| seen.insert(start)).collect();
    while let Some(value) = pending.pop() {
        pending.extend(named_by(module, value).filter(|&next| seen.insert(next)));
    }
    seen
}

/// Calls to them go too, and any other use becomes null.
pub fn remove(module: &mut Module, chosen: &[Global]) {
    let is_chosen: FxHashSet<_> = chosen.iter().copied().collect();
    for &global in chosen {
        match module.as_function(global) {
            Some(function) => module.erase_body(function),
            None => module.set_initializer(global, None),
        }
    }
    UsedList::ALL.iter().for_each(|list| list.remove_if(module, |global| is_chosen.contains(&global)));
    for variable in module.variables().collect::<Vec<_>>() {
        let initializer = module.initializer(variable).map(|table| without_entries(module, table, &is_chosen));
        module.set_initializer(variable, initializer);
    }
    for &global in chosen {
        let calls =
            module.uses(global).filter(|&slot| module.is_callee(slot)).filter_map(|slot| module.user(slot).as_inst());
        let calls: Vec<_> = calls.filter(|&call| !module[call].op.is_terminator()).collect();
        code::remove_instructions(module, &calls);
        module.remove_dead_constant_users(global);
        let null = module.const_null(module.type_of(global));
        module.replace_all_uses(global, null);
        module.erase_global(global);
    }
}

/// Rebuilds a table once, where replacing its entries one by one would rebuild it for each.
fn without_entries(module: &mut Module, value: Value, gone: &FxHashSet<Global>) -> Value {
    let (ty, old) = (module.type_of(value), module.operands(value).to_vec());
    if !module.types.is_aggregate(ty) || old.is_empty() {
        let is_gone = module.strip_pointer_casts(value).as_global().is_some_and(|global| gone.contains(&global));
        return if is_gone { module.const_null(ty) } else { value };
    }
    let new: Vec<_> = old.iter().map(|&entry| without_entries(module, entry, gone)).collect();
    if new == old { value } else { module.const_aggregate(ty, &new) }
}
