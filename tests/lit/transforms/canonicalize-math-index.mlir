// RUN: passopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @math(
// CHECK-DAG:     %[[ROOT:.*]] = arith.constant 1.41421354 : f32
// CHECK-DAG:     %[[HUGE:.*]] = arith.constant 0x7F800000 : f32
// CHECK-DAG:     %[[ANGLE:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-DAG:     %[[EVEN:.*]] = arith.constant dense<[2.000000e+00, -0.000000e+00]>
// CHECK:         %[[LOG:.*]] = math.log
// CHECK:         return %[[ROOT]], %[[HUGE]], %[[ANGLE]], %[[LOG]], %[[EVEN]]
func.func @math() -> (f32, f32, f32, f32, vector<2xf16>) {
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %large = arith.constant 200.0 : f32
  %negative = arith.constant -1.0 : f32
  %halves = arith.constant dense<[2.5, -0.5]> : vector<2xf16>
  %a = math.sqrt %two : f32
  %b = math.exp %large : f32
  %c = math.atan2 %zero, %zero : f32
  %d = math.log %negative : f32
  %e = math.roundeven %halves : vector<2xf16>
  return %a, %b, %c, %d, %e : f32, f32, f32, f32, vector<2xf16>
}

// CHECK-LABEL: @both_widths_must_agree(
// CHECK:         %[[QUOTIENT:.*]] = index.divu
// CHECK-NEXT:    return %idx4294967298, %[[QUOTIENT]]
func.func @both_widths_must_agree() -> (index, index) {
  %large = index.constant 4294967296
  %two = index.constant 2
  %sum = index.add %large, %two
  %quotient = index.divu %large, %two
  return %sum, %quotient : index, index
}

// CHECK-LABEL: @comparisons(
// CHECK:         %[[D:.*]] = index.sub
// CHECK-NEXT:    %[[EQUAL:.*]] = index.cmp eq(%arg0, %arg1)
// CHECK-NEXT:    %[[LESS:.*]] = index.cmp slt(%[[D]], %idx0)
// CHECK-NEXT:    return %[[EQUAL]], %[[LESS]], %true
func.func @comparisons(%x: index, %y: index) -> (i1, i1, i1) {
  %zero = index.constant 0
  %five = index.constant 5
  %d = index.sub %x, %y
  %equal = index.cmp eq(%d, %zero)
  %less = index.cmp slt(%d, %zero)
  %low = index.mins %x, %zero
  %below = index.cmp slt(%low, %five)
  return %equal, %less, %below : i1, i1, i1
}
