//! The fields of each kind of metadata node: one table that the parser, printer and passes all read.
//!
//! A field that refers to metadata has a slot among the node's operands, in LLVM's order, which
//! decides how nodes are numbered. A numeric field sits among the node's numbers at its position in
//! the table, exclusive-ored with its default so that trailing defaults need no storage.

pub mod operation;

use super::dwarf::{self, Vocabulary};
use super::handle::keywords;
use super::{Md, Module};

keywords! {
    NodeKind {
        Location = "DILocation", Expression = "DIExpression", ArgList = "DIArgList", AssignId = "DIAssignID",
        LocalVariable = "DILocalVariable", DerivedType = "DIDerivedType", Subprogram = "DISubprogram",
        LexicalBlock = "DILexicalBlock", LexicalBlockFile = "DILexicalBlockFile", CompositeType = "DICompositeType",
        SubroutineType = "DISubroutineType", BasicType = "DIBasicType", File = "DIFile", Subrange = "DISubrange",
        Enumerator = "DIEnumerator", CompileUnit = "DICompileUnit", Namespace = "DINamespace",
        ImportedEntity = "DIImportedEntity", TemplateTypeParameter = "DITemplateTypeParameter",
        TemplateValueParameter = "DITemplateValueParameter", GlobalVariable = "DIGlobalVariable",
        GlobalVariableExpression = "DIGlobalVariableExpression", Label = "DILabel", Module = "DIModule",
        CommonBlock = "DICommonBlock", StringType = "DIStringType", SubrangeType = "DISubrangeType",
        FixedPointType = "DIFixedPointType", GenericSubrange = "DIGenericSubrange", ObjCProperty = "DIObjCProperty",
        Macro = "DIMacro", MacroFile = "DIMacroFile", Generic = "GenericDINode", Tuple = "{",
    }
}

pub mod tag {
    pub const ENUMERATION_TYPE: u64 = 0x04;
    pub const MEMBER: u64 = 0x0D;
    pub const STRING_TYPE: u64 = 0x12;
    pub const BASE_TYPE: u64 = 0x24;
    pub const TEMPLATE_VALUE_PARAMETER: u64 = 0x30;
}

pub mod flag {
    pub const FORWARD_DECLARATION: u64 = 1 << 2;
    pub const SUBPROGRAM_VIRTUALITY: u64 = 3;
    pub const SUBPROGRAM_LOCAL: u64 = 1 << 2;
    pub const SUBPROGRAM_DEFINITION: u64 = 1 << 3;
    pub const SUBPROGRAM_OPTIMIZED: u64 = 1 << 4;
}

#[derive(Clone, Copy, Debug)]
pub enum FieldKind {
    Node,
    NonNullNode,
    /// An empty string is no string.
    String,
    NonEmptyString,
    /// An empty string is still a string.
    KeptString,
    /// A node, or a signed number held as an `i64` constant.
    NodeOrSigned,
    /// A node, or an unsigned number held as an `i64` constant. Zero is not printed.
    NodeOrSize,
    /// A node, or a signed number held as a constant `DIExpression`.
    NodeOrConstExpression,
    /// An integer of any size, held as a string of its digits.
    BigInt,
    /// `{...}`: all the operands from this slot on.
    Rest,
    /// Holds the largest value.
    Unsigned(u64),
    Signed32,
    Bool,
    Word(&'static Vocabulary),
    Flags(&'static Vocabulary),
}

#[derive(Clone, Copy)]
pub enum Show {
    UnlessDefault,
    Always,
    Never,
    When(fn(&Module, Md) -> bool),
}

#[derive(Clone, Copy)]
pub struct Field {
    pub name: &'static str,
    pub kind: FieldKind,
    /// Its place among the operands, or `None` for a number.
    pub slot: Option<u8>,
    pub default: u64,
    pub required: bool,
    pub show: Show,
}

/// The default of a number for which zero is a value like any other.
pub const ABSENT: u64 = u64::MAX;

const fn number(name: &'static str, kind: FieldKind) -> Field {
    Field { name, kind, slot: None, default: 0, required: false, show: Show::UnlessDefault }
}

const fn operand(name: &'static str, kind: FieldKind, slot: u8) -> Field {
    Field { slot: Some(slot), ..number(name, kind) }
}

const fn node(name: &'static str, slot: u8) -> Field {
    operand(name, FieldKind::Node, slot)
}

const fn string(name: &'static str, slot: u8) -> Field {
    operand(name, FieldKind::String, slot)
}

const fn unsigned(name: &'static str, bits: u32) -> Field {
    number(name, FieldKind::Unsigned(u64::MAX >> (64 - bits)))
}

const fn boolean(name: &'static str) -> Field {
    number(name, FieldKind::Bool)
}

const fn word(name: &'static str, vocabulary: &'static Vocabulary) -> Field {
    number(name, FieldKind::Word(vocabulary))
}

/// The scope of something inside a function.
const fn local_scope(slot: u8) -> Field {
    operand("scope", FieldKind::NonNullNode, slot).required().always()
}

impl Field {
    const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    const fn always(self) -> Self {
        Self { show: Show::Always, ..self }
    }

    const fn never(self) -> Self {
        Self { show: Show::Never, ..self }
    }

    const fn when(self, condition: fn(&Module, Md) -> bool) -> Self {
        Self { show: Show::When(condition), ..self }
    }

    const fn or(self, default: u64) -> Self {
        Self { default, ..self }
    }
}

const TAG: Field = word("tag", &dwarf::TAGS);
const LINE: Field = unsigned("line", 32);
const COLUMN: Field = unsigned("column", 16);
const ALIGN: Field = unsigned("align", 32);
const ENCODING: Field = word("encoding", &dwarf::ENCODINGS);
const FLAGS: Field = number("flags", FieldKind::Flags(&dwarf::FLAGS));
const EXTRA_INHABITANTS: Field = unsigned("num_extra_inhabitants", 32);
// Every type keeps these in the same slots.
const FILE: Field = node("file", 0);
const SCOPE: Field = node("scope", 1);
const NAME: Field = string("name", 2);
const SIZE: Field = operand("size", FieldKind::NodeOrSize, 3);
const OFFSET: Field = operand("offset", FieldKind::NodeOrSize, 4);
const BASE_TYPE: Field = node("baseType", 5);

fn has_pointer_auth(module: &Module, md: Md) -> bool {
    module.di_number(md, "ptrAuthKey") != 0
}

fn is_rational(module: &Module, md: Md) -> bool {
    dwarf::FIXED_POINT_KINDS.word(module.di_number(md, "kind")) == Some("Rational")
}

fn has_factor(module: &Module, md: Md) -> bool {
    !is_rational(module, md) && module.di_number(md, "factor") != 0
}

fn has_virtual_index(module: &Module, md: Md) -> bool {
    module.di_number(md, "spFlags") & flag::SUBPROGRAM_VIRTUALITY != 0 || module.di_number(md, "virtualIndex") != 0
}

macro_rules! fields {
    ($($kind:ident [$($field:expr),* $(,)?])*) => {
        impl NodeKind {
            /// In the order of printing.
            pub fn fields(self) -> &'static [Field] {
                use FieldKind::*;
                match self {
                    $(Self::$kind => {
                        static FIELDS: &[Field] = &[$($field),*];
                        FIELDS
                    })*
                }
            }
        }
    };
}

fields! {
    Tuple [] Expression [] ArgList [] AssignId []
    Location [
        LINE.always(), COLUMN, local_scope(0), node("inlinedAt", 1), boolean("isImplicitCode"),
        unsigned("atomGroup", 64), unsigned("atomRank", 8),
    ]
    Generic [TAG.required().always(), string("header", 0), operand("operands", Rest, 1)]
    Subrange [
        operand("count", NodeOrSigned, 0), operand("lowerBound", NodeOrSigned, 1),
        operand("upperBound", NodeOrSigned, 2), operand("stride", NodeOrSigned, 3),
    ]
    GenericSubrange [
        operand("count", NodeOrConstExpression, 0), operand("lowerBound", NodeOrConstExpression, 1),
        operand("upperBound", NodeOrConstExpression, 2), operand("stride", NodeOrConstExpression, 3),
    ]
    Enumerator [string("name", 0).required().always(), operand("value", BigInt, 1).required(), boolean("isUnsigned")]
    BasicType [
        TAG.or(tag::BASE_TYPE), NAME, SIZE, ALIGN, unsigned("dataSize", 32), ENCODING, EXTRA_INHABITANTS, FLAGS,
    ]
    FixedPointType [
        TAG.or(tag::BASE_TYPE), NAME, SIZE, ALIGN, ENCODING, FLAGS, word("kind", &dwarf::FIXED_POINT_KINDS).always(),
        number("factor", Signed32).when(has_factor), operand("numerator", BigInt, 4).when(is_rational),
        operand("denominator", BigInt, 5).when(is_rational),
    ]
    StringType [
        TAG.or(tag::STRING_TYPE), NAME, node("stringLength", 5), node("stringLengthExpression", 6),
        node("stringLocationExpression", 7), SIZE, ALIGN, ENCODING,
    ]
    DerivedType [
        TAG.required().always(), NAME, SCOPE, FILE, LINE, BASE_TYPE.required().always(), SIZE, ALIGN, OFFSET, FLAGS,
        node("extraData", 6), unsigned("dwarfAddressSpace", 32).or(ABSENT), node("annotations", 7),
        unsigned("ptrAuthKey", 3), boolean("ptrAuthIsAddressDiscriminated").when(has_pointer_auth),
        unsigned("ptrAuthExtraDiscriminator", 16), boolean("ptrAuthIsaPointer").when(has_pointer_auth),
        boolean("ptrAuthAuthenticatesNullValues").when(has_pointer_auth),
    ]
    SubrangeType [
        NAME, SCOPE, FILE, LINE, SIZE, ALIGN, FLAGS, BASE_TYPE.always(), operand("lowerBound", NodeOrSigned, 6),
        operand("upperBound", NodeOrSigned, 7), operand("stride", NodeOrSigned, 8), operand("bias", NodeOrSigned, 9),
    ]
    CompositeType [
        TAG.required().always(), NAME, SCOPE, FILE, LINE, BASE_TYPE, SIZE, ALIGN, OFFSET, EXTRA_INHABITANTS, FLAGS,
        node("elements", 6), word("runtimeLang", &dwarf::LANGUAGES), node("vtableHolder", 7),
        node("templateParams", 8), string("identifier", 9), node("discriminator", 10), node("dataLocation", 11),
        node("associated", 12), node("allocated", 13), operand("rank", NodeOrSigned, 14), node("annotations", 15),
        node("specification", 16), word("enumKind", &dwarf::ENUM_KINDS).or(ABSENT), node("bitStride", 17),
    ]
    SubroutineType [FLAGS, word("cc", &dwarf::CONVENTIONS), node("types", 0).required().always()]
    File [
        string("filename", 0).required().always(), string("directory", 1).required().always(),
        word("checksumkind", &dwarf::CHECKSUM_KINDS), operand("checksum", KeptString, 2),
        operand("source", KeptString, 3),
    ]
    CompileUnit [
        word("language", &dwarf::LANGUAGES).or(ABSENT), word("sourceLanguageName", &dwarf::LANGUAGE_NAMES).or(ABSENT),
        unsigned("sourceLanguageVersion", 32), operand("file", NonNullNode, 0).required(), string("producer", 1),
        boolean("isOptimized").always(), string("flags", 2), unsigned("runtimeVersion", 32).always(),
        string("splitDebugFilename", 3), word("emissionKind", &dwarf::EMISSION_KINDS).always(), node("enums", 4),
        node("retainedTypes", 5), node("globals", 6), node("imports", 7), node("macros", 8), unsigned("dwoId", 64),
        boolean("splitDebugInlining").or(1), boolean("debugInfoForProfiling"),
        word("nameTableKind", &dwarf::NAME_TABLE_KINDS), boolean("rangesBaseAddress"), string("sysroot", 9),
        string("sdk", 10),
    ]
    Subprogram [
        NAME, string("linkageName", 3), SCOPE.always(), FILE, LINE, node("type", 4), unsigned("scopeLine", 32),
        node("containingType", 8), unsigned("virtualIndex", 32).when(has_virtual_index),
        number("thisAdjustment", Signed32), FLAGS, number("spFlags", Flags(&dwarf::SUBPROGRAM_FLAGS)).always(),
        node("unit", 5), node("templateParams", 9), node("declaration", 6), node("retainedNodes", 7),
        node("thrownTypes", 10), node("annotations", 11), string("targetFuncName", 12), boolean("keyInstructions"),
        // The older spelling of `spFlags`.
        boolean("isLocal").never(), boolean("isDefinition").or(1).never(), boolean("isOptimized").never(),
        word("virtuality", &dwarf::VIRTUALITIES).never(),
    ]
    LexicalBlock [local_scope(1), FILE, LINE, COLUMN]
    LexicalBlockFile [local_scope(1), FILE, unsigned("discriminator", 32).required().always()]
    Namespace [NAME, SCOPE.required().always(), boolean("exportSymbols")]
    CommonBlock [node("scope", 0).required().always(), node("declaration", 1).always(), NAME, node("file", 3), LINE]
    Macro [word("type", &dwarf::MACRO_TYPES).required().always(), LINE, string("name", 0).required(), string("value", 1)]
    MacroFile [word("type", &dwarf::MACRO_TYPES).or(3).never(), LINE, FILE.required().always(), node("nodes", 1)]
    Module [
        SCOPE.required().always(), NAME.required(), string("configMacros", 3), string("includePath", 4),
        string("apinotes", 5), FILE, LINE, boolean("isDecl"),
    ]
    TemplateTypeParameter [string("name", 0), node("type", 1).required().always(), boolean("defaulted")]
    TemplateValueParameter [
        TAG.or(tag::TEMPLATE_VALUE_PARAMETER), string("name", 0), node("type", 1), boolean("defaulted"),
        node("value", 2).required().always(),
    ]
    GlobalVariable [
        operand("name", NonEmptyString, 1), string("linkageName", 4), node("scope", 0).always(), node("file", 2), LINE,
        node("type", 3), boolean("isLocal").always(), boolean("isDefinition").or(1).always(), node("declaration", 5),
        node("templateParams", 6), ALIGN, node("annotations", 7),
    ]
    LocalVariable [
        string("name", 1), unsigned("arg", 16), local_scope(0), node("file", 2), LINE, node("type", 3), FLAGS, ALIGN,
        node("annotations", 4),
    ]
    Label [
        local_scope(0), string("name", 1).required(), node("file", 2).required(), LINE.required(), COLUMN,
        boolean("isArtificial"), unsigned("coroSuspendIdx", 32).or(ABSENT),
    ]
    GlobalVariableExpression [node("var", 0).required(), node("expr", 1).required()]
    ObjCProperty [
        string("name", 0), node("file", 1), LINE, string("setter", 3), string("getter", 2), unsigned("attributes", 32),
        node("type", 4),
    ]
    ImportedEntity [
        TAG.required().always(), NAME, node("scope", 0).required().always(), node("entity", 1), node("file", 3), LINE,
        node("elements", 4),
    ]
}

impl NodeKind {
    /// A field and its position in the table.
    pub fn field(self, name: &str) -> Option<(usize, &'static Field)> {
        self.fields().iter().enumerate().find(|(_, field)| field.name == name)
    }

    /// How many operands a node of this kind has, not counting a `Rest` field's.
    pub fn slot_count(self) -> usize {
        let slots = self.fields().iter().filter(|field| !matches!(field.kind, FieldKind::Rest));
        slots.filter_map(|field| field.slot).max().map_or(0, |last| usize::from(last) + 1)
    }

    /// Whether it is printed where it is used, and so has no number.
    pub fn is_inline(self) -> bool {
        matches!(self, Self::Expression | Self::ArgList)
    }
}

/// Drops the trailing defaults from a node's encoded numbers.
pub fn trim_numbers(numbers: &[u64]) -> &[u64] {
    &numbers[..numbers.iter().rposition(|&number| number != 0).map_or(0, |last| last + 1)]
}

impl Module {
    /// A field that refers to metadata. `None` if it is null or the node has no such field.
    pub fn di_operand(&self, md: Md, name: &str) -> Option<Md> {
        self.md_operand(md, self.node_kind(md)?.field(name)?.1.slot?.into())
    }

    /// A numeric field, or 0 if the node has no such field.
    pub fn di_number(&self, md: Md, name: &str) -> u64 {
        let field = self.node_kind(md).and_then(|kind| kind.field(name));
        field.map_or(0, |(position, field)| self.md_numbers(md).get(position).unwrap_or(&0) ^ field.default)
    }

    /// A uniqued `DILocation`.
    pub fn di_location(&mut self, line: u64, column: u64, scope: Md, inlined_at: Option<Md>) -> Md {
        self.md_node(NodeKind::Location, &[Some(scope), inlined_at], trim_numbers(&[line, column]))
    }
}
