//! Metadata. A node gets its number when it is first referred to, and then so do the nodes under it.

use super::*;
use crate::ir::debug_info::{Field, FieldKind, NodeKind, Show, operation};
use crate::ir::dwarf::{self, Vocabulary};

impl Printer<'_> {
    /// What variables and named metadata refer to is numbered before what any function does.
    pub(super) fn number_module_metadata(&mut self) {
        let module = self.module;
        let attached =
            |kind| module.globals_of(kind).flat_map(|global| &module[module[global].attachments]).map(|(_, node)| node);
        let named = module.named_metadata.iter().flat_map(|named| &named.nodes);
        attached(GlobalKind::Variable)
            .chain(attached(GlobalKind::IFunc))
            .chain(named)
            .for_each(|&node| self.number_nodes(node));
    }

    fn number_nodes(&mut self, root: Md) {
        let module = self.module;
        let mut work = smallvec::SmallVec::<[Md; 16]>::from_slice(&[root]);
        while let Some(md) = work.pop() {
            if self.nodes.get(md).is_none() && module.node_kind(md).is_some_and(|kind| !kind.is_inline()) {
                self.nodes.number(md);
                let unnumbered =
                    module.md_operands(md).iter().rev().flatten().filter(|&&md| self.nodes.get(md).is_none());
                unnumbered.for_each(|&md| work.push(md));
            }
        }
        self.out.expect_numbers(self.nodes.order.len() as u32);
    }

    #[inline]
    pub(super) fn metadata_operand(&mut self, md: Option<Md>) {
        match md.and_then(|md| self.nodes.get(md)) {
            Some(number) => self.out.small_number(b'!', number),
            None => self.unnumbered_operand(md),
        }
    }

    #[inline(never)]
    fn unnumbered_operand(&mut self, md: Option<Md>) {
        let Some(md) = md else { return self.put("null") };
        match self.module[md] {
            MdKind::Node(node) if node.kind.is_inline() => self.node_body(md, node.kind),
            MdKind::Node(_) => {
                let number = self.nodes.order.len() as u32;
                self.number_nodes(md);
                self.out.small_number(b'!', number);
            }
            MdKind::Value { value, .. } => self.typed(value),
            MdKind::String(text) => {
                self.put("!");
                self.quoted(&self.module[text]);
            }
        }
    }

    /// Each after `separator`.
    #[inline]
    pub(super) fn attachments(&mut self, attachments: Attachments, separator: &str) {
        for &(kind, node) in &self.module[attachments] {
            self.put(separator);
            self.metadata_name(self.module.attachment_name(kind));
            self.put(" ");
            self.metadata_operand(Some(node));
        }
    }

    pub(super) fn debug_record(&mut self, record: &DebugRecord) {
        self.put("    #");
        self.put(record.kind.keyword());
        self.put("(");
        self.separated(", ", &record.operands, |printer, &operand| printer.metadata_operand(Some(operand)));
        self.put(")\n");
    }

    pub(super) fn metadata_definitions(&mut self) {
        let module = self.module;
        self.put_if(!module.named_metadata.is_empty(), "\n");
        for named in &module.named_metadata {
            self.metadata_name(&module[named.name]);
            self.put(" = !{");
            self.separated(", ", &named.nodes, |printer, &node| printer.metadata_operand(Some(node)));
            self.put("}\n");
        }
        self.put_if(!self.nodes.order.is_empty(), "\n");
        for number in 0..self.nodes.order.len() {
            let md = self.nodes.order[number];
            let Some(node) = module.as_node(md) else { continue };
            let lost_an_operand = || module.md_operands(md).iter().any(|&operand| operand != self.surviving(operand));
            let distinct = node.distinct || (module.has_deleted_metadata_values() && lost_an_operand());
            self.put("!");
            self.number(number);
            self.put(if distinct { " = distinct " } else { " = " });
            self.node_body(md, node.kind);
            self.out.end_line();
        }
    }

    /// In a node, a value that was deleted reads as null.
    #[inline]
    fn surviving(&self, operand: Option<Md>) -> Option<Md> {
        let is_deleted = |md| matches!(self.module[md], MdKind::Value { deleted: true, .. });
        operand.filter(|&md| !self.module.has_deleted_metadata_values() || !is_deleted(md))
    }

    fn operand_list(&mut self, operands: &[Option<Md>]) {
        self.put("{");
        self.separated(", ", operands, |printer, &operand| printer.metadata_operand(printer.surviving(operand)));
        self.put("}");
    }

    fn node_body(&mut self, md: Md, kind: NodeKind) {
        let operands = self.module.md_operands(md);
        self.put("!");
        if kind == NodeKind::Tuple {
            return self.operand_list(operands);
        }
        self.put(kind.keyword());
        self.put("(");
        match kind {
            NodeKind::Expression => self.expression_elements(self.module.md_numbers(md)),
            NodeKind::ArgList => self.separated(", ", operands, |printer, &operand| printer.metadata_operand(operand)),
            _ => self.fields(md, kind),
        }
        self.put(")");
    }

    fn expression_elements(&mut self, elements: &[u64]) {
        if !operation::is_valid(elements) {
            return self.separated(", ", elements, |printer, &element| printer.number(element));
        }
        self.separated(", ", operation::split(elements), |printer, operation| {
            printer.vocabulary_word(&dwarf::OPERATIONS, operation[0]);
            for (index, &argument) in operation.iter().enumerate().skip(1) {
                printer.put(", ");
                if operation[0] == operation::CONVERT && index == 2 {
                    printer.vocabulary_word(&dwarf::ENCODINGS, argument);
                } else {
                    printer.number(argument);
                }
            }
        });
    }

    fn fields(&mut self, md: Md, kind: NodeKind) {
        let module = self.module;
        let (operands, numbers, mut is_first) = (module.md_operands(md), module.md_numbers(md), true);
        for (position, field) in kind.fields().iter().enumerate() {
            let rest = field.slot.map_or(&[][..], |slot| &operands[slot.into()..]);
            let (operand, encoded) = (rest.first().copied().flatten(), numbers.get(position).copied().unwrap_or(0));
            let shown = match field.show {
                Show::UnlessDefault => match field.kind {
                    FieldKind::Rest => !rest.is_empty(),
                    FieldKind::NodeOrSize => {
                        operand.is_some_and(|md| !module.md_wrapped(md).is_some_and(|size| module.is_null(size)))
                    }
                    _ => operand.is_some() || encoded != 0,
                },
                Show::Always => true,
                Show::Never => false,
                Show::When(condition) => condition(module, md),
            };
            if !shown {
                continue;
            }
            self.put_if(!std::mem::take(&mut is_first), ", ");
            self.put(field.name);
            self.put(": ");
            match (field.kind, field.slot) {
                (FieldKind::Rest, _) => self.operand_list(rest),
                (_, Some(_)) => self.operand_field(field, self.surviving(operand)),
                (_, None) => self.number_field(field, encoded ^ field.default),
            }
        }
    }

    #[inline]
    fn operand_field(&mut self, field: &Field, operand: Option<Md>) {
        let module = self.module;
        let text = || operand.and_then(|md| module.md_as_string(md));
        let wrapped = || operand.and_then(|md| module.md_wrapped(md));
        match field.kind {
            FieldKind::String | FieldKind::NonEmptyString | FieldKind::KeptString => {
                self.quoted(text().unwrap_or_default())
            }
            FieldKind::BigInt => self.out.bytes.extend_from_slice(text().unwrap_or(b"0")),
            FieldKind::NodeOrSize if let Some(size) = wrapped().and_then(|value| module.uint_value(value)) => {
                self.number(size)
            }
            FieldKind::NodeOrSigned if let Some(number) = wrapped().and_then(|value| module.int_value(value)) => {
                self.number(number)
            }
            FieldKind::NodeOrConstExpression
                if let Some(md) = operand.filter(|&md| module.node_kind(md) == Some(NodeKind::Expression))
                    && let &[operation::CONSTS, number] | &[operation::CONSTS, number, operation::STACK_VALUE] =
                        module.md_numbers(md) =>
            {
                self.number(number as i64);
            }
            _ => self.metadata_operand(operand),
        }
    }

    #[inline]
    fn number_field(&mut self, field: &Field, number: u64) {
        match field.kind {
            FieldKind::Bool => self.put(if number == 0 { "false" } else { "true" }),
            FieldKind::Signed32 => self.number(number as i64),
            FieldKind::Word(vocabulary) => self.vocabulary_word(vocabulary, number),
            FieldKind::Flags(vocabulary) => {
                let names = vocabulary.words.iter().map(|&(bits, name)| (bits.into(), name));
                let unnamed = self.bit_names(number, names, vocabulary.prefix, " | ");
                if unnamed != 0 || number == 0 {
                    self.put_if(unnamed != number, " | ");
                    self.number(unnamed);
                }
            }
            _ => self.number(number),
        }
    }

    fn vocabulary_word(&mut self, vocabulary: &Vocabulary, number: u64) {
        match vocabulary.word(number) {
            Some(word) => {
                self.put(vocabulary.prefix);
                self.put(word);
            }
            None => self.number(number),
        }
    }
}
