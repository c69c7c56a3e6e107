; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%Hit = type { float, i16 }

define amdgpu_kernel void @trace(i32 %i) #0 {
  %hits = alloca [5 x %Hit], align 8, addrspace(5)
  %p = getelementptr inbounds %Hit, ptr addrspace(5) %hits, i32 %i
  store float 1.000000e+00, ptr addrspace(5) %p, align 4
  ret void
}

define amdgpu_kernel void @bounded(i32 %i) #1 {
  %rgba = alloca [4 x float], align 4, addrspace(5)
  %hits = alloca [5 x %Hit], align 8, addrspace(5)
  %p = getelementptr inbounds %Hit, ptr addrspace(5) %hits, i32 %i
  store float 1.000000e+00, ptr addrspace(5) %p, align 4
  %q = getelementptr float, ptr addrspace(5) %rgba, i32 %i
  store float 1.000000e+00, ptr addrspace(5) %q, align 4
  ret void
}

attributes #0 = { "target-cpu"="gfx1100" }
attributes #1 = { "amdgpu-flat-work-group-size"="1,64" "target-cpu"="gfx1100" }
