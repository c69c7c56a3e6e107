; RUN: opt -S < %s
; Globals, types, attributes and constants, with the folding that LLVM does as it reads.
source_filename = "caf\C3\A9 \\ \22x\22.c"
module asm "first\0Asecond"
%unused = type { i8 }
%outer = type { %inner, [2 x %7], ptr }
%inner = type <{ i8, i64 }>
%7 = type { half }
%hidden = type opaque
%number = type i32
$shared = comdat largest
$own = comdat any

@5 = private unnamed_addr constant [3 x i8] [i8 104, i8 105, i8 0], section "text", align 1
@"odd name$" = weak_odr dso_local hidden thread_local(initialexec) global %number 1, comdat($shared), code_model "large"
@outside = extern_weak addrspace(1) externally_initialized global %hidden, no_sanitize_address #0
@nested = global %outer { %inner zeroinitializer, [2 x %7] [%7 { half 1.0 }, %7 undef], i32 addrspace(0)* @later }
@later = linkonce dllexport global i32 4294967295, partition "part", !kind !0, !type !1, !type !0
@other = protected alias i8, getelementptr (i8, ptr @later, i64 1)
@same = internal alias i32, ptr @later
@chosen = ifunc void (), ptr @own

@wide = global [3 x i128] [i128 -1, i128 170141183460469231731687303715884105728, i128 s0xFF]
@doubles = global [5 x double] [double 0.1, double 1.0e-6, double 1.234567, double 0x1, double 1.0e300]
@floats = global <3 x float> <float 0.5, float 0x3FB99999A0000000, float 0x7FF0000020000000>
@exotic = global { bfloat, x86_fp80, fp128 } { bfloat 1.5, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000013FFF000000000000 }
@uniform = global { <2 x i32>, <2 x ptr>, [2 x i32], [0 x i8] } { <2 x i32> <i32 7, i32 7>, <2 x ptr> splat (ptr @later), [2 x i32] [i32 0, i32 0], [0 x i8] [] }
@no.offset = global ptr getelementptr inbounds (%outer, ptr @nested, i64 0, i32 0)
@ranged = global ptr getelementptr inbounds inrange(-8, 8) (i8, ptr @nested, i64 8)
@lanes = global <2 x ptr> getelementptr (%inner, ptr @nested, <2 x i64> <i64 0, i64 1>, i32 1)
@summed = global i64 add (i64 add (i64 1, i64 ptrtoint (ptr @later to i64)), i64 2)
@narrowed = global i32 trunc (i64 ptrtoint (ptr @later to i64) to i32)
@returned = global ptr addrspacecast (ptr addrspace(1) addrspacecast (ptr @later to ptr addrspace(1)) to ptr)
@recast = global { float, <2 x i16> } { float bitcast (i32 1065353216 to float), <2 x i16> bitcast (i32 5 to <2 x i16>) }
@shuffled = global <2 x i8> shufflevector (<2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>, <2 x i32> <i32 3, i32 0>)
@wrapped = global [3 x ptr] [ptr dso_local_equivalent @own, ptr no_cfi @own, ptr ptrauth (ptr @own, i32 0, i64 7)]

declare noundef range(i8 -3, 5) i8 @attributes(ptr nocapture readonly align(4) dereferenceable(8), ptr captures(address, ret: provenance, address) initializes((0, 4), (8, 9)), float nofpclass(snan qnan ninf), ptr byval(%inner) "key"="\01") argmemonly readonly uwtable(sync) #0
declare cc99 ptr @allocate(i64, i64) allocsize(0, 1) allockind("zeroed,alloc") vscale_range(2) memory(write, argmem: none)

define internal ptr @own() local_unnamed_addr #1 section "code" comdat gc "shadow-stack" prefix i8 1 prologue i8 2 {
  ret ptr null
}

attributes #0 = { "b" "a"="1" }
attributes #1 = { nounwind alignstack=16 align=64 alwaysinline }
!named = !{!0, !1, !2}
!\30odd\20name = !{!3}
!named = !{!4, !5}
!0 = !{i64 0, !"text"}
!1 = !{i64 0, !"text"}
!2 = !{!2, null, ptr @later}
!3 = distinct !{!{!4}}
!4 = !{!5}
!5 = !{!4}
