//! Checks debug info. `opt` strips all of it if any is broken, so finding the same faults as LLVM
//! decides what we print. Only nodes that something refers to are checked, as in LLVM.

mod fields;
mod nodes;
mod records;

use rustc_hash::FxHashMap;

use super::{Check, locate};
use crate::Diagnostic;
use crate::ir::debug_info::NodeKind;
use crate::ir::*;
use crate::text::value_text;

// Locations are too many to look their fields up by name.
const LOCATION_SCOPE: usize = 0;
const LOCATION_INLINED_AT: usize = 1;
const LOCATION_ATOM_GROUP: usize = 5;
const BLOCK_SCOPE: usize = 1;

/// The first fault in a verified module's debug info.
pub fn check_debug_info(module: &Module) -> Result<(), Diagnostic> {
    let mut checker = Checker {
        module,
        visited: SideTable::default(),
        visited_lists: SideTable::default(),
        encloses_code: SideTable::default(),
        work: Vec::new(),
        fields: fields::Rules::default(),
        chain_ends: ChainEnds::default(),
        described: FxHashMap::default(),
        parameters: FxHashMap::default(),
    };
    checker.check_module().map_err(|fault| *fault)
}

struct Checker<'m> {
    module: &'m Module,
    visited: SideTable<Md, bool>,
    visited_lists: SideTable<Attachments, bool>,
    /// The subprograms known to be definitions, because a location or block is in them.
    encloses_code: SideTable<Md, bool>,
    work: Vec<Md>,
    fields: fields::Rules,
    chain_ends: ChainEnds,
    /// The function that each subprogram is attached to.
    described: FxHashMap<Md, Function>,
    /// The variable that describes each parameter of a subprogram, by its number.
    parameters: FxHashMap<(Md, u64), Md>,
}

/// Whether the nodes under a root may hold `DILocation`s.
#[derive(Clone, Copy, PartialEq)]
enum Locations {
    Allowed,
    Refused,
}

/// Follows chains of nested scopes, inlined locations or derived types, taking each link only once.
#[derive(Default)]
struct ChainEnds {
    ends: SideTable<Md, Option<Md>>,
    path: Vec<Md>,
}

impl ChainEnds {
    /// The first node that has no `next`. A chain that loops ends at some node of the loop.
    fn follow(&mut self, mut node: Md, next: impl Fn(Md) -> Option<Md>) -> Md {
        while let Some(further) = next(node) {
            if let Some(end) = self.ends[node] {
                node = end;
                break;
            }
            self.ends[node] = Some(node);
            self.path.push(node);
            node = further;
        }
        self.path.drain(..).for_each(|passed| self.ends[passed] = Some(node));
        node
    }
}

impl Checker<'_> {
    fn check_module(&mut self) -> Check {
        let module = self.module;
        let has_debug_info = module.may_have_debug_info();
        for function in module.functions() {
            let subprogram = self.check_function_attachments(function).map_err(locate(module, function))?;
            for block in module.blocks(function).take_while(|_| has_debug_info) {
                for inst in module.block_insts(block) {
                    self.check_instruction(inst, subprogram).map_err(locate(module, inst))?;
                }
            }
        }
        for variable in module.variables() {
            let mut descriptions =
                module[module[variable].attachments].iter().filter(|entry| entry.0 == AttachmentKind::DBG);
            descriptions.try_for_each(|entry| self.check_variable(entry.1)).map_err(locate(module, variable))?;
        }
        for named in &module.named_metadata {
            let name = module.text(named.name);
            let lists_units = name == "llvm.dbg.cu";
            let is_known = lists_units || !name.starts_with("llvm.dbg.");
            ensure!(is_known, "unrecognized named metadata node in the llvm.dbg namespace", "found !{name}");
            for &node in &named.nodes {
                let is_unit = self.is(node, NodeKind::CompileUnit);
                ensure!(is_unit || !lists_units, "invalid compile unit", "!llvm.dbg.cu lists something else");
                self.visit(node, Locations::Allowed)?;
            }
        }
        Ok(())
    }

    fn is(&self, md: Md, kind: NodeKind) -> bool {
        self.module.node_kind(md) == Some(kind)
    }

    /// Checks every node under `root` that has not been checked yet.
    #[inline]
    fn visit(&mut self, root: Md, locations: Locations) -> Check {
        if std::mem::replace(&mut self.visited[root], true) { Ok(()) } else { self.visit_new(root, locations) }
    }

    fn visit_new(&mut self, root: Md, locations: Locations) -> Check {
        let module = self.module;
        self.work.push(root);
        while let Some(node) = self.work.pop() {
            self.check_node(node)?;
            for &operand in module.md_operands(node).iter().flatten() {
                let Some(kind) = module.node_kind(operand) else { continue };
                let is_allowed = kind != NodeKind::Location || locations == Locations::Allowed;
                ensure!(is_allowed, "DILocation not allowed within this metadata node");
                if !std::mem::replace(&mut self.visited[operand], true) {
                    self.work.push(operand);
                }
            }
        }
        Ok(())
    }

    /// The subprogram that a scope inside a function belongs to.
    fn subprogram_of(&mut self, scope: Option<Md>) -> Option<Md> {
        let module = self.module;
        let outer = |scope| match module.node_kind(scope)? {
            NodeKind::LexicalBlock | NodeKind::LexicalBlockFile => module.md_operand(scope, BLOCK_SCOPE),
            _ => None,
        };
        Some(self.chain_ends.follow(scope?, outer)).filter(|&end| self.is(end, NodeKind::Subprogram))
    }

    /// Gives the function's subprogram, if it has one.
    fn check_function_attachments(&mut self, function: Function) -> Check<Option<Md>> {
        let module = self.module;
        let is_declaration = module.is_declaration(function.global());
        let mut subprogram = None;
        for &(kind, node) in &module[module[function.global()].attachments] {
            let is_distinct = module.as_node(node).is_some_and(|node| node.distinct);
            if kind == AttachmentKind::DBG && is_declaration {
                ensure!(!is_distinct, "function declaration may only have a unique !dbg attachment");
            } else if kind == AttachmentKind::DBG {
                ensure!(subprogram.replace(node).is_none(), "function must have a single !dbg attachment");
                ensure!(self.is(node, NodeKind::Subprogram), "function !dbg attachment must be a subprogram");
                ensure!(is_distinct, "function definition may only have a distinct !dbg attachment");
                if let Some(other) = self.described.insert(node, function) {
                    let other = value_text(module, other.into());
                    refuse!("DISubprogram attached to more than one function", "{other} has the same !dbg");
                }
            }
            let may_locate = is_declaration || kind == AttachmentKind::DBG;
            self.visit(node, if may_locate { Locations::Allowed } else { Locations::Refused })?;
        }
        Ok(subprogram)
    }

    /// LLVM looks no deeper than the variable and the expression, unless a compile unit lists them too.
    fn check_variable(&mut self, description: Md) -> Check {
        ensure!(
            self.is(description, NodeKind::GlobalVariableExpression),
            "!dbg attachment of global variable must be a DIGlobalVariableExpression"
        );
        self.check_node(description)?;
        self.module.md_operands(description).iter().flatten().try_for_each(|&part| self.check_node(part))
    }

    fn check_instruction(&mut self, inst: Inst, subprogram: Option<Md>) -> Check {
        let (module, data) = (self.module, &self.module[inst]);
        for record in module.debug_records(inst) {
            ensure!(data.op != Op::Phi, "PHI Node must not have any attached DbgRecords");
            self.check_record(record, subprogram)?;
        }
        if let Some(location) = data.debug_loc {
            self.check_location(location, subprogram)?;
        }
        if let Op::Call(_) = data.op {
            for md in module.call_args(inst).iter().filter_map(|&arg| module.value_as_md(arg)) {
                self.visit(md, Locations::Refused)?;
            }
            let can_be_inlined = |callee: Function| {
                let global = callee.global();
                !module.is_declaration(global)
                    && !module[global].linkage.is_interposable()
                    && module.global_attachment(global, AttachmentKind::DBG).is_some()
            };
            ensure!(
                subprogram.is_none()
                    || data.debug_loc.is_some()
                    || !module.called_function(inst).is_some_and(can_be_inlined),
                "inlinable function call in a function with debug info must have a !dbg location"
            );
        }
        if data.attachments != Attachments::EMPTY {
            self.check_instruction_attachments(inst, subprogram)?;
        }
        Ok(())
    }

    fn check_location(&mut self, location: Md, subprogram: Option<Md>) -> Check {
        let module = self.module;
        ensure!(self.is(location, NodeKind::Location), "invalid !dbg metadata attachment");
        self.visit(location, Locations::Allowed)?;
        if module.md_numbers(location).get(LOCATION_ATOM_GROUP).is_some_and(|&group| group != 0) {
            let own = self.subprogram_of(module.md_operand(location, LOCATION_SCOPE));
            ensure!(
                own.is_none_or(|own| module.di_number(own, "keyInstructions") != 0),
                "DbgLoc uses atomGroup but DISubprogram doesn't have Key Instructions enabled"
            );
        }
        self.check_belongs(location, subprogram)
    }

    /// Where inlining started, a location must be in the subprogram of the function that holds it.
    fn check_belongs(&mut self, location: Md, subprogram: Option<Md>) -> Check {
        let (module, Some(subprogram)) = (self.module, subprogram) else { return Ok(()) };
        let outermost = self.chain_ends.follow(location, |inner| module.md_operand(inner, LOCATION_INLINED_AT));
        let found = self.subprogram_of(module.md_operand(outermost, LOCATION_SCOPE));
        ensure!(
            found == Some(subprogram),
            "!dbg attachment points at wrong subprogram for function",
            "the location is in {}",
            found.map_or("no subprogram".into(), |found| nodes::describe(module, found))
        );
        Ok(())
    }

    fn check_instruction_attachments(&mut self, inst: Inst, subprogram: Option<Md>) -> Check {
        let (module, list) = (self.module, self.module[inst].attachments);
        let is_new = !std::mem::replace(&mut self.visited_lists[list], true);
        for &(kind, node) in &module[list] {
            if is_new {
                self.visit(node, if kind == AttachmentKind::LOOP { Locations::Allowed } else { Locations::Refused })?;
            }
            if kind == AttachmentKind::LOOP {
                for &part in module.md_operands(node).iter().skip(1).flatten() {
                    if self.is(part, NodeKind::Location) {
                        self.check_belongs(part, subprogram)?;
                    }
                }
            } else if kind == AttachmentKind::DI_ASSIGN_ID {
                let assigns = matches!(module[inst].op, Op::Alloca(_) | Op::Store(_))
                    || module.called_function(inst).is_some_and(|callee| module.has_intrinsic_name(callee));
                ensure!(assigns, "!DIAssignID attached to unexpected instruction kind");
            }
        }
        Ok(())
    }
}
