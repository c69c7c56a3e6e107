; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=always-inline < %s
; The copy is folded and simplified with the arguments of the call.
@table = constant { i16, [3 x i32], ptr } { i16 258, [3 x i32] [i32 7, i32 8, i32 9], ptr @tile }
@zeros = constant [8 x i32] zeroinitializer
@tile = global [4 x [4 x float]] poison
declare void @use(...)

define internal void @body(i32 %x, i32 %y, i32 %zero, i32 %two, i1 %c, float %f, float %one, ptr %p) alwaysinline {
  %v1 = mul i32 %x, %zero
  %v2 = sub i32 %x, %y
  %v3 = add i32 %x, %two
  %v4 = sub i32 %v3, %two
  %v5 = udiv i32 %x, %y
  %v6 = and i32 %x, 1
  %v7 = urem i32 %v6, %two
  call void (...) @use(i32 %v1, i32 %v2, i32 %v4, i32 %v5, i32 %v7)
  %v8 = shl nuw i32 %x, %two
  %v9 = lshr i32 %v8, 2
  %v10 = or i32 %x, %two
  %v11 = and i32 %v10, %y
  %v12 = xor i32 %x, %two
  %v13 = xor i32 %v12, 2
  %v14 = lshr i32 %x, 24
  %v15 = and i32 %v14, 255
  call void (...) @use(i32 %v9, i32 %v11, i32 %v13, i32 %v15)
  %v16 = icmp ult i32 %x, %zero
  %v17 = and i32 %x, 7
  %v18 = icmp slt i32 %v17, 8
  %v19 = zext i1 %c to i32
  %v20 = icmp ne i32 %v19, %zero
  %v21 = zext i1 %c to i32
  %v22 = icmp eq i32 %v21, %two
  call void (...) @use(i1 %v16, i1 %v18, i1 %v20, i1 %v22)
  %v23 = add nsw i32 %x, %two
  %v24 = icmp sgt i32 %v23, %y
  %v25 = icmp eq ptr %p, null
  %v26 = icmp ult i32 %x, 4
  %v27 = icmp ult i32 %x, 9
  %v28 = and i1 %v27, %v26
  call void (...) @use(i1 %v24, i1 %v25, i1 %v28)
  %v29 = select i1 %c, i32 %x, i32 %y
  %v30 = icmp eq i32 %x, %zero
  %v31 = select i1 %v30, i32 0, i32 %x
  %v32 = select i1 %c, i1 true, i1 false
  %v33 = freeze i32 %two
  call void (...) @use(i32 %v29, i32 %v31, i1 %v32, i32 %v33)
  %v34 = insertvalue { i32, i32 } poison, i32 %x, 1
  %v35 = extractvalue { i32, i32 } %v34, 1
  call void (...) @use(i32 %v35)
  %v36 = fmul float %f, %one
  %v37 = fadd float %f, 0.0
  %v38 = fadd nsz float %f, 0.0
  %v39 = fcmp uno float %one, %one
  %v40 = fcmp ueq float %f, %f
  %v41 = fdiv float %one, 3.0
  call void (...) @use(float %v36, float %v37, float %v38, i1 %v39, i1 %v40, float %v41)
  %v42 = getelementptr [4 x [4 x float]], ptr @tile, i32 0, i32 %two, i32 1
  %v43 = getelementptr i32, ptr %p, i32 %zero
  %v44 = getelementptr i32, ptr null, i32 %two
  call void (...) @use(ptr %v42, ptr %v43, ptr %v44)
  %v45 = getelementptr i32, ptr @table, i32 %two
  %v46 = load i32, ptr %v45
  %v47 = load i8, ptr @table
  %v48 = load ptr, ptr getelementptr (i8, ptr @table, i64 16)
  %v49 = getelementptr i32, ptr @zeros, i32 %x
  %v50 = load i32, ptr %v49
  call void (...) @use(i32 %v46, i8 %v47, ptr %v48, i32 %v50)
  %v51 = call i32 @llvm.umin.i32(i32 %x, i32 %zero)
  %v52 = call i32 @llvm.smax.i32(i32 %x, i32 %y)
  %v53 = call i32 @llvm.ctlz.i32(i32 %two, i1 true)
  %v54 = call i1 @llvm.is.constant.i32(i32 %two)
  call void (...) @use(i32 %v51, i32 %v52, i32 %v53, i1 %v54)
  %v55 = call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %two, i32 2147483647)
  %v56 = extractvalue { i32, i1 } %v55, 1
  %v57 = call float @llvm.fmuladd.f32(float %one, float 3.0, float 0.5)
  call void (...) @use(i1 %v56, float %v57)
  %whole = sitofp i32 %x to float
  %ordered = fcmp ord float %whole, %whole
  %stays = fcmp oge float %whole, %whole
  call void (...) @use(i1 %ordered, i1 %stays)
  %low = icmp ult i32 %x, 8
  br i1 %low, label %inside, label %done
inside:
  %implied = icmp ult i32 %x, 16
  call void (...) @use(i1 %implied)
  br label %done
done:
  ret void
}
define void @k(i32 %x, i1 %c, float %f, ptr nonnull %p) {
  call void @body(i32 %x, i32 %x, i32 0, i32 2, i1 %c, float %f, float 1.0, ptr %p)
  ret void
}

define internal i1 @is_negative(float %x) alwaysinline {
  %below = fcmp olt float %x, 0.0
  ret i1 %below
}

define void @never_negative(float %x, float %y, ptr %out) {
  %square = fmul float %x, %x
  %of.square = call i1 @is_negative(float %square)
  store volatile i1 %of.square, ptr %out
  %product = fmul float %x, %y
  %of.product = call i1 @is_negative(float %product)
  store volatile i1 %of.product, ptr %out
  %root = call float @llvm.sqrt.f32(float %x)
  %of.root = call i1 @is_negative(float %root)
  store volatile i1 %of.root, ptr %out
  %power = call float @llvm.exp2.f32(float %x)
  %of.power = call i1 @is_negative(float %power)
  store volatile i1 %of.power, ptr %out
  %sum = fadd float %square, 1.0
  %chosen = select i1 %of.product, float %sum, float %root
  %of.chosen = call i1 @is_negative(float %chosen)
  store volatile i1 %of.chosen, ptr %out
  br i1 %of.product, label %clamp, label %join
clamp:
  %least = call float @llvm.minnum.f32(float %square, float 2.0)
  br label %join
join:
  %joined = phi float [ %least, %clamp ], [ 0.0, %0 ]
  %of.joined = call i1 @is_negative(float %joined)
  store volatile i1 %of.joined, ptr %out
  ret void
}
