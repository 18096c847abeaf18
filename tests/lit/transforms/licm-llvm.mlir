// RUN: passopt %s --loop-invariant-code-motion | FileCheck %s

// mlir-opt also hoists the remainder by %y, which traps if %y is 0 and the loop does not run.
// CHECK:       module {
// CHECK-LABEL:   func.func @only_safe_divisions_move(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i32, %[[ARG1:[^ ]+]]: i32, %[[ARG2:[^ ]+]]: index, %[[ARG3:[^ ]+]]: !llvm.ptr) {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(3 : i32) : i32
// CHECK-NEXT:      %[[V1:.*]] = llvm.mlir.constant(-1 : i32) : i32
// CHECK-NEXT:      %[[V2:.*]] = llvm.sdiv %[[ARG0]], %[[V0]] : i32
// CHECK-NEXT:      %[[V3:.*]] = llvm.udiv %[[ARG0]], %[[V1]] : i32
// CHECK-NEXT:      scf.for %[[ARG4:[^ ]+]] = %[[ARG2]] to %[[ARG2]] step %[[ARG2]] {
// CHECK-NEXT:        %[[V4:.*]] = llvm.sdiv %[[ARG0]], %[[V1]] : i32
// CHECK-NEXT:        %[[V5:.*]] = llvm.urem %[[ARG0]], %[[ARG1]] : i32
// CHECK-NEXT:        %[[V6:.*]] = llvm.load %[[ARG3]] : !llvm.ptr -> i32
// CHECK-NEXT:      }
// CHECK-NEXT:      return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @only_safe_divisions_move(%x: i32, %y: i32, %n: index, %p: !llvm.ptr) {
  %three = llvm.mlir.constant(3 : i32) : i32
  %minus_one = llvm.mlir.constant(-1 : i32) : i32
  scf.for %i = %n to %n step %n {
    %0 = llvm.sdiv %x, %three : i32
    %1 = llvm.udiv %x, %minus_one : i32
    %2 = llvm.sdiv %x, %minus_one : i32
    %3 = llvm.urem %x, %y : i32
    %4 = llvm.load %p : !llvm.ptr -> i32
  }
  return
}
