; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=always-inline < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -bugpoint-enable-legacy-pm -always-inline < %s
; Scopes for noalias parameters, copies of the callee's own, and what the call passes down.
@global = global i32 0
declare void @keep(ptr)
declare void @opaque()
declare void @touch(ptr captures(none)) memory(argmem: readwrite)

define internal void @copy(ptr noalias %to, ptr noalias %0, ptr %other, i1 %c) alwaysinline {
  %v = load i32, ptr %0
  store i32 %v, ptr %to
  store i32 %v, ptr %other
  store i32 %v, ptr @global, !alias.scope !0, !noalias !3
  %either = select i1 %c, ptr %to, ptr %0
  store i32 1, ptr %either
  call void @opaque()
  call void @touch(ptr %to)
  call void @keep(ptr %to)
  %loaded = load ptr, ptr %other, !llvm.access.group !6
  store i32 2, ptr %loaded
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  fence seq_cst
  ret void
}
define void @k(ptr %a, ptr %b, ptr %c, i1 %flag) {
  call void @copy(ptr %a, ptr %b, ptr %c, i1 %flag)
  call void @copy(ptr %b, ptr %a, ptr noalias %c, i1 %flag), !noalias !0, !llvm.access.group !7
  ret void
}
!0 = !{!1}
!1 = distinct !{!1, !2, !"own"}
!2 = distinct !{!2}
!3 = !{!4}
!4 = !{!"named", !5}
!5 = !{!"domain"}
!6 = distinct !{}
!7 = distinct !{}
