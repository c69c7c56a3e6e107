; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds < %s
; All that kernels need has an address, so nothing moves. Placed variables keep their alignment.
@placed = internal addrspace(3) global [4 x i32] poison, align 4, !absolute_symbol !0
@rest = external addrspace(3) global [0 x i8]

define amdgpu_kernel void @k() #0 {
  store i32 0, ptr addrspace(3) @placed
  store i8 0, ptr addrspace(3) @rest
  ret void
}

attributes #0 = { "amdgpu-lds-size"="16" }

!0 = !{i32 0, i32 1}
