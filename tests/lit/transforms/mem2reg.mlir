// RUN: passopt %s --allow-unregistered-dialect --sroa --mem2reg | FileCheck %s

// CHECK:       module {
// CHECK-LABEL:   func.func @an_argument_where_stores_meet(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1, %[[ARG1:[^ ]+]]: i8, %[[ARG2:[^ ]+]]: i8) -> i8 {
// CHECK-NEXT:      %[[V0:.*]] = ub.poison : i8
// CHECK-NEXT:      cf.br ^[[BB1:[^ ]+]](%[[ARG1]] : i8)
// CHECK-NEXT:    ^[[BB1]](%[[V1:[^ ]+]]: i8):
// CHECK-NEXT:      %[[V2:.*]] = arith.addi %[[V1]], %[[ARG2]] : i8
// CHECK-NEXT:      cf.cond_br %[[ARG0]], ^[[BB1]](%[[V2]] : i8), ^[[BB2:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB2]]:
// CHECK-NEXT:      return %[[V2]] : i8
// CHECK-NEXT:    ^[[BB3:[^ ]+]]:
// CHECK-NEXT:      cf.br ^[[BB1]](%[[V0]] : i8)
// CHECK-NEXT:    }
func.func @an_argument_where_stores_meet(%c: i1, %x: i8, %y: i8) -> i8 {
  %m = memref.alloca() : memref<i8>
  %never_read = memref.alloca() : memref<i8>
  memref.store %x, %m[] : memref<i8>
  cf.br ^loop
^loop:
  %old = memref.load %m[] : memref<i8>
  %new = arith.addi %old, %y : i8
  memref.store %new, %m[] : memref<i8>
  memref.store %new, %never_read[] : memref<i8>
  cf.cond_br %c, ^loop, ^done
^done:
  %r = memref.load %m[] : memref<i8>
  return %r : i8
^unreachable:
  cf.br ^loop
}

// CHECK-LABEL:   func.func @elements_get_slots_of_their_own(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8) -> (i8, i8) {
// CHECK-NEXT:      %[[V0:.*]] = ub.poison : i8
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT:      return %[[ARG0]], %[[V0]] : i8, i8
// CHECK-NEXT:    }
func.func @elements_get_slots_of_their_own(%x: i8) -> (i8, i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<3xi8>
  memref.store %x, %m[%c1] : memref<3xi8>
  %written = memref.load %m[%c1] : memref<3xi8>
  %unwritten = memref.load %m[%c0] : memref<3xi8>
  return %written, %unwritten : i8, i8
}

// CHECK-LABEL:   func.func @what_stays_in_memory(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1, %[[ARG1:[^ ]+]]: i8, %[[ARG2:[^ ]+]]: index) {
// CHECK-NEXT:      %[[ALLOCA:.*]] = memref.alloca() : memref<i8>
// CHECK-NEXT:      "t.use"(%[[ALLOCA]]) : (memref<i8>) -> ()
// CHECK-NEXT:      %[[ALLOCA_0:.*]] = memref.alloca() : memref<i8>
// CHECK-NEXT:      scf.if %[[ARG0]] {
// CHECK-NEXT:        memref.store %[[ARG1]], %[[ALLOCA_0]][] : memref<i8>
// CHECK-NEXT:      }
// CHECK-NEXT:      %[[ALLOCA_1:.*]] = memref.alloca() : memref<2xi8>
// CHECK-NEXT:      memref.store %[[ARG1]], %[[ALLOCA_1]][%[[ARG2]]] : memref<2xi8>
// CHECK-NEXT:      return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @what_stays_in_memory(%c: i1, %x: i8, %i: index) {
  %escapes = memref.alloca() : memref<i8>
  "t.use"(%escapes) : (memref<i8>) -> ()
  %nested = memref.alloca() : memref<i8>
  scf.if %c {
    memref.store %x, %nested[] : memref<i8>
  }
  %indexed = memref.alloca() : memref<2xi8>
  memref.store %x, %indexed[%i] : memref<2xi8>
  return
}
