; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds < %s
; Three variables have two kernels each. The smaller size wins, and then the later name: @b.
@a = internal addrspace(3) global i16 poison
@b = internal addrspace(3) global i16 poison
@c = internal addrspace(3) global i32 poison

define void @fa() {
  store i16 0, ptr addrspace(3) @a
  ret void
}

define void @fb() {
  store i16 0, ptr addrspace(3) @b
  ret void
}

define void @fc() {
  store i32 0, ptr addrspace(3) @c
  ret void
}

define amdgpu_kernel void @ab() {
  call void @fa()
  call void @fb()
  ret void
}

define amdgpu_kernel void @bc() {
  call void @fb()
  call void @fc()
  ret void
}

define amdgpu_kernel void @ca() {
  call void @fc()
  call void @fa()
  ret void
}
