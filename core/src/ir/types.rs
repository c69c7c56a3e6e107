//! Interned types.

use std::ops::Index;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::handle::{handles, keywords};
use super::{DataLayout, Handle, MAX_NESTING, Module, SideTable, Symbol, TypeLayout};

handles! {
    /// Equal types have equal handles.
    Type;
}

keywords! {
    FloatKind {
        Half = "half", BFloat = "bfloat", Float = "float", Double = "double",
        X86Fp80 = "x86_fp80", Fp128 = "fp128", PpcFp128 = "ppc_fp128",
    }
}

impl FloatKind {
    pub fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Float => 32,
            Self::Double => 64,
            Self::X86Fp80 => 80,
            Self::Fp128 | Self::PpcFp128 => 128,
        }
    }
}

// A tag of its own is quicker to test than one that is folded into a field.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum TypeKind {
    Void,
    Label,
    Metadata,
    Token,
    X86Amx,
    Float(FloatKind),
    Int(u32),
    /// Holds the address space.
    Ptr(u32),
    Array {
        element: Type,
        len: u64,
    },
    Vector {
        element: Type,
        len: u32,
        scalable: bool,
    },
    Struct(StructType),
    Function(Signature),
    Target {
        name: Box<[u8]>,
        types: Box<[Type]>,
        numbers: Box<[u32]>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct StructType {
    pub fields: Box<[Type]>,
    pub packed: bool,
    /// An identified struct (`%T`, `%0`) equals only itself. The others are literal.
    pub identified: bool,
    pub name: Option<Symbol>,
    pub opaque: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub ret: Type,
    pub params: Box<[Type]>,
    pub variadic: bool,
}

// The commonest types have fixed handles, in the order in which `Types::default` makes them.
const FIRST_FLOAT: usize = 5;
const FIRST_POINTER: usize = FIRST_FLOAT + FloatKind::ALL.len();
const FIXED_POINTERS: u32 = 10;
const FIRST_INT: usize = FIRST_POINTER + FIXED_POINTERS as usize;
const FIXED_INTS: u32 = 64;

impl Type {
    pub const VOID: Self = Self::at(0);
    pub const LABEL: Self = Self::at(1);
    pub const METADATA: Self = Self::at(2);
    pub const TOKEN: Self = Self::at(3);
    pub const X86_AMX: Self = Self::at(4);
    pub const HALF: Self = Self::float(FloatKind::Half);
    pub const BFLOAT: Self = Self::float(FloatKind::BFloat);
    pub const FLOAT: Self = Self::float(FloatKind::Float);
    pub const DOUBLE: Self = Self::float(FloatKind::Double);
    pub const PTR: Self = Self::at(FIRST_POINTER);
    pub const I1: Self = Self::at(FIRST_INT);
    pub const I8: Self = Self::at(FIRST_INT + 7);
    pub const I16: Self = Self::at(FIRST_INT + 15);
    pub const I32: Self = Self::at(FIRST_INT + 31);
    pub const I64: Self = Self::at(FIRST_INT + 63);

    pub const fn float(kind: FloatKind) -> Self {
        Self::at(FIRST_FLOAT + kind as usize)
    }
}

#[derive(Clone)]
pub struct Types {
    kinds: Vec<TypeKind>,
    interned: FxHashMap<TypeKind, Type>,
    pub(super) structs_by_name: FxHashMap<Symbol, Type>,
    pub(super) next_struct_suffix: u32,
    pub(super) data_layout: DataLayout,
    /// Parallel to `kinds`. Each is worked out when it is first asked for.
    pub(super) layouts: Vec<OnceLock<TypeLayout>>,
}

impl Default for Types {
    fn default() -> Self {
        let simple = [TypeKind::Void, TypeKind::Label, TypeKind::Metadata, TypeKind::Token, TypeKind::X86Amx];
        let kinds = (simple.into_iter())
            .chain(FloatKind::ALL.iter().copied().map(TypeKind::Float))
            .chain((0..FIXED_POINTERS).map(TypeKind::Ptr))
            .chain((1..=FIXED_INTS).map(TypeKind::Int));
        let kinds: Vec<_> = kinds.collect();
        Self {
            layouts: vec![OnceLock::new(); kinds.len()],
            kinds,
            interned: FxHashMap::default(),
            structs_by_name: FxHashMap::default(),
            next_struct_suffix: 0,
            data_layout: DataLayout::default(),
        }
    }
}

impl Index<Type> for Types {
    type Output = TypeKind;

    #[inline]
    fn index(&self, ty: Type) -> &TypeKind {
        &self.kinds[ty.index()]
    }
}

impl Index<Type> for Module {
    type Output = TypeKind;

    #[inline]
    fn index(&self, ty: Type) -> &TypeKind {
        &self.types[ty]
    }
}

/// Making types.
impl Types {
    fn intern(&mut self, kind: TypeKind) -> Type {
        *self.interned.entry(kind).or_insert_with_key(|kind| {
            self.kinds.push(kind.clone());
            self.layouts.push(OnceLock::new());
            Type::at(self.kinds.len() - 1)
        })
    }

    pub fn int(&mut self, bits: u32) -> Type {
        match bits {
            1..=FIXED_INTS => Type::at(FIRST_INT + bits as usize - 1),
            _ => self.intern(TypeKind::Int(bits)),
        }
    }

    pub fn ptr(&mut self, address_space: u32) -> Type {
        match address_space {
            0..FIXED_POINTERS => Type::at(FIRST_POINTER + address_space as usize),
            _ => self.intern(TypeKind::Ptr(address_space)),
        }
    }

    pub fn array(&mut self, element: Type, len: u64) -> Type {
        self.intern(TypeKind::Array { element, len })
    }

    pub fn vector(&mut self, element: Type, len: u32, scalable: bool) -> Type {
        self.intern(TypeKind::Vector { element, len, scalable })
    }

    pub fn literal_struct(&mut self, fields: &[Type], packed: bool) -> Type {
        self.intern(TypeKind::Struct(StructType { fields: fields.into(), packed, ..StructType::default() }))
    }

    pub fn function(&mut self, ret: Type, params: &[Type], variadic: bool) -> Type {
        self.intern(TypeKind::Function(Signature { ret, params: params.into(), variadic }))
    }

    pub fn target(&mut self, name: &[u8], types: &[Type], numbers: &[u32]) -> Type {
        self.intern(TypeKind::Target { name: name.into(), types: types.into(), numbers: numbers.into() })
    }

    /// `element`, or a vector of it if `shape` is a vector.
    pub fn shaped_like(&mut self, shape: Type, element: Type) -> Type {
        match self.vector_shape(shape) {
            Some((len, scalable)) => self.vector(element, len, scalable),
            None => element,
        }
    }

    /// A new identified struct with no body yet. `Module::named_struct` makes the name unique.
    pub(crate) fn opaque_struct(&mut self, name: Option<Symbol>) -> Type {
        self.kinds.push(TypeKind::Struct(StructType { identified: true, name, opaque: true, ..Default::default() }));
        self.layouts.push(OnceLock::new());
        let ty = Type::at(self.kinds.len() - 1);
        self.structs_by_name.extend(name.map(|name| (name, ty)));
        ty
    }

    pub(crate) fn set_struct_body(&mut self, ty: Type, fields: &[Type], packed: bool) {
        if let TypeKind::Struct(body) = &mut self.kinds[ty.index()] {
            *body = StructType { fields: fields.into(), packed, opaque: false, ..*body };
        }
    }
}

/// Asking about types.
impl Types {
    pub fn all(&self) -> impl Iterator<Item = Type> + use<> {
        (0..self.kinds.len()).map(Type::at)
    }

    /// A vector's element type, or else the type itself.
    #[inline]
    pub fn scalar(&self, ty: Type) -> Type {
        match self[ty] {
            TypeKind::Vector { element, .. } => element,
            _ => ty,
        }
    }

    /// A vector's length, and whether it is scalable.
    #[inline]
    pub fn vector_shape(&self, ty: Type) -> Option<(u32, bool)> {
        match self[ty] {
            TypeKind::Vector { len, scalable, .. } => Some((len, scalable)),
            _ => None,
        }
    }

    pub fn fixed_vector_len(&self, ty: Type) -> Option<u32> {
        self.vector_shape(ty).and_then(|(len, scalable)| (!scalable).then_some(len))
    }

    #[inline]
    pub fn int_bits(&self, ty: Type) -> Option<u32> {
        match self[ty] {
            TypeKind::Int(bits) => Some(bits),
            _ => None,
        }
    }

    #[inline]
    pub fn float_kind(&self, ty: Type) -> Option<FloatKind> {
        match self[ty] {
            TypeKind::Float(kind) => Some(kind),
            _ => None,
        }
    }

    /// The address space of a pointer or of a vector of pointers.
    #[inline]
    pub fn address_space(&self, ty: Type) -> Option<u32> {
        match self[self.scalar(ty)] {
            TypeKind::Ptr(space) => Some(space),
            _ => None,
        }
    }

    pub fn as_struct(&self, ty: Type) -> Option<&StructType> {
        match &self[ty] {
            TypeKind::Struct(body) => Some(body),
            _ => None,
        }
    }

    pub fn as_signature(&self, ty: Type) -> Option<&Signature> {
        match &self[ty] {
            TypeKind::Function(signature) => Some(signature),
            _ => None,
        }
    }

    /// The signature of a type that is known to be a function's or a call's.
    pub fn signature(&self, ty: Type) -> &Signature {
        self.as_signature(ty).expect("functions and calls are built with function types")
    }

    pub fn is_int(&self, ty: Type) -> bool {
        self.int_bits(ty).is_some()
    }

    pub fn is_float(&self, ty: Type) -> bool {
        self.float_kind(ty).is_some()
    }

    pub fn is_ptr(&self, ty: Type) -> bool {
        matches!(self[ty], TypeKind::Ptr(_))
    }

    pub fn is_vector(&self, ty: Type) -> bool {
        self.vector_shape(ty).is_some()
    }

    pub fn is_aggregate(&self, ty: Type) -> bool {
        matches!(self[ty], TypeKind::Array { .. } | TypeKind::Struct(_))
    }

    pub fn is_int_or_vector(&self, ty: Type) -> bool {
        self.is_int(self.scalar(ty))
    }

    pub fn is_float_or_vector(&self, ty: Type) -> bool {
        self.is_float(self.scalar(ty))
    }

    pub fn is_ptr_or_vector(&self, ty: Type) -> bool {
        self.is_ptr(self.scalar(ty))
    }

    /// Whether an instruction can produce a value of this type.
    pub fn is_first_class(&self, ty: Type) -> bool {
        match &self[ty] {
            TypeKind::Void | TypeKind::Function(_) => false,
            TypeKind::Struct(body) => !body.opaque,
            _ => true,
        }
    }

    /// Whether a phi, select or call of this type may carry fast-math flags.
    pub fn takes_fast_math(&self, mut ty: Type) -> bool {
        if let Some(StructType { fields, identified: false, .. }) = self.as_struct(ty) {
            return !fields.is_empty() && fields.iter().all(|&f| f == fields[0]) && self.is_float_or_vector(fields[0]);
        }
        while let TypeKind::Array { element, .. } = self[ty] {
            ty = element;
        }
        self.is_float_or_vector(ty)
    }

    /// The width of an integer, a float or a vector of them, and 0 for any other type.
    pub fn primitive_bits(&self, ty: Type) -> u64 {
        match self[ty] {
            TypeKind::Int(bits) => bits.into(),
            TypeKind::Float(kind) => kind.bits().into(),
            TypeKind::X86Amx => 8192,
            TypeKind::Vector { element, len, .. } => self.primitive_bits(element) * u64::from(len),
            _ => 0,
        }
    }

    /// How many elements or fields an array, vector or struct has.
    pub fn element_count(&self, ty: Type) -> Option<u64> {
        match &self[ty] {
            TypeKind::Array { len, .. } => Some(*len),
            TypeKind::Vector { len, .. } => Some((*len).into()),
            TypeKind::Struct(body) => Some(body.fields.len() as u64),
            _ => None,
        }
    }

    /// The type of a struct's field, or of any element of an array or vector.
    pub fn element(&self, ty: Type, index: u64) -> Option<Type> {
        match &self[ty] {
            TypeKind::Array { element, .. } | TypeKind::Vector { element, .. } => Some(*element),
            TypeKind::Struct(body) => body.fields.get(usize::try_from(index).ok()?).copied(),
            _ => None,
        }
    }

    /// The type that `extractvalue` reaches with these indices.
    pub fn nested_element(&self, aggregate: Type, indices: &[u64]) -> Option<Type> {
        indices.iter().try_fold(aggregate, |ty, &index| {
            (self.is_aggregate(ty) && index < self.element_count(ty)?).then(|| self.element(ty, index))?
        })
    }

    /// The types that this one is made of.
    pub fn parts(&self, ty: Type) -> impl DoubleEndedIterator<Item = Type> + '_ {
        let (first, rest): (_, &[Type]) = match &self[ty] {
            TypeKind::Array { element, .. } | TypeKind::Vector { element, .. } => (Some(*element), &[]),
            TypeKind::Struct(body) => (None, &body.fields),
            TypeKind::Function(signature) => (Some(signature.ret), &signature.params),
            TypeKind::Target { types, .. } => (None, types),
            _ => (None, &[]),
        };
        first.into_iter().chain(rest.iter().copied())
    }

    /// A type that contains itself or nests past [`MAX_NESTING`], with `true` in the first case.
    pub(crate) fn find_too_deep(&self) -> Option<(Type, bool)> {
        const OPEN: usize = usize::MAX;
        let mut depths = SideTable::<Type, usize>::default();
        let mut work: Vec<_> = self.all().map(|ty| (ty, false)).collect();
        while let Some((ty, parts_done)) = work.pop() {
            if parts_done {
                depths[ty] = 1 + self.parts(ty).map(|part| depths[part]).max().unwrap_or(0);
                if depths[ty] > MAX_NESTING {
                    return Some((ty, false));
                }
            } else if depths[ty] == OPEN {
                return Some((ty, true));
            } else if depths[ty] == 0 {
                depths[ty] = OPEN;
                work.push((ty, true));
                work.extend(self.parts(ty).map(|part| (part, false)));
            }
        }
        None
    }
}
