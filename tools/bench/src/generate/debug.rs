//! Debug info as `-O2 -g` gives it: types, nested scopes, inlined locations and variables.

use std::fmt::{Arguments, Write};

/// The nodes that all functions share. Their numbers follow those in `closing.txt`.
const SHARED: &str = r#"!llvm.dbg.cu = !{!10}
!10 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !11, producer: "clang", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!11 = !DIFile(filename: "bench.hip", directory: "/src")
!12 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!13 = distinct !DISubprogram(name: "step", linkageName: "_Z4stepf", scope: !11, file: !11, line: 3, type: !14, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !10)
!14 = !DISubroutineType(types: !15)
!15 = !{!12, !12}
"#;

pub struct DebugInfo {
    pub text: String,
    next_node: usize,
    line: usize,
}

/// The place in a function that is being written.
pub struct Scope<'d> {
    info: &'d mut DebugInfo,
    size_before: usize,
    pub subprogram: usize,
    block: usize,
    /// The location of the block's start, which is also where its inlined code was called.
    start: usize,
    last_location: usize,
    instructions: usize,
}

impl DebugInfo {
    pub fn new() -> Self {
        Self { text: SHARED.into(), next_node: 16, line: 10 }
    }

    fn node(&mut self, body: Arguments) -> usize {
        _ = writeln!(self.text, "!{} = {body}", self.next_node);
        self.next_node += 1;
        self.next_node - 1
    }

    /// Describes a function that takes a struct of its own.
    pub fn function(&mut self, name: &str) -> Scope<'_> {
        const FIELDS: [&str; 3] = ["scale", "bias", "limit"];
        let (size_before, line, owner) = (self.text.len(), self.line, self.next_node + FIELDS.len() + 1);
        let members = [0, 1, 2].map(|index| {
            let (field, offset) = (FIELDS[index], 32 * index);
            let member = self.node(format_args!(
                "!DIDerivedType(tag: DW_TAG_member, name: \"{field}\", scope: !{owner}, file: !11, line: {line}, \
                 baseType: !12, size: 32, offset: {offset})"
            ));
            format!("!{member}")
        });
        let members = self.node(format_args!("!{{{}}}", members.join(", ")));
        self.node(format_args!(
            "distinct !DICompositeType(tag: DW_TAG_structure_type, name: \"Params{line}\", file: !11, line: {line}, \
             size: 96, flags: DIFlagTypePassByValue, elements: !{members}, identifier: \"_ZTS6Params{line}\")"
        ));
        let types = self.node(format_args!("!{{null, !{owner}}}"));
        let signature = self.node(format_args!("!DISubroutineType(types: !{types})"));
        let subprogram = self.node(format_args!(
            "distinct !DISubprogram(name: \"run\", linkageName: \"{name}\", scope: !11, file: !11, line: {line}, \
             type: !{signature}, scopeLine: {line}, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, \
             spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !10, retainedNodes: !7)"
        ));
        Scope { info: self, size_before, subprogram, block: subprogram, start: 0, last_location: 0, instructions: 0 }
    }
}

impl Scope<'_> {
    pub fn size(&self) -> usize {
        self.info.text.len() - self.size_before
    }

    pub fn enter_block(&mut self) {
        self.info.line += 3;
        let (line, parent) = (self.info.line, self.subprogram);
        let block = format_args!("distinct !DILexicalBlock(scope: !{parent}, file: !11, line: {line}, column: 3)");
        self.block = self.info.node(block);
        self.start = self.info.node(format_args!("distinct !DILocation(line: {line}, scope: !{})", self.block));
        (self.last_location, self.instructions) = (self.start, 0);
    }

    /// Two instructions share each location, and every other location is in inlined code.
    pub fn location(&mut self) -> usize {
        self.instructions += 1;
        let (line, column, block, start) = (self.info.line, self.instructions, self.block, self.start);
        self.last_location = match self.instructions % 4 {
            1 => self.info.node(format_args!("!DILocation(line: {line}, column: {column}, scope: !{block})")),
            3 => {
                self.info.node(format_args!("!DILocation(line: 4, column: {column}, scope: !13, inlinedAt: !{start})"))
            }
            _ => self.last_location,
        };
        self.last_location
    }

    /// A record that gives a new variable the value `%spelling`.
    pub fn record(&mut self, name: &str, spelling: &str) -> String {
        let (line, block, start) = (self.info.line, self.block, self.start);
        let variable =
            format_args!("!DILocalVariable(name: \"{name}\", scope: !{block}, file: !11, line: {line}, type: !12)");
        let variable = self.info.node(variable);
        let expression = "!DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef)";
        format!("    #dbg_value(float %{spelling}, !{variable}, {expression}, !{start})")
    }
}
