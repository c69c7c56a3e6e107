; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=infer-address-spaces -debug-pass-manager < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -bugpoint-enable-legacy-pm -infer-address-spaces -debug-pass=Structure < %s

define float @walk(ptr addrspace(3) %tile, i32 %n) {
entry:
  %start = addrspacecast ptr addrspace(3) %tile to ptr
  %end = getelementptr inbounds nuw float, ptr %start, i32 %n
  br label %loop
loop:
  %at = phi ptr [ %start, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %item = load float, ptr %at
  %more = fadd float %sum, %item
  %next = getelementptr nuw i8, ptr %at, i64 4
  %done = icmp eq ptr %next, %end
  br i1 %done, label %exit, label %loop
exit:
  call void @keep(ptr %at, ptr %at)
  ret float %more
}

define void @choices(ptr addrspace(3) %lds, ptr addrspace(1) %global, ptr %unknown, i1 %c) {
  %l = addrspacecast ptr addrspace(3) %lds to ptr
  %g = addrspacecast ptr addrspace(1) %global to ptr
  %mixed = select i1 %c, ptr %l, ptr %g
  store i8 0, ptr %mixed
  %opaque = select i1 %c, ptr %l, ptr %unknown
  store i8 1, ptr %opaque
  %or.null = select i1 %c, ptr %l, ptr null, !unpredictable !{}
  %old = atomicrmw add ptr %or.null, i32 1 seq_cst
  %pair = cmpxchg ptr %g, ptr %g, ptr %l monotonic monotonic
  %is.null = icmp eq ptr %or.null, null
  %slot = getelementptr i32, ptr %l, i64 3
  store volatile i32 %old, ptr %slot
  %bits = ptrtoint ptr %g to i64
  %back = inttoptr i64 %bits to ptr
  store i1 %is.null, ptr %back
  %narrow = ptrtoint ptr addrspace(3) %lds to i64
  %lost = inttoptr i64 %narrow to ptr
  store i8 2, ptr %lost
  ret void
}

define i1 @intrinsics(ptr addrspace(3) %lds, ptr addrspace(1) %global, i64 %mask, <2 x i1> %on) {
  %l = addrspacecast ptr addrspace(3) %lds to ptr
  %g = addrspacecast ptr addrspace(1) %global to ptr
  tail call void @llvm.memcpy.p0.p0.i64(ptr noundef align 8 %l, ptr align 4 %g, i64 16, i1 false), !alias.scope !0
  call void @llvm.memmove.p0.p0.i32(ptr %l, ptr %l, i32 8, i1 false)
  call void @llvm.memset.inline.p0.i64(ptr %g, i8 0, i64 4, i1 false)
  call void @llvm.memset.p0.i64(ptr %g, i8 0, i64 4, i1 true)
  %high = or i64 %mask, -256
  %aligned = call ptr @llvm.ptrmask.p0.i64(ptr %l, i64 %high)
  %lanes = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr align 4 %aligned, <2 x i1> %on, <2 x i32> poison)
  %any = call ptr @llvm.ptrmask.p0.i64(ptr %l, i64 %mask)
  store <2 x i32> %lanes, ptr %any
  %wide = call ptr @llvm.ptrmask.p0.i64(ptr %g, i64 %mask)
  %max = call float @llvm.amdgcn.flat.atomic.fmax.num.f32.p0.f32(ptr %wide, float 1.0)
  %shared = call i1 @llvm.amdgcn.is.shared(ptr %l)
  ret i1 %shared
}

define amdgpu_kernel void @from_host(ptr %out, ptr addrspace(4) %table, ptr byref(i32) %by.ref) {
  %in = load ptr, ptr addrspace(4) %table
  %a = load i32, ptr %in
  %b = load i32, ptr %by.ref
  %sum = add i32 %a, %b
  store i32 %sum, ptr %out
  call void @keep(ptr %out, ptr %in)
  ret void
}

define ptr addrspace(8) @only_intrinsics(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(3) %lds, i64 range(i64 -64, -1) %mask) {
  %source = addrspacecast ptr addrspace(1) %a to ptr
  call void @llvm.amdgcn.load.to.lds.p0(ptr %source, ptr addrspace(3) %lds, i32 4, i32 0, i32 0)
  %l = addrspacecast ptr addrspace(3) %lds to ptr
  %masked = call ptr @llvm.ptrmask.p0.i64(ptr %l, i64 %mask)
  call void @llvm.prefetch.p0(ptr %masked, i32 0, i32 0, i32 1)
  %base = addrspacecast ptr addrspace(1) %b to ptr
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p0(ptr %base, i16 0, i64 0, i32 0)
  ret ptr addrspace(8) %buffer
}

define amdgpu_ps void @shader(ptr addrspace(3) %lds) {
  %l = addrspacecast ptr addrspace(3) %lds to ptr
  store i8 0, ptr %l
  ret void
}

declare void @keep(ptr, ptr)

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
