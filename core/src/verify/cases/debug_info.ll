; Each case also gets those of these lines whose first word starts none of its own lines.
define void @f(i32 %x) !dbg !3 { #dbg_value(i32 %x, !5, !DIExpression(), !6) ret void, !dbg !6 }
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_HIP, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.hip", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, line: 1, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DILocalVariable(name: "x", arg: 1, scope: !3, type: !4)
!6 = !DILocation(line: 1, scope: !3)
;; accept
define void @f(i32 %x) !dbg !3 {
  #dbg_value(i32 %x, !5, !DIExpression(DW_OP_LLVM_fragment, 0, 16), !6)
  ret void, !dbg !DILocation(line: 2, scope: !9, inlinedAt: !6)
}
!9 = distinct !DISubprogram(name: "g", file: !2, line: 1, spFlags: DISPFlagDefinition, unit: !1)
;; accept
!llvm.dbg.cu = !{}
;; accept
!9 = !DIDerivedType(tag: DW_TAG_label, baseType: !2)
;; strip !dbg attachment points at wrong subprogram for function
define void @f(i32 %x) !dbg !3 {
  ret void, !dbg !DILocation(line: 2, scope: !DILexicalBlock(scope: !9))
}
!9 = distinct !DISubprogram(name: "g", file: !2, line: 1, spFlags: DISPFlagDefinition, unit: !1)
;; strip !dbg attachment points at wrong subprogram for function
define void @f(i32 %x) !dbg !3 {
  ret void, !llvm.loop !8
}
!9 = distinct !DISubprogram(name: "g", file: !2, line: 1, spFlags: DISPFlagDefinition, unit: !1)
!8 = distinct !{!8, !DILocation(scope: !9)}
;; accept
define void @f() {
  ret void, !dbg !6
}
;; strip DISubprogram attached to more than one function
define void @f(i32 %x) !dbg !3 {
  ret void
}
define void @copy() !dbg !3 { ret void }
;; strip function declaration may only have a unique !dbg attachment
declare !dbg !3 void @g()
define void @f() {
  ret void
}
;; strip inlinable function call in a function with debug info must have a !dbg location
define void @f(i32 %x) !dbg !3 {
  call void @f(i32 0)
  ret void
}
;; strip invalid !dbg metadata attachment
define void @f(i32 %x) !dbg !3 {
  ret void, !dbg !{}
}
;; strip mismatched subprogram between #dbg record variable and DILocation
define void @f(i32 %x) !dbg !3 {
  #dbg_value(i32 %x, !DILocalVariable(scope: !9), !DIExpression(), !6)
  ret void
}
!9 = distinct !DISubprogram(name: "g", file: !2, line: 1, spFlags: DISPFlagDefinition, unit: !1)
;; strip conflicting debug info for argument
define void @f(i32 %x) !dbg !3 {
  #dbg_value(i32 %x, !5, !DIExpression(), !6)
  #dbg_value(i32 %x, !DILocalVariable(name: "y", arg: 1, scope: !3), !DIExpression(), !6)
  ret void
}
;; strip fragment covers entire variable
define void @f(i32 %x) !dbg !3 {
  #dbg_value(i32 %x, !5, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !6)
  ret void
}
;; strip fragment is larger than or outside of variable
!4 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !DIBasicType(size: 8))
define void @f(i32 %x) !dbg !3 {
  #dbg_value(i32 %x, !5, !DIExpression(DW_OP_LLVM_fragment, 4, 8), !6)
  ret void
}
;; strip invalid expression
define void @f(i32 %x) !dbg !3 {
  #dbg_value(i32 %x, !5, !DIExpression(DW_OP_stack_value, DW_OP_deref), !6)
  ret void
}
;; strip Entry values are only allowed in MIR unless they target a swiftasync Argument
define void @f(i32 %x) !dbg !3 {
  #dbg_value(i32 %x, !5, !DIExpression(DW_OP_LLVM_entry_value, 1), !6)
  ret void
}
;; strip location of #dbg_declare must be a pointer or int
define void @f(i32 %x) !dbg !3 {
  #dbg_declare(float 1.0, !5, !DIExpression(), !6)
  ret void
}
;; strip invalid #dbg record variable
define void @f(i32 %x) !dbg !3 {
  #dbg_value(i32 %x, !4, !DIExpression(), !6)
  ret void
}
;; strip subprogram definitions must have a compile unit
!3 = distinct !DISubprogram(spFlags: DISPFlagDefinition)
;; strip line specified with no file
!3 = distinct !DISubprogram(line: 1, spFlags: DISPFlagDefinition, unit: !1)
;; strip invalid retained nodes, retained node does not belong to subprogram
!3 = distinct !DISubprogram(name: "f", file: !2, line: 1, spFlags: DISPFlagDefinition, unit: !1, retainedNodes: !{!DILocalVariable(scope: !9)})
!9 = distinct !DISubprogram(name: "g", file: !2, line: 1, spFlags: DISPFlagDefinition, unit: !1)
;; strip definition subprograms cannot be nested within DICompositeType when enabling ODR
!3 = distinct !DISubprogram(name: "f", file: !2, line: 1, spFlags: DISPFlagDefinition, unit: !1, scope: !DICompositeType(tag: DW_TAG_class_type, identifier: "C"))
;; strip scope points into the type hierarchy
!6 = !DILocation(scope: !DISubprogram(spFlags: 0))
;; strip cannot have column info without line info
!6 = !DILocation(scope: !DILexicalBlock(scope: !3, column: 1))
;; strip DbgLoc uses atomGroup but DISubprogram doesn't have Key Instructions enabled
!6 = !DILocation(scope: !3, atomGroup: 1, atomRank: 1)
;; strip invalid checksum length
!2 = !DIFile(filename: "a.hip", directory: "/", checksumkind: CSK_MD5, checksum: "00")
;; strip invalid filename
!2 = !DIFile(filename: "", directory: "/")
;; strip invalid type ref
!4 = !{}
;; strip invalid tag
!4 = !DIBasicType(tag: DW_TAG_member)
;; strip DWARF address space only applies to pointer or reference types
!4 = !DIDerivedType(tag: DW_TAG_const_type, baseType: null, dwarfAddressSpace: 0)
;; strip array types must have a base type
!4 = !DICompositeType(tag: DW_TAG_array_type)
;; strip DISubprogram contains null entry in `elements` field
!4 = !DICompositeType(tag: DW_TAG_structure_type, elements: !{null})
;; accept
!4 = !DIDerivedType(tag: DW_TAG_member, baseType: null, flags: DIFlagBitField, extraData: i64 0)
;; accept
!4 = !DICompositeType(tag: DW_TAG_variant)
;; strip invalid compile unit
!llvm.dbg.cu = !{!1, !2}
;; strip unrecognized named metadata node in the llvm.dbg namespace
!llvm.dbg.sp = !{!3}
;; strip !dbg attachment of global variable must be a DIGlobalVariableExpression
@g = global i32 0, !dbg !4
;; strip missing global variable type
@g = global i32 0, !dbg !9
!9 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(name: "g")
;; accept
@g = global i32 0, !dbg !9
!9 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(name: "g", type: !DIBasicType(tag: DW_TAG_member))
;; refuse DILocation not allowed within this metadata node
define void @f(i32 %x) !dbg !3 {
  ret void, !note !{!DILocation(scope: !3)}
}
;; refuse invalid base type
!kept = !{!4}
!4 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !2)
;; strip invalid tag
@g = global i32 0, !dbg !DIGlobalVariableExpression(var: !4, expr: !DIExpression())
