// RUN: passopt %s --sroa --mem2reg | FileCheck %s

// CHECK:       module {
// CHECK-LABEL:   func.func @elements_become_values(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8) -> (i8, i8) {
// CHECK-NEXT:      %[[V0:.*]] = ub.poison : i8
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT:      return %[[ARG0]], %[[V0]] : i8, i8
// CHECK-NEXT:    }
func.func @elements_become_values(%x: i8) -> (i8, i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloca() : memref<2x2xi8>
  memref.store %x, %a[%c0, %c1] : memref<2x2xi8>
  %written = memref.load %a[%c0, %c1] : memref<2x2xi8>
  %unwritten = memref.load %a[%c1, %c0] : memref<2x2xi8>
  return %written, %unwritten : i8, i8
}

// CHECK-LABEL:   func.func @unknown_index_keeps_the_buffer(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index) -> i8 {
// CHECK-NEXT:      %[[ALLOCA:.*]] = memref.alloca() : memref<2xi8>
// CHECK-NEXT:      %[[V0:.*]] = memref.load %[[ALLOCA]][%[[ARG0]]] : memref<2xi8>
// CHECK-NEXT:      return %[[V0]] : i8
// CHECK-NEXT:    }
func.func @unknown_index_keeps_the_buffer(%i: index) -> i8 {
  %a = memref.alloca() : memref<2xi8>
  %x = memref.load %a[%i] : memref<2xi8>
  return %x : i8
}

// CHECK-LABEL:   func.func @stored_buffer_stays(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<memref<i8>>) {
// CHECK-NEXT:      %[[ALLOCA:.*]] = memref.alloca() : memref<i8>
// CHECK-NEXT:      memref.store %[[ALLOCA]], %[[ARG0]][] : memref<memref<i8>>
// CHECK-NEXT:      return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @stored_buffer_stays(%box: memref<memref<i8>>) {
  %a = memref.alloca() : memref<i8>
  memref.store %a, %box[] : memref<memref<i8>>
  return
}
