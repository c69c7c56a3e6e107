; A kernel's own processor wins over -mcpu, and -mattr goes after its own features.
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+cumode
; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -mattr=-cumode

define amdgpu_kernel void @plain() #0 { ret void }
define amdgpu_kernel void @own_processor() #0 "target-cpu"="gfx1010" { ret void }
define amdgpu_kernel void @cu_mode() #0 "target-features"="+cumode" { ret void }
define amdgpu_kernel void @wave64() #0 "target-features"="+wavefrontsize64" { ret void }

attributes #0 = { "amdgpu-no-implicitarg-ptr" "amdgpu-lds-size"="13000" "amdgpu-flat-work-group-size"="128,128" }
