; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-ctor-dtor < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-ctor-dtor,amdgpu-lower-ctor-dtor < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -amdgpu-lower-ctor-dtor < %s
; One kernel for each list, with the attributes that the module's flags ask for. A second run adds nothing.
@llvm.global_ctors = appending addrspace(1) global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 7, ptr @setup, ptr null }]
@llvm.global_dtors = appending addrspace(1) global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 7, ptr @setup, ptr null }]
@llvm.used = appending addrspace(1) global [1 x ptr] [ptr @setup], section "llvm.metadata"
@__fini_array_end = external addrspace(1) global i8

define void @setup() {
  ret void
}

!llvm.module.flags = !{!0, !1}
!0 = !{i32 7, !"uwtable", i32 2}
!1 = !{i32 7, !"frame-pointer", i32 1}
