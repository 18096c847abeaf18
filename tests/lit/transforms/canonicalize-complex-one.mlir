// RUN: passopt %s --canonicalize --verify-semantics | FileCheck %s

// (inf + 0i) * (1 + 0i) is inf + NaN i.
// CHECK-LABEL: @times_one_needs_flags(
// CHECK-SAME:    %[[A:.*]]: complex<f32>
// CHECK:         %[[P:.*]] = complex.mul
// CHECK-NEXT:    return %[[P]], %[[A]]
func.func @times_one_needs_flags(%a: complex<f32>) -> (complex<f32>, complex<f32>) {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %strict = complex.mul %a, %one : complex<f32>
  %loose = complex.mul %a, %one fastmath<nnan,nsz> : complex<f32>
  return %strict, %loose : complex<f32>, complex<f32>
}
