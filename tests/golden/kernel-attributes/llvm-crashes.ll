; RUN: opt -S -passes=amdgpu-lower-kernel-attributes < %s
; LLVM 22 builds invalid IR for both of these.

target triple = "amdgcn-amd-amdhsa"

define void @half_size(ptr %out) !reqd_work_group_size !0 {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 12
  %size = load half, ptr addrspace(4) %size.ptr
  %sum = fadd half %size, 1.0
  store volatile half %sum, ptr %out
  ret void
}

define void @narrow_division(ptr %out) {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %grid.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 12
  %grid = load i16, ptr addrspace(4) %grid.ptr
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 12
  %size = load i16, ptr addrspace(4) %size.ptr
  %count = udiv i16 %grid, %size
  store volatile i16 %count, ptr %out
  ret void
}

!0 = !{i32 8, i32 16, i32 2}
