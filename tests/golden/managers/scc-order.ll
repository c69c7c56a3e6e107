; RUN: opt -S -passes=no-op-cgscc,no-op-function -debug-pass-manager -disable-output < %s
; Callees come first. An internal function that nothing refers to is never visited.

target triple = "amdgcn-amd-amdhsa"

@table = global [2 x ptr] [ptr @in_table, ptr @also_in_table]
@alias = alias void (ptr), ptr @aliased

define void @top(ptr %out) {
  store ptr @stored, ptr %out
  call void @ping(ptr %out)
  call void @leaf(ptr %out)
  ret void
}

define internal void @ping(ptr %out) {
  call void @pong(ptr %out)
  call void @leaf(ptr %out)
  ret void
}

define internal void @pong(ptr %out) {
  call void @ping(ptr %out)
  ret void
}

define internal void @leaf(ptr %out) {
  ret void
}

define internal void @stored(ptr %out) {
  call void @top(ptr %out)
  ret void
}

define internal void @in_table(ptr %out) {
  ret void
}

define internal void @also_in_table(ptr %out) {
  ret void
}

define internal void @aliased(ptr %out) {
  ret void
}

define internal void @orphan(ptr %out) {
  call void @leaf(ptr %out)
  ret void
}

define void @ring0(ptr %out) {
  call void @ring1(ptr %out)
  ret void
}

define void @ring1(ptr %out) {
  call void @ring2(ptr %out)
  ret void
}

define void @ring2(ptr %out) {
  call void @ring3(ptr %out)
  ret void
}

define void @ring3(ptr %out) {
  call void @ring4(ptr %out)
  ret void
}

define void @ring4(ptr %out) {
  call void @ring5(ptr %out)
  ret void
}

define void @ring5(ptr %out) {
  call void @ring6(ptr %out)
  ret void
}

define void @ring6(ptr %out) {
  call void @ring7(ptr %out)
  ret void
}

define void @ring7(ptr %out) {
  call void @ring8(ptr %out)
  ret void
}

define void @ring8(ptr %out) {
  call void @ring9(ptr %out)
  ret void
}

define void @ring9(ptr %out) {
  call void @ring10(ptr %out)
  ret void
}

define void @ring10(ptr %out) {
  call void @ring0(ptr %out)
  ret void
}
