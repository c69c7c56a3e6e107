; R600 counts its LDS in dwords.
; LLC: -mtriple=r600 -mcpu=redwood

@odd = internal addrspace(3) global [13 x i8] poison

define amdgpu_kernel void @k(i8 %a) {
  store volatile i8 %a, ptr addrspace(3) @odd
  ret void
}
