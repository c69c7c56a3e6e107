; RUN: opt -S < %s
; The atomic intrinsics that became atomicrmw, in each address space.

declare float @llvm.amdgcn.ds.fadd.f32(ptr addrspace(3), float, i32, i32, i1)
declare <2 x i16> @llvm.amdgcn.ds.fadd.v2bf16(ptr addrspace(3), <2 x i16>)
declare double @llvm.amdgcn.ds.fmax.f64(ptr addrspace(3), double, i32, i32, i1)
declare i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1), i32, i32, i32, i1)
declare i64 @llvm.amdgcn.atomic.dec.i64.p0(ptr, i64, i32, i32, i1)
declare float @llvm.amdgcn.flat.atomic.fadd.f32.p0.f32(ptr, float)
declare double @llvm.amdgcn.global.atomic.fmin.f64.p1.f64(ptr addrspace(1), double)
declare float @llvm.amdgcn.global.atomic.fmin.num.f32.p1.f32(ptr addrspace(1), float)

define float @all(ptr %flat, ptr addrspace(1) %global, ptr addrspace(3) %lds, <2 x i16> %pair, i1 %unknown) {
  %sum = call float @llvm.amdgcn.ds.fadd.f32(ptr addrspace(3) %lds, float 1.0, i32 2, i32 0, i1 false)
  %packed = call <2 x i16> @llvm.amdgcn.ds.fadd.v2bf16(ptr addrspace(3) %lds, <2 x i16> %pair)
  %max = call double @llvm.amdgcn.ds.fmax.f64(ptr addrspace(3) %lds, double 2.0, i32 3, i32 0, i1 true)
  %up = call i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1) %global, i32 9, i32 6, i32 0, i1 %unknown)
  %down = call i64 @llvm.amdgcn.atomic.dec.i64.p0(ptr %flat, i64 9, i32 0, i32 0, i1 false)
  %total = call float @llvm.amdgcn.flat.atomic.fadd.f32.p0.f32(ptr %flat, float %sum)
  %min = call double @llvm.amdgcn.global.atomic.fmin.f64.p1.f64(ptr addrspace(1) %global, double %max)
  %kept = call float @llvm.amdgcn.global.atomic.fmin.num.f32.p1.f32(ptr addrspace(1) %global, float %total)
  %undeclared = call i32 @llvm.amdgcn.atomic.cond.sub.u32.p3(ptr addrspace(3) %lds, i32 %up)
  ret float %kept
}
