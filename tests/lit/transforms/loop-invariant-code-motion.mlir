// RUN: passopt %s --loop-invariant-code-motion | FileCheck %s

// CHECK:       #[[$MAP:.*]] = affine_map<()[s0, s1] -> (s0 mod s1)>
// CHECK-NEXT:  module {
// CHECK-LABEL:   func.func @each_op_goes_as_far_as_it_can(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index, %[[ARG1:[^ ]+]]: memref<?xindex>) {
// CHECK-NEXT:      %[[V0:.*]] = arith.addi %[[ARG0]], %[[ARG0]] : index
// CHECK-NEXT:      scf.for %[[ARG2:[^ ]+]] = %[[ARG0]] to %[[ARG0]] step %[[ARG0]] {
// CHECK-NEXT:        %[[V1:.*]] = arith.addi %[[V0]], %[[ARG2]] : index
// CHECK-NEXT:        scf.for %[[ARG3:[^ ]+]] = %[[ARG0]] to %[[ARG0]] step %[[ARG0]] {
// CHECK-NEXT:          %[[V2:.*]] = memref.load %[[ARG1]][%[[V1]]] : memref<?xindex>
// CHECK-NEXT:          memref.store %[[V2]], %[[ARG1]][%[[ARG3]]] : memref<?xindex>
// CHECK-NEXT:        }
// CHECK-NEXT:      }
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @each_op_goes_as_far_as_it_can(%n: index, %m: memref<?xindex>) {
  scf.for %i = %n to %n step %n {
    scf.for %j = %n to %n step %n {
      %outside = arith.addi %n, %n : index
      %between = arith.addi %outside, %i : index
      %read = memref.load %m[%between] : memref<?xindex>
      memref.store %read, %m[%j] : memref<?xindex>
    }
  }
  return
}

// mlir-opt 22 hoists the remainders and the floor division, which can trap.
// CHECK-LABEL:   func.func @only_a_safe_division_is_speculated(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index, %[[ARG1:[^ ]+]]: i8, %[[ARG2:[^ ]+]]: i8) {
// CHECK-NEXT:      %[[C2_I8:.*]] = arith.constant 2 : i8
// CHECK-NEXT:      %[[C_1_I8:.*]] = arith.constant -1 : i8
// CHECK-NEXT:      %[[V0:.*]] = arith.divsi %[[ARG1]], %[[C2_I8]] : i8
// CHECK-NEXT:      %[[V1:.*]] = arith.divui %[[ARG1]], %[[C_1_I8]] : i8
// CHECK-NEXT:      scf.for %[[ARG3:[^ ]+]] = %[[ARG0]] to %[[ARG0]] step %[[ARG0]] {
// CHECK-NEXT:        %[[V2:.*]] = arith.divsi %[[ARG1]], %[[C_1_I8]] : i8
// CHECK-NEXT:        %[[V3:.*]] = arith.remui %[[ARG1]], %[[ARG2]] : i8
// CHECK-NEXT:        %[[V4:.*]] = arith.remsi %[[ARG1]], %[[ARG2]] : i8
// CHECK-NEXT:        %[[V5:.*]] = arith.floordivsi %[[ARG1]], %[[ARG2]] : i8
// CHECK-NEXT:      }
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @only_a_safe_division_is_speculated(%n: index, %x: i8, %y: i8) {
  %two = arith.constant 2 : i8
  %minus_one = arith.constant -1 : i8
  scf.for %i = %n to %n step %n {
    %a = arith.divsi %x, %two : i8
    %b = arith.divsi %x, %minus_one : i8
    %c = arith.divui %x, %minus_one : i8
    %d = arith.remui %x, %y : i8
    %e = arith.remsi %x, %y : i8
    %f = arith.floordivsi %x, %y : i8
  }
  return
}

// CHECK-LABEL:   func.func @a_multiple_of_vscale_is_a_safe_divisor(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index) {
// CHECK-NEXT:      %[[C4:.*]] = arith.constant 4 : index
// CHECK-NEXT:      %[[VSCALE:.*]] = vector.vscale
// CHECK-NEXT:      %[[C4_VSCALE:.*]] = arith.muli %[[VSCALE]], %[[C4]] : index
// CHECK-NEXT:      %[[V0:.*]] = arith.remsi %[[ARG0]], %[[C4_VSCALE]] : index
// CHECK-NEXT:      %[[V1:.*]] = affine.apply #[[$MAP]]()[%[[ARG0]], %[[C4_VSCALE]]]
// CHECK-NEXT:      scf.for %[[ARG1:[^ ]+]] = %[[ARG0]] to %[[ARG0]] step %[[ARG0]] {
// CHECK-NEXT:        %[[V2:.*]] = affine.apply #[[$MAP]]()[%[[C4_VSCALE]], %[[ARG0]]]
// CHECK-NEXT:      }
// CHECK-NEXT:      return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @a_multiple_of_vscale_is_a_safe_divisor(%n: index) {
  %four = arith.constant 4 : index
  %scale = vector.vscale
  %lanes = arith.muli %scale, %four : index
  scf.for %i = %n to %n step %n {
    %a = arith.remsi %n, %lanes : index
    %b = affine.apply affine_map<()[s0, s1] -> (s0 mod s1)>()[%n, %lanes]
    %c = affine.apply affine_map<()[s0, s1] -> (s0 mod s1)>()[%lanes, %n]
  }
  return
}
