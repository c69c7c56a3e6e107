; A kernel reads its work-group size from the implicit
; arguments. Where an attribute fixes the size, the load
; becomes a constant. Each other load has its reason.
;
; Pipeline: amdgpu-lower-kernel-attributes,dce

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @tiled(ptr %out)
    !reqd_work_group_size !0 {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %at.x = getelementptr i8, ptr addrspace(4) %args, i64 12
  %x = load i16, ptr addrspace(4) %at.x
  %at.y = getelementptr i8, ptr addrspace(4) %args, i64 14
  %y = load volatile i16, ptr addrspace(4) %at.y
  %at.rest = getelementptr i8, ptr addrspace(4) %args, i64 18
  %rest = load i16, ptr addrspace(4) %at.rest
  %area = mul i16 %x, %y
  %total = add i16 %area, %rest
  store i16 %total, ptr %out
  ret void
}

define amdgpu_kernel void @any_size(ptr %out) {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %at.x = getelementptr i8, ptr addrspace(4) %args, i64 12
  %x = load i16, ptr addrspace(4) %at.x
  store i16 %x, ptr %out
  ret void
}

!0 = !{i32 16, i32 4, i32 1}
