; LDS is memory that a work-group shares: addrspace(3).
; Only a kernel can allocate it, so the pass packs these
; variables into structs that kernels own, and gives each
; function a way to find them. Edit anything, or click one.

target triple = "amdgcn-amd-amdhsa"

@counts = addrspace(3) global [16 x i32] poison
@weights = addrspace(3) global [24 x float] poison
@carry = addrspace(3) global [7 x i64] poison
@tile = addrspace(3) global [32 x float] poison
@bins = addrspace(3) global [36 x i16] poison

; MODULE: all three kernels reach @counts. It goes in one
; struct that each of them puts at address 0.
define void @count(i32 %i) {
  %p = getelementptr i32, ptr addrspace(3) @counts, i32 %i
  store i32 1, ptr addrspace(3) %p
  ret void
}

; TABLE: two kernels reach @weights and @carry, and each
; lays them out its own way. The function looks them up
; with the ID of the kernel that called it.
define void @weigh(float %w) {
  store float %w, ptr addrspace(3) @weights
  store i64 0, ptr addrspace(3) @carry
  ret void
}

; KERNEL: only @blur reaches @tile, so its place in that
; kernel's struct is a constant.
define void @fill_tile(float %x) {
  store float %x, ptr addrspace(3) @tile
  ret void
}

define amdgpu_kernel void @blur(float %x) {
  call void @count(i32 0)
  call void @weigh(float %x)
  call void @fill_tile(float %x)
  ret void
}

define amdgpu_kernel void @sharpen(float %x) {
  call void @count(i32 1)
  call void @weigh(float %x)
  ret void
}

; No function uses @bins, so it needs no strategy.
define amdgpu_kernel void @histogram() {
  call void @count(i32 2)
  store i16 0, ptr addrspace(3) @bins
  ret void
}
