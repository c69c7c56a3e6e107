; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds -amdgpu-lower-module-lds-strategy=table < %s
; "amdgpu-no-lds-kernel-id" goes from a kernel with an ID and all that it calls. After an unknown call
; it also goes from functions that outside code may enter, which @hidden is not.
@v = internal addrspace(3) global i32 poison

define internal void @user() #0 {
  %scratch = alloca i32, addrspace(5)
  store i32 1, ptr addrspace(3) @v
  ret void
}

define void @exported() #0 {
  ret void
}

define internal void @hidden() #0 {
  ret void
}

define amdgpu_kernel void @needs_id(ptr %target) #0 {
  call void @user()
  call void %target()
  ret void
}

define amdgpu_kernel void @needs_none() #0 {
  call void @hidden()
  ret void
}

attributes #0 = { nounwind "amdgpu-no-lds-kernel-id" }
