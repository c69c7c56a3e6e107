; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@partial = internal addrspace(3) global float poison

define amdgpu_kernel void @reduce(ptr addrspace(1) %sum, ptr addrspace(1) %done, ptr %bytes, float %x) #0 {
  %in.lds = atomicrmw fadd ptr addrspace(3) @partial, float %x syncscope("workgroup") monotonic, align 4
  fence syncscope("workgroup") acq_rel
  %1 = load float, ptr addrspace(1) %sum, align 4
  br label %atomicrmw.start4

atomicrmw.start4:                                 ; preds = %atomicrmw.start4, %0
  %loaded5 = phi float [ %1, %0 ], [ %5, %atomicrmw.start4 ]
  %new6 = fadd float %loaded5, %in.lds
  %2 = bitcast float %new6 to i32
  %3 = bitcast float %loaded5 to i32
  %4 = cmpxchg ptr addrspace(1) %sum, i32 %3, i32 %2 monotonic monotonic, align 4
  %success7 = extractvalue { i32, i1 } %4, 1
  %newloaded8 = extractvalue { i32, i1 } %4, 0
  %5 = bitcast i32 %newloaded8 to float
  br i1 %success7, label %atomicrmw.end3, label %atomicrmw.start4

atomicrmw.end3:                                   ; preds = %atomicrmw.start4
  %is.private = call i1 @llvm.amdgcn.is.private(ptr %bytes)
  br i1 %is.private, label %atomicrmw.private, label %atomicrmw.global

atomicrmw.private:                                ; preds = %atomicrmw.end3
  %6 = addrspacecast ptr %bytes to ptr addrspace(5)
  %loaded.private = load i64, ptr addrspace(5) %6, align 8
  %new2 = add i64 %loaded.private, 4
  store i64 %new2, ptr addrspace(5) %6, align 8
  br label %atomicrmw.phi

atomicrmw.global:                                 ; preds = %atomicrmw.end3
  %count = atomicrmw add ptr %bytes, i64 4 syncscope("agent") monotonic, align 8, !noalias.addrspace !0
  br label %atomicrmw.phi

atomicrmw.phi:                                    ; preds = %atomicrmw.global, %atomicrmw.private
  br label %atomicrmw.end1

atomicrmw.end1:                                   ; preds = %atomicrmw.phi
  %7 = load i32, ptr addrspace(1) %done, align 4
  br label %atomicrmw.start

atomicrmw.start:                                  ; preds = %atomicrmw.start, %atomicrmw.end1
  %loaded = phi i32 [ %7, %atomicrmw.end1 ], [ %newloaded, %atomicrmw.start ]
  %8 = icmp sgt i32 %loaded, 1
  %new = select i1 %8, i32 %loaded, i32 1
  %9 = cmpxchg ptr addrspace(1) %done, i32 %loaded, i32 %new syncscope("agent") acq_rel acquire, align 4
  %success = extractvalue { i32, i1 } %9, 1
  %newloaded = extractvalue { i32, i1 } %9, 0
  br i1 %success, label %atomicrmw.end, label %atomicrmw.start

atomicrmw.end:                                    ; preds = %atomicrmw.start
  ret void
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i1 @llvm.amdgcn.is.private(ptr) #1

attributes #0 = { "target-cpu"="gfx90a" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{i32 5, i32 6}
