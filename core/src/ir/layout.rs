//! The sizes, alignments and field offsets of types, under the data layout.

use std::sync::Arc;

use super::data_layout::Rule;
use super::{Align, DataLayout, Global, Handle, MAX_NESTING, Module, Type, TypeKind, Types};

/// How a type sits in memory. For a scalable type, sizes are those at `vscale` 1.
#[derive(Clone, Debug, Default)]
pub struct TypeLayout {
    pub bits: u64,
    /// The distance in bytes between neighbours in an array.
    pub alloc_size: u64,
    pub abi_align: Align,
    pub preferred_align: Align,
    pub scalable: bool,
    field_offsets: Option<Arc<[u64]>>,
}

impl TypeLayout {
    fn new(bits: u64, abi_align: Align, preferred_align: Align) -> Self {
        Self { bits, alloc_size: abi_align.round_up(bits.div_ceil(8)), abi_align, preferred_align, ..Self::default() }
    }

    /// A float or vector with no rule of its own is aligned to its size.
    fn by_exact_rule(rules: &[Rule], bits: u64) -> Self {
        let natural = Align::at_least(bits.div_ceil(8));
        let rule = rules.iter().find(|rule| u64::from(rule.bits) == bits);
        Self::new(bits, rule.map_or(natural, |rule| rule.abi), rule.map_or(natural, |rule| rule.preferred))
    }

    /// The bytes that a store writes.
    pub fn store_size(&self) -> u64 {
        self.bits.div_ceil(8)
    }

    /// The byte offset of each field of a struct.
    pub fn field_offsets(&self) -> &[u64] {
        self.field_offsets.as_deref().unwrap_or_default()
    }
}

impl Types {
    pub fn data_layout(&self) -> &DataLayout {
        &self.data_layout
    }

    pub fn set_data_layout(&mut self, layout: DataLayout) {
        self.data_layout = layout;
        self.layouts.iter_mut().for_each(|layout| _ = layout.take());
    }

    pub fn is_sized(&self, ty: Type) -> bool {
        self.layout_within(ty, MAX_NESTING).is_some()
    }

    /// A type with no size gets an empty layout.
    pub fn layout(&self, ty: Type) -> TypeLayout {
        self.layout_within(ty, MAX_NESTING).cloned().unwrap_or_default()
    }

    pub fn alloc_size(&self, ty: Type) -> u64 {
        self.layout_within(ty, MAX_NESTING).map_or(0, |layout| layout.alloc_size)
    }

    pub fn abi_align(&self, ty: Type) -> Align {
        self.layout_within(ty, MAX_NESTING).map_or(Align::ONE, |layout| layout.abi_align)
    }

    /// The depth bound matters only while reading, before recursive types have been refused.
    #[inline]
    fn layout_within(&self, ty: Type, depth: usize) -> Option<&TypeLayout> {
        self.layouts[ty.index()].get().or_else(|| self.first_layout(ty, depth))
    }

    #[inline(never)]
    fn first_layout(&self, ty: Type, depth: usize) -> Option<&TypeLayout> {
        let layout = self.compute_layout(ty, depth.checked_sub(1)?)?;
        Some(self.layouts[ty.index()].get_or_init(|| layout))
    }

    fn compute_layout(&self, ty: Type, depth: usize) -> Option<TypeLayout> {
        let rules = &self.data_layout;
        let pointer = |space| {
            let rule = rules.pointer(space).rule;
            TypeLayout::new(rule.bits.into(), rule.abi, rule.preferred)
        };
        Some(match &self[ty] {
            TypeKind::Void | TypeKind::Label | TypeKind::Metadata | TypeKind::Token | TypeKind::Function(_) => {
                return None;
            }
            TypeKind::X86Amx => TypeLayout::new(8192, Align::at_least(64), Align::at_least(64)),
            &TypeKind::Int(bits) => {
                let rule = rules.ints.iter().find(|rule| rule.bits >= bits).or(rules.ints.last())?;
                TypeLayout::new(bits.into(), rule.abi, rule.preferred)
            }
            TypeKind::Float(kind) => TypeLayout::by_exact_rule(&rules.floats, kind.bits().into()),
            &TypeKind::Ptr(space) => pointer(space),
            &TypeKind::Array { element, len } => {
                let element = self.layout_within(element, depth)?;
                let alloc_size = element.alloc_size.saturating_mul(len);
                TypeLayout { bits: alloc_size.saturating_mul(8), alloc_size, field_offsets: None, ..*element }
            }
            &TypeKind::Vector { element, len, scalable } => {
                let bits = self.layout_within(element, depth)?.bits * u64::from(len);
                TypeLayout { scalable, ..TypeLayout::by_exact_rule(&rules.vectors, bits) }
            }
            TypeKind::Struct(body) if body.opaque => return None,
            TypeKind::Struct(body) => self.struct_layout(&body.fields, body.packed, depth)?,
            TypeKind::Target { name, types, numbers } => {
                let vector =
                    |bits, scalable| TypeLayout { scalable, ..TypeLayout::by_exact_rule(&rules.vectors, bits) };
                match &**name {
                    b"amdgcn.named.barrier" => vector(128, false),
                    b"llvm.test.vectorelement" => self.layout_within(Type::I32, depth)?.clone(),
                    b"aarch64.svcount" => vector(16, true),
                    b"riscv.vector.tuple" => {
                        let register = self.primitive_bits(*types.first()?).max(64);
                        vector(register.saturating_mul((*numbers.first()?).into()), true)
                    }
                    name if name.starts_with(b"spirv.") || name.starts_with(b"dx.") => pointer(0),
                    _ => return None,
                }
            }
        })
    }

    fn struct_layout(&self, fields: &[Type], packed: bool, depth: usize) -> Option<TypeLayout> {
        let (mut size, mut align, mut scalable_fields) = (0, Align::ONE, 0);
        let mut offsets = Vec::with_capacity(fields.len());
        for &field in fields {
            let field = self.layout_within(field, depth)?;
            if !packed {
                size = field.abi_align.round_up(size);
                align = align.max(field.abi_align);
            }
            offsets.push(size);
            size = size.saturating_add(field.alloc_size);
            scalable_fields += usize::from(field.scalable);
        }
        // Scalable fields have offsets only if they are all the same vector.
        if scalable_fields > 0 && !fields.iter().all(|&field| field == fields[0] && !self.is_aggregate(field)) {
            return None;
        }
        let size = align.round_up(size);
        let aggregates = self.data_layout.aggregates;
        let abi_align = if packed { Align::ONE } else { align.max(aggregates.abi) };
        Some(TypeLayout {
            bits: size.saturating_mul(8),
            alloc_size: abi_align.round_up(size),
            abi_align,
            preferred_align: align.max(aggregates.preferred),
            scalable: scalable_fields > 0,
            field_offsets: Some(offsets.into()),
        })
    }
}

impl Module {
    /// A variable's stated alignment, or else its type's.
    pub fn variable_align(&self, variable: Global) -> Align {
        self[variable].align.unwrap_or_else(|| self.types.abi_align(self[variable].value_type))
    }
}
