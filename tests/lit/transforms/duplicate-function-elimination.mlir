// RUN: passopt %s --duplicate-function-elimination | FileCheck %s

func.func private @declared(i8, i8) -> i8
func.func private @declared_too(i8, i8) -> i8
func.func private @first(%x: i8, %y: i8) -> i8 {
  %d = arith.subi %x, %y : i8
  return %d : i8
}
func.func private @same(%x: i8, %y: i8) -> i8 {
  %d = arith.subi %x, %y : i8
  return %d : i8
}
func.func private @swapped(%x: i8, %y: i8) -> i8 {
  %d = arith.subi %y, %x : i8
  return %d : i8
}
func.func @user(%x: i8) -> i8 attributes {others = [@same, @swapped]} {
  %y = call @same(%x, %x) : (i8, i8) -> i8
  return %y : i8
}
