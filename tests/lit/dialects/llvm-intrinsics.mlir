// RUN: passopt %s | FileCheck %s
// RUN: passopt %s --mlir-print-op-generic | passopt | FileCheck %s

llvm.func @intrinsics(%bit: i1, %byte: i8, %i: i32, %f: f32, %p: !llvm.ptr, %token: !llvm.token, %mask: vector<4xi1>, %iv: vector<4xi32>, %fv: vector<4xf32>, %pv: vector<4x!llvm.ptr>) {
  %0 = "llvm.intr.abs"(%i) <{is_int_min_poison = false}> : (i32) -> i32
  %1 = llvm.intr.acos(%f) : (f32) -> f32
  %2 = "llvm.intr.annotation"(%i, %p, %p, %i) : (i32, !llvm.ptr, !llvm.ptr, i32) -> i32
  %3 = llvm.intr.asin(%f) : (f32) -> f32
  llvm.intr.assume %bit : i1
  %4 = llvm.intr.atan(%f) : (f32) -> f32
  %5 = llvm.intr.atan2(%f, %f) : (f32, f32) -> f32
  %6 = llvm.intr.bitreverse(%i) : (i32) -> i32
  %7 = llvm.intr.bswap(%i) : (i32) -> i32
  %8 = llvm.intr.ceil(%f) : (f32) -> f32
  %9 = llvm.intr.copysign(%f, %f) : (f32, f32) -> f32
  %10 = llvm.intr.coro.align : i32
  %11 = llvm.intr.coro.begin %token, %p : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  %12 = llvm.intr.coro.end %p, %bit, %token : (!llvm.ptr, i1, !llvm.token) -> i32
  %13 = llvm.intr.coro.free %token, %p : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  %14 = llvm.intr.coro.id %i, %p, %p, %p : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
  %15 = llvm.intr.coro.promise %p, %i, %bit : (!llvm.ptr, i32, i1) -> !llvm.ptr
  llvm.intr.coro.resume %p : !llvm.ptr
  %16 = llvm.intr.coro.save %p : (!llvm.ptr) -> !llvm.token
  %17 = llvm.intr.coro.size : i32
  %18 = llvm.intr.coro.suspend %token, %bit : i32
  %19 = llvm.intr.cos(%f) : (f32) -> f32
  %20 = llvm.intr.cosh(%f) : (f32) -> f32
  %21 = "llvm.intr.ctlz"(%i) <{is_zero_poison = false}> : (i32) -> i32
  %22 = llvm.intr.ctpop(%i) : (i32) -> i32
  %23 = "llvm.intr.cttz"(%i) <{is_zero_poison = false}> : (i32) -> i32
  llvm.intr.debugtrap
  %24 = llvm.intr.eh.typeid.for %p : (!llvm.ptr) -> i32
  %25 = llvm.intr.exp(%f) : (f32) -> f32
  %26 = llvm.intr.exp10(%f) : (f32) -> f32
  %27 = llvm.intr.exp2(%f) : (f32) -> f32
  %28 = llvm.intr.expect %i, %i : i32
  %29 = llvm.intr.expect.with.probability %i, %i, 5.000000e-01 : i32
  %30 = llvm.intr.experimental.constrained.fpext %i strict : i32 to i32
  %31 = llvm.intr.experimental.constrained.fptrunc %i upward strict : i32 to i32
  %32 = llvm.intr.experimental.constrained.sitofp %i upward strict : i32 to i32
  %33 = llvm.intr.experimental.constrained.uitofp %i upward strict : i32 to i32
  %34 = "llvm.intr.experimental.vp.strided.load"(%p, %i, %mask, %i) : (!llvm.ptr, i32, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.experimental.vp.strided.store"(%fv, %p, %i, %mask, %i) : (vector<4xf32>, !llvm.ptr, i32, vector<4xi1>, i32) -> ()
  %35 = llvm.intr.fabs(%f) : (f32) -> f32
  %36 = llvm.intr.floor(%f) : (f32) -> f32
  %37 = llvm.intr.fma(%f, %f, %f) : (f32, f32, f32) -> f32
  %38 = llvm.intr.fmuladd(%f, %f, %f) : (f32, f32, f32) -> f32
  %39 = llvm.intr.frexp(%f) : (f32) -> !llvm.struct<(f32, i32)>
  %40 = llvm.intr.fshl(%i, %i, %i) : (i32, i32, i32) -> i32
  %41 = llvm.intr.fshr(%i, %i, %i) : (i32, i32, i32) -> i32
  %42 = llvm.intr.get.active.lane.mask %i, %i : i32, i32 to vector<4xi1>
  llvm.intr.invariant.end %p, 4, %p : !llvm.ptr
  %43 = llvm.intr.invariant.start 4, %p : !llvm.ptr
  %44 = "llvm.intr.is.constant"(%i) : (i32) -> i1
  %45 = "llvm.intr.is.fpclass"(%f) <{bit = 4 : i32}> : (f32) -> i1
  %46 = llvm.intr.launder.invariant.group %p : !llvm.ptr
  %47 = llvm.intr.ldexp(%f, %i) : (f32, i32) -> f32
  llvm.intr.lifetime.end %p : !llvm.ptr
  llvm.intr.lifetime.start %p : !llvm.ptr
  %48 = llvm.intr.llrint(%f) : (f32) -> i32
  %49 = llvm.intr.llround(%f) : (f32) -> i32
  %50 = llvm.intr.log(%f) : (f32) -> f32
  %51 = llvm.intr.log10(%f) : (f32) -> f32
  %52 = llvm.intr.log2(%f) : (f32) -> f32
  %53 = llvm.intr.lrint(%f) : (f32) -> i32
  %54 = llvm.intr.lround(%f) : (f32) -> i32
  "llvm.intr.masked.compressstore"(%fv, %p, %mask) : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
  %55 = "llvm.intr.masked.expandload"(%p, %mask, %fv) : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  %56 = llvm.intr.masked.gather %pv, %mask, %fv {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  %57 = llvm.intr.masked.load %p, %mask, %fv {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  llvm.intr.masked.scatter %fv, %pv, %mask {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
  llvm.intr.masked.store %fv, %p, %mask {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
  %58 = llvm.intr.matrix.column.major.load %p, <stride = %i> {columns = 4 : i32, isVolatile = false, rows = 4 : i32} : vector<4xf32> from !llvm.ptr stride i32
  llvm.intr.matrix.column.major.store %fv, %p, <stride = %i> {columns = 4 : i32, isVolatile = false, rows = 4 : i32} : vector<4xf32> to !llvm.ptr stride i32
  %59 = llvm.intr.matrix.multiply %fv, %fv {lhs_columns = 4 : i32, lhs_rows = 4 : i32, rhs_columns = 4 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  %60 = llvm.intr.matrix.transpose %fv {columns = 4 : i32, rows = 4 : i32} : vector<4xf32> into vector<4xf32>
  %61 = llvm.intr.maximum(%f, %f) : (f32, f32) -> f32
  %62 = llvm.intr.maxnum(%f, %f) : (f32, f32) -> f32
  "llvm.intr.memcpy"(%p, %p, %i) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memcpy.inline"(%p, %p) <{isVolatile = false, len = 4 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memmove"(%p, %p, %i) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memset"(%p, %byte, %i) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  "llvm.intr.memset.inline"(%p, %byte) <{isVolatile = false, len = 4 : i64}> : (!llvm.ptr, i8) -> ()
  %63 = llvm.intr.minimum(%f, %f) : (f32, f32) -> f32
  %64 = llvm.intr.minnum(%f, %f) : (f32, f32) -> f32
  %65 = llvm.intr.nearbyint(%f) : (f32) -> f32
  %66 = llvm.intr.pow(%f, %f) : (f32, f32) -> f32
  %67 = llvm.intr.powi(%f, %i) : (f32, i32) -> f32
  "llvm.intr.prefetch"(%p) <{cache = 4 : i32, hint = 4 : i32, rw = 4 : i32}> : (!llvm.ptr) -> ()
  %68 = "llvm.intr.ptr.annotation"(%p, %p, %p, %i, %p) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
  %69 = llvm.intr.ptrmask %p, %i : (!llvm.ptr, i32) -> !llvm.ptr
  %70 = llvm.intr.rint(%f) : (f32) -> f32
  %71 = llvm.intr.round(%f) : (f32) -> f32
  %72 = llvm.intr.roundeven(%f) : (f32) -> f32
  %73 = llvm.intr.sadd.sat(%i, %i) : (i32, i32) -> i32
  %74 = "llvm.intr.sadd.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %75 = llvm.intr.scmp(%i, %i) : (i32, i32) -> i32
  %76 = llvm.intr.sin(%f) : (f32) -> f32
  %77 = llvm.intr.sincos(%f) : (f32) -> !llvm.struct<(f32, f32)>
  %78 = llvm.intr.sinh(%f) : (f32) -> f32
  %79 = llvm.intr.smax(%i, %i) : (i32, i32) -> i32
  %80 = llvm.intr.smin(%i, %i) : (i32, i32) -> i32
  %81 = "llvm.intr.smul.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %82 = llvm.intr.sqrt(%f) : (f32) -> f32
  %83 = llvm.intr.ssa.copy %i : i32
  %84 = llvm.intr.sshl.sat(%i, %i) : (i32, i32) -> i32
  %85 = llvm.intr.ssub.sat(%i, %i) : (i32, i32) -> i32
  %86 = "llvm.intr.ssub.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  llvm.intr.stackrestore %p : !llvm.ptr
  %87 = llvm.intr.stacksave : !llvm.ptr
  %88 = llvm.intr.stepvector : vector<4xi32>
  %89 = llvm.intr.strip.invariant.group %p : !llvm.ptr
  %90 = llvm.intr.tan(%f) : (f32) -> f32
  %91 = llvm.intr.tanh(%f) : (f32) -> f32
  %92 = "llvm.intr.threadlocal.address"(%p) : (!llvm.ptr) -> !llvm.ptr
  llvm.intr.trap
  %93 = llvm.intr.trunc(%f) : (f32) -> f32
  %94 = llvm.intr.uadd.sat(%i, %i) : (i32, i32) -> i32
  %95 = "llvm.intr.uadd.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  llvm.intr.ubsantrap <{failureKind = 4 : i8}>
  %96 = llvm.intr.ucmp(%i, %i) : (i32, i32) -> i32
  %97 = llvm.intr.umax(%i, %i) : (i32, i32) -> i32
  %98 = llvm.intr.umin(%i, %i) : (i32, i32) -> i32
  %99 = "llvm.intr.umul.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %100 = llvm.intr.ushl.sat(%i, %i) : (i32, i32) -> i32
  %101 = llvm.intr.usub.sat(%i, %i) : (i32, i32) -> i32
  %102 = "llvm.intr.usub.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  llvm.intr.vacopy %p to %p : !llvm.ptr, !llvm.ptr
  llvm.intr.vaend %p : !llvm.ptr
  "llvm.intr.var.annotation"(%p, %p, %p, %i, %p) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()
  llvm.intr.vastart %p : !llvm.ptr
  %103 = "llvm.intr.vector.deinterleave2"(%fv) : (vector<4xf32>) -> !llvm.struct<(vector<2xf32>, vector<2xf32>)>
  %104 = llvm.intr.vector.extract %fv[4] : vector<4xf32> from vector<4xf32>
  %105 = llvm.intr.vector.insert %fv, %fv[4] : vector<4xf32> into vector<4xf32>
  %106 = "llvm.intr.vector.interleave2"(%fv, %fv) : (vector<4xf32>, vector<4xf32>) -> vector<8xf32>
  %107 = "llvm.intr.vector.reduce.add"(%iv) : (vector<4xi32>) -> i32
  %108 = "llvm.intr.vector.reduce.and"(%iv) : (vector<4xi32>) -> i32
  %109 = "llvm.intr.vector.reduce.fadd"(%f, %fv) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
  %110 = llvm.intr.vector.reduce.fmax(%fv) : (vector<4xf32>) -> f32
  %111 = llvm.intr.vector.reduce.fmaximum(%fv) : (vector<4xf32>) -> f32
  %112 = llvm.intr.vector.reduce.fmin(%fv) : (vector<4xf32>) -> f32
  %113 = llvm.intr.vector.reduce.fminimum(%fv) : (vector<4xf32>) -> f32
  %114 = "llvm.intr.vector.reduce.fmul"(%f, %fv) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
  %115 = "llvm.intr.vector.reduce.mul"(%iv) : (vector<4xi32>) -> i32
  %116 = "llvm.intr.vector.reduce.or"(%iv) : (vector<4xi32>) -> i32
  %117 = "llvm.intr.vector.reduce.smax"(%iv) : (vector<4xi32>) -> i32
  %118 = "llvm.intr.vector.reduce.smin"(%iv) : (vector<4xi32>) -> i32
  %119 = "llvm.intr.vector.reduce.umax"(%iv) : (vector<4xi32>) -> i32
  %120 = "llvm.intr.vector.reduce.umin"(%iv) : (vector<4xi32>) -> i32
  %121 = "llvm.intr.vector.reduce.xor"(%iv) : (vector<4xi32>) -> i32
  %122 = "llvm.intr.vp.add"(%iv, %iv, %mask, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %123 = "llvm.intr.vp.and"(%iv, %iv, %mask, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %124 = "llvm.intr.vp.ashr"(%iv, %iv, %mask, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %125 = "llvm.intr.vp.fadd"(%fv, %fv, %mask, %i) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %126 = "llvm.intr.vp.fdiv"(%fv, %fv, %mask, %i) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %127 = "llvm.intr.vp.fma"(%fv, %fv, %fv, %mask, %i) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %128 = "llvm.intr.vp.fmul"(%fv, %fv, %mask, %i) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %129 = "llvm.intr.vp.fmuladd"(%fv, %fv, %fv, %mask, %i) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %130 = "llvm.intr.vp.fneg"(%fv, %mask, %i) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %131 = "llvm.intr.vp.fpext"(%fv, %mask, %i) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %132 = "llvm.intr.vp.fptosi"(%fv, %mask, %i) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %133 = "llvm.intr.vp.fptoui"(%fv, %mask, %i) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %134 = "llvm.intr.vp.fptrunc"(%fv, %mask, %i) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %135 = "llvm.intr.vp.frem"(%fv, %fv, %mask, %i) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %136 = "llvm.intr.vp.fsub"(%fv, %fv, %mask, %i) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %137 = "llvm.intr.vp.inttoptr"(%iv, %mask, %i) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %138 = "llvm.intr.vp.load"(%p, %mask, %i) : (!llvm.ptr, vector<4xi1>, i32) -> vector<4xf32>
  %139 = "llvm.intr.vp.lshr"(%iv, %iv, %mask, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %140 = "llvm.intr.vp.merge"(%mask, %fv, %fv, %i) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
  %141 = "llvm.intr.vp.mul"(%iv, %iv, %mask, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %142 = "llvm.intr.vp.or"(%iv, %iv, %mask, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %143 = "llvm.intr.vp.ptrtoint"(%pv, %mask, %i) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4x!llvm.ptr>
  %144 = "llvm.intr.vp.reduce.add"(%i, %iv, %mask, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %145 = "llvm.intr.vp.reduce.and"(%i, %iv, %mask, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %146 = "llvm.intr.vp.reduce.fadd"(%f, %fv, %mask, %i) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %147 = "llvm.intr.vp.reduce.fmax"(%f, %fv, %mask, %i) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %148 = "llvm.intr.vp.reduce.fmin"(%f, %fv, %mask, %i) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %149 = "llvm.intr.vp.reduce.fmul"(%f, %fv, %mask, %i) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %150 = "llvm.intr.vp.reduce.mul"(%i, %iv, %mask, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %151 = "llvm.intr.vp.reduce.or"(%i, %iv, %mask, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %152 = "llvm.intr.vp.reduce.smax"(%i, %iv, %mask, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %153 = "llvm.intr.vp.reduce.smin"(%i, %iv, %mask, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %154 = "llvm.intr.vp.reduce.umax"(%i, %iv, %mask, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %155 = "llvm.intr.vp.reduce.umin"(%i, %iv, %mask, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %156 = "llvm.intr.vp.reduce.xor"(%i, %iv, %mask, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %157 = "llvm.intr.vp.sdiv"(%iv, %iv, %mask, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %158 = "llvm.intr.vp.select"(%mask, %fv, %fv, %i) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
  %159 = "llvm.intr.vp.sext"(%iv, %mask, %i) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %160 = "llvm.intr.vp.shl"(%iv, %iv, %mask, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %161 = "llvm.intr.vp.sitofp"(%iv, %mask, %i) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %162 = "llvm.intr.vp.smax"(%iv, %iv, %mask, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %163 = "llvm.intr.vp.smin"(%iv, %iv, %mask, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %164 = "llvm.intr.vp.srem"(%iv, %iv, %mask, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.store"(%fv, %p, %mask, %i) : (vector<4xf32>, !llvm.ptr, vector<4xi1>, i32) -> ()
  %165 = "llvm.intr.vp.sub"(%iv, %iv, %mask, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %166 = "llvm.intr.vp.trunc"(%iv, %mask, %i) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %167 = "llvm.intr.vp.udiv"(%iv, %iv, %mask, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %168 = "llvm.intr.vp.uitofp"(%iv, %mask, %i) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %169 = "llvm.intr.vp.umax"(%iv, %iv, %mask, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %170 = "llvm.intr.vp.umin"(%iv, %iv, %mask, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %171 = "llvm.intr.vp.urem"(%iv, %iv, %mask, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %172 = "llvm.intr.vp.xor"(%iv, %iv, %mask, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %173 = "llvm.intr.vp.zext"(%iv, %mask, %i) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %174 = "llvm.intr.vscale"() : () -> i32
  // CHECK: llvm.intr.assume %arg0 ["align"(%arg4, %arg2 : !llvm.ptr, i32)] : i1
  llvm.intr.assume %bit ["align"(%p, %i : !llvm.ptr, i32)] : i1
  // CHECK-NEXT: llvm.intr.sqrt(%arg8) {fastmathFlags = #llvm.fastmath<fast>} : (vector<4xf32>) -> vector<4xf32>
  %fast = llvm.intr.sqrt(%fv) {fastmathFlags = #llvm.fastmath<fast>} : (vector<4xf32>) -> vector<4xf32>
  llvm.return
}
