; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=always-inline < %s
; Pruned branches, folded switches, and bodies with no, one or several returns.
declare void @use(i32)

define internal i32 @pruned(i32 %x, i1 %c) alwaysinline {
entry:
  switch i32 %x, label %a [ i32 1, label %b
                            i32 2, label %d
                            i32 3, label %merge
                            i32 4, label %e ]
a:
  br i1 %c, label %dead, label %merge
dead:
  br i1 %c, label %dead2, label %merge
dead2:
  br label %merge
b:
  br label %merge
d:
  br label %merge
e:
  br i1 %c, label %merge, label %b
merge:
  %p = phi i32 [ 0, %dead ], [ 6, %dead2 ], [ 1, %e ], [ 2, %a ], [ 3, %b ], [ 4, %d ], [ 5, %entry ]
  ret i32 %p
}
define internal i32 @late(i32 %x, i32 %y) alwaysinline {
entry:
  %same = icmp eq i32 %x, %y
  br i1 %same, label %yes, label %no
yes:
  switch i32 %x, label %out [ i32 1, label %out
                              i32 2, label %two ], !prof !0
two:
  ret i32 2
no:
  call void @use(i32 %y)
  br label %out
out:
  %r = phi i32 [ 7, %yes ], [ 7, %yes ], [ %y, %no ]
  ret i32 %r
}
define internal i32 @sum(i32 %n) alwaysinline {
  br label %loop
loop:
  %i = phi i32 [ 0, %0 ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %i
}
define internal i32 @agree(i1 %c, i32 %x) alwaysinline {
  br i1 %c, label %a, label %b
a:
  ret i32 %x
b:
  ret i32 %x
}
define internal i32 @never() alwaysinline {
  unreachable
}
define i32 @k(i32 %n, i1 %c) {
entry:
  %a = call i32 @pruned(i32 %n, i1 false)
  %b = call i32 @pruned(i32 4, i1 true)
  %same = call i32 @late(i32 %a, i32 %a)
  %other = call i32 @late(i32 %b, i32 %same)
  %s = call i32 @sum(i32 %other)
  %t = call i32 @agree(i1 %c, i32 %s)
  br i1 %c, label %stop, label %end
stop:
  %u = call i32 @never()
  br label %end
end:
  %r = phi i32 [ %t, %entry ], [ %u, %stop ]
  ret i32 %r
}
!0 = !{!"branch_weights", i32 5, i32 7, i32 11}
