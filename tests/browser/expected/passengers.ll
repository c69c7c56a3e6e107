; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%llvm.amdgcn.module.lds.t = type { [6144 x float], [512 x float] }

@llvm.amdgcn.module.lds = internal addrspace(3) global %llvm.amdgcn.module.lds.t poison, align 16, !absolute_symbol !0
@llvm.compiler.used = appending addrspace(1) global [1 x ptr] [ptr addrspacecast (ptr addrspace(3) @llvm.amdgcn.module.lds to ptr)], section "llvm.metadata"

define void @add(float %x) #0 {
  store float %x, ptr addrspace(3) getelementptr inbounds (%llvm.amdgcn.module.lds.t, ptr addrspace(3) @llvm.amdgcn.module.lds, i32 0, i32 1), align 16, !noalias !1
  ret void
}

define void @stage(float %x) #0 {
  store float %x, ptr addrspace(3) @llvm.amdgcn.module.lds, align 16, !noalias !10
  ret void
}

define amdgpu_kernel void @reduce(float %x) #1 {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.module.lds) ], !noalias !15
  call void @add(float %x)
  ret void
}

define amdgpu_kernel void @multiply(float %x) #1 {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.module.lds) ], !alias.scope !16, !noalias !17
  call void @stage(float %x)
  call void @add(float %x)
  ret void
}

define amdgpu_kernel void @convolve(float %x) #1 {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.module.lds) ]
  call void @stage(float %x)
  call void @add(float %x)
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare void @llvm.donothing() #2

attributes #0 = { "target-cpu"="gfx942" }
attributes #1 = { "amdgpu-flat-work-group-size"="256,256" "amdgpu-lds-size"="26624" "target-cpu"="gfx942" }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(none) }

!0 = !{i32 0, i32 1}
!1 = !{!2, !4, !6, !8}
!2 = distinct !{!2, !3}
!3 = distinct !{!3}
!4 = distinct !{!4, !5}
!5 = distinct !{!5}
!6 = distinct !{!6, !7}
!7 = distinct !{!7}
!8 = distinct !{!8, !9}
!9 = distinct !{!9}
!10 = !{!11, !12, !13, !14}
!11 = distinct !{!11, !3}
!12 = distinct !{!12, !5}
!13 = distinct !{!13, !7}
!14 = distinct !{!14, !9}
!15 = !{!13, !14}
!16 = !{!8}
!17 = !{!14}
