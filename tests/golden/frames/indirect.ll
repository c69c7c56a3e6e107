; A call through a pointer pays for every function whose address is taken.
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942

@cells = internal addrspace(3) global [100 x i32] poison
@targets = addrspace(1) global ptr @target

define internal void @target() {
  store volatile i32 1, ptr addrspace(3) @cells
  ret void
}
define amdgpu_kernel void @guesses(ptr %f) "amdgpu-no-implicitarg-ptr" {
  call void %f()
  ret void
}
define amdgpu_kernel void @idle() "amdgpu-no-implicitarg-ptr" { ret void }
