; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=atomic-expand < %s
; An atomic that is aligned below its size has no library call to become.
define i64 @f(ptr addrspace(1) %p) {
  %r = load atomic i64, ptr addrspace(1) %p monotonic, align 4
  ret i64 %r
}
