; RUN: opt -S -passes=amdgpu-lower-kernel-attributes < %s
; RUN: opt -S -bugpoint-enable-legacy-pm -amdgpu-lower-kernel-attributes -dce < %s
; Code object version 5 and later: what each promise folds.

target triple = "amdgcn-amd-amdhsa"

define void @required_size(ptr %out) !reqd_work_group_size !0 {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %count.y.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 4
  %count.y = load i32, ptr addrspace(4) %count.y.ptr
  store volatile i32 %count.y, ptr %out
  %count.z.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 8
  %count.z = load i32, ptr addrspace(4) %count.z.ptr
  store volatile i32 %count.z, ptr %out
  %size.x.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 12
  %size.x = load i16, ptr addrspace(4) %size.x.ptr
  store volatile i16 %size.x, ptr %out
  %rest.x.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 18
  %rest.x = load i16, ptr addrspace(4) %rest.x.ptr
  store volatile i16 %rest.x, ptr %out
  %size.y.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 14
  %size.y = load i16, ptr addrspace(4) %size.y.ptr
  store volatile i16 %size.y, ptr %out
  %rest.y.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 20
  %rest.y = load i16, ptr addrspace(4) %rest.y.ptr
  store volatile i16 %rest.y, ptr %out
  %size.z.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 16
  %size.z = load i16, ptr addrspace(4) %size.z.ptr
  store volatile i16 %size.z, ptr %out
  %rest.z.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 22
  %rest.z = load i16, ptr addrspace(4) %rest.z.ptr
  store volatile i16 %rest.z, ptr %out
  ret void
}

define void @uniform(ptr %out) "uniform-work-group-size"="true" {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %count.y.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 4
  %count.y = load i32, ptr addrspace(4) %count.y.ptr
  store volatile i32 %count.y, ptr %out
  %count.z.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 8
  %count.z = load i32, ptr addrspace(4) %count.z.ptr
  store volatile i32 %count.z, ptr %out
  %size.x.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 12
  %size.x = load i16, ptr addrspace(4) %size.x.ptr
  store volatile i16 %size.x, ptr %out
  %rest.x.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 18
  %rest.x = load i16, ptr addrspace(4) %rest.x.ptr
  store volatile i16 %rest.x, ptr %out
  %size.y.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 14
  %size.y = load i16, ptr addrspace(4) %size.y.ptr
  store volatile i16 %size.y, ptr %out
  %rest.y.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 20
  %rest.y = load i16, ptr addrspace(4) %rest.y.ptr
  store volatile i16 %rest.y, ptr %out
  %size.z.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 16
  %size.z = load i16, ptr addrspace(4) %size.z.ptr
  store volatile i16 %size.z, ptr %out
  %rest.z.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 22
  %rest.z = load i16, ptr addrspace(4) %rest.z.ptr
  store volatile i16 %rest.z, ptr %out
  ret void
}

define void @not_uniform(ptr %out) "uniform-work-group-size"="false" {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %rest.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 18
  %rest = load i16, ptr addrspace(4) %rest.ptr
  store volatile i16 %rest, ptr %out
  ret void
}

define void @last_group(ptr %out) "uniform-work-group-size"="true" {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %id = call i32 @llvm.amdgcn.workgroup.id.y()
  %count.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 4
  %count = load i32, ptr addrspace(4) %count.ptr
  %below = icmp ult i32 %id, %count
  store volatile i1 %below, ptr %out
  %same_sign = icmp samesign slt i32 %id, %count
  store volatile i1 %same_sign, ptr %out
  %signed = icmp slt i32 %id, %count
  store volatile i1 %signed, ptr %out
  %swapped = icmp ugt i32 %count, %id
  store volatile i1 %swapped, ptr %out
  %other.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 8
  %other = load i32, ptr addrspace(4) %other.ptr
  %other_dimension = icmp ult i32 %id, %other
  store volatile i1 %other_dimension, ptr %out
  ret void
}

; The bound replaces even a tighter range. 0 and the largest i32 are no bounds.
define void @bounded(ptr %out) "amdgpu-max-num-workgroups"="0x10, 4294967295,0" {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %count.x = load i32, ptr addrspace(4) %args, !range !{i32 1, i32 3}
  store volatile i32 %count.x, ptr %out
  %count.y.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 4
  %count.y = load i32, ptr addrspace(4) %count.y.ptr
  store volatile i32 %count.y, ptr %out
  %count.z.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 8
  %count.z = load i32, ptr addrspace(4) %count.z.ptr
  store volatile i32 %count.z, ptr %out
  ret void
}

define void @short_list(ptr %out) !reqd_work_group_size !{i32 8, i32 16} {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 12
  %size = load i16, ptr addrspace(4) %size.ptr
  store volatile i16 %size, ptr %out
  ret void
}

!0 = !{i32 8, i32 16, i32 2}
