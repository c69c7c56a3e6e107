//! Intrinsic signatures: patterns over the overload types, which each declaration chooses.

use super::table::split_word;
use crate::ir::{FloatKind, Signature, Type, TypeKind, Types};

/// A vector's length and whether it is scalable, or `None` for a scalar.
type Shape = Option<(u32, bool)>;

const SVCOUNT: &[u8] = b"aarch64.svcount";

/// Each `usize` is the index of an overload type. They are numbered in order of appearance.
pub enum Pattern {
    Exact(Type),
    Int(u32),
    Ptr(u32),
    SvCount,
    Vector(Shape, Box<Pattern>),
    Struct(Vec<Pattern>),
    /// An overload type, and the test that it must pass.
    Any(usize, fn(&Types, Type) -> bool),
    /// An overload type that is a vector of pointers, as long as the second overload type.
    Pointers(usize, usize),
    Same(usize),
    /// A scalar, or a vector of them if the overload type is one.
    Lanes(usize, Box<Pattern>),
    Derived(usize, Rule),
}

/// How one type follows from another.
#[derive(Clone, Copy)]
pub enum Rule {
    Wider,
    Narrower,
    Element,
    /// Integers as wide as the elements.
    Ints,
    /// One of so many equal parts of a vector.
    Part(u32),
    /// Each element cut into so many narrower ones.
    Split(u32),
}

/// The return type's pattern, and then each parameter's.
pub struct Patterns {
    pub types: Vec<Pattern>,
    pub variadic: bool,
    pub overload_count: usize,
}

/// The part of a function type that does not fit an intrinsic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mismatch {
    Return,
    /// A parameter has the wrong type, or there are too many.
    Argument,
    /// There are too few parameters, or `...` is missing or unwanted.
    Variadic,
}

impl Patterns {
    pub fn parse(mut words: impl Iterator<Item = &'static str>) -> Self {
        let mut patterns = Self { types: Vec::new(), variadic: false, overload_count: 0 };
        while let Some(pattern) = patterns.parse_one(&mut words) {
            patterns.types.push(pattern);
        }
        patterns
    }

    fn parse_one(&mut self, words: &mut impl Iterator<Item = &'static str>) -> Option<Pattern> {
        let (head, [first, second]) = split_word(words.next()?);
        let (index, count) = (first as usize, first as u32);
        Some(match head {
            "..." => {
                self.variadic = true;
                return None;
            }
            "void" => Pattern::Exact(Type::VOID),
            "token" => Pattern::Exact(Type::TOKEN),
            "metadata" => Pattern::Exact(Type::METADATA),
            "amx" => Pattern::Exact(Type::X86_AMX),
            "aarch64_svcount" => Pattern::SvCount,
            "i" => Pattern::Int(count),
            "p" => Pattern::Ptr(count),
            "v" | "nxv" => Pattern::Vector(Some((count, head == "nxv")), self.parse_one(words)?.into()),
            "struct" => Pattern::Struct((0..count).map(|_| self.parse_one(words)).collect::<Option<_>>()?),
            "any" => Pattern::Any(self.new_overload(), |_, _| true),
            "anyint" => Pattern::Any(self.new_overload(), Types::is_int_or_vector),
            "anyfloat" => Pattern::Any(self.new_overload(), Types::is_float_or_vector),
            "anyvector" => Pattern::Any(self.new_overload(), Types::is_vector),
            "anyptr" => Pattern::Any(self.new_overload(), Types::is_ptr),
            "pointers" => Pattern::Pointers(self.new_overload(), index),
            "same" => Pattern::Same(index),
            "lanes" => Pattern::Lanes(index, self.parse_one(words)?.into()),
            "wider" => Pattern::Derived(index, Rule::Wider),
            "narrower" => Pattern::Derived(index, Rule::Narrower),
            "element" => Pattern::Derived(index, Rule::Element),
            "ints" => Pattern::Derived(index, Rule::Ints),
            "part" => Pattern::Derived(index, Rule::Part(second as u32)),
            "split" => Pattern::Derived(index, Rule::Split(second as u32)),
            _ => Pattern::Exact(Type::float(FloatKind::from_keyword(head.as_bytes()).expect("a generated word"))),
        })
    }

    fn new_overload(&mut self) -> usize {
        self.overload_count += 1;
        self.overload_count - 1
    }

    /// The overload types with which the patterns give this signature.
    pub fn solve(&self, types: &Types, signature: &Signature) -> Result<Vec<Type>, Mismatch> {
        let actual = || std::iter::once(signature.ret).chain(signature.params.iter().copied()).zip(&self.types);
        let mut overloads = Vec::new();
        actual().for_each(|(ty, pattern)| pattern.collect_overloads(types, ty, &mut overloads));
        match actual().position(|(ty, pattern)| !pattern.fits(types, ty, &overloads)) {
            Some(0) => Err(Mismatch::Return),
            Some(_) => Err(Mismatch::Argument),
            None if signature.params.len() >= self.types.len() => Err(Mismatch::Argument),
            None if signature.params.len() + 1 < self.types.len() => Err(Mismatch::Variadic),
            None if signature.variadic != self.variadic => Err(Mismatch::Variadic),
            None => Ok(overloads),
        }
    }

    /// The function type for these overload types, if they suit the patterns.
    pub fn build(&self, types: &mut Types, overloads: &[Type]) -> Option<Type> {
        let built = self.types.iter().map(|pattern| pattern.build(types, overloads)).collect::<Option<Vec<_>>>()?;
        let function = types.function(built[0], &built[1..], self.variadic);
        (self.solve(types, types.signature(function)).ok()? == overloads).then_some(function)
    }
}

impl Pattern {
    fn collect_overloads(&self, types: &Types, ty: Type, overloads: &mut Vec<Type>) {
        match self {
            Self::Any(..) | Self::Pointers(..) => overloads.push(ty),
            Self::Vector(_, element) | Self::Lanes(_, element) => {
                element.collect_overloads(types, types.scalar(ty), overloads);
            }
            Self::Struct(fields) => {
                fields
                    .iter()
                    .zip(types.parts(ty))
                    .for_each(|(field, ty)| field.collect_overloads(types, ty, overloads));
            }
            _ => {}
        }
    }

    fn fits(&self, types: &Types, ty: Type, overloads: &[Type]) -> bool {
        let (shape, scalar) = (types.vector_shape(ty), types.scalar(ty));
        let has_shape_of = |index: usize| overloads.get(index).is_some_and(|&other| types.vector_shape(other) == shape);
        match *self {
            Self::Exact(exact) => ty == exact,
            Self::Int(bits) => types[ty] == TypeKind::Int(bits),
            Self::Ptr(space) => types[ty] == TypeKind::Ptr(space),
            Self::SvCount => matches!(&types[ty], TypeKind::Target { name, .. } if **name == *SVCOUNT),
            Self::Vector(wanted, ref element) => shape == wanted && element.fits(types, scalar, overloads),
            Self::Struct(ref fields) => types.as_struct(ty).is_some_and(|body| {
                let fit = fields.iter().zip(&body.fields).all(|(field, &ty)| field.fits(types, ty, overloads));
                fit && !body.identified && !body.packed && body.fields.len() == fields.len()
            }),
            Self::Any(_, accepts) => accepts(types, ty),
            Self::Pointers(_, like) => shape.is_some() && has_shape_of(like) && types.is_ptr(scalar),
            Self::Same(index) => overloads.get(index) == Some(&ty),
            Self::Lanes(like, ref element) => has_shape_of(like) && element.fits(types, scalar, overloads),
            Self::Derived(from, rule) => (overloads.get(from).and_then(|&from| rule.apply(types, from)))
                .is_some_and(|(wanted, element)| shape == wanted && element.fits(types, scalar, &[])),
        }
    }

    fn build(&self, types: &mut Types, overloads: &[Type]) -> Option<Type> {
        let shaped = |types: &mut Types, shape: Shape, element: &Self| {
            let element = element.build(types, overloads)?;
            Some(shape.map_or(element, |(len, scalable)| types.vector(element, len, scalable)))
        };
        match *self {
            Self::Exact(ty) => Some(ty),
            Self::Int(bits) => Some(types.int(bits)),
            Self::Ptr(space) => Some(types.ptr(space)),
            Self::SvCount => Some(types.target(SVCOUNT, &[], &[])),
            Self::Vector(shape, ref element) => shaped(types, shape, element),
            Self::Struct(ref fields) => {
                let fields = fields.iter().map(|field| field.build(types, overloads)).collect::<Option<Vec<_>>>()?;
                Some(types.literal_struct(&fields, false))
            }
            Self::Any(index, _) | Self::Pointers(index, _) | Self::Same(index) => overloads.get(index).copied(),
            Self::Lanes(like, ref element) => shaped(types, types.vector_shape(*overloads.get(like)?), element),
            Self::Derived(from, rule) => {
                let (shape, element) = rule.apply(types, *overloads.get(from)?)?;
                shaped(types, shape, &element)
            }
        }
    }
}

impl Rule {
    /// The result's shape and element. It may not be interned yet, and matching must not change the module.
    fn apply(self, types: &Types, from: Type) -> Option<(Shape, Pattern)> {
        let (shape, element) = (types.vector_shape(from), types.scalar(from));
        let narrowed = |factor: u32| match (types.int_bits(element), element, factor) {
            (Some(bits), ..) => (bits >= factor).then_some(Pattern::Int(bits / factor)),
            (None, Type::DOUBLE, 2) if shape.is_some() => Some(Pattern::Exact(Type::FLOAT)),
            (None, Type::DOUBLE, 4) | (None, Type::FLOAT, 2) if shape.is_some() => Some(Pattern::Exact(Type::HALF)),
            _ => None,
        };
        Some(match (self, shape) {
            (Self::Wider, _) => (shape, Pattern::Int(types.int_bits(element)? * 2)),
            (Self::Narrower, _) => (shape, narrowed(2)?),
            (Self::Element, Some(_)) => (None, Pattern::Exact(element)),
            (Self::Ints, Some(_)) => (shape, Pattern::Int(types.primitive_bits(element) as u32)),
            (Self::Part(parts), Some((len, scalable))) if len % parts == 0 => {
                (Some((len / parts, scalable)), Pattern::Exact(element))
            }
            (Self::Split(parts), Some((len, scalable))) => {
                (Some((len.checked_mul(parts)?, scalable)), narrowed(parts)?)
            }
            _ => return None,
        })
    }
}
