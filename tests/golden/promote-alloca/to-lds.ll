; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-promote-alloca < %s
; RUN: opt -S -mtriple=amdgcn-- -mcpu=gfx1100 -bugpoint-enable-legacy-pm -amdgpu-promote-alloca < %s
; RUN: opt -S -mtriple=r600-- -mcpu=cypress -passes=amdgpu-promote-alloca < %s
; Each kind of user of an alloca that moves to LDS.

%entry = type { i32, i8 }

define amdgpu_kernel void @users(ptr addrspace(1) %out, i32 %i, i1 %c) #0 !reqd_work_group_size !0 {
start:
  %stack = alloca [2 x %entry], align 8, addrspace(5)
  %spare = alloca %entry, addrspace(5)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %stack)
  call void @llvm.memset.p5.i32(ptr addrspace(5) align 8 %stack, i8 0, i32 16, i1 false)
  %top = getelementptr inbounds %entry, ptr addrspace(5) %stack, i32 %i
  call void @llvm.memcpy.p5.p5.i32(ptr addrspace(5) align 4 dereferenceable(8) %spare, ptr addrspace(5) %top, i32 8, i1 false)
  %maybe = select i1 %c, ptr addrspace(5) %top, ptr addrspace(5) null
  br i1 %c, label %side, label %join
side:
  %fact = call ptr @llvm.invariant.start.p5(i64 8, ptr addrspace(5) %spare)
  call void @llvm.invariant.end.p5(ptr %fact, i64 8, ptr addrspace(5) %spare)
  br label %join
join:
  %either = phi ptr addrspace(5) [ %stack, %start ], [ %top, %side ]
  %none = icmp eq ptr addrspace(5) %maybe, null
  %old = atomicrmw add ptr addrspace(5) %either, i32 1 monotonic
  %size = call i32 @llvm.objectsize.i32.p5(ptr addrspace(5) %top, i1 false, i1 false, i1 false)
  %result = select i1 %none, i32 %old, i32 %size
  store i32 %result, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="64,64" "amdgpu-no-dispatch-ptr" "amdgpu-no-workitem-id-y" }
!0 = !{i32 8, i32 4, i32 2}
