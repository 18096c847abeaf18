// RUN: grep -v '^//' %s > %t
// RUN: passopt %s | diff %t -
// RUN: passopt %s --mlir-print-op-generic | passopt | diff %t -
// Written as it prints, so both the custom and the generic form must give it back.
module {
  func.func @making(%arg0: index, %arg1: f32, %arg2: tensor<?x3xf32>) {
    %0 = tensor.empty(%arg0) : tensor<?x3xf32>
    %splat = tensor.splat %arg1 : tensor<2xf32>
    %splat_0 = tensor.splat %arg1[%arg0] : tensor<?xf32>
    %from_elements = tensor.from_elements %arg1, %arg1 : tensor<1x2xf32>
    %from_elements_1 = tensor.from_elements  : tensor<0xf32>
    %generated = tensor.generate %arg0 {
    ^bb0(%arg3: index):
      tensor.yield %arg3 : index
    } : tensor<?xindex>
    %generated_2 = tensor.generate  {
      tensor.yield %arg1 : f32
    } : tensor<f32>
    %padded = tensor.pad %arg2 nofold low[1, %arg0] high[0, 2] {
    ^bb0(%arg3: index, %arg4: index):
      tensor.yield %arg1 : f32
    } : tensor<?x3xf32> to tensor<?x9xf32>
    %concat = tensor.concat dim(1) %arg2, %0 : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x6xf32>
    return
  }
  func.func @elements(%arg0: index, %arg1: tensor<?x3xf32>, %arg2: tensor<5x1xi32>) {
    %dim = tensor.dim {note} %arg1, %arg0 : tensor<?x3xf32>
    %rank = tensor.rank %arg1 : tensor<?x3xf32>
    %extracted = tensor.extract %arg1[%dim, %rank] : tensor<?x3xf32>
    %inserted = tensor.insert %extracted into %arg1[%arg0, %arg0] : tensor<?x3xf32>
    %gather = tensor.gather %inserted[%arg2] gather_dims([0]) : (tensor<?x3xf32>, tensor<5x1xi32>) -> tensor<5x3xf32>
    %scatter = tensor.scatter %gather into %arg1[%arg2] scatter_dims([0]) unique : (tensor<5x3xf32>, tensor<?x3xf32>, tensor<5x1xi32>) -> tensor<?x3xf32>
    return
  }
  func.func @shapes(%arg0: index, %arg1: tensor<?x3xf32>, %arg2: tensor<1xindex>) {
    %cast = tensor.cast %arg1 : tensor<?x3xf32> to tensor<*xf32>
    %0 = tensor.bitcast %arg1 : tensor<?x3xf32> to tensor<?x3xui32>
    %reshape = tensor.reshape %cast(%arg2) : (tensor<*xf32>, tensor<1xindex>) -> tensor<?xf32>
    %expanded = tensor.expand_shape %reshape [[0, 1]] output_shape [2, %arg0] : tensor<?xf32> into tensor<2x?xf32>
    %collapsed = tensor.collapse_shape %expanded [[0, 1]] : tensor<2x?xf32> into tensor<?xf32>
    return
  }
  func.func @slices(%arg0: index, %arg1: tensor<?x3xf32>) {
    %extracted_slice = tensor.extract_slice %arg1[%arg0, 1] [1, 2] [1, 1] : tensor<?x3xf32> to tensor<2xf32>
    %inserted_slice = tensor.insert_slice %extracted_slice into %arg1[0, %arg0] [2, 1] [%arg0, 1] : tensor<2xf32> into tensor<?x3xf32>
    %0 = scf.forall (%arg2) in (%arg0) shared_outs(%arg3 = %inserted_slice) -> (tensor<?x3xf32>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %extracted_slice into %arg3[%arg2, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<?x3xf32>
      }
    }
    return
  }
}

