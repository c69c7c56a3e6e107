//! Values, their operands and their use lists.
//!
//! A use list holds the newest use first, as LLVM's does. That order decides the `; preds =`
//! comments, and the order in which passes meet uses and so number new names.

use std::num::NonZeroU32;

use super::handle::{Table, handles};
use super::{Arg, Block, Const, Function, Global, Handle, Inst, MdValue, Module, Symbol, Type};

handles! {
    /// One operand slot of one user.
    Use;
}

/// Anything that can be an operand. The top bits say which table it lives in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(NonZeroU32);

const INDEX_BITS: u32 = 29;
const INDEX_MASK: u32 = (1 << INDEX_BITS) - 1;

macro_rules! value_kinds {
    ($($tag:literal $variant:ident($handle:ident) $accessor:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum ValueKind { $($variant($handle)),* }

        impl Value {
            #[inline]
            pub fn kind(self) -> ValueKind {
                match self.table() {
                    $($tag => ValueKind::$variant($handle::at(self.index())),)*
                    _ => unreachable!("values are made only from handles"),
                }
            }

            $(#[inline]
            pub fn $accessor(self) -> Option<$handle> {
                (self.table() == $tag).then(|| $handle::at(self.index()))
            })*
        }

        $(impl From<$handle> for Value {
            #[inline]
            fn from(handle: $handle) -> Self {
                // The mask lets the compiler see which table it is in, and that it is not zero.
                Self(NonZeroU32::new($tag << INDEX_BITS | handle.index() as u32 & INDEX_MASK).expect("no tag is zero"))
            }
        })*
    };
}

value_kinds! {
    1 Inst(Inst) as_inst,
    2 Arg(Arg) as_arg,
    3 Block(Block) as_block,
    4 Const(Const) as_const,
    5 Global(Global) as_global,
    6 Metadata(MdValue) as_metadata,
}

impl From<Function> for Value {
    fn from(function: Function) -> Self {
        function.global().into()
    }
}

impl Value {
    #[inline]
    fn table(self) -> usize {
        (self.0.get() >> INDEX_BITS) as usize
    }

    #[inline]
    fn index(self) -> usize {
        (self.0.get() & INDEX_MASK) as usize
    }

    /// Consecutive for neighbours in one table.
    #[inline]
    pub(super) fn bits(self) -> u32 {
        self.0.get()
    }

    /// Whether it is a constant in LLVM's sense, which includes the address of a global.
    #[inline]
    pub fn is_constant(self) -> bool {
        self.as_const().is_some() || self.as_global().is_some()
    }
}

/// What every kind of value has.
#[derive(Clone)]
pub(super) struct Header {
    pub(super) ty: Type,
    pub(super) name: Option<Symbol>,
    first_use: Option<Use>,
    first_operand: u32,
    operand_count: u32,
}

#[derive(Clone, Copy)]
struct Link {
    user: Value,
    previous: Option<Use>,
    next: Option<Use>,
}

#[derive(Clone, Default)]
pub(super) struct Values {
    /// One table for each value of the tag bits, so that indexing needs no check.
    headers: [Table<Header>; 8],
    /// Indexed by `Use`. Each user's operands are contiguous.
    operands: Table<Value>,
    links: Table<Link>,
}

impl Values {
    pub(super) fn reserve(&mut self, insts: usize, operands: usize) {
        self.headers[Value::from(Inst::at(0)).table()].expect(insts);
        self.operands.expect(operands);
        self.links.expect(operands);
    }

    #[inline]
    pub(super) fn header(&self, value: Value) -> &Header {
        &self.headers[value.table()][value.index()]
    }

    #[inline]
    pub(super) fn header_mut(&mut self, value: Value) -> &mut Header {
        &mut self.headers[value.table()][value.index()]
    }

    /// Adds the header of the newest handle of its kind.
    #[inline]
    pub(super) fn add(&mut self, value: Value, ty: Type, operands: &[Value]) {
        debug_assert_eq!(value.index(), self.headers[value.table()].len());
        let (first_operand, operand_count) = (self.operands.len() as u32, operands.len() as u32);
        self.headers[value.table()].push(Header { ty, name: None, first_use: None, first_operand, operand_count });
        self.append_slots(value, operands);
    }

    #[inline]
    fn append_slots(&mut self, user: Value, operands: &[Value]) {
        for &operand in operands {
            let slot = Use::at(self.operands.len());
            let next = self.header_mut(operand).first_use.replace(slot);
            self.operands.push(operand);
            self.links.push(Link { user, previous: None, next });
            if let Some(next) = next {
                self.links[next.index()].previous = Some(slot);
            }
        }
    }

    #[inline]
    fn link(&mut self, slot: Use) {
        let next = self.header_mut(self.operands[slot.index()]).first_use.replace(slot);
        let link = &mut self.links[slot.index()];
        (link.previous, link.next) = (None, next);
        if let Some(next) = next {
            self.links[next.index()].previous = Some(slot);
        }
    }

    fn unlink(&mut self, slot: Use) {
        let Link { previous, next, .. } = self.links[slot.index()];
        match previous {
            Some(previous) => self.links[previous.index()].next = next,
            None => self.header_mut(self.operands[slot.index()]).first_use = next,
        }
        if let Some(next) = next {
            self.links[next.index()].previous = previous;
        }
    }

    /// Drops every operand from `count` on.
    pub(super) fn truncate_operands(&mut self, user: Value, count: usize) {
        let Header { first_operand, operand_count, .. } = *self.header(user);
        for index in count..operand_count as usize {
            self.unlink(Use::at(first_operand as usize + index));
        }
        self.header_mut(user).operand_count = operand_count.min(count as u32);
    }

    /// Gives `user` new operand slots, with room for `capacity` of them.
    pub(super) fn reset_operands(&mut self, user: Value, operands: &[Value], capacity: usize) {
        self.truncate_operands(user, 0);
        let first = self.operands.len();
        self.append_slots(user, operands);
        let end = first + capacity.max(operands.len());
        self.operands.resize(end, user);
        self.links.resize(end, Link { user, previous: None, next: None });
        let header = self.header_mut(user);
        (header.first_operand, header.operand_count) = (first as u32, operands.len() as u32);
    }

    /// Fills the next of the slots that `reset_operands` reserved.
    pub(super) fn push_reserved_operand(&mut self, user: Value, operand: Value) {
        let header = self.header_mut(user);
        let slot = Use::at((header.first_operand + header.operand_count) as usize);
        header.operand_count += 1;
        self.operands[slot.index()] = operand;
        self.link(slot);
    }
}

impl Module {
    #[inline]
    pub fn type_of(&self, value: impl Into<Value>) -> Type {
        self.values.header(value.into()).ty
    }

    /// Changes a value's type in place. The caller must put its users right.
    pub fn set_type(&mut self, value: impl Into<Value>, ty: Type) {
        self.values.header_mut(value.into()).ty = ty;
    }

    /// The address space of a value that is a pointer or a vector of pointers.
    pub fn address_space_of(&self, value: impl Into<Value>) -> Option<u32> {
        self.types.address_space(self.type_of(value))
    }

    /// [`Op`](super::Op) gives the order for each instruction.
    #[inline]
    pub fn operands(&self, user: impl Into<Value>) -> &[Value] {
        let header = self.values.header(user.into());
        &self.values.operands[header.first_operand as usize..][..header.operand_count as usize]
    }

    #[inline]
    pub fn operand(&self, user: impl Into<Value>, index: usize) -> Value {
        self.operands(user)[index]
    }

    /// The slot that holds operand `index`.
    pub fn operand_use(&self, user: impl Into<Value>, index: usize) -> Use {
        let header = self.values.header(user.into());
        debug_assert!(index < header.operand_count as usize);
        Use::at(header.first_operand as usize + index)
    }

    /// Not for constants, which are interned: see [`Self::replace_uses_if`].
    pub fn set_operand(&mut self, user: impl Into<Value>, index: usize, value: impl Into<Value>) {
        self.set_use(self.operand_use(user, index), value);
    }

    pub fn set_use(&mut self, slot: Use, value: impl Into<Value>) {
        self.values.unlink(slot);
        self.values.operands[slot.index()] = value.into();
        self.values.link(slot);
    }

    pub fn used_value(&self, slot: Use) -> Value {
        self.values.operands[slot.index()]
    }

    #[inline]
    pub fn user(&self, slot: Use) -> Value {
        self.values.links[slot.index()].user
    }

    pub fn operand_index(&self, slot: Use) -> usize {
        slot.index() - self.values.header(self.user(slot)).first_operand as usize
    }

    /// Newest first. Collect them before changing any.
    #[inline]
    pub fn uses(&self, value: impl Into<Value>) -> impl Iterator<Item = Use> + '_ {
        let first = self.values.header(value.into()).first_use;
        std::iter::successors(first, |slot| self.values.links[slot.index()].next)
    }

    /// The user of each use, so a user appears once for each operand that names the value.
    #[inline]
    pub fn users(&self, value: impl Into<Value>) -> impl Iterator<Item = Value> + '_ {
        self.uses(value).map(|slot| self.user(slot))
    }

    pub fn is_used(&self, value: impl Into<Value>) -> bool {
        self.uses(value).next().is_some()
    }

    pub fn has_one_use(&self, value: impl Into<Value>) -> bool {
        self.uses(value).take(2).count() == 1
    }

    /// Rearranges a use list. `order` must hold exactly the value's uses.
    pub(crate) fn set_use_order(&mut self, value: Value, order: &[Use]) {
        self.values.header_mut(value).first_use = None;
        order.iter().rev().for_each(|&slot| self.values.link(slot));
    }

    /// Makes everything that names `old`, metadata and constants included, name `new`.
    pub fn replace_all_uses(&mut self, old: impl Into<Value>, new: impl Into<Value>) {
        let (old, new) = (old.into(), new.into());
        if old == new {
            return;
        }
        self.retarget_metadata(old, new);
        while let Some(slot) = self.values.header(old).first_use {
            match self.user(slot).as_const() {
                Some(constant) => self.replace_in_constant(constant, old, new),
                None => self.set_use(slot, new),
            }
        }
        if let (Some(old), Some(new)) = (old.as_block(), new.as_block()) {
            self.retarget_successor_phis(old, old, new);
        }
    }

    /// Replaces the chosen uses. A constant with a chosen use changes for all of its own users.
    pub fn replace_uses_if(
        &mut self,
        old: impl Into<Value>,
        new: impl Into<Value>,
        mut choose: impl FnMut(&Self, Use) -> bool,
    ) {
        let (old, new) = (old.into(), new.into());
        let chosen: Vec<_> = self.uses(old).filter(|&slot| choose(self, slot)).collect();
        let mut constants = Vec::new();
        for slot in chosen {
            match self.user(slot).as_const() {
                Some(constant) => constants.push(constant),
                None => self.set_use(slot, new),
            }
        }
        for constant in constants.into_iter().rev() {
            if self.operands(constant).contains(&old) {
                self.replace_in_constant(constant, old, new);
            }
        }
    }
}
