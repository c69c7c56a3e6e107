//! Constant folding, as far as LLVM folds without a data layout when it builds a constant.

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::*;

/// Longer vectors and arrays are never taken apart, as a short text can name a huge one.
pub const MAX_EXPANDED_ELEMENTS: u64 = 1 << 16;

impl Module {
    /// The constant that an operation on constants gives: folded, or else as an expression if LLVM 22
    /// has one. `None` means that it takes an instruction.
    pub fn evaluate(&mut self, op: Op, flags: Flags, ty: Type, operands: &[Value]) -> Option<Value> {
        if !operands.iter().all(|operand| operand.is_constant()) {
            return None;
        }
        let kept = match op {
            Op::Gep(source) if self.types.layout(source).scalable => return None,
            Op::Gep(_) | Op::Binary(_) => flags,
            _ => Flags::empty(),
        };
        if op.has_constant_form() {
            Some(self.const_expr(Expr::new(op, kept), ty, operands))
        } else {
            self.fold(op, ty, operands)
        }
    }

    fn evaluate_plain(&mut self, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
        self.evaluate(op, Flags::empty(), ty, operands)
    }

    /// A simpler constant with the value of this operation on constants, if there is one.
    pub(super) fn fold(&mut self, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
        match (op, operands) {
            (Op::Cast(cast), &[value]) => self.fold_cast(cast, value, ty),
            (Op::Binary(op), &[left, right]) => self.fold_binary(op, ty, left, right),
            (Op::ICmp(predicate), &[left, right]) => self.fold_icmp(predicate, ty, left, right),
            (Op::FCmp(predicate), &[left, right]) => self.fold_fcmp(predicate, ty, left, right),
            (Op::Select, &[condition, yes, no]) => self.fold_select(ty, condition, yes, no),
            (Op::FNeg, &[value]) if self.is_undefined(value) => Some(value),
            (Op::FNeg, _) if self.types.is_vector(ty) => self.fold_lanes(op, ty, operands),
            (Op::FNeg, &[value]) => {
                Some(self.const_float(ty, float::negate(self.types.float_kind(ty)?, self.float_bits(value)?)?))
            }
            (Op::Gep(_), &[pointer, ref indices @ ..]) => self.fold_gep(ty, pointer, indices),
            (Op::ExtractElement, &[vector, index]) => self.fold_extract_element(ty, vector, index),
            (Op::InsertElement, &[vector, element, index]) => self.fold_insert_element(ty, vector, element, index),
            (Op::ShuffleVector, &[first, second, mask]) => self.fold_shuffle(ty, first, second, mask),
            (Op::ExtractValue(path), &[aggregate]) => {
                (0..self[path].len()).try_fold(aggregate, |outer, step| self.const_element(outer, self[path][step]))
            }
            (Op::InsertValue(path), &[aggregate, element]) => {
                let path = self[path].to_vec();
                self.with_element(aggregate, &path, element)
            }
            _ => None,
        }
    }

    /// Every element of a constant array, struct or fixed vector.
    pub fn const_elements(&mut self, value: Value) -> Option<Vec<Value>> {
        let ty = self.type_of(value);
        let count = self.types.element_count(ty).filter(|_| !self.types.layout(ty).scalable)?;
        let spelled_out = self.const_kind(value) == Some(ConstKind::Aggregate);
        (spelled_out || count <= MAX_EXPANDED_ELEMENTS)
            .then(|| (0..count).map(|index| self.const_element(value, index)).collect())?
    }

    fn with_element(&mut self, aggregate: Value, path: &[u64], element: Value) -> Option<Value> {
        let Some((&index, rest)) = path.split_first() else { return Some(element) };
        let mut elements = self.const_elements(aggregate)?;
        let slot = elements.get_mut(index as usize)?;
        *slot = self.with_element(*slot, rest, element)?;
        Some(self.const_aggregate(self.type_of(aggregate), &elements))
    }

    /// Applies an operation to each lane of its vector operands.
    pub(super) fn fold_lanes(&mut self, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
        let uniform = |value| matches!(self.const_kind(value), Some(ConstKind::Null | ConstKind::Splat));
        let all_uniform = operands.iter().copied().all(uniform);
        let count = if all_uniform { 1 } else { self.types.fixed_vector_len(ty)?.into() };
        if count > MAX_EXPANDED_ELEMENTS {
            return None;
        }
        let mut lanes = Vec::new();
        for lane in 0..count {
            let index = self.const_int(Type::I32, lane as i64);
            let extract = |&vector: &Value| {
                self.evaluate_plain(Op::ExtractElement, self.types.scalar(self.type_of(vector)), &[vector, index])
            };
            let scalars: Vec<_> = operands.iter().map(extract).collect::<Option<_>>()?;
            lanes.push(self.evaluate_plain(op, self.types.scalar(ty), &scalars)?);
        }
        Some(if all_uniform { self.const_splat(ty, lanes[0]) } else { self.const_aggregate(ty, &lanes) })
    }

    /// The right-hand operand that leaves the left one as it is.
    pub fn binary_identity(&mut self, op: BinOp, ty: Type) -> Option<Value> {
        use BinOp::*;
        let kind = self.types.float_kind(self.types.scalar(ty));
        match op {
            Add | Or | Xor | Sub | Shl | LShr | AShr | FSub => Some(self.const_null(ty)),
            Mul | UDiv | SDiv => Some(self.const_int(ty, 1)),
            And => Some(self.const_int(ty, -1)),
            FAdd => Some(self.const_float(ty, float::from_f64(kind?, -0.0)?)),
            FMul | FDiv => Some(self.const_float(ty, float::from_f64(kind?, 1.0)?)),
            URem | SRem | FRem => None,
        }
    }

    fn fold_binary(&mut self, op: BinOp, ty: Type, left: Value, right: Value) -> Option<Value> {
        use BinOp::*;
        let identity = self.binary_identity(op, ty);
        if op.is_commutative() && identity == Some(left) {
            return Some(right);
        }
        if identity == Some(right) {
            return Some(left);
        }
        if self.is_poison(left) || self.is_poison(right) {
            return Some(self.poison(ty));
        }
        if (self.is_undefined(left) || self.is_undefined(right)) && self.types.fixed_vector_len(ty).is_none() {
            return self.fold_binary_with_undef(op, ty, left, right);
        }
        if self.types.is_vector(ty) {
            return self.fold_lanes(Op::Binary(op), ty, &[left, right]);
        }
        if let Some(kind) = self.types.float_kind(ty) {
            return Some(
                self.const_float(ty, float::binary(op, kind, self.float_bits(left)?, self.float_bits(right)?)?),
            );
        }
        match (op, self.int_value(left), self.int_value(right)) {
            (Mul | And, _, Some(0)) | (Or, _, Some(-1)) => return Some(right),
            (UDiv | SDiv | URem | SRem, _, Some(0)) => return Some(self.poison(ty)),
            (URem | SRem, _, Some(1)) => return Some(self.const_null(ty)),
            (Shl | LShr | AShr | UDiv | SDiv | URem | SRem, Some(0), None) => return Some(left),
            _ => {}
        }
        let is_expr = |module: &Self, value| module.op_of(value).is_some();
        match (is_expr(self, left), is_expr(self, right)) {
            (false, false) => return self.fold_integers(op, ty, left, right),
            (false, true) if op.is_commutative() => return self.evaluate_plain(Op::Binary(op), ty, &[right, left]),
            _ => {}
        }
        if matches!(op, Add | Xor) && self.op_of(left) == Some(Op::Binary(op)) {
            let tail = self.evaluate_plain(Op::Binary(op), ty, &[self.operand(left, 1), right])?;
            if self.op_of(tail) != Some(Op::Binary(op)) {
                return self.evaluate_plain(Op::Binary(op), ty, &[self.operand(left, 0), tail]);
            }
        }
        if ty == Type::I1 && matches!(op, Add | Sub) {
            self.evaluate_plain(Op::Binary(Xor), ty, &[left, right])
        } else {
            None
        }
    }

    /// Picks for the undefined operand whichever value makes the result simplest.
    fn fold_binary_with_undef(&mut self, op: BinOp, ty: Type, left: Value, right: Value) -> Option<Value> {
        use BinOp::*;
        let both = self.is_undefined(left) && self.is_undefined(right);
        let odd = [left, right].iter().any(|&value| self.big_int_value(value).is_some_and(|int| int.bit(0)));
        Some(match op {
            Xor if both => self.const_null(ty),
            UDiv | SDiv | URem | SRem if self.is_null(right) => self.poison(ty),
            UDiv | SDiv | URem | SRem | Shl | LShr | AShr if self.is_undefined(right) => self.poison(ty),
            _ if both => left,
            Xor | Add | Sub => self.undef(ty),
            Mul if odd => self.undef(ty),
            Or => self.const_all_ones(ty),
            And | Mul | UDiv | SDiv | URem | SRem | Shl | LShr | AShr => self.const_null(ty),
            FSub if self.binary_identity(FAdd, ty) == Some(left) => right,
            FAdd | FSub | FMul | FDiv | FRem => {
                let quiet_nan = f64::from_bits(0x7FF8 << 48);
                self.const_float(ty, float::from_f64(self.types.float_kind(self.types.scalar(ty))?, quiet_nan)?)
            }
        })
    }

    fn fold_integers(&mut self, op: BinOp, ty: Type, left: Value, right: Value) -> Option<Value> {
        use BinOp::*;
        let bits = self.types.int_bits(ty)?;
        let read = |value| match op {
            UDiv | URem | LShr => self.big_uint_value(value).map(BigInt::from),
            _ => self.big_int_value(value),
        };
        let (a, b) = (read(left)?, read(right)?);
        let shift = || self.uint_value(right)?.to_u32().filter(|&amount| amount < bits);
        let overflows = || b == BigInt::from(-1) && a.bits() == u64::from(bits);
        let result = match op {
            Add => Some(a + b),
            Sub => Some(a - b),
            Mul => Some(a * b),
            And => Some(a & b),
            Or => Some(a | b),
            Xor => Some(a ^ b),
            UDiv | SDiv | URem | SRem if b.is_zero() || overflows() => None,
            UDiv | SDiv => Some(a / b),
            URem | SRem => Some(a % b),
            Shl => shift().map(|amount| a << amount),
            LShr | AShr => shift().map(|amount| a >> amount),
            FAdd | FSub | FMul | FDiv | FRem => return None,
        };
        Some(match result {
            Some(result) => self.const_big_int(ty, &result),
            None => self.poison(ty),
        })
    }

    fn fold_icmp(&mut self, predicate: IntPredicate, ty: Type, left: Value, right: Value) -> Option<Value> {
        use std::cmp::Ordering::{Equal, Greater, Less};
        let equality = matches!(predicate, IntPredicate::Eq | IntPredicate::Ne);
        if self.is_poison(left) || self.is_poison(right) {
            return Some(self.poison(ty));
        }
        let order = if self.is_undefined(left) || self.is_undefined(right) {
            if equality || left == right {
                return Some(self.undef(ty));
            }
            Equal
        } else if self.types.is_vector(ty) {
            return self.fold_lanes(Op::ICmp(predicate), ty, &[left, right]);
        } else if left == right {
            Equal
        } else if let (Some(a), Some(b)) = (self.big_int_value(left), self.big_int_value(right)) {
            if predicate.is_signed() { a.cmp(&b) } else { self.big_uint_value(left).cmp(&self.big_uint_value(right)) }
        } else if predicate.is_signed() {
            return None;
        } else if self.is_null(right)
            && (matches!(predicate, IntPredicate::Uge | IntPredicate::Ult) || self.is_never_null(left))
        {
            Greater
        } else if (self.is_null(left) && self.is_never_null(right))
            || (equality && self.has_own_address(left) && self.has_own_address(right))
        {
            Less
        } else {
            return None;
        };
        Some(self.const_int(ty, predicate.holds(order).into()))
    }

    /// Outside address space 0, an object may sit at address zero.
    fn is_never_null(&self, value: Value) -> bool {
        let exists =
            |global: Global| self[global].linkage != Linkage::ExternWeak && self[global].kind != GlobalKind::Alias;
        value.as_global().is_some_and(exists) && self.address_space_of(value) == Some(0)
    }

    fn has_own_address(&self, value: Value) -> bool {
        value.as_global().map(|global| &self[global]).is_some_and(|data| {
            let takes_room = data.kind == GlobalKind::Function || self.types.alloc_size(data.value_type) > 0;
            let mergeable = data.linkage.is_interposable() || data.unnamed_addr == Some(UnnamedAddr::Global);
            data.kind != GlobalKind::Alias && takes_room && !mergeable
        })
    }

    fn fold_fcmp(&mut self, predicate: FloatPredicate, ty: Type, left: Value, right: Value) -> Option<Value> {
        use FloatPredicate::*;
        let order = if matches!(predicate, False | True) {
            None
        } else if self.is_poison(left) || self.is_poison(right) {
            return Some(self.poison(ty));
        } else if self.is_undefined(left) || self.is_undefined(right) {
            None
        } else if self.types.is_vector(ty) {
            return self.fold_lanes(Op::FCmp(predicate), ty, &[left, right]);
        } else {
            float::compare(self.types.float_kind(self.type_of(left))?, self.float_bits(left)?, self.float_bits(right)?)?
        };
        Some(self.const_int(ty, predicate.holds(order).into()))
    }

    fn fold_select(&mut self, ty: Type, condition: Value, yes: Value, no: Value) -> Option<Value> {
        let is_plain = |value: Value| {
            let number = |&part: &Value| matches!(self.const_kind(part), Some(ConstKind::Int(_) | ConstKind::Float(_)));
            self.op_of(value).is_none() && !self.types.is_aggregate(ty) && self.operands(value).iter().all(number)
        };
        match self.const_kind(condition)? {
            _ if self.is_null(condition) => Some(no),
            _ if self.is_all_ones(condition) => Some(yes),
            ConstKind::Aggregate => self.fold_lanes(Op::Select, ty, &[condition, yes, no]),
            ConstKind::Poison => Some(self.poison(ty)),
            ConstKind::Undef => Some(if self.is_undefined(yes) { yes } else { no }),
            _ if yes == no || self.is_poison(no) => Some(yes),
            _ if self.is_poison(yes) || (self.is_undefined(yes) && is_plain(no)) => Some(no),
            _ if self.is_undefined(no) && is_plain(yes) => Some(yes),
            _ => None,
        }
    }

    fn fold_gep(&mut self, ty: Type, pointer: Value, indices: &[Value]) -> Option<Value> {
        if self.is_undefined(pointer) {
            return Some(if self.is_poison(pointer) { self.poison(ty) } else { self.undef(ty) });
        }
        let adds_nothing = indices.iter().all(|&index| self.is_null(index) || self.is_undefined(index));
        adds_nothing.then(|| if self.type_of(pointer) == ty { pointer } else { self.const_splat(ty, pointer) })
    }

    fn is_past_last_lane(&self, vector: Value, index: Value) -> bool {
        let (len, lane) = (self.types.fixed_vector_len(self.type_of(vector)), self.big_uint_value(index));
        len.zip(lane).is_some_and(|(len, lane)| lane >= len.into())
    }

    fn fold_extract_element(&mut self, ty: Type, vector: Value, index: Value) -> Option<Value> {
        if self.is_poison(vector) || self.is_undefined(index) {
            return Some(self.poison(ty));
        }
        if self.is_undefined(vector) {
            return Some(self.undef(ty));
        }
        if self.is_past_last_lane(vector, index) {
            return Some(self.poison(ty));
        }
        let lane = self.uint_value(index)?;
        match self.const_kind(vector)? {
            ConstKind::Expr(expr @ Expr { op: Op::Gep(_), .. }) => {
                let mut operands = self.operands(vector).to_vec();
                for operand in &mut operands {
                    let scalar = self.types.scalar(self.type_of(*operand));
                    if scalar != self.type_of(*operand) {
                        *operand = self.evaluate_plain(Op::ExtractElement, scalar, &[*operand, index])?;
                    }
                }
                Some(self.const_expr(expr, ty, &operands))
            }
            ConstKind::Expr(Expr { op: Op::InsertElement, .. }) => {
                if self.uint_value(self.operand(vector, 2))? == lane {
                    Some(self.operand(vector, 1))
                } else {
                    self.evaluate_plain(Op::ExtractElement, ty, &[self.operand(vector, 0), index])
                }
            }
            _ => self.const_element(vector, lane),
        }
    }

    fn fold_insert_element(&mut self, ty: Type, vector: Value, element: Value, index: Value) -> Option<Value> {
        if self.is_undefined(index) {
            Some(self.poison(ty))
        } else if self.is_null(vector) && self.is_null(element) {
            Some(vector)
        } else if self.is_past_last_lane(vector, index) {
            Some(self.poison(ty))
        } else {
            self.with_element(vector, &[self.uint_value(index)?], element)
        }
    }

    fn fold_shuffle(&mut self, ty: Type, first: Value, second: Value, mask: Value) -> Option<Value> {
        let (element, (input_len, _)) = (self.types.scalar(ty), self.types.vector_shape(self.type_of(first))?);
        let pick = |module: &mut Self, lane: u64| {
            let (input, lane) = lane.checked_sub(input_len.into()).map_or((first, lane), |lane| (second, lane));
            let index = module.const_int(Type::I32, lane as i64);
            module.evaluate_plain(Op::ExtractElement, element, &[input, index])
        };
        if self.is_undefined(mask) {
            return Some(self.poison(ty));
        }
        if self.is_null(mask) {
            let lane = pick(self, 0)?;
            return Some(self.const_splat(ty, lane));
        }
        let len = self.types.fixed_vector_len(ty).filter(|&len| u64::from(len) <= MAX_EXPANDED_ELEMENTS)?;
        let lanes = (0..len).map(|lane| match self.mask_lane(mask, lane) {
            Some(source) => pick(self, source),
            None => Some(self.undef(element)),
        });
        let lanes: Vec<_> = lanes.collect::<Option<_>>()?;
        Some(self.const_aggregate(ty, &lanes))
    }
}
