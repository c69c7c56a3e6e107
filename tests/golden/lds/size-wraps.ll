; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-module-lds < %s
; LLVM counts a frame in 32 bits, so 8 GiB and 32 bytes come out as 32 bytes.
@huge = internal addrspace(3) global [8589934624 x i8] poison

define amdgpu_kernel void @k() {
  store i8 0, ptr addrspace(3) @huge
  ret void
}
