; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds < %s
; Alignment follows casts and constant offsets for five steps. A stored pointer is no address.
@block = internal addrspace(3) global [64 x i8] poison, align 1

define amdgpu_kernel void @k(i32 %i, ptr %out) {
  %at8 = getelementptr i8, ptr addrspace(3) @block, i32 8
  %rmw = atomicrmw add ptr addrspace(3) %at8, i32 1 monotonic, align 4
  %back = getelementptr i8, ptr addrspace(3) %at8, i32 -4
  store i8 0, ptr addrspace(3) %back, align 1
  %any = getelementptr i32, ptr addrspace(3) @block, i32 %i
  store i8 0, ptr addrspace(3) %any, align 1
  %flat = addrspacecast ptr addrspace(3) @block to ptr
  %swap = cmpxchg ptr %flat, i32 0, i32 1 monotonic monotonic, align 4
  store ptr %flat, ptr %out, align 1
  %two = getelementptr i8, ptr %flat, i64 16
  %three = getelementptr i8, ptr %two, i64 16
  %four = getelementptr i8, ptr %three, i64 16
  %near = load i8, ptr %four, align 1
  %five = getelementptr i8, ptr %four, i64 0
  %far = load i8, ptr %five, align 1
  ret void
}
