; LLC: -O2 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942
; LLC: -O2 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -disable-promote-alloca-to-vector
; At -O2 a frame holds the allocas that could not become vectors.

%step = type { i32, i16 }
@flag = internal addrspace(3) global i8 poison

define amdgpu_kernel void @walks(ptr addrspace(1) %out, i32 %i, i32 %j) {
  %path = alloca [3 x %step], addrspace(5)
  %counts = alloca [4 x i32], addrspace(5)
  store volatile i8 1, ptr addrspace(3) @flag
  %count = getelementptr inbounds i32, ptr addrspace(5) %counts, i32 %i
  %old = atomicrmw add ptr addrspace(5) %count, i32 1 monotonic
  %written = getelementptr inbounds %step, ptr addrspace(5) %path, i32 %i
  store i32 %old, ptr addrspace(5) %written
  %read = getelementptr inbounds %step, ptr addrspace(5) %path, i32 %j
  %plain = call ptr addrspace(5) @llvm.strip.invariant.group.p5(ptr addrspace(5) %read)
  %value = load i32, ptr addrspace(5) %plain
  store i32 %value, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @only_marked() {
  %word = alloca i32, addrspace(5)
  %fact = call ptr @llvm.invariant.start.p5(i64 4, ptr addrspace(5) %word)
  call void @llvm.invariant.end.p5(ptr %fact, i64 4, ptr addrspace(5) %word)
  ret void
}

define amdgpu_kernel void @unoptimised(i32 %i) noinline optnone {
  %path = alloca [3 x %step], addrspace(5)
  %written = getelementptr inbounds %step, ptr addrspace(5) %path, i32 %i
  store i32 1, ptr addrspace(5) %written
  ret void
}
