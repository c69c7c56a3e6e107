; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -passes=atomic-expand < %s
; Operands and addresses for which the expansion's arithmetic simplifies.
@words = addrspace(3) global [2 x i32] poison, align 4

; Widening turns undef into 0. That makes an add of the atomic, and not the load that a 0 in the input makes.
define void @widened_undef(ptr addrspace(1) %p) {
  %or = atomicrmw or ptr addrspace(1) %p, i8 undef monotonic
  %xor = atomicrmw xor ptr addrspace(1) %p, i16 undef acquire, align 4
  %and = atomicrmw and ptr addrspace(1) %p, i16 undef monotonic, align 4
  %zero = atomicrmw or ptr addrspace(1) %p, i8 0 monotonic
  ret void
}

; A sum in the top half of a word cannot spill into the other half.
define i16 @top_half(i16 %x) {
  %r = atomicrmw add ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @words, i32 2), i16 %x seq_cst
  ret i16 %r
}

define void @integers(ptr addrspace(1) %p) {
  %least = atomicrmw max ptr addrspace(1) %p, i32 -2147483648 seq_cst
  %greatest = atomicrmw umin ptr addrspace(1) %p, i32 -1 seq_cst
  %zero = atomicrmw udec_wrap ptr addrspace(1) %p, i32 0 seq_cst
  %undef = atomicrmw udec_wrap ptr addrspace(1) %p, i32 undef seq_cst
  ret void
}

define void @floats(ptr addrspace(1) %p) {
  %signalling = atomicrmw fadd ptr addrspace(1) %p, float 0x7FF4000000000000 seq_cst
  %quiet = atomicrmw fmax ptr addrspace(1) %p, float 0x7FF8000000000000 seq_cst
  %loses = atomicrmw fminimum ptr addrspace(1) %p, float 0x7FF0000000000000 seq_cst
  ret void
}
