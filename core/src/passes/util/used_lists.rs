//! `@llvm.used` and `@llvm.compiler.used`, which keep globals alive.

use rustc_hash::FxHashSet;

use crate::ir::{CastOp, Global, Linkage, Module, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UsedList {
    /// Kept by the compiler and the linker.
    Used,
    /// Kept by the compiler only.
    CompilerUsed,
}

impl UsedList {
    pub const ALL: [Self; 2] = [Self::Used, Self::CompilerUsed];

    pub fn name(self) -> &'static str {
        match self {
            Self::Used => "llvm.used",
            Self::CompilerUsed => "llvm.compiler.used",
        }
    }

    fn variable(self, module: &Module) -> Option<Global> {
        module.as_variable(module.global_named(self.name())?)
    }

    /// Its entries, casts included, each once.
    pub fn entries(self, module: &Module) -> Vec<Value> {
        let array = self.variable(module).and_then(|list| module.initializer(list));
        without_repeats(array.map_or(&[][..], |array| module.operands(array)).iter().copied())
    }

    /// Adds globals. The list moves to the end of the module.
    pub fn append(self, module: &mut Module, globals: &[Global]) {
        let old = self.entries(module).into_iter().chain(globals.iter().map(|&global| global.into()));
        let entries = without_repeats(old.map(|entry| match module.type_of(entry) {
            Type::PTR => entry,
            _ => module.const_cast(CastOp::AddrSpaceCast, entry, Type::PTR),
        }));
        if let Some(list) = self.variable(module) {
            module.erase_global(list);
        }
        if let Some(list) = self.create(module, &entries, module.data_layout().globals_space) {
            module[list].section = module.symbol("llvm.metadata");
        }
    }

    /// Drops the chosen globals. The list keeps its place, unless it is left empty.
    pub fn remove_if(self, module: &mut Module, remove: impl Fn(Global) -> bool) {
        let Some(old) = self.variable(module) else { return };
        let mut entries = self.entries(module);
        entries.retain(|&entry| !module.strip_pointer_casts(entry).as_global().is_some_and(&remove));
        module.set_name(old, "");
        if let Some(list) = self.create(module, &entries, module.address_space_of(old).unwrap_or_default()) {
            (module[list].section, module[list].thread_local) = (module[old].section, module[old].thread_local);
            module.move_global_before(list, old);
        }
        module.erase_global(old);
    }

    fn create(self, module: &mut Module, entries: &[Value], address_space: u32) -> Option<Global> {
        let ty = module.types.array(module.type_of(*entries.first()?), entries.len() as u64);
        let array = module.const_aggregate(ty, entries);
        Some(module.add_variable(self.name(), ty, address_space, Linkage::Appending, Some(array)))
    }
}

fn without_repeats(values: impl Iterator<Item = Value>) -> Vec<Value> {
    let mut seen = FxHashSet::default();
    values.filter(|&value| seen.insert(value)).collect()
}
