//! Phis. Their incoming values are operands, and the blocks that those come from are kept beside them.

use super::{Block, Handle, Inst, Module, Op, Type, Value};

/// The room that a phi has in the module's `phi_blocks`. It has as much for its operands.
#[derive(Clone, Copy, Default)]
pub(super) struct PhiEdges {
    first: u32,
    capacity: u32,
}

impl Module {
    /// `capacity` is the number of edges to expect. Outgrowing it reorders use lists, as in LLVM.
    pub fn new_phi(&mut self, ty: Type, capacity: usize) -> Inst {
        let phi = self.new_inst(Op::Phi, ty, &[]);
        self.make_room_in_phi(phi, capacity);
        phi
    }

    /// For the parser, which knows all the edges at once.
    pub(crate) fn new_whole_phi(&mut self, ty: Type, values: &[Value], blocks: &[Block]) -> Inst {
        let phi = self.new_inst(Op::Phi, ty, values);
        self.add_phi_blocks(phi, blocks);
        phi
    }

    /// For a phi that was made with all its values.
    pub(super) fn add_phi_blocks(&mut self, phi: Inst, blocks: &[Block]) {
        self.phi_edges.insert(phi, PhiEdges { first: self.phi_blocks.len() as u32, capacity: blocks.len() as u32 });
        self.phi_blocks.extend_from_slice(blocks);
    }

    fn make_room_in_phi(&mut self, phi: Inst, capacity: usize) {
        let (first, values) = (self.phi_blocks.len(), self.operands(phi).to_vec());
        self.phi_blocks.extend_from_within(self.phi_range(phi));
        self.phi_blocks.resize(first + capacity, Block::from_index(0));
        self.phi_edges.insert(phi, PhiEdges { first: first as u32, capacity: capacity as u32 });
        self.values.reset_operands(phi.into(), &values, capacity);
    }

    pub fn add_incoming(&mut self, phi: Inst, value: impl Into<Value>, block: Block) {
        let count = self.operands(phi).len();
        if count == self.edges_of(phi).capacity as usize {
            self.make_room_in_phi(phi, (count + count / 2).max(2));
        }
        self.values.push_reserved_operand(phi.into(), value.into());
        self.phi_blocks_mut(phi)[count] = block;
    }

    /// Removes one edge. The last edge takes its place.
    pub fn remove_incoming(&mut self, phi: Inst, index: usize) {
        let last = self.operands(phi).len() - 1;
        if index != last {
            self.set_operand(phi, index, self.operand(phi, last));
            self.phi_blocks_mut(phi).swap(index, last);
        }
        self.values.truncate_operands(phi.into(), last);
    }

    fn edges_of(&self, phi: Inst) -> PhiEdges {
        self.phi_edges.get(&phi).copied().unwrap_or_default()
    }

    /// Empty if it is no phi.
    #[inline]
    fn phi_range(&self, phi: Inst) -> std::ops::Range<usize> {
        let PhiEdges { first, capacity } = self.edges_of(phi);
        first as usize..first as usize + self.operands(phi).len().min(capacity as usize)
    }

    /// The block that each operand comes from.
    pub fn phi_blocks(&self, phi: Inst) -> &[Block] {
        &self.phi_blocks[self.phi_range(phi)]
    }

    pub fn phi_blocks_mut(&mut self, phi: Inst) -> &mut [Block] {
        let range = self.phi_range(phi);
        &mut self.phi_blocks[range]
    }

    pub fn incoming(&self, phi: Inst) -> impl Iterator<Item = (Value, Block)> + '_ {
        self.operands(phi).iter().copied().zip(self.phi_blocks(phi).iter().copied())
    }
}
