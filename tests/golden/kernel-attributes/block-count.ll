; RUN: opt -S -passes=amdgpu-lower-kernel-attributes < %s
; The grid size divided by the group size becomes a load of the block count.

target triple = "amdgcn-amd-amdhsa"

define void @x(ptr %out) {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %grid.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 12
  %grid = load i32, ptr addrspace(4) %grid.ptr
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 12
  %size = load i16, ptr addrspace(4) %size.ptr
  %wide = zext i16 %size to i32
  %count = udiv i32 %grid, %wide
  store volatile i32 %count, ptr %out
  ret void
}

define void @z_in_64_bits(ptr %out) {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %grid.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 20
  %grid = load i32, ptr addrspace(4) %grid.ptr
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 16
  %size = load i16, ptr addrspace(4) %size.ptr
  %wide = zext i16 %size to i64
  %grid.wide = zext i32 %grid to i64
  %count = udiv i64 %grid.wide, %wide
  store volatile i64 %count, ptr %out
  ret void
}

define void @required(ptr %out) !reqd_work_group_size !0 {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %grid.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 16
  %grid = load i32, ptr addrspace(4) %grid.ptr
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 14
  %size = load i16, ptr addrspace(4) %size.ptr
  %wide = zext i16 %size to i32
  %count = udiv i32 %grid, %wide
  store volatile i32 %count, ptr %out
  ret void
}

define void @mixed_dimensions(ptr %out) {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %grid.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 16
  %grid = load i32, ptr addrspace(4) %grid.ptr
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 12
  %size = load i16, ptr addrspace(4) %size.ptr
  %wide = zext i16 %size to i32
  %count = udiv i32 %grid, %wide
  store volatile i32 %count, ptr %out
  ret void
}

; Only the newest use of the widened size is tried.
define void @later_use(ptr %out) {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %grid.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 12
  %grid = load i32, ptr addrspace(4) %grid.ptr
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 12
  %size = load i16, ptr addrspace(4) %size.ptr
  %wide = zext i16 %size to i32
  %count = udiv i32 %grid, %wide
  store volatile i32 %count, ptr %out
  store volatile i32 %wide, ptr %out
  ret void
}

; LLVM takes this index for bytes.
define void @index_in_words(ptr %out) {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %grid.ptr = getelementptr inbounds i32, ptr addrspace(4) %packet, i64 12
  %grid = load i32, ptr addrspace(4) %grid.ptr
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 12
  %size = load i16, ptr addrspace(4) %size.ptr
  %wide = zext i16 %size to i32
  %count = udiv i32 %grid, %wide
  store volatile i32 %count, ptr %out
  ret void
}

!0 = !{i32 8, i32 16, i32 2}
