;; accept
define i32 @loop(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %head ]
  %same = phi i32 [ %n, %entry ], [ %same, %head ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %head
exit:
  ret i32 %next
dead:
  %a = add i32 %b, %a
  %b = add i32 %a, %next
  br label %dead
}
;; refuse Instruction does not dominate all uses!
define i32 @later() {
  %a = add i32 %b, 1
  %b = add i32 2, 1
  ret i32 %a
}
;; refuse Instruction does not dominate all uses!
define i32 @one_arm(i1 %c) {
  br i1 %c, label %then, label %join
then:
  %a = add i32 2, 1
  br label %join
join:
  ret i32 %a
}
;; refuse Instruction does not dominate all uses!
define i32 @from_dead_code() {
  ret i32 %a
dead:
  %a = add i32 2, 1
  unreachable
}
;; refuse Instruction does not dominate all uses!
define i32 @earlier_phi() {
entry:
  br label %join
join:
  %a = phi i32 [ 0, %entry ]
  %b = phi i32 [ %a, %entry ]
  ret i32 %b
}
;; refuse Only PHI nodes may reference their own value!
define i32 @f() {
  %a = add i32 %a, 1
  ret i32 %a
}
;; refuse Entry block to function must not have predecessors!
define void @f() {
entry:
  br label %entry
}
;; refuse PHINode should have one entry for each predecessor of its parent basic block!
define i32 @f(i1 %c) {
entry:
  br i1 %c, label %join, label %join
join:
  %a = phi i32 [ 0, %entry ]
  ret i32 %a
}
;; refuse PHI node has multiple entries for the same basic block with different incoming values!
define i32 @f(i1 %c) {
entry:
  br i1 %c, label %join, label %join
join:
  %a = phi i32 [ 0, %entry ], [ 1, %entry ]
  ret i32 %a
}
;; refuse PHI node entries do not match predecessors!
define i32 @f() {
  br label %join
join:
  %a = phi i32 [ 0, %join ]
  ret i32 %a
}
;; refuse PHI nodes not grouped at top of basic block!
define i32 @f() {
entry:
  br label %join
join:
  %a = add i32 1, 2
  %b = phi i32 [ 0, %entry ]
  ret i32 %b
}
;; accept
declare i32 @g()
define i32 @invoke_into_a_loop() personality ptr @g {
entry:
  %a = invoke i32 @g() to label %head unwind label %pad
head:
  %b = phi i32 [ %a, %entry ], [ %c, %head ]
  %c = add i32 %a, %b
  br label %head
pad:
  %e = landingpad i32 cleanup
  resume i32 %e
}
;; refuse Instruction does not dominate all uses!
declare i32 @g()
define i32 @invoke_result_after_unwinding() personality ptr @g {
  %a = invoke i32 @g() to label %join unwind label %pad
pad:
  %e = landingpad i32 cleanup
  br label %join
join:
  ret i32 %a
}
;; refuse The unwind destination does not have an exception handling instruction!
declare void @g()
define void @f() personality ptr @g {
  invoke void @g() to label %a unwind label %b
a:
  ret void
b:
  ret void
}
;; refuse ResumeInst needs to be in a function with a personality.
define void @f() { resume i32 0 }
;; refuse blockaddress may not be used with the entry block!
define ptr @f() {
entry:
  ret ptr blockaddress(@f, %entry)
}
;; refuse Cannot mix controlled and uncontrolled convergence in the same function.
define void @f() convergent {
  %t = call token @llvm.experimental.convergence.entry()
  call void @f()
  ret void
}
;; accept
define void @f() {
  %t = call token @llvm.experimental.convergence.anchor()
  call void @f() [ "convergencectrl"(token %t) ]
  ret void
}
;; refuse Entry intrinsic can occur only in a convergent function.
define void @f() {
  %t = call token @llvm.experimental.convergence.entry()
  ret void
}
;; accept
define void @f() convergent {
  %t = call token @llvm.experimental.convergence.entry()
  call void @f() [ "convergencectrl"(token %t) ]
  ret void
}
