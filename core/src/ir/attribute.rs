//! Interned attribute sets and lists.

use smallvec::SmallVec;

use super::handle::{handles, interned_slices, keywords};
use super::{Align, Arg, AttrKind, Const, Function, Inst, Module, Numbers, Op, Symbol, Type, Value};

handles! {
    /// The attributes of one function, return value or parameter, in LLVM's order.
    AttrSet;
    /// The sets of a function or call, indexed by [`AttrSlot`].
    AttrList;
}
interned_slices!(AttrSet => attr_sets: Attr);
interned_slices!(AttrList => attr_lists: AttrSet);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Attr {
    Flag(AttrKind),
    Type(AttrKind, Type),
    /// `memory` holds a [`MemoryEffects`], `captures` a [`Captures`], and an alignment its bytes.
    /// `allocsize` and `vscale_range` hold their first number in the high half.
    Int(AttrKind, u64),
    /// The lower bound, and the bound just past the range.
    Range(Const, Const),
    /// Pairs of signed offsets.
    Initializes(Numbers),
    /// The key and the value, which is empty if there is none.
    String(Symbol, Symbol),
}

impl Attr {
    /// The low half of an `allocsize` that has no second argument.
    pub const NO_ALLOC_COUNT: u64 = u32::MAX as u64;

    /// `None` for a string attribute.
    pub fn kind(self) -> Option<AttrKind> {
        match self {
            Self::Flag(kind) | Self::Type(kind, _) | Self::Int(kind, _) => Some(kind),
            Self::Range(..) => Some(AttrKind::Range),
            Self::Initializes(_) => Some(AttrKind::Initializes),
            Self::String(..) => None,
        }
    }

    pub fn align(align: Align) -> Self {
        Self::Int(AttrKind::Alignment, align.bytes())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttrSlot {
    Function,
    Return,
    Param(usize),
}

impl AttrSlot {
    fn index(self) -> usize {
        match self {
            Self::Function => 0,
            Self::Return => 1,
            Self::Param(index) => index + 2,
        }
    }
}

keywords! {
    /// Each one's number is a set: read 1, write 2.
    ModRef { None = "none", Read = "read", Write = "write", ReadWrite = "readwrite" }
}

keywords! {
    /// `Other` has no keyword in the text, where it is the default access.
    MemoryLocation {
        Arg = "argmem", Inaccessible = "inaccessiblemem", Errno = "errnomem", Other = "",
        Target0 = "target_mem0", Target1 = "target_mem1",
    }
}

/// A [`ModRef`] in two bits for each [`MemoryLocation`]. Bitwise `&` and `|` combine them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryEffects(pub u64);

impl MemoryEffects {
    pub const NONE: Self = Self(0);

    pub fn everywhere(access: ModRef) -> Self {
        MemoryLocation::ALL.iter().fold(Self::NONE, |effects, &location| effects.with(location, access))
    }

    pub fn with(self, location: MemoryLocation, access: ModRef) -> Self {
        let shift = 2 * location as u32;
        Self(self.0 & !(3 << shift) | (access as u64) << shift)
    }

    pub fn at(self, location: MemoryLocation) -> ModRef {
        ModRef::ALL[(self.0 >> (2 * location as u32) & 3) as usize]
    }

    pub fn may_access(self) -> bool {
        self.may_read() || self.may_write()
    }

    pub fn may_read(self) -> bool {
        self.0 & Self::everywhere(ModRef::Read).0 != 0
    }

    pub fn may_write(self) -> bool {
        self.0 & Self::everywhere(ModRef::Write).0 != 0
    }
}

/// What of a pointer may be captured: the low four bits by being returned, the next four otherwise.
pub struct Captures;

impl Captures {
    pub const NONE: u64 = 0;
    /// In the order of printing. A component that includes another comes before it.
    pub const COMPONENTS: [(u64, &str); 4] =
        [(3, "address"), (1, "address_is_null"), (12, "provenance"), (4, "read_provenance")];
}

/// The classes of `nofpclass`, in the order of printing. One that includes others comes before them.
#[rustfmt::skip]
pub const FLOAT_CLASSES: [(u64, &str); 16] = [
    (0x3FF, "all"), (0x3, "nan"), (0x1, "snan"), (0x2, "qnan"), (0x204, "inf"), (0x4, "ninf"), (0x200, "pinf"),
    (0x60, "zero"), (0x20, "nzero"), (0x40, "pzero"), (0x90, "sub"), (0x10, "nsub"), (0x80, "psub"),
    (0x108, "norm"), (0x8, "nnorm"), (0x100, "pnorm"),
];

pub const ALLOC_KINDS: [(u64, &str); 6] =
    [(1, "alloc"), (2, "realloc"), (4, "free"), (8, "uninitialized"), (16, "zeroed"), (32, "aligned")];

pub const UNWIND_TABLES: [(u64, &str); 2] = [(1, "sync"), (2, "async")];

/// Sets.
impl Module {
    pub fn string_attr(&mut self, key: impl AsRef<[u8]>, value: impl AsRef<[u8]>) -> Attr {
        Attr::String(self.symbol(key), self.symbol(value))
    }

    /// Of two attributes with the same kind or key, the later one wins.
    pub fn attr_set(&mut self, attributes: &[Attr]) -> AttrSet {
        if attributes.len() <= 1 {
            return self.attr_sets.intern(attributes);
        }
        let key = |attribute: &Attr| match *attribute {
            Attr::String(key, _) => Err(&self[key]),
            _ => Ok(attribute.kind()),
        };
        let mut sorted = SmallVec::<[Attr; 16]>::from_slice(attributes);
        // Most lists are in order but for the last, which a pass has added.
        let (last, others) = (attributes[attributes.len() - 1], &attributes[..attributes.len() - 1]);
        if others.is_sorted_by(|first, second| key(first) < key(second)) {
            sorted.pop();
            match others.binary_search_by_key(&key(&last), key) {
                Ok(index) => sorted[index] = last,
                Err(index) => sorted.insert(index, last),
            }
        } else {
            sorted.reverse();
            crate::sort::by_key(&mut sorted, key);
            sorted.dedup_by_key(|attribute| key(attribute));
        }
        self.attr_sets.intern(&sorted)
    }

    pub fn find_attr(&self, set: AttrSet, kind: AttrKind) -> Option<Attr> {
        self[set].iter().copied().find(|attribute| attribute.kind() == Some(kind))
    }

    pub fn has_attr(&self, set: AttrSet, kind: AttrKind) -> bool {
        self.find_attr(set, kind).is_some()
    }

    pub fn int_attr(&self, set: AttrSet, kind: AttrKind) -> Option<u64> {
        match self.find_attr(set, kind)? {
            Attr::Int(_, number) => Some(number),
            _ => None,
        }
    }

    pub fn type_attr(&self, set: AttrSet, kind: AttrKind) -> Option<Type> {
        match self.find_attr(set, kind)? {
            Attr::Type(_, ty) => Some(ty),
            _ => None,
        }
    }

    pub fn align_attr(&self, set: AttrSet) -> Option<Align> {
        Align::new(self.int_attr(set, AttrKind::Alignment)?)
    }

    /// The value of a string attribute, which is empty if it has only a key.
    pub fn find_string_attr(&self, set: AttrSet, key: &str) -> Option<&[u8]> {
        self[set].iter().find_map(|attribute| match *attribute {
            Attr::String(known, value) if self[known] == *key.as_bytes() => Some(&self[value]),
            _ => None,
        })
    }
}

/// Lists. An `owner` is a function or a call.
impl Module {
    /// `sets` are the function's, the return value's, then each parameter's.
    pub fn attr_list(&mut self, sets: &[AttrSet]) -> AttrList {
        let used = sets.iter().rposition(|&set| set != AttrSet::EMPTY).map_or(0, |last| last + 1);
        self.attr_lists.intern(&sets[..used])
    }

    #[inline]
    pub fn attrs_in(&self, list: AttrList, slot: AttrSlot) -> AttrSet {
        self[list].get(slot.index()).copied().unwrap_or_default()
    }

    pub fn with_attrs(&mut self, list: AttrList, slot: AttrSlot, set: AttrSet) -> AttrList {
        let mut sets = SmallVec::<[AttrSet; 8]>::from_slice(&self[list]);
        sets.resize(sets.len().max(slot.index() + 1), AttrSet::EMPTY);
        sets[slot.index()] = set;
        self.attr_list(&sets)
    }

    pub fn attr_list_of(&self, owner: impl Into<Value>) -> AttrList {
        let owner = owner.into();
        let of_call = || Some(self.as_call(owner.as_inst()?)?.attributes);
        self.as_function(owner).map(|function| self[function].attributes).or_else(of_call).unwrap_or_default()
    }

    pub fn set_attr_list(&mut self, owner: impl Into<Value>, list: AttrList) {
        let owner = owner.into();
        if let Some(function) = self.as_function(owner) {
            self[function].attributes = list;
        } else if let Some(Op::Call(call)) = owner.as_inst().map(|inst| &mut self[inst].op) {
            call.attributes = list;
        }
    }

    pub fn attrs(&self, owner: impl Into<Value>, slot: AttrSlot) -> AttrSet {
        self.attrs_in(self.attr_list_of(owner), slot)
    }

    pub fn function_attrs(&self, function: Function) -> AttrSet {
        self.attrs_in(self[function].attributes, AttrSlot::Function)
    }

    pub fn arg_attrs(&self, arg: Arg) -> AttrSet {
        self.attrs(self[arg].function, AttrSlot::Param(self[arg].index as usize))
    }

    /// An attribute of a call, or else of the function that it names.
    pub fn call_attr(&self, call: Inst, slot: AttrSlot, kind: AttrKind) -> Option<Attr> {
        let of_callee = || self.find_attr(self.attrs(self.called_function(call)?, slot), kind);
        self.find_attr(self.attrs(call, slot), kind).or_else(of_callee)
    }

    pub fn function_has(&self, function: Function, kind: AttrKind) -> bool {
        self.has_attr(self.function_attrs(function), kind)
    }

    /// Whether a call, or the function that it names, has this function attribute.
    pub fn call_has(&self, call: Inst, kind: AttrKind) -> bool {
        self.call_attr(call, AttrSlot::Function, kind).is_some()
    }

    fn replace_attrs(&mut self, owner: Value, slot: AttrSlot, attributes: &[Attr]) {
        let set = self.attr_set(attributes);
        let list = self.with_attrs(self.attr_list_of(owner), slot, set);
        self.set_attr_list(owner, list);
    }

    /// Adds attributes, replacing those with the same kinds or keys.
    pub fn add_attrs(&mut self, owner: impl Into<Value>, slot: AttrSlot, added: &[Attr]) {
        let owner = owner.into();
        self.replace_attrs(owner, slot, &[&self[self.attrs(owner, slot)], added].concat());
    }

    pub fn remove_attrs_if(&mut self, owner: impl Into<Value>, slot: AttrSlot, remove: impl Fn(Attr) -> bool) {
        let owner = owner.into();
        let present = &self[self.attrs(owner, slot)];
        if present.iter().any(|&attribute| remove(attribute)) {
            let kept: Vec<_> = present.iter().copied().filter(|&attribute| !remove(attribute)).collect();
            self.replace_attrs(owner, slot, &kept);
        }
    }

    pub fn remove_string_attr(&mut self, owner: impl Into<Value>, slot: AttrSlot, key: &str) {
        if let Some(key) = self.find_symbol(key) {
            self.remove_attrs_if(owner, slot, |attribute| matches!(attribute, Attr::String(known, _) if known == key));
        }
    }
}
