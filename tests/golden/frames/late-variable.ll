; The back end places a constant where the LDS pass has told the helper that dynamic LDS starts.
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942

@early = internal addrspace(3) global i64 poison
@late = internal addrspace(3) constant i32 poison
@tail = external addrspace(3) global [0 x i64]

define internal void @helper() noinline {
  store volatile i64 1, ptr addrspace(3) @tail
  ret void
}
define amdgpu_kernel void @k() "amdgpu-no-implicitarg-ptr" {
  %v = load volatile i32, ptr addrspace(3) @late
  store volatile i64 1, ptr addrspace(3) @early
  store volatile i64 1, ptr addrspace(3) @tail
  call void @helper()
  ret void
}
