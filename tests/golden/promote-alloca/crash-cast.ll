; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-promote-alloca < %s
; LLVM casts between vectors of pointers and of integers whose lengths differ.

define <4 x ptr addrspace(5)> @narrower(<2 x ptr> %wide) {
  %table = alloca [2 x ptr], addrspace(5)
  store <2 x ptr> %wide, ptr addrspace(5) %table
  %narrow = load <4 x ptr addrspace(5)>, ptr addrspace(5) %table
  ret <4 x ptr addrspace(5)> %narrow
}
