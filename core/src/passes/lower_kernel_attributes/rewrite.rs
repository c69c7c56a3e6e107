//! Applies a function's promises to the loads from one base pointer.
//!
//! A folded load or comparison loses its uses and stays, for `dce` to delete.

use rustc_hash::FxHashMap;

use super::promises::Promises;
use super::survey::{Load, Quantity, Source};
use crate::Diagnostic;
use crate::ir::{AttachmentKind, BinOp, Builder, CastOp, Flags, Inst, IntPredicate, Module, Op, Type, Value};

const GROUP_IDS: [&str; 3] = ["llvm.amdgcn.workgroup.id.x", "llvm.amdgcn.workgroup.id.y", "llvm.amdgcn.workgroup.id.z"];

/// What became of a load. Of several that befall one load, the greatest is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rewrite {
    /// It is the load that the pass took for its field, but nothing applied.
    Taken,
    /// It got a `!range` that ends with this count.
    Bounded(u32),
    /// `id < block_count` became true.
    NeverLastGroup,
    /// `min(grid_size - id * group_size, group_size)` became the group size.
    NeverPartial,
    /// `grid_size / group_size` became a load of the block count.
    DivisionReplaced,
    /// Its type cannot hold the required size.
    NotAnInteger,
    Folded(u64),
}

pub(super) struct Rewriter<'m> {
    pub module: &'m mut Module,
    findings: &'m mut Vec<Diagnostic>,
    pub rewrites: FxHashMap<Inst, Rewrite>,
    pub changed: bool,
    /// LLVM reports a change for each replacement, even of a value with no use, and none for a new `!range`.
    pub reported: bool,
}

impl<'m> Rewriter<'m> {
    pub fn new(module: &'m mut Module, findings: &'m mut Vec<Diagnostic>) -> Self {
        Self { module, findings, rewrites: FxHashMap::default(), changed: false, reported: false }
    }

    pub fn apply(&mut self, base: Inst, source: Source, loads: &[Load], promises: &Promises) {
        // Of several loads of one field, LLVM keeps the one that it meets last.
        let mut taken = [[None; 3]; 4];
        for load in loads.iter().filter(|load| load.obstacle.is_none()) {
            let Some(field) = load.field else { continue };
            taken[field.quantity as usize][field.dimension] = Some(load.inst);
            if let (Quantity::BlockCount, Some(bound)) = (field.quantity, promises.max_groups[field.dimension]) {
                self.bound(load.inst, bound);
            }
        }
        taken.iter().flatten().flatten().for_each(|&load| self.note(load, Rewrite::Taken));
        let each = |quantity: Quantity| {
            (0..3).filter_map(move |dimension| Some((dimension, taken[quantity as usize][dimension]?)))
        };
        if promises.uniform {
            each(Quantity::BlockCount).for_each(|(dimension, count)| self.fold_last_group_tests(count, dimension));
            each(Quantity::Remainder).for_each(|(_, remainder)| self.fold(remainder, 0));
            for (dimension, group_size) in each(Quantity::GroupSize) {
                if let Some(grid_size) = taken[Quantity::GridSize as usize][dimension] {
                    let required = promises.group_size.map(|sizes| sizes[dimension]);
                    self.fold_partial_group_sizes(group_size, grid_size, dimension, required);
                }
            }
        }
        if source == Source::ImplicitArguments {
            each(Quantity::GroupSize).for_each(|(dimension, size)| self.replace_divisions(base, size, dimension));
        }
        if let Some(sizes) = promises.group_size {
            each(Quantity::GroupSize).for_each(|(dimension, size)| self.fold_group_size(size, sizes[dimension]));
        }
    }

    fn note(&mut self, load: Inst, rewrite: Rewrite) {
        self.rewrites.entry(load).and_modify(|known| *known = rewrite.max(*known)).or_insert(rewrite);
    }

    fn replace(&mut self, inst: Inst, value: Value) {
        self.changed |= self.module.is_used(inst) || self.module.is_used_by_metadata(inst);
        self.reported = true;
        self.module.replace_all_uses(inst, value);
    }

    fn users(&self, inst: Inst) -> Vec<Inst> {
        self.module.users(inst).filter_map(Value::as_inst).collect()
    }

    fn warn(&mut self, inst: Inst, message: &str, cause: String, remedy: &str) {
        self.findings.push(Diagnostic::warning(message).at(self.module[inst].place).because(cause).remedy(remedy));
    }

    fn bound(&mut self, count: Inst, most: u32) {
        if self.module.type_of(count) == Type::I32 {
            let ends = [1, i64::from(most) + 1].map(|end| self.module.md_int(Type::I32, end));
            let range = Some(self.module.md_tuple(&ends));
            self.changed |= self.module.attachment(count, AttachmentKind::RANGE) != range;
            self.module.set_attachment(count, AttachmentKind::RANGE, range);
            self.note(count, Rewrite::Bounded(most));
        }
    }

    fn fold(&mut self, load: Inst, number: u64) {
        let ty = self.module.type_of(load);
        let constant = if number == 0 { self.module.const_null(ty) } else { self.module.const_int(ty, number as i64) };
        self.replace(load, constant);
        self.note(load, Rewrite::Folded(number));
    }

    fn fold_group_size(&mut self, load: Inst, size: u64) {
        let (ty, remedy) = (self.module.type_of(load), "load the size as an i16");
        if !self.module.types.is_int_or_vector(ty) {
            let cause = "it puts an integer in the place of this load, whatever the load's type".into();
            self.warn(load, "LLVM 22 builds invalid IR here, and `opt` aborts", cause, remedy);
            return self.note(load, Rewrite::NotAnInteger);
        }
        if self.module.types.fixed_vector_len(ty).is_some_and(|lanes| lanes > 1) {
            let cause = format!("it puts the size {size} into every lane, where memory holds a part of it in each");
            self.warn(load, "LLVM 22 folds this load to the wrong value", cause, remedy);
        }
        self.fold(load, size);
    }

    fn is_group_id(&self, value: Value, dimension: usize) -> bool {
        self.module.called_intrinsic_name(value) == GROUP_IDS[dimension]
    }

    /// The two operands of an instruction with this operation.
    fn operands_if(&self, value: Value, op: Op) -> Option<[Value; 2]> {
        self.module.operands(value).try_into().ok().filter(|_| self.module.op_of(value) == Some(op))
    }

    /// With no partial group, every ID is below the count of full groups.
    fn fold_last_group_tests(&mut self, count: Inst, dimension: usize) {
        for test in self.users(count) {
            let either_sign = self.module[test].flags.contains(Flags::SAMESIGN);
            let compared = |predicate| self.operands_if(test.into(), Op::ICmp(predicate));
            let less = compared(IntPredicate::Ult).or(compared(IntPredicate::Slt).filter(|_| either_sign));
            if less.is_some_and(|[id, _]| self.is_group_id(id, dimension)) {
                let yes = self.module.const_bool(true);
                self.replace(test, yes);
                self.note(count, Rewrite::NeverLastGroup);
            }
        }
    }

    /// With no partial group, a full group's worth of the grid always remains.
    fn fold_partial_group_sizes(&mut self, group_size: Inst, grid_size: Inst, dimension: usize, required: Option<u64>) {
        for wide in self.users(group_size) {
            if self.module[wide].op != Op::Cast(CastOp::ZExt) {
                continue;
            }
            for minimum in self.users(wide) {
                let matches = || {
                    let [remaining, limit] = self.unsigned_minimum(minimum)?;
                    let [grid, start] = self.operands_if(remaining, Op::Binary(BinOp::Sub))?;
                    let [id, step] = self.operands_if(start, Op::Binary(BinOp::Mul))?;
                    Some(
                        [limit, step] == [wide.into(); 2]
                            && grid == grid_size.into()
                            && self.is_group_id(id, dimension),
                    )
                };
                if matches() == Some(true) {
                    let ty = self.module.type_of(minimum);
                    let size = required.map_or(wide.into(), |size| self.module.const_int(ty, size as i64));
                    self.replace(minimum, size);
                    [group_size, grid_size].into_iter().for_each(|load| self.note(load, Rewrite::NeverPartial));
                }
            }
        }
    }

    /// The operands of `llvm.umin`, or of the comparison of a `select` that picks the lesser.
    fn unsigned_minimum(&self, inst: Inst) -> Option<[Value; 2]> {
        use IntPredicate::*;
        if self.module.called_intrinsic_name(inst) == "llvm.umin" {
            return self.module.call_args(inst).try_into().ok();
        }
        let (Op::Select, &[condition, yes, no]) = (self.module[inst].op, self.module.operands(inst)) else {
            return None;
        };
        let picked = match self.module.op_of(condition)? {
            Op::ICmp(Ult | Ule) => [yes, no],
            Op::ICmp(Ugt | Uge) => [no, yes],
            _ => return None,
        };
        (self.module.operands(condition) == picked).then_some(picked)
    }

    /// Older device libraries count the groups by dividing the dispatch packet's grid size.
    fn replace_divisions(&mut self, base: Inst, group_size: Inst, dimension: usize) {
        let wanted = Source::DispatchPacket.offset_of(Quantity::GridSize, dimension);
        let count_offset = Source::ImplicitArguments.offset_of(Quantity::BlockCount, dimension);
        let Some(count_offset) = count_offset.filter(|_| self.module.type_of(group_size) == Type::I16) else { return };
        for user in self.users(group_size) {
            // Only the newest use of a widened size is tried.
            let widened = self.module[user].op == Op::Cast(CastOp::ZExt);
            let division = self.module.users(user).next().and_then(Value::as_inst).filter(|_| widened).unwrap_or(user);
            let Some((load, address)) = self.divided_packet_load(division) else { continue };
            if self.module.uint_value(self.module.operand(address, 1)) != wanted.map(i64::cast_unsigned) {
                continue;
            }
            self.warn_of_faults(division, load, self.module.gep_constant_offset(address) == wanted);
            let mut builder = Builder::before(self.module, division);
            let offset = builder.const_int(Type::I64, count_offset);
            let pointer = builder.gep(Type::I8, &[base.into(), offset], Flags::INBOUNDS, "");
            let count = builder.load(Type::I32, pointer, None, "");
            let empty = Some(builder.md_tuple(&[]));
            for kind in [AttachmentKind::INVARIANT_LOAD, AttachmentKind::NOUNDEF] {
                builder.set_attachment(count, kind, empty);
            }
            let count = builder.int_cast(count.into(), builder.type_of(division), false, "");
            self.replace(division, count);
            self.module.erase(division);
            self.changed = true;
            [group_size, load].into_iter().for_each(|load| self.note(load, Rewrite::DivisionReplaced));
        }
    }

    /// The load that a `udiv` divides, and its address, if that is one index away from the dispatch packet.
    fn divided_packet_load(&self, division: Inst) -> Option<(Inst, Inst)> {
        let module = &*self.module;
        let [dividend, _] = self.operands_if(division.into(), Op::Binary(BinOp::UDiv))?;
        let is_widened = module.op_of(dividend) == Some(Op::Cast(CastOp::ZExt));
        let load = if is_widened { module.operand(dividend, 0) } else { dividend }.as_inst()?;
        let address = module.accessed_pointer(load).filter(|_| matches!(module[load].op, Op::Load(_)))?.as_inst()?;
        let (Op::Gep(_), &[packet, _]) = (module[address].op, module.operands(address)) else { return None };
        (module.called_intrinsic_name(packet) == Source::DispatchPacket.intrinsic()).then_some((load, address))
    }

    /// LLVM checks neither the type that the index counts in, nor the width of the division.
    fn warn_of_faults(&mut self, division: Inst, load: Inst, reads_grid_size: bool) {
        if !reads_grid_size {
            let cause = "it takes the index for a count of bytes, but this load does not read the grid size".into();
            self.warn(
                load,
                "LLVM 22 wrongly replaces a division with the block count",
                cause,
                "index the packet in i8",
            );
        }
        if self.module.types.primitive_bits(self.module.type_of(division)) < 32 {
            let cause = "it widens the 32-bit block count to this narrower type".into();
            self.warn(division, "LLVM 22 builds invalid IR here, and `opt` aborts", cause, "divide in 32 bits or more");
        }
    }
}
