; What is at this offset of the kernarg segment?
;
; Each argument goes at its own alignment, so their order
; decides the gaps. A byref struct lies in the segment
; itself. The runtime's hidden arguments come last.
;
; Flags: -mcpu=gfx942

target triple = "amdgcn-amd-amdhsa"

%Shape = type { i32, i32, double }

define amdgpu_kernel void @scale(
    i8 %mode,
    ptr addrspace(1) %out,
    <3 x float> %factor,
    i16 %count,
    ptr addrspace(4) byref(%Shape) %shape) {
  ret void
}

; It promises not to read the hidden arguments.
define amdgpu_kernel void @clear(
    ptr addrspace(1) %out, i32 %count) #0 {
  ret void
}

attributes #0 = { "amdgpu-no-implicitarg-ptr" }
