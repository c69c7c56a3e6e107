//! Whether two accesses may touch the same bytes, and whether an instruction may write to some.
//!
//! As in LLVM, the *basic* rules reason from objects and offsets. Where they cannot tell, metadata and AMDGPU's address
//! spaces get a say.

mod metadata;
pub(super) mod objects;
mod offsets;

use rustc_hash::FxHashMap;

pub use metadata::Tags;

use super::{call_effects, underlying_object};
use crate::ir::{AttrKind, AttrSlot, CallConv, Function, Inst, MemoryLocation, ModRef, Module, Op, Ordering, Value};
use crate::target::address_space::{self, CONSTANT, CONSTANT_32BIT, FLAT, LOCAL, PRIVATE};
use objects::{is_identified, is_own, may_hold_escaped, object_size};
use offsets::Address;

/// How many phis and selects one question may look through.
const MAX_CHOICES: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AliasRules {
    Basic,
    All,
}

#[derive(Clone, Copy, Debug)]
pub struct Location {
    pub pointer: Value,
    /// `None` means any bytes of the pointer's object, before or after it.
    pub size: Option<u64>,
    pub tags: Tags,
}

impl Location {
    pub fn around(pointer: Value) -> Self {
        Self { pointer, size: None, tags: Tags::default() }
    }

    /// What a load, store, `cmpxchg` or `atomicrmw` touches.
    pub fn of_access(module: &Module, inst: Inst) -> Option<Self> {
        let layout = module.types.layout(module.accessed_type(inst)?);
        let size = (!layout.scalable).then(|| layout.store_size());
        Some(Self { pointer: module.accessed_pointer(inst)?, size, tags: Tags::of(module, inst) })
    }

    fn of_argument(module: &Module, call: Inst, pointer: Value) -> Self {
        let name = module.called_intrinsic_name(call);
        let size = match name {
            "llvm.masked.store" => Some(module.types.layout(module.type_of(module.operand(call, 0))).store_size()),
            _ if name.starts_with("llvm.mem") => module.uint_value(module.operand(call, 2)),
            _ => None,
        };
        Self { pointer, size, tags: Tags::of(module, call) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Overlap {
    Never,
    Maybe,
    Always,
}

/// The answers for one function.
pub struct Aliases {
    function: Function,
    rules: AliasRules,
    escapes: FxHashMap<Value, bool>,
    /// The phis being looked through. One that is met again adds no object.
    open_phis: Vec<Value>,
    choices_left: u32,
    /// Set by each answer that depends on where in one object two pointers lie.
    pub compared_offsets: bool,
}

impl Aliases {
    pub fn new(function: Function, rules: AliasRules) -> Self {
        Self {
            function,
            rules,
            escapes: FxHashMap::default(),
            open_phis: Vec::new(),
            choices_left: 0,
            compared_offsets: false,
        }
    }

    pub fn may_alias(&mut self, module: &Module, first: &Location, second: &Location) -> bool {
        self.choices_left = MAX_CHOICES;
        self.overlap(module, first, second) != Overlap::Never
    }

    /// Whether nothing writes there while the function runs.
    pub fn is_constant(&self, module: &Module, location: &Location) -> bool {
        let object = underlying_object(module, location.pointer);
        let is_only_read = object.as_arg().is_some_and(|arg| {
            let has = |kind| module.has_attr(module.arg_attrs(arg), kind);
            has(AttrKind::NoAlias) && (has(AttrKind::ReadOnly) || has(AttrKind::ReadNone))
        });
        let in_constant_space = |pointer| matches!(module.address_space_of(pointer), Some(CONSTANT | CONSTANT_32BIT));
        is_only_read
            || module.as_variable(object).is_some_and(|variable| module[variable].is_constant)
            || (self.rules == AliasRules::All
                && (in_constant_space(location.pointer)
                    || in_constant_space(object)
                    || location.tags.is_immutable(module)))
    }

    /// An instruction that orders other threads' accesses counts as writing everywhere.
    pub fn may_write(&mut self, module: &Module, inst: Inst, location: &Location) -> bool {
        let strongest_plain = match module[inst].op {
            Op::Call(_) => return self.call_may_write(module, inst, location),
            Op::VaArg => return self.may_alias(module, &Location::around(module.operand(inst, 0)), location),
            Op::Load(access) => return access.ordering > Ordering::Unordered,
            Op::Store(_) => Ordering::Unordered,
            _ => Ordering::Monotonic,
        };
        module[inst].op.access().is_none_or(|access| access.ordering > strongest_plain)
            || Location::of_access(module, inst).is_none_or(|written| self.may_alias(module, &written, location))
    }

    fn call_may_write(&mut self, module: &Module, call: Inst, location: &Location) -> bool {
        let is_marker = module.called_intrinsic_name(call).starts_with("llvm.invariant.");
        if is_marker || (self.rules == AliasRules::All && Tags::of(module, call).excludes(module, location.tags)) {
            return false;
        }
        let (effects, object) = (call_effects(module, call), underlying_object(module, location.pointer));
        let writes = |place| matches!(effects.at(place), ModRef::Write | ModRef::ReadWrite);
        let may_be_errno = || location.size.is_none_or(|size| size <= 4) && !is_own(module, object);
        if (writes(MemoryLocation::Other) && !self.stays_private(module, object))
            || (writes(MemoryLocation::Errno) && may_be_errno())
        {
            return true;
        }
        let mut writes_through = |(index, &pointer): (usize, &Value)| {
            let has = |kind| module.call_attr(call, AttrSlot::Param(index), kind).is_some();
            module.types.is_ptr(module.type_of(pointer))
                && ![AttrKind::ReadOnly, AttrKind::ReadNone, AttrKind::ByVal].into_iter().any(has)
                && self.may_alias(module, &Location::of_argument(module, call, pointer), location)
        };
        writes(MemoryLocation::Arg) && module.call_args(call).iter().enumerate().any(&mut writes_through)
    }

    /// Whether only pointers derived from this object in plain sight can reach it.
    fn stays_private(&mut self, module: &Module, object: Value) -> bool {
        is_own(module, object) && !*self.escapes.entry(object).or_insert_with(|| objects::escapes(module, object))
    }

    fn overlap(&mut self, module: &Module, first: &Location, second: &Location) -> Overlap {
        let objects @ [object, other] = [first, second].map(|location| underlying_object(module, location.pointer));
        let is_ruled_out = self.rules == AliasRules::All
            && (self.spaces_exclude(module, [first.pointer, second.pointer], objects)
                || self.spaces_exclude(module, [second.pointer, first.pointer], [other, object])
                || first.tags.excludes(module, second.tags));
        // The basic rules overrule the others only where they are sure of an overlap, which takes one object.
        if is_ruled_out && object != other {
            return Overlap::Never;
        }
        match self.basic_overlap(module, objects, first, second) {
            Overlap::Maybe if is_ruled_out => Overlap::Never,
            overlap => overlap,
        }
    }

    fn spaces_exclude(&self, module: &Module, pointers: [Value; 2], [flat, other]: [Value; 2]) -> bool {
        let spaces = pointers.map(|pointer| module.address_space_of(pointer).unwrap_or(FLAT));
        let [FLAT, LOCAL | PRIVATE] = spaces else { return !address_space::may_overlap(spaces[0], spaces[1]) };
        // The host, which fills constant memory and passes a kernel's arguments, can point to neither.
        match module.op_of(flat) {
            Some(Op::Load(_)) => module.address_space_of(module.operand(flat, 0)) == Some(CONSTANT),
            _ => {
                let is_passed = flat.as_arg().is_some() && module[self.function].convention == CallConv::AMDGPU_KERNEL;
                is_passed && flat != other && is_identified(module, other)
            }
        }
    }

    fn basic_overlap(&mut self, module: &Module, objects: [Value; 2], first: &Location, second: &Location) -> Overlap {
        if self.is_apart(module, objects, first, second)
            || self.is_apart(module, [objects[1], objects[0]], second, first)
        {
            return Overlap::Never;
        }
        let pointers = [first, second].map(|location| module.strip_pointer_casts(location.pointer));
        let addresses = pointers.map(|pointer| Address::of(module, pointer));
        let bases = [addresses[0].base, addresses[1].base];
        if bases[0] == bases[1] {
            self.compared_offsets = true;
            return offsets::overlap(module, &addresses, [first.size, second.size]);
        }
        let [first_base, second_base] = [(first, &addresses[0]), (second, &addresses[1])].map(|(location, address)| {
            Location { size: location.size.filter(|_| address.is_base()), ..Location::around(address.base) }
        });
        let is_never = if bases != pointers {
            self.choices_left = self.choices_left.saturating_sub(1);
            self.choices_left > 0 && self.overlap(module, &first_base, &second_base) == Overlap::Never
        } else {
            self.every_choice_is_apart(module, &first_base, &second_base)
                || self.every_choice_is_apart(module, &second_base, &first_base)
        };
        if is_never { Overlap::Never } else { Overlap::Maybe }
    }

    /// The rules that need no offsets. They are not symmetric, so ask both ways.
    fn is_apart(
        &mut self,
        module: &Module,
        [object, other]: [Value; 2],
        location: &Location,
        against: &Location,
    ) -> bool {
        let is_invalid_null = || {
            module.is_null(object)
                && module.address_space_of(object) == Some(FLAT)
                && !module.function_has(self.function, AttrKind::NullPointerIsValid)
        };
        let is_too_small = || object_size(module, object).zip(against.size).is_some_and(|(room, size)| room < size);
        if location.size == Some(0) || module.is_undefined(location.pointer) || is_invalid_null() || is_too_small() {
            return true;
        }
        object != other
            && ((is_identified(module, object) && is_identified(module, other))
                || (other.as_arg().is_some() && is_own(module, object))
                || (may_hold_escaped(module, other) && self.stays_private(module, object)))
    }

    /// For a phi or a select, whether none of the pointers that it picks from can overlap `other`.
    fn every_choice_is_apart(&mut self, module: &Module, chosen: &Location, other: &Location) -> bool {
        let pointer = chosen.pointer;
        let choices = match module.op_of(pointer) {
            Some(Op::Phi) if self.open_phis.contains(&pointer) => return true,
            Some(Op::Phi) => module.operands(pointer),
            Some(Op::Select) => &module.operands(pointer)[1..],
            _ => return false,
        };
        // Around a loop a pointer may move by any amount, and one name stands for many values.
        let is_phi = module.op_of(pointer) == Some(Op::Phi);
        let size = chosen.size.filter(|_| !is_phi);
        self.open_phis.push(pointer);
        let is_apart = choices.iter().all(|&choice| {
            self.choices_left = self.choices_left.saturating_sub(1);
            self.choices_left > 0
                && (underlying_object(module, choice) == pointer
                    || self.overlap(module, &Location { size, ..Location::around(choice) }, other) == Overlap::Never)
        });
        self.open_phis.pop();
        is_apart
    }
}
