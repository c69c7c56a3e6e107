; What llc compiles, though it cannot work: an alias, an address in a table, and LDS that no kernel reaches.
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942

@value = internal addrspace(3) global [3 x i16] poison
@other_name = internal alias i64, ptr addrspace(3) @value
@addresses = addrspace(4) constant ptr addrspace(3) @value
@orphan = internal addrspace(3) global i32 poison

define void @exported(i32 %n) {
  store i32 %n, ptr addrspace(3) @orphan
  ret void
}
define amdgpu_kernel void @k() "amdgpu-no-implicitarg-ptr" {
  store volatile i16 1, ptr addrspace(3) @value
  %v = load volatile i16, ptr addrspace(3) @other_name
  ret void
}
