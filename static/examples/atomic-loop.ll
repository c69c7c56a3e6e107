; Why did my atomic become a loop?
;
; This GPU has a float add, but it cannot be trusted in
; every kind of memory. Until the IR rules those out, LLVM
; uses compare-and-swap. Select an atomic to see why, and
; the smallest edit that makes it one instruction.
;
; Pipeline: atomic-expand
; Flags: -mcpu=gfx90a

target triple = "amdgcn-amd-amdhsa"

@partial = internal addrspace(3) global float poison

define amdgpu_kernel void @reduce(ptr addrspace(1) %sum,
                                  ptr addrspace(1) %done,
                                  ptr %bytes, float %x) {
  %in.lds = atomicrmw fadd ptr addrspace(3) @partial,
      float %x syncscope("workgroup") monotonic
  fence syncscope("workgroup") acq_rel

  %total = atomicrmw fadd ptr addrspace(1) %sum,
      float %in.lds monotonic

  %count = atomicrmw add ptr %bytes, i64 4
      syncscope("agent") monotonic

  %last = atomicrmw max ptr addrspace(1) %done, i32 1
      syncscope("agent") acq_rel
  ret void
}
