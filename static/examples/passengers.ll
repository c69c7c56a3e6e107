; @reduce touches 2 KiB of LDS. Why does it take 26 KiB?
;
; The module strategy puts all that functions use in one
; struct. A kernel that needs one field allocates them
; all, and here that costs waves. See the Strategies tab.
;
; Flags: -mcpu=gfx942 -amdgpu-lower-module-lds-strategy=module

target triple = "amdgcn-amd-amdhsa"

@sums = addrspace(3) global [512 x float] poison
@tile = addrspace(3) global [6144 x float] poison

define void @add(float %x) {
  store float %x, ptr addrspace(3) @sums
  ret void
}

define void @stage(float %x) {
  store float %x, ptr addrspace(3) @tile
  ret void
}

define amdgpu_kernel void @reduce(float %x) #0 {
  call void @add(float %x)
  ret void
}

define amdgpu_kernel void @multiply(float %x) #0 {
  call void @stage(float %x)
  call void @add(float %x)
  ret void
}

define amdgpu_kernel void @convolve(float %x) #0 {
  call void @stage(float %x)
  call void @add(float %x)
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="256,256" }
