; The LDS pass leaves a shader alone, so the order of selection decides its padding. Dead uses take nothing.
; LLC: -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030

@a = internal addrspace(3) global i8 poison
@b = internal addrspace(3) global i16 poison
@c = internal addrspace(3) global i64 poison
@d = internal addrspace(3) global [3 x i8] poison
@unread = internal addrspace(3) global [64 x i8] poison

define amdgpu_cs void @one_block() {
  store volatile i8 1, ptr addrspace(3) @a
  store volatile i8 2, ptr addrspace(3) @b
  store volatile i8 3, ptr addrspace(3) @c
  %dead = load i8, ptr addrspace(3) @unread
  ret void
}

define amdgpu_cs void @three_blocks(i1 inreg %flag) {
entry:
  store volatile i8 1, ptr addrspace(3) @a
  br i1 %flag, label %middle, label %last
last:
  %p = phi ptr addrspace(3) [ @d, %middle ], [ @a, %entry ]
  store volatile i8 2, ptr addrspace(3) %p
  store volatile i8 2, ptr addrspace(3) @b
  ret void
middle:
  store volatile i8 3, ptr addrspace(3) @c
  br label %last
never:
  store volatile i8 4, ptr addrspace(3) @unread
  ret void
}
