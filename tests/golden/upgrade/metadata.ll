; RUN: opt -S < %s
; Module flags, TBAA tags, NVVM annotations and an Objective-C section.

@categories = global i8 0, section "__DATA, __objc_catlist, regular"

define void @kernel(ptr %p) {
  %a = load i32, ptr %p, !tbaa !{!"int", !10}
  %b = load i32, ptr %p, !tbaa !{!"constant", !10, i64 1}
  ret void
}

!llvm.module.flags = !{!0, !1, !2, !3, !4, !5, !6}
!nvvm.annotations = !{!7, !7, !8, !9}
!0 = !{i32 1, !"amdgpu_code_object_version", i32 500}
!1 = !{i32 7, !"PIC Level", i32 2}
!2 = !{i32 1, !"PIE Level", i32 2}
!3 = !{i32 1, !"sign-return-address-all", i32 0}
!4 = !{i32 1, !"Objective-C Image Info Version", i32 0}
!5 = !{i32 1, !"Objective-C Image Info Section", !"__DATA, __objc_imageinfo"}
!6 = !{i32 4, !"Objective-C Garbage Collection", i32 83953410}
!7 = !{ptr @kernel, !"kernel", i32 1, !"maxntidz", i32 4, !"other", i32 5}
!8 = !{ptr @kernel, !"maxntidx", i32 64, !"maxnreg", i32 32, !"align", i32 65544}
!9 = !{null, !"align", i32 8}
!10 = !{!"root"}
