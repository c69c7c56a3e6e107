; RUN: opt -S -passes=amdgpu-lower-kernel-attributes,dce < %s
; Code object version 4: the clamp that get_local_size applies to a partial work-group.

target triple = "amdgcn-amd-amdhsa"

define void @uniform(ptr %out) "uniform-work-group-size"="true" {
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 4
  %size = load i16, ptr addrspace(4) %size.ptr
  %grid.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 12
  %grid = load i32, ptr addrspace(4) %grid.ptr
  %wide = zext i16 %size to i32
  %start = mul i32 %id, %wide
  %left = sub i32 %grid, %start
  %local = call i32 @llvm.umin.i32(i32 %left, i32 %wide)
  store volatile i32 %local, ptr %out
  ret void
}

define void @uniform_and_required(ptr %out) "uniform-work-group-size"="true" !reqd_work_group_size !0 {
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %id = call i32 @llvm.amdgcn.workgroup.id.y()
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 6
  %size = load i16, ptr addrspace(4) %size.ptr
  %grid.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 16
  %grid = load i32, ptr addrspace(4) %grid.ptr
  %wide = zext i16 %size to i32
  %start = mul i32 %id, %wide
  %left = sub i32 %grid, %start
  %local = call i32 @llvm.umin.i32(i32 %left, i32 %wide)
  store volatile i32 %local, ptr %out
  ret void
}

define void @required(ptr %out) !reqd_work_group_size !0 {
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %id = call i32 @llvm.amdgcn.workgroup.id.z()
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 8
  %size = load i16, ptr addrspace(4) %size.ptr
  %grid.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 20
  %grid = load i32, ptr addrspace(4) %grid.ptr
  %wide = zext i16 %size to i32
  %start = mul i32 %id, %wide
  %left = sub i32 %grid, %start
  %local = call i32 @llvm.umin.i32(i32 %left, i32 %wide)
  store volatile i32 %local, ptr %out
  ret void
}

define void @select(ptr %out) "uniform-work-group-size"="true" {
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 4
  %size = load i16, ptr addrspace(4) %size.ptr
  %grid.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 12
  %grid = load i32, ptr addrspace(4) %grid.ptr
  %wide = zext i16 %size to i32
  %start = mul i32 %id, %wide
  %left = sub i32 %grid, %start
  %less = icmp ult i32 %left, %wide
  %local = select i1 %less, i32 %left, i32 %wide
  store volatile i32 %local, ptr %out
  ret void
}

define void @inverted_select(ptr %out) "uniform-work-group-size"="true" {
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 4
  %size = load i16, ptr addrspace(4) %size.ptr
  %grid.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 12
  %grid = load i32, ptr addrspace(4) %grid.ptr
  %wide = zext i16 %size to i32
  %start = mul i32 %id, %wide
  %left = sub i32 %grid, %start
  %less = icmp uge i32 %left, %wide
  %local = select i1 %less, i32 %wide, i32 %left
  store volatile i32 %local, ptr %out
  ret void
}

define void @maximum(ptr %out) "uniform-work-group-size"="true" {
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 4
  %size = load i16, ptr addrspace(4) %size.ptr
  %grid.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 12
  %grid = load i32, ptr addrspace(4) %grid.ptr
  %wide = zext i16 %size to i32
  %start = mul i32 %id, %wide
  %left = sub i32 %grid, %start
  %less = icmp ugt i32 %left, %wide
  %local = select i1 %less, i32 %left, i32 %wide
  store volatile i32 %local, ptr %out
  ret void
}

define void @swapped(ptr %out) "uniform-work-group-size"="true" {
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 4
  %size = load i16, ptr addrspace(4) %size.ptr
  %grid.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 12
  %grid = load i32, ptr addrspace(4) %grid.ptr
  %wide = zext i16 %size to i32
  %start = mul i32 %id, %wide
  %left = sub i32 %grid, %start
  %local = call i32 @llvm.umin.i32(i32 %wide, i32 %left)
  store volatile i32 %local, ptr %out
  ret void
}

define void @other_id(ptr %out) "uniform-work-group-size"="true" {
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %id = call i32 @llvm.amdgcn.workgroup.id.y()
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 4
  %size = load i16, ptr addrspace(4) %size.ptr
  %grid.ptr = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 12
  %grid = load i32, ptr addrspace(4) %grid.ptr
  %wide = zext i16 %size to i32
  %start = mul i32 %id, %wide
  %left = sub i32 %grid, %start
  %local = call i32 @llvm.umin.i32(i32 %left, i32 %wide)
  store volatile i32 %local, ptr %out
  ret void
}

define void @implicit_arguments(ptr %out) !reqd_work_group_size !0 {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 12
  %size = load i16, ptr addrspace(4) %size.ptr
  store volatile i16 %size, ptr %out
  ret void
}

!llvm.module.flags = !{!1}
!0 = !{i32 8, i32 16, i32 2}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 400}
