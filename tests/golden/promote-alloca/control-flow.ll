; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-promote-alloca-to-vector < %s
; Where the phis go, and what they are called.

define i32 @nested_loops(i32 %n, i1 %again) {
entry:
  %sums = alloca [4 x i32], addrspace(5)
  br label %outer
outer:
  br label %inner
inner:
  %i = phi i32 [ 0, %outer ], [ %next, %latch ]
  %at = getelementptr i32, ptr addrspace(5) %sums, i32 %i
  %old = load i32, ptr addrspace(5) %at
  %odd = trunc i32 %old to i1
  br i1 %odd, label %bump, label %latch
bump:
  store i32 %n, ptr addrspace(5) %at
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %inner, label %after
after:
  br i1 %again, label %outer, label %exit
exit:
  %result = load i32, ptr addrspace(5) %sums
  ret i32 %result
}

define i32 @irreducible(i32 %way, i1 %c) {
entry:
  %pair = alloca [2 x i32], addrspace(5)
  switch i32 %way, label %left [ i32 1, label %right
                                 i32 2, label %right ]
left:
  store i32 1, ptr addrspace(5) %pair
  br i1 %c, label %right, label %exit
right:
  br i1 %c, label %left, label %exit
dead:
  br label %exit
exit:
  %result = load i32, ptr addrspace(5) %pair
  ret i32 %result
}

define i32 @phi_already_there(i1 %c, <2 x i32> %a, <2 x i32> %b) {
entry:
  %pair = alloca [2 x i32], addrspace(5)
  store <2 x i32> %a, ptr addrspace(5) %pair
  br i1 %c, label %other, label %exit
other:
  store <2 x i32> %b, ptr addrspace(5) %pair
  br label %exit
exit:
  %mine = phi <2 x i32> [ %a, %entry ], [ %b, %other ]
  %result = load i32, ptr addrspace(5) %pair
  ret i32 %result
}
