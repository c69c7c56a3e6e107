//! Upgrades of TBAA tags, debug info and section names.

use crate::Diagnostic;
use crate::ir::debug_info::NodeKind;
use crate::ir::*;
use crate::text::Notes;

const DEBUG_INFO_VERSION: u64 = 3;

/// An old tag is just a scalar type. It becomes an access to that type at offset 0.
pub fn upgrade_tbaa_tags(module: &mut Module) {
    let is_old = |&tag: &Md| match module.md_operands(tag) {
        [] => false,
        [Some(base), _, _, ..] => module.as_node(*base).is_none(),
        _ => true,
    };
    if !module.all_attachments().iter().any(|(kind, tag)| *kind == AttachmentKind::TBAA && is_old(tag)) {
        return;
    }
    let insts = module.defined_functions().flat_map(|function| module.function_insts(function));
    let old_tag = |inst| Some((inst, module.attachment(inst, AttachmentKind::TBAA).filter(is_old)?));
    for (inst, old) in insts.filter_map(old_tag).collect::<Vec<_>>() {
        let (ty, constant) = match *module.md_operands(old) {
            [name, parent, constant] => (module.md_node(NodeKind::Tuple, &[name, parent], &[]), Some(constant)),
            _ => (old, None),
        };
        let mut operands = vec![Some(ty), Some(ty), Some(module.md_int(Type::I64, 0))];
        operands.extend(constant);
        let tag = module.md_node(NodeKind::Tuple, &operands, &[]);
        module.set_attachment(inst, AttachmentKind::TBAA, Some(tag));
    }
}

pub fn drop_old_debug_info(module: &mut Module, notes: &mut Notes) {
    let version = module.module_flag_uint("Debug Info Version").unwrap_or(0);
    if version != DEBUG_INFO_VERSION && module.strip_debug_info() {
        let message = format!("ignoring debug info with an invalid version ({version}) in {}", module.id);
        let remedy = r#"to keep it, list `!{i32 2, !"Debug Info Version", i32 3}` in `!llvm.module.flags`"#;
        notes.push(Diagnostic::warning(message).remedy(remedy));
    }
}

pub fn trim_objective_c_sections(module: &mut Module) {
    let is_old = |&variable: &Global| module[module[variable].section].starts_with(b"__DATA, __objc_catlist");
    for variable in module.variables().filter(is_old).collect::<Vec<_>>() {
        let parts: Vec<_> =
            module[module[variable].section].split(|&byte| byte == b',').map(<[u8]>::trim_ascii).collect();
        module[variable].section = module.symbol(parts.join(&b','));
    }
}
