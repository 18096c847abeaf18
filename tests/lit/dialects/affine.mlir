// RUN: grep -v '^//' %s > %t
// RUN: passopt %s | diff %t -
// RUN: passopt %s --mlir-print-op-generic | passopt | diff %t -
// Written as it prints, so both the custom and the generic form must give it back.
#map = affine_map<(d0) -> (d0, 0)>
#map1 = affine_map<(d0)[s0] -> (d0 + 4, s0)>
#map2 = affine_map<(d0)[s0] -> (d0 * 2 - s0)>
#map3 = affine_map<(d0) -> (d0, 7)>
#map4 = affine_map<()[s0] -> (s0, 7)>
#set = affine_set<(d0)[s0] : (-d0 + s0 >= 0, d0 mod 2 == 0)>
#set1 = affine_set<(d0) : (d0 - 1 >= 0)>
module {
  func.func @control(%arg0: index, %arg1: f32) {
    affine.for %arg2 = -2 to %arg0 step 3 {
      %0 = affine.for %arg3 = max #map(%arg2) to min #map1(%arg2)[%arg0] iter_args(%arg4 = %arg1) -> (f32) {
        affine.yield %arg4 : f32
      }
      affine.if #set(%arg2)[%arg0] {
      } else {
      } {tag}
      %1 = affine.if #set1(%arg2) -> f32 {
        affine.yield %arg1 : f32
      } else {
        affine.yield %0 : f32
      }
      %2 = affine.parallel (%arg3, %arg4) = (max(0, %arg2), 0) to (min(%arg2 + 8, symbol(%arg0)), 4) step (2, 1) reduce ("mulf") -> (f32) {
        affine.yield %arg1 : f32
      }
    }
    return
  }
  func.func @indexing(%arg0: index) {
    %0 = affine.apply #map2(%arg0)[%arg0]
    %1 = affine.min #map3(%arg0)
    %2 = affine.max #map4()[%arg0]
    %3:3 = affine.delinearize_index %arg0 into (%arg0, 4) : index, index, index
    %4 = affine.linearize_index disjoint [%3#0, %3#1] by (2, %arg0) : index
    %5 = affine.linearize_index [%arg0, %arg0] by (8) : index
    return
  }
  func.func @memory(%arg0: memref<8x8xf32>, %arg1: memref<1xi32>, %arg2: index, %arg3: index) {
    %0 = affine.load %arg0[%arg2 floordiv 2, -%arg2 + symbol(%arg3)] : memref<8x8xf32>
    affine.store %0, %arg0[0, %arg3] {tag} : memref<8x8xf32>
    %1 = affine.vector_load %arg0[%arg2, %arg2] : memref<8x8xf32>, vector<2xf32>
    affine.vector_store %1, %arg0[%arg3, %arg2] : memref<8x8xf32>, vector<2xf32>
    affine.prefetch %arg0[%arg2 + 1, 0], read, locality<3>, data : memref<8x8xf32>
    affine.dma_start %arg0[%arg2, 0], %arg0[0, %arg3], %arg1[0], %arg2 : memref<8x8xf32>, memref<8x8xf32>, memref<1xi32>
    affine.dma_wait %arg1[0], %arg2 : memref<1xi32>
    return
  }
}

