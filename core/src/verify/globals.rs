//! Linkage, variables, aliases, ifuncs, and the lists such as `llvm.used`.

use super::attachments::{RangeUse, check_ranges};
use super::fault::typed_text;
use super::memory::Contents;
use super::{Check, Verifier, locate};
use crate::ir::*;
use crate::text::{type_text, value_text};

impl Verifier<'_> {
    /// Everything but a function's body.
    pub(super) fn check_global(&mut self, global: Global) -> Check {
        let module = self.module;
        check_linkage(module, global)?;
        module.operands(global).iter().try_for_each(|&constant| self.check_constant(constant))?;
        check_global_attachments(module, global)?;
        match (module.as_function(global), module[global].kind) {
            (Some(function), _) => self.check_header(function),
            (_, GlobalKind::Alias) => check_alias(module, global),
            (_, GlobalKind::IFunc) => check_ifunc(module, global),
            _ => self.check_variable(global),
        }
    }

    fn check_variable(&mut self, variable: Global) -> Check {
        let (module, data) = (self.module, &self.module[variable]);
        if let Some(initializer) = module.initializer(variable) {
            ensure!(
                module.type_of(initializer) == data.value_type,
                "Global variable initializer type does not match global variable type!",
                "the variable holds {}",
                type_text(module, data.value_type)
            );
            ensure!(module.types.is_sized(data.value_type), "Global variable initializer must be sized");
            if data.linkage == Linkage::Common {
                ensure!(module.is_null(initializer), "'common' global must have a zero initializer!");
                ensure!(!data.is_constant, "'common' global may not be marked constant!");
                ensure!(data.comdat.is_none(), "'common' global may not be in a Comdat!");
            }
        }
        let contents = self.type_contents.of(&module.types, data.value_type);
        ensure!(!contents.contains(Contents::SCALABLE), "Globals cannot contain scalable types");
        if contents.contains(Contents::NEVER_GLOBAL) {
            let name = module.name_text(variable);
            refuse!("Global @{name} has illegal target extension type");
        }
        match module.name(variable) {
            b"llvm.used" | b"llvm.compiler.used" => check_special_list(module, variable, check_used_list),
            b"llvm.global_ctors" | b"llvm.global_dtors" => check_special_list(module, variable, check_structor_list),
            _ => Ok(()),
        }
    }

    /// Follows every alias to what it stands for. Each alias and constant on the way is entered once.
    pub(super) fn check_alias_chains(&self) -> Check {
        let module = self.module;
        let mut finished = rustc_hash::FxHashMap::default();
        let mut follow = |alias: Global| {
            let mut work = vec![(Value::from(alias), false)];
            while let Some((value, parts_done)) = work.pop() {
                if parts_done {
                    finished.insert(value, true);
                } else if let Some(&is_finished) = finished.get(&value) {
                    ensure!(
                        is_finished,
                        "Aliases cannot form a cycle",
                        "{} leads to itself",
                        value_text(module, value)
                    );
                } else {
                    finished.insert(value, false);
                    work.push((value, true));
                    for &part in module.operands(value).iter().filter(|part| part.is_constant()) {
                        part.as_global().map_or(Ok(()), |target| check_alias_target(module, value, target))?;
                        if part.as_global().is_none_or(|target| module[target].kind == GlobalKind::Alias) {
                            work.push((part, false));
                        }
                    }
                }
            }
            Ok(())
        };
        module.globals_of(GlobalKind::Alias).try_for_each(|alias| follow(alias).map_err(locate(module, alias)))
    }
}

/// The linker ignores an `available_externally` body.
fn is_defined_for_linker(module: &Module, global: Global) -> bool {
    !module.is_declaration(global) && module[global].linkage != Linkage::AvailableExternally
}

fn check_linkage(module: &Module, global: Global) -> Check {
    let (data, is_declaration) = (&module[global], module.is_declaration(global));
    ensure!(
        !is_declaration || matches!(data.linkage, Linkage::External | Linkage::ExternWeak),
        "Global is external, but doesn't have external or weak linkage!",
        "it is `{}`, but has no definition",
        data.linkage.keyword()
    );
    ensure!(data.align.is_none_or(|align| align <= Align::MAX), "huge alignment values are unsupported");
    if data.linkage == Linkage::Appending {
        ensure!(data.kind == GlobalKind::Variable, "Only global variables can have appending linkage!");
        let is_array = matches!(module[data.value_type], TypeKind::Array { .. });
        ensure!(is_array, "Only global arrays can have appending linkage!");
    }
    ensure!(data.comdat.is_none() || is_defined_for_linker(module, global), "Declaration may not be in a Comdat!");
    match data.dll_storage {
        Some(DllStorage::Export) => ensure!(
            data.visibility != Visibility::Hidden,
            "dllexport GlobalValue must have default or protected visibility"
        ),
        Some(DllStorage::Import) => {
            ensure!(data.visibility == Visibility::Default, "dllimport GlobalValue must have default visibility");
            ensure!(!data.dso_local, "GlobalValue with DLLImport Storage is dso_local!");
            ensure!(!is_defined_for_linker(module, global), "Global is marked as dllimport, but not external");
        }
        None => {}
    }
    Ok(())
}

fn check_global_attachments(module: &Module, global: Global) -> Check {
    if let Some(ranges) = module.global_attachment(global, AttachmentKind::ABSOLUTE_SYMBOL) {
        let bits = module.data_layout().pointer_bits(module.address_space_of(global).unwrap_or_default());
        check_ranges(module, ranges, Some(bits), RangeUse::AbsoluteSymbol)?;
    }
    if let Some(node) = module.global_attachment(global, AttachmentKind::ASSOCIATED) {
        let [operand] = *module.md_operands(node) else { refuse!("associated metadata must have one operand") };
        let Some(operand) = operand else { refuse!("associated metadata must have a global value") };
        let Some(value) = module.md_wrapped(operand) else { refuse!("associated metadata must be ValueAsMetadata") };
        ensure!(module.types.is_ptr(module.type_of(value)), "associated value must be pointer typed");
        ensure!(module.strip_pointer_casts(value) != global.into(), "global values should not associate to themselves");
    }
    Ok(())
}

fn check_alias(module: &Module, alias: Global) -> Check {
    let linkage = module[alias].linkage;
    ensure!(
        !matches!(linkage, Linkage::Common | Linkage::ExternWeak),
        "Alias should have private, internal, linkonce, weak, linkonce_odr, weak_odr, external, or \
         available_externally linkage!"
    );
    let Some(aliasee) = module.initializer(alias) else { refuse!("Aliasee cannot be NULL!") };
    ensure!(module.type_of(aliasee) == module.type_of(alias), "Alias and aliasee types should match!");
    ensure!(
        aliasee.as_global().is_some() || module.op_of(aliasee).is_some(),
        "Aliasee should be either GlobalValue or ConstantExpr"
    );
    ensure!(
        linkage != Linkage::AvailableExternally || aliasee.as_global().is_some_and(|to| module[to].linkage == linkage),
        "available_externally alias must point to available_externally global value"
    );
    Ok(())
}

/// `from` is an alias, or a constant expression within one's aliasee.
fn check_alias_target(module: &Module, from: Value, target: Global) -> Check {
    // LLVM looks straight through an alias inside a constant expression.
    if from.as_global().is_none() && module[target].kind == GlobalKind::Alias {
        return Ok(());
    }
    let is_copy = from.as_global().is_some_and(|alias| module[alias].linkage == Linkage::AvailableExternally);
    let name = || value_text(module, target.into());
    let is_defined = is_copy || is_defined_for_linker(module, target);
    ensure!(is_defined, "Alias must point to a definition", "{} is not defined here", name());
    let may_change = module[target].kind == GlobalKind::Alias && module[target].linkage.is_interposable();
    ensure!(!may_change, "Alias cannot point to an interposable alias", "the linker may replace {}", name());
    Ok(())
}

fn check_ifunc(module: &Module, ifunc: Global) -> Check {
    ensure!(
        !matches!(module[ifunc].linkage, Linkage::Common | Linkage::ExternWeak | Linkage::AvailableExternally),
        "IFunc should have private, internal, linkonce, weak, linkonce_odr, weak_odr, or external linkage!"
    );
    let resolver = module.initializer(ifunc).map(|resolver| module.strip_pointer_casts(resolver));
    let Some(target) = resolver.and_then(Value::as_global) else { refuse!("IFunc must have a Function resolver") };
    if let Some(function) = module.as_function(target) {
        ensure!(is_defined_for_linker(module, target), "IFunc resolver must be a definition");
        ensure!(module.types.is_ptr(module.signature(function).ret), "IFunc resolver must return a pointer");
    } else {
        ensure!(module[target].kind == GlobalKind::Alias, "IFunc must have a Function resolver");
    }
    Ok(())
}

/// `check_entries` takes the list and its element type.
fn check_special_list(module: &Module, list: Global, check_entries: fn(&Module, Global, Type) -> Check) -> Check {
    ensure!(
        module.is_declaration(list) || module[list].linkage == Linkage::Appending,
        "invalid linkage for intrinsic global variable",
        "it must be `appending`"
    );
    ensure!(!module.is_used(list), "invalid uses of intrinsic global variable");
    match module[module[list].value_type] {
        TypeKind::Array { element, .. } => check_entries(module, list, element),
        _ => Ok(()),
    }
}

fn check_used_list(module: &Module, list: Global, element: Type) -> Check {
    ensure!(module.types.is_ptr(element), "wrong type for intrinsic global variable", "it must hold pointers");
    let Some(members) = module.initializer(list) else { return Ok(()) };
    let is_array = module.const_kind(members) == Some(ConstKind::Aggregate);
    ensure!(is_array, "wrong initializer for intrinsic global variable", "it must list at least one global");
    let name = module.name_text(list);
    for member in module.operands(members).iter().map(|&member| module.strip_pointer_casts(member)) {
        let is_global = member.as_global().is_some_and(|global| module[global].kind != GlobalKind::IFunc);
        ensure!(is_global, "invalid {name} member", "found {}", typed_text(module, member));
        ensure!(!module.name(member).is_empty(), "members of {name} must be named");
    }
    Ok(())
}

fn check_structor_list(module: &Module, _: Global, element: Type) -> Check {
    let code = TypeKind::Ptr(module.data_layout().program_space);
    match *module.types.as_struct(element).map_or(&[][..], |entry| &entry.fields) {
        [Type::I32, function, data] if module[function] == code && module.types.is_ptr(data) => Ok(()),
        [Type::I32, function] if module[function] == code => refuse!(
            "the third field of the element type is mandatory, specify ptr null to migrate from the obsoleted \
             2-field form"
        ),
        _ => refuse!("wrong type for intrinsic global variable", "each entry must be {{ i32, ptr, ptr }}"),
    }
}
