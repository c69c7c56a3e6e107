; What is dead at each level. A shader's variable takes room only if live code names it.
; LLC: -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030
; LLC: -O2 -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030

@v = internal addrspace(3) global [16 x i32] poison

define amdgpu_cs void @folded(ptr addrspace(1) inreg %out, i32 %i, i32 %j) {
  %v = load i32, ptr addrspace(3) @v
  %zero = mul i32 %v, 0
  store i32 %zero, ptr addrspace(1) %out
  ret void
}

define amdgpu_cs void @idle_writes(ptr addrspace(1) inreg %out, i32 %i, i32 %j) {
  store i32 undef, ptr addrspace(3) @v
  %v = load i32, ptr addrspace(3) @v
  store i32 %v, ptr addrspace(3) @v
  call void @llvm.memset(ptr addrspace(3) @v, i8 1, i32 0, i1 false)
  ret void
}

define amdgpu_cs void @assumed(ptr addrspace(1) inreg %out, i32 %i, i32 %j) {
  %v = load i32, ptr addrspace(3) @v
  %bits = call i32 @llvm.ctpop(i32 %v)
  %c = icmp eq i32 %bits, 1
  call void @llvm.assume(i1 %c)
  ret void
}

define amdgpu_cs void @equal(ptr addrspace(1) inreg %out, i32 %i, i32 %j) {
  %p = getelementptr i32, ptr addrspace(3) @v, i32 %i
  %c = icmp eq ptr addrspace(3) %p, @v
  store i1 %c, ptr addrspace(1) %out
  ret void
}

define amdgpu_cs void @equal_after_two_indices(ptr addrspace(1) inreg %out, i32 %i, i32 %j) {
  %p = getelementptr [2 x i32], ptr addrspace(3) @v, i32 %i, i32 %j
  %c = icmp eq ptr addrspace(3) %p, @v
  store i1 %c, ptr addrspace(1) %out
  ret void
}

define amdgpu_cs void @dead_in_another_block(ptr addrspace(1) inreg %out, i32 %i, i32 %j) {
  %v = load i32, ptr addrspace(3) @v
  %c = icmp eq i32 %i, %j
  br i1 %c, label %then, label %done
then:
  %unused = add i32 %v, 1
  store i32 1, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

define amdgpu_cs void @never_taken(ptr addrspace(1) inreg %out, i32 %i, i32 %j) {
  %c = icmp ult i32 %i, 0
  br i1 %c, label %then, label %done
then:
  store i32 %j, ptr addrspace(3) @v
  br label %done
done:
  ret void
}

define amdgpu_cs void @not_optimised(ptr addrspace(1) inreg %out, i32 %i, i32 %j) noinline optnone {
  %c = icmp ult i32 %i, 0
  br i1 %c, label %then, label %done
then:
  store i32 %j, ptr addrspace(3) @v
  br label %done
done:
  ret void
}
