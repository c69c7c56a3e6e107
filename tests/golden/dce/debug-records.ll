; RUN: opt -S -passes=dce < %s
; A deleted instruction's work moves into the expressions of the records that named it.

target triple = "amdgcn-amd-amdhsa"

define void @f(i32 %x, i32 %y, ptr %p, i128 %huge) !dbg !3 {
  %plus = add i32 %x, 4
    #dbg_value(i32 %plus, !4, !DIExpression(), !5)
  %more = add i32 %plus, 6
    #dbg_value(i32 %more, !4, !DIExpression(), !5)
  %minus = sub i32 %x, 4
    #dbg_value(i32 %minus, !4, !DIExpression(DW_OP_LLVM_fragment, 0, 8), !5)
  %same = mul i32 %x, 1
    #dbg_value(i32 %same, !4, !DIExpression(), !5)
  %both = shl i32 %x, %y
    #dbg_value(i32 %both, !4, !DIExpression(), !5)
  %unsigned = udiv i32 %x, 3
    #dbg_value(i32 %unsigned, !4, !DIExpression(), !5)
  %test = icmp slt i32 %x, -1
    #dbg_value(i1 %test, !4, !DIExpression(), !5)
  %wide = sext i32 %x to i64
    #dbg_value(i64 %wide, !4, !DIExpression(), !5)
  %too_wide = add i128 %huge, 1
    #dbg_value(i128 %too_wide, !4, !DIExpression(), !5)
  %element = getelementptr [4 x { i8, i32 }], ptr %p, i32 1, i32 %y, i32 1
    #dbg_value(ptr %element, !4, !DIExpression(), !5)
  %loaded = load i32, ptr %p
    #dbg_value(i32 %loaded, !4, !DIExpression(), !5)
    #dbg_value(!DIArgList(i32 %loaded, i32 %y), !4, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !5)
    #dbg_value(!DIArgList(i32 %y, i32 %more), !4, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !5)
  %field = getelementptr i8, ptr %p, i64 8
    #dbg_declare(ptr %field, !4, !DIExpression(), !5)
    #dbg_declare(ptr %element, !4, !DIExpression(), !5)
    #dbg_assign(i32 %plus, !4, !DIExpression(), !6, ptr %field, !DIExpression(), !5)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
!6 = distinct !DIAssignID()
