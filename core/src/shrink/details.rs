//! Deleting what hangs on the code: debug info, metadata, attributes, and the words that only a linker reads.

use rustc_hash::FxHashSet;

use crate::ir::{AttachmentKind, Attr, AttrSlot, Global, Md, Module, Symbol, Value, Visibility};

/// Returns whether there was any.
pub fn remove_debug_info(module: &mut Module) -> bool {
    let found = module.strip_debug_info();
    let is_version = |&flag: &Md| {
        let key = module.md_operand(flag, 1).and_then(|key| module.md_as_string(key));
        matches!(key, Some(b"Debug Info Version" | b"Dwarf Version"))
    };
    let versions = module.named_nodes("llvm.module.flags").iter().copied().filter(is_version);
    let versions: Vec<_> = versions.map(Detail::NamedNode).collect();
    remove(module, &versions);
    found
}

#[derive(Clone, Copy)]
pub enum Detail {
    SourceFilename,
    ModuleAsm,
    NamedNode(Md),
    Attachment(Value, AttachmentKind),
    Attribute(Value, AttrSlot, Attr),
    /// A global's comdat, section, visibility and the like.
    Linking(Global),
    /// It becomes zeros.
    Initializer(Global),
}

pub fn list(module: &Module) -> Vec<Detail> {
    let mut details = vec![Detail::SourceFilename, Detail::ModuleAsm];
    details.extend(module.named_metadata.iter().flat_map(|list| &list.nodes).map(|&node| Detail::NamedNode(node)));
    // The reader gives an intrinsic its attributes.
    let is_intrinsic = |&global: &Global| module.as_function(global).is_some_and(|f| module.intrinsic_of(f).is_some());
    for global in module.globals().filter(|global| !is_intrinsic(global)) {
        details.push(Detail::Linking(global));
        let contents = module.as_variable(global).and_then(|variable| module.initializer(variable));
        details.extend(contents.filter(|&value| !module.is_undefined(value)).map(|_| Detail::Initializer(global)));
        let insts = module.as_function(global).into_iter().flat_map(|function| module.function_insts(function));
        let insts = insts.map(|inst| (Value::from(inst), module[inst].attachments));
        for (owner, attachments) in [(global.into(), module[global].attachments)].into_iter().chain(insts) {
            details.extend(module[attachments].iter().map(|&(kind, _)| Detail::Attachment(owner, kind)));
            let slots = [AttrSlot::Function, AttrSlot::Return].into_iter().chain((0..).map(AttrSlot::Param));
            for (&set, slot) in module[module.attr_list_of(owner)].iter().zip(slots) {
                details.extend(module[set].iter().map(|&attribute| Detail::Attribute(owner, slot, attribute)));
            }
        }
    }
    details
}

pub fn remove(module: &mut Module, details: &[Detail]) {
    let mut nodes = FxHashSet::default();
    for &detail in details {
        match detail {
            Detail::SourceFilename => module.source_filename.clear(),
            Detail::ModuleAsm => module.inline_asm.clear(),
            Detail::NamedNode(node) => _ = nodes.insert(node),
            Detail::Attachment(owner, kind) => {
                owner.as_inst().into_iter().for_each(|inst| module.set_attachment(inst, kind, None));
                owner.as_global().into_iter().for_each(|global| module.set_global_attachment(global, kind, None));
            }
            Detail::Attribute(owner, slot, attribute) => module.remove_attrs_if(owner, slot, |each| each == attribute),
            Detail::Linking(global) => {
                let is_special = module.name(global).starts_with(b"llvm.");
                let data = &mut module[global];
                (data.comdat, data.unnamed_addr, data.visibility) = (None, None, Visibility::Default);
                (data.dso_local, data.section) = (false, if is_special { data.section } else { Symbol::EMPTY });
            }
            Detail::Initializer(variable) => {
                let zeros = module.const_null(module[variable].value_type);
                module.set_initializer(variable, Some(zeros));
            }
        }
    }
    module.named_metadata.retain_mut(|list| {
        let had_none = list.nodes.is_empty();
        list.nodes.retain(|node| !nodes.contains(node));
        had_none || !list.nodes.is_empty()
    });
}
