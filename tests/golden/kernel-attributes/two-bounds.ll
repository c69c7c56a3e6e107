; RUN: opt -S -passes=amdgpu-lower-kernel-attributes < %s
; The attribute needs three numbers.

target triple = "amdgcn-amd-amdhsa"

define void @k(ptr %out) "amdgpu-max-num-workgroups"="1,2" {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret void
}
