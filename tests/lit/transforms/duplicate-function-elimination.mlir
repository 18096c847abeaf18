// RUN: passopt %s --duplicate-function-elimination | FileCheck %s

// CHECK:       module {
// CHECK-LABEL:   func.func private @declared(i8, i8) -> i8
func.func private @declared(i8, i8) -> i8
// CHECK-LABEL:   func.func private @declared_too(i8, i8) -> i8
func.func private @declared_too(i8, i8) -> i8
// CHECK-LABEL:   func.func private @first(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8, %[[ARG1:[^ ]+]]: i8) -> i8 {
// CHECK-NEXT:      %[[V0:.*]] = arith.subi %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT:      return %[[V0]] : i8
// CHECK-NEXT:    }
func.func private @first(%x: i8, %y: i8) -> i8 {
  %d = arith.subi %x, %y : i8
  return %d : i8
}
// CHECK-NOT:     @same(
func.func private @same(%x: i8, %y: i8) -> i8 {
  %d = arith.subi %x, %y : i8
  return %d : i8
}
// CHECK-LABEL:   func.func private @swapped(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8, %[[ARG1:[^ ]+]]: i8) -> i8 {
// CHECK-NEXT:      %[[V0:.*]] = arith.subi %[[ARG1]], %[[ARG0]] : i8
// CHECK-NEXT:      return %[[V0]] : i8
// CHECK-NEXT:    }
func.func private @swapped(%x: i8, %y: i8) -> i8 {
  %d = arith.subi %y, %x : i8
  return %d : i8
}
// CHECK-LABEL:   func.func @user(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8) -> i8 attributes {others = [@first, @swapped]} {
// CHECK-NEXT:      %[[V0:.*]] = call @first(%[[ARG0]], %[[ARG0]]) : (i8, i8) -> i8
// CHECK-NEXT:      return %[[V0]] : i8
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @user(%x: i8) -> i8 attributes {others = [@same, @swapped]} {
  %y = call @same(%x, %x) : (i8, i8) -> i8
  return %y : i8
}
