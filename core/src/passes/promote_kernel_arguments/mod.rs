//! `amdgpu-promote-kernel-arguments`: marks the pointers that a kernel gets from the host as global.
//!
//! Those are its pointer arguments, and each pointer that it loads through one before anything can have overwritten
//! it. A flat one is cast to global and back, for `infer-address-spaces` to carry further. Each such load, of any type,
//! also gets `!amdgpu.noclobber`, which lets the back end use a scalar load.

mod plan;
#[cfg(test)]
mod tests;

pub use plan::{Promotion, PromotionFate};

use smallvec::SmallVec;

use super::util::prologue::after_static_allocas;
use super::{Context, Effect, PassResult};
use crate::Diagnostic;
use crate::analysis::{
    AliasRules, AnalysisInfo, Clobbers, Keeps, MAX_CLOBBER_STEPS, MEMORY_SSA, MemorySsa, Preserved, Verdict,
    in_bounds_source,
};
use crate::ir::{Builder, CallConv, CastOp, Dominators, Function, Inst, Module, Op, Position, Type, Value};
use crate::target::address_space::{CONSTANT, FLAT, GLOBAL};
use plan::Finding;

static KEPT: [&AnalysisInfo; 1] = [&MEMORY_SSA];

/// The pass as the new manager runs it.
pub fn run(module: &mut Module, function: Function, context: &mut Context) -> PassResult {
    promote(module, function, context, AliasRules::All)
}

/// The legacy manager schedules no alias analysis but the basic one.
pub fn run_with_basic_aliases(module: &mut Module, function: Function, context: &mut Context) -> PassResult {
    promote(module, function, context, AliasRules::Basic)
}

fn promote(module: &mut Module, function: Function, context: &mut Context, rules: AliasRules) -> PassResult {
    context.analyses.get(&MEMORY_SSA, module, Some(function));
    if module[function].convention != CallConv::AMDGPU_KERNEL {
        return Ok(Effect::none());
    }
    let start = match after_static_allocas(module, function) {
        Position::BeforeRecords(first) => Position::Before(first),
        position => position,
    };
    let dominators = context.analyses.cached(function).unwrap_or_else(|| Dominators::new(module, function).into());
    let memory = MemorySsa::new(module, function, &dominators);
    let mut clobbers = Clobbers::new(&memory, function, rules);
    let args = module.args(function).map(Value::from);
    let mut pending: Vec<_> = args.filter(|&arg| module.is_used(arg) && may_be_global(module, arg)).collect();
    let (mut findings, mut changed) = (Vec::new(), false);
    while let Some(value) = pending.pop() {
        let marked = value.as_inst().filter(|&load| module[load].op.access().is_some_and(|access| access.is_simple()));
        if let Some(load) = marked {
            let (kind, empty) = (module.attachment_kind("amdgpu.noclobber"), module.md_tuple(&[]));
            module.set_attachment(load, kind, Some(empty));
        }
        for (load, is_in_bounds) in loads_through(module, value) {
            if !is_in_bounds {
                findings.push((load.into(), Finding::OutOfBounds));
                continue;
            }
            match clobbers.before(module, load).ok_or_else(|| too_much_work(module, function))? {
                Verdict::Untouched => pending.push(load.into()),
                verdict => findings.push((load.into(), Finding::Written(verdict))),
            }
        }
        let cast = module.type_of(value) == Type::PTR;
        if cast {
            let next = value.as_inst().and_then(|load| module[load].next());
            cast_through_global(module, value, next.map_or(start, Position::Before));
        }
        changed |= cast || marked.is_some();
        findings.push((value, Finding::FromHost { cast, marked: marked.is_some() }));
    }
    if let Some(plans) = &mut context.products.plans {
        plans.promotions.extend(plan::explain(module, function, findings));
    }
    let effect = Effect::changed_if(changed, Keeps::ControlFlow);
    Ok(Effect { preserved: Preserved { kept: &KEPT, ..effect.preserved }, ..effect })
}

fn may_be_global(module: &Module, value: Value) -> bool {
    module.types.is_ptr(module.type_of(value))
        && matches!(module.address_space_of(value), Some(FLAT | GLOBAL | CONSTANT))
}

/// The loads at offsets from a pointer, each with whether all those offsets are `inbounds`.
fn loads_through(module: &Module, pointer: Value) -> Vec<(Inst, bool)> {
    let users =
        |value, is_in_bounds| module.users(value).filter_map(Value::as_inst).map(move |user| (user, is_in_bounds));
    let (mut loads, mut pending) = (Vec::new(), SmallVec::<[_; 8]>::new());
    if may_be_global(module, pointer) {
        pending.extend(users(pointer, true));
    }
    while let Some((user, is_in_bounds)) = pending.pop() {
        match module[user].op {
            Op::Load(_) => loads.push((user, is_in_bounds)),
            Op::Gep(_) | Op::Cast(CastOp::AddrSpaceCast | CastOp::BitCast) => {
                pending.extend(users(user.into(), is_in_bounds && in_bounds_source(module, user.into()).is_some()));
            }
            _ => {}
        }
    }
    loads
}

fn cast_through_global(module: &mut Module, pointer: Value, position: Position) {
    let [global_name, flat_name] = [".global", ".flat"].map(|suffix| module.name_with(pointer, suffix));
    let global_type = module.types.ptr(GLOBAL);
    let mut builder = Builder::new(module, position);
    let global = builder.cast(CastOp::AddrSpaceCast, pointer, global_type, global_name);
    let flat = builder.cast(CastOp::AddrSpaceCast, global, Type::PTR, flat_name);
    module.replace_uses_if(pointer, flat, |module, slot| module.user(slot) != global);
}

fn too_much_work(module: &Module, kernel: Function) -> Diagnostic {
    Diagnostic::error(format!("@{} is too large for amdgpu-promote-kernel-arguments", module.name_text(kernel)))
        .at(module.place_of(kernel))
        .because(format!("its loads would have to be compared with more than {MAX_CLOBBER_STEPS} writes in all"))
        .remedy("split the kernel, or leave this pass out")
}
