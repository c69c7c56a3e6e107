; Two arrays that fill the LDS exactly, until they are aligned to 16.
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -amdgpu-super-align-lds-globals=false

@low = internal addrspace(3) global [8191 x i32] poison, align 4
@high = internal addrspace(3) global [8193 x i32] poison, align 4

define amdgpu_kernel void @k() "amdgpu-no-implicitarg-ptr" {
  store volatile i32 1, ptr addrspace(3) @low
  store volatile i32 2, ptr addrspace(3) @high
  ret void
}
