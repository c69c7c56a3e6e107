; An initializer, a flat address in a table, and a shader under HSA.
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942

@zeroed = internal addrspace(3) global [4 x i32] zeroinitializer
@cell = internal addrspace(3) global i32 poison
@flat = addrspace(1) global ptr addrspacecast (ptr addrspace(3) @cell to ptr)

define amdgpu_kernel void @k() {
  store i32 1, ptr addrspace(3) @zeroed
  ret void
}
define amdgpu_cs void @shader(i32 %n) { ret void }
