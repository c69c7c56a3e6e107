; These kernels declare no LDS. Why do they have some?
;
; At -O2, llc moves a private array that cannot become a
; vector to LDS, with one copy for each work-item that a
; work-group may have. A launch bound makes that smaller.
; Compare -O0 with -O2.
;
; Flags: -mcpu=gfx1100

target triple = "amdgcn-amd-amdhsa"

%Hit = type { float, i16 }

define amdgpu_kernel void @trace(i32 %i) {
  %hits = alloca [5 x %Hit], addrspace(5)
  %p = getelementptr inbounds %Hit,
      ptr addrspace(5) %hits, i32 %i
  store float 1.0, ptr addrspace(5) %p
  ret void
}

define amdgpu_kernel void @bounded(i32 %i) #0 {
  %rgba = alloca [4 x float], addrspace(5)
  %hits = alloca [5 x %Hit], addrspace(5)
  %p = getelementptr inbounds %Hit,
      ptr addrspace(5) %hits, i32 %i
  store float 1.0, ptr addrspace(5) %p
  %q = getelementptr float, ptr addrspace(5) %rgba, i32 %i
  store float 1.0, ptr addrspace(5) %q
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,64" }
