//! Removing a module's debug info, as LLVM does on reading any that is old or broken.

use rustc_hash::FxHashMap;

use super::debug_info::NodeKind;
use super::*;

impl Module {
    /// Returns whether there was a location, an attachment or a compile unit to remove.
    pub fn strip_debug_info(&mut self) -> bool {
        let mut named = std::mem::take(&mut self.named_metadata);
        let count = named.len();
        named.retain(|list| !self[list.name].starts_with(b"llvm.dbg.") && self[list.name] != *b"llvm.gcov");
        let mut found = named.len() < count;
        self.named_metadata = named;

        for global in self.globals().collect::<Vec<_>>() {
            if self.global_attachment(global, AttachmentKind::DBG).is_some() {
                self.set_global_attachment(global, AttachmentKind::DBG, None);
                found = true;
            }
        }

        self.debug_records.iter_mut().for_each(Vec::clear);
        let allocation_site = self.find_attachment_kind("heapallocsite");
        // Every module that was compiled without debug info comes here.
        if allocation_site.is_none() && !self.may_have_debug_info() {
            return found;
        }
        let mut stripper = LoopStripper::default();
        for function in self.defined_functions().collect::<Vec<_>>() {
            for inst in self.function_insts(function).collect::<Vec<_>>() {
                found |= self[inst].debug_loc.take().is_some();
                if self[inst].attachments == Attachments::EMPTY {
                    continue;
                }
                for kind in allocation_site.into_iter().chain([AttachmentKind::DI_ASSIGN_ID]) {
                    if self.attachment(inst, kind).is_some() {
                        self.set_attachment(inst, kind, None);
                    }
                }
                if let Some(id) = self.attachment(inst, AttachmentKind::LOOP) {
                    let stripped = stripper.strip_loop_id(self, id);
                    self.set_attachment(inst, AttachmentKind::LOOP, stripped);
                }
            }
            stripper.finish_function();
        }
        found
    }
}

/// Takes source locations out of `!llvm.loop` nodes. A node that held nothing else goes too.
#[derive(Default)]
struct LoopStripper {
    /// What each node becomes. One that is still being visited stands for itself.
    stripped: FxHashMap<Md, Option<Md>>,
    /// The loop IDs replaced in this function. Another function that shares one gets its own copy.
    replaced_ids: Vec<Md>,
}

impl LoopStripper {
    fn strip_loop_id(&mut self, module: &mut Module, id: Md) -> Option<Md> {
        let mut work = vec![(id, false)];
        while let Some((node, operands_done)) = work.pop() {
            if operands_done {
                let rebuilt = self.rebuild(module, node);
                self.stripped.insert(node, rebuilt);
            } else if module.node_kind(node) == Some(NodeKind::Location) {
                self.stripped.insert(node, None);
            } else if module.node_kind(node) == Some(NodeKind::Tuple) && !self.stripped.contains_key(&node) {
                self.stripped.insert(node, Some(node));
                work.push((node, true));
                work.extend(module.md_operands(node).iter().flatten().map(|&operand| (operand, false)));
            }
        }
        let result = self.result(id);
        if result != Some(id) {
            self.replaced_ids.push(id);
        }
        result
    }

    fn result(&self, md: Md) -> Option<Md> {
        self.stripped.get(&md).copied().unwrap_or(Some(md))
    }

    fn rebuild(&self, module: &mut Module, node: Md) -> Option<Md> {
        let operands = module.md_operands(node);
        let keep = |operand: &Option<Md>| operand.map_or(Some(None), |operand| self.result(operand).map(Some));
        let mut kept: Vec<_> = operands.iter().filter_map(keep).collect();
        if kept == operands {
            return Some(node);
        }
        if kept.iter().all(|&operand| operand == Some(node)) {
            return None;
        }
        if !module.as_node(node)?.distinct {
            return Some(module.md_node(NodeKind::Tuple, &kept, &[]));
        }
        let copy = module.reserve_node();
        kept.iter_mut().filter(|operand| **operand == Some(node)).for_each(|operand| *operand = Some(copy));
        module.define_node(copy, NodeKind::Tuple, true, &kept, &[]);
        Some(copy)
    }

    fn finish_function(&mut self) {
        for id in self.replaced_ids.drain(..) {
            self.stripped.remove(&id);
        }
    }
}
