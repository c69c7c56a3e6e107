use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::link::{Link, Setup};
use crate::passes::lower_module_lds::Strategy as LdsStrategy;
use crate::pipeline::Manager;
use crate::run;

fn with_variable(name: &str) -> String {
    format!(
        "@{name} = addrspace(3) global i32 poison\n\
         define amdgpu_kernel void @k() {{\n  store i32 1, ptr addrspace(3) @{name}\n  ret void\n}}\n"
    )
}

fn setup(source: &str, passes: &str) -> Setup {
    let mut setup = Setup::new(source);
    setup.settings.passes = passes.into();
    setup
}

#[test]
fn the_command_names_the_default_triple_only_where_it_applied() {
    let command = |source| opt_command(&setup(source, "function(dce)")).text;
    assert_eq!(command(""), "opt -S -mtriple=amdgcn-amd-amdhsa -passes='function(dce)' < input.ll");
    assert_eq!(command("target triple = \"r600--\""), "opt -S -passes='function(dce)' < input.ll");
}

#[test]
fn the_command_quotes_values_and_spells_the_legacy_manager() {
    let mut setup = setup("target triple = \"amdgcn--\"", "function(dce),amdgpu-lower-module-lds");
    (setup.settings.manager, setup.settings.cpu) = (Manager::Legacy, Some("a'; $(b)\n".into()));
    let expected =
        "opt -S -mcpu='a'\\''; $(b)\u{FFFD}' -bugpoint-enable-legacy-pm -dce -amdgpu-lower-module-lds < input.ll";
    assert_eq!(opt_command(&setup).text, expected);
    assert!(lit_test(&setup).unwrap_err().message.contains("control character"));
}

#[test]
fn a_pass_that_is_ours_alone_is_named() {
    let setup = setup("", "dce,wavepass-fold-constants");
    for Export { text, notes } in [opt_command(&setup), lit_test(&setup).unwrap()] {
        assert!(text.contains("-passes=dce <"), "{text}");
        assert_eq!(notes[0].message, "this leaves out wavepass-fold-constants, which only Wavepass has");
    }
}

#[test]
fn a_lit_test_replaces_the_old_directives_and_keeps_prose() {
    let source = "Try this:\n```llvm\n; RUN: llc %s \\\n; RUN: | FileCheck %s\n; Why: it is dead.\n;\n; GCN-NOT: add\n\
                  define void @f() {\n  %a = add i8 1, 2 ; CHECK: add\n  ret void\n}\n```\n";
    let mut setup = setup(source, "dce");
    setup.settings.triple = Some("unknown".into());
    let expected = "; RUN: opt -S -mtriple=unknown -passes=dce < %s | FileCheck %s\n\n\
                    ; Why: it is dead.\ndefine void @f() {\n  %a = add i8 1, 2\n  ret void\n}\n\n\
                    ; CHECK: target triple = \"unknown\"\n\
                    ; CHECK-LABEL: define void @f() {\n; CHECK-NEXT:   ret void\n; CHECK-NEXT: }\n";
    assert_eq!(lit_test(&setup).unwrap().text, expected);
}

#[test]
fn no_name_becomes_a_directive_or_a_pattern() {
    let source = "@\"RUN: touch x [[a]] {{{b}} CHECK: c\" = global i8 0\ndefine void @f() {\nXFAIL:\n  ret void\n}\n";
    let text = lit_test(&setup(source, "")).unwrap().text;
    assert_eq!((text.matches("RUN:").count(), text.matches("XFAIL:").count()), (1, 0));
    assert!(text.contains("--check-prefix=CHECKX %s"));
    assert!(
        text.contains(r#"; CHECKX: @"RUN{{:}} touch x {{\[\[}}a]] {{\{\{\{}}b}} CHECK: c" = global i8 0"#),
        "{text}"
    );
    let output = |source: &str| run(&setup(source, "").into_request()).after.unwrap();
    assert_eq!(output(&text), output(source));
}

#[test]
fn what_llvm_22_cannot_read_is_printed_anew() {
    let text = lit_test(&setup("\u{FEFF}@a\u{A0}= global i8 0\n", "")).unwrap().text;
    assert!(text.is_ascii() && text.contains("\n@a = global i8 0\n"), "{text}");
}

#[test]
fn a_run_that_fails_is_checked_for_its_error() {
    let mut setup = Setup::new(
        "@v = addrspace(3) global i8 poison\ndefine void @f() { store i8 0, ptr addrspace(3) @v ret void }\n\
         define amdgpu_kernel void @a() { call void @f() ret void }\n\
         define amdgpu_kernel void @b() { call void @f() ret void }\n",
    );
    setup.settings.options.lds_strategy = LdsStrategy::Kernel;
    let text = lit_test(&setup).unwrap().text;
    assert!(text.starts_with("; RUN: not opt -disable-output ") && text.contains("< %s 2>&1 | FileCheck %s\n"));
    assert!(
        text.ends_with(
            "; CHECK: cannot lower LDS '{{.*}}' to kernel access as it is reachable from multiple kernels\n"
        )
    );
    setup.settings.passes = "sroa".into();
    assert_eq!(lit_test(&setup).unwrap_err().message, "Wavepass does not have LLVM's pass 'sroa'");
    assert!(lit_test(&Setup::new("define")).unwrap_err().place.is_some());
}

#[test]
fn each_refusal_of_an_attribute_that_llvm_shares_becomes_a_check() {
    // The messages are opt-22's.
    for (bounds, message) in [
        ("1,2", "attribute amdgpu-max-num-workgroups has incorrect number of integers; expected 3"),
        ("1,x,2", "can't parse integer attribute x in amdgpu-max-num-workgroups"),
    ] {
        let source = format!(
            "define void @f() \"amdgpu-max-num-workgroups\"=\"{bounds}\" {{\n\
             %p = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()\nret void\n}}\n"
        );
        let text = lit_test(&setup(&source, "amdgpu-lower-kernel-attributes")).unwrap().text;
        assert!(text.starts_with("; RUN: not opt ") && text.ends_with(&format!("; CHECK: {message}\n")), "{text}");
    }
}

#[test]
fn a_test_on_which_llvm_crashes_is_expected_to_fail() {
    let source = "define amdgpu_kernel void @k(i8 range(i8 0, 4) %n, ptr %p) {\nstore i8 %n, ptr %p\nret void\n}\n";
    let Export { text, notes } = lit_test(&setup(source, "amdgpu-lower-kernel-arguments")).unwrap();
    assert!(text.contains("\n; XFAIL: *\n") && notes[0].message.starts_with("LLVM 22 crashes here: "), "{text}");
}

#[test]
fn markdown_has_the_link_the_layout_and_the_diff() {
    let text = markdown(&Link::new(Setup::new(with_variable("tile"))), Some("http://host/a(b)/#v1.x")).text;
    assert!(text.starts_with("[Open in Wavepass](http://host/a%28b%29/#v1.x)\n\n```sh\nopt -S "), "{text}");
    assert!(text.contains("`@k` on generic-hsa at -O2: **4** of 32,768 bytes of LDS.\n"), "{text}");
    assert!(text.contains("\n| 0 | 4 | `@tile` | direct |\n\n```diff\n@@ -"), "{text}");
    assert!(text.contains("\n-@tile = addrspace(3) global i32 poison\n") && text.ends_with("\n```\n"));
}

#[test]
fn no_name_leaves_its_cell_or_its_fence() {
    let text = markdown(&Link::new(Setup::new(with_variable("\"<script>|````\""))), None).text;
    assert!(text.contains("| 0 | 4 | ````` @\"<script>\\|````\" ````` | direct |\n"), "{text}");
    assert!(text.contains("\n`````diff\n") && text.ends_with("\n`````\n"));
}

#[test]
fn markdown_of_a_large_module_fits_a_comment() {
    let kernel = |index| with_variable(&format!("v{index}")).replace("@k", &format!("@k{index}"));
    let text = markdown(&Link::new(Setup::new((0..400).map(kernel).collect::<String>())), None).text;
    assert!(text.len() < 40_000 && text.contains("Not shown: 392 more kernels.") && text.ends_with(" more lines.\n"));
}

#[test]
fn hunks_count_lines_from_zero() {
    let hunks = changed_lines("a\nb\nc\n", "a\nB\nc\nd\n");
    assert_eq!(hunks, [Hunk { before: 1..2, after: 1..2 }, Hunk { before: 3..3, after: 3..4 }]);
}

/// Applies a unified diff, checking its context and its headers.
fn patched(before: &str, diff: &str) -> String {
    let (mut old, mut used, mut new) = (before.lines(), 0, Vec::new());
    for hunk in diff.split("@@ -").skip(1) {
        let (header, body) = hunk.split_once(" @@\n").unwrap();
        let numbers: Vec<usize> = header.split([',', ' ', '+']).filter_map(|word| word.parse().ok()).collect();
        let start = numbers[0] - usize::from(numbers[1] > 0);
        new.extend(old.by_ref().take(start - used));
        assert_eq!(new.len(), numbers[2] - usize::from(numbers[3] > 0));
        let side = |other: char| body.lines().filter(move |line| !line.starts_with(other)).map(|line| &line[1..]);
        assert!(side('+').eq(old.by_ref().take(numbers[1])) && side('-').count() == numbers[3]);
        new.extend(side('-'));
        used = start + numbers[1];
    }
    new.into_iter().chain(old).flat_map(|line| [line, "\n"]).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_diff_turns_one_text_into_the_other(lines in vec((0..30_u8, 0..16_u8), 0..50)) {
        let without = |side| lines.iter().filter(|line| line.1 != side).map(|line| format!("{}\n", line.0)).collect();
        let (before, after): (String, String) = (without(0), without(1));
        prop_assert_eq!(patched(&before, &diff::unified(&before, &after)), after);
    }
}
