// RUN: not passopt %s --verify-each=false 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: passopt %s --mlir-very-unsafe-disable-verifier-on-parsing | FileCheck %s --check-prefix=GENERIC
// RUN: passopt %s --mlir-very-unsafe-disable-verifier-on-parsing --mlir-print-assume-verified | FileCheck %s --check-prefix=CUSTOM

// REFUSED: error: 'func.return' op has 0 operands
// GENERIC: "func.return"()
// CUSTOM:  func.func @f() -> i8
func.func @f() -> i8 {
  return
}
