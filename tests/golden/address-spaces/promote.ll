; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-promote-kernel-arguments < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-promote-kernel-arguments,infer-address-spaces -debug-pass-manager < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -amdgpu-promote-kernel-arguments -debug-pass=Structure < %s

@lds = addrspace(3) global [16 x i32] poison
@byte = addrspace(1) global i8 0

define amdgpu_kernel void @chain(ptr %table, i64 %i) {
  %spill = alloca i32, addrspace(5)
  store i32 0, ptr addrspace(5) %spill
  %row.at = getelementptr inbounds ptr, ptr %table, i64 %i
  %row = load ptr, ptr %row.at
  %cell = load volatile ptr, ptr %row
  %wild.at = getelementptr ptr, ptr %table, i64 %i
  %wild = load ptr, ptr %wild.at
  store ptr %wild, ptr %cell
  %late = load ptr, ptr %table
  store i32 0, ptr %late
  ret void
}

define amdgpu_kernel void @barriers(ptr addrspace(1) %in, ptr addrspace(3) %shared, ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(3) %shared
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  %old = atomicrmw add ptr addrspace(3) @lds, i32 1 seq_cst
  store i8 1, ptr addrspace(1) @byte
  %a = load i32, ptr addrspace(1) %in
  store atomic i32 %a, ptr addrspace(3) @lds release, align 4
  %b = load i32, ptr addrspace(1) %in
  ret void
}

define amdgpu_kernel void @offsets(ptr addrspace(1) %p, i32 %i, i64 %j) {
  %w = sext i32 %i to i64
  %x.at = getelementptr inbounds { i32, i32 }, ptr addrspace(1) %p, i64 %w, i32 0
  store i32 0, ptr addrspace(1) %x.at
  %y.at = getelementptr inbounds { i32, i32 }, ptr addrspace(1) %p, i64 %j, i32 1
  %y = load i32, ptr addrspace(1) %y.at
  %both = load i64, ptr addrspace(1) %y.at
  %i1 = add nsw i32 %i, 1
  %next.at = getelementptr inbounds i64, ptr addrspace(1) %p, i32 %i1
  %next = load i64, ptr addrspace(1) %next.at
  %wraps = add i32 %i, 1
  %maybe.at = getelementptr inbounds i64, ptr addrspace(1) %p, i32 %wraps
  %maybe = load i64, ptr addrspace(1) %maybe.at
  ret void
}

define amdgpu_kernel void @ranges(ptr addrspace(1) %p, i64 %i) {
  %low = and i64 %i, 15
  %low.at = getelementptr inbounds i32, ptr addrspace(1) %p, i64 %low
  store i32 0, ptr addrspace(1) %low.at
  %above.at = getelementptr inbounds i8, ptr addrspace(1) %p, i64 64
  %above = load i32, ptr addrspace(1) %above.at
  %inside.at = getelementptr inbounds i8, ptr addrspace(1) %p, i64 60
  %inside = load i32, ptr addrspace(1) %inside.at
  ret void
}

define amdgpu_kernel void @loop(ptr addrspace(1) noalias %own, ptr addrspace(1) %in, ptr addrspace(1) %out, i1 %c) {
entry:
  %before = load i32, ptr addrspace(1) %in
  br label %body
body:
  %at = phi ptr addrspace(1) [ %out, %entry ], [ %next, %body ]
  %a = load i32, ptr addrspace(1) %own
  %b = load i32, ptr addrspace(1) %in
  store i32 %a, ptr addrspace(1) %at
  %next = getelementptr i8, ptr addrspace(1) %at, i64 4
  br i1 %c, label %body, label %exit
exit:
  ret void
}

; Past a join with a barrier before it, even a store to LDS counts.
define amdgpu_kernel void @joins(ptr addrspace(1) %in, i1 %c) {
entry:
  br i1 %c, label %store, label %first
store:
  store i32 0, ptr addrspace(3) @lds
  br label %first
first:
  %a = load i32, ptr addrspace(1) %in
  br i1 %c, label %barrier, label %second
barrier:
  call void @llvm.amdgcn.s.barrier()
  br label %second
second:
  %b = load i32, ptr addrspace(1) %in
  ret void
}

define amdgpu_kernel void @calls(ptr noalias %hidden, ptr noalias %leaked, ptr noalias readonly %fixed, ptr %plain) {
  call void @llvm.memset.p0.i64(ptr %plain, i8 0, i64 8, i1 false)
  %past.at = getelementptr inbounds i8, ptr %plain, i64 8
  %past = load i64, ptr %past.at
  call void @keep(ptr %leaked, ptr %fixed)
  %a = load i64, ptr %hidden
  %b = load i64, ptr %leaked
  %c = load i64, ptr %fixed
  %d = load i64, ptr %plain
  %e = load i64, ptr %plain, !invariant.load !{}
  ret void
}

define amdgpu_kernel void @metadata(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  store i32 0, ptr addrspace(1) %out, !tbaa !5, !alias.scope !9
  %float = load float, ptr addrspace(1) %in, !tbaa !{!3, !3, i64 0}
  %int = load i32, ptr addrspace(1) %in, !tbaa !{!2, !2, i64 0}
  %char = load i8, ptr addrspace(1) %in, !tbaa !{!1, !1, i64 0}
  %other.field = load i32, ptr addrspace(1) %in, !tbaa !{!4, !2, i64 4}
  %scoped = load i32, ptr addrspace(1) %in, !noalias !9
  %same.bytes = load float, ptr addrspace(1) %out, !tbaa !{!3, !3, i64 0}
  ret void
}

declare void @keep(ptr, ptr)

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!"pair", !2, i64 0, !2, i64 4}
!5 = !{!4, !2, i64 0}
!7 = distinct !{!7}
!8 = distinct !{!8, !7}
!9 = !{!8}
