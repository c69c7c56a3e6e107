//! How deeply each block lies in natural loops.

use rustc_hash::FxHashMap;

use crate::ir::{Block, Dominators, Module};

/// A natural loop is a header and the blocks that reach one of its back edges without passing it.
#[derive(Clone, Debug, Default)]
pub struct Loops {
    /// Only the blocks that are in a loop.
    depths: FxHashMap<Block, u32>,
}

impl Loops {
    pub fn new(module: &Module, dominators: &Dominators) -> Self {
        // Each block with the header of the innermost loop around it. For a header, that is the loop around its own.
        let mut enclosed = Vec::new();
        // The same, but shortened on the way, so that an inner loop is crossed in one step.
        let mut shortcuts = FxHashMap::default();
        let (mut depths, mut pending) = (FxHashMap::default(), Vec::new());
        let entering = |block| module.predecessors(block).filter(|&from| dominators.is_reachable(from));
        for header in dominators.reverse_post_order().rev() {
            pending.extend(entering(header).filter(|&from| dominators.dominates(header, from)));
            if !pending.is_empty() {
                depths.insert(header, 1);
            }
            while let Some(mut block) = pending.pop() {
                while let Some(shortcut) = shortcuts.get_mut(&block) {
                    block = std::mem::replace(shortcut, header);
                }
                if block != header {
                    shortcuts.insert(block, header);
                    enclosed.push((block, header));
                    pending.extend(entering(block));
                }
            }
        }
        // Inner loops were found first, so a header has its depth before the blocks of its loop ask.
        for (block, header) in enclosed.into_iter().rev() {
            *depths.entry(block).or_default() += depths[&header];
        }
        Self { depths }
    }

    /// 0 outside all loops.
    pub fn depth(&self, block: Block) -> u32 {
        self.depths.get(&block).copied().unwrap_or_default()
    }
}
