; RUN: opt -S -passes=amdgpu-lower-kernel-attributes,dce -debug-pass-manager < %s
; RUN: opt -S '-passes=function(require<domtree>,verify,amdgpu-lower-kernel-attributes,verify),amdgpu-lower-module-lds,dce,amdgpu-lower-module-lds,verify' -debug-pass-manager -disable-output < %s
; RUN: opt -S '-passes=cgscc(function<eager-inv>(require<domtree>,dce),no-op-cgscc),cgscc(dce),invalidate<all>,cgscc(dce)' -debug-pass-manager -disable-output < %s
; RUN: opt -S '-passes=require<domtree>,invalidate<domtree>,require<domtree>,invalidate<all>' -debug-pass-manager -disable-output < %s
; RUN: opt -S '-passes=function(amdgpu-lower-kernel-attributes,dce),cgscc(no-op-cgscc)' -print-before-all -print-after-all -disable-output < %s
; RUN: opt -S '-passes=cgscc(function(amdgpu-lower-kernel-attributes,amdgpu-lower-kernel-attributes),dce),amdgpu-lower-module-lds,amdgpu-lower-module-lds' -print-changed -disable-output < %s
; RUN: opt -S -passes=amdgpu-lower-kernel-attributes,amdgpu-lower-kernel-attributes -print-changed=quiet -disable-output < %s
; RUN: opt -S -passes=amdgpu-lower-kernel-attributes,dce -print-after=dce -print-module-scope -disable-output < %s
; The new manager skips an optnone kernel, and keeps an analysis until a pass fails to preserve it.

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
