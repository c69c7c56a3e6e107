; RUN: opt -S < %s
; Calls of llvm.dbg.* become debug records.

define void @f(i32 %n, ptr addrspace(3) %p) !dbg !3 {
  call void @llvm.dbg.value(metadata i32 %n, metadata !5, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.label(metadata !7), !dbg !6
  call void @llvm.dbg.addr(metadata ptr addrspace(3) %p, metadata !5, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 16)), !dbg !6
  %old = call i32 @llvm.amdgcn.atomic.inc.i32.p3(ptr addrspace(3) %p, i32 %n, i32 0, i32 0, i1 false), !dbg !6
  call void @llvm.dbg.value(metadata i32 %old, metadata !5, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.value(metadata i32 1, i64 0, metadata !5, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.value(metadata i32 2, i64 4, metadata !5, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.declare(metadata ptr addrspace(3) %p, metadata !5, metadata !DIExpression()), !dbg !6
  ret void
}

declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.dbg.addr(metadata, metadata, metadata)
declare void @llvm.dbg.label(metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DIBasicType(name: "int", size: 32)
!5 = !DILocalVariable(name: "n", scope: !3, type: !4)
!6 = !DILocation(line: 1, scope: !3)
!7 = !DILabel(scope: !3, name: "top", file: !1, line: 1)
