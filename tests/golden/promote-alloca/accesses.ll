; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-promote-alloca-to-vector < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -bugpoint-enable-legacy-pm -amdgpu-promote-alloca < %s
; Each kind of access to an array that becomes a vector.

define float @nested(i64 %row, i32 %bits) {
  %grid = alloca [3 x [2 x float]], addrspace(5)
  %line = getelementptr [2 x float], ptr addrspace(5) %grid, i64 %row
  %cell = getelementptr i8, ptr addrspace(5) %line, i32 4
  store i32 %bits, ptr addrspace(5) %cell
  %first = load float, ptr addrspace(5) %grid
  ret float %first
}

define <4 x i16> @parts(i32 %i, <2 x i32> %pair) {
  %words = alloca [8 x i32], addrspace(5)
  %slot = getelementptr <2 x i32>, ptr addrspace(5) %words, i32 %i
  store <2 x i32> %pair, ptr addrspace(5) %slot
  %loose = load <4 x i16>, ptr addrspace(5) %slot, align 4
  %aligned = load <4 x i16>, ptr addrspace(5) %slot, align 8
  %sum = add <4 x i16> %loose, %aligned
  ret <4 x i16> %sum
}

define i128 @pointers(ptr %p, i64 %address) {
  %table = alloca [2 x ptr], addrspace(5)
  %second = getelementptr ptr, ptr addrspace(5) %table, i32 1
  store ptr %p, ptr addrspace(5) %table
  store i64 %address, ptr addrspace(5) %second
  %both = load i128, ptr addrspace(5) %table
  ret i128 %both
}

define <4 x half> @constants(i32 %i) {
  %bits = alloca [2 x i32], addrspace(5)
  store <8 x i8> <i8 0, i8 60, i8 undef, i8 64, i8 0, i8 0, i8 0, i8 -68>, ptr addrspace(5) %bits
  %halves = load <4 x half>, ptr addrspace(5) %bits
  ret <4 x half> %halves
}

define i32 @fill_and_move(i8 %byte, i32 %i) {
  %ring = alloca [5 x i32], addrspace(5)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %ring)
  %next = getelementptr i32, ptr addrspace(5) %ring, i32 1
  %known = icmp ne ptr addrspace(5) %next, null
  call void @llvm.assume(i1 %known)
  call void @llvm.memset.p5.i32(ptr addrspace(5) %ring, i8 %byte, i32 20, i1 false)
  store i32 %i, ptr addrspace(5) %next
  call void @llvm.memmove.p5.p5.i32(ptr addrspace(5) %ring, ptr addrspace(5) %next, i32 12, i1 false)
  %size = call i32 @llvm.objectsize.i32.p5(ptr addrspace(5) %ring, i1 false, i1 false, i1 false)
  %at = getelementptr i32, ptr addrspace(5) %ring, i32 %i
  %value = load i32, ptr addrspace(5) %at
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %ring)
  %sum = add i32 %value, %size
  ret i32 %sum
}

define i32 @padded_rows(i32 %i) {
  %rows = alloca [2 x <3 x i32>], addrspace(5)
  %row = getelementptr <3 x i32>, ptr addrspace(5) %rows, i32 1
  store <3 x i32> <i32 1, i32 undef, i32 3>, ptr addrspace(5) %row
  %at = getelementptr i32, ptr addrspace(5) %rows, i32 %i
  %value = load i32, ptr addrspace(5) %at
  ret i32 %value
}
