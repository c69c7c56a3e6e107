; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942
; LLC: -O2 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942
; Inlining comes first, so each kernel pays only for the branch that it takes, and owns the helper's alloca.

@small = internal addrspace(3) global [4 x i32] poison
@large = internal addrspace(3) global [100 x i32] poison

define internal void @helper(i1 %wide, i32 %i) alwaysinline {
  %scratch = alloca [3 x { i32, i16 }], addrspace(5)
  %slot = getelementptr inbounds [3 x { i32, i16 }], ptr addrspace(5) %scratch, i32 0, i32 %i
  store i32 %i, ptr addrspace(5) %slot
  %v = load i32, ptr addrspace(5) %scratch
  br i1 %wide, label %many, label %few
many:
  store volatile i32 %v, ptr addrspace(3) @large
  ret void
few:
  store volatile i32 %v, ptr addrspace(3) @small
  ret void
}

define amdgpu_kernel void @narrow(i32 %i) "amdgpu-flat-work-group-size"="1,64" {
  call void @helper(i1 false, i32 %i)
  ret void
}

define amdgpu_kernel void @wide(i32 %i) "amdgpu-flat-work-group-size"="1,64" {
  call void @helper(i1 true, i32 %i)
  ret void
}
