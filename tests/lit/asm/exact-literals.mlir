// RUN: passopt %s | FileCheck %s
// RUN: passopt %s | passopt | FileCheck %s
// Where mlir-opt goes through a double or a 64-bit integer, we do not.

// CHECK: 0x40340000000000000800000000000000 : f128
%odd = arith.constant 9007199254740993.0 : f128
// CHECK: 1.000000e-01 : f80
%tenth = arith.constant 0.1 : f80
// Just above a tie: a double would round to the tie, and that to the even value below.
// CHECK: 1.00000012 : f32
%above = arith.constant 1.00000005960464477539062500001 : f32

// CHECK: 1180591620717411303424: ^bb1
func.func @wide_case(%k: i96) {
  cf.switch %k : i96, [default: ^end, 1180591620717411303424: ^end]
^end:
  return
}

// CHECK: affine.apply #map(
// CHECK-NOT: -9223372036854775808
func.func @no_wrapping(%i: index) {
  %0 = affine.apply affine_map<(d) -> (d * 9223372036854775807 + d)>(%i)
  return
}
