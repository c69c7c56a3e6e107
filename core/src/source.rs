//! A setup's IR as its author meant it: read without the flags written into it, and printed back in few bytes.

use std::cell::Cell;
use std::ops::Range;

use crate::ir::{AttrList, Module};
use crate::link::Setup;
use crate::target::Triple;
use crate::text::comments;
use crate::{Diagnostic, Settings, text, verify};

#[derive(Clone)]
pub(crate) struct Source {
    pub module: Module,
    /// Where the module lies in the text. A fence or a bundle may surround it.
    pub range: Range<usize>,
    pub names_triple: bool,
    /// What the reader had to translate or drop.
    pub notes: Vec<Diagnostic>,
}

impl Source {
    /// The module is not verified yet.
    pub fn read(source: &str, settings: &Settings) -> Result<Self, Diagnostic> {
        let names_triple = Cell::new(false);
        let target = |own: &str| {
            names_triple.set(!own.is_empty());
            settings.target_for(own)
        };
        let options = text::ReadOptions { target: &target, processor: settings.cpu.as_deref(), ..Default::default() };
        let (text::Read { module, notes }, range) = text::find(source.as_bytes(), &options)?;
        Ok(Self { module, range, names_triple: names_triple.get(), notes })
    }

    pub fn verified(setup: &Setup) -> Result<Self, Diagnostic> {
        let mut source = Self::read(&setup.source, &setup.settings)?;
        source.notes.extend(verify::verify_input(&mut source.module)?);
        Ok(source)
    }

    /// LLVM 22's IR, without what a reader fills in again: the implied triple and layout, and intrinsics' attributes.
    pub fn into_text(self) -> String {
        let mut module = self.module;
        let implied_layout = format!("target datalayout = \"{}\"\n", Triple::new(&module.triple).default_layout());
        if !self.names_triple {
            module.triple.clear();
        }
        if module.source_filename == module.id.as_bytes() {
            module.source_filename.clear();
        }
        for function in module.functions().collect::<Vec<_>>() {
            if module.intrinsic_of(function).is_some() {
                module[function].attributes = AttrList::EMPTY;
            }
        }
        comments::strip(&text::print(&module).replacen(&implied_layout, "", 1), |_| false).text
    }
}

/// A file's bytes as text that means the same to the reader. A byte that is not UTF-8 becomes `\XX`, as IR spells it.
pub fn source_text(bytes: &[u8]) -> Result<String, Diagnostic> {
    if let Some(binary) = text::name_binary(bytes) {
        return Err(binary);
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        // A lone backslash stands for itself, and must not join the escape.
        if !chunk.invalid().is_empty() && chunk.valid().bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1
        {
            text.push('\\');
        }
        text.extend(chunk.invalid().iter().map(|byte| format!("\\{byte:02X}")));
    }
    if text.len() > bytes.len() && bytes.contains(&0) {
        return Err(Diagnostic::error("the input is a binary file, not textual IR").remedy("give a .ll file"));
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_that_are_not_utf8_keep_their_meaning() {
        let bytes = b"; caf\xE9\n@s = constant [4 x i8] c\"\xE9\\\xFFa\"\n";
        let printed = |source: &[u8]| text::print(&text::read(source, &Default::default()).unwrap().module);
        assert_eq!(printed(source_text(bytes).unwrap().as_bytes()), printed(bytes));
    }

    #[test]
    fn binary_files_are_named() {
        assert!(source_text(b"BC\xC0\xDE\x35\x14").unwrap_err().message.contains("LLVM bitcode"));
        assert!(source_text(b"\x89PNG\r\n\x1A\n\0\0").unwrap_err().message.contains("binary file"));
    }
}
