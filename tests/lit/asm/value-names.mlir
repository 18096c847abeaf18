// RUN: passopt %s --allow-unregistered-dialect | FileCheck %s
// RUN: passopt %s --allow-unregistered-dialect --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// A function continues from the names of the module around it.
// CHECK:      %c1 = arith.constant
// CHECK-NEXT: %0:2 = "demo.pair"
// CHECK-NEXT: func.func @f(%arg0: i1)
// CHECK-NEXT:   %c1_0 = arith.constant
%outer = arith.constant 1 : index
%left, %right = "demo.pair"() : () -> (i8, i8)
func.func @f(%c: i1) {
  %one = arith.constant 1 : index
  // Sibling regions reuse numbers, and come after all the values of the region around them.
  // CHECK:      %2 = "demo.def"
  // CHECK:      else
  // CHECK-NEXT:   %2 = "demo.def"
  // CHECK:      %1 = "demo.last"
  // GENERIC:    %5 = "demo.def"
  // GENERIC:    %4 = "demo.def"
  // GENERIC:    %3 = "demo.last"
  scf.if %c {
    %a = "demo.def"() : () -> i8
  } else {
    %a = "demo.def"() : () -> i8
  }
  %z = "demo.last"() : () -> i8
  return
}
