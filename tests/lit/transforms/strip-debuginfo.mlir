// RUN: passopt %s --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// CHECK:      func.func @f(%arg0: i8 loc(unknown))
// CHECK-NEXT:   return loc(unknown)
// CHECK-NEXT: } loc(unknown)
func.func @f(%x: i8 loc("x")) {
  return loc("f.py":2:5)
}
