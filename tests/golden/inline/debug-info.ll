; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=always-inline < %s
; Chains of locations, debug records and loop IDs.
declare void @use(i32)

define internal i32 @bare(i32 %x) alwaysinline {
  %slot = alloca i32, addrspace(5)
  store i32 %x, ptr addrspace(5) %slot
  ret i32 %x
}
define internal i32 @inner(i32 %x, i1 %c) alwaysinline !dbg !4 {
entry:
    #dbg_value(i32 %x, !7, !DIExpression(), !10)
  %a = alloca i32, addrspace(5)
    #dbg_declare(ptr addrspace(5) %a, !8, !DIExpression(), !10)
  %b = alloca i32, addrspace(5)
  %gone = alloca i32, addrspace(5)
    #dbg_value(ptr addrspace(5) %gone, !7, !DIExpression(), !10)
  %twice = add i32 %x, %x, !dbg !10
    #dbg_value(!DIArgList(i32 %twice, i32 %x), !7, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus), !11)
  store ptr addrspace(5) %a, ptr addrspace(5) %b, !dbg !11
  %kept = call i32 @bare(i32 %twice), !dbg !11
  br i1 %c, label %loop, label %short, !dbg !10
loop:
  %more = icmp eq i32 %kept, 9
  br i1 %more, label %loop, label %long, !dbg !11, !llvm.loop !14
long:
    #dbg_value(i32 1, !7, !DIExpression(), !11)
  ret i32 1, !dbg !11
short:
  ret i32 %twice, !dbg !10
}
define internal i32 @outer(i32 %x, i1 %c) alwaysinline !dbg !5 {
  %r = call i32 @inner(i32 %x, i1 %c), !dbg !12
  ret i32 %r, !dbg !12
}
define void @k(i32 %x, i1 %c) !dbg !6 {
    #dbg_value(i32 %x, !9, !DIExpression(), !13)
  %a = call i32 @outer(i32 %x, i1 %c), !dbg !13
    #dbg_value(i32 %a, !9, !DIExpression(), !13)
  %b = call i32 @outer(i32 3, i1 false), !dbg !13
    #dbg_value(i32 %b, !9, !DIExpression(), !13)
  %d = call i32 @inner(i32 4, i1 true), !dbg !13
  call void @use(i32 %a), !dbg !13
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "inner", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "outer", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0, keyInstructions: true)
!6 = distinct !DISubprogram(name: "k", file: !1, line: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocalVariable(name: "x", scope: !4)
!8 = !DILocalVariable(name: "a", scope: !4)
!9 = !DILocalVariable(name: "r", scope: !6)
!10 = !DILocation(line: 2, column: 3, scope: !4)
!11 = !DILocation(line: 3, column: 5, scope: !4, isImplicitCode: true)
!12 = !DILocation(line: 11, column: 7, scope: !5, atomGroup: 1, atomRank: 2)
!13 = !DILocation(line: 22, column: 9, scope: !6)
!14 = distinct !{!14, !10, !11, !{!"llvm.loop.mustprogress"}, !{!"llvm.loop.unroll.followup_all", !10}}
