; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-kernel-arguments < %s

; LLVM 22 puts an i8 range on an i32 load.
define amdgpu_kernel void @k(i8 range(i8 0, 4) %small, ptr %out) {
  store i8 %small, ptr %out
  ret void
}
