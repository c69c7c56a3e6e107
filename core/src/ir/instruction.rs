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

/// The room that a phi has in the module's `phi_blocks`. It has as much for its operands.
#[derive(Clone, Copy, Default)]
pub(super) struct PhiEdges {
    first: u32,
    capacity: u32,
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
            let (first, capacity) = (self.phi_blocks.len() as u32, operands.len() as u32);
            self.phi_blocks.extend_from_within(self.phi_range(original));
            self.phi_edges.insert(copy, PhiEdges { first, capacity });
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

/// Phis.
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
        self.phi_edges.insert(phi, PhiEdges { first: self.phi_blocks.len() as u32, capacity: blocks.len() as u32 });
        self.phi_blocks.extend_from_slice(blocks);
        phi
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

    #[inline]
    pub fn as_call(&self, inst: Inst) -> Option<Call> {
        match self[inst].op {
            Op::Call(call) => Some(call),
            _ => None,
        }
    }

    /// What a call calls, whatever kind of value that is. `None` for other instructions.
    #[inline]
    pub fn callee(&self, inst: Inst) -> Option<Value> {
        if matches!(self[inst].op, Op::Call(_)) { self.operands(inst).last().copied() } else { None }
    }

    /// The function that a call names, if their signatures agree.
    pub fn called_function(&self, inst: Inst) -> Option<Function> {
        let (call, function) = (self.as_call(inst)?, self.as_function(self.callee(inst)?)?);
        (self[function.global()].value_type == call.signature).then_some(function)
    }

    pub fn is_callee(&self, slot: Use) -> bool {
        let is_last = |inst| self.operand_index(slot) + 1 == self.operands(inst).len();
        self.user(slot).as_inst().is_some_and(|inst| self.as_call(inst).is_some() && is_last(inst))
    }

    /// A call's arguments. Empty for other instructions.
    #[inline]
    pub fn call_args(&self, inst: Inst) -> &[Value] {
        let Some(call) = self.as_call(inst) else { return &[] };
        let operands = self.operands(inst);
        &operands[..operands.len() - self.operands_after_args(call)]
    }

    /// The bundles' inputs, the targets and the callee.
    #[inline]
    pub(crate) fn operands_after_args(&self, call: Call) -> usize {
        let inputs = || self[call.bundles].iter().map(|bundle| bundle.input_count as usize).sum();
        1 + usize::from(call.target_count) + if call.bundles == Bundles::EMPTY { 0 } else { inputs() }
    }

    /// The tag and the inputs of each operand bundle of a call.
    pub fn call_bundles(&self, inst: Inst) -> impl Iterator<Item = (Symbol, &[Value])> {
        let bundles = self.as_call(inst).map_or(Bundles::EMPTY, |call| call.bundles);
        let mut rest = &self.operands(inst)[self.call_args(inst).len()..];
        self[bundles].iter().map(move |bundle| {
            let (inputs, later) = rest.split_at(bundle.input_count as usize);
            rest = later;
            (bundle.tag, inputs)
        })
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

    /// The type that a `getelementptr` points to after these indices. `None` if they do not fit.
    pub fn gep_indexed_type(&self, source: Type, indices: &[Value]) -> Option<Type> {
        indices.iter().skip(1).try_fold(source, |ty, &index| match self[ty] {
            TypeKind::Struct(_) => self.types.element(ty, self.field_index(index)?),
            _ => self.types.element(ty, 0),
        })
    }

    /// The field that a `getelementptr` index picks: a constant `i32`, or a fixed-length splat of one.
    pub fn field_index(&self, index: Value) -> Option<u64> {
        if let Some((_, true)) = self.types.vector_shape(self.type_of(index)) {
            return None;
        }
        let index = self.splat_value(index).unwrap_or(index);
        match self.const_kind(index)? {
            ConstKind::Null => (self.types.scalar(self.type_of(index)) == Type::I32).then_some(0),
            _ => self.uint_value(index).filter(|_| self.type_of(index) == Type::I32),
        }
    }

    /// The bytes that a `getelementptr` adds, if all its indices are constants.
    pub fn gep_constant_offset(&self, gep: impl Into<Value>) -> Option<i64> {
        let gep = gep.into();
        let Op::Gep(mut ty) = self.op_of(gep)? else { return None };
        let mut offset = 0_i64;
        for (position, &index) in self.operands(gep)[1..].iter().enumerate() {
            let index = if self.is_null(index) { 0 } else { self.int_value(self.splat_value(index).unwrap_or(index))? };
            let outer = ty;
            if position > 0 {
                ty = self.types.element(outer, index as u64)?;
            }
            let step = if position > 0 && self.types.as_struct(outer).is_some() {
                *self.types.layout(outer).field_offsets().get(index as usize)? as i64
            } else {
                let layout = Some(self.types.layout(ty)).filter(|layout| !layout.scalable || index == 0)?;
                index.wrapping_mul(layout.alloc_size as i64)
            };
            offset = offset.wrapping_add(step);
        }
        Some(sign_extend(offset, self.data_layout().index_bits(self.address_space_of(gep)?)))
    }

    /// The result type of a `getelementptr`: the pointer's, widened to a vector if an index is one.
    pub fn gep_result_type(&mut self, operands: &[Value]) -> Type {
        let pointer = self.type_of(operands[0]);
        match operands.iter().map(|&operand| self.type_of(operand)).find(|&ty| self.types.is_vector(ty)) {
            Some(shape) => self.types.shaped_like(shape, self.types.scalar(pointer)),
            None => pointer,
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
