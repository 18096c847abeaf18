// RUN: passopt %s -p 'func(cse,cse),symbol-dce' --mlir-print-ir-before=symbol-dce --mlir-print-ir-after=cse --mlir-print-ir-after-change -o %t 2>&1 | FileCheck %s --check-prefix=NAMED --implicit-check-not='IR Dump'
// RUN: passopt %s -p 'func(cse)' --mlir-print-ir-before-all --mlir-print-ir-after-all --mlir-print-ir-module-scope -o %t 2>&1 | FileCheck %s --check-prefix=SCOPE
// RUN: not passopt %s --load-pass-plugin=%S/../../../registry_plugins/test_passes.py -p 'func(cse,test-pass-failure{gen-diagnostics})' --mlir-print-ir-after-failure 2>&1 | FileCheck %s --check-prefix=FAILED --implicit-check-not='IR Dump'

// NAMED:      IR Dump After CSE (cse) //
// NAMED-NEXT: func.func @changed
// NAMED:      IR Dump Before SymbolDCE (symbol-dce) //
// NAMED-NEXT: module {

// SCOPE:      IR Dump Before CSE (cse) ('func.func' operation: @changed) //
// SCOPE-NEXT: module {
// SCOPE:      IR Dump After CSE (cse) ('func.func' operation: @changed) //

// FAILED:      error: illegal operation
// FAILED:      IR Dump After TestFailurePass Failed (test-pass-failure) //
// FAILED-NEXT: func.func @changed
// FAILED:      error: illegal operation
// FAILED:      IR Dump After TestFailurePass Failed (test-pass-failure) //
// FAILED-NEXT: func.func @same
func.func @changed() {
  %unused = arith.constant 1 : i8
  return
}
func.func @same() {
  return
}
