; RUN: opt -S < %s
; Renamed and remangled intrinsics. Each replacement goes to the end of the module.

%pair = type { i32, i1 }
%0 = type { i8 }
%1 = type { i16 }

declare i32 @llvm.amdgcn.readfirstlane(i32)
declare void @llvm.memcpy.p3i8.p1i8.i64(ptr addrspace(3), ptr addrspace(1), i64, i1)
declare i32 @llvm.amdgcn.workitem.id.x() "dropped"
declare i32 @llvm.amdgcn.alignbit(i32, i32, i32)
declare half @llvm.amdgcn.ldexp.f16(half, i32)
declare i32 @llvm.experimental.vector.reduce.add.i32.v4i32(<4 x i32>)
declare float @llvm.experimental.vector.reduce.v2.fadd.f32.v4f32(float, <4 x float>)
declare <4 x i32> @llvm.experimental.vector.splice.v4i32(<4 x i32>, <4 x i32>, i32)
declare i32 @llvm.ctpop.wrong(i32)
declare %pair @llvm.sadd.with.overflow.i32(i32, i32)
declare %0 @llvm.ssa.copy.first(%0)
declare %1 @llvm.ssa.copy.second(%1)
declare void @llvm.made.up() "kept"

define void @all(ptr addrspace(3) %to, ptr addrspace(1) %from, i32 %n, <4 x i32> %v) {
  %first = tail call i32 @llvm.amdgcn.readfirstlane(i32 %n)
  call void @llvm.memcpy.p3i8.p1i8.i64(ptr addrspace(3) align 4 %to, ptr addrspace(1) %from, i64 8, i1 false)
  %bits = call i32 @llvm.amdgcn.alignbit(i32 %n, i32 %first, i32 3)
  %scaled = call nnan half @llvm.amdgcn.ldexp.f16(half 1.0, i32 %bits)
  %sum = call i32 @llvm.experimental.vector.reduce.add.i32.v4i32(<4 x i32> %v)
  %left = call <4 x i32> @llvm.experimental.vector.splice.v4i32(<4 x i32> %v, <4 x i32> %v, i32 1)
  %right = call <4 x i32> @llvm.experimental.vector.splice.v4i32(<4 x i32> %v, <4 x i32> %left, i32 -2)
  %count = tail call i32 @llvm.ctpop.wrong(i32 %sum)
  %both = call %pair @llvm.sadd.with.overflow.i32(i32 %count, i32 1)
  %low = extractvalue %pair %both, 0
  ret void
}
