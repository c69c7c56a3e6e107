//! Global variables, functions, aliases and ifuncs.

use super::handle::{handles, index_module, keywords};
use super::names::LocalNames;
use super::*;
use crate::Place;

handles! {
    /// A variable, function, alias or ifunc.
    Global;
    /// A global that is known to be a function.
    Function;
    Arg;
}
index_module!(Global => mut globals: GlobalData);
index_module!(Function => mut functions: FunctionData);
index_module!(Arg => args: ArgData);

impl Function {
    /// The handle for what a function shares with other globals, such as its linkage.
    #[inline]
    pub fn global(self) -> Global {
        Global::at(self.index())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlobalKind {
    /// Its operand, if any, is its initializer.
    Variable,
    Function,
    /// Its operand is the aliasee.
    Alias,
    /// Its operand is the resolver.
    IFunc,
}

keywords! {
    Linkage {
        External = "external", Private = "private", Internal = "internal",
        AvailableExternally = "available_externally", LinkOnce = "linkonce", LinkOnceOdr = "linkonce_odr",
        Weak = "weak", WeakOdr = "weak_odr", Common = "common", Appending = "appending", ExternWeak = "extern_weak",
    }
}

impl Linkage {
    pub fn is_local(self) -> bool {
        matches!(self, Self::Private | Self::Internal)
    }

    /// Whether the linker may put a different definition in its place.
    pub fn is_interposable(self) -> bool {
        matches!(self, Self::LinkOnce | Self::Weak | Self::Common | Self::ExternWeak)
    }

    pub fn is_discardable_if_unused(self) -> bool {
        self.is_local() || matches!(self, Self::LinkOnce | Self::LinkOnceOdr | Self::AvailableExternally)
    }
}

keywords! {
    Visibility { Default = "default", Hidden = "hidden", Protected = "protected" }
}

keywords! {
    DllStorage { Import = "dllimport", Export = "dllexport" }
}

keywords! {
    ThreadLocal {
        GeneralDynamic = "generaldynamic", LocalDynamic = "localdynamic",
        InitialExec = "initialexec", LocalExec = "localexec",
    }
}

keywords! {
    UnnamedAddr { Local = "local_unnamed_addr", Global = "unnamed_addr" }
}

keywords! {
    ComdatKind {
        Any = "any", ExactMatch = "exactmatch", Largest = "largest",
        NoDeduplicate = "nodeduplicate", SameSize = "samesize",
    }
}

keywords! {
    CodeModel { Tiny = "tiny", Small = "small", Kernel = "kernel", Medium = "medium", Large = "large" }
}

keywords! {
    Sanitizer {
        NoAddress = "no_sanitize_address", NoHwAddress = "no_sanitize_hwaddress",
        Memtag = "sanitize_memtag", AddressDynInit = "sanitize_address_dyninit",
    }
}

keywords! {
    /// The constants that a function's header may carry.
    FunctionConstant { Personality = "personality", Prefix = "prefix", Prologue = "prologue" }
}

#[derive(Clone, Debug)]
pub struct GlobalData {
    pub kind: GlobalKind,
    /// The type of what it holds, or a function's signature. The global itself is a pointer.
    pub value_type: Type,
    pub linkage: Linkage,
    pub visibility: Visibility,
    pub dll_storage: Option<DllStorage>,
    pub thread_local: Option<ThreadLocal>,
    pub unnamed_addr: Option<UnnamedAddr>,
    pub dso_local: bool,
    pub is_constant: bool,
    pub externally_initialized: bool,
    pub align: Option<Align>,
    pub section: Symbol,
    pub partition: Symbol,
    pub comdat: Option<Symbol>,
    pub code_model: Option<CodeModel>,
    /// Indexed by [`Sanitizer`].
    pub sanitizers: [bool; 4],
    /// A variable's. A function's are in its [`FunctionData`].
    pub attributes: AttrSet,
    /// In order of kind. A kind may repeat.
    pub attachments: Attachments,
    pub place: Option<Place>,
    pub(crate) listed: bool,
}

impl GlobalData {
    pub fn new(kind: GlobalKind, value_type: Type, linkage: Linkage) -> Self {
        Self {
            kind,
            value_type,
            linkage,
            visibility: Visibility::Default,
            dll_storage: None,
            thread_local: None,
            unnamed_addr: None,
            dso_local: false,
            is_constant: false,
            externally_initialized: false,
            align: None,
            section: Symbol::EMPTY,
            partition: Symbol::EMPTY,
            comdat: None,
            code_model: None,
            sanitizers: [false; 4],
            attributes: AttrSet::EMPTY,
            attachments: Attachments::EMPTY,
            place: None,
            listed: false,
        }
    }

    /// Whether linkage or visibility makes it local to its shared object, with no need to say so.
    pub fn is_implicitly_dso_local(&self) -> bool {
        self.linkage.is_local() || (self.visibility != Visibility::Default && self.linkage != Linkage::ExternWeak)
    }

    /// Whether it is in the module, and so neither erased nor merely referred to.
    pub fn is_listed(&self) -> bool {
        self.listed
    }
}

#[derive(Clone, Default)]
pub struct FunctionData {
    pub convention: CallConv,
    pub attributes: AttrList,
    pub gc: Option<Symbol>,
    first_arg: u32,
    arg_count: u32,
    /// For each [`FunctionConstant`], which operand holds it.
    constant_slots: [Option<u8>; 3],
    pub(super) first_block: Option<Block>,
    pub(super) last_block: Option<Block>,
    pub(super) names: Option<Box<LocalNames>>,
}

#[derive(Clone, Copy, Debug)]
pub struct ArgData {
    pub function: Function,
    pub index: u32,
}

/// Making and deleting.
impl Module {
    /// A handle for a global whose definition comes later, through [`Self::define_global`].
    pub(crate) fn reserve_global(&mut self, pointer: Type, name: Option<Symbol>) -> Global {
        let global = Global::at(self.globals.len());
        self.globals.push(GlobalData::new(GlobalKind::Variable, Type::I8, Linkage::ExternWeak));
        self.functions.push(FunctionData::default());
        self.values.add(global.into(), pointer, &[]);
        self.values.header_mut(global.into()).name = name;
        self.claim_name(global.into());
        global
    }

    /// Puts a reserved global at the end of the module.
    pub(crate) fn define_global(&mut self, global: Global, data: GlobalData) {
        if data.kind == GlobalKind::Function {
            let function = Function::at(global.index());
            let params = &self.types.signature(data.value_type).params;
            let body = &mut self.functions[global.index()];
            (body.first_arg, body.arg_count) = (self.args.len() as u32, params.len() as u32);
            for (index, &ty) in (0..).zip(params) {
                self.values.add(Arg::at(self.args.len()).into(), ty, &[]);
                self.args.push(ArgData { function, index });
            }
        }
        self[global] = GlobalData { listed: true, ..data };
        self.global_order.push(global);
        self.identify_intrinsic(global);
    }

    /// An argument of no function, to stand in for a local value that is not defined yet.
    pub(crate) fn placeholder(&mut self, ty: Type, function: Function) -> Value {
        let arg = Arg::at(self.args.len());
        self.args.push(ArgData { function, index: u32::MAX });
        self.values.add(arg.into(), ty, &[]);
        arg.into()
    }

    /// A new global at the end of the module. An empty name leaves it unnamed.
    pub fn add_global(&mut self, name: impl AsRef<[u8]>, address_space: u32, data: GlobalData) -> Global {
        let name = Some(self.symbol(name)).filter(|&name| name != Symbol::EMPTY);
        let pointer = self.types.ptr(address_space);
        let global = self.reserve_global(pointer, name);
        self.define_global(global, data);
        global
    }

    pub fn add_variable(
        &mut self,
        name: impl AsRef<[u8]>,
        ty: Type,
        address_space: u32,
        linkage: Linkage,
        initializer: Option<Value>,
    ) -> Global {
        let variable = self.add_global(name, address_space, GlobalData::new(GlobalKind::Variable, ty, linkage));
        self.set_initializer(variable, initializer);
        variable
    }

    /// A new function with no body.
    pub fn add_function(&mut self, name: impl AsRef<[u8]>, signature: Type, linkage: Linkage) -> Function {
        let data = GlobalData::new(GlobalKind::Function, signature, linkage);
        Function::at(self.add_global(name, self.data_layout().program_space, data).index())
    }

    /// Sets a variable's initializer, an alias's aliasee or an ifunc's resolver.
    pub fn set_initializer(&mut self, global: Global, initializer: Option<Value>) {
        self.values.reset_operands(global.into(), initializer.as_slice(), 0);
    }

    pub fn set_function_constant(&mut self, function: Function, which: FunctionConstant, value: Value) {
        let mut operands = self.operands(function).to_vec();
        match self[function].constant_slots[which as usize] {
            Some(slot) => self.set_operand(function, slot.into(), value),
            None => {
                self[function].constant_slots[which as usize] = Some(operands.len() as u8);
                operands.push(value);
                self.values.reset_operands(function.into(), &operands, 0);
            }
        }
    }

    /// Turns a function into a declaration, leaving its linkage alone.
    pub fn erase_body(&mut self, function: Function) {
        while let Some(block) = self[function].last_block {
            self.erase_block(block);
        }
        self[function].constant_slots = [None; 3];
        self.values.truncate_operands(function.into(), 0);
    }

    /// Deletes a global that nothing but dead constants and metadata refers to.
    pub fn erase_global(&mut self, global: Global) {
        if let Some(function) = self.as_function(global) {
            self.erase_body(function);
        }
        self.values.truncate_operands(global.into(), 0);
        self.remove_dead_constant_users(global);
        self.drop_from_metadata(global.into());
        if self[global].listed {
            self.release_name(global.into());
        }
        self[global].listed = false;
    }

    /// Moves a global in front of another one.
    pub fn move_global_before(&mut self, global: Global, next: Global) {
        self.global_order.retain(|&listed| listed != global);
        let index = self.global_order.iter().position(|&listed| listed == next).unwrap_or(self.global_order.len());
        self.global_order.insert(index, global);
    }

    pub fn set_comdat_kind(&mut self, name: Symbol, kind: ComdatKind) {
        self.comdats.insert(name, kind);
    }
}

/// Reading.
impl Module {
    /// Every global, in the order of definition.
    pub fn globals(&self) -> impl DoubleEndedIterator<Item = Global> + '_ {
        self.global_order.iter().copied().filter(|&global| self[global].listed)
    }

    pub fn globals_of(&self, kind: GlobalKind) -> impl DoubleEndedIterator<Item = Global> + '_ {
        self.globals().filter(move |&global| self[global].kind == kind)
    }

    pub fn variables(&self) -> impl DoubleEndedIterator<Item = Global> + '_ {
        self.globals_of(GlobalKind::Variable)
    }

    /// Definitions and declarations.
    pub fn functions(&self) -> impl DoubleEndedIterator<Item = Function> + '_ {
        self.globals().filter_map(|global| self.as_function(global))
    }

    pub fn defined_functions(&self) -> impl DoubleEndedIterator<Item = Function> + '_ {
        self.functions().filter(|&function| self[function].first_block.is_some())
    }

    #[inline]
    pub fn as_function(&self, value: impl Into<Value>) -> Option<Function> {
        let global = value.into().as_global()?;
        (self[global].kind == GlobalKind::Function).then(|| Function::at(global.index()))
    }

    pub fn as_variable(&self, value: impl Into<Value>) -> Option<Global> {
        value.into().as_global().filter(|&global| self[global].kind == GlobalKind::Variable)
    }

    /// A variable's initializer, an alias's aliasee or an ifunc's resolver.
    pub fn initializer(&self, global: Global) -> Option<Value> {
        self.operands(global).first().copied().filter(|_| self[global].kind != GlobalKind::Function)
    }

    pub fn is_declaration(&self, global: Global) -> bool {
        match self.as_function(global) {
            Some(function) => self[function].first_block.is_none(),
            None => self.initializer(global).is_none(),
        }
    }

    pub fn signature(&self, function: Function) -> &Signature {
        self.types.signature(self[function.global()].value_type)
    }

    pub fn args(&self, function: Function) -> impl ExactSizeIterator<Item = Arg> + DoubleEndedIterator + use<> {
        let FunctionData { first_arg, arg_count, .. } = self[function];
        (first_arg..first_arg + arg_count).map(|index| Arg::at(index as usize))
    }

    pub fn function_constant(&self, function: Function, which: FunctionConstant) -> Option<Value> {
        self[function].constant_slots[which as usize].map(|slot| self.operand(function, slot.into()))
    }

    pub fn comdat_kind(&self, name: Symbol) -> Option<ComdatKind> {
        self.comdats.get(&name).copied()
    }
}
