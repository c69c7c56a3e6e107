//! Prints the part of a module that a reader cares about.

use serde::{Deserialize, Serialize};

use super::session::trace_name;
use crate::ir::{AttachmentKind, Attachments, Module};
use crate::text;

/// The default hides nothing. What a filter prints is for reading, and need not be valid IR.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filter {
    /// Print this function alone, named as the trace names it.
    pub function: Option<String>,
    pub hide_debug_info: bool,
    /// Hide the attachments and named metadata that are not debug info.
    pub hide_metadata: bool,
}

impl Filter {
    /// Empty if the module has no such function.
    pub fn print(&self, module: &Module) -> String {
        let stripped = (self.hide_debug_info || self.hide_metadata).then(|| self.strip(module.clone()));
        let module = stripped.as_ref().unwrap_or(module);
        let Some(name) = &self.function else { return text::print(module) };
        let function = module.functions().find(|&function| trace_name(module, function) == *name);
        function.map(|function| text::print_function(module, function)).unwrap_or_default()
    }

    /// Whether something that concerns these functions is on show. With none, it concerns the whole module.
    pub fn covers(&self, functions: &[String]) -> bool {
        self.function.as_ref().is_none_or(|name| functions.is_empty() || functions.contains(name))
    }

    fn strip(&self, mut module: Module) -> Module {
        if self.hide_debug_info {
            module.strip_debug_info();
        }
        if self.hide_metadata {
            strip_other_metadata(&mut module);
        }
        module
    }
}

fn strip_other_metadata(module: &mut Module) {
    let mut named = std::mem::take(&mut module.named_metadata);
    named.retain(|list| module[list.name].starts_with(b"llvm.dbg."));
    module.named_metadata = named;
    for global in module.globals().collect::<Vec<_>>() {
        module[global].attachments = debug_part(module, module[global].attachments);
    }
    for inst in module.defined_functions().flat_map(|function| module.function_insts(function)).collect::<Vec<_>>() {
        module[inst].attachments = debug_part(module, module[inst].attachments);
    }
}

fn debug_part(module: &mut Module, list: Attachments) -> Attachments {
    let is_debug = |kind| [AttachmentKind::DBG, AttachmentKind::DI_ASSIGN_ID].contains(&kind);
    let mut kept: Vec<_> = module[list].iter().copied().filter(|&(kind, _)| is_debug(kind)).collect();
    module.attachments(&mut kept)
}
