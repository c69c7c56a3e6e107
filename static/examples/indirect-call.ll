; The pass cannot tell where an indirect call goes, so it
; assumes any function whose address is taken. @dispatch
; pays for both buffers, whichever handler it is given.
;
; Change @on_key to null in @handlers, and it pays for one.

target triple = "amdgcn-amd-amdhsa"

@clicks = addrspace(3) global [16 x i32] poison
@keys = addrspace(3) global [64 x i32] poison

@handlers = addrspace(1) constant [2 x ptr]
  [ptr @on_click, ptr @on_key]

define void @on_click() {
  store i32 1, ptr addrspace(3) @clicks
  ret void
}

define void @on_key() {
  store i32 1, ptr addrspace(3) @keys
  ret void
}

define amdgpu_kernel void @dispatch(ptr %handler) {
  call void %handler()
  ret void
}

; A direct call brings in only what it reaches.
define amdgpu_kernel void @click() {
  call void @on_click()
  ret void
}
