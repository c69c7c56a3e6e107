; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds -amdgpu-lower-module-lds-strategy=kernel < %s
; With one kernel for each variable, functions address that kernel's struct. So does @orphan, which
; no kernel calls. A shader is no kernel, and keeps its variable.
@left = internal addrspace(3) global [4 x i32] poison
@right = internal addrspace(3) global i64 poison
@shaded = internal addrspace(3) global i32 poison

define void @use_left() {
  store i32 1, ptr addrspace(3) @left
  ret void
}

define void @orphan() {
  store i32 2, ptr addrspace(3) @left
  ret void
}

define void @use_right() {
  store i64 3, ptr addrspace(3) @right
  ret void
}

define amdgpu_kernel void @first() {
  call void @use_left()
  store i64 4, ptr addrspace(3) @right
  ret void
}

define spir_kernel void @second() {
  call void @use_right()
  ret void
}

define amdgpu_ps void @shader() {
  store i32 5, ptr addrspace(3) @shaded
  ret void
}
