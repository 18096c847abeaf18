// RUN: passopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

func.func private @use(index)

// CHECK-LABEL: @composes_into_an_access(
// CHECK:         affine.for %[[I:.*]] =
// CHECK-NEXT:      affine.store %{{.*}}[%[[I]] * 2 + symbol(%arg1) + 7] : memref<64xf32>
func.func @composes_into_an_access(%m: memref<64xf32>, %n: index, %x: f32) {
  %three = arith.constant 3 : index
  %view = memref.cast %m : memref<64xf32> to memref<?xf32>
  affine.for %i = 0 to 8 {
    %a = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %three)
    %b = affine.apply affine_map<(d0, d1) -> (d0 * 2 + d1)>(%a, %n)
    affine.store %x, %view[%b + 1] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: @uses_the_ranges_of_counters(
// CHECK:         affine.for %[[TILE:.*]] = 0 to 64 step 8
// CHECK-NEXT:      affine.for %[[I:.*]] = 0 to 8
// CHECK-NEXT:        affine.store %{{.*}}[%[[TILE]] floordiv 8, %[[I]]]
func.func @uses_the_ranges_of_counters(%m: memref<8x8xf32>, %x: f32) {
  affine.for %tile = 0 to 64 step 8 {
    affine.for %i = 0 to min affine_map<(d0) -> (8, 100 - d0)>(%tile) {
      affine.store %x, %m[(%tile + %i) floordiv 8, (%tile + %i) mod 8] : memref<8x8xf32>
    }
  }
  return
}

// CHECK-LABEL: @merges_minima(
// CHECK-NEXT:    affine.min affine_map<()[s0] -> (4, s0 + 1)>()[%arg0]
// CHECK-NEXT:    return
func.func @merges_minima(%n: index) -> index {
  %a = affine.min affine_map<(d0) -> (d0 + 1, 4)>(%n)
  %b = affine.min affine_map<(d0) -> (d0, 4)>(%a)
  return %b : index
}

// CHECK-LABEL: @idle_loops(
// CHECK-NEXT:    %[[SWAPS:.*]]:2 = affine.for %{{.*}} = 0 to 2
// CHECK:         return %arg0, %arg1, %[[SWAPS]]#0
func.func @idle_loops(%a: f32, %b: f32) -> (f32, f32, f32) {
  %never = affine.for %i = 4 to 4 iter_args(%x = %a) -> f32 {
    %y = arith.addf %x, %x : f32
    affine.yield %y : f32
  }
  %once:2 = affine.for %i = 0 to 1 iter_args(%x = %a, %y = %b) -> (f32, f32) {
    affine.yield %y, %x : f32, f32
  }
  %twice:2 = affine.for %i = 0 to 2 iter_args(%x = %a, %y = %b) -> (f32, f32) {
    affine.yield %y, %x : f32, f32
  }
  return %never, %once#0, %twice#0 : f32, f32, f32
}

// CHECK-LABEL: @known_conditions(
// CHECK-NEXT:    call @use(%arg0)
// CHECK-NEXT:    affine.if affine_set<()[s0] : (s0 - 1 >= 0)>()[%arg0] {
// CHECK-NEXT:      call @use(%arg0)
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @known_conditions(%n: index) {
  affine.if affine_set<(d0, d1) : (d0 - d1 == 0)>(%n, %n) {
    func.call @use(%n) : (index) -> ()
  }
  affine.if affine_set<(d0) : (d0 - 1 >= 0)>(%n) {
    func.call @use(%n) : (index) -> ()
  } else {
  }
  return
}

memref.global constant @table : memref<2x2xi8> = dense<[[1, 2], [3, 4]]>

// CHECK-LABEL: @constant_buffer(
// CHECK:         %[[THREE:.*]] = arith.constant 3 : i8
// CHECK:         %[[OUTSIDE:.*]] = affine.load %{{.*}}[0, 2]
// CHECK:         return %[[THREE]], %[[OUTSIDE]]
func.func @constant_buffer() -> (i8, i8) {
  %m = memref.get_global @table : memref<2x2xi8>
  %a = affine.load %m[1, 0] : memref<2x2xi8>
  %b = affine.load %m[0, 2] : memref<2x2xi8>
  return %a, %b : i8, i8
}

// CHECK-LABEL: @digits_cancel(
// CHECK-NEXT:    return %arg0, %arg0, %arg1
func.func @digits_cancel(%x: index, %y: index) -> (index, index, index) {
  %d:2 = affine.delinearize_index %x into (4, 8) : index, index
  %whole = affine.linearize_index [%d#0, %d#1] by (4, 8) : index
  %sum = affine.apply affine_map<(d0, d1) -> (d0 * 8 + d1)>(%d#0, %d#1)
  %l = affine.linearize_index disjoint [%x, %y] by (4, 8) : index
  %e:2 = affine.delinearize_index %l into (4, 8) : index, index
  return %whole, %sum, %e#1 : index, index, index
}
