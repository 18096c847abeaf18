// RUN: passopt %s --print-op-stats --cse --print-op-stats=json --print-ir=label=last --dump-pass-pipeline -o %t 2>&1 | FileCheck %s
// RUN: passopt %s -p 'composite-fixed-point-pass{name=Again pipeline=cse}' --mlir-pass-statistics 2>&1 | FileCheck %s --check-prefix=FIXED --implicit-check-not=arith.
// RUN: passopt %s -p 'composite-fixed-point-pass{name=Again pipeline=cse max-iterations=1}' 2>&1 | FileCheck %s --check-prefix=LIMIT

// CHECK:      Pass Manager with 4 passes:
// CHECK-NEXT: builtin.module(
// CHECK-NEXT:   print-op-stats{json=false},
// CHECK:      Operations encountered:
// CHECK:        arith.addi   , 3
// CHECK:      "arith.addi" : 2,
// CHECK:      IR Dump last //
// CHECK-NEXT: module {

// Each run of cse frees one more op.
// FIXED:      Again
// FIXED-NEXT:   CSE
// FIXED:          (S) 3 num-dce'd
// LIMIT: warning: Composite pass "Again"+ didn't converge in 1 iterations
func.func @chain(%x: i8) {
  %a = arith.addi %x, %x : i8
  %b = arith.addi %a, %x : i8
  %c = arith.addi %b, %x : i8
  return
}
