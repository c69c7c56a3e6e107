; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -passes=atomic-expand < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -atomic-expand < %s
; What a loop takes on from its function and its atomic. Only the legacy manager visits an optnone function.
define float @strict(ptr addrspace(1) %p, float %x) strictfp {
  %max = atomicrmw fmax ptr addrspace(1) %p, float %x monotonic
  %r = atomicrmw fsub ptr addrspace(1) %p, float %x monotonic, !pcsections !{!"hot"}, !mmra !{!"a", !"b"}
  ret float %r
}

define void @profiled(ptr addrspace(1) %p) !prof !{!"function_entry_count", i64 9} {
  %same = atomicrmw fadd ptr addrspace(1) %p, float -0.0 monotonic
  %zero = atomicrmw udec_wrap ptr addrspace(1) %p, i32 0 monotonic
  ret void
}

define void @untouched(ptr addrspace(1) %p) noinline optnone {
  %r = atomicrmw nand ptr addrspace(1) %p, i32 1 monotonic
  ret void
}

define i32 @located(ptr addrspace(1) %p, i32 %x) !dbg !3 {
    #dbg_value(i32 %x, !4, !DIExpression(), !5)
  %r = atomicrmw nand ptr addrspace(1) %p, i32 %x monotonic, !dbg !5
    #dbg_value(i32 %r, !4, !DIExpression(), !5)
  ret i32 %r
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "sum.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "located", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "x", scope: !3)
!5 = !DILocation(line: 4, column: 7, scope: !3)
