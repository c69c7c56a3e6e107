; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @tiled(ptr %out) !reqd_work_group_size !0 {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %at.y = getelementptr i8, ptr addrspace(4) %args, i64 14
  %y = load volatile i16, ptr addrspace(4) %at.y, align 2
  %at.rest = getelementptr i8, ptr addrspace(4) %args, i64 18
  %rest = load i16, ptr addrspace(4) %at.rest, align 2
  %area = mul i16 16, %y
  %total = add i16 %area, %rest
  store i16 %total, ptr %out, align 2
  ret void
}

define amdgpu_kernel void @any_size(ptr %out) {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %at.x = getelementptr i8, ptr addrspace(4) %args, i64 12
  %x = load i16, ptr addrspace(4) %at.x, align 2
  store i16 %x, ptr %out, align 2
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #0

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{i32 16, i32 4, i32 1}
