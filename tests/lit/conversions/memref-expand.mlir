// RUN: passopt %s --memref-expand | FileCheck %s

// CHECK:       module {
// CHECK-LABEL:   func.func @known_rank(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<*xi8>, %[[ARG1:[^ ]+]]: memref<3xi32>) -> memref<?x?x4xi8> {
// CHECK-NEXT:      %[[C4:.*]] = arith.constant 4 : index
// CHECK-NEXT:      %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT:      %[[V0:.*]] = memref.load %[[ARG1]][%[[C1]]] : memref<3xi32>
// CHECK-NEXT:      %[[V1:.*]] = arith.index_cast %[[V0]] : i32 to index
// CHECK-NEXT:      %[[C4_0:.*]] = arith.constant 4 : index
// CHECK-NEXT:      %[[V2:.*]] = arith.muli %[[C4_0]], %[[V1]] : index
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[V3:.*]] = memref.load %[[ARG1]][%[[C0]]] : memref<3xi32>
// CHECK-NEXT:      %[[V4:.*]] = arith.index_cast %[[V3]] : i32 to index
// CHECK-NEXT:      %[[REINTERPRET_CAST:.*]] = memref.reinterpret_cast %[[ARG0]] to offset: [0], sizes: [%[[V4]], %[[V1]], 4], strides: [%[[V2]], 4, 1] : memref<*xi8> to memref<?x?x4xi8>
// CHECK-NEXT:      return %[[REINTERPRET_CAST]] : memref<?x?x4xi8>
// CHECK-NEXT:    }
func.func @known_rank(%m: memref<*xi8>, %shape: memref<3xi32>) -> memref<?x?x4xi8> {
  %r = memref.reshape %m(%shape) : (memref<*xi8>, memref<3xi32>) -> memref<?x?x4xi8>
  return %r : memref<?x?x4xi8>
}

// CHECK-LABEL:   func.func @rank_from_the_shape(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<8xi8>, %[[ARG1:[^ ]+]]: memref<1xindex>) -> memref<*xi8> {
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[V0:.*]] = memref.load %[[ARG1]][%[[C0]]] : memref<1xindex>
// CHECK-NEXT:      %[[REINTERPRET_CAST:.*]] = memref.reinterpret_cast %[[ARG0]] to offset: [0], sizes: [%[[V0]]], strides: [1] : memref<8xi8> to memref<?xi8>
// CHECK-NEXT:      %[[CAST:.*]] = memref.cast %[[REINTERPRET_CAST]] : memref<?xi8> to memref<*xi8>
// CHECK-NEXT:      return %[[CAST]] : memref<*xi8>
// CHECK-NEXT:    }
func.func @rank_from_the_shape(%m: memref<8xi8>, %shape: memref<1xindex>) -> memref<*xi8> {
  %r = memref.reshape %m(%shape) : (memref<8xi8>, memref<1xindex>) -> memref<*xi8>
  return %r : memref<*xi8>
}

// CHECK-LABEL:   func.func @unknown_rank_stays(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<8xi8>, %[[ARG1:[^ ]+]]: memref<?xindex>) -> memref<*xi8> {
// CHECK-NEXT:      %[[RESHAPE:.*]] = memref.reshape %[[ARG0]](%[[ARG1]]) : (memref<8xi8>, memref<?xindex>) -> memref<*xi8>
// CHECK-NEXT:      return %[[RESHAPE]] : memref<*xi8>
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @unknown_rank_stays(%m: memref<8xi8>, %shape: memref<?xindex>) -> memref<*xi8> {
  %r = memref.reshape %m(%shape) : (memref<8xi8>, memref<?xindex>) -> memref<*xi8>
  return %r : memref<*xi8>
}
