; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds -amdgpu-lower-module-lds-strategy=table < %s
; New instructions take the location of the one that they precede, and debug records keep their place.
@v = internal addrspace(3) global [4 x i32] poison

define void @f(i32 %x) !dbg !3 {
  %slot = alloca i32, addrspace(5)
    #dbg_value(i32 %x, !5, !DIExpression(), !6)
  store i32 %x, ptr addrspace(5) %slot, !dbg !6
    #dbg_value(i32 0, !5, !DIExpression(), !7)
  store i32 %x, ptr addrspacecast (ptr addrspace(3) @v to ptr), !dbg !7
  ret void
}

define amdgpu_kernel void @k() !dbg !8 {
    #dbg_value(ptr addrspace(3) @v, !9, !DIExpression(), !10)
  call void @f(i32 1), !dbg !10
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "x", scope: !3)
!6 = !DILocation(line: 2, scope: !3)
!7 = !DILocation(line: 3, scope: !3)
!8 = distinct !DISubprogram(name: "k", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!9 = !DILocalVariable(name: "p", scope: !8)
!10 = !DILocation(line: 7, scope: !8)
