; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds < %s
; @spawn never calls back into the module, except for the argument that its metadata names.
@sum = internal addrspace(3) global i32 poison

declare !callback !0 void @spawn(ptr) nocallback

define internal void @body() {
  store i32 1, ptr addrspace(3) @sum
  ret void
}

define amdgpu_kernel void @k() {
  call void @spawn(ptr @body)
  ret void
}

!0 = !{!1}
!1 = !{i64 0, i1 false}
