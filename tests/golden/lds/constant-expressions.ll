; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds -amdgpu-lower-module-lds-strategy=table < %s
; Constants become instructions: nested ones, aggregates, and a phi's in the block of its edge. One
; copy serves later uses in a block. The constant in @pointer's initializer stays.
@grid = internal addrspace(3) global [8 x i32] poison
@pointer = addrspace(1) global ptr addrspacecast (ptr addrspace(3) @grid to ptr)

define ptr @pick(i32 %mode, ptr %out) {
entry:
  store ptr getelementptr inbounds (i8, ptr addrspacecast (ptr addrspace(3) @grid to ptr), i64 4), ptr %out
  store ptr addrspacecast (ptr addrspace(3) @grid to ptr), ptr %out
  store i64 ptrtoint (ptr addrspacecast (ptr addrspace(3) @grid to ptr) to i64), ptr %out
  store { i32, ptr addrspace(3) } { i32 7, ptr addrspace(3) @grid }, ptr %out
  store <2 x ptr addrspace(3)> <ptr addrspace(3) @grid, ptr addrspace(3) @grid>, ptr %out
  br label %choose

choose:
  switch i32 %mode, label %other [
    i32 1, label %join
    i32 2, label %join
  ]

other:
  br label %join

join:
  %p = phi ptr [ addrspacecast (ptr addrspace(3) @grid to ptr), %choose ], [ addrspacecast (ptr addrspace(3) @grid to ptr), %choose ], [ %out, %other ]
  ret ptr %p
}

define amdgpu_kernel void @k(ptr %out) {
  %p = call ptr @pick(i32 0, ptr %out)
  store i32 1, ptr addrspace(3) getelementptr ([8 x i32], ptr addrspace(3) @grid, i32 0, i32 2)
  store i32 2, ptr addrspace(3) getelementptr ([8 x i32], ptr addrspace(3) @grid, i32 0, i32 2)
  ret void
}
