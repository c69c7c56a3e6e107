//! How deeply each block lies in natural loops.

use crate::ir::{Block, Dominators, Module, SideTable};

/// A natural loop is a header and the blocks that reach one of its back edges without passing it.
#[derive(Clone, Debug, Default)]
pub struct Loops {
    depths: SideTable<Block, u32>,
}

impl Loops {
    pub fn new(module: &Module, dominators: &Dominators) -> Self {
        // The header of the innermost loop around each block. For a header, that is the loop around its own.
        let mut enclosing = SideTable::<Block, Option<Block>>::default();
        // As `enclosing`, but shortened on the way, so that an inner loop is crossed in one step.
        let mut shortcuts = SideTable::<Block, Option<Block>>::default();
        let mut is_header = SideTable::<Block, bool>::default();
        let entering = |block| module.predecessors(block).filter(|&from| dominators.is_reachable(from));
        for header in dominators.reverse_post_order().rev() {
            let mut pending: Vec<_> = entering(header).filter(|&from| dominators.dominates(header, from)).collect();
            if !pending.is_empty() {
                is_header[header] = true;
            }
            while let Some(mut block) = pending.pop() {
                while let Some(outer) = shortcuts[block] {
                    shortcuts[block] = Some(header);
                    block = outer;
                }
                if block != header {
                    (enclosing[block], shortcuts[block]) = (Some(header), Some(header));
                    pending.extend(entering(block));
                }
            }
        }
        let mut depths = SideTable::<Block, u32>::default();
        for block in dominators.reverse_post_order().filter(|&block| is_header[block] || enclosing[block].is_some()) {
            depths[block] = enclosing[block].map_or(0, |header| depths[header]) + u32::from(is_header[block]);
        }
        Self { depths }
    }

    /// 0 outside all loops.
    pub fn depth(&self, block: Block) -> u32 {
        self.depths[block]
    }
}
