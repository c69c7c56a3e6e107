//! Copies a function's body into another function, specialised for the arguments of one call.
//!
//! Only blocks that those arguments can reach are copied. The copy is then simplified and its control flow tidied.
//! The order of the steps is LLVM's, as it decides the numbers in names and the order of predecessors.

use rustc_hash::FxHashMap;

use super::control_flow::{erase_unreachable, fold_terminator, merge_successors, taken_target};
use super::dead_code::is_removable;
use super::record_operand::{ADDRESS, LOCATION};
use super::simplify::{fold_inst, simplify_inst};
use crate::analysis::TargetLibrary;
use crate::ir::debug_info::NodeKind;
use crate::ir::{Block, DebugRecord, Function, Inst, InstData, Md, Module, Op, Position, RecordKind, Type, Value};

/// A copy of a body. Its blocks are at the end of the function, and nothing branches to them yet.
pub struct ClonedBody {
    /// In the order of the originals, so the entry comes first.
    pub blocks: Vec<Block>,
    /// Each instruction that has a copy, with that copy.
    pub pairs: Vec<(Inst, Inst)>,
    /// Whether an alloca of no fixed size, or one outside the entry block, was copied.
    pub grows_stack: bool,
}

impl ClonedBody {
    pub fn insts(&self, module: &Module) -> Vec<Inst> {
        self.blocks.iter().flat_map(|&block| module.block_insts(block)).collect()
    }

    pub fn returns(&self, module: &Module) -> Vec<Inst> {
        let terminators = self.blocks.iter().filter_map(|&block| module.terminator(block));
        terminators.filter(|&inst| module[inst].op == Op::Ret).collect()
    }
}

/// `source` must not take the address of a block. Each name in the copy ends in `suffix`.
pub fn clone_body(module: &mut Module, source: Function, into: Function, args: &[Value], suffix: &str) -> ClonedBody {
    let values = module.args(source).map(Value::from).zip(args.iter().copied()).collect();
    let mut cloner = Cloner { module, source, into, suffix, values, grows_stack: false };
    let mut pending = Vec::from_iter(cloner.module.entry_block(source));
    while let Some(block) = pending.pop() {
        if !cloner.values.contains_key(&block.into()) {
            let branch = cloner.copy_block(block);
            pending.extend(cloner.module.targets(branch));
        }
    }
    let mut body = cloner.connect();
    for &(_, copy) in &body.pairs {
        if let Some(value) = module[copy].block().and_then(|_| simplify_inst(module, copy)) {
            module.replace_all_uses(copy, value);
            if is_removable(module, copy, &TargetLibrary::NONE) {
                module.erase(copy);
            }
        }
    }
    body.blocks.iter().for_each(|&block| fold_terminator(module, block));
    erase_unreachable(module, &body.blocks);
    body.blocks.iter().for_each(|&block| merge_successors(module, block));
    body.blocks.retain(|&block| module.owner(block).is_some());
    body.pairs.retain(|&(_, copy)| module[copy].block().is_some());
    body
}

struct Cloner<'a> {
    module: &'a mut Module,
    source: Function,
    into: Function,
    suffix: &'a str,
    /// What stands for each argument, block and instruction that has been reached.
    values: FxHashMap<Value, Value>,
    grows_stack: bool,
}

impl Cloner<'_> {
    fn derived_name(&self, original: impl Into<Value> + Copy) -> Vec<u8> {
        self.module.name_symbol(original).map_or(Vec::new(), |_| self.module.name_with(original, self.suffix))
    }

    /// Returns the new terminator. Like the phis, it still names the original's values and blocks.
    fn copy_block(&mut self, original: Block) -> Inst {
        let block = self.module.add_block(self.into, self.derived_name(original), None);
        self.values.insert(original.into(), block.into());
        let mut records = Vec::new();
        for inst in self.module.block_insts(original).collect::<Vec<_>>() {
            records.extend_from_slice(self.module.debug_records(inst));
            let Some(copy) = self.copy_inst(inst) else { continue };
            self.module.insert(copy, Position::End(block));
            self.module.set_name(copy, self.derived_name(inst));
            self.values.insert(inst.into(), copy.into());
            if !records.is_empty() {
                *self.module.debug_records_mut(copy) = std::mem::take(&mut records);
            }
            if let Op::Alloca(_) = self.module[inst].op {
                let is_fixed = self.module.big_int_value(self.module.operand(inst, 0)).is_some();
                self.grows_stack |= !is_fixed || self.module.entry_block(self.source) != Some(original);
            }
        }
        self.module.terminator(block).expect("a terminator is always copied")
    }

    /// `None` if the instruction needs no copy.
    fn copy_inst(&mut self, inst: Inst) -> Option<Inst> {
        let InstData { op, flags, debug_loc, attachments, place, .. } = self.module[inst];
        if op == Op::Phi || op.is_terminator() {
            let condition = self.module.operands(inst).first().and_then(|&condition| self.mapped(condition));
            let Some(target) = condition.and_then(|condition| taken_target(self.module, inst, condition)) else {
                return Some(self.module.clone_inst(inst));
            };
            let jump = self.module.new_inst(Op::Br, Type::VOID, &[target.into()]);
            (self.module[jump].debug_loc, self.module[jump].place) = (debug_loc, place);
            return Some(jump);
        }
        if self.module.called_intrinsic_name(inst) == "llvm.fake.use" {
            return None;
        }
        let mut operands = smallvec::SmallVec::<[Value; 4]>::from_slice(self.module.operands(inst));
        operands.iter_mut().for_each(|operand| *operand = self.operand(*operand));
        let copy = self.module.new_inst(op, self.module.type_of(inst), &operands);
        let data = &mut self.module[copy];
        (data.flags, data.debug_loc, data.attachments, data.place) = (flags, debug_loc, attachments, place);
        let folded = fold_inst(self.module, copy, self.into);
        let Some(constant) = folded.filter(|_| is_removable(self.module, copy, &TargetLibrary::NONE)) else {
            return Some(copy);
        };
        self.module.erase(copy);
        self.values.insert(inst.into(), constant);
        None
    }

    /// `None` for a value whose block was not reached.
    fn mapped(&self, value: Value) -> Option<Value> {
        if value.is_constant() { Some(value) } else { self.values.get(&value).copied() }
    }

    fn operand(&mut self, value: Value) -> Value {
        match self.module.value_as_md(value) {
            Some(md) => {
                let md = self.wrapped_values(md);
                self.module.md_as_value(md)
            }
            None => self.mapped(value).unwrap_or_else(|| self.module.poison(self.module.type_of(value))),
        }
    }

    /// Maps a wrapped value or a `DIArgList`. If one of its values has no copy, they all become poison.
    fn wrapped_values(&mut self, md: Md) -> Md {
        let is_list = self.module.node_kind(md) == Some(NodeKind::ArgList);
        let wrappers = if is_list { self.module.md_operands(md).to_vec() } else { vec![Some(md)] };
        let values: Vec<_> = wrappers.iter().filter_map(|&wrapper| self.module.md_wrapped(wrapper?)).collect();
        let is_lost = values.iter().any(|&value| self.mapped(value).is_none());
        let mut wrappers = Vec::new();
        for value in values {
            let copy = self.mapped(value).filter(|_| !is_lost);
            let copy = copy.unwrap_or_else(|| self.module.poison(self.module.type_of(value)));
            wrappers.push(Some(self.module.md_value(copy)));
        }
        if is_list {
            self.module.md_node(NodeKind::ArgList, &wrappers, &[])
        } else {
            wrappers.pop().flatten().unwrap_or(md)
        }
    }

    /// Maps what could not be mapped until every block was copied: terminators, phis and debug records.
    fn connect(mut self) -> ClonedBody {
        let copy_of = |block: Block| self.mapped(block.into())?.as_block();
        let blocks: Vec<_> = self.module.blocks(self.source).filter_map(copy_of).collect();
        let pair = |inst: Inst| Some((inst, self.mapped(inst.into())?.as_inst()?));
        let pairs: Vec<_> = self.module.function_insts(self.source).filter_map(pair).collect();
        for &(_, copy) in &pairs {
            if self.module[copy].op.is_terminator() {
                for index in 0..self.module.operands(copy).len() {
                    let operand = self.operand(self.module.operand(copy, index));
                    self.module.set_operand(copy, index, operand);
                }
            }
            if !self.module.debug_records(copy).is_empty() {
                let mut records = std::mem::take(self.module.debug_records_mut(copy));
                records.iter_mut().for_each(|record| self.connect_record(record));
                *self.module.debug_records_mut(copy) = records;
            }
        }
        for &block in &blocks {
            self.module.phis(block).collect::<Vec<_>>().into_iter().for_each(|phi| self.connect_phi(phi, block));
        }
        ClonedBody { blocks, pairs, grows_stack: self.grows_stack }
    }

    fn connect_record(&mut self, record: &mut DebugRecord) {
        let slots: &[usize] = match record.kind {
            RecordKind::Label => &[],
            RecordKind::Assign => &[LOCATION, ADDRESS],
            _ => &[LOCATION],
        };
        slots.iter().for_each(|&slot| record.operands[slot] = self.wrapped_values(record.operands[slot]));
    }

    /// Drops the edges from blocks that were not copied, then those from blocks that now branch elsewhere.
    fn connect_phi(&mut self, phi: Inst, block: Block) {
        for index in (0..self.module.operands(phi).len()).rev() {
            match self.mapped(self.module.phi_blocks(phi)[index].into()).and_then(Value::as_block) {
                Some(from) => {
                    let value = self.operand(self.module.operand(phi, index));
                    self.module.set_operand(phi, index, value);
                    self.module.phi_blocks_mut(phi)[index] = from;
                }
                None => self.module.remove_incoming(phi, index),
            }
        }
        if self.module.predecessors(block).count() == self.module.operands(phi).len() {
            return;
        }
        let mut surplus = std::collections::BTreeMap::<Block, isize>::new();
        self.module.phi_blocks(phi).iter().for_each(|&from| *surplus.entry(from).or_default() += 1);
        self.module.predecessors(block).for_each(|from| *surplus.entry(from).or_default() -= 1);
        for (from, count) in surplus {
            (0..count).for_each(|_| super::control_flow::remove_edge(self.module, phi, from));
        }
    }
}
