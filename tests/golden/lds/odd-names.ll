; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds -amdgpu-lower-module-lds-strategy=table < %s
; Names that need quotes, a variable with no name, and a struct whose name is taken.
@0 = internal addrspace(3) global i32 poison
@"two words" = internal addrspace(3) global i64 poison
@"llvm.amdgcn.kernel.my kernel.lds" = addrspace(1) global i8 0

define void @f() {
  store i32 0, ptr addrspace(3) @0
  store i64 0, ptr addrspace(3) @"two words"
  ret void
}

define amdgpu_kernel void @"my kernel"() {
  call void @f()
  ret void
}
