// RUN: passopt %s --control-flow-sink | FileCheck %s

// CHECK:       module {
// CHECK-LABEL:   func.func @only_what_one_branch_needs(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1, %[[ARG1:[^ ]+]]: i8, %[[ARG2:[^ ]+]]: memref<i8>) -> i8 {
// CHECK-NEXT:      %[[V0:.*]] = arith.subi %[[ARG1]], %[[ARG1]] : i8
// CHECK-NEXT:      %[[V1:.*]] = memref.load %[[ARG2]][] : memref<i8>
// CHECK-NEXT:      %[[V2:.*]] = scf.if %[[ARG0]] -> (i8) {
// CHECK-NEXT:        %[[V3:.*]] = arith.addi %[[ARG1]], %[[ARG1]] : i8
// CHECK-NEXT:        %[[V4:.*]] = arith.muli %[[V3]], %[[V3]] : i8
// CHECK-NEXT:        %[[V5:.*]] = arith.xori %[[V4]], %[[V0]] : i8
// CHECK-NEXT:        %[[V6:.*]] = arith.xori %[[V5]], %[[V1]] : i8
// CHECK-NEXT:        scf.yield %[[V6]] : i8
// CHECK-NEXT:      } else {
// CHECK-NEXT:        scf.yield %[[V0]] : i8
// CHECK-NEXT:      }
// CHECK-NEXT:      return %[[V2]] : i8
// CHECK-NEXT:    }
func.func @only_what_one_branch_needs(%c: i1, %x: i8, %m: memref<i8>) -> i8 {
  %first = arith.addi %x, %x : i8
  %second = arith.muli %first, %first : i8
  %shared = arith.subi %x, %x : i8
  %read = memref.load %m[] : memref<i8>
  %r = scf.if %c -> i8 {
    %a = arith.xori %second, %shared : i8
    %b = arith.xori %a, %read : i8
    scf.yield %b : i8
  } else {
    scf.yield %shared : i8
  }
  return %r : i8
}

// CHECK-LABEL:   func.func @not_into_a_loop(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index, %[[ARG1:[^ ]+]]: memref<index>) {
// CHECK-NEXT:      %[[V0:.*]] = arith.addi %[[ARG0]], %[[ARG0]] : index
// CHECK-NEXT:      scf.for %[[ARG2:[^ ]+]] = %[[ARG0]] to %[[ARG0]] step %[[ARG0]] {
// CHECK-NEXT:        memref.store %[[V0]], %[[ARG1]][] : memref<index>
// CHECK-NEXT:      }
// CHECK-NEXT:      return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @not_into_a_loop(%n: index, %m: memref<index>) {
  %sum = arith.addi %n, %n : index
  scf.for %i = %n to %n step %n {
    memref.store %sum, %m[] : memref<index>
  }
  return
}
