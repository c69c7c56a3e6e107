//! Why LLVM leaves a call alone, and which of the calls that it inlines Wavepass refuses.

use super::Site;
use crate::analysis::underlying_object;
use crate::ir::{
    AttachmentKind, AttrKind, AttrSlot, CallKind, CastOp, Function, FunctionConstant, Inst, Intrinsic, Module, Op,
    Tail, Value,
};

/// The operand bundles that LLVM inlines through, and we do not.
const LACKED_BUNDLES: [(&str, &str); 3] = [
    ("deopt", "through a \"deopt\" bundle"),
    ("funclet", "into a funclet (exception handling)"),
    ("clang.arc.attachedcall", "through a \"clang.arc.attachedcall\" bundle"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    OtherSignature,
    NotMarked,
    Forbidden,
    NoBody,
    Coroutine,
    IndirectBranch,
    BlockAddress,
    Recursive,
    ReturnsTwice,
    Intrinsic(&'static str),
    CallBr,
    Bundle,
    NoConvergenceToken,
    OtherCollector,
    OtherPersonality,
    /// The call names its callee only since that callee had its turn.
    TooLate,
}

/// Why a call does not ask to be inlined.
pub(super) fn in_request(module: &Module, call: Inst) -> Option<Obstacle> {
    if module.called_function(call).is_none() {
        Some(Obstacle::OtherSignature)
    } else if !module.call_has(call, AttrKind::AlwaysInline) {
        Some(Obstacle::NotMarked)
    } else {
        module.has_attr(module.attrs(call, AttrSlot::Function), AttrKind::NoInline).then_some(Obstacle::Forbidden)
    }
}

/// Why no call to a function can be inlined.
pub(super) fn in_callee(module: &Module, callee: Function) -> Option<Obstacle> {
    if module.function_has(callee, AttrKind::PresplitCoroutine) {
        return Some(Obstacle::Coroutine);
    }
    let returns_twice = module.function_has(callee, AttrKind::ReturnsTwice);
    let in_inst = |inst: Inst| match module[inst].op {
        Op::IndirectBr => Some(Obstacle::IndirectBranch),
        Op::Call(_) if module.called_function(inst) == Some(callee) => Some(Obstacle::Recursive),
        Op::Call(call)
            if call.kind == CallKind::Call && !returns_twice && module.call_has(inst, AttrKind::ReturnsTwice) =>
        {
            Some(Obstacle::ReturnsTwice)
        }
        _ => Some(module.called_intrinsic_name(inst))
            .filter(|name| matches!(*name, "llvm.va_start" | "llvm.localescape" | "llvm.icall.branch.funnel"))
            .map(Obstacle::Intrinsic),
    };
    let takes_address = || module.blocks(callee).any(|block| module.users(block).any(Value::is_constant));
    module.function_insts(callee).find_map(in_inst).or_else(|| takes_address().then_some(Obstacle::BlockAddress))
}

/// Why this call cannot be inlined, though others to the same callee may be.
pub(super) fn at_site(module: &Module, Site { call, caller, callee }: Site) -> Option<Obstacle> {
    let is_known = |tag: &str| matches!(tag, "kcfi" | "convergencectrl") || LACKED_BUNDLES.iter().any(|b| b.0 == tag);
    let needs_token = || module.call_has(call, AttrKind::Convergent) && convergence_entry(module, callee).is_some();
    let collectors = module[caller].gc.zip(module[callee].gc);
    let personalities = personality(module, caller).zip(personality(module, callee));
    if module.as_call(call)?.kind == CallKind::CallBr {
        Some(Obstacle::CallBr)
    } else if !module.call_bundles(call).all(|(tag, _)| is_known(&module.text(tag))) {
        Some(Obstacle::Bundle)
    } else if bundle(module, call, "convergencectrl").is_none() && needs_token() {
        Some(Obstacle::NoConvergenceToken)
    } else if collectors.is_some_and(|(ours, theirs)| ours != theirs) {
        Some(Obstacle::OtherCollector)
    } else {
        personalities.is_some_and(|(ours, theirs)| ours != theirs).then_some(Obstacle::OtherPersonality)
    }
}

pub(super) fn bundle<'m>(module: &'m Module, call: Inst, tag: &str) -> Option<&'m [Value]> {
    module.call_bundles(call).find(|bundle| module[bundle.0] == *tag.as_bytes()).map(|bundle| bundle.1)
}

pub(super) fn convergence_entry(module: &Module, function: Function) -> Option<Inst> {
    let mut insts = module.block_insts(module.entry_block(function)?);
    insts.find(|&inst| module.called_intrinsic_name(inst) == "llvm.experimental.convergence.entry")
}

pub(super) fn personality(module: &Module, function: Function) -> Option<Value> {
    module.function_constant(function, FunctionConstant::Personality).map(|value| module.strip_pointer_casts(value))
}

/// What inlining this call would take that we lack, in words that follow "inlining".
pub(super) fn lack(module: &Module, Site { call, caller, callee }: Site) -> Option<&'static str> {
    let outer = module.as_call(call)?;
    if outer.kind == CallKind::Invoke {
        return Some("an invoke (exception handling)");
    }
    if let Some(&(_, words)) = LACKED_BUNDLES.iter().find(|(tag, _)| bundle(module, call, tag).is_some()) {
        return Some(words);
    }
    let is_tracked = |&arg: &Value| {
        let object = underlying_object(module, arg).as_inst().filter(|&inst| matches!(module[inst].op, Op::Alloca(_)));
        object.is_some_and(|alloca| module.attachment(alloca, AttachmentKind::DI_ASSIGN_ID).is_some())
    };
    if super::locations::tracks_assignments(module) && module.call_args(call).iter().any(is_tracked) {
        return Some("a call that is passed a variable under assignment tracking (!DIAssignID)");
    }
    let has_entry_count = module.global_attachment(callee.global(), AttachmentKind::PROF).is_some();
    let is_profiled = |inst| {
        let has = |kind| module.attachment(inst, kind).is_some();
        has(AttachmentKind::CALLSITE) || has(AttachmentKind::MEMPROF) || (has_entry_count && has(AttachmentKind::PROF))
    };
    let is_strict = module.function_has(caller, AttrKind::StrictFP);
    let forwards = outer.tail == Some(Tail::MustTail) || module.call_args(call).len() > module.args(callee).len();
    module.function_insts(callee).find_map(|inst| match module.as_call(inst) {
        _ if is_strict && has_constrained_form(module, inst) => {
            Some("unconstrained floating-point operations into a strictfp function")
        }
        Some(inner) if forwards && inner.tail == Some(Tail::MustTail) => Some("a function that forwards by musttail"),
        Some(_) if is_profiled(inst) || is_profiled(call) => {
            Some("calls with profile data (!prof, !memprof, !callsite)")
        }
        _ => (module.called_intrinsic_name(inst) == "llvm.experimental.deoptimize")
            .then_some("llvm.experimental.deoptimize"),
    })
}

fn has_constrained_form(module: &Module, inst: Inst) -> bool {
    use CastOp::*;
    match module[inst].op {
        Op::Binary(op) => op.is_float(),
        Op::FCmp(_) | Op::Cast(FpExt | FpTrunc | FpToSi | FpToUi | SiToFp | UiToFp) => true,
        _ => module
            .called_intrinsic_name(inst)
            .strip_prefix("llvm.")
            .is_some_and(|name| Intrinsic::lookup(format!("llvm.experimental.constrained.{name}")).is_some()),
    }
}
