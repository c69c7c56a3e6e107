; These arrays hold exactly 65,536 bytes, which is the
; limit. So why does llc refuse the kernel?
;
; The pass raises their alignment, for wide accesses, and
; the padding does not fit. Press Apply below.
;
; Flags: -mcpu=gfx942

target triple = "amdgcn-amd-amdhsa"

@keys = addrspace(3) global [8191 x i32] poison, align 4
@values = addrspace(3) global [8191 x float] poison, align 4
@bounds = addrspace(3) global [2 x i32] poison, align 4

define amdgpu_kernel void @sort(i32 %key, float %value) {
  store i32 %key, ptr addrspace(3) @keys
  store float %value, ptr addrspace(3) @values
  store i32 0, ptr addrspace(3) @bounds
  ret void
}
