; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%llvm.amdgcn.kernel.small.lds.t = type { [3 x i32] }
%llvm.amdgcn.kernel.large.lds.t = type { [64 x float] }

@llvm.amdgcn.kernel.small.lds = internal addrspace(3) global %llvm.amdgcn.kernel.small.lds.t poison, align 16, !absolute_symbol !0
@llvm.amdgcn.kernel.large.lds = internal addrspace(3) global %llvm.amdgcn.kernel.large.lds.t poison, align 16, !absolute_symbol !0
@llvm.amdgcn.large.dynlds = external addrspace(3) global [0 x i8], align 8, !absolute_symbol !1
@llvm.amdgcn.small.dynlds = external addrspace(3) global [0 x i8], align 8, !absolute_symbol !2
@llvm.amdgcn.dynlds.offset.table = internal addrspace(4) constant [2 x i32] [i32 ptrtoint (ptr addrspace(3) @llvm.amdgcn.large.dynlds to i32), i32 ptrtoint (ptr addrspace(3) @llvm.amdgcn.small.dynlds to i32)]

define void @spill(i32 %i, i64 %x) {
  %1 = call i32 @llvm.amdgcn.lds.kernel.id()
  %scratch = getelementptr inbounds [2 x i32], ptr addrspace(4) @llvm.amdgcn.dynlds.offset.table, i32 0, i32 %1
  %2 = load i32, ptr addrspace(4) %scratch, align 4
  %scratch1 = inttoptr i32 %2 to ptr addrspace(3)
  %p = getelementptr i64, ptr addrspace(3) %scratch1, i32 %i
  store i64 %x, ptr addrspace(3) %p, align 8
  ret void
}

define amdgpu_kernel void @small(i64 %x) #0 !llvm.amdgcn.lds.kernel.id !3 {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.small.dynlds) ]
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.kernel.small.lds) ]
  store i32 0, ptr addrspace(3) @llvm.amdgcn.kernel.small.lds, align 16
  call void @spill(i32 0, i64 %x)
  ret void
}

define amdgpu_kernel void @large(i64 %x) #1 !llvm.amdgcn.lds.kernel.id !4 {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.large.dynlds) ]
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.kernel.large.lds) ]
  store float 0.000000e+00, ptr addrspace(3) @llvm.amdgcn.kernel.large.lds, align 16
  call void @spill(i32 1, i64 %x)
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare void @llvm.donothing() #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.lds.kernel.id() #3

attributes #0 = { "amdgpu-lds-size"="16,16" }
attributes #1 = { "amdgpu-lds-size"="256,256" }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{i32 0, i32 1}
!1 = !{i32 256, i32 257}
!2 = !{i32 16, i32 17}
!3 = !{i32 1}
!4 = !{i32 0}
