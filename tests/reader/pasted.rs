use crate::{printed, refusal, run_with};

const CLEAN: &str = r#"target triple = "amdgcn-amd-amdhsa"
@text = constant [3 x i8] c"a b"
define amdgpu_kernel void @k(ptr %p) {
entry: ; the only block
  store ptr @text, ptr %p, align 8
  ret void
}
"#;

fn bundle(parts: &[(&str, &str)]) -> String {
    let part = |(target, text): &(&str, &str)| {
        format!("\n; __CLANG_OFFLOAD_BUNDLE____START__ {target}\n{text}\n; __CLANG_OFFLOAD_BUNDLE____END__ {target}\n")
    };
    parts.iter().map(part).collect()
}

const HOST: (&str, &str) = (
    "host-x86_64-unknown-linux-gnu-",
    "target triple = \"x86_64-unknown-linux-gnu\"\ndefine void @k() {\n  ret void\n}",
);

#[test]
fn text_as_it_arrives_reads_like_the_clean_file() {
    let device = ("hip-amdgcn-amd-amdhsa--gfx90a", CLEAN);
    let variants = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!("\u{FEFF}{CLEAN}"),
        CLEAN.trim_end().to_owned(),
        CLEAN.replace(' ', "\u{A0}"),
        CLEAN.replace("  ", "\t\u{200B}\u{2003}"),
        format!("```llvm\n{CLEAN}```"),
        format!("\u{FEFF}```llvm\n{CLEAN}```\n").replace('\n', "\r\n"),
        format!("~~~\n{CLEAN}~~~\n"),
        format!("```\n{CLEAN}"),
        format!("{CLEAN}```\n"),
        format!("It's this one:\n\n```llvm\n{CLEAN}```\nRun it with\n```sh\nopt -S a.ll\n```\nThanks!"),
        format!("; RUN: opt -S %s | FileCheck %s\n; CHECK: *** IR Dump After x ***\n{CLEAN}; CHECK: ret"),
        format!("; *** IR Dump After DCEPass on [module] ***\n; ModuleID = 'a.hip'\n{CLEAN}"),
        format!("*** IR Dump After Dead Code Elimination (dce) ***\n{CLEAN}"),
        format!("```\n*** IR Dump Before Dead Code Elimination (dce) ***\n{CLEAN}```"),
        bundle(&[device, HOST]),
        bundle(&[HOST, device]),
    ];
    for variant in variants {
        assert_eq!(printed(&variant), printed(CLEAN), "{variant}");
    }
}

#[test]
fn a_no_break_space_that_is_only_in_a_string_is_kept() {
    assert!(printed("@s = constant [2 x i8] c\"\u{A0}\"").contains(r#"c"\C2\A0""#));
}

#[test]
fn the_processor_picks_a_part_of_a_bundle() {
    let other = CLEAN.replace("@k", "@other");
    let source =
        bundle(&[("hip-amdgcn-amd-amdhsa--gfx90a:xnack+", CLEAN), ("hip-amdgcn-amd-amdhsa--gfx1100", &other), HOST]);
    assert_eq!(refusal(&source).cause.unwrap(), "it has: gfx90a, gfx1100");
    assert!(run_with(&source, &["-mcpu=gfx1100"]).after.unwrap().contains("@other("));
    assert!(run_with(&source, &["-mcpu=gfx90a"]).after.unwrap().contains("@k("));
}

#[test]
fn an_error_inside_a_wrapper_has_its_place_in_the_whole_text() {
    let source = format!("See:\n```llvm\n{}```", CLEAN.replace("ret void", "ret nothing"));
    assert_eq!(refusal(&source).place.unwrap().line_and_column(source.as_bytes()), (8, 7));
}

#[test]
fn what_cannot_be_read_is_named_with_a_remedy() {
    let dump = format!("; *** IR Dump After DCEPass on [module] ***\n{CLEAN}");
    let lone = "define void @f() {\n  store i32 0, ptr addrspace(3) @lds\n  ret void\n}";
    let cases: [(&[u8], &str, &str); 13] = [
        (b"BC\xC0\xDE\x35\x14\0\0", "LLVM bitcode", "llvm-dis"),
        (b"\x7FELF\x02\x01", "code object", "-emit-llvm"),
        (b"\xFF\xFE;\0 \0", "UTF-16", "UTF-8"),
        (b"#include <hip/hip_runtime.h>\n__global__ void k() {}", "HIP", "clang -x hip"),
        (b"// sum\n__kernel void k(__global int *p) {}", "OpenCL", "clang -x cl"),
        (b"void f() {\n#pragma omp target\n{}\n}", "OpenMP", "-fopenmp"),
        (b"--- |\n  define void @f() { ret void }\n...\n---\nname: f\nbody: |\n  bb.0:\n", "MIR", "--- |"),
        (b"# *** IR Dump After x ***:\n# Machine code for function f: IsSSA\n", "MIR", "llc"),
        (b"\t.text\nk:\n\ts_endpgm\n", "assembly", "-emit-llvm"),
        (&dump.repeat(2).into_bytes(), "several IR dumps", "keep the one"),
        (&format!("; ModuleID = 'a'\n{CLEAN}").repeat(2).into_bytes(), "several modules", "keep the one"),
        (&format!("```\n{CLEAN}```\n").repeat(2).into_bytes(), "several code blocks", "keep the one"),
        (lone.as_bytes(), "use of undefined value '@lds'", "-print-module-scope"),
    ];
    for (source, cause, remedy) in cases {
        let error = refusal(source);
        assert!(error.message.contains(cause) && error.remedy.as_ref().unwrap().contains(remedy), "{error:?}");
    }
}

#[test]
fn host_ir_is_refused_by_an_amdgpu_pass() {
    let outcome = run_with(HOST.1, &["-passes=amdgpu-lower-module-lds"]);
    let error = outcome.diagnostics.last().unwrap();
    assert_eq!(outcome.after, None);
    assert!(format!("{error:?}").contains("x86_64") && error.remedy.is_some(), "{error:?}");
}
