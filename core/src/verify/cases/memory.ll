;; accept
define void @f() {
  %a = load atomic <2 x half>, ptr null monotonic, align 4
  store atomic <2 x ptr> poison, ptr null release, align 16
  %b = atomicrmw fadd ptr null, <2 x half> %a syncscope("agent") seq_cst
  %c = cmpxchg ptr null, ptr null, ptr null monotonic seq_cst
  ret void
}
;; refuse atomic memory access' size must be byte-sized
define void @f() {
  %v = load atomic i1, ptr null monotonic, align 1
  ret void
}
;; refuse atomic memory access' operand must have a power-of-two size
define void @f() {
  store atomic i24 0, ptr null monotonic, align 4
  ret void
}
;; refuse atomic memory access' operand must have a power-of-two size
target triple = "amdgcn-amd-amdhsa"
define void @f() {
  %v = load atomic ptr addrspace(7), ptr null monotonic, align 32
  ret void
}
;; refuse atomic load operand must have integer, pointer, floating point, or vector type!
define void @f() {
  %v = load atomic { i32 }, ptr null monotonic, align 4
  ret void
}
;; refuse cmpxchg operand must have integer or pointer type
define void @f() {
  %v = cmpxchg ptr null, float 0.0, float 1.0 monotonic monotonic
  ret void
}
;; refuse Alloca has illegal target extension type
define void @f() {
  %b = alloca target("amdgcn.named.barrier", 0)
  ret void
}
;; accept
define void @f() {
  %v = load i32, ptr null, !range !{i32 -9, i32 -5, i32 0, i32 4, i32 8, i32 -20}
  %w = load <2 x i8>, ptr null, !range !{i8 0, i8 2}
  ret void
}
;; refuse Range types must match instruction type!
define void @f() {
  %v = load i32, ptr null, !range !{i64 0, i64 4}
  ret void
}
;; refuse Range must not be empty!
define void @f() {
  %v = load i32, ptr null, !range !{i32 0, i32 0}
  ret void
}
;; refuse Unfinished range!
define void @f() {
  %v = load i32, ptr null, !range !{i32 0}
  ret void
}
;; refuse Intervals are overlapping
define void @f() {
  %v = load i32, ptr null, !range !{i32 0, i32 4, i32 3, i32 8}
  ret void
}
;; refuse Intervals are overlapping
define void @f() {
  %v = load i32, ptr null, !range !{i32 0, i32 4, i32 6, i32 8, i32 10, i32 1}
  ret void
}
;; refuse Intervals are contiguous
define void @f() {
  %v = load i32, ptr null, !range !{i32 0, i32 4, i32 4, i32 8}
  ret void
}
;; refuse Intervals are not in order
define void @f() {
  %v = load i32, ptr null, !range !{i32 6, i32 8, i32 0, i32 4}
  ret void
}
;; refuse Ranges are only for loads, calls and invokes!
define void @f() {
  %v = add i32 1, 2, !range !{i32 0, i32 4}
  ret void
}
;; refuse noalias.addrspace type must be i32!
define void @f() {
  %v = load i32, ptr null, !noalias.addrspace !{i64 5, i64 6}
  ret void
}
;; refuse noalias.addrspace are only for memory operations!
define void @f() {
  fence acquire, !noalias.addrspace !{i32 5, i32 6}
  ret void
}
;; accept
define void @f() {
  %v = load i32, ptr null, !alias.scope !{!0}, !noalias !{}
  ret void
}
!0 = distinct !{!0, !{!"domain"}, !"scope"}
;; refuse scope must have two or three operands
define void @f() {
  %v = load i32, ptr null, !noalias !{!{}}
  ret void
}
;; refuse second scope operand must be MDNode
define void @f() {
  %v = load i32, ptr null, !alias.scope !{!{!"scope", !"domain"}}
  ret void
}
;; accept
define void @f() {
  fence acquire, !mmra !{!"amdgpu-synchronize-as", !"local"}
  call void @f(), !mmra !{!{!"a", !"b"}}
  ret void
}
;; refuse !mmra metadata tuple operand is not an MMRA tag
define void @f() {
  fence acquire, !mmra !{!"local"}
  ret void
}
;; refuse !mmra metadata attached to unexpected instruction kind
define void @f() {
  %x = call float @llvm.fabs.f32(float 1.0), !mmra !{}
  ret void
}
;; refuse This instruction shall not have a TBAA access tag!
define void @f() {
  %v = add i32 1, 2, !tbaa !{!0, !0, i64 0}
  ret void
}
!0 = !{!"int", !{!"root"}}
;; refuse fpmath accuracy must have float type
define void @f() {
  %v = fdiv float 1.0, 3.0, !fpmath !{double 2.5}
  ret void
}
;; refuse fpmath requires a floating point result!
define void @f() {
  %v = add i32 1, 2, !fpmath !{float 2.5}
  ret void
}
;; refuse align metadata value must be a power of 2!
define void @f() {
  %v = load ptr, ptr null, !align !{i64 3}
  ret void
}
;; refuse nonnull applies only to pointer types
define void @f() {
  %v = load i32, ptr null, !nonnull !{}
  ret void
}
;; refuse Access scope list contains invalid access scope
define void @f() {
  %v = load i32, ptr null, !llvm.access.group !{!{}}
  ret void
}
;; refuse Wrong number of operands
define void @f() {
  %v = select i1 true, i8 1, i8 2, !prof !{!"branch_weights", i32 1}
  ret void
}
;; accept
define void @f() {
  %v = select i1 true, i8 1, i8 2, !prof !{!"branch_weights", !"expected", i32 1, i32 9}
  ret void
}
;; refuse Access type node must be a valid scalar type
define void @f() {
  store i8 0, ptr null, !tbaa !{!{!"root"}, !{!"root"}, i64 0}
  ret void
}
;; accept
define void @f() {
  store i8 0, ptr null, !tbaa !{!0, !0, i64 0, i64 1}
  store i8 0, ptr null, !tbaa !{!1, !1, i64 0, i64 1}
  ret void
}
!0 = !{!"char", !{!"root"}, i64 0}
!1 = !{!{!"root"}, i64 1, !"char"}
