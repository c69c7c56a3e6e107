; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=infer-address-spaces < %s

; LLVM 22 moves each offset to LDS, and finds nothing there to take it from.
define void @f(ptr addrspace(3) %lds, i64 %mask, i1 %c) {
  %l = addrspacecast ptr addrspace(3) %lds to ptr
  %masked = call ptr @llvm.ptrmask.p0.i64(ptr %l, i64 %mask)
  %at = getelementptr i8, ptr %masked, i64 1
  store i8 0, ptr %at
  %fixed = getelementptr i8, ptr null, i64 4
  %either = select i1 %c, ptr %l, ptr %fixed
  store i8 0, ptr %either
  ret void
}
