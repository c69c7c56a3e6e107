//! Uniquing of nodes that were defined with forward references, so could not be uniqued at the time.

use rustc_hash::FxHashMap;

use super::debug_info::{NodeKind, flag, tag};
use super::handle::{short_hash, spread};
use super::{Handle, Md, MdKind, Module};

/// Merging inside cycles can enable more merging. Real modules settle in two rounds.
const MAX_ROUNDS: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    New,
    Open,
    Done,
}

/// What identifies a member of a type that has an ODR identifier: its scope, name and template parameters.
type MemberKey = (NodeKind, Md, Md, Option<Md>);

struct Merger<'m> {
    module: &'m mut Module,
    /// The node that stands for each node.
    survivors: Vec<Md>,
    members: FxHashMap<MemberKey, Md>,
    merged: bool,
}

impl Module {
    /// Merges equal nodes that are not distinct, and types that share an ODR identifier, as `opt` does.
    pub fn unique_nodes(&mut self) {
        let survivors = self.all_metadata().collect();
        let mut merger = Merger { module: self, survivors, members: FxHashMap::default(), merged: false };
        merger.merge_identified_types();
        for _ in 0..MAX_ROUNDS {
            if !merger.run_round() {
                break;
            }
        }
        if merger.merged {
            merger.redirect_references();
        }
    }
}

impl Merger<'_> {
    fn survivor(&self, mut md: Md) -> Md {
        while self.survivors[md.index()] != md {
            md = self.survivors[md.index()];
        }
        md
    }

    fn merge(&mut self, duplicate: Md, survivor: Md) {
        self.survivors[duplicate.index()] = survivor;
        self.merged = true;
    }

    fn make_distinct(&mut self, md: Md) {
        if let MdKind::Node(node) = &mut self.module.metadata.kinds[md.index()] {
            node.distinct = true;
        }
    }

    /// Of the types with one identifier, the first definition wins, or else the first declaration.
    fn merge_identified_types(&mut self) {
        let module = &*self.module;
        let mut types: Vec<_> = module.all_metadata().filter_map(|md| Some((md, identifier(module, md)?))).collect();
        // Operands are stored as nodes are defined, which gives the order of the text.
        crate::sort::by_key(&mut types, |&(md, _)| module.md_operand_range(md).start);
        let mut owners = FxHashMap::<Md, Md>::default();
        for (md, identifier) in types {
            let owner = owners.entry(identifier).or_insert(md);
            let is_declaration = |md| self.module.di_number(md, "flags") & flag::FORWARD_DECLARATION != 0;
            if self.module.di_number(*owner, "tag") != self.module.di_number(md, "tag") {
                continue;
            }
            if is_declaration(*owner) && !is_declaration(md) {
                self.merge(std::mem::replace(owner, md), md);
            } else if *owner != md {
                self.merge(md, *owner);
            }
            self.make_distinct(md);
        }
    }

    fn is_uniqued(&self, md: Md) -> bool {
        self.module.as_node(md).is_some_and(|node| !node.distinct) && self.survivors[md.index()] == md
    }

    /// Interns nodes after their operands. Says whether another round could merge more.
    fn run_round(&mut self) -> bool {
        self.module.metadata.uniqued.clear();
        self.module.metadata.uniqued.reserve(self.survivors.len(), |entry| spread(entry.1));
        self.members.clear();
        let mut visits = vec![Visit::New; self.survivors.len()];
        let (mut met_cycle, mut merged) = (false, false);
        let mut path = Vec::new();
        for root in self.module.all_metadata() {
            if visits[root.index()] == Visit::New && self.is_uniqued(root) {
                visits[root.index()] = Visit::Open;
                path.push((root, self.module.md_operand_range(root)));
            }
            while let Some((md, operands)) = path.last_mut() {
                let Some(slot) = operands.next() else {
                    visits[md.index()] = Visit::Done;
                    merged |= self.intern(*md);
                    path.pop();
                    continue;
                };
                let operand = self.module.metadata.operands[slot].map(|operand| self.survivor(operand));
                let Some(operand) = operand.filter(|&operand| self.is_uniqued(operand)) else { continue };
                met_cycle |= visits[operand.index()] == Visit::Open;
                if visits[operand.index()] == Visit::New {
                    visits[operand.index()] = Visit::Open;
                    path.push((operand, self.module.md_operand_range(operand)));
                }
            }
        }
        met_cycle && merged
    }

    /// Says whether the node turned out to be a duplicate.
    fn intern(&mut self, md: Md) -> bool {
        if self.merged {
            for slot in self.module.md_operand_range(md) {
                self.module.metadata.operands[slot] = self.module.metadata.operands[slot].map(|md| self.survivor(md));
            }
        }
        let module = &*self.module;
        let (Some(kind), operands, numbers) = (module.node_kind(md), module.md_operands(md), module.md_numbers(md))
        else {
            return false;
        };
        if operands.contains(&Some(md)) {
            self.make_distinct(md);
            return false;
        }
        let hash = short_hash((kind, operands, numbers));
        let same_member = member_key(module, md).map(|key| *self.members.entry(key).or_insert(md));
        let equal =
            same_member.filter(|&first| first != md).or_else(|| module.find_node(hash, kind, operands, numbers));
        match equal {
            Some(equal) => self.merge(md, equal),
            None => _ = self.module.metadata.uniqued.insert_unique(spread(hash), (md, hash), |entry| spread(entry.1)),
        }
        equal.is_some()
    }

    fn redirect_references(self) {
        let survivors: Vec<_> = self.module.all_metadata().map(|md| self.survivor(md)).collect();
        let module = self.module;
        let references = (module.metadata.operands.iter_mut().flatten())
            .chain(&mut module.metadata.as_values)
            .chain(module.attachment_lists.items.iter_mut().map(|(_, md)| md))
            .chain(module.insts.iter_mut().filter_map(|inst| inst.debug_loc.as_mut()))
            .chain(module.debug_records.iter_mut().flatten().flat_map(|record| &mut record.operands))
            .chain(module.named_metadata.iter_mut().flat_map(|named| &mut named.nodes));
        references.for_each(|md| *md = survivors[md.index()]);
    }
}

fn identifier(module: &Module, md: Md) -> Option<Md> {
    (module.node_kind(md)? == NodeKind::CompositeType).then(|| module.di_operand(md, "identifier"))?
}

fn member_key(module: &Module, md: Md) -> Option<MemberKey> {
    let kind = module.node_kind(md)?;
    let name = match kind {
        NodeKind::DerivedType if module.di_number(md, "tag") == tag::MEMBER => "name",
        NodeKind::Subprogram if module.di_number(md, "spFlags") & flag::SUBPROGRAM_DEFINITION == 0 => "linkageName",
        _ => return None,
    };
    let scope = module.di_operand(md, "scope").filter(|&scope| identifier(module, scope).is_some())?;
    Some((kind, scope, module.di_operand(md, name)?, module.di_operand(md, "templateParams")))
}
