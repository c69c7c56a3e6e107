//! The rules of each kind of debug node that tie several of its fields together.

use super::fields::is_type;
use super::{BLOCK_SCOPE, Check, Checker, LOCATION_SCOPE};
use crate::ir::debug_info::{NodeKind, flag, operation};
use crate::ir::{Md, Module, dwarf};

// Bits of the `flags` field.
const BLOCK_BY_REF: u64 = 1 << 4;
pub const ARTIFICIAL: u64 = 1 << 6;
const VECTOR: u64 = 1 << 11;
const STATIC_MEMBER: u64 = 1 << 12;
const BOTH_REFERENCES: u64 = 3 << 13;
const BOTH_WAYS_OF_PASSING: u64 = 3 << 22;
const ALL_CALLS_DESCRIBED: u64 = 1 << 29;

/// Nodes have no place in the text and lose their numbers, so a message goes by kind and name.
pub fn describe(module: &Module, node: Md) -> String {
    let kind = module.node_kind(node).map_or("node", NodeKind::keyword);
    let name = module.di_operand(node, "name").or_else(|| module.di_operand(node, "filename"));
    match (name.and_then(|name| module.md_as_string(name)), module.di_number(node, "line")) {
        (Some(name), _) => format!("the {kind} \"{}\"", String::from_utf8_lossy(name)),
        (None, 0) => format!("a {kind}"),
        (None, line) => format!("a {kind} with `line: {line}`"),
    }
}

/// One node, with its fields by name.
#[derive(Clone, Copy)]
struct Node<'m>(&'m Module, Md);

impl Node<'_> {
    fn field(self, name: &str) -> Option<Self> {
        self.0.di_operand(self.1, name).map(|md| Self(self.0, md))
    }

    fn has(self, name: &str) -> bool {
        self.field(name).is_some()
    }

    fn number(self, name: &str) -> u64 {
        self.0.di_number(self.1, name)
    }

    /// Without its `DW_TAG_`.
    fn tag(self) -> &'static str {
        dwarf::TAGS.word(self.number("tag")).unwrap_or_default()
    }

    fn is(self, kind: NodeKind) -> bool {
        self.0.node_kind(self.1) == Some(kind)
    }

    fn elements(self, name: &str) -> impl Iterator<Item = Self> {
        let elements = self.field(name).map_or(&[][..], |tuple| self.0.md_operands(tuple.1));
        elements.iter().flatten().map(move |&element| Self(self.0, element))
    }

    fn defines_subprogram(self) -> bool {
        self.number("spFlags") & flag::SUBPROGRAM_DEFINITION != 0
    }
}

impl Checker<'_> {
    /// One node, and not those that it refers to.
    pub(super) fn check_node(&mut self, md: Md) -> Check {
        let module = self.module;
        let Some(kind) = module.node_kind(md).filter(|&kind| kind != NodeKind::Tuple) else { return Ok(()) };
        self.fields.check(module, md, kind)?;
        self.check_kind(Node(module, md), kind).map_err(|mut fault| {
            fault.cause.get_or_insert_with(|| format!("in {}", describe(module, md)));
            fault
        })
    }

    fn check_kind(&mut self, node: Node, kind: NodeKind) -> Check {
        let Node(module, md) = node;
        let check_tag = |allowed: &[&str]| {
            ensure!(allowed.contains(&node.tag()), "invalid tag");
            Ok(())
        };
        match kind {
            NodeKind::Location => return self.check_enclosing_scope(module.md_operand(md, LOCATION_SCOPE)),
            NodeKind::LexicalBlock | NodeKind::LexicalBlockFile => {
                self.check_enclosing_scope(module.md_operand(md, BLOCK_SCOPE))?;
                ensure!(
                    node.number("line") != 0 || node.number("column") == 0,
                    "cannot have column info without line info"
                );
            }
            NodeKind::Expression => ensure!(operation::is_valid(module.md_numbers(md)), "invalid expression"),
            NodeKind::Subprogram => return self.check_subprogram(node),
            NodeKind::DerivedType => return check_derived_type(node),
            NodeKind::CompositeType => return check_composite_type(node),
            NodeKind::SubroutineType => return check_reference_flags(node.number("flags")),
            NodeKind::CompileUnit => return check_unit(node),
            NodeKind::File => return check_checksum(node),
            NodeKind::Subrange | NodeKind::GenericSubrange => {
                let name = &kind.keyword()["DI".len()..];
                ensure!(
                    !node.has("count") || !node.has("upperBound"),
                    "{name} can have any one of count or upperBound"
                );
                let count = node.field("count").and_then(|count| module.int_value(module.md_wrapped(count.1)?));
                ensure!(count.is_none_or(|count| count >= -1), "invalid subrange count");
            }
            NodeKind::GlobalVariable => {
                ensure!(node.has("type") || node.number("isDefinition") == 0, "missing global variable type");
            }
            NodeKind::GlobalVariableExpression => {
                if let Some((variable, expression)) = node.field("var").zip(node.field("expr")) {
                    return self.check_fragment(variable.1, expression.1);
                }
            }
            NodeKind::Generic => ensure!(node.number("tag") != 0, "invalid tag"),
            NodeKind::Macro => ensure!(matches!(node.number("type"), 1 | 2), "invalid macinfo type"),
            NodeKind::BasicType => return check_tag(&["base_type", "unspecified_type", "string_type"]),
            NodeKind::StringType => return check_tag(&["string_type"]),
            NodeKind::ImportedEntity => return check_tag(&["imported_module", "imported_declaration"]),
            NodeKind::TemplateValueParameter => {
                return check_tag(&[
                    "template_value_parameter",
                    "GNU_template_template_param",
                    "GNU_template_parameter_pack",
                ]);
            }
            _ => {}
        }
        Ok(())
    }

    /// Code cannot be inside a subprogram that only declares a function.
    fn check_enclosing_scope(&mut self, scope: Option<Md>) -> Check {
        if let Some(scope) = scope.filter(|&scope| self.is(scope, NodeKind::Subprogram))
            && !std::mem::replace(&mut self.encloses_code[scope], true)
        {
            ensure!(Node(self.module, scope).defines_subprogram(), "scope points into the type hierarchy");
        }
        Ok(())
    }

    fn check_subprogram(&mut self, node: Node) -> Check {
        let Node(module, md) = node;
        let (flags, declaration) = (node.number("flags"), node.field("declaration"));
        ensure!(node.has("file") || node.number("line") == 0, "line specified with no file");
        ensure!(!declaration.is_some_and(Node::defines_subprogram), "invalid subprogram declaration");
        for retained in node.elements("retainedNodes") {
            let owner = self.subprogram_of(retained.field("scope").map(|scope| scope.1));
            let name = || describe(module, retained.1);
            ensure!(owner.is_some(), "invalid retained nodes, retained node is not local", "found {}", name());
            ensure!(
                owner == Some(md),
                "invalid retained nodes, retained node does not belong to subprogram",
                "{} retains {}",
                describe(module, md),
                name()
            );
        }
        check_reference_flags(flags)?;
        if node.defines_subprogram() {
            ensure!(node.has("unit"), "subprogram definitions must have a compile unit");
            ensure!(
                declaration.is_some() || !node.field("scope").is_some_and(|scope| scope.has("identifier")),
                "definition subprograms cannot be nested within DICompositeType when enabling ODR"
            );
        } else {
            ensure!(!node.has("unit"), "subprogram declarations must not have a compile unit");
            ensure!(declaration.is_none(), "subprogram declaration must not have a declaration field");
            ensure!(flags & ALL_CALLS_DESCRIBED == 0, "DIFlagAllCallsDescribed must be attached to a definition");
        }
        Ok(())
    }
}

fn check_reference_flags(flags: u64) -> Check {
    ensure!(
        [BOTH_REFERENCES, BOTH_WAYS_OF_PASSING].iter().all(|&both| flags & both != both),
        "invalid reference flags"
    );
    Ok(())
}

fn check_derived_type(node: Node) -> Check {
    let (module, tag) = (node.0, node.tag());
    let extra = || node.field("extraData");
    match tag {
        "pointer_type" | "reference_type" | "rvalue_reference_type" => return Ok(()),
        "typedef" | "const_type" | "immutable_type" | "volatile_type" | "restrict_type" | "atomic_type" => {}
        "LLVM_ptrauth_type" | "friend" => {}
        "ptr_to_member_type" => {
            ensure!(is_type(module, extra().map(|class| class.1)), "invalid pointer to member type")
        }
        "template_alias" => {
            ensure!(extra().is_some_and(|params| params.is(NodeKind::Tuple)), "invalid template parameters")
        }
        "set_type" => ensure!(node.field("baseType").is_none_or(is_discrete), "invalid set base type"),
        "member" | "inheritance" | "variable" => {
            ensure!(tag != "variable" || node.number("flags") & STATIC_MEMBER != 0, "invalid tag");
            let is_plain = |extra: Node| match module.node_kind(extra.1) {
                Some(NodeKind::Tuple) => {
                    matches!(*module.md_operands(extra.1), [Some(only)] if module.md_wrapped(only).is_some())
                }
                kind => kind.is_none_or(|kind| kind == NodeKind::ObjCProperty),
            };
            ensure!(
                extra().is_none_or(is_plain),
                "extraData must be ConstantAsMetadata, MDString, DIObjCProperty, or MDTuple with single \
                 ConstantAsMetadata operand"
            );
        }
        _ => refuse!("invalid tag"),
    }
    ensure!(
        node.number("dwarfAddressSpace") == crate::ir::debug_info::ABSENT,
        "DWARF address space only applies to pointer or reference types"
    );
    Ok(())
}

/// Whether a set can hold values of this type.
fn is_discrete(ty: Node) -> bool {
    let encoding = dwarf::ENCODINGS.word(ty.number("encoding")).filter(|_| ty.is(NodeKind::BasicType));
    matches!(encoding, Some("unsigned" | "signed" | "unsigned_char" | "signed_char" | "boolean"))
        || ty.tag() == "enumeration_type"
        || ty.is(NodeKind::SubrangeType)
}

fn check_composite_type(node: Node) -> Check {
    let (tag, flags) = (node.tag(), node.number("flags"));
    match tag {
        "array_type" => ensure!(node.has("baseType"), "array types must have a base type"),
        "structure_type" | "union_type" | "enumeration_type" | "class_type" | "variant_part" | "variant"
        | "namelist" => {
            for field in ["dataLocation", "associated", "allocated", "rank"] {
                ensure!(!node.has(field), "{field} can only appear in array type");
            }
        }
        _ => refuse!("invalid tag"),
    }
    check_reference_flags(flags)?;
    ensure!(flags & BLOCK_BY_REF == 0, "DIBlockByRefStruct on DICompositeType is no longer supported");
    if flags & VECTOR != 0 {
        let is_range = |element: Node| element.is(NodeKind::Subrange) || element.is(NodeKind::SubrangeType);
        ensure!(
            node.elements("elements").map(is_range).eq([true]),
            "invalid vector, expected one element of type subrange"
        );
    }
    ensure!(tag == "variant_part" || !node.has("discriminator"), "discriminator can only appear on variant part");
    Ok(())
}

fn check_unit(node: Node) -> Check {
    ensure!(node.field("file").is_some_and(|file| file.has("filename")), "invalid filename");
    ensure!(node.elements("enums").all(|ty| ty.tag() == "enumeration_type"), "invalid enum type");
    ensure!(!node.elements("retainedTypes").any(Node::defines_subprogram), "invalid retained type");
    Ok(())
}

fn check_checksum(node: Node) -> Check {
    let Some(digits) = node.field("checksum").and_then(|checksum| node.0.md_as_string(checksum.1)) else {
        return Ok(());
    };
    let length = match dwarf::CHECKSUM_KINDS.word(node.number("checksumkind")) {
        Some("MD5") => 32,
        Some("SHA1") => 40,
        _ => 64,
    };
    ensure!(digits.len() == length, "invalid checksum length");
    ensure!(digits.iter().all(u8::is_ascii_hexdigit), "invalid checksum");
    Ok(())
}
