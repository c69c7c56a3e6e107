//! Brings intrinsic declarations up to date. A replacement goes at the end of the module.

use super::calls;
use super::rules::{self, Plan, Rewrite};
use crate::ir::*;
use crate::text::Notes;
use crate::{Diagnostic, Place};

/// Declares the intrinsics that the text only calls, taking each signature from the call.
pub fn declare_missing(
    module: &mut Module,
    undeclared: &[(Global, Place)],
    notes: &mut Notes,
) -> Result<(), Diagnostic> {
    let undeclared: Vec<_> =
        undeclared.iter().map(|&(global, place)| (module.name(global).to_vec(), global, place)).collect();
    undeclared.iter().for_each(|&(_, placeholder, _)| module.set_name(placeholder, ""));
    for (name, placeholder, place) in undeclared {
        let intrinsic = Intrinsic::lookup(&name);
        let mut declared = None;
        for (call, signature) in calls_to(module, placeholder).ok_or_else(|| not_a_callee(Some(place)))? {
            if declared.is_none_or(|function: Function| module[function.global()].value_type != signature) {
                declared = intrinsic.and_then(|intrinsic| declare_for_call(module, intrinsic, signature, place));
            }
            match declared {
                Some(function) => calls::set_callee(module, call, function),
                None => upgrade_undeclared_call(module, call, &name, signature, place, notes)?,
            }
        }
        module.erase_global(placeholder);
    }
    Ok(())
}

fn declare_for_call(module: &mut Module, intrinsic: Intrinsic, signature: Type, place: Place) -> Option<Function> {
    let overloads = intrinsic.match_signature(&module.types, module.types.signature(signature)).ok()?;
    let function = module.try_declare_intrinsic(intrinsic, &overloads)?;
    module[function.global()].place.get_or_insert(place);
    Some(function)
}

/// Declares the old form of an intrinsic for one call, so that it is upgraded like any other.
fn upgrade_undeclared_call(
    module: &mut Module,
    call: Inst,
    name: &[u8],
    signature: Type,
    place: Place,
    notes: &mut Notes,
) -> Result<(), Diagnostic> {
    if let Some(declared) = module.function_named(name).filter(|_| super::debug_calls::is_debug_name(name)) {
        calls::set_callee(module, call, declared);
        return Ok(());
    }
    let function = module.add_function(name, signature, Linkage::External);
    module[function.global()].place = Some(place);
    calls::set_callee(module, call, function);
    if super::debug_calls::is_debug_name(name) || upgrade_function(module, function, notes)? {
        return Ok(());
    }
    let name = String::from_utf8_lossy(name);
    Err(match Intrinsic::lookup(&*name) {
        Some(_) => calls::invalid_signature(&name),
        None => Diagnostic::error(format!("unknown intrinsic '{name}'"))
            .remedy("check its spelling, or declare it if it comes from another build of LLVM"),
    }
    .at(place))
}

pub fn upgrade_all(module: &mut Module, notes: &mut Notes) -> Result<(), Diagnostic> {
    for function in module.functions().filter(|&function| module.has_intrinsic_name(function)).collect::<Vec<_>>() {
        if module.is_declaration(function.global()) {
            upgrade_function(module, function, notes)?;
        }
    }
    Ok(())
}

/// Returns whether the function was replaced. An intrinsic that stays gets LLVM's own attributes.
fn upgrade_function(module: &mut Module, function: Function, notes: &mut Notes) -> Result<bool, Diagnostic> {
    let (name, place) = (module.name_text(function).into_owned(), module.place_of(function));
    let Some(plan) = rules::plan(module, function) else {
        if let Some(target) = rules::unsupported_target(module, function) {
            return Err(Diagnostic::error(format!("the {target} intrinsic '{name}' is not supported"))
                .at(place)
                .because("LLVM 22 has no such declaration, and Wavepass does not upgrade this target's old intrinsics")
                .remedy("run the module through `opt-22 -S` first"));
        }
        if let (Some(intrinsic), Some(_)) = (module.intrinsic_of(function), module.overload_types(function)) {
            module[function].attributes = module.intrinsic_attributes(intrinsic, module[function.global()].value_type);
        }
        return Ok(false);
    };
    if let (Rewrite::Cast | Rewrite::AddNegations, Some((intrinsic, _))) = (plan.rewrite, &plan.callee) {
        notes.other_release(place, &format!("the signature of `{}`", intrinsic.name()));
    }

    module.set_name(function, "");
    let replacement = declare_replacement(module, function, &plan);
    for (call, signature) in calls_to(module, function.global()).ok_or_else(|| not_a_callee(place))? {
        let place = module[call].place.or(place);
        let fits = signature == module[function.global()].value_type && !module[call].op.is_terminator();
        if !fits && plan.rewrite != Rewrite::Retarget {
            return Err(calls::invalid_signature(&name).at(place));
        }
        calls::rewrite(module, call, plan.rewrite, replacement, &name).map_err(|error| error.at(place))?;
    }
    if let Some(replacement) = replacement {
        module.replace_all_uses(function, replacement);
    }
    module.erase_global(function.global());
    Ok(true)
}

fn declare_replacement(module: &mut Module, old: Function, plan: &Plan) -> Option<Function> {
    let (intrinsic, overloads) = plan.callee.as_ref()?;
    let new = match plan.rewrite {
        Rewrite::Lifetime => {
            let signature = module.types.function(Type::VOID, overloads, false);
            let name = module.intrinsic_name(*intrinsic, overloads, signature);
            module.function_named(&name).unwrap_or_else(|| module.add_function(name, signature, Linkage::External))
        }
        Rewrite::AddClamp if !module.is_used(old) => return None,
        _ => module.try_declare_intrinsic(*intrinsic, overloads)?,
    };
    if plan.rewrite == Rewrite::Retarget {
        module[new].convention = module[old].convention;
    }
    module[new.global()].place = module.place_of(new).or(module.place_of(old));
    Some(new)
}

/// Each call, newest first, with its signature. `None` if anything else uses the global.
pub fn calls_to(module: &mut Module, global: Global) -> Option<Vec<(Inst, Type)>> {
    module.remove_dead_constant_users(global);
    let as_call = |slot| {
        let call = module.user(slot).as_inst().filter(|_| module.is_callee(slot))?;
        Some((call, module.as_call(call)?.signature))
    };
    module.uses(global).map(as_call).collect()
}

pub fn not_a_callee(place: Option<Place>) -> Diagnostic {
    Diagnostic::error("intrinsic can only be used as callee").at(place)
}
