; Dynamic LDS is sized at launch: `extern __shared__` in
; HIP. In IR it is an external array of no elements.
;
; It starts after a kernel's static LDS, so its address
; differs from kernel to kernel, and @spill has to look it
; up. The Kernel IDs tab shows where it starts in each.

target triple = "amdgcn-amd-amdhsa"

@scratch = external addrspace(3) global [0 x i64], align 8
@header = addrspace(3) global [3 x i32] poison
@tile = addrspace(3) global [64 x float] poison

define void @spill(i32 %i, i64 %x) {
  %p = getelementptr i64, ptr addrspace(3) @scratch, i32 %i
  store i64 %x, ptr addrspace(3) %p
  ret void
}

; 12 static bytes, rounded up to @scratch's alignment: 16.
define amdgpu_kernel void @small(i64 %x) {
  store i32 0, ptr addrspace(3) @header
  call void @spill(i32 0, i64 %x)
  ret void
}

; 256 static bytes, which need no rounding.
define amdgpu_kernel void @large(i64 %x) {
  store float 0.0, ptr addrspace(3) @tile
  call void @spill(i32 1, i64 %x)
  ret void
}
