; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds -amdgpu-lower-module-lds-strategy=table < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds,amdgpu-lower-module-lds < %s
; Dynamic LDS starts after the structs, at the greatest alignment that the kernel reaches. A kernel's
; own uses stay, and a kernel with an ID but no dynamic LDS gets poison in the table.
@words = external addrspace(3) global [0 x i32], align 4
@quads = external addrspace(3) global [0 x i8], align 16
@tag = internal addrspace(3) global i8 poison

define void @use_words() {
  store i32 1, ptr addrspace(3) @words
  ret void
}

define void @use_tag() {
  store i8 2, ptr addrspace(3) @tag
  ret void
}

define amdgpu_kernel void @both() {
  call void @use_words()
  call void @use_tag()
  store i8 3, ptr addrspace(3) @quads
  ret void
}

define amdgpu_kernel void @only_dynamic() {
  call void @use_words()
  ret void
}

define amdgpu_kernel void @only_static() {
  call void @use_tag()
  ret void
}

define amdgpu_kernel void @only_own() {
  store i32 4, ptr addrspace(3) @words
  ret void
}
