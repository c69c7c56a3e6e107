; RUN: opt -S -passes=amdgpu-lower-kernel-attributes < %s
; Which loads the pass recognises.

target triple = "amdgcn-amd-amdhsa"

define void @volatile(ptr %out) !reqd_work_group_size !0 {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 12
  %size = load volatile i16, ptr addrspace(4) %size.ptr
  store volatile i16 %size, ptr %out
  ret void
}

define void @merged(ptr %out) !reqd_work_group_size !0 {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %sizes.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 12
  %sizes = load i32, ptr addrspace(4) %sizes.ptr
  store volatile i32 %sizes, ptr %out
  ret void
}

define void @twice(ptr %out) !reqd_work_group_size !0 {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %first.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 12
  %first = load i16, ptr addrspace(4) %first.ptr
  store volatile i16 %first, ptr %out
  %second.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 12
  %second = load i16, ptr addrspace(4) %second.ptr
  store volatile i16 %second, ptr %out
  ret void
}

define void @two_calls(ptr %out) !reqd_work_group_size !0 {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %again = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %first.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 12
  %first = load i16, ptr addrspace(4) %first.ptr
  store volatile i16 %first, ptr %out
  %second.ptr = getelementptr inbounds i8, ptr addrspace(4) %again, i64 12
  %second = load i16, ptr addrspace(4) %second.ptr
  store volatile i16 %second, ptr %out
  ret void
}

define void @shared_address(ptr %out) !reqd_work_group_size !0 {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 12
  %size = load i16, ptr addrspace(4) %size.ptr
  store volatile i16 %size, ptr %out
  store ptr addrspace(4) %size.ptr, ptr %out
  ret void
}

define void @two_steps(ptr %out) !reqd_work_group_size !0 {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %middle = getelementptr i8, ptr addrspace(4) %args, i64 8
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %middle, i64 4
  %size = load i16, ptr addrspace(4) %size.ptr
  store volatile i16 %size, ptr %out
  ret void
}

define void @typed_index_and_cast(ptr %out) !reqd_work_group_size !0 {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr [4 x i16], ptr addrspace(4) %args, i64 1, i64 3
  %cast = bitcast ptr addrspace(4) %field to ptr addrspace(4)
  %size = load i16, ptr addrspace(4) %cast
  store volatile i16 %size, ptr %out
  ret void
}

define void @odd_types(ptr %out) "uniform-work-group-size"="true" !reqd_work_group_size !0 {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 12
  %size = load i9, ptr addrspace(4) %size.ptr
  store volatile i9 %size, ptr %out
  %lanes.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 14
  %lanes = load <2 x i8>, ptr addrspace(4) %lanes.ptr
  store volatile <2 x i8> %lanes, ptr %out
  %rest.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 18
  %rest = load half, ptr addrspace(4) %rest.ptr
  store volatile half %rest, ptr %out
  ret void
}

define void @direct(ptr %out) "amdgpu-max-num-workgroups"="2,3,4" {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %unused = load i32, ptr addrspace(4) %args
  %once = load i32, ptr addrspace(4) %args
  store volatile i32 %once, ptr %out
  %twice = load i32, ptr addrspace(4) %args
  store volatile i32 %twice, ptr %out
  store volatile i32 %twice, ptr %out
  %flat = addrspacecast ptr addrspace(4) %args to ptr
  %cast = load i32, ptr %flat
  %real.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 4
  %real = load float, ptr addrspace(4) %real.ptr
  store volatile float %real, ptr %out
  ret void
}

!0 = !{i32 8, i32 16, i32 2}
