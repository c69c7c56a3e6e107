; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -passes=atomic-expand < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -passes=atomic-expand < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -passes=atomic-expand < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250 -passes=atomic-expand < %s
; Integer operations, of which PCIe carries only some, and operands that change nothing.
define void @memory(ptr addrspace(1) %p, ptr addrspace(3) %lds, i32 %x) {
  %add = atomicrmw add ptr addrspace(1) %p, i32 %x seq_cst
  %system = atomicrmw umax ptr addrspace(1) %p, i32 %x seq_cst, !tbaa !1, !dropped !0
  %agent = atomicrmw udec_wrap ptr addrspace(1) %p, i32 %x syncscope("agent") acquire
  %coarse = atomicrmw usub_sat ptr addrspace(1) %p, i32 %x monotonic, !amdgpu.no.fine.grained.memory !0
  %cond = atomicrmw usub_cond ptr addrspace(3) %lds, i32 %x monotonic
  %nand = atomicrmw nand ptr addrspace(3) %lds, i32 %x monotonic
  ret void
}

define i32 @identities(ptr addrspace(1) %p, ptr %flat) {
  %reads = atomicrmw umin ptr addrspace(1) %p, i32 -1 acquire, !amdgpu.no.remote.memory !0
  %adds = atomicrmw or ptr addrspace(1) %p, i32 0 release
  %wide = atomicrmw xor ptr %flat, i64 0 seq_cst
  ret i32 %reads
}

!0 = !{}
!1 = !{!2, !2, i64 0}
!2 = !{!"int", !3}
!3 = !{!"root"}
