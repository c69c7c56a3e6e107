; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds < %s
@placed = internal addrspace(3) global i32 poison, !absolute_symbol !0
@unplaced = internal addrspace(3) global i32 poison

define amdgpu_kernel void @old() {
  store i32 0, ptr addrspace(3) @placed
  ret void
}

define amdgpu_kernel void @new() {
  store i32 0, ptr addrspace(3) @unplaced
  ret void
}

!0 = !{i32 0, i32 1}
