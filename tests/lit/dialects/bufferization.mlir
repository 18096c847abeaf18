// RUN: grep -v '^//' %s > %t
// RUN: passopt %s | diff %t -
// RUN: passopt %s --mlir-print-op-generic | passopt | diff %t -
// Written as it prints, so both the custom and the generic form must give it back.
module {
  func.func @tensors(%arg0: index, %arg1: memref<?xf32>) {
    %0 = bufferization.alloc_tensor(%arg0) {memory_space = 1 : i64} : tensor<?xf32>
    %1 = bufferization.alloc_tensor() copy(%0) size_hint=%arg0 : tensor<?xf32>
    %2 = bufferization.materialize_in_destination %0 in %1 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    bufferization.materialize_in_destination %2 in restrict writable %arg1 : (tensor<?xf32>, memref<?xf32>) -> ()
    bufferization.dealloc_tensor %0 : tensor<?xf32>
    return
  }
  func.func @buffers(%arg0: memref<?xf32>, %arg1: i1) {
    %0 = bufferization.to_tensor %arg0 restrict writable : memref<?xf32> to tensor<?xf32>
    %1 = bufferization.to_buffer %0 read_only : tensor<?xf32> to memref<?xf32, strided<[?]>>
    %2 = bufferization.clone %arg0 : memref<?xf32> to memref<?xf32>
    %3:2 = bufferization.dealloc (%2 : memref<?xf32>) if (%arg1) retain (%arg0, %1 : memref<?xf32>, memref<?xf32, strided<[?]>>)
    bufferization.dealloc (%arg0 : memref<?xf32>) if (%3#0)
    bufferization.dealloc
    return
  }
}

