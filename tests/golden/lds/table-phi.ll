; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds -amdgpu-lower-module-lds-strategy=table < %s
; A phi's lookup goes at the start of the block that the edge comes from.
@a = internal addrspace(3) global i32 poison
@b = internal addrspace(3) global i32 poison

define void @f(i1 %c) {
entry:
  br i1 %c, label %left, label %right

left:
  br label %join

right:
  br label %join

join:
  %p = phi ptr addrspace(3) [ @a, %left ], [ @b, %right ]
  store i32 0, ptr addrspace(3) %p
  ret void
}

define amdgpu_kernel void @k() {
  call void @f(i1 true)
  ret void
}
