; RUN: opt -S < %s
; Every instruction, with its flags, its default alignment and its numbering.
%pair = type { i32, <2 x float> }
declare i32 @print(ptr, ...)
declare fastcc zeroext i8 @narrow(i8 signext)
declare i32 @personality(...)

define <2 x float> @arithmetic(i32 %a, i32, float %x, <2 x float> %v, %pair %p) {
  %5 = add nsw nuw i32 %a, %0
  sub i32 %5, -1
  %m = mul nsw i32 %6, u0xFF
  %d = sdiv exact i32 %m, 4
  %r = urem i32 %d, 3
  %s = lshr exact i32 %r, 1
  %o = or disjoint i32 %s, 64
  %c = icmp samesign ult i32 %o, 7
  %n = fneg nnan ninf nsz arcp contract afn reassoc float %x
  %f = fdiv afn nnan float %n, 2.5e-1
  %k = fcmp nnan une float %f, 0x7FF8000000000000
  %pick = select nsz i1 %c, float %f, float -0.0
  %t = trunc nsw nuw i32 %o to i8
  %z = zext nneg i8 %t to i64
  %u = uitofp nneg i64 %z to double
  %h = fptrunc contract double %u to half
  %b = bitcast half %h to <2 x i8>
  %fr = freeze <2 x i8> %b
  %e = extractelement <2 x float> %v, i64 1
  %i = insertelement <2 x float> poison, float %e, i32 0
  %zero = shufflevector <2 x float> %i, <2 x float> undef, <2 x i32> <i32 0, i32 0>
  %ones = shufflevector <2 x float> %i, <2 x float> %v, <3 x i32> splat (i32 1)
  %gaps = shufflevector <2 x float> %i, <2 x float> %v, <2 x i32> <i32 undef, i32 3>
  %q = insertvalue %pair %p, <2 x float> %gaps, 1
  %w = extractvalue %pair %q, 1
  ret <2 x float> %w
}

define void @memory(ptr %p, ptr addrspace(3) %lds, i64 %n, <2 x i64> %lanes) {
  %one = alloca i64
  %many = alloca %pair, i64 %n, align 32
  %private = alloca i8, addrspace(5)
  %field = getelementptr nuw inbounds %pair, ptr %many, i64 %n, i32 1, i32 0
  %spread = getelementptr nusw i8, ptr %p, <2 x i64> %lanes
  %flat = addrspacecast ptr addrspace(3) %lds to ptr
  %address = ptrtoaddr ptr %flat to i64
  %x = load i64, ptr %one, !noundef !{}, !range !{i64 0, i64 9}
  %y = load atomic volatile i32, ptr %p syncscope("agent") acquire, align 4
  store volatile i64 %x, ptr %one
  store atomic i32 %y, ptr %p syncscope("singlethread") release, align 8
  fence syncscope("workgroup-one-as") acq_rel
  %old = atomicrmw volatile usub_sat ptr addrspace(3) %lds, i64 1 monotonic
  %both = cmpxchg weak ptr %p, i16 0, i16 1 syncscope("") seq_cst acquire
  %next = va_arg ptr %p, i32
  ret void
}

define float @control(i32 %x, ptr %to, ...) personality ptr @personality {
entry:
  switch i32 %x, label %"exit block" [ i32 0, label %loop  i32 1, label %loop  i32 2, label %9 ]
loop:
  %kept = phi fast float [ 0.0, %entry ], [ 0.0, %entry ], [ %lost, %loop ]
  %lost = phi fast float [ 1.0, %entry ], [ 1.0, %entry ], [ %kept, %loop ], !note !{}
  indirectbr ptr %to, [label %loop, label %9]
9:
  %n = tail call fastcc zeroext i8 @narrow(i8 signext 1) nounwind [ "deopt"(i32 %x), "tag"() ]
  %v = notail call i32 asm sideeffect "v_mov_b32 $0, $1\0A", "=v,s,~{memory}"(i32 %x)
  invoke i32 (ptr, ...) @print(ptr nonnull blockaddress(@control, %loop), double 1.0) cold to label %jump unwind label %pad
jump:
  callbr void asm "", "!i"() to label %"exit block" [label %dead.end]
pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr null filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %caught
dead.end:
  unreachable
orphan:
  br label %"exit block"
"exit block":
  ret float 1.0
  uselistorder label %"exit block", { 1, 2, 0 }
}

define void @funclets() personality ptr @personality {
  invoke void @funclets() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup
handler:
  %catch = catchpad within %switch [ptr null, i32 64]
  catchret from %catch to label %done
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret void
}
