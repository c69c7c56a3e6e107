//! Prints a module as `opt -S` does. This file holds the entry points and the spelling of names.

mod attribute;
mod global;
mod instruction;
mod metadata;
mod output;
mod type_order;
mod types;
mod value;

use std::io::Write;

use rustc_hash::FxHashMap;

use super::lexer::{is_name_byte, is_plain_name};
use crate::ir::*;
use output::{Output, Spelling};

/// Enough for most alignments and attribute groups.
const COMMON_NUMBERS: u32 = 17;
const ALL_TEXT: &str = "every byte that is not text is escaped";

pub fn print(module: &Module) -> String {
    Printer::for_whole(module).run(Printer::module)
}

/// As [`print`], in pieces of whole lines, so that the text is never all in memory.
pub fn print_to(module: &Module, mut sink: impl FnMut(&[u8])) {
    let mut printer = Printer::for_whole(module);
    printer.out.sink = Some(&mut sink);
    printer.module();
    printer.out.flush();
}

/// One function, with metadata and attribute groups numbered as `-print-after` numbers them.
pub fn print_function(module: &Module, function: Function) -> String {
    Printer::for_whole(module).run(|printer| {
        printer.number_module_metadata();
        printer.number_function_groups();
        printer.function(function);
    })
}

pub fn type_text(module: &Module, ty: Type) -> String {
    Printer::new(module).run(|printer| printer.ty(ty))
}

/// A value as an operand, without its type: `@g`, `%3`, `null`.
pub fn value_text(module: &Module, value: Value) -> String {
    Printer::new(module).run(|printer| printer.value(value))
}

/// As [`value_text`], for many values. It numbers the unnamed ones only once.
pub fn value_texts(module: &Module, values: impl Iterator<Item = Value>) -> Vec<String> {
    let mut printer = Printer::new(module);
    let spell = |value| {
        printer.out.bytes.clear();
        printer.value(value);
        String::from_utf8(printer.out.bytes.clone()).expect(ALL_TEXT)
    };
    values.map(spell).collect()
}

/// An instruction on its own, without attachments or a reference to an attribute group.
pub fn inst_text(module: &Module, inst: Inst) -> String {
    Printer { shows_groups: false, ..Printer::new(module) }.run(|printer| printer.instruction(inst))
}

struct Printer<'m> {
    module: &'m Module,
    out: Output<'m>,
    shows_groups: bool,
    spelled_types: SideTable<Type, Spelling>,
    spelled_attrs: SideTable<AttrSet, Spelling>,
    spelled_constants: SideTable<Const, Spelling>,
    spelled_attachments: SideTable<Attachments, Spelling>,
    spelled_flags: FxHashMap<Flags, Spelling>,
    /// The names that are known to need no quotes.
    plain_names: SideTable<Symbol, bool>,
    /// Whether it is worth remembering spellings, which it is not for a single value.
    repeats: bool,
    /// These three are filled when an unnamed struct, global or local is first met.
    struct_numbers: Option<FxHashMap<Type, usize>>,
    global_numbers: Option<FxHashMap<Global, usize>>,
    local_numbers: value::LocalNumbers,
    nodes: Numbering<Md>,
    groups: Numbering<AttrSet>,
}

/// Numbers things from 0, in the order in which they are met.
struct Numbering<H> {
    /// Each number plus one.
    numbers: SideTable<H, u32>,
    order: Vec<H>,
}

impl<H: Handle> Numbering<H> {
    fn new() -> Self {
        Self { numbers: SideTable::default(), order: Vec::new() }
    }

    #[inline]
    fn get(&self, handle: H) -> Option<u32> {
        self.numbers[handle].checked_sub(1)
    }

    #[inline]
    fn number(&mut self, handle: H) -> u32 {
        self.get(handle).unwrap_or_else(|| {
            self.order.push(handle);
            self.numbers[handle] = self.order.len() as u32;
            self.order.len() as u32 - 1
        })
    }
}

impl<'m> Printer<'m> {
    fn new(module: &'m Module) -> Self {
        Self {
            module,
            out: Output::default(),
            shows_groups: true,
            spelled_types: SideTable::default(),
            spelled_attrs: SideTable::default(),
            spelled_constants: SideTable::default(),
            spelled_attachments: SideTable::default(),
            spelled_flags: FxHashMap::default(),
            plain_names: SideTable::default(),
            repeats: false,
            struct_numbers: None,
            global_numbers: None,
            local_numbers: Default::default(),
            nodes: Numbering::new(),
            groups: Numbering::new(),
        }
    }

    fn for_whole(module: &'m Module) -> Self {
        let mut printer = Self { repeats: true, ..Self::new(module) };
        printer.out.expect_numbers(COMMON_NUMBERS);
        printer
    }

    fn run(mut self, print: impl FnOnce(&mut Self)) -> String {
        self.out.bytes.reserve(32);
        print(&mut self);
        String::from_utf8(self.out.bytes).expect(ALL_TEXT)
    }

    #[inline(always)]
    fn put(&mut self, text: &str) {
        self.out.bytes.extend_from_slice(text.as_bytes());
    }

    #[inline]
    fn put_if(&mut self, condition: bool, text: &str) {
        if condition {
            self.put(text);
        }
    }

    /// A keyword and a space, if there is a keyword.
    fn keyword(&mut self, keyword: Option<&str>) {
        if let Some(keyword) = keyword {
            self.put(keyword);
            self.put(" ");
        }
    }

    #[inline]
    fn number(&mut self, number: impl itoa::Integer + TryInto<u32>) {
        match number.try_into() {
            Ok(small) => self.out.small_number(0, small),
            Err(_) => self.put(itoa::Buffer::new().format(number)),
        }
    }

    fn format(&mut self, arguments: std::fmt::Arguments) {
        self.out.bytes.write_fmt(arguments).expect("writing to a vector cannot fail");
    }

    #[inline]
    fn separated<T>(
        &mut self,
        separator: &str,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            self.put_if(index > 0, separator);
            print(self, item);
        }
    }

    /// Repeats what `table` holds for a handle. If that is not known yet, it calls `spell` and remembers the result.
    #[inline]
    fn repeat_or<H: Handle + 'static>(
        &mut self,
        table: fn(&mut Self) -> &mut SideTable<H, Spelling>,
        handle: H,
        spell: impl FnOnce(&mut Self),
    ) {
        let known = table(self)[handle];
        if !self.out.repeat(known) {
            self.spell_first(|printer| &mut table(printer)[handle], spell);
        }
    }

    #[inline(never)]
    fn spell_first(&mut self, slot: impl FnOnce(&mut Self) -> &mut Spelling, spell: impl FnOnce(&mut Self)) {
        let start = self.out.bytes.len();
        spell(self);
        if self.repeats {
            *slot(self) = self.out.remember(start);
        }
    }

    /// The names for a set of bits. Where one name includes others, `names` lists it first.
    fn bit_names<'n>(
        &mut self,
        mut bits: u64,
        names: impl IntoIterator<Item = (u64, &'n str)>,
        prefix: &str,
        separator: &str,
    ) -> u64 {
        let mut covers = |mask: u64| {
            let covered = mask != 0 && bits & mask == mask;
            if covered {
                bits &= !mask;
            }
            covered
        };
        self.separated(separator, names.into_iter().filter(|&(mask, _)| covers(mask)), |printer, (_, name)| {
            printer.put(prefix);
            printer.put(name);
        });
        bits
    }

    fn escaped_byte(&mut self, byte: u8) {
        const DIGITS: &[u8; 16] = b"0123456789ABCDEF";
        self.out.bytes.extend([b'\\', DIGITS[usize::from(byte >> 4)], DIGITS[usize::from(byte & 15)]]);
    }

    fn quoted(&mut self, text: &[u8]) {
        let is_plain = |byte: &u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
        self.put("\"");
        for run in text.split_inclusive(|byte| !is_plain(byte)) {
            match run.split_last() {
                Some((&last, plain)) if !is_plain(&last) => {
                    self.out.bytes.extend_from_slice(plain);
                    if last == b'\\' { self.put("\\\\") } else { self.escaped_byte(last) }
                }
                _ => self.out.bytes.extend_from_slice(run),
            }
        }
        self.put("\"");
    }

    /// A name without its sigil, in quotes if it needs them.
    #[inline]
    fn name(&mut self, symbol: Symbol) {
        let name = &self.module[symbol];
        if !self.plain_names[symbol] {
            if !is_plain_name(name) {
                return self.quoted(name);
            }
            if self.repeats {
                self.plain_names[symbol] = true;
            }
        }
        self.out.bytes.extend_from_slice(name);
    }

    /// `!name`, which takes escapes in place of quotes.
    fn metadata_name(&mut self, name: &[u8]) {
        self.put("!");
        if is_plain_name(name) {
            return self.out.bytes.extend_from_slice(name);
        }
        for (index, &byte) in name.iter().enumerate() {
            if is_name_byte(byte) && (index > 0 || !byte.is_ascii_digit()) {
                self.out.bytes.push(byte);
            } else {
                self.escaped_byte(byte);
            }
        }
    }

    /// ` addrspace(N)`
    fn address_space(&mut self, space: u32) {
        self.put(" addrspace(");
        self.number(space);
        self.put(")");
    }

    /// The address space of a function or callee, unless a reader would assume it.
    fn code_address_space(&mut self, code: Value) {
        let space = self.module.address_space_of(code).unwrap_or(0);
        if space != 0 || self.module.data_layout().program_space != 0 {
            self.address_space(space);
        }
    }

    fn calling_convention(&mut self, convention: CallConv) {
        match (convention.keyword(), convention.riscv_vls_bits()) {
            (Some(keyword), _) => {
                self.put(keyword);
                // LLVM's names for the two AVR conventions end in a space.
                self.put_if(keyword.starts_with("avr_"), " ");
            }
            (None, Some(bits)) => self.format(format_args!("riscv_vls_cc({bits})")),
            (None, None) => self.format(format_args!("cc{}", convention.0)),
        }
    }
}
