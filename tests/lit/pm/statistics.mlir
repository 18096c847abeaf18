// RUN: passopt %s -p 'module(func(cse,cse),symbol-dce)' --mlir-pass-statistics -o %t 2>&1 | FileCheck %s
// RUN: passopt %s -p 'func(cse),cse' --mlir-pass-statistics --mlir-pass-statistics-display=list -o %t 2>&1 | FileCheck %s --check-prefix=LIST

// CHECK:      Pass statistics report
// CHECK:      'func.func' Pipeline
// CHECK-NEXT:   CSE
// CHECK-NEXT:     (S) 1 num-cse'd - Number of operations CSE'd
// CHECK-NEXT:     (S) 1 num-dce'd - Number of operations DCE'd
// CHECK-NEXT:   CSE
// CHECK-NEXT:     (S) 0 num-cse'd
// CHECK-NEXT:     (S) 1 num-dce'd
// CHECK-NEXT: SymbolDCE
// CHECK-NEXT:   (S) 1 num-dce'd - Number of symbols DCE'd

// LIST:      CSE
// LIST-NEXT:   (S) 1 num-cse'd
// LIST-NEXT:   (S) 2 num-dce'd
func.func private @unused()
func.func @f(%x: i8) -> (i8, i8) {
  %0 = arith.muli %x, %x : i8
  %1 = arith.muli %x, %x : i8
  %dead_next_time = arith.addi %x, %x : i8
  %dead = arith.subi %dead_next_time, %x : i8
  return %0, %1 : i8, i8
}
