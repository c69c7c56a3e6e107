//! Puts a variable into SSA form: given its value at the end of some blocks, finds it in others, adding phis.
//!
//! A question is answered inside a *region*: the blocks met on the way back from the asking block to those with
//! known values. Phis go on the dominance frontiers of that region. Their order and operands are those that LLVM's
//! `SSAUpdater` gives, because names and use lists show them.

use petgraph::algo::dominators::simple_fast;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::simplify::simplify_phi;
use crate::ir::{Block, Inst, Module, Op, Type, Value};

pub struct SsaUpdater {
    ty: Type,
    /// What new phis are called.
    name: Vec<u8>,
    /// The values that were given, and those worked out since.
    at_end: FxHashMap<Block, Value>,
}

impl SsaUpdater {
    pub fn new(ty: Type, name: impl AsRef<[u8]>) -> Self {
        Self { ty, name: name.as_ref().to_vec(), at_end: FxHashMap::default() }
    }

    /// Gives the value at the end of a block. Give them all before asking for any.
    pub fn define(&mut self, block: Block, value: Value) {
        self.at_end.insert(block, value);
    }

    pub fn defined_in(&self, block: Block) -> Option<Value> {
        self.at_end.get(&block).copied()
    }

    /// Poison where no definition reaches.
    fn value_at_end(&mut self, module: &mut Module, block: Block) -> Value {
        if let Some(value) = self.defined_in(block) {
            return value;
        }
        let mut region = Region::behind(module, block, &self.at_end);
        let order = region.post_order(module);
        let poison = module.poison(self.ty);
        if order.is_empty() {
            self.define(block, poison);
            return poison;
        }
        for block in region.define_unreached(&order, poison) {
            self.define(block, poison);
        }
        region.find_sources(&order);

        let mut new_phis = Vec::new();
        for &index in &order {
            if region.nodes[index].source == index && !region.reuse_value(module, index) {
                let phi = self.add_phi(module, region.nodes[index].block, region.nodes[index].from.len());
                region.nodes[index].value = Some(phi.into());
                new_phis.push((index, phi));
            }
        }
        let value_of = |index| region.value(index).unwrap_or(poison);
        for (index, phi) in new_phis.into_iter().rev() {
            for &from in &region.nodes[index].from {
                module.add_incoming(phi, value_of(from), region.nodes[from].block);
            }
        }
        self.at_end.extend(order.iter().map(|&index| (region.nodes[index].block, value_of(index))));
        value_of(0)
    }

    /// The value before any definition that the block itself holds.
    pub fn value_at_start(&mut self, module: &mut Module, block: Block) -> Value {
        if self.defined_in(block).is_none() {
            return self.value_at_end(module, block);
        }
        let edges: Vec<_> =
            edges_into(module, block).into_iter().map(|from| (self.value_at_end(module, from), from)).collect();
        let Some(&(first, _)) = edges.first() else { return module.poison(self.ty) };
        if edges.iter().all(|&(value, _)| value == first) {
            return first;
        }
        let wanted: FxHashMap<_, _> = edges.iter().map(|&(value, from)| (from, value)).collect();
        let is_equivalent = |&phi: &Inst| {
            module.operands(phi).len() == wanted.len()
                && module.incoming(phi).all(|(value, from)| wanted.get(&from) == Some(&value))
        };
        if let Some(phi) = module.phis(block).find(is_equivalent) {
            return phi.into();
        }
        let phi = self.add_phi(module, block, edges.len());
        edges.into_iter().for_each(|(value, from)| module.add_incoming(phi, value, from));
        if let Some(value) = simplify_phi(module, phi) {
            module.erase(phi);
            return value;
        }
        let first_ordinary = module.block_insts(block).find(|&inst| module[inst].op != Op::Phi);
        module[phi].debug_loc = first_ordinary.and_then(|inst| module[inst].debug_loc);
        phi.into()
    }

    fn add_phi(&self, module: &mut Module, block: Block, edge_count: usize) -> Inst {
        let phi = module.new_phi(self.ty, edge_count);
        module.insert(phi, module.block_start(block));
        module.set_name(phi, &self.name);
        phi
    }
}

/// A new phi lists its edges as the block's first phi does.
fn edges_into(module: &Module, block: Block) -> SmallVec<[Block; 4]> {
    match module.phis(block).next() {
        Some(phi) => module.phi_blocks(phi).into(),
        None => module.predecessors(block).collect(),
    }
}

/// Node 0 is the asking block.
#[derive(Default)]
struct Region {
    nodes: Vec<Node>,
    indices: FxHashMap<Block, usize>,
}

struct Node {
    block: Block,
    /// One for each edge. Empty if the value was known from the start.
    from: SmallVec<[usize; 2]>,
    value: Option<Value>,
    /// The node whose value holds here: itself if it defines the variable or needs a phi.
    source: usize,
    /// Whether a definition reaches it.
    is_reached: bool,
}

impl Region {
    fn behind(module: &Module, start: Block, known: &FxHashMap<Block, Value>) -> Self {
        let mut region = Self::default();
        let mut pending = vec![region.add(start, None)];
        while let Some(index) = pending.pop() {
            for block in edges_into(module, region.nodes[index].block) {
                let from = region.indices.get(&block).copied().unwrap_or_else(|| {
                    let value = known.get(&block).copied();
                    let added = region.add(block, value);
                    pending.extend(value.is_none().then_some(added));
                    added
                });
                region.nodes[index].from.push(from);
            }
        }
        region
    }

    fn add(&mut self, block: Block, value: Option<Value>) -> usize {
        let index = self.nodes.len();
        self.nodes.push(Node { block, from: SmallVec::new(), value, source: index, is_reached: value.is_some() });
        self.indices.insert(block, index);
        index
    }

    fn definitions(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.nodes.len()).filter(|&index| self.nodes[index].value.is_some())
    }

    fn value(&self, index: usize) -> Option<Value> {
        self.nodes[self.nodes[index].source].value
    }

    /// The nodes that a definition reaches, but not the definitions themselves.
    fn post_order(&mut self, module: &Module) -> Vec<usize> {
        let mut stack: Vec<_> = self.definitions().rev().map(|index| (index, false)).collect();
        let mut order = Vec::new();
        while let Some((index, is_expanded)) = stack.pop() {
            if is_expanded {
                order.extend(self.nodes[index].value.is_none().then_some(index));
                continue;
            }
            stack.push((index, true));
            for &next in module.successors(self.nodes[index].block).filter_map(|block| self.indices.get(&block)) {
                if !std::mem::replace(&mut self.nodes[next].is_reached, true) {
                    stack.push((next, false));
                }
            }
        }
        order
    }

    /// Gives a value to each block that leads into `order` from code that no definition reaches.
    fn define_unreached(&mut self, order: &[usize], value: Value) -> Vec<Block> {
        let entering = order.iter().flat_map(|&index| &self.nodes[index].from).copied();
        let unreached: Vec<_> = entering.filter(|&from| !self.nodes[from].is_reached).collect();
        unreached.iter().for_each(|&from| self.nodes[from].value = Some(value));
        unreached.into_iter().map(|from| self.nodes[from].block).collect()
    }

    fn find_sources(&mut self, order: &[usize]) {
        // One more node leads to all the definitions.
        let top = self.nodes.len();
        let inner = order.iter().flat_map(|&to| self.nodes[to].from.iter().map(move |&from| (from, to)));
        let graph = DiGraph::<(), (), usize>::from_edges(self.definitions().map(|index| (top, index)).chain(inner));
        let tree = simple_fast(&graph, NodeIndex::new(top));
        let parent = |index| tree.immediate_dominator(NodeIndex::new(index)).map_or(top, NodeIndex::index);

        let mut frontiers = vec![Vec::new(); top];
        for &join in order {
            let stop = parent(join);
            for mut index in self.nodes[join].from.iter().copied() {
                while index != stop && frontiers[index].last() != Some(&join) {
                    frontiers[index].push(join);
                    index = parent(index);
                }
            }
        }
        let mut needs_phi = vec![false; top];
        let mut pending: Vec<_> = self.definitions().collect();
        while let Some(index) = pending.pop() {
            pending.extend(frontiers[index].iter().filter(|&&join| !std::mem::replace(&mut needs_phi[join], true)));
        }
        for &index in order.iter().rev().filter(|&&index| !needs_phi[index]) {
            self.nodes[index].source = self.nodes[parent(index)].source;
        }
    }

    /// Spares a node its phi, if every edge brings the same value or a phi that is already there will do.
    fn reuse_value(&mut self, module: &Module, index: usize) -> bool {
        let Node { block, ref from, .. } = self.nodes[index];
        let first = self.value(from[0]);
        if first.is_some() && from.iter().all(|&from| self.value(from) == first) {
            self.nodes[index].value = first;
        } else if let Some(web) = module.phis(block).find_map(|phi| self.matching_web(module, index, phi)) {
            web.into_iter().for_each(|(index, phi)| self.nodes[index].value = Some(phi.into()));
        }
        self.nodes[index].value.is_some()
    }

    /// The phi of each node, if `phi` and the phis that feed it are just those that would be made.
    fn matching_web(&self, module: &Module, index: usize, phi: Inst) -> Option<FxHashMap<usize, Inst>> {
        let mut web = FxHashMap::from_iter([(index, phi)]);
        let mut pending = vec![phi];
        while let Some(phi) = pending.pop() {
            for (value, from) in module.incoming(phi) {
                let source = self.nodes[*self.indices.get(&from)?].source;
                let node = &self.nodes[source];
                match node.value.or_else(|| web.get(&source).map(|&phi| phi.into())) {
                    Some(expected) if expected == value => {}
                    Some(_) => return None,
                    None => {
                        let is_there =
                            |&inst: &Inst| module[inst].op == Op::Phi && module[inst].block() == Some(node.block);
                        let feeder = value.as_inst().filter(is_there)?;
                        web.insert(source, feeder);
                        pending.push(feeder);
                    }
                }
            }
        }
        Some(web)
    }
}
