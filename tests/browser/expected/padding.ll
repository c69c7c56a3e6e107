; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%llvm.amdgcn.kernel.shade.lds.t = type { [5 x float], [3 x i8], i8, [8 x i8], [5 x float], [12 x i8], [3 x i32] }

@llvm.amdgcn.kernel.shade.lds = internal addrspace(3) global %llvm.amdgcn.kernel.shade.lds.t poison, align 16, !absolute_symbol !0

define amdgpu_kernel void @shade(float %x) #0 {
  store float %x, ptr addrspace(3) getelementptr inbounds (%llvm.amdgcn.kernel.shade.lds.t, ptr addrspace(3) @llvm.amdgcn.kernel.shade.lds, i32 0, i32 4), align 16, !alias.scope !1, !noalias !4
  store float %x, ptr addrspace(3) @llvm.amdgcn.kernel.shade.lds, align 16, !alias.scope !9, !noalias !10
  store i32 0, ptr addrspace(3) getelementptr inbounds (%llvm.amdgcn.kernel.shade.lds.t, ptr addrspace(3) @llvm.amdgcn.kernel.shade.lds, i32 0, i32 6), align 16, !alias.scope !11, !noalias !12
  store i8 0, ptr addrspace(3) getelementptr inbounds (%llvm.amdgcn.kernel.shade.lds.t, ptr addrspace(3) @llvm.amdgcn.kernel.shade.lds, i32 0, i32 1), align 4, !alias.scope !13, !noalias !14
  store i8 1, ptr addrspace(3) getelementptr inbounds (%llvm.amdgcn.kernel.shade.lds.t, ptr addrspace(3) @llvm.amdgcn.kernel.shade.lds, i32 0, i32 2), align 1, !alias.scope !15, !noalias !16
  ret void
}

attributes #0 = { "amdgpu-lds-size"="76" }

!0 = !{i32 0, i32 1}
!1 = !{!2}
!2 = distinct !{!2, !3}
!3 = distinct !{!3}
!4 = !{!5, !6, !7, !8}
!5 = distinct !{!5, !3}
!6 = distinct !{!6, !3}
!7 = distinct !{!7, !3}
!8 = distinct !{!8, !3}
!9 = !{!5}
!10 = !{!6, !7, !8, !2}
!11 = !{!7}
!12 = !{!5, !6, !8, !2}
!13 = !{!8}
!14 = !{!5, !6, !7, !2}
!15 = !{!6}
!16 = !{!5, !7, !8, !2}
