//! What the golden cases cannot hold: refusals, notes, and input that `opt-22` refuses.

use crate::text::{Read, ReadOptions, print, read};
use crate::{Diagnostic, Severity};

fn try_read(source: &str) -> Result<Read, Diagnostic> {
    read(source.as_bytes(), &ReadOptions::default())
}

fn in_function(body: &str) -> String {
    format!("define void @f(ptr %p, i32 %n, <2 x i16> %v, <8 x float> %m) {{\n{body}\nret void\n}}")
}

/// Checks that the printed module holds each piece, and returns the notes.
fn assert_prints(source: &str, pieces: &[&str]) -> Vec<Diagnostic> {
    let Read { module, notes } = try_read(source).unwrap();
    let printed = print(&module);
    for piece in pieces {
        assert!(printed.contains(piece), "no `{piece}` in:\n{printed}");
    }
    notes
}

#[test]
fn calls_that_cannot_be_upgraded_are_refused_with_a_place() {
    let cases = [
        ("call void @llvm.nothing()", "unknown intrinsic 'llvm.nothing'"),
        ("call void @llvm.smax()", "invalid intrinsic signature"),
        ("store ptr @llvm.trap, ptr %p", "intrinsic can only be used as callee"),
        ("call i32 @llvm.amdgcn.atomic.inc.i32(i32 %n, i32 %n)", "invalid intrinsic signature"),
        ("call i32 @llvm.amdgcn.ds.fadd()", "invalid intrinsic signature"),
        ("call i32 @llvm.vector.splice(i32 %n, i32 %n, i32 1)", "invalid intrinsic signature"),
        ("call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 4, i32 %n, i1 false)", "Invalid alignment argument"),
        (
            "call void @llvm.masked.store(<2 x i16> %v, ptr %p, i32 0, <2 x i1> poison)",
            "Invalid zero alignment argument",
        ),
        ("%r = call i1 @llvm.coro.end(ptr %p, i1 0)\nstore i1 %r, ptr %p", "invalid intrinsic signature"),
        ("call i32 @llvm.x86.sse2.pcmpeq.d()", "the x86 intrinsic 'llvm.x86.sse2.pcmpeq.d' is not supported"),
    ];
    for (body, message) in cases {
        let error = try_read(&in_function(body)).err().expect(body);
        assert_eq!(error.message, message);
        assert!(error.place.is_some(), "{body}");
    }
}

#[test]
fn dropping_debug_info_gives_opts_warning() {
    let notes = assert_prints("!llvm.dbg.cu = !{}\n!kept = !{}", &["!kept"]);
    assert_eq!(notes[0].severity, Severity::Warning);
    assert!(notes[0].message.starts_with("ignoring debug info with an invalid version (0) in "));
}

#[test]
fn signatures_from_other_releases_are_adapted() {
    let cases: [(&str, &[&str]); 4] = [
        (
            "%r = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p0(ptr nonnull %p, i16 0, i32 -2, i32 7)",
            &[
                "%r = tail call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p0(ptr nonnull %p, i16 0, i64 4294967294,",
            ],
        ),
        (
            "call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc.p7.p0(ptr %p, i16 0, i32 range(i32 0, 9) %n, i32 7)",
            &["%1 = zext i32 %n to i64", "(ptr %p, i16 0, i64 %1, i32 7)"],
        ),
        (
            "%r = call i16 @llvm.amdgcn.fdot2.bf16.bf16(<2 x i16> %v, <2 x i16> %v, i16 0)",
            &["(<2 x bfloat> %1, <2 x bfloat> %2, bfloat 0xR0000)", "%r = bitcast bfloat %3 to i16"],
        ),
        (
            "%r = call afn <8 x float> @llvm.amdgcn.wmma.f32.16x16x4.f32.v8f32.v2f32(<2 x float> noundef undef, \
             <2 x float> poison, i16 0, <8 x float> %m, i1 false, i1 true)",
            &["%r = call afn", "(i1 false, <2 x float> noundef undef, i1 false, <2 x float> poison, i16 0,"],
        ),
    ];
    for (body, pieces) in cases {
        assert_eq!(assert_prints(&in_function(body), pieces).len(), 1, "{body}");
    }
}

#[test]
fn a_bare_uniform_attribute_is_true_in_a_later_clangs_output() {
    let signed_by = |producer: &str| {
        format!("declare void @k() \"uniform-work-group-size\"\n!llvm.ident = !{{!0}}\n!0 = !{{!\"{producer}\"}}")
    };
    assert_eq!(assert_prints(&signed_by("AMD clang version 23.1.0"), &["-size\"=\"true\" }"]).len(), 1);
    assert!(assert_prints(&signed_by("another compiler"), &["-size\" }"])[0].message.ends_with("as false"));
}

#[test]
fn retained_statics_and_types_move_to_the_compile_unit() {
    let source = r#"
        define void @f() !dbg !3 { ret void }
        !llvm.dbg.cu = !{!0}
        !llvm.module.flags = !{!2}
        !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
        !1 = !DIFile(filename: "f.c", directory: "")
        !2 = !{i32 2, !"Debug Info Version", i32 3}
        !3 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!4, !6, !7})
        !4 = !DIGlobalVariableExpression(var: !5, expr: !DIExpression())
        !5 = distinct !DIGlobalVariable(name: "tile", scope: !3, type: !6)
        !6 = !DIDerivedType(tag: DW_TAG_typedef, name: "local", scope: !3, baseType: null)
        !7 = !DILocalVariable(name: "n", scope: !3)
    "#;
    let Read { module, notes } = try_read(source).unwrap();
    let only_item = |node, field| match module.md_operands(module.di_operand(node, field).unwrap()) {
        &[Some(item)] => module.node_kind(item).unwrap().keyword(),
        items => panic!("{field} holds {items:?}"),
    };
    let unit = module.named_nodes("llvm.dbg.cu")[0];
    let function = module.global_named("f").unwrap();
    let subprogram = module.global_attachment(function, crate::ir::AttachmentKind::DBG).unwrap();
    assert_eq!(only_item(unit, "globals"), "DIGlobalVariableExpression");
    assert_eq!(only_item(unit, "retainedTypes"), "DIDerivedType");
    assert_eq!(only_item(subprogram, "retainedNodes"), "DILocalVariable");
    assert_eq!(notes.len(), 1);
}
