// RUN: passopt %s --canonicalize | FileCheck %s
// mlir-opt 22 changes the meaning of each of these.

// CHECK:       #[[$MAP:.*]] = affine_map<(d0, d1) -> (d1, d0)>
// CHECK-NEXT:  #[[$MAP1:.*]] = affine_map<(d0) -> (d0)>
// CHECK-NEXT:  #[[$MAP2:.*]] = affine_map<(d0) -> ()>
// CHECK-NEXT:  module {
// CHECK-LABEL:   func.func @masked_off_lane_keeps_the_accumulator(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: vector<1xi8>, %[[ARG1:[^ ]+]]: i8, %[[ARG2:[^ ]+]]: vector<1xi1>) -> i8 {
// CHECK-NEXT:      %[[V0:.*]] = vector.extract %[[ARG2]][0] : i1 from vector<1xi1>
// CHECK-NEXT:      %[[V1:.*]] = vector.extract %[[ARG0]][0] : i8 from vector<1xi8>
// CHECK-NEXT:      %[[V2:.*]] = arith.addi %[[ARG1]], %[[V1]] : i8
// CHECK-NEXT:      %[[V3:.*]] = arith.select %[[V0]], %[[V2]], %[[ARG1]] : i8
// CHECK-NEXT:      return %[[V3]] : i8
// CHECK-NEXT:    }
func.func @masked_off_lane_keeps_the_accumulator(%v: vector<1xi8>, %acc: i8, %m: vector<1xi1>) -> i8 {
  %0 = vector.mask %m { vector.multi_reduction <add>, %v, %acc [0] : vector<1xi8> to i8 } : vector<1xi1> -> i8
  return %0 : i8
}

// CHECK-LABEL:   func.func @scalable_vector_may_leave_the_buffer(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<4xf32>, %[[ARG1:[^ ]+]]: f32) -> vector<[4]xf32> {
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[V0:.*]] = vector.transfer_read %[[ARG0]][%[[C0]]], %[[ARG1]] : memref<4xf32>, vector<[4]xf32>
// CHECK-NEXT:      return %[[V0]] : vector<[4]xf32>
// CHECK-NEXT:    }
func.func @scalable_vector_may_leave_the_buffer(%m: memref<4xf32>, %pad: f32) -> vector<[4]xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %m[%c0], %pad : memref<4xf32>, vector<[4]xf32>
  return %0 : vector<[4]xf32>
}

// CHECK-LABEL:   func.func @slice_starts_before_the_insert(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: vector<4xi8>, %[[ARG1:[^ ]+]]: vector<2xi8>, %[[ARG2:[^ ]+]]: vector<8xi8>) -> vector<3xi8> {
// CHECK-NEXT:      %[[V0:.*]] = vector.insert_strided_slice %[[ARG0]], %[[ARG2]] {offsets = [0], strides = [1]} : vector<4xi8> into vector<8xi8>
// CHECK-NEXT:      %[[V1:.*]] = vector.insert_strided_slice %[[ARG1]], %[[V0]] {offsets = [2], strides = [1]} : vector<2xi8> into vector<8xi8>
// CHECK-NEXT:      %[[V2:.*]] = vector.extract_strided_slice %[[V1]] {offsets = [0], sizes = [3], strides = [1]} : vector<8xi8> to vector<3xi8>
// CHECK-NEXT:      return %[[V2]] : vector<3xi8>
// CHECK-NEXT:    }
func.func @slice_starts_before_the_insert(%a: vector<4xi8>, %b: vector<2xi8>, %v: vector<8xi8>) -> vector<3xi8> {
  %0 = vector.insert_strided_slice %a, %v {offsets = [0], strides = [1]} : vector<4xi8> into vector<8xi8>
  %1 = vector.insert_strided_slice %b, %0 {offsets = [2], strides = [1]} : vector<2xi8> into vector<8xi8>
  %2 = vector.extract_strided_slice %1 {offsets = [0], sizes = [3], strides = [1]} : vector<8xi8> to vector<3xi8>
  return %2 : vector<3xi8>
}

// CHECK-LABEL:   func.func @cast_moves_the_repeats(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: vector<2x1xi8>) -> vector<3x2x2xi8> {
// CHECK-NEXT:      %[[V0:.*]] = vector.broadcast %[[ARG0]] : vector<2x1xi8> to vector<2x2x3xi8>
// CHECK-NEXT:      %[[V1:.*]] = vector.shape_cast %[[V0]] : vector<2x2x3xi8> to vector<3x2x2xi8>
// CHECK-NEXT:      return %[[V1]] : vector<3x2x2xi8>
// CHECK-NEXT:    }
func.func @cast_moves_the_repeats(%v: vector<2x1xi8>) -> vector<3x2x2xi8> {
  %0 = vector.broadcast %v : vector<2x1xi8> to vector<2x2x3xi8>
  %1 = vector.shape_cast %0 : vector<2x2x3xi8> to vector<3x2x2xi8>
  return %1 : vector<3x2x2xi8>
}

// CHECK-LABEL:   func.func @transposed_write_overlaps(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<8x8xi8>, %[[ARG1:[^ ]+]]: vector<1x4xi8>, %[[ARG2:[^ ]+]]: vector<1x4xi8>, %[[ARG3:[^ ]+]]: i8) -> vector<1x4xi8> {
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT:      %[[V0:.*]] = vector.transfer_write %[[ARG1]], %[[ARG0]][%[[C1]], %[[C0]]] {in_bounds = [true, true]} : vector<1x4xi8>, tensor<8x8xi8>
// CHECK-NEXT:      %[[V1:.*]] = vector.transfer_write %[[ARG2]], %[[V0]][%[[C0]], %[[C0]]] {in_bounds = [true, true], permutation_map = #[[$MAP]]} : vector<1x4xi8>, tensor<8x8xi8>
// CHECK-NEXT:      %[[V2:.*]] = vector.transfer_read %[[V1]][%[[C1]], %[[C0]]], %[[ARG3]] {in_bounds = [true, true]} : tensor<8x8xi8>, vector<1x4xi8>
// CHECK-NEXT:      return %[[V2]] : vector<1x4xi8>
// CHECK-NEXT:    }
func.func @transposed_write_overlaps(%t: tensor<8x8xi8>, %v: vector<1x4xi8>, %w: vector<1x4xi8>, %pad: i8) -> vector<1x4xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = vector.transfer_write %v, %t[%c1, %c0] {in_bounds = [true, true]} : vector<1x4xi8>, tensor<8x8xi8>
  %1 = vector.transfer_write %w, %0[%c0, %c0] {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : vector<1x4xi8>, tensor<8x8xi8>
  %2 = vector.transfer_read %1[%c1, %c0], %pad {in_bounds = [true, true]} : tensor<8x8xi8>, vector<1x4xi8>
  return %2 : vector<1x4xi8>
}

// CHECK-LABEL:   func.func @maximum_is_not_a_sum(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: vector<4xi8>, %[[ARG1:[^ ]+]]: i8) -> i8 {
// CHECK-NEXT:      %[[C0_I8:.*]] = arith.constant 0 : i8
// CHECK-NEXT:      %[[V0:.*]] = vector.contract {indexing_maps = [#[[$MAP1]], #[[$MAP1]], #[[$MAP2]]], iterator_types = ["reduction"], kind = #vector.kind<maxsi>} %[[ARG0]], %[[ARG0]], %[[C0_I8]] : vector<4xi8>, vector<4xi8> into i8
// CHECK-NEXT:      %[[V1:.*]] = arith.addi %[[V0]], %[[ARG1]] : i8
// CHECK-NEXT:      return %[[V1]] : i8
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @maximum_is_not_a_sum(%v: vector<4xi8>, %x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maxsi>} %v, %v, %zero : vector<4xi8>, vector<4xi8> into i8
  %1 = arith.addi %0, %x : i8
  return %1 : i8
}
