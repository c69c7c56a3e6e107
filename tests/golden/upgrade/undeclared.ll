; RUN: opt -S < %s
; Intrinsics that are only called are declared in order of name, newest call first.

define void @all(i32 %n, i64 %wide, ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %a = call i32 @llvm.umax(i32 %n, i32 %id)
  %b = call i64 @llvm.umax(i64 %wide, i64 1)
  %c = call i32 @llvm.ctlz.i32(i32 %a)
  %d = call i32 @llvm.ctlz.i32(i32 %c)
  %e = call i32 @llvm.flt.rounds()
  %f = call i32 @llvm.smin.i32(i32 %d, i32 %e)
  %g = call i32 @llvm.smin(i32 %d, i32 %f)
  ret void
}

declare i32 @llvm.smin.i32(i32, i32)
