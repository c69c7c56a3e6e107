//! The metadata attached to instructions: where each kind may stand, and what its node must hold.

use std::mem::{Discriminant, discriminant};

use num_bigint::BigInt;
use rustc_hash::FxHashSet;

use super::{Check, Verifier};
use crate::ir::debug_info::NodeKind;
use crate::ir::{AttachmentKind as Kind, *};

#[derive(Default)]
pub struct Checked {
    /// The nodes that passed, each with the kind and, for `!range`, the type that it was checked as.
    nodes: FxHashSet<(Kind, Md, Type)>,
    /// For each list, the opcode and type of the last load or store that it passed on. Nothing else of one matters.
    lists: SideTable<Attachments, Option<(Discriminant<Op>, Type)>>,
    /// The alias scopes that have been met. The LDS pass puts each in many lists.
    scopes: SideTable<Md, bool>,
}

impl Verifier<'_> {
    pub(super) fn check_attachments(&mut self, inst: Inst) -> Check {
        let module = self.module;
        let InstData { op, attachments: list, .. } = module[inst];
        let shape =
            Some((discriminant(&op), module.type_of(inst))).filter(|_| matches!(op, Op::Load(_) | Op::Store(_)));
        if shape.is_some() && self.attachments.lists[list] == shape {
            return Ok(());
        }
        for &(kind, node) in &module[list] {
            check_placement(module, inst, kind, node)?;
            let ty = if kind == Kind::RANGE { module.types.scalar(module.type_of(inst)) } else { Type::VOID };
            if self.attachments.nodes.insert((kind, node, ty)) {
                check_node(module, kind, node, ty, &mut self.attachments.scopes)?;
            }
        }
        self.attachments.lists[list] = shape;
        Ok(())
    }
}

fn check_placement(module: &Module, inst: Inst, kind: Kind, node: Md) -> Check {
    let (types, op, ty) = (&module.types, module[inst].op, module.type_of(inst));
    let (is_load, is_access) = (matches!(op, Op::Load(_)), op.access().is_some());
    let call_kind = module.as_call(inst).map(|call| call.kind);
    let is_call = call_kind == Some(CallKind::Call);
    match kind {
        Kind::TBAA => {
            ensure!(is_access || is_call || op == Op::VaArg, "This instruction shall not have a TBAA access tag!")
        }
        Kind::RANGE => {
            ensure!(
                is_load || is_call || call_kind == Some(CallKind::Invoke),
                "Ranges are only for loads, calls and invokes!"
            );
        }
        Kind::NOALIAS_ADDRSPACE => ensure!(is_access || is_call, "noalias.addrspace are only for memory operations!"),
        Kind::FPMATH => ensure!(types.takes_fast_math(ty), "fpmath requires a floating point result!"),
        Kind::INVARIANT_GROUP => {
            ensure!(is_load || matches!(op, Op::Store(_)), "invariant.group metadata is only for loads and stores");
        }
        Kind::NONNULL | Kind::ALIGN => {
            let name = if kind == Kind::ALIGN { "align" } else { "nonnull" };
            ensure!(types.is_ptr(ty), "{name} applies only to pointer types");
            ensure!(is_load, "{name} applies only to load instructions, use attributes for calls or invokes");
        }
        Kind::DEREFERENCEABLE | Kind::DEREFERENCEABLE_OR_NULL => {
            ensure!(types.is_ptr(ty), "dereferenceable, dereferenceable_or_null apply only to pointer types");
            ensure!(
                is_load || op == Op::Cast(CastOp::IntToPtr),
                "dereferenceable, dereferenceable_or_null apply only to load and inttoptr instructions, use \
                 attributes for calls or invokes"
            );
        }
        Kind::MMRA => {
            let no_effects = Some(Attr::Int(AttrKind::Memory, MemoryEffects::NONE.0));
            let call_touches_memory = |call: Call| {
                call.bundles != Bundles::EMPTY
                    || module.call_attr(inst, AttrSlot::Function, AttrKind::Memory) != no_effects
            };
            ensure!(
                is_access || matches!(op, Op::Fence(..)) || module.as_call(inst).is_some_and(call_touches_memory),
                "!mmra metadata attached to unexpected instruction kind"
            );
        }
        Kind::PROF => check_branch_weights(module, inst, node)?,
        _ => {}
    }
    Ok(())
}

fn check_node(module: &Module, kind: Kind, node: Md, ty: Type, scopes: &mut SideTable<Md, bool>) -> Check {
    let operands = module.md_operands(node);
    let only_i64 = || {
        let value = module.md_wrapped(module.md_operand(node, 0)?)?;
        module.uint_value(value).filter(|_| module.type_of(value) == Type::I64)
    };
    match kind {
        Kind::RANGE => check_ranges(module, node, module.types.int_bits(ty), RangeUse::Value)?,
        Kind::NOALIAS_ADDRSPACE => check_ranges(module, node, Some(32), RangeUse::AddressSpaces)?,
        Kind::ALIAS_SCOPE | Kind::NOALIAS => {
            let is_new = |scope: &&Option<Md>| !scope.is_some_and(|scope| std::mem::replace(&mut scopes[scope], true));
            operands.iter().filter(is_new).try_for_each(|&scope| check_scope(module, scope))?;
        }
        Kind::TBAA => check_access_tag(module, operands)?,
        Kind::MMRA => check_relaxations(module, node)?,
        Kind::ACCESS_GROUP => check_access_groups(module, node)?,
        Kind::FPMATH => check_accuracy(module, operands)?,
        Kind::NONNULL => ensure!(operands.is_empty(), "nonnull metadata must be empty"),
        Kind::ALIGN => {
            ensure!(operands.len() == 1, "align takes one operand!");
            let Some(bytes) = only_i64() else { refuse!("align metadata value must be an i64!") };
            ensure!(bytes.is_power_of_two(), "align metadata value must be a power of 2!");
            ensure!(bytes <= Align::MAX.bytes(), "alignment is larger that implementation defined limit");
        }
        Kind::DEREFERENCEABLE | Kind::DEREFERENCEABLE_OR_NULL => {
            ensure!(operands.len() == 1, "dereferenceable, dereferenceable_or_null take one operand!");
            ensure!(only_i64().is_some(), "dereferenceable, dereferenceable_or_null metadata value must be an i64!");
        }
        _ => {}
    }
    Ok(())
}

pub fn is_string(module: &Module, md: Option<Md>) -> bool {
    md.is_some_and(|md| module.md_as_string(md).is_some())
}

pub fn as_node(module: &Module, md: Option<Md>) -> Option<Md> {
    md.filter(|&md| module.as_node(md).is_some())
}

/// The integer constant that an operand wraps.
pub fn as_integer(module: &Module, md: Option<Md>) -> Option<Value> {
    let is_integer =
        |&value: &Value| matches!(module.const_kind(value), Some(ConstKind::Int(_) | ConstKind::WideInt(_)));
    module.md_wrapped(md?).filter(is_integer)
}

/// The integers from `low` up to but not including `high`, wrapping round. Equal bounds mean all of them.
#[derive(Clone)]
pub struct Interval {
    pub low: BigInt,
    pub high: BigInt,
}

impl Interval {
    pub fn between(module: &Module, low: Value, high: Value) -> Option<Self> {
        Some(Self { low: module.big_int_value(low)?, high: module.big_int_value(high)? })
    }

    pub fn contains(&self, value: &BigInt) -> bool {
        let (from_low, below_high) = (*value >= self.low, *value < self.high);
        if self.low < self.high { from_low && below_high } else { from_low || below_high }
    }

    fn check_apart_from(&self, other: &Self) -> Check {
        ensure!(!self.contains(&other.low) && !other.contains(&self.low), "Intervals are overlapping");
        ensure!(self.low != other.high && self.high != other.low, "Intervals are contiguous");
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum RangeUse {
    Value,
    AbsoluteSymbol,
    AddressSpaces,
}

/// `bits` is the width that each bound must have, or `None` if the value is not an integer at all.
pub fn check_ranges(module: &Module, node: Md, bits: Option<u32>, purpose: RangeUse) -> Check {
    let (pairs, odd_one) = module.md_operands(node).as_chunks();
    ensure!(odd_one.is_empty(), "Unfinished range!");
    ensure!(!pairs.is_empty(), "It should have at least one range!");
    let mut intervals: Vec<Interval> = Vec::new();
    for &[low, high] in pairs {
        let Some(low) = as_integer(module, low) else { refuse!("The lower limit must be an integer!") };
        let Some(high) = as_integer(module, high) else { refuse!("The upper limit must be an integer!") };
        ensure!(module.type_of(low) == module.type_of(high), "Range pair types must match!");
        let has_width = module.types.int_bits(module.type_of(low)) == bits;
        ensure!(has_width || purpose != RangeUse::AddressSpaces, "noalias.addrspace type must be i32!");
        let wanted = || bits.map_or("the value is not an integer".into(), |bits| format!("the bounds must be i{bits}"));
        ensure!(has_width, "Range types must match instruction type!", "{}", wanted());
        if low == high {
            let is_everything = module.is_all_ones(low);
            ensure!(is_everything || module.is_null(low), "The upper and lower limits cannot be the same value");
            ensure!(is_everything && purpose == RangeUse::AbsoluteSymbol, "Range must not be empty!");
        }
        intervals.extend(Interval::between(module, low, high));
        if let [.., previous, current] = &intervals[..] {
            current.check_apart_from(previous)?;
            ensure!(current.low > previous.low, "Intervals are not in order");
        }
    }
    match &intervals[..] {
        [first, _, .., last] => first.check_apart_from(last),
        _ => Ok(()),
    }
}

pub fn check_scope(module: &Module, scope: Option<Md>) -> Check {
    let is_named = |node: Md, name: Option<Md>| name == Some(node) || is_string(module, name);
    let is_described = |description: &[Option<Md>]| description.iter().all(|&text| is_string(module, text));
    let Some(scope) = as_node(module, scope) else { refuse!("scope list must consist of MDNodes") };
    let parts = module.md_operands(scope);
    ensure!(matches!(parts.len(), 2 | 3), "scope must have two or three operands");
    ensure!(is_named(scope, parts[0]), "first scope operand must be self-referential or string");
    ensure!(is_described(&parts[2..]), "third scope operand must be string (if used)");
    let Some(domain) = as_node(module, parts[1]) else { refuse!("second scope operand must be MDNode") };
    let parts = module.md_operands(domain);
    ensure!(matches!(parts.len(), 1 | 2), "domain must have one or two operands");
    ensure!(is_named(domain, parts[0]), "first domain operand must be self-referential or string");
    ensure!(is_described(&parts[1..]), "second domain operand must be string (if used)");
    Ok(())
}

/// The tag of `!tbaa`, but not the tree of types above it, which no pass reads.
fn check_access_tag(module: &Module, operands: &[Option<Md>]) -> Check {
    ensure!(!operands.is_empty(), "TBAA metadata cannot have 0 operands");
    let (&[_, access, offset, ref rest @ ..], Some(_)) = (operands, as_node(module, operands[0])) else {
        refuse!("Old-style TBAA is no longer allowed, use struct-path TBAA instead")
    };
    let Some(access) = as_node(module, access) else {
        refuse!("Malformed struct tag metadata: base and access-type should be non-null and point to Metadata nodes")
    };
    match *module.md_operands(access) {
        // In the newer format a type starts with its parent, and a tag also gives a size.
        [parent, _, _, ..] if as_node(module, parent).is_some() => {
            ensure!(matches!(rest.len(), 1 | 2), "Access tag metadata must have either 4 or 5 operands");
        }
        [name, parent] | [name, parent, _] if is_string(module, name) && as_node(module, parent).is_some() => {
            ensure!(rest.len() <= 1, "Struct tag metadata must have either 3 or 4 operands");
        }
        _ => refuse!("Access type node must be a valid scalar type"),
    }
    ensure!(as_integer(module, offset).is_some(), "Offset must be constant integer");
    Ok(())
}

/// `!mmra` holds one tag, which is a pair of strings, or a tuple of tags.
fn check_relaxations(module: &Module, node: Md) -> Check {
    let is_tag =
        |md: Md| matches!(*module.md_operands(md), [key, value] if is_string(module, key) && is_string(module, value));
    ensure!(module.node_kind(node) == Some(NodeKind::Tuple), "!mmra expected to be a metadata tuple");
    ensure!(
        is_tag(node) || module.md_operands(node).iter().all(|tag| tag.is_some_and(is_tag)),
        "!mmra metadata tuple operand is not an MMRA tag"
    );
    Ok(())
}

fn check_access_groups(module: &Module, node: Md) -> Check {
    for &group in module.md_operands(node) {
        let Some(group) = as_node(module, group) else { refuse!("Access scope list must consist of MDNodes") };
        let is_group = module.as_node(group).is_some_and(|node| node.distinct) && module.md_operands(group).is_empty();
        ensure!(is_group, "Access scope list contains invalid access scope");
    }
    Ok(())
}

fn check_accuracy(module: &Module, operands: &[Option<Md>]) -> Check {
    let [operand] = *operands else { refuse!("fpmath takes one operand!") };
    let value = operand.and_then(|md| module.md_wrapped(md));
    let Some(bits) = value.and_then(|value| module.float_bits(value)) else { refuse!("invalid fpmath accuracy!") };
    ensure!(value.map(|value| module.type_of(value)) == Some(Type::FLOAT), "fpmath accuracy must have float type");
    let accuracy = f32::from_bits(bits as u32);
    ensure!(accuracy.is_finite() && accuracy > 0.0, "fpmath accuracy not a positive number!");
    Ok(())
}

fn check_branch_weights(module: &Module, inst: Inst, node: Md) -> Check {
    let [name, rest @ ..] = module.md_operands(node) else {
        refuse!("!prof annotations should have at least 1 operand")
    };
    let Some(name) = name.and_then(|name| module.md_as_string(name)) else {
        refuse!("expected string with name of the !prof annotation")
    };
    if name != b"branch_weights" {
        return Ok(());
    }
    // A string may come first, to say where the weights came from.
    let weights = &rest[usize::from(rest.first().is_some_and(|&origin| is_string(module, origin)))..];
    let wanted = match module[inst].op {
        Op::Call(Call { kind: CallKind::Invoke, .. }) => weights.len().clamp(1, 2),
        Op::Call(Call { kind: CallKind::Call, .. }) => 1,
        Op::Select => 2,
        Op::Br | Op::Switch | Op::IndirectBr | Op::Call(_) => module.targets(inst).count(),
        _ => refuse!("!prof branch_weights are not allowed for this instruction"),
    };
    ensure!(
        weights.len() == wanted,
        "Wrong number of operands",
        "its !prof has {} weights, not {wanted}",
        weights.len()
    );
    let are_integers = weights.iter().all(|&weight| as_integer(module, weight).is_some());
    ensure!(are_integers, "!prof brunch_weights operand is not a const int");
    Ok(())
}
