; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds -amdgpu-lower-module-lds-strategy=table < %s
; LLVM looks @a up before it has read the kernel ID, and aborts.
@a = internal addrspace(3) global i32 poison

define void @f(i1 %c) {
entry:
  br i1 %c, label %other, label %join

other:
  br label %join

join:
  %p = phi ptr addrspace(3) [ @a, %entry ], [ null, %other ]
  store i32 0, ptr addrspace(3) %p
  ret void
}

define amdgpu_kernel void @k() {
  call void @f(i1 true)
  ret void
}
