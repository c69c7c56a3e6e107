use crate::refusal;

/// Each case marks the place of its error with `^`.
const CASES: &[(&str, &str)] = &[
    ("@g = global i32 ^1.0", "floating point constant invalid for type"),
    ("@g = global float ^1", "integer constant must have integer type"),
    ("@g = global float ^0x3FB999999999999A", "floating point constant invalid for type"),
    ("@g = global half ^1.0e+10", "floating point constant invalid for type"),
    ("@g = global i32 ^null", "null must be a pointer type"),
    ("@g = global [2 x i32] ^[i32 1]", "this constant has 1 elements"),
    ("@g = global [1 x i32] [^i64 1]", "this element has type 'i64'"),
    ("@g = global [1 x i8] c^\"a", "end of file in string constant"),
    ("@g = global ^i0 0", "bitwidth for integer type out of range"),
    ("@g = global ptr^* null", "ptr* is invalid"),
    ("@g = global i32 0, align ^3", "alignment is not a power of two"),
    ("@g = global i32 0\n^@g = global i32 1", "redefinition of global '@g'"),
    ("@1 = global i32 0\n^@0 = global i32 1", "global expected to be numbered '@2' or greater"),
    ("@g = global ptr ^@h\n@h = addrspace(3) global i32 poison", "forward reference and definition"),
    ("!0 = !DISubrange(count: ^null)", "'count' cannot be null"),
    ("@g = global ptr ^@h", "use of undefined value '@h'"),
    ("@g = global i32 0, ^comdat", "use of undefined comdat '$g'"),
    ("@g = external global ^%T", "use of undefined type '%T'"),
    ("^%T = type { i32, [2 x %T] }", "identified structure type '%T' is recursive"),
    ("@g = global i64 ptrtoint (^i32 0 to i64)", "invalid cast opcode"),
    ("@g = global i8 0\n@h = global i1 ^icmp ult (ptr @g, ptr @h)", "icmp constexprs are no longer supported"),
    ("target datalayout = ^\"p:64:24\"", "ABI alignment must be a power of two"),
    ("@g = global i32 0\n^target triple = \"amdgcn\"", "the target triple and data layout must come before"),
    ("declare void @f(i32 ^nounwind)", "this attribute does not apply to parameters"),
    ("attributes #0 = { ^quick }", "LLVM 22 has no attribute 'quick'"),
    ("define void @f() {\n  %x = add i32 1, 2\n^}", "expected instruction opcode"),
    ("define void @f() {\n  br label ^%gone\n}", "use of undefined value '%gone'"),
    ("define i32 @f(i64 %x) {\n  ret i32 ^%x\n}", "'%x' defined with type 'i64' but expected 'i32'"),
    ("define i32 @f() {\n  ret ^i64 0\n}", "value doesn't match function result type 'i32'"),
    ("define void @f(i32 %x) {\n  ^%x = add i32 1, 2\n  ret void\n}", "multiple definition of local value named 'x'"),
    ("define void @f(i32) {\n  ^%1 = add i32 1, 2\n  ret void\n}", "value expected to be numbered '%2' or greater"),
    ("define void @f() {\n  %x = fadd ^i32 1, 2\n  ret void\n}", "invalid operands for fadd"),
    (
        "define void @f(ptr %p) {\n  %x = getelementptr {i8}, ^ptr %p, i32 0, i32 1\n  ret void\n}",
        "invalid getelementptr",
    ),
    (
        "define void @f(ptr %p) {\n  %x = load atomic ^i32, ptr %p release, align 4\n  ret void\n}",
        "this access cannot use",
    ),
    ("define void @f() {\n  call void ^asm \"\", \"v\"()\n  ret void\n}", "number of input constraints"),
    ("!a = !{^!7}", "use of undefined metadata '!7'"),
    ("!0 = !{}\n^!0 = !{}", "Metadata id is already used"),
    ("!0 = ^!DILocation(line: 1)", "missing required field 'scope'"),
    ("!0 = !DIFile(filename: \"a\", ^folder: \"b\")", "invalid field 'folder'"),
    ("!0 = !DILocation(column: ^65536, scope: !0)", "value for 'column' too large, limit is 65535"),
    ("^\x1B[1mdeclare\x1B[0m void @f()", "this is a terminal colour code"),
    ("source_filename = ^“a”", "this is a typographic quote"),
];

#[test]
fn each_error_has_its_place_and_its_words() {
    for (marked, words) in CASES {
        let error = refusal(marked.replace('^', ""));
        assert!(error.message.starts_with(words), "{marked}\ngave: {}", error.message);
        assert_eq!(error.place.map(|place| place.0 as usize), marked.find('^'), "{marked}");
    }
}

#[test]
fn a_rendered_error_shows_line_column_and_source() {
    let source = "; π ≈ 3\n@\"π\" = global i32 nope\r\n";
    let text = refusal(source).render("in.ll", source.as_bytes());
    assert!(text.starts_with("error: expected value token"), "{text}");
    assert!(text.contains("in.ll:2:19"), "{text}");
    assert!(text.contains("2 | @\"π\" = global i32 nope\n  |                   ^^^^"), "{text}");
}
