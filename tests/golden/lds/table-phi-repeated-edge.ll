; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds -amdgpu-lower-module-lds-strategy=table < %s
; LLVM gives the two edges from %split different values, and aborts.
@a = internal addrspace(3) global i32 poison

define void @f(i1 %c) {
entry:
  br label %split

split:
  br i1 %c, label %join, label %join

join:
  %p = phi ptr addrspace(3) [ @a, %split ], [ @a, %split ]
  store i32 0, ptr addrspace(3) %p
  ret void
}

define amdgpu_kernel void @k() {
  call void @f(i1 true)
  ret void
}
