// RUN: passopt %s | FileCheck %s
// Spellings that mlir-opt reads but never prints.

// CHECK-LABEL: func.func public @f
func.func public @f(%i: index, %x: i8) {
  // CHECK-NEXT: memref.alloc(%arg0) {alignment = 8 : i64}
  %0 = "memref.alloc"(%i) {alignment = 8, operand_segment_sizes = array<i32: 1, 0>} : (index) -> memref<?xi8>
  // CHECK-NEXT: affine.min #map()[%arg0]
  %1 = affine.min affine_map<()[s] -> (s, 4)>(%i)
  // CHECK-NEXT: arith.cmpi ne, %arg1, %arg1 : i8
  %2:1 = arith.cmpi "ne", %x#0, %x : i8
  // CHECK-NEXT: arith.addi %arg1, %arg1 overflow<nsw> : i8
  %3 = arith.addi %x, %x {overflowFlags = #arith<overflow<nsw>>} : i8
  // CHECK-NEXT: dense_resource<__elided__> : tensor<?xi8>
  %4 = arith.constant dense_resource<__elided__> : tensor<?xi8>
  // CHECK-NEXT: memref.alloca() : memref<4xi8>
  %5 = memref.alloca() : memref<4xi8, affine_map<(d)[unused] -> (d)>>
  func.return
}
