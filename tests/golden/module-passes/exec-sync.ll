; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250 -passes=amdgpu-lower-exec-sync < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250 -passes=amdgpu-lower-exec-sync,amdgpu-lower-exec-sync,amdgpu-lower-module-lds < %s
; @shared is numbered for the module. @both is copied for the first kernel by name. An array takes several IDs.
@shared = internal addrspace(3) global [2 x target("amdgcn.named.barrier", 0)] poison
@both = internal addrspace(3) global target("amdgcn.named.barrier", 0) poison, align 16
@alone = internal addrspace(3) global { target("amdgcn.named.barrier", 0) } poison
@data = internal addrspace(3) global i32 poison

define void @helper() {
  call void @llvm.amdgcn.s.barrier.join(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @shared, i32 16))
  ret void
}

define amdgpu_kernel void @second() {
  call void @helper()
  call void @llvm.amdgcn.s.barrier.join(ptr addrspace(3) @both)
  call void @llvm.amdgcn.s.barrier.join(ptr addrspace(3) @alone)
  ret void
}

define amdgpu_kernel void @first() {
  call void @helper()
  call void @llvm.amdgcn.s.barrier.join(ptr addrspace(3) @both)
  store i32 0, ptr addrspace(3) @data
  ret void
}
