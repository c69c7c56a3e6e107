; LLC: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a
; A scope of another GPU target, on an atomic and on a fence, and an address space that cannot be ordered.
; Private memory needs no scope.
define void @foreign(ptr addrspace(1) %p, ptr addrspace(5) %stack) {
  %sum = atomicrmw add ptr addrspace(1) %p, i32 1 syncscope("device") monotonic
  %own = atomicrmw add ptr addrspace(5) %stack, i32 1 syncscope("device") monotonic
  fence syncscope("device") release
  ret void
}

define i32 @constant(ptr addrspace(4) %p) {
  %r = load atomic i32, ptr addrspace(4) %p acquire, align 4
  ret i32 %r
}
