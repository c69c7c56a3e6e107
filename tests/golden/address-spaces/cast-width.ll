; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-promote-kernel-arguments < %s
; What hides behind a cast from LDS to flat, and what LLVM sees through.
@tile = internal addrspace(3) global [8 x float] poison

define amdgpu_kernel void @offset_after_cast(ptr addrspace(1) %in, i64 %i) {
  %slot = getelementptr inbounds float, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 %i
  store float 1.0, ptr %slot
  %first = load float, ptr addrspace(1) %in
  %at = getelementptr inbounds float, ptr addrspace(1) %in, i64 %i
  %other = load float, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @offset_before_cast(ptr addrspace(1) %in, i32 %i) {
  %slot = getelementptr inbounds float, ptr addrspace(3) @tile, i32 %i
  %flat = addrspacecast ptr addrspace(3) %slot to ptr
  store float 1.0, ptr %flat
  %first = load float, ptr addrspace(1) %in
  %at = getelementptr inbounds float, ptr addrspace(1) %in, i32 %i
  %other = load float, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @bare_cast(ptr addrspace(1) %in, i64 %i) {
  store float 1.0, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  %first = load float, ptr addrspace(1) %in
  %at = getelementptr inbounds float, ptr addrspace(1) %in, i64 %i
  %other = load float, ptr addrspace(1) %at
  ret void
}
