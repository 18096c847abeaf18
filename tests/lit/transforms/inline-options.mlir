// RUN: passopt %s --inline=default-pipeline= --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s
// RUN: passopt %s --inline='op-pipelines=func.func(cse)' | FileCheck %s --check-prefix=CSE
// RUN: passopt %s --inline=inlining-threshold=50 | FileCheck %s --check-prefix=SMALL

func.func private @sum(%x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %a = arith.addi %x, %zero : i8 loc("inner")
  %b = arith.addi %x, %zero : i8
  %c = arith.muli %a, %b : i8
  return %c : i8
}

// CHECK: arith.addi {{.*}} loc(callsite("inner" at "outer"))
// CHECK-NEXT: arith.addi
// CSE: %[[A:.*]] = arith.addi
// CSE-NEXT: arith.muli %[[A]], %[[A]]
// SMALL: call @sum
func.func @f(%x: i8) -> i8 {
  %y = call @sum(%x) : (i8) -> i8 loc("outer")
  return %y : i8
}
