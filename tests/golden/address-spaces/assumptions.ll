; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=infer-address-spaces < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa '-passes=require<domtree>,infer-address-spaces' < %s

define void @in_a_loop(ptr %p, i1 %c) {
entry:
  %private = call i1 @llvm.amdgcn.is.private(ptr %p)
  call void @llvm.assume(i1 %private)
  br label %loop
loop:
  %at = phi ptr [ %p, %entry ], [ %next, %loop ]
  store i8 0, ptr %at
  %next = getelementptr i8, ptr %at, i64 1
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

define void @assumed_later(ptr %p) {
  %at = getelementptr i8, ptr %p, i64 4
  store i8 0, ptr %at
  %shared = call i1 @llvm.amdgcn.is.shared(ptr %p)
  %private = call i1 @llvm.amdgcn.is.private(ptr %p)
  %not.shared = xor i1 %shared, true
  %not.private = xor i1 %private, true
  %global = and i1 %not.private, %not.shared
  call void @llvm.assume(i1 %global)
  ret void
}

; Only a dominator tree shows that the assumption holds two blocks further on.
define void @needs_dominators(ptr %p) {
entry:
  br label %promise
promise:
  %base = getelementptr inbounds i8, ptr %p, i64 8
  %shared = call i1 @llvm.amdgcn.is.shared(ptr %base)
  call void @llvm.assume(i1 %shared)
  br label %near
near:
  %a = getelementptr i8, ptr %p, i64 1
  store i8 0, ptr %a
  br label %far
far:
  %b = getelementptr i8, ptr %p, i64 2
  store i8 0, ptr %b
  ret void
}
