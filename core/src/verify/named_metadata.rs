//! Module flags, and the other named metadata that has a fixed shape.

use rustc_hash::FxHashMap;

use super::Check;
use super::attachments::{as_integer, as_node, is_string};
use crate::ir::{Md, Module};

// How the linker merges a flag. The others take any value.
const REQUIRE: u64 = 3;
const APPEND: u64 = 5;
const APPEND_UNIQUE: u64 = 6;
const MAX: u64 = 7;
const MIN: u64 = 8;

pub fn check_module(module: &Module) -> Check {
    for name in ["llvm.ident", "llvm.commandline"] {
        for &entry in module.named_nodes(name) {
            let [text] = *module.md_operands(entry) else { refuse!("incorrect number of operands in {name} metadata") };
            ensure!(
                is_string(module, text),
                "invalid value for {name} metadata entry operand(the operand should be a string)"
            );
        }
    }
    check_flags(module)
}

fn check_flags(module: &Module) -> Check {
    let mut values = FxHashMap::default();
    let mut requirements = Vec::new();
    for (number, &flag) in (1..).zip(module.named_nodes("llvm.module.flags")) {
        let (key, value, is_requirement) = check_flag(module, flag)
            .map_err(|fault| Box::new(fault.because(format!("in entry {number} of !llvm.module.flags"))))?;
        if is_requirement {
            requirements.extend(value);
        } else {
            ensure!(
                values.insert(key, value).is_none(),
                "module flag identifiers must be unique (or of 'require' type)",
                "\"{}\" is listed twice",
                String::from_utf8_lossy(key)
            );
        }
    }
    for pair in requirements {
        let key = module.md_operand(pair, 0).and_then(|key| module.md_as_string(key)).unwrap_or_default();
        let cause = format!("a flag requires \"{}\"", String::from_utf8_lossy(key));
        let Some(&value) = values.get(key) else {
            refuse!("invalid requirement on flag, flag is not present in module", "{cause}")
        };
        let has_value = value == module.md_operand(pair, 1);
        ensure!(has_value, "invalid requirement on flag, flag does not have the required value", "{cause}");
    }
    Ok(())
}

/// Gives the flag's key and value, and whether it is a requirement on another flag.
fn check_flag(module: &Module, flag: Md) -> Check<(&[u8], Option<Md>, bool)> {
    let [behavior, key, value] = *module.md_operands(flag) else {
        refuse!("incorrect number of operands in module flag")
    };
    let Some(behavior) = as_integer(module, behavior) else {
        refuse!("invalid behavior operand in module flag (expected constant integer)")
    };
    let Some(behavior @ 1..=MIN) = module.uint_value(behavior) else {
        refuse!("invalid behavior operand in module flag (unexpected constant)")
    };
    let Some(key) = key.and_then(|key| module.md_as_string(key)) else {
        refuse!("invalid ID operand in module flag (expected metadata string)")
    };
    let integer = as_integer(module, value).and_then(|integer| module.big_int_value(integer));
    match behavior {
        MIN => ensure!(
            integer.as_ref().is_some_and(|integer| *integer >= 0.into()),
            "invalid value for 'min' module flag (expected constant non-negative integer)"
        ),
        MAX => ensure!(integer.is_some(), "invalid value for 'max' module flag (expected constant integer)"),
        APPEND | APPEND_UNIQUE => ensure!(
            as_node(module, value).is_some(),
            "invalid value for 'append'-type module flag (expected a metadata node)"
        ),
        REQUIRE => {
            let [required, _] = *value.map_or(&[][..], |pair| module.md_operands(pair)) else {
                refuse!("invalid value for 'require' module flag (expected metadata pair)")
            };
            ensure!(
                is_string(module, required),
                "invalid value for 'require' module flag (first value operand should be a string)"
            );
        }
        _ => {}
    }
    if let b"wchar_size" | b"SemanticInterposition" = key {
        let key = String::from_utf8_lossy(key);
        ensure!(integer.is_some(), "{key} metadata requires constant integer argument");
    }
    Ok((key, value, behavior == REQUIRE))
}
