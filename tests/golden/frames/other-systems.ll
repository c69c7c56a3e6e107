; Outside HSA, the linker places external LDS unless the system is PAL.
; LLC: -mtriple=amdgcn-mesa-mesa3d -mcpu=gfx900
; LLC: -mtriple=amdgcn-amd-amdpal -mcpu=gfx900
; LLC: -mtriple=amdgcn-- -mcpu=gfx600

@own = internal addrspace(3) global [5 x i8] poison
@table = addrspace(3) constant [3 x i32] poison
@dynamic = external addrspace(3) global [0 x i64], align 32

define amdgpu_kernel void @k(i8 %a, i64 %b) {
  store volatile i8 %a, ptr addrspace(3) @own
  %x = load volatile i8, ptr addrspace(3) @table
  store volatile i64 %b, ptr addrspace(3) @dynamic
  ret void
}
