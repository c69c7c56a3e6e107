; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -passes=amdgpu-remove-incompatible-functions < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -passes=amdgpu-remove-incompatible-functions < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx9-generic -passes=amdgpu-remove-incompatible-functions < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-remove-incompatible-functions < %s
; A function that asks for too much becomes null wherever it was named. Declarations stay.
@table = constant [2 x ptr] [ptr @dot, ptr @narrow]

declare void @elsewhere() "target-features"="+gfx11-insts"

define void @dot() "target-features"="+dot1-insts" {
  ret void
}

define void @narrow() "target-features"="+wavefrontsize32" {
  ret void
}

define void @own_processor() "target-cpu"="gfx1100" "target-features"="+gfx11-insts" {
  ret void
}

define amdgpu_kernel void @k() {
  call void @dot()
  ret void
}

!listed = !{!0}
!0 = !{ptr @dot}
