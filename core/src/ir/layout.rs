//! The data layout: sizes, alignments and field offsets.

use std::rc::Rc;

use super::{Global, MAX_NESTING, Module, Type, TypeKind, Types};

/// A power of two, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Align(u8);

impl Align {
    pub const ONE: Self = Self(0);
    /// The largest that the IR can spell.
    pub const MAX: Self = Self(32);

    pub fn new(bytes: u64) -> Option<Self> {
        bytes.is_power_of_two().then(|| Self(bytes.trailing_zeros() as u8))
    }

    /// The smallest alignment of at least `bytes`.
    pub const fn at_least(bytes: u64) -> Self {
        let bits = u64::BITS - bytes.saturating_sub(1).leading_zeros();
        Self(if bits > 63 { 63 } else { bits as u8 })
    }

    pub fn bytes(self) -> u64 {
        1 << self.0
    }

    /// Saturates, so that an absurd size never turns into a small one.
    pub fn round_up(self, offset: u64) -> u64 {
        offset.checked_next_multiple_of(self.bytes()).unwrap_or(u64::MAX)
    }

    /// What is still known of an address with this alignment once `offset` is added.
    pub fn at_offset(self, offset: u64) -> Self {
        Self(self.0.min(offset.trailing_zeros() as u8))
    }
}

#[derive(Clone, Copy, Debug)]
struct Rule {
    bits: u32,
    abi: Align,
    preferred: Align,
}

#[derive(Clone, Copy, Debug)]
struct PointerRule {
    space: u32,
    rule: Rule,
    index_bits: u32,
}

#[derive(Clone, Debug)]
pub struct DataLayout {
    pub text: String,
    pub big_endian: bool,
    /// An alloca that is aligned beyond this makes its function realign the stack.
    pub stack_align: Option<Align>,
    pub alloca_space: u32,
    pub program_space: u32,
    pub globals_space: u32,
    pub native_int_bits: Vec<u32>,
    non_integral_spaces: Vec<u32>,
    /// Names such as `global` in `p1(global):64:64`, which `addrspace("global")` may use.
    space_names: Vec<(String, u32)>,
    ints: Vec<Rule>,
    floats: Vec<Rule>,
    vectors: Vec<Rule>,
    pointers: Vec<PointerRule>,
    aggregates: Rule,
}

impl Default for DataLayout {
    fn default() -> Self {
        let rule =
            |bits, abi, preferred| Rule { bits, abi: Align::at_least(abi), preferred: Align::at_least(preferred) };
        Self {
            text: String::new(),
            big_endian: false,
            stack_align: None,
            alloca_space: 0,
            program_space: 0,
            globals_space: 0,
            native_int_bits: Vec::new(),
            non_integral_spaces: Vec::new(),
            space_names: Vec::new(),
            ints: vec![rule(8, 1, 1), rule(16, 2, 2), rule(32, 4, 4), rule(64, 4, 8)],
            floats: vec![rule(16, 2, 2), rule(32, 4, 4), rule(64, 8, 8), rule(128, 16, 16)],
            vectors: vec![rule(64, 8, 8), rule(128, 16, 16)],
            pointers: vec![PointerRule { space: 0, rule: rule(64, 8, 8), index_bits: 64 }],
            aggregates: rule(0, 1, 8),
        }
    }
}

fn parse_24_bits(text: &str) -> Option<u32> {
    text.parse().ok().filter(|&number| number < 1 << 24 && !text.starts_with('+'))
}

fn parse_space(text: &str) -> Result<u32, String> {
    parse_24_bits(text).ok_or_else(|| "address space must be a 24-bit integer".into())
}

fn parse_size(text: &str, what: &str) -> Result<u32, String> {
    parse_24_bits(text).filter(|&bits| bits > 0).ok_or_else(|| format!("{what} must be a non-zero 24-bit integer"))
}

fn parse_alignment(text: &str, what: &str, allow_zero: bool) -> Result<Align, String> {
    match text.parse::<u16>() {
        Err(_) => Err(format!("{what} alignment must be a 16-bit integer")),
        Ok(0) if allow_zero => Ok(Align::ONE),
        Ok(0) => Err(format!("{what} alignment must be non-zero")),
        Ok(bits) => Align::new(u64::from(bits / 8))
            .filter(|_| bits % 8 == 0)
            .ok_or_else(|| format!("{what} alignment must be a power of two times the byte width")),
    }
}

/// Reads `abi[:preferred]`. Only aggregates, which have no size, may say 0.
fn parse_rule(bits: u32, fields: &[&str]) -> Result<Rule, String> {
    let abi = parse_alignment(fields[0], "ABI", bits == 0)?;
    let preferred = fields.get(1).map_or(Ok(abi), |text| parse_alignment(text, "preferred", false))?;
    if preferred < abi {
        return Err("preferred alignment cannot be less than the ABI alignment".into());
    }
    Ok(Rule { bits, abi, preferred })
}

impl DataLayout {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut layout = Self { text: text.into(), ..Self::default() };
        if !text.is_empty() {
            text.split('-').try_for_each(|specification| layout.apply(specification))?;
        }
        Ok(layout)
    }

    fn apply(&mut self, specification: &str) -> Result<(), String> {
        let mut characters = specification.chars();
        let letter = characters.next().ok_or("empty specification is not allowed")?;
        let rest = characters.as_str();
        let fields: Vec<_> = rest.split(':').collect();
        match (letter, fields.as_slice()) {
            ('e' | 'E', [""]) => self.big_endian = letter == 'E',
            ('n', ["i", spaces @ ..]) if !spaces.is_empty() => {
                for space in spaces {
                    match parse_space(space)? {
                        0 => return Err("address space 0 cannot be non-integral".into()),
                        space => self.non_integral_spaces.push(space),
                    }
                }
            }
            ('n', widths) => {
                self.native_int_bits = widths.iter().map(|text| parse_size(text, "size")).collect::<Result<_, _>>()?;
            }
            ('i' | 'f' | 'v', [size, alignments @ ..]) if matches!(alignments.len(), 1 | 2) => {
                let rule = parse_rule(parse_size(size, "size")?, alignments)?;
                let rules = match letter {
                    'i' if rule.bits == 8 && rule.abi != Align::ONE => return Err("i8 must be 8-bit aligned".into()),
                    'i' => &mut self.ints,
                    'f' => &mut self.floats,
                    _ => &mut self.vectors,
                };
                match rules.binary_search_by_key(&rule.bits, |known| known.bits) {
                    Ok(index) => rules[index] = rule,
                    Err(index) => rules.insert(index, rule),
                }
            }
            ('a', ["" | "0", alignments @ ..]) if matches!(alignments.len(), 1 | 2) => {
                self.aggregates = parse_rule(0, alignments)?;
            }
            ('p', [head, size, rest @ ..]) if matches!(rest.len(), 1..=3) => self.apply_pointer(head, size, rest)?,
            ('S', _) => self.stack_align = Some(parse_alignment(rest, "stack natural", false)?),
            ('F', [text]) if text.starts_with(['i', 'n']) => _ = parse_alignment(&text[1..], "ABI", false)?,
            ('A', _) => self.alloca_space = parse_space(rest)?,
            ('P', _) => self.program_space = parse_space(rest)?,
            ('G', _) => self.globals_space = parse_space(rest)?,
            ('m', ["", "e" | "l" | "o" | "m" | "w" | "x" | "a"]) | ('s', _) => {}
            _ if "eEifvapFm".contains(letter) => return Err(format!("malformed specification '{specification}'")),
            _ => return Err(format!("unknown specifier '{letter}'")),
        }
        Ok(())
    }

    fn apply_pointer(&mut self, head: &str, size: &str, rest: &[&str]) -> Result<(), String> {
        let numbered = head.trim_start_matches(['u', 'e']);
        let (number, name) = match numbered.strip_suffix(')').and_then(|text| text.split_once('(')) {
            Some((number, name)) => (number, Some(name)),
            None => (numbered, None),
        };
        let space = if number.is_empty() { 0 } else { parse_space(number)? };
        if numbered.len() < head.len() {
            self.non_integral_spaces.push(space);
        }
        self.space_names.extend(name.map(|name| (name.to_owned(), space)));
        let rule = parse_rule(parse_size(size, "pointer size")?, rest)?;
        let index_bits = rest.get(2).map_or(Ok(rule.bits), |text| parse_size(text, "index size"))?;
        if index_bits > rule.bits {
            return Err("index size cannot be larger than the pointer size".into());
        }
        match self.pointers.binary_search_by_key(&space, |known| known.space) {
            Ok(index) => self.pointers[index] = PointerRule { space, rule, index_bits },
            Err(index) => self.pointers.insert(index, PointerRule { space, rule, index_bits }),
        }
        Ok(())
    }

    fn pointer(&self, space: u32) -> &PointerRule {
        &self.pointers[self.pointers.binary_search_by_key(&space, |known| known.space).unwrap_or(0)]
    }

    pub fn pointer_bits(&self, space: u32) -> u32 {
        self.pointer(space).rule.bits
    }

    /// The width of the offsets that `getelementptr` adds in this address space.
    pub fn index_bits(&self, space: u32) -> u32 {
        self.pointer(space).index_bits
    }

    pub fn is_non_integral(&self, space: u32) -> bool {
        self.non_integral_spaces.contains(&space)
    }

    pub fn space_named(&self, name: &[u8]) -> Option<u32> {
        self.space_names.iter().find(|(known, _)| known.as_bytes() == name).map(|&(_, space)| space)
    }
}

/// How a type sits in memory. For a scalable type, sizes are those at `vscale` 1.
#[derive(Clone, Debug, Default)]
pub struct TypeLayout {
    pub bits: u64,
    /// The distance in bytes between neighbours in an array.
    pub alloc_size: u64,
    pub abi_align: Align,
    pub preferred_align: Align,
    pub scalable: bool,
    field_offsets: Option<Rc<[u64]>>,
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
        self.layouts.take();
    }

    pub fn is_sized(&self, ty: Type) -> bool {
        self.layout_within(ty, MAX_NESTING).is_some()
    }

    /// A type with no size gets an empty layout.
    pub fn layout(&self, ty: Type) -> TypeLayout {
        self.layout_within(ty, MAX_NESTING).unwrap_or_default()
    }

    pub fn alloc_size(&self, ty: Type) -> u64 {
        self.layout(ty).alloc_size
    }

    pub fn abi_align(&self, ty: Type) -> Align {
        self.layout(ty).abi_align
    }

    /// The depth bound matters only while reading, before recursive types have been refused.
    fn layout_within(&self, ty: Type, depth: usize) -> Option<TypeLayout> {
        if let Some(known) = &self.layouts.borrow()[ty] {
            return Some(known.clone());
        }
        let layout = self.compute_layout(ty, depth.checked_sub(1)?)?;
        self.layouts.borrow_mut()[ty] = Some(layout.clone());
        Some(layout)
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
                TypeLayout { bits: alloc_size.saturating_mul(8), alloc_size, field_offsets: None, ..element }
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
                    b"llvm.test.vectorelement" => self.layout_within(Type::I32, depth)?,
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
