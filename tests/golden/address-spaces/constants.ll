; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=infer-address-spaces < %s

@tile = addrspace(3) global [64 x i32] poison

define void @first(i1 %c, i64 %i) {
  %a = load i32, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  store i32 %a, ptr getelementptr inbounds (i8, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 8)
  %at = getelementptr i32, ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 16), i64 %i
  %either = select i1 %c, ptr %at, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  store i64 ptrtoint (ptr getelementptr inbounds (i8, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 8) to i64), ptr %either
  ret void
}

; The pass skips this function, and yet changes its load while it works on the one above.
define i32 @skipped() noinline optnone {
  %a = load i32, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  %b = load volatile i32, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  ret i32 %a
}
