; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-promote-alloca < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-promote-alloca-to-vector -promote-alloca-vector-loop-user-weight=0 < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-promote-alloca-to-vector -amdgpu-promote-alloca-to-vector-vgpr-ratio=1 < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-promote-alloca-to-vector -amdgpu-promote-alloca-to-vector-max-regs=4 < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-promote-alloca -amdgpu-promote-alloca-to-vector-limit=64 -disable-promote-alloca-to-lds < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -passes=amdgpu-promote-alloca -disable-promote-alloca-to-vector < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-promote-alloca -mattr=-promote-alloca < %s
; Who gets the registers and the LDS.

@tile = addrspace(3) global [6000 x i8] poison
@dynamic = external addrspace(3) global [0 x i8]

define void @one_fits(i1 %c) {
entry:
  %twice = alloca [8 x i32], addrspace(5)
  %in_loop = alloca [8 x i32], addrspace(5)
  store i32 1, ptr addrspace(5) %twice
  store i32 2, ptr addrspace(5) %twice
  br label %loop
loop:
  store i32 3, ptr addrspace(5) %in_loop
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

define amdgpu_kernel void @beside_a_tile() "amdgpu-flat-work-group-size"="1,128" {
  %large = alloca { [8 x i32] }, addrspace(5)
  %small = alloca [1 x i32], addrspace(5)
  store i8 0, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @tile, i32 1)
  ret void
}

define amdgpu_kernel void @beside_dynamic() {
  %scalar = alloca i32, addrspace(5)
  %array = alloca [4 x i32], addrspace(5)
  store i8 0, ptr addrspace(3) @dynamic
  ret void
}

define amdgpu_kernel void @beside_an_argument(ptr addrspace(3) %shared) "amdgpu-promote-alloca-to-vector-max-regs"="2" {
  %array = alloca [4 x i32], addrspace(5)
  ret void
}

define amdgpu_kernel void @untouched() noinline optnone {
  %array = alloca [4 x i32], addrspace(5)
  ret void
}
