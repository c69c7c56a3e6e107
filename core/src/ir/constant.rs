//! Interned constants. Each has one canonical form, so equal constants have equal handles.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive};
use smallvec::SmallVec;

use super::handle::{are_equal, handles, index_module, short_hash, spread};
use super::*;

handles! {
    /// A constant other than a global's address.
    Const;
}
index_module!(Const => constants: ConstKind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ConstKind {
    /// An integer of any width whose signed value fits. So `i1 true` is -1.
    Int(i64),
    /// Any other integer, as signed little-endian bytes.
    WideInt(Symbol),
    /// The low and the high half of the bits.
    Float([u64; 2]),
    /// `null`, `zeroinitializer` or `none`. Integers and floats have zeros of their own.
    Null,
    Undef,
    Poison,
    /// An array of `i8`.
    Bytes(Symbol),
    /// An array, struct or vector. Its operands are its elements.
    Aggregate,
    /// A vector with its one operand in every lane.
    Splat,
    Expr(Expr),
    /// Its operand is the block.
    BlockAddress,
    DsoLocalEquivalent,
    NoCfi,
    /// The pointer, key, discriminator, address discriminator and deactivation symbol.
    PtrAuth,
    InlineAsm(InlineAsm),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Expr {
    pub op: Op,
    pub flags: Flags,
    /// The bounds of a `getelementptr`'s `inrange`.
    pub in_range: Option<(Const, Const)>,
}

impl Expr {
    pub fn new(op: Op, flags: Flags) -> Self {
        Self { op, flags, in_range: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InlineAsm {
    pub text: Symbol,
    pub constraints: Symbol,
    pub side_effects: bool,
    pub align_stack: bool,
    pub intel_dialect: bool,
    pub unwinds: bool,
}

impl ConstKind {
    #[inline]
    pub fn as_expr(self) -> Option<Expr> {
        match self {
            Self::Expr(expr) => Some(expr),
            _ => None,
        }
    }
}

/// Reads the low `bits` of `value` as a signed number.
#[inline]
pub fn sign_extend(value: i64, bits: u32) -> i64 {
    let unused = 64 - bits.clamp(1, 64);
    value << unused >> unused
}

#[inline]
fn constant_hash(kind: ConstKind, ty: Type, operands: &[Value]) -> u32 {
    match kind {
        ConstKind::Int(value) => short_hash((value, ty)),
        _ => short_hash((kind, ty, operands)),
    }
}

/// Making constants.
impl Module {
    /// Interns a constant as it is. The `const_*` methods find the canonical form first.
    pub(crate) fn intern_constant(&mut self, kind: ConstKind, ty: Type, operands: &[Value]) -> Const {
        let hash = constant_hash(kind, ty, operands);
        self.find_constant(hash, kind, ty, operands).unwrap_or_else(|| {
            let constant = Const::at(self.constants.len());
            self.constants.push(kind);
            self.values.add(constant.into(), ty, operands);
            self.constant_table.insert_unique(spread(hash), (constant, hash), |entry| spread(entry.1));
            constant
        })
    }

    fn find_constant(&self, hash: u32, kind: ConstKind, ty: Type, operands: &[Value]) -> Option<Const> {
        let matches = |&(known, known_hash): &(Const, u32)| {
            known_hash == hash
                && self[known] == kind
                && self.type_of(known) == ty
                && are_equal(self.operands(known), operands)
        };
        self.constant_table.find(spread(hash), matches).map(|entry| entry.0)
    }

    fn unintern_constant(&mut self, constant: Const) {
        let hash = constant_hash(self[constant], self.type_of(constant), self.operands(constant));
        if let Ok(entry) = self.constant_table.find_entry(spread(hash), |entry| entry.0 == constant) {
            entry.remove();
        }
    }

    /// Puts a scalar in every lane if `ty` is a vector.
    fn scalar_or_splat(&mut self, kind: ConstKind, ty: Type) -> Value {
        let element = self.types.scalar(ty);
        let scalar = self.intern_constant(kind, element, &[]).into();
        if element == ty { scalar } else { self.const_splat(ty, scalar) }
    }

    /// An integer, or a vector of them. The value is cut or sign-extended to fit.
    pub fn const_int(&mut self, ty: Type, value: i64) -> Value {
        let bits = self.types.int_bits(self.types.scalar(ty)).unwrap_or(64);
        let value = sign_extend(value, bits);
        // Integers are most of all constants, and the general search compares much that they lack.
        let is_same = |&(known, _): &(Const, u32)| {
            matches!(self[known], ConstKind::Int(other) if other == value) && self.type_of(known) == ty
        };
        match self.constant_table.find(spread(constant_hash(ConstKind::Int(value), ty, &[])), is_same) {
            Some(&(known, _)) => known.into(),
            None => self.scalar_or_splat(ConstKind::Int(value), ty),
        }
    }

    pub fn const_bool(&mut self, value: bool) -> Value {
        self.const_int(Type::I1, value.into())
    }

    /// As [`Self::const_int`], for a value of any size.
    pub fn const_big_int(&mut self, ty: Type, value: &BigInt) -> Value {
        let bits = u64::from(self.types.int_bits(self.types.scalar(ty)).unwrap_or(64));
        let mut value = value.clone();
        if value.bits() >= bits {
            let modulus = BigInt::one() << bits;
            value &= &modulus - 1;
            if value.bit(bits - 1) {
                value -= modulus;
            }
        }
        let kind = match value.to_i64() {
            Some(small) => ConstKind::Int(small),
            None => ConstKind::WideInt(self.symbol(value.to_signed_bytes_le())),
        };
        self.scalar_or_splat(kind, ty)
    }

    /// A float with these bits, or a vector of them.
    pub fn const_float(&mut self, ty: Type, bits: u128) -> Value {
        self.scalar_or_splat(ConstKind::Float([bits as u64, (bits >> 64) as u64]), ty)
    }

    /// The zero of any type.
    pub fn const_null(&mut self, ty: Type) -> Value {
        let kind = match self[ty] {
            TypeKind::Int(_) => ConstKind::Int(0),
            TypeKind::Float(_) => ConstKind::Float([0, 0]),
            _ => ConstKind::Null,
        };
        self.intern_constant(kind, ty, &[]).into()
    }

    /// An integer, a float or a vector of them with every bit set.
    pub fn const_all_ones(&mut self, ty: Type) -> Value {
        match self.types.float_kind(self.types.scalar(ty)) {
            Some(kind) => self.const_float(ty, u128::MAX >> (128 - kind.bits())),
            None => self.const_int(ty, -1),
        }
    }

    pub fn undef(&mut self, ty: Type) -> Value {
        self.intern_constant(ConstKind::Undef, ty, &[]).into()
    }

    pub fn poison(&mut self, ty: Type) -> Value {
        self.intern_constant(ConstKind::Poison, ty, &[]).into()
    }

    /// An array of `i8`.
    pub fn const_bytes(&mut self, bytes: &[u8]) -> Value {
        let ty = self.types.array(Type::I8, bytes.len() as u64);
        let kind =
            if bytes.iter().all(|&byte| byte == 0) { ConstKind::Null } else { ConstKind::Bytes(self.symbol(bytes)) };
        self.intern_constant(kind, ty, &[]).into()
    }

    /// An array, struct or vector.
    pub fn const_aggregate(&mut self, ty: Type, elements: &[Value]) -> Value {
        self.constant(ConstKind::Aggregate, ty, elements)
    }

    pub fn const_splat(&mut self, vector: Type, element: Value) -> Value {
        self.constant(ConstKind::Splat, vector, &[element])
    }

    /// A constant expression, folded if LLVM would fold it.
    pub fn const_expr(&mut self, expr: Expr, ty: Type, operands: &[Value]) -> Value {
        let mut operands = SmallVec::<[Value; 4]>::from_slice(operands);
        if let (Op::Gep(source), true) = (expr.op, self.types.is_vector(ty)) {
            self.shape_gep_indices(source, ty, &mut operands[1..]);
        }
        self.constant(ConstKind::Expr(expr), ty, &operands)
    }

    pub fn const_cast(&mut self, op: CastOp, value: impl Into<Value>, ty: Type) -> Value {
        self.const_expr(Expr::new(Op::Cast(op), Flags::empty()), ty, &[value.into()])
    }

    /// `operands` are the pointer and then the indices.
    pub fn const_gep(&mut self, source: Type, operands: &[Value], flags: Flags) -> Value {
        let ty = self.gep_result_type(operands);
        self.const_expr(Expr::new(Op::Gep(source), flags), ty, operands)
    }

    /// In a constant vector `getelementptr`, field indices are scalars and the others are vectors.
    fn shape_gep_indices(&mut self, source: Type, result: Type, indices: &mut [Value]) {
        for position in 0..indices.len() {
            let outer = self.gep_indexed_type(source, &indices[..position]).filter(|_| position > 0);
            let (index, ty) = (indices[position], self.type_of(indices[position]));
            if outer.is_some_and(|outer| self.types.as_struct(outer).is_some()) {
                indices[position] =
                    self.field_index(index).map_or(index, |field| self.const_int(Type::I32, field as i64));
            } else if !self.types.is_vector(ty) {
                let vector = self.types.shaped_like(result, ty);
                indices[position] = self.const_splat(vector, index);
            }
        }
    }

    /// Any kind of constant, in canonical form.
    pub fn constant(&mut self, kind: ConstKind, ty: Type, operands: &[Value]) -> Value {
        self.simpler_constant(kind, ty, operands).unwrap_or_else(|| self.intern_constant(kind, ty, operands).into())
    }

    fn simpler_constant(&mut self, kind: ConstKind, ty: Type, operands: &[Value]) -> Option<Value> {
        match kind {
            ConstKind::Expr(Expr { op, in_range, .. }) if in_range.is_none() || self.is_undefined(operands[0]) => {
                self.fold(op, ty, operands)
            }
            ConstKind::Aggregate | ConstKind::Splat => {
                let all = |kind| operands.iter().all(|&element| self.const_kind(element) == Some(kind));
                if operands.iter().all(|&element| self.is_null(element)) {
                    Some(self.const_null(ty))
                } else if all(ConstKind::Poison) {
                    Some(self.poison(ty))
                } else if all(ConstKind::Undef) {
                    Some(self.undef(ty))
                } else if kind == ConstKind::Splat {
                    None
                } else if self.types.is_vector(ty) && operands.iter().all(|&element| element == operands[0]) {
                    Some(self.const_splat(ty, operands[0]))
                } else if matches!(self[ty], TypeKind::Array { element: Type::I8, .. }) {
                    let bytes: Option<Vec<_>> =
                        operands.iter().map(|&byte| Some(self.int_value(byte)? as u8)).collect();
                    Some(self.const_bytes(&bytes?))
                } else {
                    None
                }
            }
            _ => None,
        }
    }

    /// A constant expression as an instruction, in no block yet.
    pub fn expr_as_inst(&mut self, constant: Const) -> Option<Inst> {
        let expr = self[constant].as_expr()?;
        let operands = self.operands(constant).to_vec();
        let inst = self.new_inst(expr.op, self.type_of(constant), &operands);
        self[inst].flags = expr.flags;
        Some(inst)
    }
}

/// Reading constants. Each method takes any value.
impl Module {
    #[inline]
    pub fn const_kind(&self, value: Value) -> Option<ConstKind> {
        value.as_const().map(|constant| self[constant])
    }

    /// A scalar integer's signed value, if it fits.
    #[inline]
    pub fn int_value(&self, value: Value) -> Option<i64> {
        match self[value.as_const()?] {
            ConstKind::Int(int) => Some(int),
            _ => None,
        }
    }

    /// A scalar integer's unsigned value, if it fits.
    pub fn uint_value(&self, value: Value) -> Option<u64> {
        match (self.int_value(value), self.types.int_bits(self.type_of(value))?) {
            (Some(int), bits @ ..=64) => Some(int as u64 & (u64::MAX >> (64 - bits))),
            (Some(int), _) => int.try_into().ok(),
            (None, _) => self.big_int_value(value)?.to_u64(),
        }
    }

    pub fn big_int_value(&self, value: Value) -> Option<BigInt> {
        match self.const_kind(value)? {
            ConstKind::Int(int) => Some(int.into()),
            ConstKind::WideInt(bytes) => Some(BigInt::from_signed_bytes_le(&self[bytes])),
            _ => None,
        }
    }

    pub fn big_uint_value(&self, value: Value) -> Option<BigUint> {
        let (signed, bits) = (self.big_int_value(value)?, self.types.int_bits(self.type_of(value))?);
        signed.to_biguint().or_else(|| (signed + (BigInt::one() << bits)).to_biguint())
    }

    pub fn float_bits(&self, value: Value) -> Option<u128> {
        match self.const_kind(value)? {
            ConstKind::Float([low, high]) => Some(u128::from(high) << 64 | u128::from(low)),
            _ => None,
        }
    }

    /// The zero of any type. Negative zero is not one.
    pub fn is_null(&self, value: Value) -> bool {
        matches!(self.const_kind(value), Some(ConstKind::Null | ConstKind::Int(0) | ConstKind::Float([0, 0])))
    }

    pub fn is_all_ones(&self, value: Value) -> bool {
        let scalar = self.splat_value(value).unwrap_or(value);
        let full = |bits: u128| u64::from(bits.count_ones()) == self.types.primitive_bits(self.type_of(scalar));
        self.int_value(scalar) == Some(-1) || self.float_bits(scalar).is_some_and(full)
    }

    pub fn is_poison(&self, value: Value) -> bool {
        self.const_kind(value) == Some(ConstKind::Poison)
    }

    /// `undef` or `poison`.
    pub fn is_undefined(&self, value: Value) -> bool {
        matches!(self.const_kind(value), Some(ConstKind::Undef | ConstKind::Poison))
    }

    /// The lane of a [`ConstKind::Splat`]. Zero, `undef` and `poison` vectors are not of that kind.
    pub fn splat_value(&self, value: Value) -> Option<Value> {
        (self.const_kind(value)? == ConstKind::Splat).then(|| self.operand(value, 0))
    }

    /// One element of a constant array, struct or vector.
    pub fn const_element(&mut self, value: Value, index: u64) -> Option<Value> {
        let ty = self.type_of(value);
        let element = self.types.element(ty, index).filter(|_| Some(index) < self.types.element_count(ty))?;
        match self.const_kind(value)? {
            ConstKind::Null => Some(self.const_null(element)),
            ConstKind::Undef => Some(self.undef(element)),
            ConstKind::Poison => Some(self.poison(element)),
            ConstKind::Bytes(bytes) => Some(self.const_int(element, self[bytes][index as usize].into())),
            ConstKind::Aggregate => Some(self.operand(value, index as usize)),
            ConstKind::Splat => Some(self.operand(value, 0)),
            _ => None,
        }
    }

    /// Whether a value can be the mask of a `shufflevector` whose inputs have type `input`.
    pub fn mask_fits(&self, mask: Value, input: Type) -> bool {
        let (types, ty) = (&self.types, self.type_of(mask));
        let (Some((len, scalable)), Some((_, mask_scalable))) = (types.vector_shape(input), types.vector_shape(ty))
        else {
            return false;
        };
        let lane_fits = |&lane: &Value| {
            self.is_undefined(lane) || self.uint_value(lane).is_some_and(|lane| lane < 2 * u64::from(len))
        };
        let lanes_fit = match self.const_kind(mask) {
            Some(ConstKind::Null | ConstKind::Undef | ConstKind::Poison) => true,
            Some(ConstKind::Aggregate | ConstKind::Splat) => !scalable && self.operands(mask).iter().all(lane_fits),
            _ => false,
        };
        lanes_fit && scalable == mask_scalable && types.scalar(ty) == Type::I32
    }

    /// Which input lane a `shufflevector` mask picks for `lane`. `None` means poison.
    pub fn mask_lane(&self, mask: Value, lane: u32) -> Option<u64> {
        match self.const_kind(mask)? {
            ConstKind::Null => Some(0),
            ConstKind::Splat => self.uint_value(self.operand(mask, 0)),
            ConstKind::Aggregate => self.uint_value(self.operand(mask, lane as usize)),
            _ => None,
        }
    }

    /// Looks through bit casts, address space casts and `getelementptr`s that add nothing.
    pub fn strip_pointer_casts(&self, value: Value) -> Value {
        let inner = |&value: &Value| {
            let transparent = match self.op_of(value)? {
                Op::Cast(CastOp::AddrSpaceCast) => true,
                Op::Cast(CastOp::BitCast) => self.types.is_ptr(self.type_of(value)),
                Op::Gep(_) => self.operands(value)[1..].iter().all(|&index| self.int_value(index) == Some(0)),
                _ => false,
            };
            transparent.then(|| self.operand(value, 0))
        };
        // Unreachable code may hold a cycle of casts.
        let limit = self.insts.len() + MAX_NESTING;
        std::iter::successors(Some(value), inner).take(limit).last().unwrap_or(value)
    }
}

/// Changing and deleting constants.
impl Module {
    /// Swaps an operand. If that makes it equal to another constant, that one takes its place.
    pub(super) fn replace_in_constant(&mut self, constant: Const, old: Value, new: Value) {
        let (kind, ty) = (self[constant], self.type_of(constant));
        let operands: Vec<_> =
            self.operands(constant).iter().map(|&part| if part == old { new } else { part }).collect();
        let hash = short_hash((kind, ty, operands.as_slice()));
        let simpler = self.simpler_constant(kind, ty, &operands);
        if let Some(equal) = simpler.or_else(|| self.find_constant(hash, kind, ty, &operands).map(Value::from)) {
            self.replace_all_uses(constant, equal);
            return self.destroy_constant(constant);
        }
        self.unintern_constant(constant);
        for index in 0..operands.len() {
            if self.operand(constant, index) == old {
                self.set_operand(constant, index, new);
            }
        }
        self.constant_table.insert_unique(spread(hash), (constant, hash), |entry| spread(entry.1));
    }

    pub(super) fn destroy_constant(&mut self, constant: Const) {
        self.unintern_constant(constant);
        self.values.truncate_operands(constant.into(), 0);
        self.drop_from_metadata(constant.into());
    }

    /// Deletes the constants built on `value` that nothing uses. They would still count as users.
    pub fn remove_dead_constant_users(&mut self, value: impl Into<Value>) {
        for user in self.users(value).filter_map(Value::as_const).collect::<Vec<_>>() {
            // A user that names the value twice may be gone already.
            if !self.operands(user).is_empty() {
                self.remove_dead_constant_users(user);
                if !self.is_used(user) {
                    self.destroy_constant(user);
                }
            }
        }
    }
}
