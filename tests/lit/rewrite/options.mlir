// RUN: passopt %s --canonicalize=disable-patterns=AddIAddConstant | FileCheck %s --check-prefix=KEPT
// RUN: passopt %s --canonicalize=enable-patterns=SelectNotCond | FileCheck %s --check-prefix=KEPT
// RUN: passopt %s --canonicalize=max-num-rewrites=0 | FileCheck %s --check-prefix=KEPT
// RUN: passopt %s --canonicalize='top-down=false enable-patterns=AddIAddConstant' | FileCheck %s
// RUN: passopt %s --canonicalize=disable-patterns=AddIAddConstnat 2>&1 | FileCheck %s --check-prefix=TYPO
// RUN: not passopt %s --canonicalize='max-iterations=1 test-convergence' 2>&1 | FileCheck %s --check-prefix=LIMIT
// RUN: passopt %s --canonicalize --mlir-pass-statistics 2>&1 | FileCheck %s --check-prefix=COUNT

// CHECK: arith.constant 2 : i8
// KEPT-COUNT-2: arith.addi
// TYPO: warning: there is no canonicalization pattern 'AddIAddConstnat'; did you mean 'AddIAddConstant'?
// LIMIT: error: 'builtin.module' op was still changing when canonicalization reached its limit
// COUNT: (S) 1 AddIAddConstant
func.func @f(%x: i8) -> i8 {
  %one = arith.constant 1 : i8
  %a = arith.addi %x, %one : i8
  %b = arith.addi %a, %one : i8
  return %b : i8
}
