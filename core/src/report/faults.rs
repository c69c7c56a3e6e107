//! Findings about the module as a whole: what `llc` refuses, and what it compiles wrongly.

use rustc_hash::FxHashSet;

use super::backend::Build;
use super::frame::{fixed_address, is_placed_by_linker, is_sized_at_launch};
use super::usage::{Usage, name};
use super::wording::grouped;
use super::{Finding, FindingKind};
use crate::analysis::lds;
use crate::ir::{CallConv, CastOp, Function, Global, GlobalKind, Linkage, Module, Op, Value};
use crate::passes::lower_module_lds::{FieldPlan, LdsPlan};
use crate::target::{Arch, Os, code_object_version};
use crate::{Diagnostic, text};

pub fn find(build: &Build, usage: &Usage) -> Vec<Finding> {
    let mut findings = unsupported(build, usage);
    for (index, &variable) in usage.reach.variables.iter().enumerate() {
        let about_variable =
            [initializer(build, usage.module, variable), address_in_initializer(usage.module, variable)];
        findings.extend(about_variable.into_iter().flatten().map(|finding| finding.about(Some(index))));
    }
    findings.extend(aliases(usage));
    if let (Ok(plan), false) = (&build.plan, usage.reach.variables.is_empty()) {
        findings.extend(large_scope_lists(plan));
        findings.extend(uses_outside_kernels(build, usage));
        if plan.already_lowered {
            let first = usage.reach.variables.iter().find(|&&variable| lds::is_absolute(usage.module, variable));
            let note = Diagnostic::note("this module's LDS was already lowered, or pinned by hand")
                .at(first.and_then(|&variable| usage.module.place_of(variable)))
                .because(
                    "its variables have `!absolute_symbol`, so llc keeps those addresses and no option changes them",
                )
                .remedy("to see each variable and compare strategies, use the IR from before amdgpu-lower-module-lds");
            findings.extend(first.map(|_| Finding::new(FindingKind::AlreadyLowered, note)));
        }
    }
    findings
}

/// The start of LLVM's messages about one function.
pub(super) fn in_function(module: &Module, function: Function) -> String {
    let signature = text::type_text(module, module[function.global()].value_type);
    format!("in function {} {signature}", module.name_text(function))
}

fn is_graphics(convention: CallConv) -> bool {
    (convention.is_entry_point() && !convention.is_kernel())
        || convention.is_chain()
        || matches!(convention, CallConv::AMDGPU_GFX | CallConv::AMDGPU_GFX_WHOLE_WAVE)
}

fn unsupported(build: &Build, usage: &Usage) -> Vec<Finding> {
    let (module, triple) = (usage.module, build.machine.triple());
    let is_hsa = triple.os() == Os::AmdHsa && triple.arch() == Arch::Amdgcn;
    let mut diagnostics = Vec::new();
    if is_hsa && !(4..=6).contains(&code_object_version(module)) {
        let error = Diagnostic::error("unsupported code object version")
            .because(format!("the module asks for version {}, and LLVM 22 has 4, 5 and 6", code_object_version(module)))
            .remedy("set the module flag \"amdhsa_code_object_version\" to 400, 500 or 600");
        diagnostics.push(error);
    }
    for function in module.defined_functions().filter(|&function| is_hsa && is_graphics(module[function].convention)) {
        let message = format!("{}: unsupported non-compute shaders with HSA", in_function(module, function));
        let error = Diagnostic::error(message)
            .at(module.place_of(function))
            .because("its calling convention is for graphics, and HSA launches only kernels")
            .remedy("pass -mtriple=amdgcn-amd-amdpal or -mtriple=amdgcn-mesa-mesa3d");
        diagnostics.push(error);
    }
    let mut unknown_processors = FxHashSet::default();
    for &kernel in &usage.kernels {
        let asked = module.find_string_attr(module.function_attrs(kernel), "target-cpu").map(String::from_utf8_lossy);
        let Some(asked) = asked.filter(|asked| !asked.is_empty() && asked != build.machine.cpu()) else { continue };
        if build.machine.subtarget(module, kernel).processor.is_none() && unknown_processors.insert(asked.clone()) {
            let warning = crate::target::unrecognized(&asked, "processor")
                .because("a kernel's \"target-cpu\" wins over -mcpu, so its figures are those of the generic processor")
                .remedy("change the attribute to a processor that LLVM 22 has");
            diagnostics.push(warning.at(module.place_of(kernel)));
        }
    }
    diagnostics.into_iter().map(|diagnostic| Finding::new(FindingKind::Unsupported, diagnostic)).collect()
}

fn initializer(build: &Build, module: &Module, variable: Global) -> Option<Finding> {
    let is_emitted = module[variable].linkage != Linkage::AvailableExternally;
    (lds::is_initialized(module, variable) && is_emitted && build.machine.triple().arch() == Arch::Amdgcn).then(|| {
        let message = format!("{}: unsupported initializer for address space", module.name_text(variable));
        let error = Diagnostic::error(message)
            .at(module.place_of(variable))
            .because("nothing fills LDS before a kernel starts, so it cannot have first contents, not even zeros")
            .remedy("make the initializer `poison`, store the values at the start of the kernel, then add a barrier");
        Finding::new(FindingKind::Initializer, error)
    })
}

/// An LDS address is known only for one kernel, and the pass rewrites only instructions.
fn address_in_initializer(module: &Module, variable: Global) -> Option<Finding> {
    let is_emitted = |holder: Global| {
        !module.name(holder).starts_with(b"llvm.")
            && module[module[holder].section] != *b"llvm.metadata"
            && module[holder].linkage != Linkage::AvailableExternally
            && !lds::is_lds(module, holder)
    };
    // Each constant built on the variable, with the cast that lies between the two.
    let (mut pending, mut seen) = (vec![(Value::from(variable), None)], FxHashSet::default());
    let mut holders = Vec::new();
    while let Some((value, cast)) = pending.pop() {
        for user in module.users(value) {
            let cast = cast.or((module.op_of(user) == Some(Op::Cast(CastOp::AddrSpaceCast))).then_some(user));
            match module.as_variable(user) {
                Some(holder) if is_emitted(holder) => holders.push((holder, cast)),
                None if user.as_const().is_some() && seen.insert((user, cast.is_some())) => pending.push((user, cast)),
                _ => {}
            }
        }
    }
    let (holder, cast) = holders.into_iter().min_by_key(|&(holder, cast)| (cast.is_none(), holder))?;
    let (spelled, table) = (name(module, variable), name(module, holder));
    let diagnostic = match cast {
        Some(cast) => Diagnostic::error(format!(
            "unsupported expression in static initializer: {}",
            text::value_text(module, cast)
        ))
        .because(format!("{table} holds the flat address of {spelled}, which exists only while a kernel runs")),
        None if fixed_address(module, variable).is_some() => return None,
        None => Diagnostic::warning(format!("the address of {spelled} in {table} cannot be linked")).because(format!(
            "LDS lowering moves {spelled} and rewrites only instructions, so {table} names a symbol with no \
             address. LLVM 22 compiles this, and the link then fails with advice that does not help"
        )),
    };
    let remedy = format!("keep offsets or indices in {table}, and take the address of {spelled} in the kernel");
    Some(Finding::new(FindingKind::AddressInInitializer, diagnostic.at(module.place_of(holder)).remedy(remedy)))
}

fn aliases(usage: &Usage) -> impl Iterator<Item = Finding> {
    let module = usage.module;
    let aliases = module.globals_of(GlobalKind::Alias).filter(|&alias| lds::is_lds(module, alias));
    aliases.filter(|&alias| module.is_used(alias)).filter_map(|alias| {
        let aliasee = module.initializer(alias)?;
        let (spelled, target) = (name(module, alias), name(module, aliasee));
        let warning = Diagnostic::warning(format!("LLVM 22 gives the alias {spelled} LDS of its own"))
            .at(module.place_of(alias))
            .because(format!("nothing looks through an LDS alias, so a load of {spelled} misses stores to {target}"))
            .remedy(format!("use {target} wherever the code uses {spelled}"));
        let variable = module.as_variable(module.strip_pointer_casts(aliasee)).and_then(|v| usage.variable_index(v));
        Some(Finding::new(FindingKind::Alias, warning).about(variable))
    })
}

/// Each field of a struct gets an alias scope, and a `!noalias` list of all the other fields' scopes.
fn large_scope_lists(plan: &LdsPlan) -> Option<Finding> {
    const MANY_FIELDS: u64 = 64;
    let fields = |fields: &[FieldPlan]| fields.iter().filter(|field| field.variable.is_some()).count() as u64;
    let largest = plan.structs.iter().max_by_key(|container| fields(&container.fields))?;
    let count = Some(fields(&largest.fields)).filter(|&count| count >= MANY_FIELDS)?;
    let note = Diagnostic::note(format!("@{} has {} variables, which slows compilation", largest.name, grouped(count)))
        .at(largest.fields.iter().find_map(|field| plan.variables[field.variable?].place))
        .because(format!("each gets a `!noalias` list of all the others: {} entries", grouped(count * (count - 1))))
        .remedy("merge small variables into one array or struct");
    Some(Finding::new(FindingKind::ManyVariables, note))
}

/// A function has no frame. A use that the LDS pass gave no address becomes a trap.
fn uses_outside_kernels(build: &Build, usage: &Usage) -> Vec<Finding> {
    let module = &build.module;
    let has_frame = |convention: CallConv| {
        convention.is_entry_point() || convention.is_chain() || convention == CallConv::AMDGPU_GFX
    };
    let is_compiled = |function: Function| module[function.global()].linkage != Linkage::AvailableExternally;
    let mut findings = Vec::new();
    for function in module.defined_functions().filter(|&f| !has_frame(module[f].convention) && is_compiled(f)) {
        let has_no_address = |&(variable, _): &(Global, _)| {
            fixed_address(module, variable).is_none()
                && !is_sized_at_launch(module, variable)
                && !is_placed_by_linker(module, variable, &build.machine.subtarget(module, function))
                && module.name(variable) != b"llvm.amdgcn.module.lds"
        };
        let Some((variable, inst)) = build.selected[function].iter().copied().find(has_no_address) else {
            continue;
        };
        let (spelled, user) = (name(module, variable), name(module, function));
        let (cause, remedy) = if lds::is_lowerable(module, variable) && module[variable].kind == GlobalKind::Variable {
            (
                format!("no kernel in this module reaches {user}"),
                format!("link the kernel's module with this one first (LTO), pass {user} a pointer, or delete it"),
            )
        } else {
            (
                "LDS lowering skips a constant, an alias and a variable with an initializer".to_owned(),
                format!("make {spelled} a `global` whose initializer is `poison`"),
            )
        };
        let message = format!("{}: local memory global used by non-kernel function", in_function(module, function));
        let warning = Diagnostic::warning(message)
            .at(module.place_of(inst))
            .because(format!("{cause}, so {spelled} has no address, and llc compiles this use into a trap"))
            .remedy(remedy);
        findings.push(Finding::new(FindingKind::Unreached, warning).about(usage.variable_index(variable)));
    }
    findings
}
