//! Attributes that outlive an inlined call: some pass to the calls in its body, and some to the caller.

use super::Site;
use crate::analysis::underlying_object;
use crate::ir::{Attr, AttrKind, AttrSlot, CallKind, Function, Inst, Module, Op, Tail};
use crate::passes::util::clone::ClonedBody;
use crate::passes::util::simplify::Range;

/// Facts about one value. Breaking one of the first kind makes poison, and of the second is undefined behaviour.
const POISON_FACTS: [AttrKind; 3] = [AttrKind::NonNull, AttrKind::Alignment, AttrKind::Range];
const SIZE_FACTS: [AttrKind; 2] = [AttrKind::Dereferenceable, AttrKind::DereferenceableOrNull];

/// How many instructions may stand between a call and the `ret` of its result.
const RETURN_WINDOW: usize = 4;

pub(super) fn pass_to_calls(module: &mut Module, site: Site, body: &ClonedBody) {
    let outer_tail = module.as_call(site.call).and_then(|call| call.tail).filter(|&tail| tail != Tail::NoTail);
    let never_unwinds = module.call_has(site.call, AttrKind::NoUnwind);
    let is_strict = module.function_has(site.caller, AttrKind::StrictFP);
    for &(original, copy) in &body.pairs {
        let Some(mut inner) = module.as_call(copy) else { continue };
        if inner.kind == CallKind::Call {
            if inner.tail != Some(Tail::NoTail) {
                inner.tail = inner.tail.min(outer_tail);
                module[copy].op = Op::Call(inner);
            }
            if never_unwinds && !module.call_has(copy, AttrKind::NoUnwind) {
                module.add_attrs(copy, AttrSlot::Function, &[Attr::Flag(AttrKind::NoUnwind)]);
            }
            if is_strict {
                module.add_attrs(copy, AttrSlot::Function, &[Attr::Flag(AttrKind::StrictFP)]);
            }
        }
        if is_returned_at_once(module, original) {
            pass_result_facts(module, site, original, copy);
        }
        (0..module.call_args(original).len())
            .for_each(|index| pass_argument_facts(module, site, original, copy, index));
    }
}

/// Whether the call's result is sure to be what the function returns.
fn is_returned_at_once(module: &Module, call: Inst) -> bool {
    let may_stop = |inst: Inst| match module[inst].op {
        Op::Call(_) => !module.call_has(inst, AttrKind::NoUnwind) || !module.call_has(inst, AttrKind::WillReturn),
        Op::Store(access) => access.volatile,
        op => op.is_terminator(),
    };
    let later = std::iter::successors(module[call].next(), |&inst| module[inst].next());
    let stop = later.take(RETURN_WINDOW + 1).find(|&inst| may_stop(inst));
    stop.is_some_and(|ret| module[ret].op == Op::Ret && module.operands(ret) == [call.into()])
}

fn pass_result_facts(module: &mut Module, site: Site, original: Inst, copy: Inst) {
    let slot = AttrSlot::Return;
    let is_defined = |call| module.call_attr(call, slot, AttrKind::NoUndef).is_some();
    // New poison must not reach another user, nor turn into undefined behaviour that was not there.
    let takes_poison = is_defined(site.call) || (module.has_one_use(original) && !is_defined(original));
    let kinds = SIZE_FACTS.into_iter().chain([AttrKind::NoAlias, AttrKind::NoUndef]);
    for kind in kinds.chain(POISON_FACTS.into_iter().filter(|_| takes_poison)) {
        let of_call = module.find_attr(module.attrs(site.call, slot), kind);
        let of_callee = module.find_attr(module.attrs(site.callee, slot), kind);
        let of_callee = of_callee.filter(|_| kind != AttrKind::Alignment || of_call.is_none());
        [of_call, of_callee].into_iter().flatten().for_each(|fact| add_fact(module, copy, slot, fact));
    }
}

fn pass_argument_facts(module: &mut Module, site: Site, original: Inst, copy: Inst, index: usize) {
    let (slot, passed, value) = (AttrSlot::Param(index), module.operand(original, index), module.operand(copy, index));
    let Some(parameter) = underlying_object(module, passed).as_arg() else { return };
    let is_forwarded = passed == parameter.into();
    let is_literal = value.is_constant() && module.op_of(value).is_none();
    if is_literal
        || module.call_attr(copy, slot, AttrKind::ByVal).is_some()
        || !(is_forwarded || module.types.is_ptr(module.type_of(value)))
    {
        return;
    }
    let exact = SIZE_FACTS.into_iter().chain(POISON_FACTS).chain([AttrKind::NoFPClass]).filter(|_| is_forwarded);
    for kind in exact.chain([AttrKind::ReadNone, AttrKind::ReadOnly]) {
        if let Some(fact) = module.call_attr(site.call, AttrSlot::Param(module[parameter].index as usize), kind) {
            add_fact(module, copy, slot, fact);
        }
    }
    let has = |kind| module.has_attr(module.attrs(copy, slot), kind);
    if has(AttrKind::ReadNone) || (has(AttrKind::ReadOnly) && has(AttrKind::WriteOnly)) {
        let is_implied =
            |attr: Attr| matches!(attr.kind(), Some(AttrKind::ReadOnly | AttrKind::WriteOnly | AttrKind::Writable));
        module.remove_attrs_if(copy, slot, is_implied);
        module.add_attrs(copy, slot, &[Attr::Flag(AttrKind::ReadNone)]);
    } else if has(AttrKind::ReadOnly) {
        module.remove_attrs_if(copy, slot, |attr| attr == Attr::Flag(AttrKind::Writable));
    }
}

/// Where the call has an attribute of that kind, it gets the stronger of the two.
fn add_fact(module: &mut Module, call: Inst, slot: AttrSlot, fact: Attr) {
    let known = fact.kind().and_then(|kind| module.find_attr(module.attrs(call, slot), kind));
    let stronger = match (known, fact) {
        (Some(Attr::Int(kind @ AttrKind::NoFPClass, old)), Attr::Int(_, new)) => Attr::Int(kind, old | new),
        (Some(Attr::Int(kind, old)), Attr::Int(_, new)) => Attr::Int(kind, old.max(new)),
        (Some(old), Attr::Range(low, _)) => match Range::of_attr(module, old).zip(Range::of_attr(module, fact)) {
            Some((old, new)) => old.intersect(new).as_attr(module, module.type_of(low)),
            None => fact,
        },
        _ => fact,
    };
    module.add_attrs(call, slot, &[stronger]);
}

/// The caller now holds the callee's code, so it may promise only what both did, and needs what either needed.
pub(super) fn merge_into_caller(module: &mut Module, Site { caller, callee, .. }: Site) {
    const SLOT: AttrSlot = AttrSlot::Function;
    let string = |module: &Module, function: Function, key| {
        module.find_string_attr(module.function_attrs(function), key).map(<[u8]>::to_vec)
    };
    let number = |text: &[u8]| str::from_utf8(text).ok().and_then(|text| text.parse::<u64>().ok());
    for &(key, rule) in STRING_RULES {
        let (ours, theirs) = (string(module, caller, key), string(module, callee, key));
        let (ours, theirs) = (ours.as_deref(), theirs.as_deref());
        let merged: Option<&[u8]> = match (rule, ours, theirs) {
            (Merge::Both, Some(b"true"), _) if theirs != ours => Some(b"false"),
            (Merge::Either, _, Some(b"true")) | (Merge::Inherit | Merge::Least, None, _) => theirs,
            (Merge::Least, Some(own), Some(other)) if number(other) < number(own) => theirs,
            (Merge::Greatest, Some(own), Some(other)) if number(other) > number(own) => theirs,
            (Merge::Greatest, _, None) => None,
            _ => ours,
        };
        match merged {
            _ if merged == ours => {}
            Some(value) => {
                let attr = module.string_attr(key, value);
                module.add_attrs(caller, SLOT, &[attr]);
            }
            None => module.remove_string_attr(caller, SLOT, key),
        }
    }
    for kind in [AttrKind::NoImplicitFloat, AttrKind::SpeculativeLoadHardening, AttrKind::NullPointerIsValid] {
        if module.function_has(callee, kind) {
            module.add_attrs(caller, SLOT, &[Attr::Flag(kind)]);
        }
    }
    if !module.function_has(callee, AttrKind::MustProgress) {
        module.remove_attrs_if(caller, SLOT, |attr| attr == Attr::Flag(AttrKind::MustProgress));
    }
    const PROTECTORS: [AttrKind; 3] = [AttrKind::StackProtect, AttrKind::StackProtectStrong, AttrKind::StackProtectReq];
    let level = |function| PROTECTORS.iter().rposition(|&kind| module.function_has(function, kind));
    if let Some((ours, theirs)) = level(caller).zip(level(callee)).filter(|(ours, theirs)| theirs > ours) {
        module.remove_attrs_if(caller, SLOT, |attr| attr == Attr::Flag(PROTECTORS[ours]));
        module.add_attrs(caller, SLOT, &[Attr::Flag(PROTECTORS[theirs])]);
    }
}

#[derive(Clone, Copy)]
enum Merge {
    /// `"true"` only if both are.
    Both,
    Either,
    /// The callee's, if the caller has none.
    Inherit,
    Least,
    /// Having none counts as having no bound.
    Greatest,
}

const STRING_RULES: &[(&str, Merge)] = &[
    ("less-precise-fpmad", Merge::Both),
    ("no-infs-fp-math", Merge::Both),
    ("no-nans-fp-math", Merge::Both),
    ("no-signed-zeros-fp-math", Merge::Both),
    ("no-jump-tables", Merge::Either),
    ("profile-sample-accurate", Merge::Either),
    ("probe-stack", Merge::Inherit),
    ("stack-probe-size", Merge::Least),
    ("min-legal-vector-width", Merge::Greatest),
];
