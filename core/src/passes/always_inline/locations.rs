//! Debug information of an inlined body: each location gains the call as the end of its `inlinedAt` chain.

use rustc_hash::FxHashMap;

use super::Site;
use super::stack::is_static_alloca;
use crate::ir::debug_info::{NodeKind, trim_numbers};
use crate::ir::{AttachmentKind, Function, Inst, MAX_NESTING, Md, Module, RecordKind};
use crate::passes::util::clone::ClonedBody;
use crate::passes::util::record_operand::ASSIGN_ID;

pub(super) fn subprogram(module: &Module, function: Function) -> Option<Md> {
    module.global_attachment(function.global(), AttachmentKind::DBG)
}

pub(super) fn tracks_assignments(module: &Module) -> bool {
    module.module_flag_uint("debug-info-assignment-tracking").is_some_and(|flag| flag != 0)
}

pub(super) fn mark_as_inlined(module: &mut Module, site: Site, body: &ClonedBody) {
    let insts = body.insts(module);
    if let Some(location) = module[site.call].debug_loc {
        let mut chains = Chains::new(module, location);
        let location = without_atom(module, location);
        let flattens = module.find_string_attr(module.function_attrs(site.caller), "no-inline-line-tables").is_some();
        let inherits = flattens || subprogram(module, site.callee).is_none();
        for &inst in &insts {
            chains.extend_in_loop_id(module, inst);
            let stays_bare =
                || is_static_alloca(module, inst) || module.called_intrinsic_name(inst) == "llvm.pseudoprobe";
            module[inst].debug_loc = match module[inst].debug_loc {
                Some(own) if !flattens => Some(chains.extend(module, own)),
                _ if inherits && !stays_bare() => Some(location),
                own => own,
            };
            if !module.debug_records(inst).is_empty() {
                let mut records = std::mem::take(module.debug_records_mut(inst));
                records.retain(|_| !flattens);
                let locations = records.iter_mut().filter_map(|record| record.operands.last_mut());
                locations.for_each(|own| *own = chains.extend(module, *own));
                *module.debug_records_mut(inst) = records;
            }
        }
    }
    if tracks_assignments(module) {
        renew_assign_ids(module, &insts);
    }
}

/// The call's step in a debugger's "key instructions" is not that of what is inlined there.
fn without_atom(module: &mut Module, location: Md) -> Md {
    if module.di_number(location, "atomGroup") == 0 && module.di_number(location, "atomRank") == 0 {
        return location;
    }
    let numbers = ["line", "column", "isImplicitCode"].map(|field| module.di_number(location, field));
    let operands = module.md_operands(location).to_vec();
    module.md_node(NodeKind::Location, &operands, trim_numbers(&numbers))
}

/// Rebuilds `inlinedAt` chains so that they end in one call.
struct Chains {
    call: Md,
    /// The copy of each link, so that locations which shared one still do.
    links: FxHashMap<Md, Md>,
}

impl Chains {
    fn new(module: &mut Module, call: Md) -> Self {
        let next = module.di_operand(call, "inlinedAt");
        Self { call: link(module, call, next), links: FxHashMap::default() }
    }

    fn extend(&mut self, module: &mut Module, location: Md) -> Md {
        let (mut fresh, mut next) = (Vec::new(), module.di_operand(location, "inlinedAt"));
        // Each link is entered at once, so a chain that loops ends here too.
        while let Some(old) = next.filter(|old| !self.links.contains_key(old)) {
            self.links.insert(old, self.call);
            fresh.push(old);
            next = module.di_operand(old, "inlinedAt");
        }
        let mut tail = next.map_or(self.call, |old| self.links[&old]);
        for old in fresh.into_iter().rev() {
            tail = link(module, old, Some(tail));
            self.links.insert(old, tail);
        }
        let numbers = module.md_numbers(location).to_vec();
        module.md_node(NodeKind::Location, &[module.di_operand(location, "scope"), Some(tail)], &numbers)
    }

    /// A loop's ID lists where the loop starts and ends. Each branch gets an ID of its own.
    fn extend_in_loop_id(&mut self, module: &mut Module, inst: Inst) {
        let Some(old) = module.attachment(inst, AttachmentKind::LOOP) else { return };
        let (id, mut done) = (module.reserve_node(), FxHashMap::default());
        let mut operands = vec![Some(id)];
        for index in 1..module.md_operands(old).len() {
            operands.push(
                module.md_operand(old, index).map(|md| self.extend_in_property(module, md, MAX_NESTING, &mut done)),
            );
        }
        module.define_node(id, NodeKind::Tuple, true, &operands, &[]);
        module.set_attachment(inst, AttachmentKind::LOOP, Some(id));
    }

    /// A property is a tuple that starts with its name. One for a follow-up loop may hold locations too.
    fn extend_in_property(&mut self, module: &mut Module, md: Md, depth: usize, done: &mut FxHashMap<Md, Md>) -> Md {
        let is_named = module.md_operand(md, 0).is_some_and(|name| module.md_as_string(name).is_some());
        match module.node_kind(md) {
            Some(NodeKind::Location) => self.extend(module, md),
            Some(NodeKind::Tuple) if is_named && depth > 0 && !done.contains_key(&md) => {
                done.insert(md, md);
                let mut operands = module.md_operands(md).to_vec();
                operands
                    .iter_mut()
                    .flatten()
                    .for_each(|part| *part = self.extend_in_property(module, *part, depth - 1, done));
                if operands != module.md_operands(md) {
                    done.insert(md, module.md_node(NodeKind::Tuple, &operands, &[]));
                }
                done[&md]
            }
            _ => done.get(&md).copied().unwrap_or(md),
        }
    }
}

/// Distinct, so that two calls on one line and column stay apart.
fn link(module: &mut Module, like: Md, next: Option<Md>) -> Md {
    let numbers = ["line", "column"].map(|field| module.di_number(like, field));
    module.md_distinct_node(NodeKind::Location, &[module.di_operand(like, "scope"), next], trim_numbers(&numbers))
}

/// Each copy of a store is an assignment of its own.
fn renew_assign_ids(module: &mut Module, insts: &[Inst]) {
    let mut ids = FxHashMap::default();
    let mut renew = |module: &mut Module, old: Md| {
        *ids.entry(old).or_insert_with(|| module.md_distinct_node(NodeKind::AssignId, &[], &[]))
    };
    for &inst in insts {
        if let Some(old) = module.attachment(inst, AttachmentKind::DI_ASSIGN_ID) {
            let id = renew(module, old);
            module.set_attachment(inst, AttachmentKind::DI_ASSIGN_ID, Some(id));
        }
        for index in 0..module.debug_records(inst).len() {
            let record = &module.debug_records(inst)[index];
            if record.kind == RecordKind::Assign {
                let id = renew(module, record.operands[ASSIGN_ID]);
                module.debug_records_mut(inst)[index].operands[ASSIGN_ID] = id;
            }
        }
    }
}

/// LLVM's remark on an inlined call. It counts lines from the start of each function in the chain.
pub(super) fn remark(module: &Module, Site { call, caller, callee }: Site) -> String {
    let follow = |start: Option<Md>, field: &'static str| {
        std::iter::successors(start, move |&md| module.di_operand(md, field)).take(module.all_metadata().len())
    };
    let describe = |location: Md| {
        let function =
            follow(Some(location), "scope").find(|&md| module.node_kind(md) == Some(NodeKind::Subprogram))?;
        let name = module.di_operand(function, "linkageName").or(module.di_operand(function, "name"));
        let name = String::from_utf8_lossy(name.and_then(|name| module.md_as_string(name)).unwrap_or_default());
        let line = (module.di_number(location, "line") as u32).wrapping_sub(module.di_number(function, "line") as u32);
        Some(format!("{name}:{line}:{}", module.di_number(location, "column")))
    };
    let chain: Vec<_> = follow(module[call].debug_loc, "inlinedAt").filter_map(describe).collect();
    let site = if chain.is_empty() { String::new() } else { format!(" at callsite {};", chain.join(" @ ")) };
    let (callee, caller) = (module.name_text(callee), module.name_text(caller));
    format!("'{callee}' inlined into '{caller}' with (cost=always): always inline attribute{site}")
}
