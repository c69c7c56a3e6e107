;; accept
target triple = "amdgcn-amd-amdhsa"
@a = addrspace(3) global i32 poison, !absolute_symbol !0
@b = alias i8, getelementptr (i8, ptr addrspace(3) @a, i32 1)
@c = alias i8, ptr addrspace(3) @b
@llvm.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(3) @c to ptr)]
!0 = !{i32 0, i32 1}
;; refuse Range types must match instruction type!
target triple = "amdgcn-amd-amdhsa"
@a = addrspace(3) global i32 poison, !absolute_symbol !0
!0 = !{i64 0, i64 1}
;; accept
@a = external global i32, !absolute_symbol !0
!0 = !{i64 -1, i64 -1}
;; refuse Aliases cannot form a cycle
@a = alias i8, ptr @b
@b = alias i8, getelementptr (i8, ptr @a, i64 1)
;; refuse Aliases cannot form a cycle
@a = alias i8, ptr @a
;; refuse Alias must point to a definition
@g = external global i8
@a = alias i8, getelementptr (i8, ptr @g, i64 1)
;; refuse Alias must point to a definition
@g = available_externally global i8 0
@a = available_externally alias i8, ptr @g
@b = alias i8, ptr @a
;; refuse Alias cannot point to an interposable alias
@g = global i8 0
@a = weak alias i8, ptr @g
@b = alias i8, ptr @a
;; accept
@g = global i8 0
@a = weak alias i8, ptr @g
@b = alias i8, getelementptr (i8, ptr @a, i64 1)
;; accept
@g = global ptr @a
@a = alias i8, ptr @g
;; refuse 'common' global must have a zero initializer!
@g = common global i8 1
;; refuse Only global arrays can have appending linkage!
@g = appending global i8 1
;; refuse Declaration may not be in a Comdat!
$g = comdat any
@g = external global i8, comdat
;; refuse Globals cannot contain scalable types
@g = external global { <vscale x 1 x i32> }
;; refuse Global @g has illegal target extension type
@g = external global [2 x target("unheard.of")]
;; accept
@g = addrspace(3) global [2 x target("amdgcn.named.barrier", 0)] poison
;; accept
%T = type opaque
@g = external global %T
;; refuse invalid linkage for intrinsic global variable
@g = global i8 0
@llvm.used = global [1 x ptr] [ptr @g]
;; refuse invalid llvm.compiler.used member
@g = global i8 0
@llvm.compiler.used = appending global [2 x ptr] [ptr @g, ptr null]
;; refuse members of llvm.used must be named
@0 = global i8 0
@llvm.used = appending global [1 x ptr] [ptr @0]
;; refuse wrong initializer for intrinsic global variable
@llvm.used = appending global [0 x ptr] zeroinitializer
;; refuse invalid uses of intrinsic global variable
@g = global ptr @llvm.used
@llvm.used = appending global [1 x ptr] [ptr @g]
;; refuse wrong type for intrinsic global variable
@llvm.global_ctors = appending global [1 x i32] [i32 1]
;; refuse IFunc resolver must be a definition
declare ptr @r()
@i = ifunc void (), ptr @r
;; refuse global values should not associate to themselves
@g = global i8 0, !associated !{ptr @g}
;; refuse PtrToAddr result must be address width
@g = global i32 ptrtoaddr (ptr @g to i32)
;; refuse module flag identifiers must be unique (or of 'require' type)
!llvm.module.flags = !{!0, !0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 500}
;; refuse incorrect number of operands in module flag
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"key"}
;; refuse invalid behavior operand in module flag (unexpected constant)
!llvm.module.flags = !{!0}
!0 = !{i32 9, !"key", i32 1}
;; refuse invalid requirement on flag, flag does not have the required value
!llvm.module.flags = !{!0, !1}
!0 = !{i32 1, !"key", i32 1}
!1 = !{i32 3, !"needs", !{!"key", i32 2}}
;; refuse incorrect number of operands in llvm.ident metadata
!llvm.ident = !{!0}
!0 = !{}
