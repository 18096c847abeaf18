// RUN: grep -v '^//' %s > %t
// RUN: passopt %s | diff %t -
// RUN: passopt %s --mlir-print-op-generic | passopt | diff %t -
// Written as it prints, so both the custom and the generic form must give it back.
module {
  func.func @numbers(%arg0: complex<f32>, %arg1: f32, %arg2: i32) attributes {number = #complex.number<:f32 1.500000e+00, -1.000000e-01> : complex<f32>} {
    %cst = complex.constant [1.000000e+00 : f32, -2.000000e+00 : f32] : complex<f32>
    %cst_0 = complex.constant [1, 2] : complex<i64>
    %0 = complex.create %arg1, %arg1 : complex<f32>
    %1 = complex.bitcast %arg0 : complex<f32> to i64
    %2 = complex.powi %arg0, %arg2 : complex<f32>, i32
    %3 = complex.powi %arg0, %arg2 fastmath<fast> : complex<f32>, i32
    %4 = complex.mul %arg0, %arg0 fastmath<nnan,ninf> : complex<f32>
    %5 = complex.re %arg0 : complex<f32>
    %6 = complex.im %arg0 : complex<f32>
    %7 = complex.abs %arg0 : complex<f32>
    %8 = complex.angle %arg0 : complex<f32>
    %9 = complex.neg %arg0 : complex<f32>
    %10 = complex.conj %arg0 : complex<f32>
    %11 = complex.sign %arg0 : complex<f32>
    %12 = complex.exp %arg0 : complex<f32>
    %13 = complex.expm1 %arg0 : complex<f32>
    %14 = complex.log %arg0 : complex<f32>
    %15 = complex.log1p %arg0 : complex<f32>
    %16 = complex.sqrt %arg0 : complex<f32>
    %17 = complex.rsqrt %arg0 : complex<f32>
    %18 = complex.sin %arg0 : complex<f32>
    %19 = complex.cos %arg0 : complex<f32>
    %20 = complex.tan %arg0 : complex<f32>
    %21 = complex.tanh %arg0 : complex<f32>
    %22 = complex.add %arg0, %cst : complex<f32>
    %23 = complex.sub %arg0, %cst : complex<f32>
    %24 = complex.mul %arg0, %cst : complex<f32>
    %25 = complex.div %arg0, %cst : complex<f32>
    %26 = complex.pow %arg0, %cst : complex<f32>
    %27 = complex.atan2 %arg0, %cst : complex<f32>
    %28 = complex.eq %arg0, %cst : complex<f32>
    %29 = complex.neq %arg0, %cst : complex<f32>
    return
  }
}

