//! Instructions: making them, placing them in blocks, and reading their parts.

use super::handle::{handles, index_module};
use super::*;
use crate::Place;

handles! {
    Inst;
}
index_module!(Inst => mut insts: InstData);

#[derive(Clone, Debug)]
pub struct InstData {
    pub op: Op,
    pub flags: Flags,
    pub debug_loc: Option<Md>,
    /// All but `!dbg`, in order of kind.
    pub attachments: Attachments,
    /// Where the user wrote it, or wrote what a pass made it from.
    pub place: Option<Place>,
    pub(super) block: Option<Block>,
    pub(super) previous: Option<Inst>,
    pub(super) next: Option<Inst>,
    pub(super) records: Option<RecordList>,
}

impl InstData {
    /// `None` if it is not placed yet, or has been detached or erased.
    #[inline]
    pub fn block(&self) -> Option<Block> {
        self.block
    }

    pub fn previous(&self) -> Option<Inst> {
        self.previous
    }

    pub fn next(&self) -> Option<Inst> {
        self.next
    }
}

/// Where an instruction goes. Debug records sit between instructions, so "before" has two meanings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// Directly before an instruction, and so after its debug records.
    Before(Inst),
    /// Before an instruction and its debug records, as at the start of a block.
    BeforeRecords(Inst),
    End(Block),
}

/// Making and placing.
impl Module {
    /// A new instruction, in no block yet. Phis come from [`Self::new_phi`].
    #[inline]
    pub fn new_inst(&mut self, op: Op, ty: Type, operands: &[Value]) -> Inst {
        let inst = Inst::at(self.insts.len());
        self.insts.push(InstData {
            op,
            flags: Flags::empty(),
            debug_loc: None,
            attachments: Attachments::EMPTY,
            place: None,
            block: None,
            previous: None,
            next: None,
            records: None,
        });
        self.values.add(inst.into(), ty, operands);
        inst
    }

    /// A copy with the same operands, flags and metadata, but no name and no block.
    pub fn clone_inst(&mut self, original: Inst) -> Inst {
        let operands = self.operands(original).to_vec();
        let InstData { op, flags, debug_loc, attachments, place, .. } = self[original];
        let copy = self.new_inst(op, self.type_of(original), &operands);
        self[copy] = InstData { flags, debug_loc, attachments, place, ..self[copy] };
        if op == Op::Phi {
            let blocks = self.phi_blocks(original).to_vec();
            self.add_phi_blocks(copy, &blocks);
        }
        copy
    }

    /// The block of a position. The instruction that it names must be in one.
    pub fn block_at(&self, position: Position) -> Block {
        match position {
            Position::Before(inst) | Position::BeforeRecords(inst) => self.block_of(inst),
            Position::End(block) => block,
        }
    }

    /// The block of an instruction that is known to be in one.
    #[inline]
    pub fn block_of(&self, inst: Inst) -> Block {
        self[inst].block.expect("the instruction is in a block")
    }

    /// The position directly after an instruction.
    pub fn after(&self, inst: Inst) -> Position {
        self[inst].next.map_or(Position::End(self.block_of(inst)), Position::BeforeRecords)
    }

    #[inline]
    pub fn insert(&mut self, inst: Inst, position: Position) {
        self.link_inst(inst, position);
        self.claim_name(inst.into());
        if !self.debug_records.is_empty() && !matches!(self[inst].op, Op::Phi) {
            match position {
                Position::Before(next) => self.move_debug_records(next.into(), inst.into()),
                Position::End(block) => self.move_debug_records(block.into(), inst.into()),
                Position::BeforeRecords(_) => {}
            }
        }
    }

    /// For the parser, whose instructions have no name yet and follow no loose debug records.
    #[inline]
    pub(crate) fn append_parsed(&mut self, inst: Inst, block: Block) {
        self.link_inst(inst, Position::End(block));
    }

    #[inline]
    pub(super) fn link_inst(&mut self, inst: Inst, position: Position) {
        let block = self.block_at(position);
        let (previous, next) = match position {
            Position::Before(next) | Position::BeforeRecords(next) => (self[next].previous.replace(inst), Some(next)),
            Position::End(_) => (self[block].last.replace(inst), None),
        };
        match previous {
            Some(previous) => self[previous].next = Some(inst),
            None => self[block].first = Some(inst),
        }
        let data = &mut self[inst];
        (data.block, data.previous, data.next) = (Some(block), previous, next);
    }

    pub(super) fn unlink_inst(&mut self, inst: Inst) {
        let data = &mut self[inst];
        let (Some(block), previous, next) = (data.block.take(), data.previous.take(), data.next.take()) else { return };
        match previous {
            Some(previous) => self[previous].next = next,
            None => self[block].first = next,
        }
        match next {
            Some(next) => self[next].previous = previous,
            None => self[block].last = previous,
        }
    }

    /// Takes an instruction out of its block. Its debug records stay behind.
    pub fn detach(&mut self, inst: Inst) {
        let Some(block) = self[inst].block else { return };
        self.move_debug_records(inst.into(), self[inst].next.map_or(block.into(), Value::from));
        self.release_name(inst.into());
        self.unlink_inst(inst);
    }

    pub fn move_inst(&mut self, inst: Inst, position: Position) {
        if position != Position::Before(inst) && position != Position::BeforeRecords(inst) {
            self.detach(inst);
            self.insert(inst, position);
        }
    }

    /// Deletes an instruction. Whatever still uses it must be deleted too.
    pub fn erase(&mut self, inst: Inst) {
        self.detach(inst);
        self.values.truncate_operands(inst.into(), 0);
        self.drop_from_metadata(inst.into());
    }

    /// Replaces all the operands of an instruction that is not a phi.
    pub fn set_operands(&mut self, inst: Inst, operands: &[Value]) {
        self.values.reset_operands(inst.into(), operands, operands.len());
    }

    /// Removes one case of a `switch`. The last case takes its place.
    pub fn remove_switch_case(&mut self, switch: Inst, case: usize) {
        let (slot, last) = (2 + 2 * case, self.operands(switch).len() - 2);
        for part in (0..2).filter(|_| slot != last) {
            self.set_operand(switch, slot + part, self.operand(switch, last + part));
        }
        self.values.truncate_operands(switch.into(), last);
    }
}

/// Reading.
impl Module {
    /// Every instruction ever made, erased ones too.
    pub fn all_insts(&self) -> impl Iterator<Item = Inst> + use<> {
        (0..self.insts.len()).map(Inst::at)
    }

    /// The operation of an instruction or of a constant expression.
    #[inline]
    pub fn op_of(&self, value: impl Into<Value>) -> Option<Op> {
        match value.into().kind() {
            ValueKind::Inst(inst) => Some(self[inst].op),
            ValueKind::Const(constant) => self[constant].as_expr().map(|expr| expr.op),
            _ => None,
        }
    }

    /// The flags of an instruction or of a constant expression.
    pub fn flags_of(&self, value: impl Into<Value>) -> Flags {
        match value.into().kind() {
            ValueKind::Inst(inst) => self[inst].flags,
            ValueKind::Const(constant) => self[constant].as_expr().map_or(Flags::empty(), |expr| expr.flags),
            _ => Flags::empty(),
        }
    }

    /// The blocks that a terminator can go to, once for each edge.
    pub fn targets(&self, inst: Inst) -> impl DoubleEndedIterator<Item = Block> + '_ {
        let skipped = if self[inst].op.is_terminator() { self.call_args(inst).len() } else { usize::MAX };
        self.operands(inst).get(skipped..).unwrap_or_default().iter().filter_map(|operand| operand.as_block())
    }

    /// The address that a load, store, `cmpxchg` or `atomicrmw` touches.
    pub fn accessed_pointer(&self, inst: Inst) -> Option<Value> {
        self[inst].op.pointer_index().map(|index| self.operand(inst, index))
    }

    /// The type that a load, store, `cmpxchg` or `atomicrmw` reads or writes.
    pub fn accessed_type(&self, inst: Inst) -> Option<Type> {
        match self[inst].op {
            Op::Load(_) | Op::AtomicRmw(..) => Some(self.type_of(inst)),
            Op::Store(_) => Some(self.type_of(self.operand(inst, 0))),
            Op::CmpXchg { .. } => Some(self.type_of(self.operand(inst, 1))),
            _ => None,
        }
    }

    /// The result type of a `shufflevector`: the inputs' elements, as many as the mask has.
    pub fn shuffle_result_type(&mut self, input: Value, mask: Value) -> Type {
        self.types.shaped_like(self.type_of(mask), self.types.scalar(self.type_of(input)))
    }

    /// Where the user wrote a value, if they did.
    pub fn place_of(&self, value: impl Into<Value>) -> Option<Place> {
        match value.into().kind() {
            ValueKind::Inst(inst) => self[inst].place,
            ValueKind::Global(global) => self[global].place,
            ValueKind::Arg(arg) => self.place_of(self[arg].function),
            ValueKind::Block(block) => self[block].first.and_then(|inst| self[inst].place),
            ValueKind::Const(_) | ValueKind::Metadata(_) => None,
        }
    }
}
