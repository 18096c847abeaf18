// RUN: passopt %s --canonicalize --allow-unregistered-dialect | FileCheck %s

// CHECK:       #[[$MAP:.*]] = affine_map<()[s0] -> (s0 + 2)>
// CHECK-NEXT:  module {
// CHECK-LABEL:   func.func @casts(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<4x?xi8>) -> (tensor<4x2xi8>, tensor<?x?xi8>) {
// CHECK-NEXT:      %[[CAST:.*]] = tensor.cast %[[ARG0]] : tensor<4x?xi8> to tensor<4x2xi8>
// CHECK-NEXT:      %[[CAST_0:.*]] = tensor.cast %[[ARG0]] : tensor<4x?xi8> to tensor<?x2xi8>
// CHECK-NEXT:      %[[CAST_1:.*]] = tensor.cast %[[CAST_0]] : tensor<?x2xi8> to tensor<?x?xi8>
// CHECK-NEXT:      return %[[CAST]], %[[CAST_1]] : tensor<4x2xi8>, tensor<?x?xi8>
// CHECK-NEXT:    }
func.func @casts(%t: tensor<4x?xi8>) -> (tensor<4x2xi8>, tensor<?x?xi8>) {
  %a = tensor.cast %t : tensor<4x?xi8> to tensor<*xi8>
  %skips = tensor.cast %a : tensor<*xi8> to tensor<4x2xi8>
  %b = tensor.cast %t : tensor<4x?xi8> to tensor<?x2xi8>
  %keeps = tensor.cast %b : tensor<?x2xi8> to tensor<?x?xi8>
  return %skips, %keeps : tensor<4x2xi8>, tensor<?x?xi8>
}

// CHECK-LABEL:   func.func @static_empty(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index) -> (tensor<3x5xi8>, index) {
// CHECK-NEXT:      %[[V0:.*]] = tensor.empty() : tensor<3x5xi8>
// CHECK-NEXT:      return %[[V0]], %[[ARG0]] : tensor<3x5xi8>, index
// CHECK-NEXT:    }
func.func @static_empty(%n: index) -> (tensor<3x5xi8>, index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %e = tensor.empty(%c3, %n) : tensor<?x?xi8>
  %c = tensor.cast %e : tensor<?x?xi8> to tensor<3x5xi8>
  %d = tensor.dim %e, %c1 : tensor<?x?xi8>
  return %c, %d : tensor<3x5xi8>, index
}

// CHECK-LABEL:   func.func @constant_elements(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index) -> (i8, i8, i8, i8, complex<f32>) {
// CHECK-NEXT:      %[[C3_I8:.*]] = arith.constant 3 : i8
// CHECK-NEXT:      %[[C9_I8:.*]] = arith.constant 9 : i8
// CHECK-NEXT:      %[[C0_I8:.*]] = arith.constant 0 : i8
// CHECK-NEXT:      %[[C7_I8:.*]] = arith.constant 7 : i8
// CHECK-NEXT:      %[[CST:.*]] = complex.constant [3.000000e+00 : f32, 4.000000e+00 : f32] : complex<f32>
// CHECK-NEXT:      return %[[C3_I8]], %[[C9_I8]], %[[C0_I8]], %[[C7_I8]], %[[CST]] : i8, i8, i8, i8, complex<f32>
// CHECK-NEXT:    }
func.func @constant_elements(%i: index) -> (i8, i8, i8, i8, complex<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %dense = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %sparse = arith.constant sparse<[[1, 0]], [9]> : tensor<2x2xi8>
  %splat = arith.constant dense<7> : tensor<2xi8>
  %pairs = arith.constant dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>
  %0 = tensor.extract %dense[%c1, %c0] : tensor<2x2xi8>
  %1 = tensor.extract %sparse[%c1, %c0] : tensor<2x2xi8>
  %2 = tensor.extract %sparse[%c0, %c0] : tensor<2x2xi8>
  %3 = tensor.extract %splat[%i] : tensor<2xi8>
  %4 = tensor.extract %pairs[%c1] : tensor<2xcomplex<f32>>
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, complex<f32>
}

// CHECK-LABEL:   func.func @constant_tensors() -> (tensor<2x1xi8>, tensor<3xi8>) {
// CHECK-NEXT:      %[[CST:.*]] = arith.constant dense<{{\[\[}}1], [2]]> : tensor<2x1xi8>
// CHECK-NEXT:      %[[CST_0:.*]] = arith.constant dense<2> : tensor<3xi8>
// CHECK-NEXT:      return %[[CST]], %[[CST_0]] : tensor<2x1xi8>, tensor<3xi8>
// CHECK-NEXT:    }
func.func @constant_tensors() -> (tensor<2x1xi8>, tensor<3xi8>) {
  %a = arith.constant 1 : i8
  %b = arith.constant 2 : i8
  %list = tensor.from_elements %a, %b : tensor<2xi8>
  %column = tensor.expand_shape %list [[0, 1]] output_shape [2, 1] : tensor<2xi8> into tensor<2x1xi8>
  %splat = tensor.splat %b : tensor<8xi8>
  %part = tensor.extract_slice %splat[1] [3] [2] : tensor<8xi8> to tensor<3xi8>
  return %column, %part : tensor<2x1xi8>, tensor<3xi8>
}

// CHECK-LABEL:   func.func @element_of_generate(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index, %[[ARG1:[^ ]+]]: index) -> index {
// CHECK-NEXT:      %[[V0:.*]] = arith.muli %[[ARG1]], %[[ARG1]] : index
// CHECK-NEXT:      return %[[V0]] : index
// CHECK-NEXT:    }
func.func @element_of_generate(%n: index, %i: index) -> index {
  %t = tensor.generate %n {
  ^bb0(%k: index):
    %square = arith.muli %k, %k : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %x = tensor.extract %t[%i] : tensor<?xindex>
  return %x : index
}

// CHECK-LABEL:   func.func @insert_through_cast(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<4xi8>, %[[ARG1:[^ ]+]]: i8, %[[ARG2:[^ ]+]]: index) -> (tensor<?xi8>, index) {
// CHECK-NEXT:      %[[INSERTED:.*]] = tensor.insert %[[ARG1]] into %[[ARG0]][%[[ARG2]]] : tensor<4xi8>
// CHECK-NEXT:      %[[CAST:.*]] = tensor.cast %[[INSERTED]] : tensor<4xi8> to tensor<?xi8>
// CHECK-NEXT:      %[[DIM:.*]] = tensor.dim %[[ARG0]], %[[ARG2]] : tensor<4xi8>
// CHECK-NEXT:      return %[[CAST]], %[[DIM]] : tensor<?xi8>, index
// CHECK-NEXT:    }
func.func @insert_through_cast(%t: tensor<4xi8>, %x: i8, %i: index) -> (tensor<?xi8>, index) {
  %c = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %u = tensor.insert %x into %c[%i] : tensor<?xi8>
  %d = tensor.dim %u, %i : tensor<?xi8>
  return %u, %d : tensor<?xi8>, index
}

// CHECK-LABEL:   func.func @slices_cancel(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<?xi8>, %[[ARG1:[^ ]+]]: tensor<2xi8>, %[[ARG2:[^ ]+]]: index) -> (tensor<2xi8>, tensor<?xi8>) {
// CHECK-NEXT:      return %[[ARG1]], %[[ARG0]] : tensor<2xi8>, tensor<?xi8>
// CHECK-NEXT:    }
func.func @slices_cancel(%t: tensor<?xi8>, %s: tensor<2xi8>, %i: index) -> (tensor<2xi8>, tensor<?xi8>) {
  %u = tensor.insert_slice %s into %t[%i] [2] [1] : tensor<2xi8> into tensor<?xi8>
  %same = tensor.extract_slice %u[%i] [2] [1] : tensor<?xi8> to tensor<2xi8>
  %old = tensor.extract_slice %t[1] [2] [1] : tensor<?xi8> to tensor<2xi8>
  %back = tensor.insert_slice %old into %t[1] [2] [1] : tensor<2xi8> into tensor<?xi8>
  return %same, %back : tensor<2xi8>, tensor<?xi8>
}

// CHECK-LABEL:   func.func @cast_goes_before_the_parallel_part(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<?xi8>, %[[ARG1:[^ ]+]]: tensor<?xi8>, %[[ARG2:[^ ]+]]: index) -> tensor<?xi8> {
// CHECK-NEXT:      %[[V0:.*]] = scf.forall (%[[ARG3:[^ ]+]]) in (%[[ARG2]]) shared_outs(%[[ARG4:[^ ]+]] = %[[ARG0]]) -> (tensor<?xi8>) {
// CHECK-NEXT:        %[[CAST:.*]] = tensor.cast %[[ARG1]] : tensor<?xi8> to tensor<2xi8>
// CHECK-NEXT:        scf.forall.in_parallel {
// CHECK-NEXT:          tensor.parallel_insert_slice %[[CAST]] into %[[ARG4]][%[[ARG3]]] [2] [1] : tensor<2xi8> into tensor<?xi8>
// CHECK-NEXT:        }
// CHECK-NEXT:      }
// CHECK-NEXT:      return %[[V0]] : tensor<?xi8>
// CHECK-NEXT:    }
func.func @cast_goes_before_the_parallel_part(%t: tensor<?xi8>, %s: tensor<?xi8>, %n: index) -> tensor<?xi8> {
  %c2 = arith.constant 2 : index
  %r = scf.forall (%i) in (%n) shared_outs(%o = %t) -> tensor<?xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i] [%c2] [1] : tensor<?xi8> into tensor<?xi8>
    }
  }
  return %r : tensor<?xi8>
}

// CHECK-LABEL:   func.func @collapse_of_expand(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<?xi8>, %[[ARG1:[^ ]+]]: index) -> tensor<?x2xi8> {
// CHECK-NEXT:      %[[C3:.*]] = arith.constant 3 : index
// CHECK-NEXT:      %[[V0:.*]] = arith.muli %[[ARG1]], %[[C3]] : index
// CHECK-NEXT:      %[[EXPANDED:.*]] = tensor.expand_shape %[[ARG0]] {{\[\[}}0, 1]] output_shape [%[[V0]], 2] : tensor<?xi8> into tensor<?x2xi8>
// CHECK-NEXT:      return %[[EXPANDED]] : tensor<?x2xi8>
// CHECK-NEXT:    }
func.func @collapse_of_expand(%t: tensor<?xi8>, %n: index) -> tensor<?x2xi8> {
  %e = tensor.expand_shape %t [[0, 1, 2]] output_shape [%n, 3, 2] : tensor<?xi8> into tensor<?x3x2xi8>
  %c = tensor.collapse_shape %e [[0, 1], [2]] : tensor<?x3x2xi8> into tensor<?x2xi8>
  return %c : tensor<?x2xi8>
}

// CHECK-LABEL:   func.func @two_open_sizes_do_not_cancel(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<?x?xi8>, %[[ARG1:[^ ]+]]: index) -> tensor<?x?xi8> {
// CHECK-NEXT:      %[[COLLAPSED:.*]] = tensor.collapse_shape %[[ARG0]] {{\[\[}}0, 1]] : tensor<?x?xi8> into tensor<?xi8>
// CHECK-NEXT:      %[[EXPANDED:.*]] = tensor.expand_shape %[[COLLAPSED]] {{\[\[}}0, 1]] output_shape [%[[ARG1]], %[[ARG1]]] : tensor<?xi8> into tensor<?x?xi8>
// CHECK-NEXT:      return %[[EXPANDED]] : tensor<?x?xi8>
// CHECK-NEXT:    }
func.func @two_open_sizes_do_not_cancel(%t: tensor<?x?xi8>, %n: index) -> tensor<?x?xi8> {
  %c = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
  %e = tensor.expand_shape %c [[0, 1]] output_shape [%n, %n] : tensor<?xi8> into tensor<?x?xi8>
  return %e : tensor<?x?xi8>
}

// CHECK-LABEL:   func.func @concat_shares_sizes(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<2x?xi8>, %[[ARG1:[^ ]+]]: tensor<3x5xi8>) -> tensor<?x?xi8> {
// CHECK-NEXT:      %[[CAST:.*]] = tensor.cast %[[ARG0]] : tensor<2x?xi8> to tensor<2x5xi8>
// CHECK-NEXT:      %[[CONCAT:.*]] = tensor.concat dim(0) %[[CAST]], %[[ARG1]] : (tensor<2x5xi8>, tensor<3x5xi8>) -> tensor<5x5xi8>
// CHECK-NEXT:      %[[CAST_0:.*]] = tensor.cast %[[CONCAT]] : tensor<5x5xi8> to tensor<?x?xi8>
// CHECK-NEXT:      return %[[CAST_0]] : tensor<?x?xi8>
// CHECK-NEXT:    }
func.func @concat_shares_sizes(%a: tensor<2x?xi8>, %b: tensor<3x5xi8>) -> tensor<?x?xi8> {
  %c = tensor.concat dim(0) %a, %b : (tensor<2x?xi8>, tensor<3x5xi8>) -> tensor<?x?xi8>
  return %c : tensor<?x?xi8>
}

// CHECK-LABEL:   func.func @pads_merge(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<4xi8>, %[[ARG1:[^ ]+]]: i8, %[[ARG2:[^ ]+]]: index) -> tensor<?xi8> {
// CHECK-NEXT:      %[[V0:.*]] = affine.apply #[[$MAP]]()[%[[ARG2]]]
// CHECK-NEXT:      %[[PADDED:.*]] = tensor.pad %[[ARG0]] low[4] high[%[[V0]]] {
// CHECK-NEXT:      ^[[BB0:[^ ]+]](%[[ARG3]]: index):
// CHECK-NEXT:        tensor.yield %[[ARG1]] : i8
// CHECK-NEXT:      } : tensor<4xi8> to tensor<?xi8>
// CHECK-NEXT:      return %[[PADDED]] : tensor<?xi8>
// CHECK-NEXT:    }
func.func @pads_merge(%t: tensor<4xi8>, %x: i8, %n: index) -> tensor<?xi8> {
  %c1 = arith.constant 1 : index
  %a = tensor.pad %t low[%c1] high[2] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<4xi8> to tensor<?xi8>
  %b = tensor.pad %a low[3] high[%n] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<?xi8> to tensor<?xi8>
  return %b : tensor<?xi8>
}

// CHECK-LABEL:   func.func @pads_of_different_dimensions(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<9x9xi8>, %[[ARG1:[^ ]+]]: index, %[[ARG2:[^ ]+]]: index, %[[ARG3:[^ ]+]]: index, %[[ARG4:[^ ]+]]: index) -> tensor<3x5xi8> {
// CHECK-NEXT:      %[[C0_I8:.*]] = arith.constant 0 : i8
// CHECK-NEXT:      %[[EXTRACTED_SLICE:.*]] = tensor.extract_slice %[[ARG0]][2, 1] [%[[ARG1]], %[[ARG2]]] [1, 1] : tensor<9x9xi8> to tensor<?x?xi8>
// CHECK-NEXT:      %[[PADDED:.*]] = tensor.pad %[[EXTRACTED_SLICE]] low[0, 0] high[%[[ARG3]], %[[ARG4]]] {
// CHECK-NEXT:      ^[[BB0:[^ ]+]](%[[ARG5:[^ ]+]]: index, %[[ARG6:[^ ]+]]: index):
// CHECK-NEXT:        tensor.yield %[[C0_I8]] : i8
// CHECK-NEXT:      } : tensor<?x?xi8> to tensor<3x5xi8>
// CHECK-NEXT:      return %[[PADDED]] : tensor<3x5xi8>
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @pads_of_different_dimensions(%t: tensor<9x9xi8>, %m: index, %n: index, %p: index, %q: index) -> tensor<3x5xi8> {
  %zero = arith.constant 0 : i8
  %rows = tensor.extract_slice %t[2, 0] [%m, 9] [1, 1] : tensor<9x9xi8> to tensor<?x9xi8>
  %a = tensor.pad %rows low[0, 0] high[%p, 0] { ^bb0(%i: index, %j: index): tensor.yield %zero : i8 } : tensor<?x9xi8> to tensor<3x9xi8>
  %columns = tensor.extract_slice %a[0, 1] [3, %n] [1, 1] : tensor<3x9xi8> to tensor<3x?xi8>
  %b = tensor.pad %columns low[0, 0] high[0, %q] { ^bb0(%i: index, %j: index): tensor.yield %zero : i8 } : tensor<3x?xi8> to tensor<3x5xi8>
  return %b : tensor<3x5xi8>
}
