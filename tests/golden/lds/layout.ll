; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds -amdgpu-super-align-lds-globals=false < %s
; Small fields fill gaps before padding does. Without super-alignment, @loose is less aligned than its
; type, and @wide, which states no alignment, still gets 16 where @weak does not.
@nine = internal addrspace(3) global [9 x i8] poison, align 1
@ten = internal addrspace(3) global [10 x i8] poison, align 32
@three = internal addrspace(3) global [3 x i8] poison, align 1
@byte = internal addrspace(3) global i8 poison
@loose = internal addrspace(3) global i64 poison, align 1
@wide = internal addrspace(3) global [17 x i8] poison
@weak = weak addrspace(3) global [17 x i8] poison
@outside = external addrspace(3) global [20 x i8]

define amdgpu_kernel void @k() {
  store i8 0, ptr addrspace(3) @nine
  store i8 1, ptr addrspace(3) @ten
  store i8 2, ptr addrspace(3) @three
  store i8 3, ptr addrspace(3) @byte
  store i8 4, ptr addrspace(3) @loose
  store i8 5, ptr addrspace(3) @wide
  store i8 6, ptr addrspace(3) @weak
  store i8 7, ptr addrspace(3) @outside
  ret void
}
