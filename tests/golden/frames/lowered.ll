; IR that was lowered earlier keeps its addresses and its size attribute.
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942

@shared = internal addrspace(3) global { i32 } poison, align 4, !absolute_symbol !{i32 0, i32 1}
@own = internal addrspace(3) global { [5 x i32] } poison, align 16, !absolute_symbol !{i32 16, i32 17}
@far = internal addrspace(3) global i32 poison, align 4, !absolute_symbol !{i32 512, i32 513}
@tail = external addrspace(3) global [0 x i64], align 8

define internal void @helper() noinline {
  store volatile i32 1, ptr addrspace(3) @shared
  ret void
}
define internal void @strays() noinline {
  store volatile i32 1, ptr addrspace(3) @far
  ret void
}
define amdgpu_kernel void @k() "amdgpu-lds-size"="36" "amdgpu-no-implicitarg-ptr" {
  call void @helper()
  store volatile i32 1, ptr addrspace(3) @own
  store volatile i64 1, ptr addrspace(3) @tail
  ret void
}
define amdgpu_kernel void @too_small() "amdgpu-lds-size"="100" "amdgpu-no-implicitarg-ptr" {
  call void @strays()
  ret void
}
