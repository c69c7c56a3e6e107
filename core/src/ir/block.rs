//! Basic blocks, and walking a function's body.

use std::iter::successors;

use super::handle::{handles, index_module};
use super::{Function, Inst, Module, Op, Position, RecordList, Type, Value};

handles! {
    Block;
}
index_module!(Block => mut blocks: BlockData);

#[derive(Clone, Debug, Default)]
pub struct BlockData {
    pub(super) function: Option<Function>,
    pub(super) first: Option<Inst>,
    pub(super) last: Option<Inst>,
    /// Left here while the block has no terminator.
    pub(super) records: Option<RecordList>,
    previous: Option<Block>,
    next: Option<Block>,
}

impl BlockData {
    pub fn first(&self) -> Option<Inst> {
        self.first
    }

    pub fn last(&self) -> Option<Inst> {
        self.last
    }

    pub fn next(&self) -> Option<Block> {
        self.next
    }
}

/// Walking. The iterators borrow the module, so collect them before changing it.
impl Module {
    /// `None` for a declaration.
    pub fn entry_block(&self, function: Function) -> Option<Block> {
        self[function].first_block
    }

    pub fn blocks(&self, function: Function) -> impl Iterator<Item = Block> + '_ {
        successors(self[function].first_block, |&block| self[block].next)
    }

    #[inline]
    pub fn block_insts(&self, block: Block) -> impl Iterator<Item = Inst> + '_ {
        successors(self[block].first, |&inst| self[inst].next)
    }

    #[inline]
    pub fn function_insts(&self, function: Function) -> impl Iterator<Item = Inst> + '_ {
        let first_from =
            |block: Option<Block>| successors(block, |&block| self[block].next).find_map(|block| self[block].first);
        successors(first_from(self[function].first_block), move |&inst| {
            self[inst].next.or_else(|| first_from(self[self[inst].block?].next))
        })
    }

    /// A function's arguments, blocks and instructions, in the order in which they are numbered.
    pub fn locals(&self, function: Function) -> impl Iterator<Item = Value> + '_ {
        let with_insts = |block: Block| std::iter::once(block.into()).chain(self.block_insts(block).map(Value::from));
        self.args(function).map(Value::from).chain(self.blocks(function).flat_map(with_insts))
    }

    pub fn phis(&self, block: Block) -> impl Iterator<Item = Inst> + '_ {
        self.block_insts(block).take_while(|&inst| matches!(self[inst].op, Op::Phi))
    }

    pub fn terminator(&self, block: Block) -> Option<Inst> {
        self[block].last.filter(|&inst| self[inst].op.is_terminator())
    }

    /// Once for each edge.
    pub fn successors(&self, block: Block) -> impl DoubleEndedIterator<Item = Block> + '_ {
        self[block].last.into_iter().flat_map(|inst| self.targets(inst))
    }

    /// Once for each edge, in the order of the `; preds =` comment.
    pub fn predecessors(&self, block: Block) -> impl Iterator<Item = Block> + '_ {
        let branches = self.users(block).filter_map(Value::as_inst).filter(|&inst| self[inst].op.is_terminator());
        branches.filter_map(|inst| self[inst].block)
    }

    /// Before everything in a block, phis included.
    pub fn block_start(&self, block: Block) -> Position {
        self[block].first.map_or(Position::End(block), Position::BeforeRecords)
    }

    /// The first place in a block where an ordinary instruction may go.
    pub fn first_insertion_point(&self, block: Block) -> Position {
        let first = self.block_insts(block).find(|&inst| self[inst].op != Op::Phi && !self[inst].op.is_exception_pad());
        first.map_or(Position::End(block), Position::BeforeRecords)
    }
}

/// Changing.
impl Module {
    /// A new block, in no function yet.
    pub fn new_block(&mut self) -> Block {
        let block = Block::at(self.blocks.len());
        self.blocks.push(BlockData::default());
        self.values.add(block.into(), Type::LABEL, &[]);
        block
    }

    /// A new block before `before`, or else at the end of the function.
    pub fn add_block(&mut self, function: Function, name: impl AsRef<[u8]>, before: Option<Block>) -> Block {
        let block = self.new_block();
        self.insert_block(block, function, before);
        self.set_name(block, name);
        block
    }

    /// Places a block that is in no function before `before`, or else at the end.
    pub fn insert_block(&mut self, block: Block, function: Function, before: Option<Block>) {
        let is_bare = self[block].first.is_none() && self.name_symbol(block).is_none();
        let named = if is_bare { Vec::new() } else { self.named_contents(block) };
        if !named.is_empty() {
            self.prepare_local_names(function);
        }
        let previous = match before {
            Some(next) => self[next].previous.replace(block),
            None => self[function].last_block.replace(block),
        };
        match previous {
            Some(previous) => self[previous].next = Some(block),
            None => self[function].first_block = Some(block),
        }
        self[block] = BlockData { function: Some(function), previous, next: before, ..self[block] };
        named.into_iter().for_each(|value| self.claim_name(value));
    }

    /// Takes a block, with its instructions, out of its function.
    pub fn detach_block(&mut self, block: Block) {
        let BlockData { function: Some(function), previous, next, .. } = self[block] else { return };
        self.named_contents(block).into_iter().for_each(|value| self.release_name(value));
        match previous {
            Some(previous) => self[previous].next = next,
            None => self[function].first_block = next,
        }
        match next {
            Some(next) => self[next].previous = previous,
            None => self[function].last_block = previous,
        }
        self[block] = BlockData { function: None, previous: None, next: None, ..self[block] };
    }

    /// In the order in which their names are claimed: the instructions, then the block.
    fn named_contents(&self, block: Block) -> Vec<Value> {
        let contents = self.block_insts(block).map(Value::from).chain([block.into()]);
        contents.filter(|&value| self.name_symbol(value).is_some()).collect()
    }

    /// Deletes a block and its instructions. A `blockaddress` of it becomes the address 1, as in LLVM.
    pub fn erase_block(&mut self, block: Block) {
        while let Some(inst) = self[block].last {
            self.erase(inst);
        }
        self[block].records = None;
        self.detach_block(block);
        for address in self.users(block).filter_map(Value::as_const).collect::<Vec<_>>() {
            let one = self.const_int(Type::I32, 1);
            let replacement = self.const_cast(super::CastOp::IntToPtr, one, self.type_of(address));
            self.replace_all_uses(address, replacement);
            self.destroy_constant(address);
        }
    }

    /// Moves `from` and all after it, with their debug records, to a position in another block of
    /// the same function.
    pub fn move_tail(&mut self, from: Inst, to: Position) {
        for inst in successors(Some(from), |&inst| self[inst].next).collect::<Vec<_>>() {
            self.unlink_inst(inst);
            self.link_inst(inst, to);
        }
    }

    /// Moves everything from `at` on into a new block, which the old one then branches to.
    pub fn split_block(&mut self, at: Position, name: impl AsRef<[u8]>) -> Block {
        let head = self.block_at(at);
        let function = self[head].function.expect("only a block of a function is split");
        let tail = self.add_block(function, name, self[head].next);
        let branch = self.new_inst(Op::Br, Type::VOID, &[tail.into()]);
        self.insert(branch, at);
        if let Some(first) = self[branch].next {
            (self[branch].debug_loc, self[branch].place) = (self[first].debug_loc, self[first].place);
            self.move_tail(first, Position::End(tail));
        }
        self.retarget_successor_phis(tail, head, tail);
        tail
    }

    /// In the phis of `block`'s successors, makes edges from `old` come from `new`.
    pub fn retarget_successor_phis(&mut self, block: Block, old: Block, new: Block) {
        let mut successors: Vec<_> = self.successors(block).collect();
        successors.sort_unstable();
        successors.dedup();
        for phi in successors.into_iter().flat_map(|successor| self.phis(successor)).collect::<Vec<_>>() {
            self.phi_blocks_mut(phi).iter_mut().filter(|from| **from == old).for_each(|from| *from = new);
        }
    }
}
