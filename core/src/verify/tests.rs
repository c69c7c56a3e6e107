//! The files in `cases/` hold small modules, each led by a line with what `opt-22` does with it:
//! `;; accept`, `;; refuse MESSAGE`, or `;; strip MESSAGE` for broken debug info.

use std::io::Write;
use std::process::{Command, Stdio};

use super::*;
use crate::ir::*;
use crate::text::{self, ReadOptions};

const CASE_FILES: [&str; 6] = [
    include_str!("cases/amdgpu.ll"),
    include_str!("cases/calls.ll"),
    include_str!("cases/control_flow.ll"),
    include_str!("cases/debug_info.ll"),
    include_str!("cases/globals.ll"),
    include_str!("cases/memory.ll"),
];

/// Each verdict with its module. The lines before a file's first case are defaults for all its cases.
fn cases() -> Vec<(&'static str, String)> {
    let mut cases = Vec::new();
    for file in CASE_FILES {
        let mut sections = file.split(";; ");
        let defaults = sections.next().unwrap();
        for (verdict, own) in sections.map(|section| section.split_once('\n').unwrap()) {
            let is_overridden =
                |default: &str| own.lines().any(|line| line.split(' ').next() == default.split(' ').next());
            let lines: Vec<_> = own.lines().chain(defaults.lines().filter(|line| !is_overridden(line))).collect();
            cases.push((verdict, lines.join("\n")));
        }
    }
    cases
}

fn read(source: &str) -> Module {
    let layout = |triple: &str| if triple.is_empty() { "" } else { "e-p3:32:32-p5:32:32-p7:160:256:256:32-A5" };
    let target = |triple: &str| text::Target { triple: triple.into(), default_layout: layout(triple) };
    let read = text::read(source.as_bytes(), &ReadOptions { target: &target, ..ReadOptions::default() });
    read.unwrap_or_else(|error| panic!("{}", error.render("case", source.as_bytes()))).module
}

fn verdict(source: &str) -> String {
    match verify_input(&mut read(source)) {
        Ok(None) => "accept".into(),
        Ok(Some(warning)) => format!("strip {}", warning.cause.unwrap().lines().next().unwrap()),
        Err(error) => format!("refuse {}", error.message),
    }
}

#[test]
fn gives_each_case_its_verdict() {
    for (expected, source) in cases() {
        assert_eq!(verdict(&source), expected, "\n{source}");
    }
}

#[test]
#[ignore = "needs opt-22"]
fn opt_gives_each_case_the_same_verdict() {
    for (expected, source) in cases() {
        let mut command = Command::new("opt-22");
        let mut opt = command.arg("-disable-output").stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        opt.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
        let output = opt.wait_with_output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        let (action, message) = expected.split_once(' ').unwrap_or((expected, ""));
        let taken = match (output.status.success(), errors.is_empty()) {
            (true, true) => "accept",
            (true, false) => "strip",
            (false, _) => "refuse",
        };
        assert!(taken == action && errors.contains(message), "{expected}\n{source}\n{errors}");
    }
}

#[test]
fn a_fault_has_its_place_and_names_its_values() {
    let source = "define i32 @f() {\ntop:\n  %a = add i32 %b, 1\n  %b = add i32 2, 1\n  ret i32 %a\n}";
    let fault = verify(&read(source)).unwrap_err();
    assert_eq!(fault.place.unwrap().line_and_column(source.as_bytes()).0, 3);
    assert_eq!(
        fault.cause.unwrap(),
        "some path reaches this use without passing the definition of %b in block %top\nin @f: %a = add i32 %b, 1"
    );
}

#[test]
fn catches_the_mistakes_of_a_pass() {
    const SOURCE: &str = "@g = global i32 0
        define i32 @f(i32 %x) {
          %a = load i32, ptr @g
          %b = add i32 %a, %x
          ret i32 %b
        }
        define i32 @other(i32 %y) {
          %c = add i32 %y, 1
          ret i32 %c
        }";
    type Mistake = fn(&mut Module, [Inst; 5]);
    let mistakes: [(&str, Mistake); 12] = [
        ("Instruction referencing instruction not embedded in a basic block!", |module, [load, ..]| module.erase(load)),
        ("Referring to an instruction in another function!", |module, [_, add, _, foreign, _]| {
            module.set_operand(add, 0, foreign);
        }),
        ("Referring to an argument in another function!", |module, [_, add, _, foreign, _]| {
            module.set_operand(add, 0, module.operand(foreign, 0));
        }),
        ("Referring to a basic block in another function!", |module, [_, _, ret, foreign, _]| {
            module[ret].op = Op::Br;
            let tail = module.split_block(Position::Before(foreign), "tail");
            module.set_operand(ret, 0, tail);
        }),
        ("Referencing global in another module!", |module, _| module.erase_global(module.global_named("g").unwrap())),
        ("Basic Block in function 'f' does not have terminator!", |module, [_, _, ret, ..]| module.erase(ret)),
        ("Terminator found in the middle of a basic block!", |module, [_, _, ret, ..]| {
            let copy = module.clone_inst(ret);
            module.insert(copy, Position::Before(ret));
        }),
        ("Value is referenced by parentless instruction!", |module, [load, ..]| _ = module.clone_inst(load)),
        ("Both operands to a binary operator are not of the same type!", |module, [load, ..]| {
            module.set_type(load, Type::I64);
        }),
        ("Result type does not match the operands!", |module, [_, add, ..]| module.set_type(add, Type::I64)),
        ("Wrong number of operands!", |module, [_, add, ..]| module.set_operands(add, &[])),
        ("load operand must be a pointer", |module, [load, add, ..]| {
            module.set_operand(load, 0, module.operand(add, 1))
        }),
    ];
    for (expected, mistake) in mistakes {
        let mut module = read(SOURCE);
        let insts: Vec<_> = module.functions().flat_map(|function| module.function_insts(function)).collect();
        mistake(&mut module, insts.try_into().unwrap());
        assert_eq!(verify(&module).unwrap_err().message, expected);
    }
}

#[test]
fn follows_long_chains_without_recursion() {
    const LENGTH: usize = 30_000;
    let link = |this: usize| {
        let next = this + 1;
        format!(
            "@a{this} = alias i8, ptr @a{next}
            !{this}0 = distinct !DILexicalBlock(scope: !{next}0)
            !{this}1 = distinct !DILocation(scope: !{this}0, inlinedAt: !{next}1)\n"
        )
    };
    let end = format!(
        "@a{LENGTH} = global i8 0
        define void @f() !dbg !{LENGTH}0 {{ ret void, !dbg !11 }}
        !{LENGTH}0 = distinct !DISubprogram(spFlags: DISPFlagDefinition, unit: !2)
        !{LENGTH}1 = !DILocation(scope: !10)
        !2 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: \"a\", directory: \"\"))
        !llvm.module.flags = !{{!3}}
        !3 = !{{i32 2, !\"Debug Info Version\", i32 3}}"
    );
    assert_eq!(verdict(&((1..LENGTH).map(link).collect::<String>() + &end)), "accept");
}
