; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%llvm.amdgcn.module.lds.t = type { [16 x i32] }
%llvm.amdgcn.kernel.blur.lds.t = type { [32 x float], [24 x float], [7 x i64] }
%llvm.amdgcn.kernel.sharpen.lds.t = type { [24 x float], [7 x i64] }
%llvm.amdgcn.kernel.histogram.lds.t = type { [36 x i16] }

@llvm.amdgcn.module.lds = internal addrspace(3) global %llvm.amdgcn.module.lds.t poison, align 16, !absolute_symbol !0
@llvm.compiler.used = appending addrspace(1) global [1 x ptr] [ptr addrspacecast (ptr addrspace(3) @llvm.amdgcn.module.lds to ptr)], section "llvm.metadata"
@llvm.amdgcn.kernel.blur.lds = internal addrspace(3) global %llvm.amdgcn.kernel.blur.lds.t poison, align 16, !absolute_symbol !1
@llvm.amdgcn.kernel.sharpen.lds = internal addrspace(3) global %llvm.amdgcn.kernel.sharpen.lds.t poison, align 16, !absolute_symbol !1
@llvm.amdgcn.kernel.histogram.lds = internal addrspace(3) global %llvm.amdgcn.kernel.histogram.lds.t poison, align 16, !absolute_symbol !1
@llvm.amdgcn.lds.offset.table = internal addrspace(4) constant [2 x [2 x i32]] [[2 x i32] [i32 ptrtoint (ptr addrspace(3) getelementptr inbounds (%llvm.amdgcn.kernel.blur.lds.t, ptr addrspace(3) @llvm.amdgcn.kernel.blur.lds, i32 0, i32 2) to i32), i32 ptrtoint (ptr addrspace(3) getelementptr inbounds (%llvm.amdgcn.kernel.blur.lds.t, ptr addrspace(3) @llvm.amdgcn.kernel.blur.lds, i32 0, i32 1) to i32)], [2 x i32] [i32 ptrtoint (ptr addrspace(3) getelementptr inbounds (%llvm.amdgcn.kernel.sharpen.lds.t, ptr addrspace(3) @llvm.amdgcn.kernel.sharpen.lds, i32 0, i32 1) to i32), i32 ptrtoint (ptr addrspace(3) @llvm.amdgcn.kernel.sharpen.lds to i32)]]

define void @count(i32 %i) {
  %p = getelementptr i32, ptr addrspace(3) @llvm.amdgcn.module.lds, i32 %i
  store i32 1, ptr addrspace(3) %p, align 4
  ret void
}

define void @weigh(float %w) {
  %1 = call i32 @llvm.amdgcn.lds.kernel.id()
  %weights = getelementptr inbounds [2 x [2 x i32]], ptr addrspace(4) @llvm.amdgcn.lds.offset.table, i32 0, i32 %1, i32 1
  %2 = load i32, ptr addrspace(4) %weights, align 4
  %weights2 = inttoptr i32 %2 to ptr addrspace(3)
  store float %w, ptr addrspace(3) %weights2, align 4
  %carry = getelementptr inbounds [2 x [2 x i32]], ptr addrspace(4) @llvm.amdgcn.lds.offset.table, i32 0, i32 %1, i32 0
  %3 = load i32, ptr addrspace(4) %carry, align 4
  %carry1 = inttoptr i32 %3 to ptr addrspace(3)
  store i64 0, ptr addrspace(3) %carry1, align 8
  ret void
}

define void @fill_tile(float %x) {
  store float %x, ptr addrspace(3) @llvm.amdgcn.kernel.blur.lds, align 16
  ret void
}

define amdgpu_kernel void @blur(float %x) #0 !llvm.amdgcn.lds.kernel.id !2 {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.kernel.blur.lds) ], !alias.scope !3, !noalias !6
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.module.lds) ]
  call void @count(i32 0)
  call void @weigh(float %x)
  call void @fill_tile(float %x)
  ret void
}

define amdgpu_kernel void @sharpen(float %x) #1 !llvm.amdgcn.lds.kernel.id !9 {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.kernel.sharpen.lds) ], !alias.scope !10, !noalias !13
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.module.lds) ]
  call void @count(i32 1)
  call void @weigh(float %x)
  ret void
}

define amdgpu_kernel void @histogram() #2 {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.kernel.histogram.lds) ]
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.module.lds) ]
  call void @count(i32 2)
  store i16 0, ptr addrspace(3) @llvm.amdgcn.kernel.histogram.lds, align 16
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare void @llvm.donothing() #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.lds.kernel.id() #4

attributes #0 = { "amdgpu-lds-size"="344" }
attributes #1 = { "amdgpu-lds-size"="216" }
attributes #2 = { "amdgpu-lds-size"="136" }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #4 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{i32 0, i32 1}
!1 = !{i32 64, i32 65}
!2 = !{i32 0}
!3 = !{!4}
!4 = distinct !{!4, !5}
!5 = distinct !{!5}
!6 = !{!7, !8}
!7 = distinct !{!7, !5}
!8 = distinct !{!8, !5}
!9 = !{i32 1}
!10 = !{!11}
!11 = distinct !{!11, !12}
!12 = distinct !{!12}
!13 = !{!14}
!14 = distinct !{!14, !12}
