// RUN: passopt %s --inline=default-pipeline= --mlir-print-local-scope | FileCheck %s

func.func @next(%x: index) -> index {
  %y = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%x]
  return %y : index
}
func.func @square(%x: index) -> index {
  %y = affine.apply affine_map<()[s0] -> (s0 * s0)>()[%x]
  return %y : index
}
func.func @read(%m: memref<?xf32>, %i: index) -> f32 {
  %x = affine.load %m[%i] : memref<?xf32>
  return %x : f32
}
func.func @opaque(%m: memref<?xf32>, %i: index) -> f32 {
  %x = memref.load %m[%i] : memref<?xf32>
  return %x : f32
}

// CHECK-LABEL: @into_an_affine_loop(
// CHECK:         affine.for %[[I:.*]] =
// CHECK-NEXT:      affine.apply affine_map<(d0) -> (d0 + 1)>(%[[I]])
// CHECK-NEXT:      %[[SQUARE:.*]] = func.call @square
// CHECK-NEXT:      affine.load %arg0[%[[I]]]
// CHECK-NEXT:      func.call @read(%arg0, %[[SQUARE]])
// CHECK-NEXT:      func.call @opaque
func.func @into_an_affine_loop(%m: memref<?xf32>) {
  affine.for %i = 0 to 8 {
    %a = func.call @next(%i) : (index) -> index
    %b = func.call @square(%i) : (index) -> index
    %c = func.call @read(%m, %i) : (memref<?xf32>, index) -> f32
    %d = func.call @read(%m, %b) : (memref<?xf32>, index) -> f32
    %e = func.call @opaque(%m, %i) : (memref<?xf32>, index) -> f32
  }
  return
}

// CHECK-LABEL: @into_another_loop(
// CHECK:         func.call @read
func.func @into_another_loop(%m: memref<?xf32>, %n: index) {
  scf.for %i = %n to %n step %n {
    %x = func.call @read(%m, %i) : (memref<?xf32>, index) -> f32
  }
  return
}
