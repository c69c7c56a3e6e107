; RUN: opt -S -mtriple=amdgcn-- -mcpu=gfx600 -passes=amdgpu-lower-kernel-arguments < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-lower-kernel-arguments < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -amdgpu-lower-kernel-arguments -debug-pass=Structure < %s

define amdgpu_kernel void @values(i8 %a, i1 %b, half noundef %c, i32 %unused, <3 x i32> range(i32 0, 5) %d, <3 x i8> %e, { i8 } %f, i64 inreg %g) {
  %spill = alloca i32, addrspace(5)
  %sized = alloca i32, i8 %a, addrspace(5)
  call void (...) @keep(i1 %b, half %c, <3 x i32> %d, <3 x i8> %e, { i8 } %f, i64 %g)
  ret void
}

define amdgpu_kernel void @pointers(ptr nonnull align 8 dereferenceable(32) %a, ptr addrspace(1) noalias %b, ptr addrspace(3) dereferenceable_or_null(4) %c, ptr addrspace(4) byref(i32) align 64 %d, ptr byref([3 x i16]) %e) "amdgpu-no-implicitarg-ptr" {
  call void (...) @keep(ptr %a, ptr addrspace(1) %b, ptr addrspace(3) %c, ptr addrspace(4) %d, ptr %e)
  ret void
}

define amdgpu_kernel void @empty({} %nothing) "amdgpu-no-implicitarg-ptr" {
  call void (...) @keep({} %nothing)
  ret void
}

; Only the legacy manager lowers this one.
define amdgpu_kernel void @unoptimised(i32 %0) noinline optnone {
  call void (...) @keep(i32 %0)
  ret void
}

declare void @keep(...)
