; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds < %s
; A barrier with an ID is no reason to refuse the module, and stays. One with none is packed as data.
@numbered = internal addrspace(3) global target("amdgcn.named.barrier", 0) poison, !absolute_symbol !0
@fresh = internal addrspace(3) global [2 x target("amdgcn.named.barrier", 0)] poison
@data = internal addrspace(3) global i32 poison

define amdgpu_kernel void @k(ptr %out) {
  store ptr addrspace(3) @numbered, ptr %out
  store ptr addrspace(3) @fresh, ptr %out
  store i32 0, ptr addrspace(3) @data
  ret void
}

!0 = !{i32 8396816, i32 8396817}
