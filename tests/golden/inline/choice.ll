; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=always-inline < %s
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -bugpoint-enable-legacy-pm -always-inline < %s
; Which calls stay, and which functions go.
$whole = comdat any
$shared = comdat any
@table = global ptr @taken, comdat($shared)
declare i32 @setjmp() returns_twice
declare i32 @first(...)
declare i32 @second(...)

define internal void @early() alwaysinline { ret void }
define internal void @apply(ptr %f) alwaysinline {
  call void %f()
  ret void
}
define internal void @ping() alwaysinline {
  call void @pong()
  ret void
}
define internal void @pong() alwaysinline {
  call void @ping()
  ret void
}
define internal void @taken() alwaysinline { ret void }
define linkonce_odr void @whole() alwaysinline comdat { ret void }
define linkonce_odr void @part() alwaysinline comdat($shared) { ret void }
define weak void @weak() alwaysinline { ret void }
define internal void @unmarked() { ret void }
define void @jumps() alwaysinline {
  call i32 @setjmp()
  ret void
}
define void @variadic(...) alwaysinline {
  %list = alloca ptr, addrspace(5)
  call void @llvm.va_start.p5(ptr addrspace(5) %list)
  ret void
}
define void @labels(ptr %p) alwaysinline {
  store ptr blockaddress(@labels, %next), ptr %p
  br label %next
next:
  ret void
}
define void @throws() alwaysinline personality ptr @first {
  invoke i32 (...) @second() to label %done unwind label %pad
done:
  ret void
pad:
  %e = landingpad i32 cleanup
  resume i32 %e
}
define void @other_personality() personality ptr @second {
  call void @throws()
  ret void
}
define void @k(ptr %p) {
  call void @apply(ptr @early)
  call void @ping()
  call void @taken()
  call void @whole()
  call void @part()
  call void @weak()
  call void @weak() noinline
  call void @weak(i32 1)
  call void @weak() ["tag"(i32 1)]
  call void @unmarked() alwaysinline
  call void @jumps()
  call void (...) @variadic(i32 1)
  call void @labels(ptr %p)
  call void @throws()
  ret void
}
