// mlir-opt 22 gives each of these a different meaning.
// RUN: passopt %s --canonicalize | FileCheck %s

// CHECK:       module {
// CHECK-LABEL:   func.func @merged_constants_drop_the_flag_that_they_break(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8) -> (i8, i8) {
// CHECK-NEXT:      %[[C120_I8:.*]] = arith.constant 120 : i8
// CHECK-NEXT:      %[[C_56_I8:.*]] = arith.constant -56 : i8
// CHECK-NEXT:      %[[V0:.*]] = arith.addi %[[ARG0]], %[[C_56_I8]] overflow<nuw> : i8
// CHECK-NEXT:      %[[V1:.*]] = arith.addi %[[ARG0]], %[[C120_I8]] overflow<nsw, nuw> : i8
// CHECK-NEXT:      return %[[V0]], %[[V1]] : i8, i8
// CHECK-NEXT:    }
func.func @merged_constants_drop_the_flag_that_they_break(%x: i8) -> (i8, i8) {
  %big = arith.constant 100 : i8
  %small = arith.constant 20 : i8
  %a = arith.addi %x, %big overflow<nsw, nuw> : i8
  %breaks_nsw = arith.addi %a, %big overflow<nsw, nuw> : i8
  %keeps_both = arith.addi %a, %small overflow<nsw, nuw> : i8
  return %breaks_nsw, %keeps_both : i8, i8
}

// CHECK-LABEL:   func.func @a_promise_about_few_bits_does_not_spread(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i32) -> i8 {
// CHECK-NEXT:      %[[V0:.*]] = arith.trunci %[[ARG0]] : i32 to i8
// CHECK-NEXT:      return %[[V0]] : i8
// CHECK-NEXT:    }
func.func @a_promise_about_few_bits_does_not_spread(%x: i32) -> i8 {
  %a = arith.trunci %x : i32 to i16
  %b = arith.trunci %a overflow<nuw> : i16 to i8
  return %b : i8
}

// CHECK-LABEL:   func.func @a_narrow_index_cast_drops_bits(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index) -> (index, index) {
// CHECK-NEXT:      %[[V0:.*]] = arith.index_cast %[[ARG0]] : index to i8
// CHECK-NEXT:      %[[V1:.*]] = arith.index_cast %[[V0]] : i8 to index
// CHECK-NEXT:      return %[[V1]], %[[ARG0]] : index, index
// CHECK-NEXT:    }
func.func @a_narrow_index_cast_drops_bits(%i: index) -> (index, index) {
  %narrow = arith.index_cast %i : index to i8
  %a = arith.index_cast %narrow : i8 to index
  %wide = arith.index_cast %i : index to i64
  %b = arith.index_cast %wide : i64 to index
  return %a, %b : index, index
}

// CHECK-LABEL:   func.func @rounding_twice_is_not_rounding_once(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i64) -> f32 {
// CHECK-NEXT:      %[[V0:.*]] = arith.sitofp %[[ARG0]] : i64 to f64
// CHECK-NEXT:      %[[V1:.*]] = arith.truncf %[[V0]] : f64 to f32
// CHECK-NEXT:      return %[[V1]] : f32
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @rounding_twice_is_not_rounding_once(%x: i64) -> f32 {
  %a = arith.sitofp %x : i64 to f64
  %b = arith.truncf %a : f64 to f32
  return %b : f32
}
