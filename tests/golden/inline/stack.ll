; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=always-inline < %s
; Copies for byval, hoisted allocas, lifetime markers and a saved stack.
%pair = type { i32, i64 }

define internal void @writes(ptr addrspace(5) byval(%pair) align 4 %p, i32 %n) alwaysinline {
entry:
  %plain = alloca i32, addrspace(5)
  %unused = alloca i32, addrspace(5)
  %empty = alloca {}, addrspace(5)
  %marked = alloca i32, addrspace(5)
  %sized = alloca i32, i32 %n, addrspace(5)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %marked)
  store i32 1, ptr addrspace(5) %plain
  store i32 2, ptr addrspace(5) %empty
  store i32 3, ptr addrspace(5) %sized
  store i32 4, ptr addrspace(5) %p
  %small = icmp ult i32 %n, 4
  br i1 %small, label %early, label %late
early:
  ret void
late:
  ret void
}
define internal i32 @reads(ptr addrspace(5) byval(i32) align 4 %p) alwaysinline memory(read) {
  %v = load i32, ptr addrspace(5) %p
  ret i32 %v
}
define internal i32 @reads_wide(ptr addrspace(5) byval(i32) align 16 %p) alwaysinline memory(read) {
  %v = load i32, ptr addrspace(5) %p
  ret i32 %v
}
define void @k(ptr addrspace(5) %arg, i32 %n) {
  %loose = alloca i32, align 1, addrspace(5)
  %both = alloca %pair, align 8, addrspace(5)
  call void @writes(ptr addrspace(5) byval(%pair) align 8 %arg, i32 %n)
  call void @writes(ptr addrspace(5) byval(%pair) %both, i32 8)
  %field = getelementptr %pair, ptr addrspace(5) %both, i32 0, i32 1
  %a = call i32 @reads(ptr addrspace(5) byval(i32) align 4 %loose)
  %b = call i32 @reads(ptr addrspace(5) byval(i32) align 4 %field)
  %c = call i32 @reads(ptr addrspace(5) byval(i32) align 4 %arg)
  %d = call i32 @reads_wide(ptr addrspace(5) byval(i32) align 16 %loose)
  ret void
}
