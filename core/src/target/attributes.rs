//! What the back end reads from a function's string attributes and from the module's flags.

use crate::ir::{Function, Module};

/// An attribute such as `"1,256"` or `"4"`. `None` if it is missing or does not start with a number.
pub fn integer_pair(module: &Module, function: Function, key: &str) -> Option<(u32, Option<u32>)> {
    let text = std::str::from_utf8(module.find_string_attr(module.function_attrs(function), key)?).ok()?;
    let (first, second) = text.split_once(',').unwrap_or((text, ""));
    Some((attribute_integer(first)?, attribute_integer(second)))
}

/// One number of an attribute. As in C, a prefix gives the base.
pub fn attribute_integer(text: &str) -> Option<u32> {
    let text = text.trim();
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x' | b'X', _, ..] => (&text[2..], 16),
        [b'0', b'b' | b'B', _, ..] => (&text[2..], 2),
        [b'0', b'o', _, ..] => (&text[2..], 8),
        [b'0', _, ..] => (&text[1..], 8),
        _ => (text, 10),
    };
    u32::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}

/// The version of the HSA code object: 4, 5 or 6 in a module that `llc` accepts.
pub fn code_object_version(module: &Module) -> u64 {
    module.module_flag_uint("amdhsa_code_object_version").map_or(6, |hundredfold| hundredfold / 100)
}

/// The three sizes of `!reqd_work_group_size`.
pub fn required_group_size(module: &Module, function: Function) -> Option<[u64; 3]> {
    let node = module.global_attachment(function.global(), module.find_attachment_kind("reqd_work_group_size")?)?;
    let size = |dimension| module.md_uint_operand(node, dimension);
    Some([size(0)?, size(1)?, size(2)?]).filter(|_| module.md_operands(node).len() == 3)
}
