// The constant has no literal, so it is written as a difference.
// RUN: passopt %s --mlir-print-op-generic | passopt --mlir-print-local-scope | FileCheck %s

// CHECK: affine.for {{.*}}-9223372036854775807 - 1
affine.for %i = -9223372036854775808 to 0 {
}
