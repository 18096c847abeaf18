// REQUIRES: mlir-runner
// RUN: passopt %s --lower-to-llvm | mlir-runner --entry-point-result=void --shared-libs=%runner_libs | FileCheck %s

// The program declares functions that the lowerings call too.
func.func private @printComma()
func.func private @printI64(i64)
func.func private @malloc(i64) -> !llvm.ptr

// CHECK: ( 1, 2 )
// CHECK-NEXT: , 7
func.func @main() {
  %pair = arith.constant dense<[1, 2]> : vector<2xi64>
  vector.print %pair : vector<2xi64>
  call @printComma() : () -> ()
  %cell = memref.alloc() : memref<i64>
  %seven = arith.constant 7 : i64
  memref.store %seven, %cell[] : memref<i64>
  %back = memref.load %cell[] : memref<i64>
  call @printI64(%back) : (i64) -> ()
  return
}

func.func private @free(!llvm.ptr)
