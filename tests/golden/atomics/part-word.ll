; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -passes=atomic-expand < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=atomic-expand < %s
; Values of one or two bytes, at addresses whose low bits are known or not.
@bytes = addrspace(3) global [8 x i8] poison, align 4

define half @loops(ptr addrspace(1) %p, i8 %b, half %h) {
  %sum = atomicrmw add ptr addrspace(1) %p, i8 %b monotonic
  %swap = atomicrmw xchg ptr addrspace(1) %p, half %h monotonic, align 4
  %third = atomicrmw min ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @bytes, i32 6), i8 %b monotonic
  %r = atomicrmw fadd ptr addrspace(1) %p, half %h monotonic
  ret half %r
}

define i16 @widened(ptr addrspace(1) %p, i16 %x) {
  %r = atomicrmw and ptr addrspace(1) %p, i16 %x syncscope("agent") monotonic
  ret i16 %r
}

define { i8, i1 } @swaps(ptr addrspace(3) %p, i8 %old, i8 %new) {
  %weak = cmpxchg weak ptr addrspace(3) %p, i8 %old, i8 %new acquire monotonic, align 4
  %strong = cmpxchg volatile ptr addrspace(3) %p, i8 %old, i8 %new seq_cst seq_cst
  ret { i8, i1 } %strong
}
