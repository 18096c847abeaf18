// REQUIRES: mlir-runner
// RUN: passopt %s --lower-to-llvm | mlir-runner --entry-point-result=void --shared-libs=%runner_libs | FileCheck %s
// RUN: passopt %s --optimize --lower-to-llvm | mlir-runner --entry-point-result=void --shared-libs=%runner_libs | FileCheck %s

memref.global "private" constant @table : memref<2x3xf32> = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]>
func.func private @printMemrefF32(memref<*xf32>) attributes {llvm.emit_c_interface}

func.func @forget_rank(%m: memref<?x?xf32>) -> (memref<*xf32>, index) {
  %u = memref.cast %m : memref<?x?xf32> to memref<*xf32>
  %rank = memref.rank %u : memref<*xf32>
  return %u, %rank : memref<*xf32>, index
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  %table = memref.get_global @table : memref<2x3xf32>
  %turned = memref.transpose %table (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  %dense = memref.alloca() : memref<3x2xf32>
  memref.copy %turned, %dense : memref<3x2xf32, strided<[1, 3]>> to memref<3x2xf32>
  %product = memref.alloc(%c2, %c2) {alignment = 64} : memref<?x?xf32>
  linalg.fill ins(%zero : f32) outs(%product : memref<?x?xf32>)
  linalg.matmul ins(%table, %dense : memref<2x3xf32>, memref<3x2xf32>) outs(%product : memref<?x?xf32>)
  %u, %rank = call @forget_rank(%product) : (memref<?x?xf32>) -> (memref<*xf32>, index)
  // CHECK: {{^}}2
  vector.print %rank : index
  // CHECK: sizes = [2, 2]
  // CHECK-NEXT: [14, 32],
  // CHECK-NEXT: [32, 77]
  call @printMemrefF32(%u) : (memref<*xf32>) -> ()

  // A shape of narrow integers, which mlir-opt 22 leaves as a cast.
  %shape = memref.alloca() : memref<1xi32>
  %four = arith.constant 4 : i32
  memref.store %four, %shape[%c0] : memref<1xi32>
  %any_length = memref.cast %shape : memref<1xi32> to memref<?xi32>
  %flat = memref.reshape %product(%any_length) : (memref<?x?xf32>, memref<?xi32>) -> memref<*xf32>
  // CHECK: [14, 32, 32, 77]
  call @printMemrefF32(%flat) : (memref<*xf32>) -> ()

  %old = memref.generic_atomic_rmw %product[%c1, %c1] : memref<?x?xf32> {
  ^bb0(%value: f32):
    %root = math.sqrt %value : f32
    %whole = math.floor %root : f32
    memref.atomic_yield %whole : f32
  }
  %new = memref.alloca_scope -> f32 {
    %row = memref.subview %product[1, 0] [1, 2] [1, 1] : memref<?x?xf32> to memref<2xf32, strided<[1], offset: ?>>
    %read = memref.load %row[%c1] : memref<2xf32, strided<[1], offset: ?>>
    memref.alloca_scope.return %read : f32
  }
  // CHECK: {{^}}77
  // CHECK-NEXT: {{^}}8
  vector.print %old : f32
  vector.print %new : f32
  memref.dealloc %product : memref<?x?xf32>
  return
}
