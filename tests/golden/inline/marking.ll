; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-always-inline < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-always-inline,always-inline < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -bugpoint-enable-legacy-pm -amdgpu-always-inline -debug-pass=Structure < %s
; RUN: opt -S -mtriple=r600 -passes=amdgpu-always-inline,always-inline < %s
; Aliases, users of region memory, and a target that cannot make calls.
@gds = addrspace(2) global i32 poison
@lds = addrspace(3) global i32 poison
@hidden = internal alias void (), ptr @plain
@second = internal alias void (), ptr @hidden
@public = alias void (), ptr @plain

define internal void @region() noinline {
  store i32 1, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @gds, i32 2)
  ret void
}
define void @middle() {
  call void @region()
  ret void
}
define void @plain() {
  store i32 2, ptr addrspace(3) @lds
  ret void
}
define void @apart() noinline {
  ret void
}
define amdgpu_kernel void @k() {
  store i32 0, ptr addrspace(2) @gds
  call void @middle()
  call void @second()
  call void @public()
  call void @apart()
  ret void
}
