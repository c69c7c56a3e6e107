//! `!DIName(field: value, ...)`, read by the table in `ir::debug_info`.

use smallvec::{SmallVec, smallvec};

use super::metadata::MdOperands;
use super::*;
use crate::ir::Md;
use crate::ir::debug_info::{Field, FieldKind, NodeKind, flag, operation, trim_numbers};
use crate::ir::dwarf::{self, Vocabulary};

type NumberList = SmallVec<[u64; 32]>;

/// A node while it is being read.
struct Draft {
    kind: NodeKind,
    operands: MdOperands,
    /// Encoded as the node will hold them.
    numbers: NumberList,
    /// A bit for each field that was written.
    seen: u32,
}

impl Draft {
    fn has(&self, name: &str) -> bool {
        self.kind.field(name).is_some_and(|(position, _)| self.seen >> position & 1 != 0)
    }

    /// A number, which goes back to its default.
    fn take(&mut self, name: &str) -> u64 {
        self.kind.field(name).map_or(0, |(position, field)| std::mem::take(&mut self.numbers[position]) ^ field.default)
    }

    fn put(&mut self, name: &str, value: u64) {
        if let Some((position, field)) = self.kind.field(name) {
            self.numbers[position] = value ^ field.default;
        }
    }
}

/// Fields that LLVM 23 added, and which say nothing about the code.
fn is_newer_field(kind: NodeKind, name: &[u8]) -> bool {
    matches!(
        (kind, name),
        (NodeKind::BasicType | NodeKind::FixedPointType, b"scope" | b"file" | b"line")
            | (NodeKind::CompileUnit, b"dialect")
    )
}

impl Parser<'_> {
    pub(super) fn debug_node(&mut self, md: Md, distinct: bool) -> Parsed {
        let place = self.place();
        let kind = match NodeKind::from_keyword(self.token.text) {
            Some(NodeKind::ArgList) => return self.fail("found DIArgList outside of function"),
            Some(kind) => kind,
            None => return self.fail(format!("LLVM 22 has no metadata type '{}'", self.token.text.escape_ascii())),
        };
        self.skip();
        if kind == NodeKind::Expression {
            let elements = self.expression_elements()?;
            self.module.define_node(md, kind, distinct, &[], &elements);
            return Ok(());
        }
        let fields = kind.fields();
        let mut draft =
            Draft { kind, operands: smallvec![None; kind.slot_count()], numbers: smallvec![0; fields.len()], seen: 0 };
        // Compilers write fields in the order of the table, so the search starts after the last one.
        let mut expected = 0;
        self.open_paren()?;
        self.list(Kind::CloseParen, |parser| {
            let label = parser.token;
            parser.expect(Kind::Label, "expected field label here")?;
            let Some(position) =
                (expected..fields.len()).chain(0..expected).find(|&at| fields[at].name.as_bytes() == label.text)
            else {
                return parser.unknown_field(kind, label);
            };
            let field = &fields[position];
            if draft.seen >> position & 1 != 0 {
                return error_at(label.place, format!("field '{}' cannot be specified more than once", field.name));
            }
            (draft.seen, expected) = (draft.seen | 1 << position, position + 1);
            match (field.kind, field.slot) {
                (FieldKind::Rest, _) => parser.tuple_operands(&mut draft.operands)?,
                (_, Some(slot)) => draft.operands[usize::from(slot)] = parser.operand_field(field)?,
                (_, None) => draft.numbers[position] = parser.number_field(field)? ^ field.default,
            }
            Ok(())
        })?;
        if let Some((_, missing)) =
            fields.iter().enumerate().find(|(at, field)| field.required && draft.seen >> at & 1 == 0)
        {
            return error_at(place, format!("missing required field '{}'", missing.name));
        }
        self.complete(&mut draft, distinct, place)?;
        self.module.define_node(md, kind, distinct, &draft.operands, trim_numbers(&draft.numbers));
        Ok(())
    }

    #[cold]
    fn unknown_field(&mut self, kind: NodeKind, label: Token) -> Parsed {
        if !is_newer_field(kind, label.text) {
            return error_at(label.place, format!("invalid field '{}'", label.text.escape_ascii()));
        }
        self.notes.other_release(label.place, "debug info fields that LLVM 22 lacks, which are dropped");
        self.skip();
        Ok(())
    }

    /// The rules that involve more than one field.
    fn complete(&mut self, draft: &mut Draft, distinct: bool, place: Place) -> Parsed {
        match draft.kind {
            NodeKind::AssignId => require(distinct, place, "missing 'distinct', required for !DIAssignID()"),
            NodeKind::CompileUnit => {
                require(distinct, place, "missing 'distinct', required for !DICompileUnit")?;
                let named = draft.has("sourceLanguageName");
                require(
                    draft.has("language") != named,
                    place,
                    "!DICompileUnit needs exactly one of 'language' and 'sourceLanguageName'",
                )?;
                require(
                    named || !draft.has("sourceLanguageVersion"),
                    place,
                    "'sourceLanguageVersion' requires an associated 'sourceLanguageName' on !DICompileUnit",
                )
            }
            NodeKind::File => require(
                draft.has("checksumkind") == draft.has("checksum"),
                place,
                "'checksumkind' and 'checksum' must be provided together",
            ),
            NodeKind::Enumerator => {
                let is_negative = draft.operands[1]
                    .and_then(|value| self.module.md_as_string(value))
                    .is_some_and(|digits| digits.starts_with(b"-"));
                let is_unsigned = draft.take("isUnsigned");
                draft.put("isUnsigned", is_unsigned);
                require(is_unsigned == 0 || !is_negative, place, "unsigned enumerator with negative value")
            }
            NodeKind::Subprogram => {
                let older = (draft.take("isLocal") * flag::SUBPROGRAM_LOCAL)
                    | (draft.take("isDefinition") * flag::SUBPROGRAM_DEFINITION)
                    | (draft.take("isOptimized") * flag::SUBPROGRAM_OPTIMIZED)
                    | draft.take("virtuality");
                let flags = if draft.has("spFlags") { draft.take("spFlags") } else { older };
                draft.put("spFlags", flags);
                require(
                    distinct || flags & flag::SUBPROGRAM_DEFINITION == 0,
                    place,
                    "missing 'distinct', required for !DISubprogram that is a Definition",
                )
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn operand_field(&mut self, field: &Field) -> Parsed<Option<Md>> {
        let place = self.place();
        Ok(match field.kind {
            FieldKind::String | FieldKind::NonEmptyString | FieldKind::KeptString => {
                let text = self.string()?;
                match field.kind {
                    FieldKind::String if text.is_empty() => None,
                    FieldKind::NonEmptyString if text.is_empty() => {
                        return error_at(place, format!("'{}' cannot be empty", field.name));
                    }
                    _ => Some(self.module.md_string(text)),
                }
            }
            FieldKind::BigInt => {
                let digits = self.big_int()?.to_string();
                Some(self.module.md_string(digits))
            }
            FieldKind::NodeOrSize if self.at_int() => {
                let size = self.u64()?;
                Some(self.module.md_int(Type::I64, size as i64))
            }
            FieldKind::NodeOrSigned if self.at_int() => {
                let number = self.i64()?;
                require(field.name != "count" || number >= -1, place, "value for 'count' too small, limit is -1")?;
                Some(self.module.md_int(Type::I64, number))
            }
            FieldKind::NodeOrConstExpression if self.at_int() => {
                let elements = [operation::CONSTS, self.i64()? as u64];
                Some(self.module.md_node(NodeKind::Expression, &[], &elements))
            }
            FieldKind::NonNullNode if self.word() == b"null" => {
                return self.fail(format!("'{}' cannot be null", field.name));
            }
            FieldKind::NodeOrSigned if field.name == "count" && self.word() == b"null" => {
                return self.fail("'count' cannot be null");
            }
            _ => self.nullable_metadata()?,
        })
    }

    #[inline]
    fn number_field(&mut self, field: &Field) -> Parsed<u64> {
        let place = self.place();
        match field.kind {
            FieldKind::Unsigned(max) => self.bounded(field.name, max),
            FieldKind::Word(vocabulary) => self.vocabulary_word(field.name, vocabulary),
            FieldKind::Flags(vocabulary) => {
                let mut flags = self.vocabulary_word(field.name, vocabulary)?;
                while self.eat(Kind::Bar) {
                    flags |= self.vocabulary_word(field.name, vocabulary)?;
                }
                Ok(flags)
            }
            FieldKind::Signed32 => match i32::try_from(self.i64()?) {
                Ok(number) => Ok(number as u64),
                Err(_) => error_at(place, format!("value for '{}' does not fit 32 bits", field.name)),
            },
            _ if self.eat_word("true") => Ok(1),
            _ if self.eat_word("false") => Ok(0),
            _ => self.fail("expected 'true' or 'false'"),
        }
    }

    #[inline]
    fn bounded(&mut self, name: &str, max: u64) -> Parsed<u64> {
        let (place, number) = (self.place(), self.u64()?);
        if number <= max {
            Ok(number)
        } else {
            error_at(place, format!("value for '{name}' too large, limit is {max}"))
        }
    }

    fn vocabulary_word(&mut self, name: &str, vocabulary: &Vocabulary) -> Parsed<u64> {
        if self.at_int() {
            return self.bounded(name, vocabulary.max);
        }
        let mut word = self.word();
        if word == b"DW_CC_LLVM_OpenCLKernel" {
            self.notes.other_release(self.place(), "DW_CC_LLVM_OpenCLKernel, which is now DW_CC_LLVM_DeviceKernel");
            word = b"DW_CC_LLVM_DeviceKernel";
        }
        match vocabulary.number(word) {
            Some(number) => Ok(number).inspect(|_| self.skip()),
            None if word.is_empty() => self.fail(format!("expected {}", vocabulary.what)),
            None => self.fail(format!("invalid {} '{}'", vocabulary.what, word.escape_ascii())),
        }
    }

    /// The parenthesised part of a `!DIExpression`.
    pub(super) fn expression_elements(&mut self) -> Parsed<NumberList> {
        let mut elements = NumberList::new();
        self.open_paren()?;
        self.list(Kind::CloseParen, |parser| {
            elements.push(match parser.word() {
                _ if parser.at_int() => parser.u64()?,
                word if word.starts_with(b"DW_ATE_") => parser.vocabulary_word("element", &dwarf::ENCODINGS)?,
                _ => parser.vocabulary_word("element", &dwarf::OPERATIONS)?,
            });
            Ok(())
        })?;
        Ok(elements)
    }
}
