; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%llvm.amdgcn.kernel.sort.lds.t = type { [8191 x i32], [4 x i8], [8191 x float], [4 x i8], [2 x i32] }

@llvm.amdgcn.kernel.sort.lds = internal addrspace(3) global %llvm.amdgcn.kernel.sort.lds.t poison, align 16, !absolute_symbol !0

define amdgpu_kernel void @sort(i32 %key, float %value) #0 {
  store i32 %key, ptr addrspace(3) @llvm.amdgcn.kernel.sort.lds, align 16, !alias.scope !1, !noalias !4
  store float %value, ptr addrspace(3) getelementptr inbounds (%llvm.amdgcn.kernel.sort.lds.t, ptr addrspace(3) @llvm.amdgcn.kernel.sort.lds, i32 0, i32 2), align 16, !alias.scope !7, !noalias !8
  store i32 0, ptr addrspace(3) getelementptr inbounds (%llvm.amdgcn.kernel.sort.lds.t, ptr addrspace(3) @llvm.amdgcn.kernel.sort.lds, i32 0, i32 4), align 16, !alias.scope !9, !noalias !10
  ret void
}

attributes #0 = { "amdgpu-lds-size"="65544" "target-cpu"="gfx942" }

!0 = !{i32 0, i32 1}
!1 = !{!2}
!2 = distinct !{!2, !3}
!3 = distinct !{!3}
!4 = !{!5, !6}
!5 = distinct !{!5, !3}
!6 = distinct !{!6, !3}
!7 = !{!6}
!8 = !{!5, !2}
!9 = !{!5}
!10 = !{!2, !6}
