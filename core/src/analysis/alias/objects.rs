//! What is known of the object that a pointer points into.

use rustc_hash::FxHashSet;

use crate::analysis::{call_effects, underlying_object};
use crate::ir::{Attr, AttrKind, AttrSlot, CastOp, GlobalKind, Inst, Module, Op, Type, Value};

/// LLVM takes an object with more uses than this to escape.
const MAX_USES: usize = 100;

/// The bits of `captures` for the right to access the object, in each half.
const PROVENANCE: u64 = 12;

/// Whether it is the function's own: no argument and no other such object can point into it.
pub(super) fn is_own(module: &Module, object: Value) -> bool {
    if let Some(arg) = object.as_arg() {
        return [AttrKind::NoAlias, AttrKind::ByVal]
            .into_iter()
            .any(|kind| module.has_attr(module.arg_attrs(arg), kind));
    }
    object.as_inst().is_some_and(|inst| {
        matches!(module[inst].op, Op::Alloca(_))
            || module.call_attr(inst, AttrSlot::Return, AttrKind::NoAlias).is_some()
    })
}

/// Whether it differs from every other object of which this holds.
pub fn is_identified(module: &Module, object: Value) -> bool {
    is_own(module, object) || object.as_global().is_some_and(|global| module[global].kind != GlobalKind::Alias)
}

/// Whether it can point into one of the function's own objects only once that has escaped.
pub fn may_hold_escaped(module: &Module, object: Value) -> bool {
    match module.op_of(object) {
        Some(Op::Load(_) | Op::Cast(CastOp::IntToPtr) | Op::ExtractValue(_) | Op::ExtractElement) => true,
        Some(Op::Call(_)) => underlying_object(module, object) == object,
        _ => false,
    }
}

/// In bytes, rounded up to its alignment, as a load may run that far.
pub(super) fn object_size(module: &Module, object: Value) -> Option<u64> {
    if let Some(Op::Alloca(alloca)) = module.op_of(object) {
        let count = module.uint_value(module.operand(object, 0))?;
        let layout = Some(module.types.layout(alloca.ty)).filter(|layout| !layout.scalable)?;
        return Some(alloca.align.round_up(layout.alloc_size.checked_mul(count)?));
    }
    let variable = module.as_variable(object)?;
    let data = &module[variable];
    let is_final = module.initializer(variable).is_some() && !data.linkage.is_interposable();
    is_final.then(|| data.align.unwrap_or_default().round_up(module.types.alloc_size(data.value_type)))
}

/// Whether a pointer to it may come to be stored, or kept by a callee, anywhere in the function.
pub(super) fn escapes(module: &Module, object: Value) -> bool {
    escape_points(module, object).is_none_or(|points| !points.is_empty())
}

/// The instructions that may store or keep a pointer to it. `None` if it has too many uses to tell.
pub fn escape_points(module: &Module, object: Value) -> Option<Vec<Inst>> {
    let (mut pointers, mut seen, mut points) = (vec![object], FxHashSet::default(), Vec::new());
    while let Some(pointer) = pointers.pop() {
        for slot in module.uses(pointer) {
            if seen.len() >= MAX_USES {
                return None;
            }
            let Some(user) = module.user(slot).as_inst().filter(|_| seen.insert(slot)) else { continue };
            match fate(module, user, module.operand_index(slot)) {
                Fate::Escapes => points.push(user),
                Fate::PassedOn => pointers.push(user.into()),
                Fate::Harmless => {}
            }
        }
    }
    Some(points)
}

enum Fate {
    Harmless,
    /// The user's result may be the same pointer.
    PassedOn,
    Escapes,
}

fn fate(module: &Module, user: Inst, index: usize) -> Fate {
    match module[user].op {
        op if op.pointer_index() == Some(index) && op.access().is_some_and(|access| !access.volatile) => Fate::Harmless,
        Op::ICmp(_) | Op::Ret | Op::VaArg | Op::Cast(CastOp::PtrToAddr) => Fate::Harmless,
        Op::Gep(_) if module.types.is_vector(module.type_of(user)) => Fate::Escapes,
        Op::Gep(_) | Op::Phi | Op::Select | Op::Cast(CastOp::BitCast | CastOp::AddrSpaceCast) => Fate::PassedOn,
        Op::Call(_) => fate_in_call(module, user, index),
        _ => Fate::Escapes,
    }
}

fn fate_in_call(module: &Module, call: Inst, index: usize) -> Fate {
    let has = |kind| module.call_has(call, kind);
    let cannot_leak = module.type_of(call) == Type::VOID
        && has(AttrKind::NoUnwind)
        && has(AttrKind::WillReturn)
        && !call_effects(module, call).may_write();
    let is_assume = module.called_intrinsic_name(call) == "llvm.assume";
    if cannot_leak || is_assume || module.is_callee(module.operand_use(call, index)) {
        return Fate::Harmless;
    }
    if module.called_intrinsic(call).is_some() && underlying_object(module, call.into()) != call.into() {
        return Fate::PassedOn;
    }
    match module.call_attr(call, AttrSlot::Param(index), AttrKind::Captures) {
        Some(Attr::Int(_, parts)) if parts & (PROVENANCE | PROVENANCE << 4) == 0 => Fate::Harmless,
        Some(Attr::Int(_, parts)) if parts & PROVENANCE << 4 == 0 => Fate::PassedOn,
        _ => Fate::Escapes,
    }
}
