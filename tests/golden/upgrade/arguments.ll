; RUN: opt -S < %s
; Intrinsics that gained or lost arguments.

target datalayout = "A5"

declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p5(i64, ptr addrspace(5))
declare void @llvm.memmove.p0.p0.i32(ptr, ptr, i32, i32, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i32, i1)
declare i64 @llvm.objectsize.i64.p0(ptr, i1)
declare i1 @llvm.coro.end(ptr, i1)
declare i16 @llvm.cttz.i16(i16)
declare void @llvm.var.annotation(ptr, ptr, ptr, i32)
declare <2 x i64> @llvm.masked.load.v2i64.p0(ptr, i32, <2 x i1>, <2 x i64>)
declare void @llvm.masked.scatter.v2i64.v2p0(<2 x i64>, <2 x ptr>, i32, <2 x i1>)
declare <8 x i32> @llvm.amdgcn.wmma.i32.16x16x64.iu8.v8i32.v8i32(i1, <8 x i32>, i1, <8 x i32>, <8 x i32>, i1, i1)

define <8 x i32> @all(ptr %p, <2 x ptr> %each, <2 x i1> %mask, <8 x i32> %m) {
  %slot = alloca i32, addrspace(5)
  %flat = addrspacecast ptr addrspace(5) %slot to ptr
  call void @llvm.lifetime.start.p0(i64 4, ptr %flat)
  call void @llvm.lifetime.start.p0(i64 4, ptr %p)
  tail call void @llvm.memmove.p0.p0.i32(ptr nonnull align 16 %p, ptr %flat, i32 4, i32 2, i1 false) nounwind
  call void @llvm.memset.p0.i64(ptr align 8 %p, i8 0, i64 4, i32 0, i1 true)
  %size = tail call i64 @llvm.objectsize.i64.p0(ptr %p, i1 true)
  call i1 @llvm.coro.end(ptr %p, i1 false)
  %zeros = call i16 @llvm.cttz.i16(i16 8)
  call void @llvm.var.annotation(ptr %p, ptr null, ptr null, i32 1)
  %loaded = tail call <2 x i64> @llvm.masked.load.v2i64.p0(ptr %p, i32 16, <2 x i1> %mask, <2 x i64> poison), !nontemporal !0
  call void @llvm.masked.scatter.v2i64.v2p0(<2 x i64> %loaded, <2 x ptr> %each, i32 0, <2 x i1> %mask)
  call void @llvm.lifetime.end.p5(i64 4, ptr addrspace(5) %slot)
  %product = tail call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x64.iu8.v8i32.v8i32(i1 true, <8 x i32> noundef %m, i1 false, <8 x i32> %m, <8 x i32> %m, i1 false, i1 true)
  ret <8 x i32> %product
}

!0 = !{i32 1}
