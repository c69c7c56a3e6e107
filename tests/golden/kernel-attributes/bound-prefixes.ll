; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-kernel-attributes < %s
; A prefix gives the base of a number in an attribute.
define void @f() "amdgpu-max-num-workgroups"="0B11,0X10,010" {
  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %x.at = getelementptr i8, ptr addrspace(4) %args, i64 0
  %x = load i32, ptr addrspace(4) %x.at
  %y.at = getelementptr i8, ptr addrspace(4) %args, i64 4
  %y = load i32, ptr addrspace(4) %y.at
  %z.at = getelementptr i8, ptr addrspace(4) %args, i64 8
  %z = load i32, ptr addrspace(4) %z.at
  ret void
}
