; RUN: opt -S -passes=always-inline < %s
; Minima and maxima with an infinity, a NaN or undef. A signalling NaN settles only those that spread NaNs.

define internal void @extremes(ptr %out, float %x, float %bound) alwaysinline {
  %a = call float @llvm.minnum(float %x, float %bound)
  store float %a, ptr %out
  %b = call nnan float @llvm.maxnum(float %bound, float %x)
  store float %b, ptr %out
  %c = call float @llvm.minimum(float %x, float %bound)
  store float %c, ptr %out
  %d = call float @llvm.maximum(float %x, float %bound)
  store float %d, ptr %out
  ret void
}

define void @k(ptr %out, float %x) {
  call void @extremes(ptr %out, float %x, float 0x7FF0000000000000)
  call void @extremes(ptr %out, float %x, float 0xFFF0000000000000)
  call void @extremes(ptr %out, float %x, float 0x7FF8000000000000)
  call void @extremes(ptr %out, float %x, float 0x7FF4000000000000)
  call void @extremes(ptr %out, float %x, float undef)
  call void @extremes(ptr %out, float 1.0, float undef)
  call void @extremes(ptr %out, float 1.0, float 0x7FF4000000000000)
  ret void
}
