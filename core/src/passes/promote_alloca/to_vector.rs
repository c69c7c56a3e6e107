//! Turns the loads and stores of an alloca into operations on a vector in SSA form.
//!
//! Each block is rewritten on its own. A *placeholder* stands for the vector at the start of a block until all the
//! blocks are done and the phis can be placed.

use rustc_hash::FxHashMap;

use super::FaultKind;
use super::faults::Flaw;
use super::reinterpret::{self, address_type};
use super::vector::{Access, Offset, VectorForm};
use crate::ir::{BinOp, Block, Builder, Inst, Module, Op, Position, Type, Value};
use crate::passes::util::simplify::build;
use crate::passes::util::ssa_update::SsaUpdater;

/// Rewrites the allocas of one function.
#[derive(Default)]
pub(super) struct Rewriter {
    /// What took the place of each load and placeholder. An index that was noted earlier may be one of those loads.
    successors: FxHashMap<Value, Value>,
    /// The order of the accesses, in the blocks that have been met so far.
    ranks: FxHashMap<Inst, usize>,
}

impl Rewriter {
    pub fn promote(&mut self, module: &mut Module, alloca: Inst, form: &VectorForm) -> Vec<Flaw> {
        let accesses = self.block_by_block(module, form);
        let mut after_allocas = std::iter::successors(Some(alloca), |&inst| module[inst].next());
        let start = after_allocas.find(|&inst| !matches!(module[inst].op, Op::Alloca(_))).unwrap_or(alloca);
        let mut pass = AllocaRewriter {
            builder: Builder::before(module, start),
            successors: &mut self.successors,
            form,
            alloca,
            access: alloca,
            ssa: SsaUpdater::new(form.ty, "promotealloca"),
            placeholders: Vec::new(),
            indices: FxHashMap::default(),
            flaws: Vec::new(),
        };
        let initial = pass.arbitrary_vector("");
        pass.builder.take_name(initial, alloca);
        pass.ssa.define(pass.builder.block_of(alloca), initial.into());
        accesses.into_iter().for_each(|(inst, access)| pass.rewrite(inst, access));
        pass.finish()
    }

    /// The blocks come in the order of their first accesses in the form, and each block's accesses in its own order.
    fn block_by_block(&mut self, module: &Module, form: &VectorForm) -> Vec<(Inst, Access)> {
        let mut turns = FxHashMap::<Block, usize>::default();
        for (turn, &(inst, _)) in form.accesses.iter().enumerate() {
            let block = module.block_of(inst);
            turns.entry(block).or_insert(turn);
            if !self.ranks.contains_key(&inst) {
                let may_be_access = |&inst: &Inst| matches!(module[inst].op, Op::Load(_) | Op::Store(_) | Op::Call(_));
                self.ranks.extend(module.block_insts(block).filter(may_be_access).zip(0..));
            }
        }
        let mut accesses = form.accesses.clone();
        accesses.sort_by_cached_key(|&(inst, _)| (turns[&module.block_of(inst)], self.ranks[&inst]));
        accesses
    }
}

struct AllocaRewriter<'a> {
    builder: Builder<'a>,
    successors: &'a mut FxHashMap<Value, Value>,
    form: &'a VectorForm,
    alloca: Inst,
    /// The one that is being rewritten.
    access: Inst,
    ssa: SsaUpdater,
    placeholders: Vec<Inst>,
    /// The lane of each pointer, once it has been built.
    indices: FxHashMap<Value, Value>,
    flaws: Vec<Flaw>,
}

/// Accesses.
impl AllocaRewriter<'_> {
    fn rewrite(&mut self, inst: Inst, access: Access) {
        self.access = inst;
        self.builder.move_to(Position::Before(inst));
        let written = match access {
            Access::Load => {
                let value = self.load();
                return self.replace(inst, value);
            }
            Access::ObjectSize => {
                let (ty, size) = (self.builder.type_of(inst), self.builder.types.alloc_size(self.form.ty));
                let size = self.builder.const_int(ty, size as i64);
                return self.replace(inst, size);
            }
            Access::Store => self.store(),
            Access::Fill => self.fill(),
            Access::Copy { to, from, count } => self.copy(to, from, count),
        };
        self.ssa.define(self.builder.block_of(inst), written);
    }

    fn load(&mut self) -> Value {
        let (vector, ty) = (self.current(), self.builder.type_of(self.access));
        let index = self.index_of(self.builder.operand(self.access, 0));
        if self.is_whole(index, ty) {
            return self.convert(vector, ty, [ty, self.form.ty]);
        }
        let Some((part, count)) = self.part_type(ty) else {
            let element = self.extract(vector, index);
            return self.cast_along(element, &[ty]);
        };
        let part_size = self.size_of(part);
        let is_aligned = self.builder[self.access].op.access().is_some_and(|access| access.align.bytes() >= part_size);
        let is_variable = self.builder.int_value(index).is_none();
        if is_variable && is_aligned && count.is_power_of_two() && self.len().is_multiple_of(count) {
            // One wide lane, in place of a variable index for each narrow one.
            let (wide, len) = (self.builder.types.int(part_size as u32 * 8), self.len() / count);
            let regrouped_type = self.builder.types.vector(wide, len, false);
            if self.builder.types.is_ptr(self.element()) && !vector.is_constant() {
                self.note(FaultKind::InvalidCast, self.access);
            }
            let regrouped = self.cast_along(vector, &[regrouped_type]);
            let wide_index = self.with_constant(BinOp::LShr, index, count.ilog2());
            let element = self.extract(regrouped, wide_index);
            return self.cast_along(element, &[ty]);
        }
        let mut gathered = self.builder.poison(part);
        for lane in 0..count {
            let source = self.with_constant(BinOp::Add, index, lane);
            let (element, target) = (self.extract(vector, source), self.builder.const_int(Type::I64, lane.into()));
            gathered = self.insert(gathered, element, target, "");
        }
        self.convert(gathered, ty, [ty, part])
    }

    fn store(&mut self) -> Value {
        let index = self.index_of(self.builder.operand(self.access, 1));
        let value = self.builder.operand(self.access, 0);
        let ty = self.builder.type_of(value);
        if self.is_whole(index, ty) {
            return self.convert(value, self.form.ty, [ty, self.form.ty]);
        }
        let Some((part, count)) = self.part_type(ty) else {
            let (element, vector) = (self.cast_along(value, &[self.element()]), self.current());
            return self.insert(vector, element, index, "");
        };
        let (elements, mut vector) = (self.convert(value, part, [part, ty]), self.current());
        for lane in 0..count.min(self.len()) {
            let (target, source) =
                (self.with_constant(BinOp::Add, index, lane), self.builder.const_int(Type::I64, lane.into()));
            let element = self.extract(elements, source);
            vector = self.insert(vector, element, target, "");
        }
        vector
    }

    fn fill(&mut self) -> Value {
        let (mut value, element) = (self.builder.operand(self.access, 1), self.element());
        if let size @ 2.. = self.size_of(element) {
            let bytes = self.splat(value, size as u32);
            value = self.convert(bytes, element, [element; 2]);
        }
        self.splat(value, self.len())
    }

    fn copy(&mut self, to: u32, from: u32, count: u32) -> Value {
        let (vector, len) = (self.current(), self.len());
        let mut pick = |lane: u32| {
            let is_written = (to..to.wrapping_add(count)).contains(&lane);
            match if is_written { from.saturating_add(lane - to) } else { lane } {
                source if source < len => self.builder.const_int(Type::I32, source.into()),
                _ => self.builder.poison(Type::I32),
            }
        };
        let lanes: Vec<_> = (0..len).map(&mut pick).collect();
        let mask_type = self.builder.types.vector(Type::I32, len, false);
        let mask = self.builder.const_aggregate(mask_type, &lanes);
        self.shuffle(vector, mask, "")
    }

    /// Whether an access of this type at this lane is one of the whole vector.
    fn is_whole(&self, index: Value, ty: Type) -> bool {
        self.builder.is_null(index) && self.size_of(ty) == self.size_of(self.form.ty)
    }

    /// For an access of a vector, the vector of the alloca's own elements that has its size, and that one's length.
    fn part_type(&mut self, accessed: Type) -> Option<(Type, u32)> {
        let (element, count) = (self.element(), (self.size_of(accessed) / self.size_of(self.element())) as u32);
        self.builder.types.is_vector(accessed).then(|| (self.builder.types.vector(element, count, false), count))
    }

    /// The lane that a pointer means. It is built once, before the `getelementptr`.
    fn index_of(&mut self, pointer: Value) -> Value {
        let pointer = self.builder.strip_pointer_casts(pointer);
        if let Some(&index) = self.indices.get(&pointer) {
            return index;
        }
        let Offset { variable, constant } = self.form.lanes[&pointer];
        let width = self.builder.data_layout().index_bits(self.builder.address_space_of(pointer).unwrap_or_default());
        let index = match variable.zip(pointer.as_inst()) {
            Some(((value, stride), gep)) => {
                let value = self.still_there(value);
                if width != 32 && (stride, constant) != (1, 0) {
                    self.note(FaultKind::MixedIndexTypes, gep);
                }
                let mut builder = Builder::before(&mut self.builder, gep);
                let mut index = builder.int_cast(value, Type::I32, true, "");
                for (op, amount, identity) in [(BinOp::Mul, stride, 1), (BinOp::Add, constant, 0)] {
                    if amount != identity {
                        let amount = builder.const_int(Type::I32, amount);
                        index = builder.binary(op, index, amount, "");
                    }
                }
                index
            }
            None => {
                let ty = if constant == 0 { Type::I32 } else { self.builder.types.int(width) };
                self.builder.const_int(ty, constant)
            }
        };
        self.indices.insert(pointer, index);
        index
    }
}

/// The vector's value from block to block.
impl AllocaRewriter<'_> {
    fn arbitrary_vector(&mut self, name: &str) -> Inst {
        let poison = self.builder.poison(self.form.ty);
        self.builder.inst(Op::Freeze, self.form.ty, &[poison], name)
    }

    /// The vector just before the access.
    fn current(&mut self) -> Value {
        let block = self.builder.block_of(self.access);
        self.ssa.defined_in(block).unwrap_or_else(|| {
            let own = self.placeholders.last().copied().filter(|&last| self.builder.block_of(last) == block);
            let placeholder = own.unwrap_or_else(|| self.arbitrary_vector("promotealloca.placeholder"));
            self.placeholders.extend(own.is_none().then_some(placeholder));
            placeholder.into()
        })
    }

    fn replace(&mut self, old: Inst, new: Value) {
        self.builder.replace_all_uses(old, new);
        self.successors.insert(old.into(), new);
    }

    /// Follows a chain of replacements to its end. One that has no end lies in unreachable code.
    fn last_successor(&mut self, value: Value) -> Value {
        let chain = std::iter::successors(Some(value), |value| self.successors.get(value).copied());
        let chain: Vec<_> = chain.take(self.successors.len() + 1).collect();
        let end = chain.last().copied().filter(|end| !self.successors.contains_key(end));
        let end = end.unwrap_or_else(|| {
            let ty = self.builder.type_of(value);
            self.builder.poison(ty)
        });
        self.successors.extend(chain.into_iter().filter(|&link| link != end).map(|link| (link, end)));
        end
    }

    /// `value`, or its successor if it went with an earlier alloca.
    fn still_there(&mut self, value: Value) -> Value {
        let Some(erased) = value.as_inst().filter(|&inst| self.builder[inst].block().is_none()) else { return value };
        self.note(FaultKind::DeletedValue, erased);
        self.last_successor(value)
    }

    /// Erases a replaced instruction. Values that were noted before it was replaced may have brought it new uses.
    fn retire(&mut self, inst: Inst) {
        if self.builder.is_used(inst) {
            let successor = self.last_successor(inst.into());
            self.builder.replace_all_uses(inst, successor);
        }
        self.builder.erase(inst);
    }

    fn finish(mut self) -> Vec<Flaw> {
        let placeholders = std::mem::take(&mut self.placeholders);
        for &placeholder in &placeholders {
            let block = self.builder.block_of(placeholder);
            let value = self.ssa.value_at_start(&mut self.builder, block);
            self.replace(placeholder, value);
        }
        placeholders.into_iter().for_each(|placeholder| self.retire(placeholder));
        for &(inst, _) in &self.form.accesses {
            if self.builder.is_used(inst) {
                self.note(FaultKind::DeletedValue, inst);
            }
            self.retire(inst);
        }
        for &inst in self.form.leftovers.iter().rev() {
            // Only assumptions can still use it, and they now assume nothing.
            if self.builder.type_of(inst) == Type::I1 {
                let truth = self.builder.const_bool(true);
                self.builder.replace_uses_if(inst, truth, |_, _| true);
            }
            self.builder.erase(inst);
        }
        self.builder.erase(self.alloca);
        self.flaws
    }

    fn note(&mut self, kind: FaultKind, inst: Inst) {
        if self.flaws.iter().all(|flaw| flaw.kind != kind) {
            self.flaws.push(Flaw { kind, inst });
        }
    }
}

/// Operations, each simplified where it can be.
impl AllocaRewriter<'_> {
    fn element(&self) -> Type {
        self.builder.types.scalar(self.form.ty)
    }

    fn len(&self) -> u32 {
        self.builder.types.fixed_vector_len(self.form.ty).unwrap_or_default()
    }

    fn size_of(&self, ty: Type) -> u64 {
        self.builder.types.layout(ty).store_size()
    }

    fn with_constant(&mut self, op: BinOp, index: Value, amount: u32) -> Value {
        let ty = self.builder.type_of(index);
        let amount = self.builder.const_int(ty, amount.into());
        build(&mut self.builder, Op::Binary(op), ty, &[index, amount], "")
    }

    fn extract(&mut self, vector: Value, index: Value) -> Value {
        let ty = self.builder.types.scalar(self.builder.type_of(vector));
        build(&mut self.builder, Op::ExtractElement, ty, &[vector, index], "")
    }

    fn insert(&mut self, vector: Value, element: Value, index: Value, name: &str) -> Value {
        let ty = self.builder.type_of(vector);
        build(&mut self.builder, Op::InsertElement, ty, &[vector, element, index], name)
    }

    fn shuffle(&mut self, vector: Value, mask: Value, name: &str) -> Value {
        let ty = self.builder.type_of(vector);
        let unused = self.builder.poison(ty);
        build(&mut self.builder, Op::ShuffleVector, ty, &[vector, unused, mask], name)
    }

    fn splat(&mut self, element: Value, len: u32) -> Value {
        let module = &mut *self.builder;
        let [ty, mask_type] = [module.type_of(element), Type::I32].map(|lane| module.types.vector(lane, len, false));
        let (empty, first, mask) = (module.poison(ty), module.const_null(Type::I64), module.const_null(mask_type));
        let started = self.insert(empty, element, first, ".splatinsert");
        self.shuffle(started, mask, ".splat")
    }

    /// Goes by way of the addresses of the first of `candidates` that holds pointers.
    fn convert(&mut self, value: Value, to: Type, candidates: [Type; 2]) -> Value {
        let types = &mut self.builder.types;
        match candidates.into_iter().find(|&ty| types.is_ptr_or_vector(ty)).map(|ty| address_type(types, ty)) {
            Some(addresses) => self.cast_along(value, &[addresses, to]),
            None => self.cast_along(value, &[to]),
        }
    }

    fn cast_along(&mut self, value: Value, route: &[Type]) -> Value {
        reinterpret::along(&mut self.builder, value, route).unwrap_or_else(|| {
            // LLVM folds these before it could notice.
            if !self.builder.is_null(value) && !self.builder.is_undefined(value) {
                self.note(FaultKind::InvalidCast, self.access);
            }
            reinterpret::through_integer(&mut self.builder, value, route[route.len() - 1])
        })
    }
}
