// DEFINE: %{ring} = passopt --load-dialect-plugin=%S/../../../examples/ring.py %S/../../../examples/ring.mlir
// RUN: %{ring} --optimize --lower-ring --verify-semantics --check-pass-contracts -o %t
// RUN: %{ring} --optimize | FileCheck %s --check-prefix=OPTIMIZED
// RUN: %{ring} --run=main | FileCheck %s
// RUN: %{ring} --lower-ring --run=main | FileCheck %s
// RUN: %{ring} --optimize --lower-ring --run=main | FileCheck %s
// RUN: %if mlir-runner %{ %{ring} --optimize --lower-ring --lower-to-llvm \
// RUN:   | mlir-runner --entry-point-result=i64 | FileCheck %s %}

// OPTIMIZED:      ring.constant <9>
// OPTIMIZED:      ^bb0(%[[X:.*]]: !ring.elem<17>):
// OPTIMIZED-NEXT:   ring.mul %[[X]], %[[X]]
// CHECK: {{^1( : i64)?$}}
