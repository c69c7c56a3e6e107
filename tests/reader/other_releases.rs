use wavepass_core::Severity;

use crate::{printed, run};

/// The IR of another release reads as its LLVM 22 spelling does, with one note.
#[track_caller]
fn reads_as(foreign: &str, native: &str) {
    let outcome = run(foreign);
    assert_eq!(outcome.after, Some(printed(native)), "{:?}", outcome.diagnostics);
    let [note] = &outcome.diagnostics[..] else { panic!("{:?}", outcome.diagnostics) };
    assert!(note.severity == Severity::Note && note.message.contains("follow LLVM 22"));
    assert_eq!(run(native).diagnostics, []);
}

#[test]
fn float_literals_of_llvm_23() {
    for (ty, newer, older) in [
        ("float", "f0x358637BD", "0x3EB0C6F7A0000000"),
        ("float", "1.000000e-01", "0x3FB99999A0000000"),
        ("float", "1.000530e-42", "0x3736500000000000"),
        ("float", "-inf", "0xFFF0000000000000"),
        ("float", "+nan(0x12)", "0x7FF8000240000000"),
        ("float", "-snan(0x3)", "0xFFF0000060000000"),
        ("double", "+qnan", "0x7FF8000000000000"),
        ("double", "-0x1.8p+3", "-12.0"),
        ("half", "9.997550e-02", "0xH2E66"),
        ("bfloat", "3.007810e-01", "0xR3E9A"),
        ("fp128", "1.500000e+00", "0xL00000000000000003FFF800000000000"),
    ] {
        reads_as(&format!("@g = global {ty} {newer}"), &format!("@g = global {ty} {older}"));
    }
}

#[test]
fn attributes_and_flags_of_llvm_23_share_one_note() {
    reads_as(
        "define float @f(i32 %x, ptr dead_on_return(4) %p) memory(read, target_mem: none) denormal_fpenv(float: preservesign) {
           %y = uitofp nneg contract i32 %x to float
           ret float %y
         }",
        r#"define float @f(i32 %x, ptr %p) memory(read, target_mem0: none, target_mem1: none)
             "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
           %y = uitofp nneg i32 %x to float
           ret float %y
         }"#,
    );
}

#[test]
fn retired_constant_expressions_become_instructions() {
    let global = "@s = addrspace(4) constant i8 0\n";
    reads_as(
        &format!(
            "{global}define i64 @f() {{
               ret i64 add (i64 select (i1 icmp eq (ptr addrspace(4) @s, ptr addrspace(4) null), i64 0, i64 5), i64 1)
             }}"
        ),
        &format!(
            "{global}define i64 @f() {{
               %1 = icmp eq ptr addrspace(4) @s, null
               %2 = select i1 %1, i64 0, i64 5
               %3 = add i64 %2, 1
               ret i64 %3
             }}"
        ),
    );
    reads_as("@g = global i64 zext (i32 mul (i32 6, i32 7) to i64)", "@g = global i64 42");
}

#[test]
fn a_phi_gets_one_expansion_for_all_edges_from_a_block() {
    let function = |before: &str, value: &str| {
        format!(
            "@s = global i8 0
             define i32 @f(i1 %c) {{
             a:
               {before}
               br i1 %c, label %b, label %b
             b:
               %p = phi i32 [ {value}, %a ], [ {value}, %a ]
               ret i32 %p
             }}"
        )
    };
    reads_as(
        &function("", "shl (i32 ptrtoint (ptr @s to i32), i32 2)"),
        &function("%0 = shl i32 ptrtoint (ptr @s to i32), 2", "%0"),
    );
}

#[test]
fn a_marked_index_becomes_a_byte_range() {
    let module = |gep: &str| {
        format!("@v = external global {{ [3 x ptr], [5 x ptr] }}\n@p = global ptr getelementptr inbounds {gep}")
    };
    reads_as(
        &module("({ [3 x ptr], [5 x ptr] }, ptr @v, i32 0, inrange i32 1, i32 2)"),
        &module("inrange(-16, 24) ({ [3 x ptr], [5 x ptr] }, ptr @v, i32 0, i32 1, i32 2)"),
    );
}

#[test]
fn renamed_words() {
    let convention = |name: &str| format!("!a = !{{!0}}\n!0 = !DISubroutineType(cc: {name}, types: null)");
    reads_as(&convention("DW_CC_LLVM_OpenCLKernel"), &convention("DW_CC_LLVM_DeviceKernel"));
    reads_as("target triple = \"amdgpu-amd-amdhsa\"", "target triple = \"amdgcn-amd-amdhsa\"");
}
