; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds -amdgpu-lower-module-lds-strategy=module < %s
; Each field gets a scope. A copy between two fields keeps what both rule out, scopes from elsewhere
; are merged, and a call that touches no memory gets none. The module struct has a domain per kernel.
@a = internal addrspace(3) global [4 x i32] poison
@b = internal addrspace(3) global [4 x i32] poison
@c = internal addrspace(3) global [4 x i32] poison

declare void @pure(ptr addrspace(3)) nocallback memory(none)
declare void @both(ptr addrspace(3), ptr addrspace(3)) nocallback

define void @helper() {
  store i32 0, ptr addrspace(3) @a
  call void @llvm.memcpy.p3.p3.i32(ptr addrspace(3) @b, ptr addrspace(3) @c, i32 16, i1 false)
  ret void
}

define amdgpu_kernel void @copies() {
  call void @llvm.memcpy.p3.p3.i32(ptr addrspace(3) @a, ptr addrspace(3) @b, i32 16, i1 false)
  call void @both(ptr addrspace(3) @c, ptr addrspace(3) @c)
  call void @pure(ptr addrspace(3) @c)
  %v = load i32, ptr addrspace(3) @c, !alias.scope !0, !noalias !3
  ret void
}

define amdgpu_kernel void @first() {
  call void @helper()
  store i32 1, ptr addrspace(3) @b
  ret void
}

define amdgpu_kernel void @second() {
  call void @helper()
  store i32 2, ptr addrspace(3) @c, !alias.scope !0, !noalias !3
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
!3 = !{!4}
!4 = distinct !{!4, !2}
