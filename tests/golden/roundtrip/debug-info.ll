; RUN: opt -S < %s
; Debug nodes lose their default fields, merge when equal, and are numbered in LLVM's order.
@counter = global i32 0, !dbg !30

define i32 @f(i32 %x) !dbg !10 {
  %slot = alloca i32, !DIAssignID !44
    #dbg_assign(i32 %x, !40, !DIExpression(), !44, ptr %slot, !DIExpression(), !41)
    #dbg_value(!DIArgList(i32 %x, i32 %y), !40, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !42)
    #dbg_label(!45, !41)
  %y = add i32 %x, 1, !dbg !DILocation(line: 0, scope: !43, inlinedAt: !41, isImplicitCode: true)
    #dbg_value(i32 %y, !40, !DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_LLVM_fragment, 0, 16), !41)
  ret i32 %y, !dbg !42
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!types = !{!20, !21, !22, !24, !26, !27, !28, !29}
!0 = distinct !DICompileUnit(file: !2, language: DW_LANG_HIP, emissionKind: 1, globals: !{!30}, imports: !{!32}, macros: !{!34}, splitDebugInlining: false, nameTableKind: None)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.hip", directory: "", checksumkind: CSK_MD5, checksum: "00112233445566778899aabbccddeeff", source: "")
!3 = !DIBasicType(tag: DW_TAG_base_type, name: "int", size: 32, align: 0, encoding: 5)
!10 = distinct !DISubprogram(name: "f", scope: !33, file: !2, line: 3, type: !11, isLocal: true, isDefinition: true, flags: DIFlagPrototyped | DIFlagPrivate | DIFlagProtected, unit: !0, templateParams: !{!12, !13})
!11 = !DISubroutineType(cc: DW_CC_normal, types: !{!3, null})
!12 = !DITemplateTypeParameter(name: "T", type: !3, defaulted: true)
!13 = !DITemplateValueParameter(name: "N", type: !3, value: i32 4)
!20 = !DICompositeType(tag: DW_TAG_structure_type, name: "S", flags: DIFlagFwdDecl, identifier: "_ZTS1S")
!21 = !DICompositeType(tag: DW_TAG_structure_type, name: "S", size: 32, elements: !{!23}, identifier: "_ZTS1S")
!22 = !DIDerivedType(tag: DW_TAG_member, name: "m", scope: !20, line: 9, baseType: !3, size: 32, offset: 0)
!23 = !DIDerivedType(tag: DW_TAG_member, name: "m", scope: !21, line: 9, baseType: !3, size: 32)
!24 = !DICompositeType(tag: DW_TAG_enumeration_type, baseType: !3, elements: !{!25})
!25 = !DIEnumerator(name: "Most", value: 18446744073709551615, isUnsigned: true)
!26 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, elements: !{!DISubrange(count: -1, lowerBound: 0)})
!27 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, dwarfAddressSpace: 0)
!28 = !DIGenericSubrange(count: 2, lowerBound: -1, stride: !DIExpression(DW_OP_push_object_address))
!29 = !GenericDINode(tag: 3, header: "h", operands: {null, !3})
!30 = !DIGlobalVariableExpression(var: !31, expr: !DIExpression(DW_OP_constu, 2, DW_OP_swap, DW_OP_xderef))
!31 = distinct !DIGlobalVariable(name: "counter", scope: !0, type: !3)
!32 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !0, entity: !33, file: !2, line: 1)
!33 = !DINamespace(name: "n", scope: null, exportSymbols: true)
!34 = !DIMacroFile(file: !2, nodes: !{!DIMacro(type: DW_MACINFO_define, line: 1, name: "A", value: "1")})
!40 = !DILocalVariable(name: "x", arg: 1, scope: !10, type: !3)
!41 = !DILocation(line: 4, column: 2, scope: !10)
!42 = !DILocation(scope: !10, column: 2, line: 4)
!43 = distinct !DILexicalBlock(scope: !10, file: !2, line: 5)
!44 = distinct !DIAssignID()
!45 = !DILabel(scope: !10, name: "again", file: !2, line: 6)
