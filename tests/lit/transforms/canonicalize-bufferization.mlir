// RUN: passopt %s --canonicalize --allow-unregistered-dialect | FileCheck %s

// CHECK:       module {
// CHECK-LABEL:   func.func @round_trips(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<4xi8>, %[[ARG1:[^ ]+]]: memref<4xi8, strided<[?]>>) -> (memref<4xi8, strided<[?]>>, memref<4xi8>) {
// CHECK-NEXT:      %[[CAST:.*]] = memref.cast %[[ARG0]] : memref<4xi8> to memref<4xi8, strided<[?]>>
// CHECK-NEXT:      %[[ALLOC:.*]] = memref.alloc() : memref<4xi8>
// CHECK-NEXT:      memref.copy %[[ARG1]], %[[ALLOC]] : memref<4xi8, strided<[?]>> to memref<4xi8>
// CHECK-NEXT:      return %[[CAST]], %[[ALLOC]] : memref<4xi8, strided<[?]>>, memref<4xi8>
// CHECK-NEXT:    }
func.func @round_trips(%m: memref<4xi8>, %any: memref<4xi8, strided<[?]>>) -> (memref<4xi8, strided<[?]>>, memref<4xi8>) {
  %t = bufferization.to_tensor %m : memref<4xi8> to tensor<4xi8>
  %cast = bufferization.to_buffer %t : tensor<4xi8> to memref<4xi8, strided<[?]>>
  %u = bufferization.to_tensor %any : memref<4xi8, strided<[?]>> to tensor<4xi8>
  %copy = bufferization.to_buffer %u : tensor<4xi8> to memref<4xi8>
  return %cast, %copy : memref<4xi8, strided<[?]>>, memref<4xi8>
}

// CHECK-LABEL:   func.func @read_the_tensor(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<?xi8>, %[[ARG1:[^ ]+]]: index) -> (i8, index) {
// CHECK-NEXT:      %[[EXTRACTED:.*]] = tensor.extract %[[ARG0]][%[[ARG1]]] : tensor<?xi8>
// CHECK-NEXT:      %[[DIM:.*]] = tensor.dim %[[ARG0]], %[[ARG1]] : tensor<?xi8>
// CHECK-NEXT:      return %[[EXTRACTED]], %[[DIM]] : i8, index
// CHECK-NEXT:    }
func.func @read_the_tensor(%t: tensor<?xi8>, %i: index) -> (i8, index) {
  %m = bufferization.to_buffer %t : tensor<?xi8> to memref<?xi8>
  %x = memref.load %m[%i] : memref<?xi8>
  %d = memref.dim %m, %i : memref<?xi8>
  return %x, %d : i8, index
}

// CHECK-LABEL:   func.func @static_alloc_tensor(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index) -> (tensor<?x?xi8>, index) {
// CHECK-NEXT:      %[[V0:.*]] = bufferization.alloc_tensor(%[[ARG0]]) : tensor<1x?xi8>
// CHECK-NEXT:      %[[CAST:.*]] = tensor.cast %[[V0]] : tensor<1x?xi8> to tensor<?x?xi8>
// CHECK-NEXT:      return %[[CAST]], %[[ARG0]] : tensor<?x?xi8>, index
// CHECK-NEXT:    }
func.func @static_alloc_tensor(%n: index) -> (tensor<?x?xi8>, index) {
  %c1 = arith.constant 1 : index
  %t = bufferization.alloc_tensor(%c1, %n) : tensor<?x?xi8>
  %d = tensor.dim %t, %c1 : tensor<?x?xi8>
  return %t, %d : tensor<?x?xi8>, index
}

// CHECK-LABEL:   func.func @clone_of_dying_buffer(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<4xi8>) -> memref<4xi8> {
// CHECK-NEXT:      return %[[ARG0]] : memref<4xi8>
// CHECK-NEXT:    }
func.func @clone_of_dying_buffer(%m: memref<4xi8>) -> memref<4xi8> {
  %c = bufferization.clone %m : memref<4xi8> to memref<4xi8>
  memref.dealloc %m : memref<4xi8>
  return %c : memref<4xi8>
}

// CHECK-LABEL:   func.func @shorter_dealloc(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<i8>, %[[ARG1:[^ ]+]]: memref<i8>, %[[ARG2:[^ ]+]]: i1, %[[ARG3:[^ ]+]]: i1) -> (i1, i1) {
// CHECK-NEXT:      %[[V0:.*]] = arith.ori %[[ARG2]], %[[ARG3]] : i1
// CHECK-NEXT:      %[[V1:.*]] = bufferization.dealloc (%[[ARG0]] : memref<i8>) if (%[[V0]]) retain (%[[ARG1]] : memref<i8>)
// CHECK-NEXT:      return %[[V1]], %[[V1]] : i1, i1
// CHECK-NEXT:    }
func.func @shorter_dealloc(%a: memref<i8>, %b: memref<i8>, %p: i1, %q: i1) -> (i1, i1) {
  %false = arith.constant false
  %unused = memref.alloc() : memref<i8>
  %r:2 = bufferization.dealloc (%a, %a, %b, %unused : memref<i8>, memref<i8>, memref<i8>, memref<i8>) if (%p, %q, %false, %p) retain (%b, %b : memref<i8>, memref<i8>)
  return %r#0, %r#1 : i1, i1
}

// CHECK-LABEL:   func.func @nothing_to_free(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<i8>) -> i1 {
// CHECK-NEXT:      %[[FALSE:.*]] = arith.constant false
// CHECK-NEXT:      return %[[FALSE]] : i1
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @nothing_to_free(%a: memref<i8>) -> i1 {
  %r = bufferization.dealloc retain (%a : memref<i8>)
  return %r : i1
}
