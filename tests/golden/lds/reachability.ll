; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds -amdgpu-lower-module-lds-strategy=table < %s
; A pointer call, inline assembly, a declaration and a call with the wrong signature may each enter
; @taken, and from there the cycle. @listed is only in a used list, so nothing is assumed to call it.
@in_cycle = internal addrspace(3) global i32 poison
@in_listed = internal addrspace(3) global i32 poison
@slot = addrspace(1) global ptr @taken
@llvm.used = appending global [1 x ptr] [ptr @listed], section "llvm.metadata"

declare void @elsewhere()
declare void @leaf() nocallback

define void @ping() {
  call void @pong()
  ret void
}

define void @pong() {
  store i32 1, ptr addrspace(3) @in_cycle
  call void @ping()
  ret void
}

define void @taken() {
  call void @ping()
  ret void
}

define void @listed() {
  store i32 2, ptr addrspace(3) @in_listed
  ret void
}

define void @dispatch(ptr %target) {
  call void %target()
  ret void
}

define amdgpu_kernel void @by_pointer(ptr %target) {
  call void @dispatch(ptr %target)
  ret void
}

define amdgpu_kernel void @by_asm() {
  call void asm sideeffect "s_nop 0", ""()
  ret void
}

define amdgpu_kernel void @by_declaration() {
  call void @elsewhere()
  ret void
}

define amdgpu_kernel void @by_signature() {
  call void @leaf(i32 0)
  ret void
}

define amdgpu_kernel void @by_nothing() {
  call void @leaf()
  ret void
}
