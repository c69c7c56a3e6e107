; These variables hold 56 bytes. Why is the struct bigger?
;
; The pass raises each variable's alignment to suit its
; size, up to 16, so that wider loads and stores can be
; used. That can leave gaps which no other variable fits.
; Turn off Super-align to see them close.

target triple = "amdgcn-amd-amdhsa"

@row = addrspace(3) global [5 x float] poison, align 4
@column = addrspace(3) global [5 x float] poison, align 4
@origin = addrspace(3) global [3 x i32] poison, align 4
@rgb = addrspace(3) global [3 x i8] poison, align 1
@done = addrspace(3) global i8 poison, align 1

define amdgpu_kernel void @shade(float %x) {
  store float %x, ptr addrspace(3) @row
  store float %x, ptr addrspace(3) @column
  store i32 0, ptr addrspace(3) @origin
  store i8 0, ptr addrspace(3) @rgb
  store i8 1, ptr addrspace(3) @done
  ret void
}
