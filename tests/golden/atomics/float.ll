; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -passes=atomic-expand < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx908 -passes=atomic-expand < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -passes=atomic-expand < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=atomic-expand < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -passes=atomic-expand < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -passes=atomic-expand < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -passes=atomic-expand < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250 -passes=atomic-expand < %s
; Float operations by type, address space, scope, metadata, denormal mode and use of the result.
define void @system(ptr addrspace(1) %p, float %x) {
  %r = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic
  ret void
}

define void @old_attribute(ptr addrspace(1) %p, float %x) "amdgpu-unsafe-fp-atomics"="true" {
  %r = atomicrmw fadd ptr addrspace(1) %p, float %x syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !0
  ret void
}

define float @flushing(ptr addrspace(1) %p, float %x) "denormal-fp-math-f32"="preserve-sign" {
  %unused = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic, !amdgpu.no.fine.grained.memory !0
  %used = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic, !amdgpu.no.fine.grained.memory !0
  ret float %used
}

define double @this_device(ptr addrspace(1) %p, double %x) {
  %r = atomicrmw fmax ptr addrspace(1) %p, double %x syncscope("one-as") acq_rel, !amdgpu.no.remote.memory !0
  ret double %r
}

define void @packed(ptr addrspace(3) %lds, ptr addrspace(7) %buffer, <2 x half> %h, <2 x bfloat> %b) {
  %in_lds = atomicrmw fadd ptr addrspace(3) %lds, <2 x half> %h monotonic
  %in_buffer = atomicrmw fadd ptr addrspace(7) %buffer, <2 x bfloat> %b syncscope("agent") release
  ret void
}

!0 = !{}
