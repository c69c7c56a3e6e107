; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-promote-alloca < %s
; LLVM moves the intrinsic's result to LDS, and not the pointer that is made from it.

define amdgpu_kernel void @offset_afterwards() {
  %cells = alloca [2 x i16], addrspace(5)
  %plain = call ptr addrspace(5) @llvm.launder.invariant.group.p5(ptr addrspace(5) %cells)
  %cell = getelementptr inbounds i16, ptr addrspace(5) %plain, i32 1
  store i16 7, ptr addrspace(5) %cell
  ret void
}
