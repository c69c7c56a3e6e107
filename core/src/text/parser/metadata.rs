//! Metadata: numbered and named nodes, tuples, attachments and debug records.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::*;
use crate::ir::debug_info::NodeKind;
use crate::ir::*;

#[derive(Clone, Copy)]
struct Numbered {
    md: Md,
    /// Its first use, until it is defined.
    awaited_since: Option<Place>,
}

pub(super) struct Nodes {
    dense: Vec<Option<Numbered>>,
    /// Numbers from here on go in `sparse`, so that memory stays in proportion to the text.
    dense_limit: usize,
    sparse: FxHashMap<usize, Option<Numbered>>,
    named: FxHashMap<Symbol, usize>,
}

impl Nodes {
    pub(super) fn for_text_of(length: usize) -> Self {
        Self { dense: Vec::new(), dense_limit: length / 8, sparse: FxHashMap::default(), named: FxHashMap::default() }
    }

    #[inline]
    fn entry(&mut self, number: usize) -> &mut Option<Numbered> {
        if number >= self.dense_limit {
            return self.sparse.entry(number).or_default();
        }
        if number >= self.dense.len() {
            self.dense.resize(number + 1, None);
        }
        &mut self.dense[number]
    }
}

pub(super) type MdOperands = SmallVec<[Option<Md>; 20]>;

impl Parser<'_> {
    /// Consumes `!7`.
    #[inline]
    fn numbered(&mut self) -> &mut Numbered {
        let token = self.token;
        self.skip_operand();
        let entry = self.nodes.entry(token.number as usize);
        entry.get_or_insert_with(|| Numbered { md: self.module.reserve_node(), awaited_since: Some(token.place) })
    }

    /// `!7 = ...`
    pub(super) fn numbered_node(&mut self) -> Parsed {
        let (place, entry) = (self.place(), self.numbered());
        let md = entry.md;
        require(entry.awaited_since.take().is_some(), place, "Metadata id is already used")?;
        self.expect(Kind::Equals, "expected '=' here")?;
        let distinct = self.eat_word("distinct");
        self.node_body(md, distinct)
    }

    /// `!{...}` or `!DIName(...)`, as the definition of `md`.
    fn node_body(&mut self, md: Md, distinct: bool) -> Parsed {
        if self.at(Kind::MdName) {
            return self.debug_node(md, distinct);
        }
        self.expect(Kind::Bang, "expected '!' here")?;
        let mut operands = MdOperands::new();
        self.tuple_operands(&mut operands)?;
        self.module.define_node(md, NodeKind::Tuple, distinct, &operands, &[]);
        Ok(())
    }

    /// `{...}`
    pub(super) fn tuple_operands(&mut self, operands: &mut MdOperands) -> Parsed {
        self.expect(Kind::OpenBrace, "expected '{' here")?;
        self.list(Kind::CloseBrace, |parser| parser.nullable_metadata().map(|operand| operands.push(operand)))
    }

    /// A reference to a node, or a node written in place.
    #[inline]
    fn node(&mut self) -> Parsed<Md> {
        if self.at(Kind::MdId) {
            return Ok(self.numbered().md);
        }
        // These come by the thousand and refer to nothing, so they are uniqued at once.
        if self.at(Kind::MdName) && self.token.text == b"DIExpression" {
            self.skip();
            let elements = self.expression_elements()?;
            return Ok(self.module.md_node(NodeKind::Expression, &[], &elements));
        }
        let md = self.module.reserve_node();
        self.nested(|parser| parser.node_body(md, false)).map(|()| md)
    }

    #[inline]
    pub(super) fn nullable_metadata(&mut self) -> Parsed<Option<Md>> {
        if self.eat_word("null") { Ok(None) } else { self.metadata(Self::constant).map(Some) }
    }

    /// Any metadata. `value` reads a wrapped value of a given type.
    #[inline]
    fn metadata(&mut self, value: impl FnOnce(&mut Self, Type) -> Parsed<Value>) -> Parsed<Md> {
        match self.token.kind {
            Kind::Bang if self.lexer.is_before_string() => {
                self.skip();
                let text = self.string()?;
                Ok(self.module.md_string(text))
            }
            Kind::MdId | Kind::MdName | Kind::Bang => self.node(),
            _ => self.wrapped_value(value),
        }
    }

    fn wrapped_value(&mut self, value: impl FnOnce(&mut Self, Type) -> Parsed<Value>) -> Parsed<Md> {
        let (place, ty) = (self.place(), self.ty()?);
        require(ty != Type::METADATA, place, "invalid metadata-value-metadata roundtrip")?;
        let value = value(self, ty)?;
        Ok(self.module.md_value(value))
    }

    /// Metadata in an instruction or a record, which may wrap local values.
    pub(super) fn local_metadata(&mut self) -> Parsed<Md> {
        if !(self.at(Kind::MdName) && self.token.text == b"DIArgList") {
            return self.metadata(Self::value);
        }
        self.skip();
        self.open_paren()?;
        let mut values = MdOperands::new();
        self.list(Kind::CloseParen, |parser| parser.wrapped_value(Self::value).map(|md| values.push(Some(md))))?;
        Ok(self.module.md_node(NodeKind::ArgList, &values, &[]))
    }

    /// `!name = !{...}`. A name may come again, to add nodes.
    pub(super) fn named_metadata(&mut self) -> Parsed {
        let name = self.take_symbol();
        self.expect(Kind::Equals, "expected '=' here")?;
        self.expect(Kind::Bang, "expected '!' here")?;
        self.expect(Kind::OpenBrace, "expected '{' here")?;
        let index = *self.nodes.named.entry(name).or_insert_with(|| {
            self.module.named_metadata.push(NamedMetadata { name, nodes: Vec::new() });
            self.module.named_metadata.len() - 1
        });
        self.list(Kind::CloseBrace, |parser| {
            if !parser.at(Kind::MdId) && parser.token.text != b"DIExpression" {
                return parser.fail("expected a metadata node's number, such as !0");
            }
            parser.node().map(|node| parser.module.named_metadata[index].nodes.push(node))
        })
    }

    /// `!kind !7`
    #[inline]
    pub(super) fn attachment(&mut self) -> Parsed<(AttachmentKind, Md)> {
        let token = self.token;
        self.expect(Kind::MdName, "expected metadata after comma")?;
        let kind = match token.text {
            b"dbg" => AttachmentKind::DBG,
            b"tbaa" => AttachmentKind::TBAA,
            _ => self.module.attachment_kind(self.spelled(token)),
        };
        Ok((kind, self.node()?))
    }

    #[inline]
    pub(super) fn instruction_attachments(&mut self, inst: Inst) -> Parsed {
        let mut list = SmallVec::<[(AttachmentKind, Md); 8]>::new();
        while self.eat(Kind::Comma) {
            match self.attachment()? {
                (AttachmentKind::DBG, location) => self.module[inst].debug_loc = Some(location),
                attachment => list.push(attachment),
            }
        }
        if !list.is_empty() {
            // Of two with one kind, the later wins.
            list.reverse();
            crate::sort::by_key(&mut list, |&(kind, _)| kind);
            list.dedup_by_key(|&mut (kind, _)| kind);
            self.module[inst].attachments = self.module.attachments(&mut list);
        }
        Ok(())
    }

    /// `#dbg_value(...)` and its relatives.
    pub(super) fn debug_record(&mut self) -> Parsed<DebugRecord> {
        self.skip();
        let kind = self.keyword(RecordKind::from_keyword, "expected debug record type here")?;
        // Which operands may be values, and which must be nodes.
        let takes_values: &[bool] = match kind {
            RecordKind::Label => &[false, false],
            RecordKind::Assign => &[true, false, false, false, true, false, false],
            _ => &[true, false, false, false],
        };
        self.in_parens(|parser| {
            let mut operands = SmallVec::new();
            for &takes_value in takes_values {
                if !operands.is_empty() {
                    parser.comma()?;
                }
                operands.push(if takes_value { parser.local_metadata()? } else { parser.node()? });
            }
            Ok(DebugRecord { kind, operands })
        })
    }

    pub(super) fn check_nodes(&self) -> Parsed {
        let entries =
            self.nodes.dense.iter().enumerate().chain(self.nodes.sparse.iter().map(|(&number, entry)| (number, entry)));
        match entries.filter_map(|(number, entry)| Some((entry.as_ref()?.awaited_since?, number))).min() {
            Some((place, number)) => error_at(place, format!("use of undefined metadata '!{number}'")),
            None => Ok(()),
        }
    }
}
