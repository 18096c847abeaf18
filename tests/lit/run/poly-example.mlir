// REQUIRES: mlir-runner
// DEFINE: %{poly} = passopt --load-dialect-plugin=%S/../../../examples/poly.py %S/../../../examples/poly.mlir
// RUN: %{poly} --optimize | FileCheck %s --check-prefix=OPTIMIZED
// RUN: %{poly} --optimize --lower-to-llvm | mlir-runner --entry-point-result=void --shared-libs=%runner_libs | FileCheck %s

// OPTIMIZED: arith.constant 201 : i64
// OPTIMIZED: poly.eval [2, 0, 1]
// CHECK: 3
// CHECK-NEXT: 9
// CHECK-NEXT: 19
// CHECK-NEXT: 201
