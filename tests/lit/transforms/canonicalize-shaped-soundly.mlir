// RUN: passopt %s --canonicalize --allow-unregistered-dialect | FileCheck %s
// mlir-opt 22 changes the meaning of each of these, or makes it invalid.

// CHECK:       module {
// CHECK-LABEL:   func.func @load_sees_the_store(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<4xi8>, %[[ARG1:[^ ]+]]: i8, %[[ARG2:[^ ]+]]: index) -> i8 {
// CHECK-NEXT:      %[[V0:.*]] = bufferization.to_buffer %[[ARG0]] : tensor<4xi8> to memref<4xi8>
// CHECK-NEXT:      memref.store %[[ARG1]], %[[V0]][%[[ARG2]]] : memref<4xi8>
// CHECK-NEXT:      %[[V1:.*]] = memref.load %[[V0]][%[[ARG2]]] : memref<4xi8>
// CHECK-NEXT:      return %[[V1]] : i8
// CHECK-NEXT:    }
func.func @load_sees_the_store(%t: tensor<4xi8>, %x: i8, %i: index) -> i8 {
  %m = bufferization.to_buffer %t : tensor<4xi8> to memref<4xi8>
  memref.store %x, %m[%i] : memref<4xi8>
  %y = memref.load %m[%i] : memref<4xi8>
  return %y : i8
}

// CHECK-LABEL:   func.func @generate_read_before_the_store(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<i8>, %[[ARG1:[^ ]+]]: i8, %[[ARG2:[^ ]+]]: index) -> i8 {
// CHECK-NEXT:      %[[GENERATED:.*]] = tensor.generate  {
// CHECK-NEXT:      ^[[BB0:[^ ]+]](%[[ARG3:[^ ]+]]: index):
// CHECK-NEXT:        %[[V0:.*]] = memref.load %[[ARG0]][] : memref<i8>
// CHECK-NEXT:        tensor.yield %[[V0]] : i8
// CHECK-NEXT:      } : tensor<2xi8>
// CHECK-NEXT:      memref.store %[[ARG1]], %[[ARG0]][] : memref<i8>
// CHECK-NEXT:      %[[EXTRACTED:.*]] = tensor.extract %[[GENERATED]][%[[ARG2]]] : tensor<2xi8>
// CHECK-NEXT:      return %[[EXTRACTED]] : i8
// CHECK-NEXT:    }
func.func @generate_read_before_the_store(%m: memref<i8>, %x: i8, %i: index) -> i8 {
  %t = tensor.generate {
  ^bb0(%k: index):
    %old = memref.load %m[] : memref<i8>
    tensor.yield %old : i8
  } : tensor<2xi8>
  memref.store %x, %m[] : memref<i8>
  %y = tensor.extract %t[%i] : tensor<2xi8>
  return %y : i8
}

// CHECK-LABEL:   func.func @new_stride_under_one_type(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<4xi8, strided<[?]>>) -> memref<4xi8, strided<[?]>> {
// CHECK-NEXT:      %[[REINTERPRET_CAST:.*]] = memref.reinterpret_cast %[[ARG0]] to offset: [0], sizes: [4], strides: [2] : memref<4xi8, strided<[?]>> to memref<4xi8, strided<[?]>>
// CHECK-NEXT:      return %[[REINTERPRET_CAST]] : memref<4xi8, strided<[?]>>
// CHECK-NEXT:    }
func.func @new_stride_under_one_type(%m: memref<4xi8, strided<[?]>>) -> memref<4xi8, strided<[?]>> {
  %r = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [2] : memref<4xi8, strided<[?]>> to memref<4xi8, strided<[?]>>
  return %r : memref<4xi8, strided<[?]>>
}

// CHECK-LABEL:   func.func @slice_drops_the_same_dimension(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<8x8x8xi8>, %[[ARG1:[^ ]+]]: index) -> tensor<?x?xi8> {
// CHECK-NEXT:      %[[EXTRACTED_SLICE:.*]] = tensor.extract_slice %[[ARG0]][0, 0, 0] [1, %[[ARG1]], 1] [1, 1, 1] : tensor<8x8x8xi8> to tensor<1x?xi8>
// CHECK-NEXT:      %[[CAST:.*]] = tensor.cast %[[EXTRACTED_SLICE]] : tensor<1x?xi8> to tensor<?x?xi8>
// CHECK-NEXT:      return %[[CAST]] : tensor<?x?xi8>
// CHECK-NEXT:    }
func.func @slice_drops_the_same_dimension(%t: tensor<8x8x8xi8>, %n: index) -> tensor<?x?xi8> {
  %c1 = arith.constant 1 : index
  %s = tensor.extract_slice %t[0, 0, 0] [%c1, %n, 1] [1, 1, 1] : tensor<8x8x8xi8> to tensor<?x?xi8>
  return %s : tensor<?x?xi8>
}

// CHECK-LABEL:   func.func @padding_that_shifts(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<4xi8>, %[[ARG1:[^ ]+]]: i8) -> tensor<4xi8> {
// CHECK-NEXT:      %[[PADDED:.*]] = tensor.pad %[[ARG0]] low[-1] high[1] {
// CHECK-NEXT:      ^[[BB0:[^ ]+]](%[[ARG2:[^ ]+]]: index):
// CHECK-NEXT:        tensor.yield %[[ARG1]] : i8
// CHECK-NEXT:      } : tensor<4xi8> to tensor<4xi8>
// CHECK-NEXT:      return %[[PADDED]] : tensor<4xi8>
// CHECK-NEXT:    }
func.func @padding_that_shifts(%t: tensor<4xi8>, %x: i8) -> tensor<4xi8> {
  %p = tensor.pad %t low[-1] high[1] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<4xi8> to tensor<4xi8>
  return %p : tensor<4xi8>
}

// CHECK-LABEL:   func.func @casts_that_disagree(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<4xi8>) -> memref<5xi8> {
// CHECK-NEXT:      %[[CAST:.*]] = memref.cast %[[ARG0]] : memref<4xi8> to memref<?xi8>
// CHECK-NEXT:      %[[CAST_0:.*]] = memref.cast %[[CAST]] : memref<?xi8> to memref<5xi8>
// CHECK-NEXT:      return %[[CAST_0]] : memref<5xi8>
// CHECK-NEXT:    }
func.func @casts_that_disagree(%m: memref<4xi8>) -> memref<5xi8> {
  %a = memref.cast %m : memref<4xi8> to memref<?xi8>
  %b = memref.cast %a : memref<?xi8> to memref<5xi8>
  return %b : memref<5xi8>
}

// CHECK-LABEL:   func.func @memory_space_is_kept() -> tensor<?xi8> {
// CHECK-NEXT:      %[[V0:.*]] = bufferization.alloc_tensor() {memory_space = 3 : i64} : tensor<2xi8>
// CHECK-NEXT:      %[[CAST:.*]] = tensor.cast %[[V0]] : tensor<2xi8> to tensor<?xi8>
// CHECK-NEXT:      return %[[CAST]] : tensor<?xi8>
// CHECK-NEXT:    }
func.func @memory_space_is_kept() -> tensor<?xi8> {
  %c2 = arith.constant 2 : index
  %t = bufferization.alloc_tensor(%c2) {memory_space = 3 : i64} : tensor<?xi8>
  return %t : tensor<?xi8>
}

// CHECK-LABEL:   func.func @clone_outlives_a_conditional_free(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<i8>, %[[ARG1:[^ ]+]]: i1) -> i8 {
// CHECK-NEXT:      %[[V0:.*]] = bufferization.clone %[[ARG0]] : memref<i8> to memref<i8>
// CHECK-NEXT:      scf.if %[[ARG1]] {
// CHECK-NEXT:        memref.dealloc %[[ARG0]] : memref<i8>
// CHECK-NEXT:      }
// CHECK-NEXT:      %[[V1:.*]] = memref.load %[[V0]][] : memref<i8>
// CHECK-NEXT:      memref.dealloc %[[V0]] : memref<i8>
// CHECK-NEXT:      return %[[V1]] : i8
// CHECK-NEXT:    }
func.func @clone_outlives_a_conditional_free(%m: memref<i8>, %c: i1) -> i8 {
  %copy = bufferization.clone %m : memref<i8> to memref<i8>
  scf.if %c {
    memref.dealloc %m : memref<i8>
  }
  %x = memref.load %copy[] : memref<i8>
  memref.dealloc %copy : memref<i8>
  return %x : i8
}

// CHECK-LABEL:   func.func @merged_size_would_overflow(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<4294967296x4294967296xi8>) -> tensor<?xi8> {
// CHECK-NEXT:      %[[CAST:.*]] = tensor.cast %[[ARG0]] : tensor<4294967296x4294967296xi8> to tensor<?x?xi8>
// CHECK-NEXT:      %[[COLLAPSED:.*]] = tensor.collapse_shape %[[CAST]] {{\[\[}}0, 1]] : tensor<?x?xi8> into tensor<?xi8>
// CHECK-NEXT:      return %[[COLLAPSED]] : tensor<?xi8>
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @merged_size_would_overflow(%t: tensor<4294967296x4294967296xi8>) -> tensor<?xi8> {
  %c = tensor.cast %t : tensor<4294967296x4294967296xi8> to tensor<?x?xi8>
  %flat = tensor.collapse_shape %c [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
  return %flat : tensor<?xi8>
}
