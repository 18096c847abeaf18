// RUN: passopt %s --pass-pipeline='module(func(cse))' | FileCheck %s

// CHECK:      module {
// CHECK-NEXT:   func.func @f() {
// CHECK-NEXT:     return
module {
  func @f() {
    %unused = arith.constant 1 : i8
    return
  }
}
