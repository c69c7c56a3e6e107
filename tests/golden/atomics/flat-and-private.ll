; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -passes=atomic-expand < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -passes=atomic-expand < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250 -passes=atomic-expand < %s
; Flat atomics that may land in private memory or LDS, and atomics in private memory itself.
define i64 @may_be_private(ptr %p, i64 %x) {
  %ruled_out = atomicrmw add ptr %p, i64 %x monotonic, !noalias.addrspace !1
  %r = atomicrmw add ptr %p, i64 %x monotonic
  ret i64 %r
}

define double @each_space(ptr %p, float %f, double %d) {
  %unused = atomicrmw fadd ptr %p, float %f monotonic, !amdgpu.no.fine.grained.memory !0, !amdgpu.ignore.denormal.mode !0
  %r = atomicrmw fadd ptr %p, double %d syncscope("agent") monotonic
  ret double %r
}

define { ptr, i1 } @pointers(ptr %p, ptr %new) {
  %r = cmpxchg ptr %p, ptr null, ptr %new acq_rel acquire, !noalias.addrspace !1
  ret { ptr, i1 } %r
}

define float @private(ptr addrspace(5) %p, i32 %x) {
  store atomic i32 %x, ptr addrspace(5) %p syncscope("agent") release, align 4
  %sum = atomicrmw uinc_wrap ptr addrspace(5) %p, i32 %x seq_cst
  %swap = cmpxchg ptr addrspace(5) %p, i32 %sum, i32 %x seq_cst seq_cst
  %r = load atomic float, ptr addrspace(5) %p acquire, align 4
  ret float %r
}

!0 = !{}
!1 = !{i32 5, i32 6}
