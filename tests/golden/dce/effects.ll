; RUN: opt -S -passes=dce < %s
; What may go once it has no use.

target triple = "amdgcn-amd-amdhsa"

@fixed = constant i32 1

declare i32 @pure() nounwind willreturn memory(read)
declare i32 @may_loop() nounwind memory(none)
declare i32 @may_throw() willreturn memory(none)
declare i32 @writes() nounwind willreturn memory(argmem: write)
declare ptr @allocate(i64) allockind("alloc") "alloc-family"="pool"
declare void @release(ptr allocptr) willreturn allockind("free") "alloc-family"="pool"
declare ptr @__kmpc_alloc_shared(i64)
declare ptr @malloc(i64)

define void @memory(ptr %p) {
  %plain = load i32, ptr %p
  %volatile = load volatile i32, ptr %p
  %unordered = load atomic i32, ptr %p unordered, align 4
  %acquire = load atomic i32, ptr %p acquire, align 4
  %of_constant = load atomic i32, ptr @fixed acquire, align 4
  %exchange = atomicrmw add ptr %p, i32 0 monotonic
  fence acquire
  ret void
}

define void @calls(ptr %p, i1 %unknown) {
  %pure = call i32 @pure()
  %bundled = call i32 @pure() [ "unknown"() ]
  %deopt = call i32 @pure() [ "deopt"() ]
  %may_loop = call i32 @may_loop()
  %promised = call i32 @may_loop() willreturn
  %may_throw = call i32 @may_throw()
  %writes = call i32 @writes()
  %narrowed = call i32 @writes() memory(read)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  call void @llvm.amdgcn.s.barrier()
  call void @llvm.assume(i1 true)
  call void @llvm.assume(i1 %unknown)
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %p) ]
  %stack = call ptr addrspace(5) @llvm.stacksave.p5()
  ret void
}

define void @heap(ptr %p) {
  %pool = call ptr @allocate(i64 4)
  %shared = call ptr @__kmpc_alloc_shared(i64 4)
  %not_builtin = call ptr @__kmpc_alloc_shared(i64 4) nobuiltin
  %no_libc = call ptr @malloc(i64 4)
  call void @release(ptr null)
  call void @release(ptr %p)
  ret void
}

define void @no_builtins() "no-builtins" {
  %shared = call ptr @__kmpc_alloc_shared(i64 4)
  ret void
}

define void @lifetimes() {
  %idle = alloca i32, addrspace(5)
  %busy = alloca i32, addrspace(5)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %idle)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %busy)
  store i32 0, ptr addrspace(5) %busy
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %idle)
  ret void
}

define void @strict(float %x) strictfp {
  %quiet = call float @llvm.experimental.constrained.fadd.f32(float %x, float %x, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  %traps = call float @llvm.experimental.constrained.fadd.f32(float %x, float %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret void
}

; A chain goes as a whole, but a cycle keeps itself alive.
define void @chains(i32 %x, i1 %again) {
entry:
  %first = add i32 %x, 1
  br label %loop
loop:
  %unused = phi i32 [ %first, %entry ], [ %late, %loop ]
  %cycle = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %cycle, 1
  %late = sdiv i32 %first, %first
  br i1 %again, label %loop, label %done
done:
  ret void
}
