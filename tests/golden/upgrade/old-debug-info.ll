; RUN: opt -S < %s
; Debug info of an old version is dropped, from loop IDs too.

@g = global i32 0, !dbg !9

define void @f(i1 %again) !dbg !3 {
  br label %only_locations

only_locations:
  call void @llvm.dbg.value(metadata i1 %again, metadata !DILocalVariable(name: "n", scope: !3), metadata !DIExpression()), !dbg !4
  br i1 %again, label %only_locations, label %mixed, !dbg !4, !llvm.loop !5

mixed:
  br i1 %again, label %mixed, label %plain, !llvm.loop !6

plain:
  br i1 %again, label %plain, label %mixed, !llvm.loop !8
}

define void @shares_a_loop_id() {
  br label %loop

loop:
  br label %loop, !llvm.loop !6
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 2}
!3 = distinct !DISubprogram(name: "f", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 1, scope: !3)
!5 = distinct !{!5, !4, !{!4}}
!6 = distinct !{!6, !4, !7, !{!"llvm.loop.unroll.followup_all", !4, !7}}
!7 = !{!"llvm.loop.mustprogress"}
!8 = distinct !{!8, !7}
!9 = !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "g", isDefinition: false), expr: !DIExpression())
