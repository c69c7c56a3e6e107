; Each alloca moves to LDS, and takes room only if live code is left that names it.
; LLC: -O2 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -disable-promote-alloca-to-vector

define amdgpu_kernel void @never_read(i32 %i) {
  %m = alloca [4 x i32], addrspace(5)
  %p = getelementptr inbounds i32, ptr addrspace(5) %m, i32 %i
  store i32 %i, ptr addrspace(5) %p
  ret void
}

define amdgpu_kernel void @equal(ptr addrspace(1) %out, i32 %i, i32 %j) {
  %m = alloca [4 x i32], addrspace(5)
  %p = getelementptr inbounds i32, ptr addrspace(5) %m, i32 %i
  %q = getelementptr inbounds i8, ptr addrspace(5) %m, i32 %j
  %c = icmp ne ptr addrspace(5) %p, %q
  store i1 %c, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @ordered(ptr addrspace(1) %out, i32 %i, i32 %j) {
  %m = alloca [4 x i32], addrspace(5)
  %p = getelementptr inbounds i32, ptr addrspace(5) %m, i32 %i
  %q = getelementptr inbounds i32, ptr addrspace(5) %m, i32 %j
  %c = icmp ult ptr addrspace(5) %p, %q
  store i1 %c, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @with_null(ptr addrspace(1) %out, i32 %i) {
  %m = alloca [4 x i32], addrspace(5)
  %p = getelementptr inbounds i32, ptr addrspace(5) %m, i32 %i
  %c = icmp eq ptr addrspace(5) %p, null
  store i1 %c, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @unused_sum(ptr addrspace(1) %out, i1 %again) {
entry:
  %m = alloca [4 x i32], addrspace(5)
  %first = load i32, ptr addrspace(5) %m
  br label %loop
loop:
  %sum = phi i32 [ %first, %entry ], [ %next, %loop ]
  %next = add i32 %sum, 1
  store volatile i32 1, ptr addrspace(1) %out
  br i1 %again, label %loop, label %done
done:
  ret void
}
