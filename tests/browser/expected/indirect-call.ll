; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%llvm.amdgcn.module.lds.t = type { [16 x i32] }
%llvm.amdgcn.kernel.dispatch.lds.t = type { [64 x i32] }

@handlers = addrspace(1) constant [2 x ptr] [ptr @on_click, ptr @on_key]
@llvm.amdgcn.module.lds = internal addrspace(3) global %llvm.amdgcn.module.lds.t poison, align 16, !absolute_symbol !0
@llvm.compiler.used = appending addrspace(1) global [1 x ptr] [ptr addrspacecast (ptr addrspace(3) @llvm.amdgcn.module.lds to ptr)], section "llvm.metadata"
@llvm.amdgcn.kernel.dispatch.lds = internal addrspace(3) global %llvm.amdgcn.kernel.dispatch.lds.t poison, align 16, !absolute_symbol !1

define void @on_click() {
  store i32 1, ptr addrspace(3) @llvm.amdgcn.module.lds, align 16
  ret void
}

define void @on_key() {
  store i32 1, ptr addrspace(3) @llvm.amdgcn.kernel.dispatch.lds, align 16
  ret void
}

define amdgpu_kernel void @dispatch(ptr %handler) #0 {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.kernel.dispatch.lds) ]
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.module.lds) ]
  call void %handler()
  ret void
}

define amdgpu_kernel void @click() #1 {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.module.lds) ]
  call void @on_click()
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare void @llvm.donothing() #2

attributes #0 = { "amdgpu-lds-size"="320" }
attributes #1 = { "amdgpu-lds-size"="64" }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(none) }

!0 = !{i32 0, i32 1}
!1 = !{i32 64, i32 65}
