// RUN: passopt %s --expand-strided-metadata --mlir-print-local-scope | FileCheck %s

// CHECK:       module {
// CHECK-LABEL:   func.func @subview(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<?x?xi8>, %[[ARG1:[^ ]+]]: index, %[[ARG2:[^ ]+]]: index) -> memref<?xi8, strided<[?], offset: ?>> {
// CHECK-NEXT:      %[[BASE_BUFFER:[^ ]+]], %[[OFFSET:[^ ]+]], %[[SIZES:[^ ]+]]:2, %[[STRIDES:[^ ]+]]:2 = memref.extract_strided_metadata %[[ARG0]] : memref<?x?xi8> -> memref<i8>, index, index, index, index, index
// CHECK-NEXT:      %[[V0:.*]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[STRIDES]]#0]
// CHECK-NEXT:      %[[V1:.*]] = affine.apply affine_map<()[s0, s1] -> (s0 * s1 + 3)>()[%[[ARG1]], %[[STRIDES]]#0]
// CHECK-NEXT:      %[[REINTERPRET_CAST:.*]] = memref.reinterpret_cast %[[BASE_BUFFER]] to offset: [%[[V1]]], sizes: [%[[ARG2]]], strides: [%[[V0]]] : memref<i8> to memref<?xi8, strided<[?], offset: ?>>
// CHECK-NEXT:      return %[[REINTERPRET_CAST]] : memref<?xi8, strided<[?], offset: ?>>
// CHECK-NEXT:    }
func.func @subview(%m: memref<?x?xi8>, %i: index, %n: index) -> memref<?xi8, strided<[?], offset: ?>> {
  %v = memref.subview %m[%i, 3] [%n, 1] [2, 1] : memref<?x?xi8> to memref<?xi8, strided<[?], offset: ?>>
  return %v : memref<?xi8, strided<[?], offset: ?>>
}

// CHECK-LABEL:   func.func @expand(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<?xi8>, %[[ARG1:[^ ]+]]: index) -> memref<2x?x3xi8> {
// CHECK-NEXT:      %[[BASE_BUFFER:[^ ]+]], %[[OFFSET:[^ ]+]], %[[SIZES:[^ ]+]], %[[STRIDES:[^ ]+]] = memref.extract_strided_metadata %[[ARG0]] : memref<?xi8> -> memref<i8>, index, index, index
// CHECK-NEXT:      %[[V0:.*]] = affine.apply affine_map<()[s0] -> (s0 floordiv 6)>()[%[[SIZES]]]
// CHECK-NEXT:      %[[V1:.*]] = affine.apply affine_map<()[s0] -> (s0 floordiv 2)>()[%[[SIZES]]]
// CHECK-NEXT:      %[[REINTERPRET_CAST:.*]] = memref.reinterpret_cast %[[BASE_BUFFER]] to offset: [0], sizes: [2, %[[V0]], 3], strides: [%[[V1]], 3, 1] : memref<i8> to memref<2x?x3xi8>
// CHECK-NEXT:      return %[[REINTERPRET_CAST]] : memref<2x?x3xi8>
// CHECK-NEXT:    }
func.func @expand(%m: memref<?xi8>, %n: index) -> memref<2x?x3xi8> {
  %v = memref.expand_shape %m [[0, 1, 2]] output_shape [2, %n, 3] : memref<?xi8> into memref<2x?x3xi8>
  return %v : memref<2x?x3xi8>
}

// mlir-opt 22 crashes on this one.
// CHECK-LABEL:   func.func @expand_to_two_open_sizes(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<?xi8>, %[[ARG1:[^ ]+]]: index, %[[ARG2:[^ ]+]]: index) -> memref<?x?x3xi8> {
// CHECK-NEXT:      %[[BASE_BUFFER:[^ ]+]], %[[OFFSET:[^ ]+]], %[[SIZES:[^ ]+]], %[[STRIDES:[^ ]+]] = memref.extract_strided_metadata %[[ARG0]] : memref<?xi8> -> memref<i8>, index, index, index
// CHECK-NEXT:      %[[V0:.*]] = affine.apply affine_map<()[s0] -> (s0 * 3)>()[%[[ARG2]]]
// CHECK-NEXT:      %[[REINTERPRET_CAST:.*]] = memref.reinterpret_cast %[[BASE_BUFFER]] to offset: [0], sizes: [%[[ARG1]], %[[ARG2]], 3], strides: [%[[V0]], 3, 1] : memref<i8> to memref<?x?x3xi8>
// CHECK-NEXT:      return %[[REINTERPRET_CAST]] : memref<?x?x3xi8>
// CHECK-NEXT:    }
func.func @expand_to_two_open_sizes(%m: memref<?xi8>, %a: index, %b: index) -> memref<?x?x3xi8> {
  %v = memref.expand_shape %m [[0, 1, 2]] output_shape [%a, %b, 3] : memref<?xi8> into memref<?x?x3xi8>
  return %v : memref<?x?x3xi8>
}

// CHECK-LABEL:   func.func @collapse_of_alloc(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index) -> memref<?xi8> {
// CHECK-NEXT:      %[[ALLOC:.*]] = memref.alloc(%[[ARG0]]) : memref<4x?x1xi8>
// CHECK-NEXT:      %[[V0:.*]] = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%[[ARG0]]]
// CHECK-NEXT:      %[[REINTERPRET_CAST:.*]] = memref.reinterpret_cast %[[ALLOC]] to offset: [0], sizes: [%[[V0]]], strides: [1] : memref<4x?x1xi8> to memref<?xi8>
// CHECK-NEXT:      return %[[REINTERPRET_CAST]] : memref<?xi8>
// CHECK-NEXT:    }
// CHECK-NEXT:    memref.global @table : memref<2x3xi8>
func.func @collapse_of_alloc(%n: index) -> memref<?xi8> {
  %m = memref.alloc(%n) : memref<4x?x1xi8>
  %v = memref.collapse_shape %m [[0, 1, 2]] : memref<4x?x1xi8> into memref<?xi8>
  return %v : memref<?xi8>
}

memref.global @table : memref<2x3xi8>

// CHECK-LABEL:   func.func @metadata_of_global() -> (memref<i8>, index) {
// CHECK-NEXT:      %[[C3:.*]] = arith.constant 3 : index
// CHECK-NEXT:      %[[V0:.*]] = memref.get_global @table : memref<2x3xi8>
// CHECK-NEXT:      %[[REINTERPRET_CAST:.*]] = memref.reinterpret_cast %[[V0]] to offset: [0], sizes: [], strides: [] : memref<2x3xi8> to memref<i8>
// CHECK-NEXT:      return %[[REINTERPRET_CAST]], %[[C3]] : memref<i8>, index
// CHECK-NEXT:    }
func.func @metadata_of_global() -> (memref<i8>, index) {
  %m = memref.get_global @table : memref<2x3xi8>
  %a = memref.assume_alignment %m, 2 : memref<2x3xi8>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %a : memref<2x3xi8> -> memref<i8>, index, index, index, index, index
  return %base, %strides#0 : memref<i8>, index
}

// CHECK-LABEL:   func.func @metadata_across_memory_spaces(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<?xi8>) -> (memref<i8, 1>, index) {
// CHECK-NEXT:      %[[BASE_BUFFER:[^ ]+]], %[[OFFSET:[^ ]+]], %[[SIZES:[^ ]+]], %[[STRIDES:[^ ]+]] = memref.extract_strided_metadata %[[ARG0]] : memref<?xi8> -> memref<i8>, index, index, index
// CHECK-NEXT:      %[[MEMSPACECAST:.*]] = memref.memory_space_cast %[[BASE_BUFFER]] : memref<i8> to memref<i8, 1>
// CHECK-NEXT:      return %[[MEMSPACECAST]], %[[SIZES]] : memref<i8, 1>, index
// CHECK-NEXT:    }
func.func @metadata_across_memory_spaces(%m: memref<?xi8>) -> (memref<i8, 1>, index) {
  %c = memref.memory_space_cast %m : memref<?xi8> to memref<?xi8, 1>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %c : memref<?xi8, 1> -> memref<i8, 1>, index, index, index
  return %base, %size : memref<i8, 1>, index
}

// CHECK-LABEL:   func.func @pointer_of_subview(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<8xi8>) -> index {
// CHECK-NEXT:      %[[INTPTR:.*]] = memref.extract_aligned_pointer_as_index %[[ARG0]] : memref<8xi8> -> index
// CHECK-NEXT:      return %[[INTPTR]] : index
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @pointer_of_subview(%m: memref<8xi8>) -> index {
  %v = memref.subview %m[2] [2] [1] : memref<8xi8> to memref<2xi8, strided<[1], offset: 2>>
  %p = memref.extract_aligned_pointer_as_index %v : memref<2xi8, strided<[1], offset: 2>> -> index
  return %p : index
}
