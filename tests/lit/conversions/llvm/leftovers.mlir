// RUN: not passopt %s --split-input-file --allow-unregistered-dialect --lower-to-llvm 2>&1 | FileCheck %s

// CHECK: leftovers.mlir:[[@LINE+3]]:8: error: 'tensor.empty' op was not lowered to llvm
// CHECK: hint: tensors are converted by mlir-opt's --one-shot-bufferize; {{.*}}; also left: func.func, func.return
func.func @tensors() -> tensor<2xf32> {
  %t = tensor.empty() : tensor<2xf32>
  return %t : tensor<2xf32>
}

// -----

// CHECK: error: 'memref.realloc' op was not lowered to llvm
// CHECK: hint: such ops are converted by mlir-opt's --expand-realloc
func.func @grows(%m: memref<2xf32>) -> memref<4xf32> {
  %bigger = memref.realloc %m : memref<2xf32> to memref<4xf32>
  return %bigger : memref<4xf32>
}

// -----

// CHECK: error: 't.op' op was not lowered to llvm
// CHECK: hint: no pass converts it
func.func @unknown(%i: index) {
  "t.op"(%i) : (index) -> ()
  return
}
