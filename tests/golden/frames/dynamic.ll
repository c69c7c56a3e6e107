; Dynamic LDS, named by a kernel, by a helper, and by both.
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200

@head = internal addrspace(3) global [3 x i8] poison
@words = external addrspace(3) global [0 x i32], align 4
@lines = external addrspace(3) global [0 x i32], align 64

define internal void @helper() noinline {
  store volatile i32 1, ptr addrspace(3) @words
  ret void
}
define amdgpu_kernel void @direct() #0 {
  store volatile i8 1, ptr addrspace(3) @head
  store volatile i32 1, ptr addrspace(3) @lines
  ret void
}
define amdgpu_kernel void @called() #0 {
  store volatile i8 1, ptr addrspace(3) @head
  call void @helper()
  ret void
}
define amdgpu_kernel void @both() #0 {
  store volatile i8 1, ptr addrspace(3) @head
  store volatile i32 1, ptr addrspace(3) @lines
  call void @helper()
  ret void
}

attributes #0 = { "amdgpu-no-implicitarg-ptr" }
