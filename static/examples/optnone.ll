; Two kernels alike, but one is optnone, as -O0 makes it.
;
; To the new manager this is a function pass, so it skips
; @debug. To the legacy manager it is a module pass, which
; nothing skips. Flip Legacy | New, and watch the Diff.
;
; Pipeline: amdgpu-lower-kernel-attributes

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @release(ptr %out)
    !reqd_work_group_size !0 {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %at = getelementptr i8, ptr addrspace(4) %args, i64 12
  %size = load i16, ptr addrspace(4) %at
  store i16 %size, ptr %out
  ret void
}

define amdgpu_kernel void @debug(ptr %out) noinline optnone
    !reqd_work_group_size !0 {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %at = getelementptr i8, ptr addrspace(4) %args, i64 12
  %size = load i16, ptr addrspace(4) %at
  store i16 %size, ptr %out
  ret void
}

!0 = !{i32 64, i32 1, i32 1}
