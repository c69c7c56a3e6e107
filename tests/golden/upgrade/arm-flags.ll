; RUN: opt -S < %s
; Branch-protection flags are copied to the functions that do not say otherwise.

target datalayout = "e"
target triple = "aarch64"

define void @plain() {
  ret void
}

define void @opts_out() "branch-target-enforcement"="false" "guarded-control-stack"="true" "sign-return-address"="none" {
  ret void
}

!llvm.module.flags = !{!0, !1, !2}
!0 = !{i32 1, !"branch-target-enforcement", i32 1}
!1 = !{i32 8, !"sign-return-address", i32 1}
!2 = !{i32 8, !"sign-return-address-with-bkey", i32 1}
