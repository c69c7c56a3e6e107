; RUN: opt -S '-passes=amdgpu-lower-kernel-attributes,dce' -print-pipeline-passes < %s
; RUN: opt -S '-passes=amdgpu-lower-module-lds,dce,dce,no-op-cgscc,verify' -print-pipeline-passes < %s
; RUN: opt -S '-passes=no-op-cgscc,dce,invalidate<all>' -print-pipeline-passes < %s
; RUN: opt -S '-passes=module(module(dce),cgscc(cgscc(function<no-rerun;eager-inv>(function(amdgpu-lower-kernel-attributes,verify)))))' -print-pipeline-passes < %s
; RUN: opt -S '-passes=cgscc(amdgpu-lower-module-lds)' -print-pipeline-passes < %s
; RUN: opt -S '-passes=amdgpu-lower-module-lds,amdgpu-lower-kernel-attributes' -print-pipeline-passes < %s
; RUN: opt -S '-passes=dce,amdgpu-lower-module-lds' -print-pipeline-passes < %s
; RUN: opt -S '-passes=function(cgscc(dce))' -print-pipeline-passes < %s
; RUN: opt -S '-passes=dce(dce)' -print-pipeline-passes < %s
; RUN: opt -S '-passes=function(dce' -print-pipeline-passes < %s
; What may stand where in -passes.

target triple = "amdgcn-amd-amdhsa"


