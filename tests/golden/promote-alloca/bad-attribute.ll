; RUN: not opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-promote-alloca < %s

define void @words() "amdgpu-promote-alloca-to-vector-max-regs"="many" {
  ret void
}
