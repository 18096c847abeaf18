// RUN: grep -v '^//' %s > %t
// RUN: passopt %s | diff %t -
// RUN: passopt %s --mlir-print-op-generic | passopt | diff %t -
// Written as it prints, so both the custom and the generic form must give it back.
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
#map3 = affine_map<(d0, d1) -> (d1, 0, d0)>
module {
  func.func @elements(%arg0: vector<3x4xf32>, %arg1: f32, %arg2: index, %arg3: vector<f32>) {
    %0 = vector.extract %arg0[1] : vector<4xf32> from vector<3x4xf32>
    %1 = vector.extract %arg0[%arg2, -1] : f32 from vector<3x4xf32>
    %2 = vector.extract %arg3[] : f32 from vector<f32>
    %3 = vector.insert %0, %arg0 [%arg2] : vector<4xf32> into vector<3x4xf32>
    %4 = vector.insert %arg1, %arg3 [] : f32 into vector<f32>
    %5:4 = vector.to_elements %0 : vector<4xf32>
    %6 = vector.from_elements %5#1, %arg1 : vector<1x2xf32>
    %7 = vector.step : vector<[4]xindex>
    %vscale = vector.vscale
    return
  }
  func.func @slices(%arg0: vector<3x4xf32>, %arg1: vector<[8]xi8>, %arg2: vector<2xf32>) {
    %0 = vector.extract_strided_slice %arg0 {offsets = [1], sizes = [2], strides = [1]} : vector<3x4xf32> to vector<2x4xf32>
    %1 = vector.insert_strided_slice %arg2, %arg0 {offsets = [2, 1], strides = [1]} : vector<2xf32> into vector<3x4xf32>
    %2 = vector.scalable.extract %arg1[4] : vector<4xi8> from vector<[8]xi8>
    %3 = vector.scalable.insert %2, %arg1[0] : vector<4xi8> into vector<[8]xi8>
    return
  }
  func.func @reshapes(%arg0: vector<3x4xf32>, %arg1: f32, %arg2: vector<f32>, %arg3: memref<2x3xf32>) {
    %0 = vector.broadcast %arg1 : f32 to vector<1x4xf32>
    %1 = vector.broadcast %0 : vector<1x4xf32> to vector<2x[3]x4xf32>
    %2 = vector.shape_cast %arg0 : vector<3x4xf32> to vector<12xf32>
    %3 = vector.bitcast %arg0 : vector<3x4xf32> to vector<3x2xi64>
    %4 = vector.type_cast %arg3 : memref<2x3xf32> to memref<vector<2x3xf32>>
    %5 = vector.transpose %arg0, [1, 0] : vector<3x4xf32> to vector<4x3xf32>
    %6 = vector.shuffle %arg0, %0 [3, -1, 0] : vector<3x4xf32>, vector<1x4xf32>
    %7 = vector.shuffle %arg2, %arg2 [1, 0] : vector<f32>, vector<f32>
    %8 = vector.interleave %arg0, %arg0 : vector<3x4xf32> -> vector<3x8xf32>
    %9 = vector.interleave %arg2, %arg2 : vector<f32> -> vector<2xf32>
    %res1, %res2 = vector.deinterleave %arg0 : vector<3x4xf32> -> vector<3x2xf32>
    return
  }
  func.func @arithmetic(%arg0: vector<3x4xf32>, %arg1: vector<3xf32>, %arg2: vector<4xf32>, %arg3: f32, %arg4: vector<4xi8>) {
    %0 = vector.fma %arg1, %arg1, %arg1 : vector<3xf32>
    %1 = vector.reduction <add>, %arg1, %arg3 fastmath<nnan,ninf> : vector<3xf32> into f32
    %2 = vector.reduction <or>, %arg4 : vector<4xi8> into i8
    %3 = vector.multi_reduction <maxnumf>, %arg0, %arg1 [1] : vector<3x4xf32> to vector<3xf32>
    %dest, %accumulated_value = vector.scan <mul>, %arg0, %arg2 {inclusive = false, reduction_dim = 0 : i64} : vector<3x4xf32>, vector<4xf32>
    %4 = vector.outerproduct %arg1, %arg2 : vector<3xf32>, vector<4xf32>
    %5 = vector.outerproduct %arg1, %arg3, %arg1 {kind = #vector.kind<add>} : vector<3xf32>, f32
    %6 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg2, %arg1 {note} : vector<3x4xf32>, vector<4xf32> into vector<3xf32>
    return
  }
  func.func @memory(%arg0: memref<?x8xf32>, %arg1: tensor<8xf32>, %arg2: index, %arg3: vector<4xi1>, %arg4: vector<4xi32>) {
    %0 = vector.load %arg0[%arg2, %arg2] {alignment = 16 : i64, nontemporal = true} : memref<?x8xf32>, vector<4xf32>
    vector.store %0, %arg0[%arg2, %arg2] : memref<?x8xf32>, vector<4xf32>
    %1 = vector.maskedload %arg0[%arg2, %arg2], %arg3, %0 : memref<?x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.maskedstore %arg0[%arg2, %arg2], %arg3, %1 : memref<?x8xf32>, vector<4xi1>, vector<4xf32>
    %2 = vector.expandload %arg0[%arg2, %arg2], %arg3, %0 : memref<?x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.compressstore %arg0[%arg2, %arg2], %arg3, %2 : memref<?x8xf32>, vector<4xi1>, vector<4xf32>
    %3 = vector.gather %arg1[%arg2] [%arg4], %arg3, %0 : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.scatter %arg0[%arg2, %arg2] [%arg4], %arg3, %3 : memref<?x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
    %4 = vector.scatter %arg1[%arg2] [%arg4], %arg3, %3 : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<8xf32>
    return
  }
  func.func @transfers(%arg0: memref<?x8xf32>, %arg1: tensor<8x8xf32>, %arg2: index, %arg3: f32, %arg4: vector<2x4xi1>, %arg5: memref<4xvector<2xf32>>, %arg6: vector<2xf32>) {
    %0 = vector.transfer_read %arg0[%arg2, %arg2], %arg3 : memref<?x8xf32>, vector<4xf32>
    %1 = vector.transfer_read %arg1[%arg2, %arg2], %arg3, %arg4 {in_bounds = [true, true, false], permutation_map = #map3} : tensor<8x8xf32>, vector<4x5x2xf32>
    %2 = vector.transfer_read %arg5[%arg2], %arg6 : memref<4xvector<2xf32>>, vector<3x2xf32>
    %3 = vector.transfer_read %arg0[%arg2, %arg2], %arg3, %arg4 : memref<?x8xf32>, vector<2x4xf32>
    vector.transfer_write %0, %arg0[%arg2, %arg2] {in_bounds = [true], permutation_map = #map2} : vector<4xf32>, memref<?x8xf32>
    %4 = vector.transfer_write %3, %arg1[%arg2, %arg2], %arg4 : vector<2x4xf32>, tensor<8x8xf32>
    return
  }
  func.func @masks(%arg0: memref<?xf32>, %arg1: index, %arg2: f32, %arg3: vector<4xf32>) {
    %0 = vector.constant_mask [2, 4] : vector<3x[4]xi1>
    %1 = vector.create_mask %arg1 : vector<4xi1>
    %2 = vector.mask %1, %arg3 { vector.transfer_read %arg0[%arg1], %arg2 : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    vector.mask %1 { vector.transfer_write %2, %arg0[%arg1] : vector<4xf32>, memref<?xf32> } {note} : vector<4xi1>
    %3 = vector.mask %1 { vector.yield %arg3 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    return
  }
  func.func @printing(%arg0: vector<4xf32>) {
    vector.print %arg0 : vector<4xf32>
    vector.print %arg0 : vector<4xf32> punctuation <comma>
    vector.print punctuation <open>
    vector.print str "done\0A"
    return
  }
}

