; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds -amdgpu-lower-module-lds-strategy=kernel < %s
@shared = internal addrspace(3) global i32 poison

define void @f() {
  store i32 0, ptr addrspace(3) @shared
  ret void
}

define amdgpu_kernel void @first() {
  call void @f()
  ret void
}

define amdgpu_kernel void @second() {
  call void @f()
  ret void
}
