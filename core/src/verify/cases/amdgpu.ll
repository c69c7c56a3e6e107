;; refuse alloca on amdgpu must be in addrspace(5)
target triple = "amdgcn-amd-amdhsa"
define void @f() {
  %a = alloca i32, addrspace(0)
  ret void
}
;; accept
define void @f() {
  %a = alloca i32, addrspace(3)
  ret void
}
;; refuse Calling convention requires void return type
declare amdgpu_kernel i32 @k()
;; refuse Calling convention does not support varargs or perfect forwarding!
declare amdgpu_ps float @s(...)
;; accept
declare amdgpu_es float @s(ptr byval(i8), ...)
declare spir_kernel void @k(ptr byval(i8))
;; refuse Calling convention disallows byval
declare amdgpu_kernel void @k(ptr byval(i32))
;; refuse Calling convention does not allow sret
declare amdgpu_cs void @k(ptr sret(i32))
;; refuse Calling convention disallows stack byref
target triple = "amdgcn-amd-amdhsa"
declare amdgpu_kernel void @k(ptr addrspace(5) byref(i32))
;; refuse calling convention does not permit calls
declare amdgpu_kernel void @k()
define void @f() {
  call amdgpu_kernel void @k()
  ret void
}
;; accept
declare amdgpu_kernel void @k()
define void @f() {
  call void @k()
  ret void
}
;; refuse Calling convention requires first argument to be i1
declare amdgpu_gfx_whole_wave void @w(i32)
;; refuse Calling convention requires first argument to not be inreg
declare amdgpu_gfx_whole_wave void @w(i1 inreg)
;; accept
declare amdgpu_gfx_whole_wave i32 @w(i1, i32)
define void @f() {
  %r = call i32 (ptr, ...) @llvm.amdgcn.call.whole.wave.i32.p0(ptr @w, i32 1)
  ret void
}
;; refuse Argument types must match
declare amdgpu_gfx_whole_wave i32 @w(i1, i32)
define void @f() {
  %r = call i32 (ptr, ...) @llvm.amdgcn.call.whole.wave.i32.p0(ptr @w, i64 1)
  ret void
}
;; accept
define amdgpu_cs void @f() {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr null, i32 1, i32 inreg 2, i32 3, i32 0)
  unreachable
}
;; accept
define amdgpu_vs void @f() {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr null, i32 1, i32 inreg 2, i32 3, i32 0)
  unreachable
}
;; refuse Intrinsic cannot be called from functions with this calling convention
define amdgpu_ps void @f() {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr null, i32 1, i32 inreg 2, i32 3, i32 0)
  unreachable
}
;; refuse SGPR arguments must have the `inreg` attribute
define amdgpu_cs void @f() {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr null, i32 1, i32 2, i32 3, i32 0)
  unreachable
}
;; refuse llvm.amdgcn.cs.chain must be followed by unreachable
define amdgpu_cs void @f() {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr null, i32 1, i32 inreg 2, i32 3, i32 0)
  ret void
}
;; refuse only inreg arguments to the parent function are valid as inputs to this intrinsic
define void @f(i32 %n) {
  call void @llvm.amdgcn.init.exec.from.input(i32 %n, i32 0)
  ret void
}
;; refuse Value for inactive lanes must be a function argument
define amdgpu_cs_chain void @f() {
  %v = call i32 @llvm.amdgcn.set.inactive.chain.arg.i32(i32 1, i32 2)
  ret void
}
;; refuse llvm.amdgcn.s.prefetch.data only supports global or constant memory
define void @f() {
  call void @llvm.amdgcn.s.prefetch.data.p3(ptr addrspace(3) null, i32 0)
  ret void
}
;; refuse llvm.amdgcn.s.prefetch.data only supports global or constant memory
define void @f() {
  call void @llvm.amdgcn.s.prefetch.data.p9(ptr addrspace(9) null, i32 0)
  ret void
}
;; accept
define void @f() {
  call void @llvm.amdgcn.s.prefetch.data.p4(ptr addrspace(4) null, i32 0)
  call void @llvm.amdgcn.s.prefetch.data.p10(ptr addrspace(10) null, i32 0)
  ret void
}
;; accept
define void @f() {
  %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v6i32.v8i32(<6 x i32> poison, <8 x i32> poison, <4 x float> poison, i32 2, i32 0, i32 0, i32 0, i32 0, i32 0)
  ret void
}
;; refuse invalid vector type for format
define void @f() {
  %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v6i32.v8i32(<6 x i32> poison, <8 x i32> poison, <4 x float> poison, i32 1, i32 0, i32 0, i32 0, i32 0, i32 0)
  ret void
}
;; refuse invalid value for cbsz format
define void @f() {
  %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v8i32.v8i32(<8 x i32> poison, <8 x i32> poison, <4 x float> poison, i32 5, i32 0, i32 0, i32 0, i32 0, i32 0)
  ret void
}
;; refuse operand 0 must be 4, 6 or 8 element i32 vector
define void @f() {
  %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v7i32.v8i32(<7 x i32> poison, <8 x i32> poison, <4 x float> poison, i32 4, i32 0, i32 0, i32 0, i32 0, i32 0)
  ret void
}
;; accept
define void @f() {
  %r = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x128.f8f6f4.v8f32.v16i32.v12i32(i32 0, <16 x i32> poison, i32 3, <12 x i32> poison, i16 0, <8 x float> poison)
  ret void
}
;; refuse invalid vector type for format
define void @f() {
  %r = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x128.f8f6f4.v8f32.v16i32.v12i32(i32 0, <16 x i32> poison, i32 0, <12 x i32> poison, i16 0, <8 x float> poison)
  ret void
}
;; refuse cooperative atomic intrinsics require a generic or global pointer
define void @f() {
  %v = call i32 @llvm.amdgcn.cooperative.atomic.load.32x4B.p3(ptr addrspace(3) null, i32 0, metadata !{!""})
  ret void
}
;; refuse Callbr amdgcn_kill indirect dest needs to be unreachable
define void @f() {
  callbr void @llvm.amdgcn.kill(i1 true) to label %a [label %b]
a:
  ret void
b:
  ret void
}
