; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds -amdgpu-lower-module-lds-strategy=module < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds -amdgpu-lower-module-lds-strategy=table < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds,amdgpu-lower-module-lds < %s
; Every strategy at once. @root has the most kernels, @twin has the same ones, @pair has fewer, and
; @lone has one. @visitor names @twin itself but calls nothing, so it needs no module struct.
@root = internal addrspace(3) global i32 poison
@twin = internal addrspace(3) global [3 x i64] poison
@pair = internal addrspace(3) global [5 x i16] poison
@lone = internal addrspace(3) global double poison
@own = internal addrspace(3) global i8 poison

define void @everyone() {
  store i32 1, ptr addrspace(3) @root
  store i64 2, ptr addrspace(3) @twin
  ret void
}

define void @two() {
  store i16 3, ptr addrspace(3) @pair
  ret void
}

define void @one() {
  store double 4.0, ptr addrspace(3) @lone
  ret void
}

define amdgpu_kernel void @zeta() {
  call void @everyone()
  call void @two()
  store i32 5, ptr addrspace(3) @root
  ret void
}

define amdgpu_kernel void @alpha() {
  call void @everyone()
  call void @two()
  call void @one()
  store i8 6, ptr addrspace(3) @own
  ret void
}

define amdgpu_kernel void @middle() {
  call void @everyone()
  ret void
}

define amdgpu_kernel void @visitor() {
  store i64 7, ptr addrspace(3) @twin
  store i8 8, ptr addrspace(3) @own
  ret void
}
