; RUN: not opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-kernel-attributes < %s
; A number in an attribute has no sign.
define void @f() "amdgpu-max-num-workgroups"="+4,1,1" {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret void
}
