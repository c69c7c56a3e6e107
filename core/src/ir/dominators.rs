//! The dominator tree of a function's blocks.
//!
//! It is built by Lengauer and Tarjan's method with path compression, in O(E log V) and with no
//! recursion. Inside, a reachable block goes by its number: its place in a depth-first walk.

use super::local_map::Numbering;
use super::{Block, Function, Module};

/// Stands where there is no number: for an unreachable block, or at the end of a list.
const NONE: u32 = u32::MAX;

/// Describes a function as it was when the tree was computed. Blocks added since then count as unreachable.
#[derive(Clone, Debug, Default)]
pub struct Dominators {
    numbers: Numbering,
    /// Indexed by number.
    nodes: Vec<TreeNode>,
    post_order: Vec<Block>,
    /// Empty between runs. Only its memory is kept.
    vertices: Vec<Vertex>,
}

#[derive(Clone, Copy, Debug)]
struct TreeNode {
    block: Block,
    /// The immediate dominator. The entry block is its own.
    parent: u32,
    first_child: u32,
    next_sibling: u32,
    /// The blocks that it dominates are those whose `start` is in `start..start + size`.
    start: u32,
    size: u32,
}

/// What the algorithm knows of a block while it runs.
#[derive(Clone, Copy, Debug)]
struct Vertex {
    walk_parent: u32,
    semidominator: u32,
    /// A shortcut up the walk's tree, and the vertex with the least semidominator that it skips.
    ancestor: u32,
    least: u32,
    /// Links the vertices that this one semidominates.
    first_waiting: u32,
    next_waiting: u32,
}

impl Dominators {
    /// A declaration has an empty tree.
    pub fn new(module: &Module, function: Function) -> Self {
        let mut tree = Self::default();
        tree.recompute(module, function);
        Self { vertices: Vec::new(), ..tree }
    }

    /// Reuses the tables, so prefer it to [`Self::new`] when visiting every function of a module.
    pub fn recompute(&mut self, module: &Module, function: Function) {
        self.numbers.restart(module.entry_block(function).map(Into::into));
        self.nodes.clear();
        self.post_order.clear();
        let Some(entry) = module.entry_block(function) else { return };
        let mut vertices = self.walk(module, entry);
        self.find_parents(module, &mut vertices);
        self.link_children();
        vertices.clear();
        self.vertices = vertices;
    }

    /// Numbers the blocks that the entry reaches, taking successors in their order.
    fn walk(&mut self, module: &Module, entry: Block) -> Vec<Vertex> {
        let mut vertices = std::mem::take(&mut self.vertices);
        let mut path = Vec::with_capacity(16);
        let mut found = Some((entry, 0));
        loop {
            if let Some((block, parent)) = found {
                let number = self.numbers.add(block.into());
                self.nodes.push(TreeNode { block, parent, first_child: NONE, next_sibling: NONE, start: 0, size: 1 });
                vertices.push(Vertex {
                    walk_parent: parent,
                    semidominator: number,
                    ancestor: parent,
                    least: number,
                    first_waiting: NONE,
                    next_waiting: NONE,
                });
                path.push((number, module.successors(block)));
            }
            let Some((number, successors)) = path.last_mut() else { return vertices };
            found = successors.find(|&next| self.numbers.get(next.into()).is_none()).map(|next| (next, *number));
            if found.is_none() {
                self.post_order.push(self.nodes[*number as usize].block);
                path.pop();
            }
        }
    }

    fn find_parents(&mut self, module: &Module, vertices: &mut [Vertex]) {
        let mut path = Vec::new();
        for number in (1..vertices.len()).rev() {
            let walk_parent = vertices[number].walk_parent;
            let mut semidominator = walk_parent;
            for from in module.predecessors(self.nodes[number].block).filter_map(|block| self.numbers.get(block.into()))
            {
                let least = least_on_path(vertices, from, number as u32 + 1, &mut path);
                semidominator = semidominator.min(vertices[least as usize].semidominator);
            }
            vertices[number].semidominator = semidominator;
            vertices[number].next_waiting =
                std::mem::replace(&mut vertices[semidominator as usize].first_waiting, number as u32);

            let mut waiting = std::mem::replace(&mut vertices[walk_parent as usize].first_waiting, NONE);
            while waiting != NONE {
                let least = least_on_path(vertices, waiting, number as u32, &mut path);
                let bypassed = vertices[least as usize].semidominator < walk_parent;
                self.nodes[waiting as usize].parent = if bypassed { least } else { walk_parent };
                waiting = vertices[waiting as usize].next_waiting;
            }
        }
        // A bypassed vertex so far names another that has the same immediate dominator.
        for (number, vertex) in vertices.iter().enumerate().skip(1) {
            let parent = self.nodes[number].parent;
            if parent != vertex.semidominator {
                self.nodes[number].parent = self.nodes[parent as usize].parent;
            }
        }
    }

    /// A parent's number is less than its children's, so two sweeps lay the tree out.
    fn link_children(&mut self) {
        for number in (1..self.nodes.len()).rev() {
            let TreeNode { parent, size, .. } = self.nodes[number];
            let parent = &mut self.nodes[parent as usize];
            let (offset, next_sibling) = (parent.size, parent.first_child);
            (parent.size, parent.first_child) = (offset + size, number as u32);
            (self.nodes[number].start, self.nodes[number].next_sibling) = (offset, next_sibling);
        }
        for number in 1..self.nodes.len() {
            self.nodes[number].start += self.nodes[self.nodes[number].parent as usize].start;
        }
    }

    #[inline]
    fn node(&self, block: Block) -> Option<&TreeNode> {
        self.numbers.get(block.into()).map(|number| &self.nodes[number as usize])
    }

    #[inline]
    pub fn is_reachable(&self, block: Block) -> bool {
        self.numbers.get(block.into()).is_some()
    }

    /// Whether every path from the entry to `block` meets `dominator`. So a block dominates itself,
    /// and everything dominates an unreachable block.
    #[inline]
    pub fn dominates(&self, dominator: Block, block: Block) -> bool {
        let Some(inner) = self.node(block) else { return true };
        self.node(dominator).is_some_and(|outer| (outer.start..outer.start + outer.size).contains(&inner.start))
    }

    /// `None` for the entry block and for an unreachable one.
    pub fn immediate_dominator(&self, block: Block) -> Option<Block> {
        self.node(block).map(|node| self.nodes[node.parent as usize].block).filter(|&parent| parent != block)
    }

    /// The blocks whose immediate dominator it is, in the order in which a depth-first walk finds them.
    pub fn children(&self, block: Block) -> impl Iterator<Item = Block> + '_ {
        let first = self.node(block).and_then(|node| self.nodes.get(node.first_child as usize));
        std::iter::successors(first, |node| self.nodes.get(node.next_sibling as usize)).map(|node| node.block)
    }

    /// The reachable blocks, in the order of LLVM's `ReversePostOrderTraversal`.
    pub fn reverse_post_order(&self) -> impl DoubleEndedIterator<Item = Block> + ExactSizeIterator + '_ {
        self.post_order.iter().rev().copied()
    }
}

/// Of `vertex` and its ancestors numbered `limit` or more, the one with the least semidominator.
fn least_on_path(vertices: &mut [Vertex], vertex: u32, limit: u32, path: &mut Vec<u32>) -> u32 {
    let mut top = vertex;
    while vertices[top as usize].ancestor >= limit {
        path.push(top);
        top = vertices[top as usize].ancestor;
    }
    while let Some(below) = path.pop() {
        let Vertex { ancestor, least, .. } = vertices[top as usize];
        let own = vertices[below as usize].least;
        if vertices[least as usize].semidominator < vertices[own as usize].semidominator {
            vertices[below as usize].least = least;
        }
        vertices[below as usize].ancestor = ancestor;
        top = below;
    }
    vertices[vertex as usize].least
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Linkage, Op, Position, Type};

    /// A function in which block `i` can go to the blocks `edges[i]`.
    fn graph(module: &mut Module, edges: &[Vec<usize>]) -> (Function, Vec<Block>) {
        let signature = module.types.function(Type::VOID, &[], false);
        let function = module.add_function("", signature, Linkage::Internal);
        let blocks: Vec<_> = edges.iter().map(|_| module.add_block(function, "", None)).collect();
        let address = module.poison(Type::PTR);
        for (&block, targets) in blocks.iter().zip(edges) {
            let operands: Vec<_> = [address].into_iter().chain(targets.iter().map(|&to| blocks[to].into())).collect();
            let branch = module.new_inst(Op::IndirectBr, Type::VOID, &operands);
            module.insert(branch, Position::End(block));
        }
        (function, blocks)
    }

    fn reached_avoiding(edges: &[Vec<usize>], avoided: usize) -> Vec<bool> {
        let (mut reached, mut work) = (vec![false; edges.len()], vec![0]);
        while let Some(block) = work.pop() {
            if block != avoided && !std::mem::replace(&mut reached[block], true) {
                work.extend(&edges[block]);
            }
        }
        reached
    }

    #[test]
    fn agrees_with_the_definition_on_random_graphs() {
        let mut state = 1_u64;
        let mut below = |bound: usize| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (state >> 33) as usize % bound
        };
        let (mut module, mut tree) = (Module::default(), Dominators::default());
        for _ in 0..2000 {
            let count = 1 + below(16);
            let edges: Vec<Vec<_>> = (0..count).map(|_| (0..1 + below(3)).map(|_| below(count)).collect()).collect();
            let (function, blocks) = graph(&mut module, &edges);
            tree.recompute(&module, function);
            for (outer, &dominator) in blocks.iter().enumerate() {
                for (&block, reached) in blocks.iter().zip(reached_avoiding(&edges, outer)) {
                    assert_eq!(tree.dominates(dominator, block), !reached, "{edges:?}");
                    let is_child = tree.children(dominator).any(|child| child == block);
                    assert_eq!(is_child, tree.immediate_dominator(block) == Some(dominator), "{edges:?}");
                }
            }
        }
    }

    #[test]
    fn orders_a_diamond_and_leaves_out_the_unreachable() {
        let mut module = Module::default();
        let (function, blocks) = graph(&mut module, &[vec![1, 2], vec![3], vec![3], vec![], vec![3]]);
        let tree = Dominators::new(&module, function);
        assert!(tree.reverse_post_order().eq([0, 2, 1, 3].map(|index| blocks[index])));
        assert!(tree.children(blocks[0]).eq([1, 3, 2].map(|index| blocks[index])));
        assert!(!tree.is_reachable(blocks[4]));
    }

    #[test]
    fn handles_a_long_chain_with_back_edges() {
        const LENGTH: usize = 100_000;
        let mut module = Module::default();
        let edges: Vec<_> = (0..LENGTH).map(|block| vec![(block + 1).min(LENGTH - 1), 1]).collect();
        let (function, blocks) = graph(&mut module, &edges);
        let tree = Dominators::new(&module, function);
        assert_eq!(tree.immediate_dominator(blocks[LENGTH - 1]), Some(blocks[LENGTH - 2]));
    }
}
