//! The kinds of LDS variable, and what LLVM takes their size, alignment and address to be.

use crate::ir::{Align, AttachmentKind, Global, Linkage, Module, TypeKind};
use crate::target::address_space::LOCAL;

pub fn is_lds(module: &Module, variable: Global) -> bool {
    module.address_space_of(variable) == Some(LOCAL)
}

/// Every variable in LDS, in the module's order.
pub fn variables(module: &Module) -> impl Iterator<Item = Global> + '_ {
    module.variables().filter(|&variable| is_lds(module, variable))
}

pub fn size(module: &Module, variable: Global) -> u64 {
    module.types.alloc_size(module[variable].value_type)
}

/// Whether the launch gives it its size.
pub fn is_dynamic(module: &Module, variable: Global) -> bool {
    is_lds(module, variable) && size(module, variable) == 0
}

/// Whether it asks for first contents, which LDS cannot have.
pub fn is_initialized(module: &Module, variable: Global) -> bool {
    module.initializer(variable).is_some_and(|initializer| !module.is_undefined(initializer))
}

/// Whether the lowering passes take an interest in it. They leave the rest for the back end.
pub fn is_lowerable(module: &Module, variable: Global) -> bool {
    let is_plain = || !module[variable].is_constant && !is_initialized(module, variable);
    is_lds(module, variable) && (is_dynamic(module, variable) || is_plain())
}

/// Whether it is a named barrier, maybe inside arrays and one-field structs.
pub fn is_named_barrier(module: &Module, variable: Global) -> bool {
    let mut ty = module[variable].value_type;
    loop {
        ty = match &module[ty] {
            TypeKind::Array { element, .. } => *element,
            TypeKind::Struct(body) if body.fields.len() == 1 => body.fields[0],
            TypeKind::Target { name, .. } => return **name == *b"amdgcn.named.barrier",
            _ => return false,
        };
    }
}

/// Whether it has `!absolute_symbol`, so has been placed already.
pub fn is_absolute(module: &Module, variable: Global) -> bool {
    module.global_attachment(variable, AttachmentKind::ABSOLUTE_SYMBOL).is_some()
}

/// The alignment that lowering honours. With none stated, a definition that the linker cannot
/// replace gets its type's preferred alignment, and at least 16 if it is over 16 bytes.
pub fn align(module: &Module, variable: Global) -> Align {
    let data = &module[variable];
    data.align.unwrap_or_else(|| {
        let layout = module.types.layout(data.value_type);
        let is_final = data.linkage.is_local() || matches!(data.linkage, Linkage::External | Linkage::Appending);
        match (is_final && !module.is_declaration(variable), layout.bits > 128) {
            (false, _) => layout.abi_align,
            (true, false) => layout.preferred_align,
            (true, true) => layout.preferred_align.max(Align::at_least(16)),
        }
    })
}
