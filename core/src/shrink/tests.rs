use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::passes::lower_module_lds::Strategy as LdsStrategy;
use crate::run;

const DEBUG_INFO: &str = r#"; Say hello.
@v = addrspace(3) global i32 poison
define amdgpu_kernel void @k(i32 %n) !dbg !2 {
    #dbg_value(i32 %n, !4, !DIExpression(), !3)
  store i32 %n, ptr addrspace(3) @v, !dbg !3 ; here
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!5}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "k.c", directory: "/")
!2 = distinct !DISubprogram(name: "k", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!3 = !DILocation(line: 1, scope: !2)
!4 = !DILocalVariable(name: "n", scope: !2)
!5 = !{i32 2, !"Debug Info Version", i32 3}
"#;

fn cut(source: &str, cuts: Cuts) -> Link {
    let mut link = Link::new(Setup::new(source));
    link.look.lines = Some((5, 5));
    assert_eq!(cuts.apply(&mut link), Ok(Vec::new()));
    link
}

fn to(subject: Subject) -> Cuts {
    Cuts { subject: Some(subject), ..Cuts::default() }
}

fn kernel(name: &str) -> Cuts {
    to(Subject::Kernel(name.into()))
}

/// Each range's offset, size and variable.
fn frame(setup: &Setup, name: &str) -> Option<Vec<(u64, u64, Option<String>)>> {
    let report = run(&setup.clone().into_request()).report.unwrap();
    let ranges = &report.kernels.iter().find(|kernel| kernel.name == name).unwrap().frame.as_ref()?.ranges;
    let name = |index: usize| report.variables[index].name.clone();
    Some(ranges.iter().map(|range| (range.offset, range.size, range.variable.map(name))).collect())
}

/// A list of variables' sizes, then for each function and each kernel the variables and the functions that it names.
type Body = (Vec<usize>, Vec<usize>);

fn program(sizes: &[u64], functions: &[Body], kernels: &[Body]) -> String {
    let variable = |(index, size)| format!("@v{index} = addrspace(3) global [{size} x i8] poison\n");
    let mut text: String = sizes.iter().enumerate().map(variable).collect();
    for (start, bodies) in [("void @f", functions), ("amdgpu_kernel void @k", kernels)] {
        for (index, (uses, calls)) in bodies.iter().enumerate() {
            text += &format!("define {start}{index}(i8 %n) nounwind {{\n  %c = icmp eq i8 %n, 0\n");
            text += "  br i1 %c, label %work, label %done\nwork:\n  %sum = add i8 %n, 1\n";
            text.extend(uses.iter().map(|used| format!("  store i8 %sum, ptr addrspace(3) @v{used}\n")));
            text.extend(calls.iter().map(|callee| format!("  call void @f{callee}(i8 %sum)\n")));
            text += "  br label %done\ndone:\n  ret void\n}\n";
        }
    }
    text
}

#[test]
fn dropping_comments_moves_the_selected_lines() {
    let cuts = || Cuts { comments: true, ..Cuts::default() };
    let link = cut(DEBUG_INFO, cuts());
    assert_eq!(link.look.lines, Some((4, 4)));
    assert_eq!(link.setup.source.lines().nth(3), Some("  store i32 %n, ptr addrspace(3) @v, !dbg !3"));
    let fenced = cut("Say \"look:\n```llvm\n; one\n@a = global i8 0\n@b = global i8 0 ; two\n```\n", cuts());
    assert_eq!(
        (fenced.setup.source.as_str(), fenced.look.lines),
        ("@a = global i8 0\n@b = global i8 0\n", Some((2, 2)))
    );
    assert_eq!(cut("; why\nnot IR\n", cuts()).setup.source, "not IR\n");
}

#[test]
fn dropping_debug_info_adds_no_target_and_leaves_other_text_alone() {
    let cuts = || Cuts { debug_info: true, ..Cuts::default() };
    let link = cut(DEBUG_INFO, cuts());
    let bare = "@v = addrspace(3) global i32 poison\n\ndefine amdgpu_kernel void @k(i32 %n) {\n  \
                store i32 %n, ptr addrspace(3) @v, align 4\n  ret void\n}\n";
    assert_eq!((link.setup.source.as_str(), link.look.lines), (bare, None));
    let without = "; kept\n@a   = global i8 0\n";
    assert_eq!(cut(without, cuts()).setup.source, without);
}

#[test]
fn a_kernel_keeps_only_what_its_frame_needs() {
    let source = program(&[4, 8, 16], &[(vec![1, 1], vec![])], &[(vec![0], vec![0]), (vec![2], vec![])]);
    let shrunk = cut(&source, kernel("k0")).setup.source;
    let lines: Vec<_> = shrunk.lines().filter(|line| !line.is_empty()).collect();
    let expected = [
        "@v0 = addrspace(3) global [4 x i8] poison",
        "@v1 = addrspace(3) global [8 x i8] poison",
        "define void @f0(i8 %n) {",
        "  store i8 0, ptr addrspace(3) @v1, align 1",
        "  ret void",
        "}",
        "define amdgpu_kernel void @k0(i8 %n) {",
        "  store i8 0, ptr addrspace(3) @v0, align 1",
        "  call void @f0(i8 0)",
        "  ret void",
        "}",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn another_kernel_stays_if_it_puts_a_variable_in_the_module_struct() {
    let kernels = [(vec![1], vec![0]), (vec![], vec![0]), (vec![1], vec![])];
    let source = program(&[1, 16], &[(vec![0], vec![])], &kernels);
    let shrunk = cut(&source, kernel("k0")).setup;
    assert!(shrunk.source.contains("@k1") && !shrunk.source.contains("@k2"), "{}", shrunk.source);
    assert_eq!(frame(&shrunk, "k0"), frame(&Setup::new(source), "k0"));
}

#[test]
fn a_function_stays_if_only_a_pointer_reaches_it() {
    let source = program(&[4, 8], &[(vec![0], vec![]), (vec![], vec![])], &[(vec![1], vec![])])
        + "@table = global [2 x ptr] [ptr @f0, ptr @f1]\n\
           @llvm.used = appending global [2 x ptr] [ptr @k0, ptr @k], section \"llvm.metadata\"\n\
           define amdgpu_kernel void @k(ptr %p) {\n  call void %p(i8 0)\n  ret void\n}\n";
    let shrunk = cut(&source, kernel("k")).setup.source;
    assert!(shrunk.contains("[ptr @f0, ptr null]") && !shrunk.contains("@k0"), "{shrunk}");
}

#[test]
fn an_alloca_in_the_frame_keeps_a_use_that_llc_does_not_delete() {
    let source = "define amdgpu_kernel void @k(ptr %out) {\n  %a = alloca i32, addrspace(5)\n  \
                  %x = load i32, ptr addrspace(5) %a\n  store i32 %x, ptr %out\n  store i32 1, ptr %out\n  ret void\n}\n";
    let shrunk = cut(source, kernel("k")).setup.source;
    assert!(shrunk.contains("store i32 %x") && !shrunk.contains("store i32 1"), "{shrunk}");
}

#[test]
fn a_finding_of_the_report_or_of_a_pass_is_kept_word_for_word() {
    let source = program(&[70_000, 8], &[], &[(vec![1], vec![]), (vec![0], vec![])])
        + "define void @odd(ptr %p) {\n  %old = atomicrmw add ptr %p, i32 1 monotonic, align 1\n  ret void\n}\n";
    let mut setup = Setup::new(source);
    setup.settings.passes = "atomic-expand".into();
    let findings: Vec<_> = subjects(&setup, &survey(&setup)).into_iter().skip(2).collect();
    let mut defined = Vec::new();
    for finding in findings {
        let mut link = Link::new(setup.clone());
        to(finding.clone()).apply(&mut link).unwrap();
        assert!(subjects(&link.setup, &survey(&link.setup)).contains(&finding));
        defined.extend(link.setup.source.lines().filter(|line| line.starts_with("define")).map(String::from));
    }
    defined.dedup();
    assert_eq!(defined, ["define void @odd(ptr %p) {", "define amdgpu_kernel void @k1(i8 %n) {"]);
}

#[test]
fn a_pinned_run_of_the_same_input_keeps_its_frame_too() {
    let functions = [(vec![0], vec![]), (vec![1], vec![])];
    let setup = Setup::new(program(&[4, 8], &functions, &[(vec![], vec![0]), (vec![], vec![1])]));
    let mut pinned = setup.clone();
    pinned.settings.options.lds_strategy = LdsStrategy::Module;
    let mut link = Link { pinned: Some(pinned.clone()), ..Link::new(setup.clone()) };
    assert_eq!(kernel("k0").apply(&mut link), Ok(Vec::new()));
    assert_eq!(frame(&link.pinned.unwrap(), "k0"), frame(&pinned, "k0"));

    let mut link = Link { pinned: Some(Setup::new("")), ..Link::new(setup) };
    assert_eq!(kernel("k0").apply(&mut link).unwrap()[0].message, "the link leaves out the pinned run");
    assert_eq!(link.pinned, None);
}

#[test]
fn refusals_name_their_cause() {
    let refusal = |source: &str| kernel("x").apply(&mut Link::new(Setup::new(source))).unwrap_err();
    assert_eq!(refusal(DEBUG_INFO).cause.as_deref(), Some("its kernels are @k"));
    assert!(refusal("define").place.is_some());
}

#[test]
fn control_flow_goes_before_single_instructions_are_tried() {
    let block = |at: usize| format!("b{at}:\n  store i8 0, ptr addrspace(3) @v{}\n  br label %b{}\n", at % 20, at + 1);
    let blocks: String = (0..3000).map(block).collect();
    let setup =
        Setup::new(program(&[1; 20], &[], &[]) + "define amdgpu_kernel void @k() {\n" + &blocks + "b3000: ret void }");
    let goals = [Goal::new(&setup, &Subject::Kernel("k".into())).unwrap()];
    let found = search::smallest(Source::verified(&setup).unwrap(), &setup.settings, &goals, 8 * setup.source.len());
    assert_eq!(found.unwrap().text.matches("br ").count(), 0);
}

#[test]
fn the_work_stays_in_step_with_the_input() {
    let kernels: Vec<Body> = (0..400).map(|index| (vec![index], vec![index / 2])).collect();
    let functions: Vec<Body> = (0..200).map(|index| (vec![400 + index], vec![])).collect();
    let setup = Setup::new(program(&[4; 600], &functions, &kernels));
    let goals = [Goal::new(&setup, &Subject::Kernel("k7".into())).unwrap()];
    let within = |budget| search::smallest(Source::verified(&setup).unwrap(), &setup.settings, &goals, budget).unwrap();
    let found = within(16 * setup.source.len());
    assert!(!found.ran_out && found.text.len() < 1000, "{}", found.text);
    let stopped = within(1);
    assert!(stopped.ran_out && goals[0].is_met_by(&stopped.text));
}

fn bodies(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Body>> {
    vec((vec(0..5_usize, 0..3), vec(0..4_usize, 0..3)), count)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_frame_stays_the_same(
        sizes in vec(0..20_u64, 5), functions in bodies(4..5), kernels in bodies(1..5), strategy in 0..4_usize,
    ) {
        let mut setup = Setup::new(program(&sizes, &functions, &kernels));
        setup.settings.options.lds_strategy = LdsStrategy::ALL[strategy];
        let mut link = Link::new(setup.clone());
        kernel("k0").apply(&mut link).unwrap();
        prop_assert_eq!(frame(&link.setup, "k0"), frame(&setup, "k0"));
        prop_assert!(!link.setup.source.contains("icmp") && !link.setup.source.contains("nounwind"));
    }
}
