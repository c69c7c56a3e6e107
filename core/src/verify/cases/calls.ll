;; accept
declare void @g(i32)
define void @f() {
  call void @g(float 1.0, i8 2)
  call fastcc i8 @g()
  ret void
}
;; refuse llvm intrinsics cannot be defined!
define void @llvm.mine() { ret void }
;; refuse Function takes token but isn't an intrinsic
declare void @f(token)
;; accept
declare token @llvm.mine(metadata, i32 immarg)
;; refuse immarg attribute only applies to intrinsics
declare void @f(i32 immarg)
;; refuse immarg may not apply only to call sites
declare void @g(i32)
define void @f() {
  call void @g(i32 immarg 1)
  ret void
}
;; refuse immarg operand has non-immediate parameter
define void @f(i1 %c) {
  %n = call i32 @llvm.ctlz.i32(i32 1, i1 %c)
  ret void
}
;; refuse immarg operand has non-immediate parameter
define void @f() {
  call void @llvm.amdgcn.s.sleep(i32 poison)
  ret void
}
;; refuse immarg value 7 out of range [0, 4)
declare void @llvm.mine(i32 immarg range(i32 0, 4))
define void @f() {
  call void @llvm.mine(i32 7)
  ret void
}
;; refuse Intrinsic has incorrect return type!
declare i64 @llvm.amdgcn.workitem.id.x()
define void @f() {
  %x = call i64 @llvm.amdgcn.workitem.id.x()
  ret void
}
;; accept
declare i64 @llvm.amdgcn.workitem.id.x()
;; refuse Intrinsic has incorrect argument type!
declare float @llvm.sqrt.f32(double)
define void @f() {
  %x = call float @llvm.sqrt.f32(double 1.0)
  ret void
}
;; refuse Intrinsic called with incompatible signature
declare float @llvm.sqrt.f32(float)
define void @f() {
  call void @llvm.sqrt.f32()
  ret void
}
;; refuse Cannot take the address of an intrinsic!
declare void @llvm.trap()
define void @f() {
  store ptr @llvm.trap, ptr null
  ret void
}
;; refuse llvm.lifetime.start/end can only be used on alloca or poison
declare void @llvm.lifetime.start.p0(ptr)
define void @f(ptr %p) {
  call void @llvm.lifetime.start.p0(ptr %p)
  ret void
}
;; refuse llvm.ptrmask intrinsic second argument bitwidth must match pointer index type size of first argument
target triple = "amdgcn-amd-amdhsa"
define void @f() {
  %q = call ptr addrspace(3) @llvm.ptrmask.p3.i64(ptr addrspace(3) null, i64 8)
  ret void
}
;; refuse locality argument to llvm.prefetch must be 0-3
define void @f() {
  call void @llvm.prefetch.p0(ptr null, i32 0, i32 4, i32 0)
  ret void
}
;; refuse unsupported bits for llvm.is.fpclass test mask
define void @f() {
  %c = call i1 @llvm.is.fpclass.f32(float 1.0, i32 1024)
  ret void
}
;; refuse bswap must be an even number of bytes
define void @f() {
  %b = call i24 @llvm.bswap.i24(i24 1)
  ret void
}
;; refuse vector_extract would overrun.
define void @f() {
  %v = call <2 x i8> @llvm.vector.extract.v2i8.v4i8(<4 x i8> poison, i64 4)
  ret void
}
;; refuse assume with operand bundles must have i1 true condition
define void @f(i1 %c) {
  call void @llvm.assume(i1 %c) [ "align"(ptr null, i32 4) ]
  ret void
}
;; refuse va_start called in a non-varargs function
define void @f() {
  call void @llvm.va_start.p0(ptr null)
  ret void
}
;; refuse Attribute 'zeroext' applied to incompatible type!
declare void @f(float zeroext)
;; refuse Attribute 'nonnull' applied to incompatible type!
declare nonnull i64 @f()
;; refuse Attribute 'readonly' applied to incompatible type!
declare void @f(<2 x ptr> readonly)
;; accept
declare void @f(<2 x ptr> align 4, i32 writeonly, i32 nofree, <2 x i8> range(i8 0, 4), [2 x float] nofpclass(nan))
;; refuse Attributes 'zeroext and signext' are incompatible!
declare void @f(i8 zeroext signext)
;; refuse Attributes 'byval', 'inalloca', 'preallocated', 'inreg', 'nest', 'byref', and 'sret' are incompatible!
declare void @f(ptr byref(i8) inreg)
;; accept
declare void @f(ptr sret(i8) inreg)
;; refuse Attribute 'byref' does not support unsized types!
%T = type opaque
declare void @f(ptr byref(%T))
;; refuse huge 'byref' arguments are unsupported
declare void @f(ptr byref([4294967296 x i8]))
;; refuse Invalid struct return type!
declare i32 @f(i32, ptr sret(i8))
;; refuse Attribute 'sret' is not on first or second parameter!
declare void @f(i8, i8, ptr sret(i8))
;; refuse Incompatible argument and return types for 'returned' attribute
declare i32 @f(float returned)
;; refuse Attribute 'optnone' requires 'noinline'!
declare void @f() optnone
;; refuse Attributes 'noinline and alwaysinline' are incompatible!
declare void @f() noinline alwaysinline
;; refuse 'allocsize' element size argument is out of bounds
declare ptr @f(i32) allocsize(1)
;; refuse invalid value for 'denormal-fp-math-f32' attribute: flush
declare void @f() "denormal-fp-math-f32"="flush"
;; accept
declare void @f() "denormal-fp-math"="preserve-sign,ieee" "frame-pointer"="all" "amdgpu-flat-work-group-size"="x"
;; refuse speculatable attribute may not apply to call sites
define void @f() {
  call void @f() speculatable
  ret void
}
;; refuse Operand for indirect constraint must have elementtype attribute
define void @f() {
  %r = call i32 asm "", "=v,=*m,v"(ptr null, i32 0)
  ret void
}
;; accept
define void @f() {
  %r = call i32 asm "", "=&v,=*m,0,~{memory}"(ptr elementtype(i32) null, i32 0)
  ret void
}
;; refuse musttail call must precede a ret with an optional bitcast
define void @f() {
  musttail call void @f()
  unreachable
}
;; refuse Multiple deopt operand bundles
define void @f() {
  call void @f() [ "deopt"(), "deopt"() ]
  ret void
}
;; refuse target feature 'wavefrontsize32' must start with a '+' or '-'
declare void @f() "target-features"="+dpp,wavefrontsize32"
;; refuse target-features attribute should not contain an empty string
declare void @f() "target-features"="+dpp,"
;; accept
declare void @f() "target-features"=""
