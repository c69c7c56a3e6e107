; Named barriers take no LDS.
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250

@gates = internal addrspace(3) global [2 x target("amdgcn.named.barrier", 0)] poison
@data = internal addrspace(3) global [6 x i32] poison

define amdgpu_kernel void @k() "amdgpu-no-implicitarg-ptr" {
  store volatile i32 1, ptr addrspace(3) @data
  call void @llvm.amdgcn.s.barrier.join(ptr addrspace(3) @gates)
  ret void
}
