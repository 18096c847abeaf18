// RUN: passopt %s --canonicalize | FileCheck %s
// CHECK:       #[[$MAP:.*]] = affine_map<(d0, d1) -> (d0, d1)>
// CHECK-NEXT:  #[[$MAP1:.*]] = affine_map<()[s0, s1] -> (s0 + s1 + 3)>
// CHECK-NEXT:  module {
#id = affine_map<(i, j) -> (i, j)>
!t = tensor<4x8xf32>
!d = tensor<?x?xf32>

// CHECK-LABEL:   func.func @buffer_casts_are_skipped(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<4x8xf32>, %[[ARG1:[^ ]+]]: f32) {
// CHECK-NEXT:      linalg.fill ins(%[[ARG1]] : f32) outs(%[[ARG0]] : memref<4x8xf32>)
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @buffer_casts_are_skipped(%a: memref<4x8xf32>, %x: f32) {
  %vague = memref.cast %a : memref<4x8xf32> to memref<?x?xf32>
  linalg.fill ins(%x : f32) outs(%vague : memref<?x?xf32>)
  return
}

// CHECK-LABEL:   func.func @ops_that_do_nothing(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<4xf32>, %[[ARG1:[^ ]+]]: memref<0xf32>, %[[ARG2:[^ ]+]]: tensor<4x8xf32>, %[[ARG3:[^ ]+]]: tensor<4x8xf32>, %[[ARG4:[^ ]+]]: f32) -> (tensor<4x8xf32>, tensor<4x8xf32>) {
// CHECK-NEXT:      return %[[ARG2]], %[[ARG2]] : tensor<4x8xf32>, tensor<4x8xf32>
// CHECK-NEXT:    }
func.func @ops_that_do_nothing(%a: memref<4xf32>, %none: memref<0xf32>, %t: !t, %u: !t, %x: f32) -> (!t, !t) {
  linalg.fill ins(%x : f32) outs(%none : memref<0xf32>)
  linalg.copy ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  %0 = linalg.transpose ins(%t : !t) outs(%u : !t) permutation = [0, 1]
  %1 = linalg.broadcast ins(%t : !t) outs(%u : !t) dimensions = []
  return %0, %1 : !t, !t
}

// CHECK-LABEL:   func.func @identity_becomes_a_cast(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<?x?xf32>, %[[ARG1:[^ ]+]]: tensor<4x8xf32>) -> tensor<4x8xf32> {
// CHECK-NEXT:      %[[CAST:.*]] = tensor.cast %[[ARG0]] : tensor<?x?xf32> to tensor<4x8xf32>
// CHECK-NEXT:      return %[[CAST]] : tensor<4x8xf32>
// CHECK-NEXT:    }
func.func @identity_becomes_a_cast(%t: !d, %u: !t) -> !t {
  %0 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%t : !d) outs(%u : !t) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> !t
  return %0 : !t
}

// CHECK-LABEL:   func.func @counter_of_a_single_iteration(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<1x8xindex>) {
// CHECK-NEXT:      linalg.generic {indexing_maps = [#[[$MAP]]], iterator_types = ["parallel", "parallel"]} outs(%[[ARG0]] : memref<1x8xindex>) {
// CHECK-NEXT:      ^[[BB0:[^ ]+]](%[[OUT:[^ ]+]]: index):
// CHECK-NEXT:        %[[V0:.*]] = linalg.index 1 : index
// CHECK-NEXT:        linalg.yield %[[V0]] : index
// CHECK-NEXT:      }
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @counter_of_a_single_iteration(%m: memref<1x8xindex>) {
  linalg.generic {indexing_maps = [#id], iterator_types = ["parallel", "parallel"]}
      outs(%m : memref<1x8xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %sum = arith.addi %i, %j : index
    linalg.yield %sum : index
  }
  return
}

// CHECK-LABEL:   func.func @sizes_spread_along_loops(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<4x8xf32>, %[[ARG1:[^ ]+]]: tensor<?x?xf32>, %[[ARG2:[^ ]+]]: tensor<?x?xf32>) -> tensor<?x?xf32> {
// CHECK-NEXT:      %[[CAST:.*]] = tensor.cast %[[ARG1]] : tensor<?x?xf32> to tensor<8x?xf32>
// CHECK-NEXT:      %[[CAST_0:.*]] = tensor.cast %[[ARG2]] : tensor<?x?xf32> to tensor<4x?xf32>
// CHECK-NEXT:      %[[V0:.*]] = linalg.matmul ins(%[[ARG0]], %[[CAST]] : tensor<4x8xf32>, tensor<8x?xf32>) outs(%[[CAST_0]] : tensor<4x?xf32>) -> tensor<4x?xf32>
// CHECK-NEXT:      %[[CAST_1:.*]] = tensor.cast %[[V0]] : tensor<4x?xf32> to tensor<?x?xf32>
// CHECK-NEXT:      return %[[CAST_1]] : tensor<?x?xf32>
// CHECK-NEXT:    }
func.func @sizes_spread_along_loops(%a: !t, %b: !d, %c: !d) -> !d {
  %0 = linalg.matmul ins(%a, %b : !t, !d) outs(%c : !d) -> !d
  return %0 : !d
}

// CHECK-LABEL:   func.func @cast_of_a_result_moves_up(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<?x?xf32>, %[[ARG1:[^ ]+]]: tensor<?x?xf32>) -> (tensor<4x8xf32>, tensor<?x?xf32>) {
// CHECK-NEXT:      %[[CAST:.*]] = tensor.cast %[[ARG1]] : tensor<?x?xf32> to tensor<4x8xf32>
// CHECK-NEXT:      %[[CAST_0:.*]] = tensor.cast %[[ARG0]] : tensor<?x?xf32> to tensor<4x8xf32>
// CHECK-NEXT:      %[[V0:.*]] = linalg.exp ins(%[[CAST_0]] : tensor<4x8xf32>) outs(%[[CAST]] : tensor<4x8xf32>) -> tensor<4x8xf32>
// CHECK-NEXT:      %[[CAST_1:.*]] = tensor.cast %[[V0]] : tensor<4x8xf32> to tensor<?x?xf32>
// CHECK-NEXT:      return %[[V0]], %[[CAST_1]] : tensor<4x8xf32>, tensor<?x?xf32>
// CHECK-NEXT:    }
func.func @cast_of_a_result_moves_up(%a: !d, %b: !d) -> (!t, !d) {
  %0 = linalg.exp ins(%a : !d) outs(%b : !d) -> !d
  %1 = tensor.cast %0 : !d to !t
  return %1, %0 : !t, !d
}

// CHECK-LABEL:   func.func @fill_passes_rearrangements(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<4x8xf32>, %[[ARG1:[^ ]+]]: tensor<8x4xf32>, %[[ARG2:[^ ]+]]: tensor<4x4x2xf32>, %[[ARG3:[^ ]+]]: f32, %[[ARG4:[^ ]+]]: index) -> (f32, tensor<32xf32>, tensor<8x4xf32>, tensor<4x4x2xf32>, tensor<8x8xf32>) {
// CHECK-NEXT:      %[[COLLAPSED:.*]] = tensor.collapse_shape %[[ARG0]] {{\[\[}}0, 1]] : tensor<4x8xf32> into tensor<32xf32>
// CHECK-NEXT:      %[[V0:.*]] = linalg.fill ins(%[[ARG3]] : f32) outs(%[[COLLAPSED]] : tensor<32xf32>) -> tensor<32xf32>
// CHECK-NEXT:      %[[V1:.*]] = linalg.fill ins(%[[ARG3]] : f32) outs(%[[ARG1]] : tensor<8x4xf32>) -> tensor<8x4xf32>
// CHECK-NEXT:      %[[V2:.*]] = linalg.fill ins(%[[ARG3]] : f32) outs(%[[ARG2]] : tensor<4x4x2xf32>) -> tensor<4x4x2xf32>
// CHECK-NEXT:      %[[CONCAT:.*]] = tensor.concat dim(0) %[[ARG0]], %[[ARG0]] : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<8x8xf32>
// CHECK-NEXT:      %[[V3:.*]] = linalg.fill ins(%[[ARG3]] : f32) outs(%[[CONCAT]] : tensor<8x8xf32>) -> tensor<8x8xf32>
// CHECK-NEXT:      return %[[ARG3]], %[[V0]], %[[V1]], %[[V2]], %[[V3]] : f32, tensor<32xf32>, tensor<8x4xf32>, tensor<4x4x2xf32>, tensor<8x8xf32>
// CHECK-NEXT:    }
func.func @fill_passes_rearrangements(%t: !t, %u: tensor<8x4xf32>, %p: tensor<4x4x2xf32>, %x: f32, %i: index)
    -> (f32, tensor<32xf32>, tensor<8x4xf32>, tensor<4x4x2xf32>, tensor<8x8xf32>) {
  %filled = linalg.fill ins(%x : f32) outs(%t : !t) -> !t
  %0 = tensor.extract %filled[%i, %i] : !t
  %1 = tensor.collapse_shape %filled [[0, 1]] : !t into tensor<32xf32>
  %2 = linalg.transpose ins(%filled : !t) outs(%u : tensor<8x4xf32>) permutation = [1, 0]
  %3 = linalg.pack %filled inner_dims_pos = [1] inner_tiles = [2] into %p : !t -> tensor<4x4x2xf32>
  %4 = tensor.concat dim(0) %filled, %filled : (!t, !t) -> tensor<8x8xf32>
  return %0, %1, %2, %3, %4 : f32, tensor<32xf32>, tensor<8x4xf32>, tensor<4x4x2xf32>, tensor<8x8xf32>
}

// CHECK-LABEL:   func.func @fill_and_copy(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<4x8xf32>, %[[ARG1:[^ ]+]]: tensor<4x8xf32>, %[[ARG2:[^ ]+]]: f32) -> (tensor<4x8xf32>, tensor<4x8xf32>) {
// CHECK-NEXT:      %[[V0:.*]] = linalg.fill ins(%[[ARG2]] : f32) outs(%[[ARG1]] : tensor<4x8xf32>) -> tensor<4x8xf32>
// CHECK-NEXT:      %[[V1:.*]] = linalg.copy ins(%[[ARG1]] : tensor<4x8xf32>) outs(%[[ARG0]] : tensor<4x8xf32>) -> tensor<4x8xf32>
// CHECK-NEXT:      return %[[V0]], %[[V1]] : tensor<4x8xf32>, tensor<4x8xf32>
// CHECK-NEXT:    }
func.func @fill_and_copy(%t: !t, %u: !t, %x: f32) -> (!t, !t) {
  %filled = linalg.fill ins(%x : f32) outs(%t : !t) -> !t
  %0 = linalg.copy ins(%filled : !t) outs(%u : !t) -> !t
  %1 = linalg.copy ins(%u : !t) outs(%filled : !t) -> !t
  return %0, %1 : !t, !t
}

// CHECK-LABEL:   func.func @padded_fill(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<?x8xf32>, %[[ARG1:[^ ]+]]: f32, %[[ARG2:[^ ]+]]: index) -> tensor<?x10xf32> {
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[DIM:.*]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?x8xf32>
// CHECK-NEXT:      %[[V0:.*]] = affine.apply #[[$MAP1]]()[%[[DIM]], %[[ARG2]]]
// CHECK-NEXT:      %[[V1:.*]] = tensor.empty(%[[V0]]) : tensor<?x10xf32>
// CHECK-NEXT:      %[[V2:.*]] = linalg.fill ins(%[[ARG1]] : f32) outs(%[[V1]] : tensor<?x10xf32>) -> tensor<?x10xf32>
// CHECK-NEXT:      return %[[V2]] : tensor<?x10xf32>
// CHECK-NEXT:    }
func.func @padded_fill(%t: tensor<?x8xf32>, %x: f32, %n: index) -> tensor<?x10xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<?x8xf32>) -> tensor<?x8xf32>
  %0 = tensor.pad %filled low[%n, 1] high[3, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x8xf32> to tensor<?x10xf32>
  return %0 : tensor<?x10xf32>
}

// CHECK-LABEL:   func.func @border_is_already_filled(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<2xf32>, %[[ARG1:[^ ]+]]: tensor<16xf32>, %[[ARG2:[^ ]+]]: f32) -> tensor<16xf32> {
// CHECK-NEXT:      %[[V0:.*]] = linalg.fill ins(%[[ARG2]] : f32) outs(%[[ARG1]] : tensor<16xf32>) -> tensor<16xf32>
// CHECK-NEXT:      %[[INSERTED_SLICE:.*]] = tensor.insert_slice %[[ARG0]] into %[[V0]][0] [2] [1] : tensor<2xf32> into tensor<16xf32>
// CHECK-NEXT:      %[[INSERTED_SLICE_0:.*]] = tensor.insert_slice %[[ARG0]] into %[[INSERTED_SLICE]][5] [2] [1] : tensor<2xf32> into tensor<16xf32>
// CHECK-NEXT:      return %[[INSERTED_SLICE_0]] : tensor<16xf32>
// CHECK-NEXT:    }
func.func @border_is_already_filled(%a: tensor<2xf32>, %big: tensor<16xf32>, %x: f32) -> tensor<16xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%big : tensor<16xf32>) -> tensor<16xf32>
  %padded = tensor.pad %a low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<4xf32>
  %0 = tensor.insert_slice %a into %filled[0] [2] [1] : tensor<2xf32> into tensor<16xf32>
  %1 = tensor.insert_slice %padded into %0[4] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %1 : tensor<16xf32>
}

// CHECK-LABEL:   func.func @rearrangements_merge(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<8xf32>, %[[ARG1:[^ ]+]]: tensor<4x8xf32>, %[[ARG2:[^ ]+]]: tensor<8x4xf32>, %[[ARG3:[^ ]+]]: tensor<4x2x8xf32>) -> (tensor<4x8xf32>, tensor<4x2x8xf32>) {
// CHECK-NEXT:      %[[BROADCASTED:.*]] = linalg.broadcast ins(%[[ARG0]] : tensor<8xf32>) outs(%[[ARG3]] : tensor<4x2x8xf32>) dimensions = [0, 1]
// CHECK-NEXT:      return %[[ARG1]], %[[BROADCASTED]] : tensor<4x8xf32>, tensor<4x2x8xf32>
// CHECK-NEXT:    }
func.func @rearrangements_merge(%v: tensor<8xf32>, %t: !t, %u: tensor<8x4xf32>, %w: tensor<4x2x8xf32>)
    -> (!t, tensor<4x2x8xf32>) {
  %0 = linalg.transpose ins(%t : !t) outs(%u : tensor<8x4xf32>) permutation = [1, 0]
  %1 = linalg.transpose ins(%0 : tensor<8x4xf32>) outs(%t : !t) permutation = [1, 0]
  %2 = linalg.broadcast ins(%v : tensor<8xf32>) outs(%t : !t) dimensions = [0]
  %3 = linalg.broadcast ins(%2 : !t) outs(%w : tensor<4x2x8xf32>) dimensions = [1]
  return %1, %3 : !t, tensor<4x2x8xf32>
}

// CHECK-LABEL:   func.func @transpose_goes_first(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<?x8xf32>, %[[ARG1:[^ ]+]]: tensor<?x2x8xf32>, %[[ARG2:[^ ]+]]: tensor<8x?x2xf32>) -> tensor<8x?x2xf32> {
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[DIM:.*]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?x8xf32>
// CHECK-NEXT:      %[[V0:.*]] = tensor.empty(%[[DIM]]) : tensor<8x?xf32>
// CHECK-NEXT:      %[[TRANSPOSED:.*]] = linalg.transpose ins(%[[ARG0]] : tensor<?x8xf32>) outs(%[[V0]] : tensor<8x?xf32>) permutation = [1, 0]
// CHECK-NEXT:      %[[BROADCASTED:.*]] = linalg.broadcast ins(%[[TRANSPOSED]] : tensor<8x?xf32>) outs(%[[ARG2]] : tensor<8x?x2xf32>) dimensions = [2]
// CHECK-NEXT:      return %[[BROADCASTED]] : tensor<8x?x2xf32>
// CHECK-NEXT:    }
func.func @transpose_goes_first(%a: tensor<?x8xf32>, %b: tensor<?x2x8xf32>, %c: tensor<8x?x2xf32>) -> tensor<8x?x2xf32> {
  %0 = linalg.broadcast ins(%a : tensor<?x8xf32>) outs(%b : tensor<?x2x8xf32>) dimensions = [1]
  %1 = linalg.transpose ins(%0 : tensor<?x2x8xf32>) outs(%c : tensor<8x?x2xf32>) permutation = [2, 0, 1]
  return %1 : tensor<8x?x2xf32>
}

!p = tensor<4x4x2xf32>

// CHECK-LABEL:   func.func @packing_round_trips(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<4x8xf32>, %[[ARG1:[^ ]+]]: tensor<4x4x2xf32>, %[[ARG2:[^ ]+]]: f32) -> (tensor<4x8xf32>, tensor<4x4x2xf32>, tensor<4x4x2xf32>) {
// CHECK-NEXT:      %[[CST:.*]] = arith.constant dense<1.000000e+00> : tensor<4x4x2xf32>
// CHECK-NEXT:      return %[[ARG0]], %[[ARG1]], %[[CST]] : tensor<4x8xf32>, tensor<4x4x2xf32>, tensor<4x4x2xf32>
// CHECK-NEXT:    }
func.func @packing_round_trips(%t: !t, %p: !p, %x: f32) -> (!t, !p, !p) {
  %0 = linalg.pack %t padding_value(%x : f32) inner_dims_pos = [1] inner_tiles = [2] into %p : !t -> !p
  %1 = linalg.unpack %0 outer_dims_perm = [0, 1] inner_dims_pos = [1] inner_tiles = [2] into %t : !p -> !t
  %2 = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [2] into %t : !p -> !t
  %3 = linalg.pack %2 inner_dims_pos = [1] inner_tiles = [2] into %p : !t -> !p
  %ones = arith.constant dense<1.0> : !t
  %4 = linalg.pack %ones inner_dims_pos = [1] inner_tiles = [2] into %p : !t -> !p
  return %1, %3, %4 : !t, !p, !p
}

// CHECK-LABEL:   func.func @packing_learns_sizes(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<4x8xf32>, %[[ARG1:[^ ]+]]: tensor<?x?xf32>, %[[ARG2:[^ ]+]]: tensor<4x4x2xf32>, %[[ARG3:[^ ]+]]: tensor<4x?x2xf32>, %[[ARG4:[^ ]+]]: index) -> (tensor<4x?x2xf32>, tensor<?x?xf32>, tensor<?x?x?xf32>) {
// CHECK-NEXT:      %[[CAST:.*]] = tensor.cast %[[ARG3]] : tensor<4x?x2xf32> to tensor<4x4x2xf32>
// CHECK-NEXT:      %[[PACK:.*]] = linalg.pack %[[ARG0]] outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %[[CAST]] : tensor<4x8xf32> -> tensor<4x4x2xf32>
// CHECK-NEXT:      %[[CAST_0:.*]] = tensor.cast %[[PACK]] : tensor<4x4x2xf32> to tensor<4x?x2xf32>
// CHECK-NEXT:      %[[CAST_1:.*]] = tensor.cast %[[ARG1]] : tensor<?x?xf32> to tensor<4x?xf32>
// CHECK-NEXT:      %[[UNPACK:.*]] = linalg.unpack %[[ARG2]] inner_dims_pos = [1] inner_tiles = [2] into %[[CAST_1]] : tensor<4x4x2xf32> -> tensor<4x?xf32>
// CHECK-NEXT:      %[[CAST_2:.*]] = tensor.cast %[[UNPACK]] : tensor<4x?xf32> to tensor<?x?xf32>
// CHECK-NEXT:      %[[PACK_3:.*]] = linalg.pack %[[ARG0]] inner_dims_pos = [1] inner_tiles = [2] into %[[ARG2]] {note} : tensor<4x8xf32> -> tensor<4x4x2xf32>
// CHECK-NEXT:      %[[CAST_4:.*]] = tensor.cast %[[PACK_3]] : tensor<4x4x2xf32> to tensor<?x?x?xf32>
// CHECK-NEXT:      return %[[CAST_0]], %[[CAST_2]], %[[CAST_4]] : tensor<4x?x2xf32>, tensor<?x?xf32>, tensor<?x?x?xf32>
// CHECK-NEXT:    }
func.func @packing_learns_sizes(%t: !t, %d: !d, %p: !p, %q: tensor<4x?x2xf32>, %n: index)
    -> (tensor<4x?x2xf32>, !d, tensor<?x?x?xf32>) {
  %0 = linalg.pack %t outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %q
      : !t -> tensor<4x?x2xf32>
  %1 = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [2] into %d : !p -> !d
  %vague = tensor.cast %p : !p to tensor<?x?x?xf32>
  %two = arith.constant 2 : index
  %2 = linalg.pack %t inner_dims_pos = [1] inner_tiles = [%two] into %vague {note} : !t -> tensor<?x?x?xf32>
  return %0, %1, %2 : tensor<4x?x2xf32>, !d, tensor<?x?x?xf32>
}

// CHECK-LABEL:   func.func @unpack_needs_only_a_shape(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<4x8xf32>, %[[ARG1:[^ ]+]]: tensor<4x4x2xf32>, %[[ARG2:[^ ]+]]: f32) -> tensor<4x7xf32> {
// CHECK-NEXT:      %[[EXTRACTED_SLICE:.*]] = tensor.extract_slice %[[ARG0]][0, 0] [4, 7] [1, 1] : tensor<4x8xf32> to tensor<4x7xf32>
// CHECK-NEXT:      %[[UNPACK:.*]] = linalg.unpack %[[ARG1]] inner_dims_pos = [1] inner_tiles = [2] into %[[EXTRACTED_SLICE]] : tensor<4x4x2xf32> -> tensor<4x7xf32>
// CHECK-NEXT:      return %[[UNPACK]] : tensor<4x7xf32>
// CHECK-NEXT:    }
func.func @unpack_needs_only_a_shape(%t: !t, %p: !p, %x: f32) -> tensor<4x7xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%t : !t) -> !t
  %0 = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [2] into %filled : !p -> !t
  %1 = tensor.extract_slice %0[0, 0] [4, 7] [1, 1] : !t to tensor<4x7xf32>
  return %1 : tensor<4x7xf32>
}

!c = complex<f32>

// CHECK-LABEL:   func.func @complex_parts(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: complex<f32>, %[[ARG1:[^ ]+]]: f32, %[[ARG2:[^ ]+]]: f32) -> (complex<f32>, f32, f32, f32) {
// CHECK-NEXT:      %[[CST:.*]] = arith.constant 2.000000e+00 : f32
// CHECK-NEXT:      %[[V0:.*]] = arith.negf %[[ARG2]] : f32
// CHECK-NEXT:      return %[[ARG0]], %[[ARG1]], %[[V0]], %[[CST]] : complex<f32>, f32, f32, f32
// CHECK-NEXT:    }
func.func @complex_parts(%z: !c, %x: f32, %y: f32) -> (!c, f32, f32, f32) {
  %re = complex.re %z : !c
  %im = complex.im %z : !c
  %0 = complex.create %re, %im : !c
  %made = complex.create %x, %y : !c
  %1 = complex.re %made : !c
  %negated = complex.neg %made : !c
  %2 = complex.im %negated : !c
  %known = complex.constant [1.0 : f32, 2.0 : f32] : !c
  %3 = complex.im %known : !c
  return %0, %1, %2, %3 : !c, f32, f32, f32
}

// CHECK-LABEL:   func.func @complex_identities(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: complex<f32>, %[[ARG1:[^ ]+]]: complex<f32>, %[[ARG2:[^ ]+]]: i64) -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, f64) {
// CHECK-NEXT:      %[[V0:.*]] = arith.bitcast %[[ARG2]] : i64 to f64
// CHECK-NEXT:      return %[[ARG0]], %[[ARG0]], %[[ARG0]], %[[ARG0]], %[[ARG0]], %[[V0]] : complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, f64
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @complex_identities(%a: !c, %b: !c, %bits: i64) -> (!c, !c, !c, !c, !c, f64) {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !c
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : !c
  %0 = complex.mul %a, %one fastmath<nnan,nsz> : !c
  %1 = complex.sub %a, %zero : !c
  %conjugate = complex.conj %a : !c
  %2 = complex.conj %conjugate : !c
  %less = complex.sub %a, %b fastmath<reassoc> : !c
  %3 = complex.add %less, %b fastmath<fast> : !c
  %log = complex.log %a fastmath<afn> : !c
  %4 = complex.exp %log fastmath<afn> : !c
  %z = complex.bitcast %bits : i64 to !c
  %5 = complex.bitcast %z : !c to f64
  return %0, %1, %2, %3, %4, %5 : !c, !c, !c, !c, !c, f64
}
