// RUN: passopt %s --lower-affine --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @loop(
// CHECK:         %[[STOP:.*]] = arith.minsi %arg1, %c9
// CHECK:         scf.for %[[I:.*]] = %c0 to %[[STOP]] step %c2 iter_args(
// CHECK:           %[[AT:.*]] = arith.muli %[[I]], %c3 overflow<nsw>
// CHECK-NEXT:      memref.load %arg0[%[[AT]]]
// CHECK:           %[[TEST:.*]] = arith.cmpi sge
// CHECK-NEXT:      scf.if %[[TEST]] {
// CHECK-NEXT:        memref.store
// CHECK:           scf.yield
func.func @loop(%m: memref<?xf32>, %n: index, %first: f32) -> f32 {
  %last = affine.for %i = 0 to min affine_map<()[s0] -> (s0, 9)>()[%n] step 2
      iter_args(%old = %first) -> f32 {
    %x = affine.load %m[%i * 3] : memref<?xf32>
    affine.if affine_set<(d0) : (d0 - 4 >= 0)>(%i) {
      affine.store %old, %m[%i] : memref<?xf32>
    }
    affine.yield %x : f32
  }
  return %last : f32
}

// CHECK-LABEL: @reduction(
// CHECK:         %[[LEAST:.*]] = arith.constant 0xFF800000 : f32
// CHECK-NEXT:    scf.parallel {{.*}} init (%[[LEAST]])
// CHECK:           scf.reduce(
// CHECK:             arith.maximumf
func.func @reduction(%m: memref<8xf32>) -> f32 {
  %most = affine.parallel (%i) = (0) to (8) reduce ("maximumf") -> f32 {
    %x = affine.load %m[%i] : memref<8xf32>
    affine.yield %x : f32
  }
  return %most : f32
}

// CHECK-LABEL: @transfers(
// CHECK:         memref.dma_start %arg0[%arg3], %arg1[%c0], %arg3, %arg2[%c0_0]
// CHECK:         memref.dma_wait %arg2[%{{.*}}], %arg3
// CHECK:         vector.load %arg0[%arg3]
func.func @transfers(%a: memref<8xf32>, %b: memref<8xf32, 1>, %tag: memref<1xi32>, %n: index) {
  affine.dma_start %a[%n], %b[0], %tag[0], %n : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  %v = affine.vector_load %a[%n] : memref<8xf32>, vector<2xf32>
  return
}

// -----

func.func @no_such_division(%x: index) -> index {
  // expected-error @+1 {{failed to legalize operation 'affine.apply'}}
  %y = affine.apply affine_map<()[s0] -> (s0 floordiv -2)>()[%x]
  return %y : index
}
