// RUN: passopt %s --canonicalize --mlir-print-local-scope | passopt --mlir-print-local-scope | FileCheck %s
// RUN: passopt %s --loop-invariant-code-motion | FileCheck %s --check-prefix=HOIST

func.func private @use(index)

// CHECK-LABEL: @a_sum_is_no_remainder(
// CHECK-NEXT:    arith.constant 41 : index
func.func @a_sum_is_no_remainder() -> index {
  %x = arith.constant 23 : index
  %q = arith.constant 7 : index
  %r = affine.apply affine_map<(d0)[s0] -> (d0 + ((d0 floordiv s0) * s0 - 3))>(%x)[%q]
  return %r : index
}

// CHECK-LABEL: @terms_over_the_same_inputs(
// CHECK:         (d0 mod s0) * 3 + (d0 floordiv s0) * 3
func.func @terms_over_the_same_inputs(%n: index) {
  affine.for %i = 0 to 9 {
    %r = affine.apply affine_map<(d0)[s0] -> ((d0 mod s0 + d0 floordiv s0) * 3)>(%i)[%n]
    func.call @use(%r) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @a_remainder_may_be_zero(
// CHECK:         (d0 mod 4) ceildiv 8
func.func @a_remainder_may_be_zero() {
  affine.for %i = 1 to 9 {
    %r = affine.apply affine_map<(d0) -> ((d0 mod 4) ceildiv 8)>(%i)
    func.call @use(%r) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @a_rounded_value_has_a_quotient(
// CHECK:         affine.apply
func.func @a_rounded_value_has_a_quotient(%x: index, %n: index) -> index {
  %r = affine.apply affine_map<()[s0, s1] -> ((s0 - s0 mod s1) floordiv s1)>()[%x, %n]
  return %r : index
}

// CHECK-LABEL: @weights_stay_in_64_bits(
// CHECK:         (s0 * 4611686018427387904) * 4
func.func @weights_stay_in_64_bits(%x: index) -> index {
  %a = affine.apply affine_map<()[s0] -> (s0 * 4611686018427387904)>()[%x]
  %b = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%a]
  return %b : index
}

// CHECK-LABEL: @dimensions_are_never_multiplied(
// CHECK:         (d0)[s0] -> (d0 * s0)
func.func @dimensions_are_never_multiplied(%n: index) {
  %one = arith.constant 1 : index
  scf.for %i = %one to %n step %one {
    %a = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    %b = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%i)[%a]
    func.call @use(%b) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @a_size_of_zero_stays_a_value(
// CHECK:         into (%c0)
func.func @a_size_of_zero_stays_a_value(%x: index) -> index {
  %zero = arith.constant 0 : index
  %d:2 = affine.delinearize_index %x into (%zero) : index, index
  return %d#1 : index
}

// HOIST-LABEL: @a_division_may_trap(
// HOIST-NEXT:    affine.apply #{{.*}}()[%arg0]
// HOIST-NEXT:    affine.for
// HOIST-NEXT:      affine.apply #{{.*}}()[%arg0, %arg1]
func.func @a_division_may_trap(%x: index, %n: index) {
  affine.for %i = 0 to %n {
    %a = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%x, %n]
    %b = affine.apply affine_map<()[s0] -> (s0 floordiv 3)>()[%x]
    func.call @use(%a) : (index) -> ()
    func.call @use(%b) : (index) -> ()
  }
  return
}
