//! Whether an alloca can be a vector, and which lane each of its pointers means.

use rustc_hash::FxHashMap;

use super::Obstacle;
use super::uses::{PointerUse, Refusal, allocated_type};
use crate::analysis::{GepStep, gep_steps};
use crate::ir::{Inst, Module, Op, Type, TypeKind, Value, sign_extend};

/// Intrinsics that only state a fact, and so can go with the alloca.
const HINTS: [&str; 10] = [
    "llvm.assume",
    "llvm.experimental.noalias.scope.decl",
    "llvm.invariant.end",
    "llvm.invariant.start",
    "llvm.lifetime.end",
    "llvm.lifetime.start",
    "llvm.pseudoprobe",
    "llvm.ptr.annotation",
    "llvm.sideeffect",
    "llvm.var.annotation",
];

pub(super) struct VectorForm {
    pub ty: Type,
    /// What reads or writes the alloca, in the order of its uses, with the copies last.
    pub accesses: Vec<(Inst, Access)>,
    /// The users that only need deleting.
    pub leftovers: Vec<Inst>,
    /// For the alloca and each `getelementptr`.
    pub lanes: FxHashMap<Value, Offset>,
}

#[derive(Clone, Copy)]
pub(super) enum Access {
    Load,
    Store,
    /// A `memset` of the whole alloca.
    Fill,
    /// A `memcpy` or `memmove` inside the alloca, in lanes.
    Copy {
        to: u32,
        from: u32,
        count: u32,
    },
    ObjectSize,
}

/// `variable * stride + constant`, in bytes or in lanes.
#[derive(Clone, Copy, Default)]
pub(super) struct Offset {
    pub variable: Option<(Value, i64)>,
    pub constant: i64,
}

pub(super) fn analyse(
    module: &mut Module,
    alloca: Inst,
    uses: &[PointerUse],
    max_registers: u32,
) -> Result<VectorForm, Refusal> {
    if let Some(found) = uses.iter().find(|found| matches!(module[found.user].op, Op::Select | Op::Phi)) {
        return Err(Obstacle::PointerChosen.at(found.user));
    }
    let ty = vector_type(module, allocated_type(module, alloca), max_registers)?;
    let lanes = FxHashMap::from_iter([(alloca.into(), Offset::default())]);
    let form = VectorForm { ty, accesses: Vec::new(), leftovers: Vec::new(), lanes };
    let mut survey = Survey { module, alloca, form, copies: Vec::new(), copy_ends: FxHashMap::default() };
    uses.iter().try_for_each(|found| survey.admit(found))?;
    survey.finish()
}

/// Nested arrays, and vectors in them, are flattened. The padding of a short vector becomes lanes too.
fn vector_type(module: &mut Module, allocated: Type, max_registers: u32) -> Result<Type, Obstacle> {
    let types = &mut module.types;
    let mut innermost = allocated;
    while let TypeKind::Array { element, .. } = types[innermost] {
        innermost = element;
    }
    let element = types.scalar(innermost);
    let is_scalar = types.is_int(element) || types.is_float(element) || types.is_ptr(element);
    if !is_scalar || element == allocated || types.layout(innermost).scalable {
        return Err(Obstacle::NotAnArray);
    }
    let bits = types.layout(element).bits;
    if bits != types.alloc_size(element) * 8 {
        return Err(Obstacle::PaddedElements);
    }
    let (count, most) =
        (types.layout(allocated).store_size() / (bits / 8), u64::from(max_registers.wrapping_mul(32)) / bits);
    match count {
        ..2 => Err(Obstacle::TooFewElements),
        _ if count > most => Err(Obstacle::TooManyElements { count, most }),
        _ => Ok(types.vector(element, count as u32, false)),
    }
}

struct Survey<'m> {
    module: &'m Module,
    alloca: Inst,
    form: VectorForm,
    /// Each copy and its length in lanes, in the order in which they were met.
    copies: Vec<(Inst, u32)>,
    /// The first lane of a copy's destination and of its source, where those lie in this alloca.
    copy_ends: FxHashMap<Inst, [Option<u32>; 2]>,
}

impl Survey<'_> {
    fn element(&self) -> Type {
        self.module.types.scalar(self.form.ty)
    }

    fn lane_size(&self) -> u64 {
        self.module.types.alloc_size(self.element())
    }

    fn size(&self) -> u64 {
        self.module.types.layout(self.form.ty).store_size()
    }

    fn admit(&mut self, found: &PointerUse) -> Result<(), Refusal> {
        let (module, user) = (self.module, found.user);
        let refuse = |obstacle: Obstacle| obstacle.at(user);
        let is_hint = |inst| HINTS.contains(&module.called_intrinsic_name(inst));
        match (module[user].op, module.called_intrinsic_name(user)) {
            (op @ (Op::Load(access) | Op::Store(access)), _) => {
                self.check_accessed_type(found).map_err(refuse)?;
                if !access.is_simple() {
                    return Err(refuse(if access.volatile { Obstacle::Volatile } else { Obstacle::Atomic }));
                }
                self.form.accesses.push((user, if matches!(op, Op::Load(_)) { Access::Load } else { Access::Store }));
            }
            (Op::Gep(_), _) => {
                let lane = self.lane_of(user, self.form.lanes[&found.pointer]).map_err(refuse)?;
                self.form.lanes.insert(user.into(), lane);
                self.form.leftovers.push(user);
            }
            (_, "llvm.memset" | "llvm.memset.inline") => {
                let length = self.length_of(user).map_err(refuse)?;
                if module.operand(user, 0) != self.alloca.into() || length != Some(self.size()) {
                    return Err(refuse(Obstacle::PartialMemset));
                }
                self.form.accesses.push((user, Access::Fill));
            }
            (_, "llvm.memcpy" | "llvm.memcpy.inline" | "llvm.memmove") => self.admit_copy(found).map_err(refuse)?,
            (_, "llvm.objectsize") => self.form.accesses.push((user, Access::ObjectSize)),
            _ if is_hint(user) && !module.is_used(user) => self.form.leftovers.push(user),
            (Op::ICmp(_), _) if module.users(user).all(|reader| reader.as_inst().is_some_and(is_hint)) => {
                self.form.leftovers.push(user);
            }
            _ => return Err(found.unsupported(module)),
        }
        Ok(())
    }

    /// An access takes the whole alloca, a whole number of lanes as a vector, or one lane.
    fn check_accessed_type(&self, found: &PointerUse) -> Result<(), Obstacle> {
        let types = &self.module.types;
        let (ty, element) = (self.module.accessed_type(found.user).unwrap_or(Type::VOID), self.element());
        if types.is_aggregate(ty) {
            return Err(Obstacle::AggregateAccess);
        }
        let layout = types.layout(ty);
        let is_whole =
            layout.store_size() == self.size() && self.module.strip_pointer_casts(found.pointer) == self.alloca.into();
        let is_address_of = |int: Type, pointer: Type| {
            let is_integral = |space| !types.data_layout().is_non_integral(space);
            types.is_int(int) && types.address_space(pointer).is_some_and(is_integral)
        };
        let fits = if types.is_vector(ty) {
            layout.bits.is_multiple_of(8 * self.lane_size())
        } else {
            let are_numbers = types.primitive_bits(ty) > 0 && !types.is_ptr(element);
            let are_alike = ty == element || are_numbers || is_address_of(ty, element) || is_address_of(element, ty);
            are_alike && layout.bits == 8 * self.lane_size()
        };
        let has_bits = types.primitive_bits(ty) > 0 || types.is_ptr_or_vector(ty);
        if (is_whole || fits) && has_bits && !layout.scalable { Ok(()) } else { Err(Obstacle::AccessType) }
    }

    /// The constant length of a `memset` or a copy.
    fn length_of(&self, call: Inst) -> Result<Option<u64>, Obstacle> {
        let is_volatile = !self.module.is_null(self.module.operand(call, 3));
        if is_volatile { Err(Obstacle::Volatile) } else { Ok(self.module.uint_value(self.module.operand(call, 2))) }
    }

    fn admit_copy(&mut self, found: &PointerUse) -> Result<(), Obstacle> {
        let length = self.length_of(found.user)?.ok_or(Obstacle::VariableCopy)?;
        if !length.is_multiple_of(self.lane_size()) {
            return Err(Obstacle::UnevenOffset);
        }
        let Offset { variable: None, constant } = self.form.lanes[&found.pointer] else {
            return Err(Obstacle::VariableCopy);
        };
        if !self.copy_ends.contains_key(&found.user) {
            self.copies.push((found.user, (length / self.lane_size()) as u32));
        }
        let end = self.copy_ends.entry(found.user).or_default().get_mut(found.operand).ok_or(Obstacle::Call)?;
        *end = Some(constant as u32);
        Ok(())
    }

    fn finish(mut self) -> Result<VectorForm, Refusal> {
        for (copy, count) in self.copies {
            let [Some(to), Some(from)] = self.copy_ends[&copy] else {
                return Err(Obstacle::CopyWithOtherObject.at(copy));
            };
            self.form.accesses.push((copy, Access::Copy { to, from, count }));
        }
        Ok(self.form)
    }

    /// `base` is the lane of its pointer operand.
    fn lane_of(&self, gep: Inst, base: Offset) -> Result<Offset, Obstacle> {
        let (module, lane_size) = (self.module, self.lane_size() as i64);
        let mut bytes = base.map(|lanes| lanes.wrapping_mul(lane_size));
        for GepStep { index, outer, ty, field_offset } in gep_steps(module, gep.into()) {
            if !module.types.is_int(module.type_of(index)) {
                return Err(Obstacle::OtherUse);
            }
            let layout = module.types.layout(ty);
            let is_lane = outer.is_some_and(|outer| module.types.is_vector(outer));
            let stride = if is_lane { layout.store_size() } else { layout.alloc_size } as i64;
            match (module.int_value(index), bytes.variable) {
                (Some(0), _) => {}
                _ if layout.scalable => return Err(Obstacle::UnevenOffset),
                (Some(count), _) => {
                    let step = field_offset.map_or(count.wrapping_mul(stride), |start| start as i64);
                    bytes.constant = bytes.constant.wrapping_add(step);
                }
                (None, _) if stride == 0 => {}
                (None, None) => bytes.variable = Some((index, stride)),
                (None, Some((same, earlier))) if same == index => {
                    bytes.variable = Some((index, earlier.wrapping_add(stride)));
                }
                (None, Some(_)) => return Err(Obstacle::SeveralIndices),
            }
        }
        let width = module.data_layout().index_bits(module.address_space_of(gep).unwrap_or_default());
        let bytes = bytes.map(|amount| sign_extend(amount, width));
        let is_even = bytes.constant % lane_size == 0
            && bytes.variable.is_none_or(|(_, stride)| stride != 0 && stride % lane_size == 0);
        if is_even { Ok(bytes.map(|amount| amount / lane_size)) } else { Err(Obstacle::UnevenOffset) }
    }
}

impl Offset {
    fn map(self, change: impl Fn(i64) -> i64) -> Self {
        let variable = self.variable.map(|(value, stride)| (value, change(stride)));
        Self { variable, constant: change(self.constant) }
    }
}
