//! What each field of a debug node may refer to.

use rustc_hash::FxHashSet;

use super::Check;
use super::nodes::describe;
use crate::ir::debug_info::NodeKind::{self, *};
use crate::ir::{self, Md, MdKind};

/// A set of node kinds, with a bit each for strings, constants and `null`.
type Class = u64;

const NULL: Class = 1 << 63;
const CONSTANT: Class = 1 << 62;
const STRING: Class = 1 << 61;

const fn any(kinds: &[NodeKind]) -> Class {
    match kinds {
        [] => 0,
        [first, rest @ ..] => 1 << *first as u32 | any(rest),
    }
}

const TYPE: Class =
    any(&[BasicType, DerivedType, CompositeType, SubroutineType, StringType, SubrangeType, FixedPointType]);
const LOCAL_SCOPE: Class = any(&[Subprogram, LexicalBlock, LexicalBlockFile]);
const SCOPE: Class = TYPE | LOCAL_SCOPE | any(&[File, CompileUnit, Namespace, CommonBlock, Module]);
const VARIABLE: Class = any(&[LocalVariable, GlobalVariable]);
const COMPUTED: Class = VARIABLE | any(&[Expression]);
const TAGGED: Class = !(NULL
    | CONSTANT
    | STRING
    | any(&[Tuple, Location, Expression, ArgList, GlobalVariableExpression, Macro, MacroFile]));

fn class_of(module: &ir::Module, md: Option<Md>) -> Class {
    match md.map(|md| module[md]) {
        None => NULL,
        Some(MdKind::String(_)) => STRING,
        Some(MdKind::Value { .. }) => CONSTANT,
        Some(MdKind::Node(node)) => 1 << node.kind as u32,
    }
}

#[derive(Clone, Copy)]
struct Rule {
    field: &'static str,
    class: Class,
    message: &'static str,
    /// For a field that holds a tuple: the class of its elements, and the message for one outside it.
    elements: Option<(Class, &'static str)>,
}

const fn required(field: &'static str, class: Class, message: &'static str) -> Rule {
    Rule { field, class, message, elements: None }
}

const fn optional(field: &'static str, class: Class, message: &'static str) -> Rule {
    required(field, class | NULL, message)
}

const fn list(field: &'static str, message: &'static str, class: Class, element_message: &'static str) -> Rule {
    Rule { elements: Some((class, element_message)), ..optional(field, any(&[Tuple]), message) }
}

const FILE: Rule = optional("file", any(&[File]), "invalid file");
const ANY_SCOPE: Rule = optional("scope", SCOPE, "invalid scope");
const SCOPE_REF: Rule = optional("scope", SCOPE, "invalid scope ref");
const BLOCK_SCOPE: Rule = required("scope", LOCAL_SCOPE, "invalid local scope");
const TYPE_REF: Rule = optional("type", TYPE, "invalid type ref");
const BASE_TYPE: Rule = optional("baseType", TYPE, "invalid base type");
const FIXED_SIZE: Rule = optional("size", CONSTANT, "SizeInBits must be a constant");
const SIZE: Rule = optional("size", CONSTANT | COMPUTED, "SizeInBits must be a constant or DIVariable or DIExpression");
const COUNT: Rule =
    optional("count", CONSTANT | COMPUTED, "Count must be signed constant or DIVariable or DIExpression");
const LOWER: Rule =
    optional("lowerBound", CONSTANT | COMPUTED, "LowerBound must be signed constant or DIVariable or DIExpression");
const UPPER: Rule =
    optional("upperBound", CONSTANT | COMPUTED, "UpperBound must be signed constant or DIVariable or DIExpression");
const STRIDE: Rule =
    optional("stride", CONSTANT | COMPUTED, "Stride must be signed constant or DIVariable or DIExpression");
const TEMPLATE_PARAMS: Rule = list(
    "templateParams",
    "invalid template params",
    any(&[TemplateTypeParameter, TemplateValueParameter]),
    "invalid template parameter",
);

fn rules_for(kind: NodeKind) -> Vec<Rule> {
    let macros = |field| list(field, "invalid macro list", any(&[Macro, MacroFile]), "invalid macro ref");
    match kind {
        Location => vec![
            required("scope", LOCAL_SCOPE, "location requires a valid scope"),
            optional("inlinedAt", any(&[Location]), "inlined-at should be a location"),
        ],
        Subrange => vec![COUNT, LOWER, UPPER, STRIDE],
        GenericSubrange => vec![
            required("lowerBound", !NULL, "GenericSubrange must contain lowerBound"),
            required("stride", !NULL, "GenericSubrange must contain stride"),
            COUNT,
            LOWER,
            UPPER,
            STRIDE,
        ],
        BasicType => vec![FIXED_SIZE],
        SubrangeType => vec![optional("baseType", TYPE, "BaseType must be a type")],
        DerivedType => vec![FILE, ANY_SCOPE, BASE_TYPE, SIZE],
        CompositeType => vec![
            FILE,
            ANY_SCOPE,
            BASE_TYPE,
            list(
                "elements",
                "invalid composite elements",
                !NULL,
                "DISubprogram contains null entry in `elements` field",
            ),
            optional("vtableHolder", TYPE, "invalid vtable holder"),
            TEMPLATE_PARAMS,
            optional("discriminator", any(&[DerivedType]), "discriminator can only appear on variant part"),
            SIZE,
        ],
        SubroutineType => vec![list("types", "invalid composite elements", TYPE | NULL, "invalid subroutine type ref")],
        CompileUnit => vec![
            required("file", any(&[File]), "invalid file"),
            list("enums", "invalid enum list", any(&[CompositeType]), "invalid enum type"),
            list("retainedTypes", "invalid retained type list", TYPE | any(&[Subprogram]), "invalid retained type"),
            list(
                "globals",
                "invalid global variable list",
                any(&[GlobalVariableExpression]),
                "invalid global variable ref",
            ),
            list("imports", "invalid imported entity list", any(&[ImportedEntity]), "invalid imported entity ref"),
            macros("macros"),
        ],
        Subprogram => vec![
            ANY_SCOPE,
            FILE,
            optional("type", any(&[SubroutineType]), "invalid subroutine type"),
            optional("containingType", TYPE, "invalid containing type"),
            TEMPLATE_PARAMS,
            optional("declaration", any(&[Subprogram]), "invalid subprogram declaration"),
            list(
                "retainedNodes",
                "invalid retained nodes list",
                any(&[LocalVariable, Label, ImportedEntity]),
                "invalid retained nodes, expected DILocalVariable, DILabel or DIImportedEntity",
            ),
            optional("unit", any(&[CompileUnit]), "invalid unit type"),
            list("thrownTypes", "invalid thrown types list", TYPE, "invalid thrown type"),
        ],
        LexicalBlock | LexicalBlockFile => vec![BLOCK_SCOPE],
        CommonBlock => vec![SCOPE_REF, optional("declaration", any(&[GlobalVariable]), "invalid declaration")],
        Namespace => vec![SCOPE_REF],
        Macro => vec![required("name", STRING, "anonymous macro")],
        MacroFile => vec![FILE, macros("nodes")],
        Module => vec![required("name", STRING, "anonymous module")],
        TemplateTypeParameter | TemplateValueParameter => vec![TYPE_REF],
        GlobalVariable => vec![
            ANY_SCOPE,
            FILE,
            TYPE_REF,
            optional("declaration", any(&[DerivedType]), "invalid static data member declaration"),
        ],
        LocalVariable => vec![
            FILE,
            TYPE_REF,
            required("scope", LOCAL_SCOPE, "local variable requires a valid scope"),
            required("type", !any(&[SubroutineType]), "invalid type"),
        ],
        Label => vec![FILE, required("scope", LOCAL_SCOPE, "label requires a valid scope")],
        GlobalVariableExpression => {
            vec![required("var", !NULL, "missing variable"), required("var", VARIABLE, "invalid tag")]
        }
        ObjCProperty => vec![TYPE_REF, FILE],
        ImportedEntity => vec![
            optional("scope", SCOPE, "invalid scope for imported entity"),
            optional("entity", TAGGED, "invalid imported entity"),
        ],
        _ => Vec::new(),
    }
}

pub struct Rules {
    /// For each kind that has been met, its rules with the slots of their fields.
    by_kind: [Option<Vec<(usize, Rule)>>; NodeKind::ALL.len()],
    /// Long tuples whose elements are known to be of a class. Many nodes may share one.
    checked_lists: FxHashSet<(Md, Class)>,
}

impl Default for Rules {
    fn default() -> Self {
        Self { by_kind: [const { None }; NodeKind::ALL.len()], checked_lists: FxHashSet::default() }
    }
}

impl Rules {
    pub fn check(&mut self, module: &ir::Module, node: Md, kind: NodeKind) -> Check {
        const SHORT_LIST: usize = 16;
        let slot_of = |field| kind.field(field).and_then(|(_, field)| field.slot).expect("rules name operand fields");
        let resolve = || rules_for(kind).into_iter().map(|rule| (slot_of(rule.field).into(), rule)).collect();
        let operands = module.md_operands(node);
        for &(slot, Rule { field, class, message, elements }) in
            &*self.by_kind[kind as usize].get_or_insert_with(resolve)
        {
            let operand = operands.get(slot).copied().flatten();
            let cause = || format!("in the field `{field}` of {}", describe(module, node));
            ensure!(class_of(module, operand) & class != 0, "{message}", "{}", cause());
            if let Some((tuple, (class, message))) = operand.zip(elements) {
                let elements = module.md_operands(tuple);
                if elements.len() <= SHORT_LIST || self.checked_lists.insert((tuple, class)) {
                    ensure!(
                        elements.iter().all(|&element| class_of(module, element) & class != 0),
                        "{message}",
                        "{}",
                        cause()
                    );
                }
            }
        }
        Ok(())
    }
}

pub fn is_type(module: &ir::Module, md: Option<Md>) -> bool {
    class_of(module, md) & (TYPE | NULL) != 0
}
