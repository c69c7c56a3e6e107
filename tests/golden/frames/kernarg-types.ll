; Every kind of explicit argument, with and without hidden ones after it.
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803

%pair = type { i8, double }
%packed = type <{ i8, i64 }>

define amdgpu_kernel void @scalars(i1 %a, i16 %b, i8 %c, i64 %d, half %e, i24 %f, i128 %g) { ret void }
define amdgpu_kernel void @vectors(i8 %a, <3 x i32> %b, <2 x i8> %c, <16 x float> %d, <5 x i16> %e) #0 { ret void }
define amdgpu_kernel void @aggregates(i8 %a, %pair %b, %packed %c, [3 x i16] %d, {} %e, i8 %f) #0 { ret void }
define amdgpu_kernel void @pointers(ptr %a, ptr addrspace(3) %b, ptr addrspace(1) %c, ptr addrspace(5) %d) { ret void }
define amdgpu_kernel void @by_ref(i8 %a, ptr addrspace(4) byref(%pair) %b, ptr addrspace(4) byref(i32) align 256 %c,
                                  ptr addrspace(4) byref(ptr addrspace(3)) %d) { ret void }
define amdgpu_kernel void @nothing() #0 { ret void }
define amdgpu_kernel void @opencl(ptr addrspace(4) %a, ptr addrspace(4) %b, ptr addrspace(1) %c, ptr addrspace(1) %d) #0
    !kernel_arg_base_type !{!"image2d_t", !"sampler_t", !"queue_t", !"int"}
    !kernel_arg_type_qual !{!"", !"", !"", !"pipe"} { ret void }

attributes #0 = { "amdgpu-no-implicitarg-ptr" }
