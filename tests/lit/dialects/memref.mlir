// RUN: grep -v '^//' %s > %t
// RUN: passopt %s | diff %t -
// RUN: passopt %s --mlir-print-op-generic | passopt | diff %t -
// Written as it prints, so both the custom and the generic form must give it back.
module {
  memref.global @external : memref<2xi8>
  memref.global "private" @scratch : memref<f32> = uninitialized
  memref.global "private" constant @table : memref<2xi16> = dense<[3, 4]> {alignment = 8 : i64}
  func.func @allocation(%arg0: index) {
    %alloc = memref.alloc(%arg0) {alignment = 64 : i64} : memref<?xf32>
    %alloc_0 = memref.alloc()[%arg0] : memref<4xf32, strided<[1], offset: ?>>
    %alloca = memref.alloca() : memref<i1>
    %0 = memref.realloc %alloc(%arg0) : memref<?xf32> to memref<?xf32>
    memref.dealloc %0 : memref<?xf32>
    %1 = memref.get_global @table : memref<2xi16>
    %2 = memref.alloca_scope  -> (index) {
      memref.alloca_scope.return %arg0 : index
    }
    return
  }
  func.func @access(%arg0: memref<4xf32>, %arg1: index, %arg2: f32) {
    %0 = memref.load %arg0[%arg1] {nontemporal = true} : memref<4xf32>
    memref.store %arg2, %arg0[%arg1] {alignment = 4 : i64} : memref<4xf32>
    memref.copy %arg0, %arg0 : memref<4xf32> to memref<4xf32>
    memref.prefetch %arg0[%arg1], write, locality<2>, instr : memref<4xf32>
    %1 = memref.atomic_rmw maximumf %arg2, %arg0[%arg1] : (f32, memref<4xf32>) -> f32
    %2 = memref.generic_atomic_rmw %arg0[%arg1] : memref<4xf32> {
    ^bb0(%arg3: f32):
      memref.atomic_yield %arg3 : f32
    }
    memref.dma_start %arg0[%arg1], %arg0[%arg1], %arg1, %arg0[%arg1], %arg1, %arg1 : memref<4xf32>, memref<4xf32>, memref<4xf32>
    memref.dma_wait %arg0[%arg1], %arg1 : memref<4xf32>
    return
  }
  func.func @views(%arg0: memref<4x6xf32>, %arg1: memref<64xi8>, %arg2: memref<1xindex>, %arg3: index) {
    %dim = memref.dim %arg0, %arg3 : memref<4x6xf32>
    %0 = memref.rank %arg0 : memref<4x6xf32>
    %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<4x6xf32> -> index
    %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<4x6xf32> -> memref<f32>, index, index, index, index, index
    %assume_align = memref.assume_alignment %arg0, 16 : memref<4x6xf32>
    %1:2 = memref.distinct_objects %arg0, %arg1 : memref<4x6xf32>, memref<64xi8>
    %cast = memref.cast %arg0 : memref<4x6xf32> to memref<*xf32>
    %memspacecast = memref.memory_space_cast %arg1 : memref<64xi8> to memref<64xi8, 3>
    %view = memref.view %arg1[%arg3][%sizes#0] : memref<64xi8> to memref<?xf32>
    %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<4x6xf32> to memref<6x4xf32, strided<[1, 6]>>
    %subview = memref.subview %arg0[1, %arg3] [1, 2] [1, 2] : memref<4x6xf32> to memref<2xf32, strided<[2], offset: ?>>
    %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [2], sizes: [%arg3], strides: [3] : memref<4x6xf32> to memref<?xf32, strided<[3], offset: 2>>
    %reshape = memref.reshape %arg0(%arg2) : (memref<4x6xf32>, memref<1xindex>) -> memref<24xf32>
    %expand_shape = memref.expand_shape %arg0 [[0], [1, 2]] output_shape [4, 2, 3] : memref<4x6xf32> into memref<4x2x3xf32>
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<4x6xf32> into memref<24xf32>
    return
  }
}

