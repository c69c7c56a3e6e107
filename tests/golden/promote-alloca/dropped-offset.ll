; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-promote-alloca < %s
; LLVM hands the intrinsic the start of the array, and wraps the size of a huge one. The IR is the same here.

define amdgpu_kernel void @stripped(i32 %i) {
  %cells = alloca [2 x i16], addrspace(5)
  %cell = getelementptr inbounds i16, ptr addrspace(5) %cells, i32 %i
  %plain = call ptr addrspace(5) @llvm.strip.invariant.group.p5(ptr addrspace(5) %cell)
  store i16 7, ptr addrspace(5) %plain
  ret void
}

define amdgpu_kernel void @wraps() {
  %huge = alloca [4194304 x i8], addrspace(5)
  ret void
}
