; RUN: opt -S -bugpoint-enable-legacy-pm -amdgpu-lower-kernel-attributes -dce -debug-pass=Structure < %s
; RUN: opt -S -dce -amdgpu-lower-module-lds -domtree -dce -domtree -amdgpu-lower-kernel-attributes -dce -debug-pass=Structure -disable-output < %s
; RUN: opt -S -bugpoint-enable-legacy-pm -amdgpu-lower-kernel-attributes -domtree -dce -amdgpu-lower-module-lds -debug-pass=Executions -disable-output < %s
; RUN: opt -S -bugpoint-enable-legacy-pm -debug-pass=Arguments -disable-output < %s
; RUN: opt -S -bugpoint-enable-legacy-pm -amdgpu-lower-kernel-attributes -dce -print-before-all -print-after-all -disable-output < %s
; The legacy manager runs the kernel attributes as a module pass, so it folds in an optnone kernel too.

target triple = "amdgcn-amd-amdhsa"

@tile = addrspace(3) global i32 poison

define amdgpu_kernel void @fast(ptr %out) !reqd_work_group_size !0 {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 12
  %size = load i16, ptr addrspace(4) %size.ptr
  store volatile i16 %size, ptr %out
  store i32 0, ptr addrspace(3) @tile
  ret void
}

define amdgpu_kernel void @slow(ptr %out) noinline optnone !reqd_work_group_size !0 {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %size.ptr = getelementptr inbounds i8, ptr addrspace(4) %args, i64 12
  %size = load i16, ptr addrspace(4) %size.ptr
  store volatile i16 %size, ptr %out
  ret void
}

!0 = !{i32 8, i32 16, i32 2}
