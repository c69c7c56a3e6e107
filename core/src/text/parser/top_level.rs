//! The entities of a module, and the checks that wait until all of it is read.

use super::*;
use crate::ir::{ComdatKind, DataLayout};
use crate::text::upgrade::upgrade;

impl Parser<'_> {
    pub(super) fn module_text(&mut self, options: &ReadOptions) -> Parsed {
        self.module.id = options.name.into();
        self.module.source_filename = options.name.into();
        self.target_header(options)?;
        loop {
            match (self.token.kind, self.word()) {
                (Kind::End, _) => return Ok(()),
                (Kind::MdId, _) => self.numbered_node()?,
                (Kind::MdName, _) => self.named_metadata()?,
                (Kind::Global | Kind::GlobalId, _) => self.named_global()?,
                (Kind::Local | Kind::LocalId, _) => self.type_definition()?,
                (Kind::Comdat, _) => self.comdat_definition()?,
                (Kind::SummaryId, _) => self.summary_entry()?,
                (_, b"define" | b"declare") => self.function()?,
                (_, b"attributes") => self.attribute_group()?,
                (_, b"source_filename") => self.source_filename()?,
                (_, b"module") => self.module_asm()?,
                (_, b"uselistorder") => self.use_list_order()?,
                (_, b"uselistorder_bb") => self.block_use_list_order()?,
                (_, b"target") => {
                    return self.fail("the target triple and data layout must come before all definitions");
                }
                _ => return self.fail("expected top-level entity"),
            }
        }
    }

    /// The triple and the data layout come first, as the rest depends on them.
    fn target_header(&mut self, options: &ReadOptions) -> Parsed {
        let (mut triple, mut layout, mut layout_place) = (String::new(), String::new(), self.place());
        loop {
            if self.word() == b"source_filename" {
                self.source_filename()?;
                continue;
            }
            if !self.eat_word("target") {
                break;
            }
            let property = if self.eat_word("triple") {
                &mut triple
            } else if self.eat_word("datalayout") {
                layout_place = self.peek().place;
                &mut layout
            } else {
                return self.fail("unknown target property");
            };
            self.expect(Kind::Equals, "expected '=' after the target property")?;
            *property = String::from_utf8_lossy(&self.string()?).into_owned();
        }
        let target = (options.target)(&triple);
        if triple.starts_with("amdgpu") && target.triple != triple {
            self.notes.other_release(None, "the 'amdgpu' spelling of the triple");
        }
        self.module.triple = target.triple;
        let layout = DataLayout::parse(if layout.is_empty() { target.default_layout } else { &layout });
        self.module.types.set_data_layout(layout.or_else(|message| error_at(layout_place, message))?);
        Ok(())
    }

    fn source_filename(&mut self) -> Parsed {
        self.skip();
        self.expect(Kind::Equals, "expected '=' after source_filename")?;
        self.module.source_filename = self.string()?.into_owned();
        Ok(())
    }

    fn module_asm(&mut self) -> Parsed {
        self.skip();
        self.expect_word("asm")?;
        let line = self.string()?;
        let text = &mut self.module.inline_asm;
        text.extend_from_slice(&line);
        if text.last().is_some_and(|&last| last != b'\n') {
            text.push(b'\n');
        }
        Ok(())
    }

    fn comdat_definition(&mut self) -> Parsed {
        let (place, name) = (self.place(), self.take_symbol());
        self.expect(Kind::Equals, "expected '=' here")?;
        self.expect_word("comdat")?;
        let kind = self.keyword(ComdatKind::from_keyword, "unknown selection kind")?;
        if self.module.comdat_kind(name).is_some() {
            return error_at(place, format!("redefinition of comdat '${}'", self.module.text(name)));
        }
        self.module.set_comdat_kind(name, kind);
        Ok(())
    }

    /// ThinLTO's `^0 = ...` lines describe the module and are no part of it, so `opt -S` drops them.
    fn summary_entry(&mut self) -> Parsed {
        self.skip();
        self.expect(Kind::Equals, "expected '=' here")?;
        let known = matches!(
            self.token.text,
            b"gv" | b"module" | b"typeid" | b"typeidCompatibleVTable" | b"flags" | b"blockcount"
        );
        if !known || !self.eat(Kind::Label) {
            return self
                .fail("Expected 'gv', 'module', 'typeid', 'flags' or 'blockcount' at the start of summary entry");
        }
        if !self.at(Kind::OpenParen) {
            return self.u64().map(drop);
        }
        let mut depth = 0_usize;
        loop {
            match self.token.kind {
                Kind::OpenParen => depth += 1,
                Kind::CloseParen => depth -= 1,
                Kind::End | Kind::Error => return self.fail("found end of file while parsing summary entry"),
                _ => {}
            }
            self.skip();
            if depth == 0 {
                return Ok(());
            }
        }
    }

    pub(super) fn finish(mut self) -> Parsed<Read> {
        self.check_types()?;
        let undeclared = self.check_globals()?;
        self.check_nodes()?;
        self.apply_attribute_groups();
        self.expand_retired_expressions()?;
        self.module.unique_nodes();
        let Self { mut module, mut notes, .. } = self;
        upgrade(&mut module, &undeclared, &mut notes)?;
        Ok(Read { module, notes: notes.finish() })
    }
}
