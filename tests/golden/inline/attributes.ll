; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=always-inline < %s
; Attributes that pass to inner calls and to the caller, tail markers and convergence tokens.
declare ptr @make()
declare i32 @count()
declare void @use(ptr, ptr, i32, float)
declare void @wave() convergent

define internal noundef ptr @pointer() alwaysinline {
  %p = tail call dereferenceable(16) ptr @make()
  ret ptr %p
}
define internal range(i32 0, 100) i32 @number() alwaysinline nounwind {
  %n = tail call range(i32 50, 200) i32 @count()
  ret i32 %n
}
define internal void @forward(ptr readonly align 8 %p, i32 range(i32 0, 9) %n, float nofpclass(nan) %f) #0 {
  %q = getelementptr i8, ptr %p, i32 4
  notail call void @use(ptr writeonly %p, ptr %q, i32 range(i32 4, 20) %n, float %f)
  ret void
}
define internal void @converges() alwaysinline convergent {
  %token = call token @llvm.experimental.convergence.entry()
  call void @wave() ["convergencectrl"(token %token)]
  ret void
}
define void @k(float %f) #1 {
  %p = call nonnull align 4 dereferenceable(8) ptr @pointer()
  %n = tail call i32 @number()
  call void @forward(ptr nonnull dereferenceable(32) %p, i32 %n, float %f)
  call void @forward(ptr null, i32 3, float %f)
  ret void
}
define void @only_forwards(ptr %p) #1 {
  call void @forward(ptr %p, i32 3, float 1.0)
  ret void
}
define void @controlled() convergent {
  %own = call token @llvm.experimental.convergence.anchor()
  call void @converges() ["convergencectrl"(token %own)]
  ret void
}
define void @uncontrolled() convergent {
  call void @converges()
  ret void
}
attributes #0 = { alwaysinline sspstrong null_pointer_is_valid "min-legal-vector-width"="128" "no-nans-fp-math"="true" "no-jump-tables"="true" "stack-probe-size"="16" }
attributes #1 = { mustprogress ssp "min-legal-vector-width"="64" "no-nans-fp-math"="true" "no-infs-fp-math"="true" "unsafe-fp-math"="true" }
