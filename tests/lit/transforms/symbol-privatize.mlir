// RUN: passopt %s --symbol-privatize=exclude=main,other | FileCheck %s

// CHECK:      func.func @main
// CHECK:      func.func private @helper
// CHECK:      memref.global "private" @data
// CHECK-NEXT: module @inner attributes {sym_visibility = "private"}
// CHECK-NEXT:   memref.global @untouched
func.func @main() {
  return
}
func.func @helper() {
  return
}
memref.global @data : memref<i8>
module @inner {
  memref.global @untouched : memref<i8>
}
