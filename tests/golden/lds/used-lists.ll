; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds -amdgpu-lower-module-lds-strategy=module < %s
; Variables that move leave the used lists, and an emptied list goes. The module struct joins
; @llvm.compiler.used. Variables that the pass leaves alone stay listed.
@moved = internal addrspace(3) global i32 poison
@idle = internal addrspace(3) global i32 poison
@unused = internal addrspace(3) global i32 poison
@filled = internal addrspace(3) global i32 7
@fixed = internal addrspace(3) constant i32 poison
@llvm.used = appending global [3 x ptr] [ptr addrspacecast (ptr addrspace(3) @moved to ptr), ptr addrspacecast (ptr addrspace(3) @idle to ptr), ptr @f], section "llvm.metadata"
@llvm.compiler.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(3) @moved to ptr)], section "llvm.metadata"
@last = addrspace(1) global i8 0

define void @f() {
  %a = load i32, ptr addrspace(3) @filled
  %b = load i32, ptr addrspace(3) @fixed
  store i32 %a, ptr addrspace(3) @moved
  ret void
}

define amdgpu_kernel void @k() {
  call void @f()
  ret void
}
