//! The `target datalayout` string, and the rules that it gives.

use super::Align;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rule {
    pub(super) bits: u32,
    pub(super) abi: Align,
    pub(super) preferred: Align,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PointerRule {
    space: u32,
    pub(super) rule: Rule,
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
    pub(super) ints: Vec<Rule>,
    pub(super) floats: Vec<Rule>,
    pub(super) vectors: Vec<Rule>,
    pointers: Vec<PointerRule>,
    pub(super) aggregates: Rule,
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

    pub(super) fn pointer(&self, space: u32) -> &PointerRule {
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
