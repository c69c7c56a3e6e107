; The hidden arguments of code object version 5 under the attributes that drop them.
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx700

@dynamic = external addrspace(3) global [0 x i32]

define amdgpu_kernel void @all(i8 %a) { ret void }
define amdgpu_kernel void @some(i8 %a) "amdgpu-no-hostcall-ptr" "amdgpu-no-completion-action" "amdgpu-no-queue-ptr" {
  ret void
}
define amdgpu_kernel void @others() "amdgpu-no-heap-ptr" "amdgpu-no-default-queue" "amdgpu-no-multigrid-sync-arg" {
  ret void
}
define amdgpu_kernel void @short(i32 %a) "amdgpu-implicitarg-num-bytes"="36" { ret void }
define amdgpu_kernel void @sized_at_launch() {
  store i32 0, ptr addrspace(3) @dynamic
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 500}
