use std::thread;

use wavepass_core::ir::MAX_NESTING;
use wavepass_core::text::MAX_INPUT_BYTES;

use crate::{printed, refusal, run_with};

const CHAIN: usize = 100_000;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

fn nest(depth: usize, open: &str, core: &str, close: &str) -> String {
    open.repeat(depth) + core + &close.repeat(depth)
}

fn nested_modules(depth: usize) -> [String; 4] {
    [
        format!("@g = external global {}", nest(depth, "[1 x ", "i8", "]")),
        format!("@g = global ptr {}", nest(depth, "getelementptr (i8, ptr ", "@g", ", i32 1)")),
        format!("!a = !{{!0}}\n!0 = {}", nest(depth, "!{", "", "}")),
        lines(depth, |n| format!("%t{n} = type {{ %t{} }}", n + 1))
            + &format!("%t{depth} = type {{}}\n@g = external global %t0"),
    ]
}

#[test]
fn nesting_up_to_the_limit_is_read() {
    // Unoptimised frames are several times larger than the released ones, which the browser tests cover.
    let read_all = || nested_modules(MAX_NESTING - 2).map(|module| assert!(printed(module).len() > MAX_NESTING));
    thread::Builder::new().stack_size(16 << 20).spawn(read_all).unwrap().join().unwrap();
}

#[test]
fn deeper_nesting_is_refused() {
    let refuse_all =
        || nested_modules(CHAIN).map(|module| assert!(refusal(module).message.contains("limit of 256 levels")));
    thread::Builder::new().stack_size(16 << 20).spawn(refuse_all).unwrap().join().unwrap();
}

#[test]
fn a_chain_of_metadata_needs_no_stack() {
    let chain = lines(CHAIN, |n| format!("!{n} = !{{!{}}}", n + 1));
    assert!(printed(format!("!a = !{{!0}}\n{chain}!{CHAIN} = !{{}}")).ends_with(&format!("{chain}!{CHAIN} = !{{}}\n")));
}

#[test]
fn a_chain_of_blocks_needs_no_stack() {
    let blocks = lines(CHAIN, |n| format!("b{n}: br label %b{}", n + 1));
    assert!(
        printed(format!("define void @f() {{\n{blocks}b{CHAIN}: ret void }}"))
            .contains("; preds = %b99999\n  ret void")
    );
}

#[test]
fn a_chain_of_calls_needs_no_stack() {
    let calls = lines(CHAIN, |n| format!("define void @f{n}() {{ call void @f{}() ret void }}", n + 1));
    let module = format!(
        "@v = addrspace(3) global i32 poison
         define amdgpu_kernel void @k() {{ call void @f0() ret void }}
         {calls}define void @f{CHAIN}() {{ store i32 0, ptr addrspace(3) @v ret void }}"
    );
    let outcome =
        run_with(module, &["-mtriple=amdgcn-amd-amdhsa", "-passes=amdgpu-lower-module-lds,cgscc(no-op-cgscc)"]);
    assert!(outcome.after.unwrap().contains("store i32 0, ptr addrspace(3) @llvm.amdgcn.kernel.k.lds"));
}

#[test]
fn huge_numbers_allocate_nothing() {
    let output = printed(
        "@4000000000 = global [1000000000000000 x i8] zeroinitializer
         @v = global <4000000000 x i1> xor (<4000000000 x i1> splat (i1 true), <4000000000 x i1> splat (i1 true))
         @w = global i8388608 -1
         define i32 @f(i32 %4000000000) { ret i32 %4000000000, !a !4000000000 }
         !4000000000 = !{}",
    );
    for line in
        ["@0 = global [1000000000000000 x i8] zero", "x i1> zeroinitializer", "i8388608 -1", "ret i32 %0, !a !0"]
    {
        assert!(output.contains(line), "{output}");
    }
}

#[test]
fn aliases_cannot_double_without_end() {
    let aliases = lines(64, |n| format!("%t{} = type [1 x {{ %t{n}, %t{n} }}]", n + 1));
    assert!(
        refusal(format!("%t0 = type i8\n{aliases}@g = external global %t64")).message.contains("type alias expands")
    );
}

#[test]
fn too_much_input_is_refused() {
    assert!(refusal(vec![0; MAX_INPUT_BYTES + 1]).message.contains("limit of 256 MB"));
}

#[test]
fn a_module_printed_in_pieces_is_the_same_text() {
    let function =
        |index| format!("define i32 @f{index}(i32 %x) {{\n  %1 = add nsw i32 %x, {index}\n  ret i32 %1\n}}\n");
    let source: String = (99_998_000..100_002_000).map(function).collect();
    let module = wavepass_core::text::read(source.as_bytes(), &Default::default()).unwrap().module;
    let mut pieces = Vec::new();
    wavepass_core::text::print_to(&module, |piece| pieces.push(piece.to_vec()));
    assert!(pieces.len() > 2 && pieces.iter().all(|piece| piece.is_empty() || piece.ends_with(b"\n")));
    let body = String::from_utf8(pieces.concat()).unwrap().replace("\n\n", "\n");
    assert!(body.ends_with(&source));
}
