//! Names of values and of struct types, made unique as LLVM makes them.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::handle::are_equal;
use super::{Function, Global, Module, Symbol, Type, Value, ValueKind};

/// LLVM cuts the names of local values to this length.
pub const MAX_LOCAL_NAME: usize = 1024;

/// The names in use in one function. Built when a pass first names something there.
#[derive(Clone, Default)]
pub(super) struct LocalNames {
    taken: FxHashSet<Symbol>,
    last_suffix: u32,
}

impl Module {
    #[inline]
    pub fn name_symbol(&self, value: impl Into<Value>) -> Option<Symbol> {
        self.values.header(value.into()).name
    }

    /// Empty if the value has no name.
    #[inline]
    pub fn name(&self, value: impl Into<Value>) -> &[u8] {
        self.name_symbol(value).map_or(&[], |symbol| &self[symbol])
    }

    /// The name as text for a message.
    pub fn name_text(&self, value: impl Into<Value>) -> Cow<'_, str> {
        String::from_utf8_lossy(self.name(value))
    }

    /// The value's name followed by `suffix`, as a name for something derived from it.
    pub fn name_with(&self, value: impl Into<Value>, suffix: &str) -> Vec<u8> {
        [self.name(value), suffix.as_bytes()].concat()
    }

    pub fn global_named(&self, name: impl AsRef<[u8]>) -> Option<Global> {
        self.global_by_symbol(self.find_symbol(name)?)
    }

    pub fn global_by_symbol(&self, name: Symbol) -> Option<Global> {
        self.globals_by_name.get(&name).copied()
    }

    pub fn function_named(&self, name: impl AsRef<[u8]>) -> Option<Function> {
        self.as_function(self.global_named(name)?)
    }

    /// An empty name removes the name. One that is taken gets a number: `%x1`, `@g.1`.
    pub fn set_name(&mut self, value: impl Into<Value>, name: impl AsRef<[u8]>) {
        let (value, mut name) = (value.into(), name.as_ref());
        if value.as_global().is_none() {
            name = &name[..name.len().min(MAX_LOCAL_NAME)];
        }
        if are_equal(self.name(value), name) || value.as_const().is_some() || self.type_of(value) == Type::VOID {
            return;
        }
        self.release_name(value);
        self.values.header_mut(value).name = (!name.is_empty()).then(|| self.symbols.intern(name));
        self.claim_name(value);
    }

    /// Moves the name of `from` to `to`.
    pub fn take_name(&mut self, to: impl Into<Value>, from: impl Into<Value>) {
        let (to, from) = (to.into(), from.into());
        // Within a function the name stays taken, so its table is not needed.
        if self.owner(to).is_some_and(|owner| self.owner(from) == Some(owner))
            && self.name_symbol(to).is_none()
            && self.type_of(to) != Type::VOID
        {
            self.values.header_mut(to).name = self.values.header_mut(from).name.take();
            return;
        }
        let name = self.name(from).to_vec();
        self.set_name(from, "");
        self.set_name(to, name);
    }

    /// For the parser, which has already checked that a local name is free.
    #[inline]
    pub(crate) fn set_fresh_local_name(&mut self, value: Value, name: Symbol) {
        self.values.header_mut(value).name = Some(name);
    }

    /// The function that an argument, block or instruction is in now.
    pub fn owner(&self, value: impl Into<Value>) -> Option<Function> {
        match value.into().kind() {
            ValueKind::Inst(inst) => self[self[inst].block?].function,
            ValueKind::Block(block) => self[block].function,
            ValueKind::Arg(arg) => Some(self[arg].function),
            _ => None,
        }
    }

    /// Frees a value's name for reuse. The value keeps it, to claim it again where it goes next.
    pub(super) fn release_name(&mut self, value: Value) {
        let Some(name) = self.name_symbol(value) else { return };
        if value.as_global().is_some() {
            self.globals_by_name.remove(&name);
        } else if let Some(names) = self.owner(value).and_then(|function| self[function].names.as_mut()) {
            names.taken.remove(&name);
        }
    }

    /// Enters a value's name in its table, changing the name if it is taken.
    #[inline]
    pub(super) fn claim_name(&mut self, value: Value) {
        let Some(wanted) = self.values.header_mut(value).name.take() else { return };
        let name = match (value.as_global(), self.owner(value)) {
            (Some(global), _) => self.claim_global_name(wanted, global),
            (None, Some(function)) => self.claim_local_name(wanted, function),
            (None, None) => wanted,
        };
        self.values.header_mut(value).name = Some(name);
        value.as_global().into_iter().for_each(|global| self.identify_intrinsic(global));
    }

    fn claim_global_name(&mut self, wanted: Symbol, global: Global) -> Symbol {
        let mut name = wanted;
        while self.globals_by_name.contains_key(&name) {
            self.last_global_suffix += 1;
            name = self.suffixed(wanted, &format!(".{}", self.last_global_suffix), usize::MAX);
        }
        self.globals_by_name.insert(name, global);
        name
    }

    fn claim_local_name(&mut self, wanted: Symbol, function: Function) -> Symbol {
        let mut names = self.take_local_names(function);
        let mut name = wanted;
        while !names.taken.insert(name) {
            names.last_suffix += 1;
            name = self.suffixed(wanted, itoa::Buffer::new().format(names.last_suffix), MAX_LOCAL_NAME);
        }
        self[function].names = Some(names);
        name
    }

    /// Builds a function's name table now, before named values move into the function together.
    pub(super) fn prepare_local_names(&mut self, function: Function) {
        self[function].names = Some(self.take_local_names(function));
    }

    fn take_local_names(&mut self, function: Function) -> Box<LocalNames> {
        self[function].names.take().unwrap_or_else(|| {
            // Counted first, so that the table grows only once.
            let names: Vec<_> = self.locals(function).filter_map(|value| self.name_symbol(value)).collect();
            let taken = names.into_iter().collect();
            Box::new(LocalNames { taken, last_suffix: 0 })
        })
    }

    fn suffixed(&mut self, base: Symbol, suffix: &str, limit: usize) -> Symbol {
        let kept = self[base].len().min(limit - suffix.len());
        self.symbol([&self[base][..kept], suffix.as_bytes()].concat())
    }

    /// A new identified struct. A name that is taken gets a number: `%T.0`.
    pub fn named_struct(&mut self, name: impl AsRef<[u8]>, fields: &[Type], packed: bool) -> Type {
        let wanted = self.symbol(name);
        let mut name = wanted;
        while self.types.structs_by_name.contains_key(&name) {
            name = self.suffixed(wanted, &format!(".{}", self.types.next_struct_suffix), usize::MAX);
            self.types.next_struct_suffix += 1;
        }
        let ty = self.types.opaque_struct(Some(name));
        self.types.set_struct_body(ty, fields, packed);
        ty
    }
}
