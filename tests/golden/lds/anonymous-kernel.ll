; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds < %s
@v = internal addrspace(3) global i32 poison

define amdgpu_kernel void @0() {
  store i32 0, ptr addrspace(3) @v
  ret void
}
