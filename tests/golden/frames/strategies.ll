; Helpers with a tile each. The module strategy makes every kernel carry them all.
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -amdgpu-lower-module-lds-strategy=module
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -amdgpu-lower-module-lds-strategy=table
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -amdgpu-lower-module-lds-strategy=kernel
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -amdgpu-lower-module-lds-strategy=module

@left = internal addrspace(3) global [9000 x i32] poison
@right = internal addrspace(3) global [8000 x i32] poison
@flag = internal addrspace(3) global i8 poison

define internal void @use_left() noinline {
  store volatile i32 1, ptr addrspace(3) @left
  ret void
}
define internal void @use_right() noinline {
  store volatile i32 1, ptr addrspace(3) @right
  ret void
}
define internal void @relay() noinline {
  call void @use_right()
  ret void
}
define amdgpu_kernel void @first() #0 {
  store volatile i8 1, ptr addrspace(3) @flag
  call void @use_left()
  ret void
}
define amdgpu_kernel void @second() #0 {
  call void @use_left()
  ret void
}
define amdgpu_kernel void @third() #0 {
  call void @relay()
  ret void
}

attributes #0 = { "amdgpu-no-implicitarg-ptr" "amdgpu-flat-work-group-size"="1,256" }
