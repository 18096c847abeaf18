// RUN: passopt %s --run=main --split-input-file | FileCheck %s

// A switch, an indirect call and an unsigned loop.
// CHECK: 20 : i32
// CHECK: 6 : i8
func.func @pick(%x: i32) -> i32 {
  %ten = arith.constant 10 : i32
  %twenty = arith.constant 20 : i32
  cf.switch %x : i32, [default: ^done(%x : i32), 1: ^done(%ten : i32), -2: ^done(%twenty : i32)]
^done(%y: i32):
  return %y : i32
}
func.func @main() -> (i32, i8) {
  %f = constant @pick : (i32) -> i32
  %x = arith.constant -2 : i32
  %y = call_indirect %f(%x) : (i32) -> i32
  %from = arith.constant 125 : i8
  %to = arith.constant 131 : i8
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %n = scf.for unsigned %i = %from to %to step %one iter_args(%count = %zero) -> i8 : i8 {
    %more = arith.addi %count, %one : i8
    scf.yield %more : i8
  }
  return %y, %n : i32, i8
}
// -----
// Parallel loops with reductions and shared tensors.
// CHECK: 18 : index
// CHECK: 3 : i64
// CHECK: [0, 0, 1, 1, 2, 2] : tensor<6xindex>
func.func @main() -> (index, i64, tensor<6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %sum = scf.parallel (%i, %j) = (%c0, %c0) to (%c3, %c3) step (%c1, %c1) init (%c0) -> index {
    %x = index.add %i, %j
    scf.reduce(%x : index) {
    ^bb0(%a: index, %b: index):
      %c = index.add %a, %b
      scf.reduce.return %c : index
    }
  }
  %top = affine.parallel (%i) = (-2) to (min(5, 9)) step (3) reduce ("addi") -> i64 {
    %x = arith.index_cast %i : index to i64
    affine.yield %x : i64
  }
  %empty = tensor.empty() : tensor<6xindex>
  %pairs = scf.forall (%i) in (3) shared_outs(%out = %empty) -> tensor<6xindex> {
    %pair = tensor.splat %i : tensor<2xindex>
    %at = affine.apply affine_map<(d0) -> (d0 * 2)>(%i)
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %pair into %out[%at] [2] [1] : tensor<2xindex> into tensor<6xindex>
    }
  }
  return %sum, %top, %pairs : index, i64, tensor<6xindex>
}
// -----
// Bytes seen as floats, and poison that stays in its lane.
// CHECK: [0, 0, -128, 63, poison, poison, poison, poison] : memref<8xi8>
// CHECK: [1.0, poison] : vector<2xf32>
func.func @main() -> (memref<8xi8>, vector<2xf32>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %bytes = memref.alloc() : memref<8xi8>
  %floats = memref.view %bytes[%c0][] : memref<8xi8> to memref<2xf32>
  memref.store %one, %floats[%c0] : memref<2xf32>
  %v = vector.load %floats[%c0] : memref<2xf32>, vector<2xf32>
  %w = math.sqrt %v : vector<2xf32>
  return %bytes, %w : memref<8xi8>, vector<2xf32>
}
// -----
// Tensors: pad, pack, unpack, gather, scatter and concat.
// CHECK: {{\[\[}}9, 1], [2, 3], [9, 0]] : tensor<3x2xi8>
// CHECK: [9, 1, 2, 3, 9] : tensor<5xi8>
// CHECK: [3, 1, 1, 2, 3] : tensor<5xi8>
// CHECK: [9, 1, 1, 3, 9] : tensor<5xi8>
func.func @main() -> (tensor<3x2xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>) {
  %t = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %zero = arith.constant 0 : i8
  %nine = arith.constant 9 : i8
  %padded = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %nine : i8
  } : tensor<3xi8> to tensor<5xi8>
  %tiles = tensor.empty() : tensor<3x2xi8>
  %packed = linalg.pack %padded padding_value(%zero : i8) inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<5xi8> -> tensor<3x2xi8>
  %row = tensor.empty() : tensor<5xi8>
  %plain = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [2] into %row : tensor<3x2xi8> -> tensor<5xi8>
  %where = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %picked = tensor.gather %t[%where] gather_dims([0]) : (tensor<3xi8>, tensor<2x1xindex>) -> tensor<2xi8>
  %joined = tensor.concat dim(0) %picked, %t : (tensor<2xi8>, tensor<3xi8>) -> tensor<5xi8>
  %to = arith.constant dense<[[3], [2]]> : tensor<2x1xindex>
  %spread = tensor.scatter %picked into %plain[%to] scatter_dims([0]) unique : (tensor<2xi8>, tensor<5xi8>, tensor<2x1xindex>) -> tensor<5xi8>
  return %packed, %plain, %joined, %spread : tensor<3x2xi8>, tensor<5xi8>, tensor<5xi8>, tensor<5xi8>
}
// -----
// linalg across bufferization's bridges, softmax, and complex numbers.
// CHECK: {{\[\[}}8.0, 12.0], [18.0, 26.0]] : tensor<2x2xf32>
// CHECK: {{\[\[}}0.26894143, 0.7310586], [0.26894143, 0.7310586]] : tensor<2x2xf32>
// CHECK: complex(-7.0, 24.0) : complex<f32>
// CHECK: 25.0 : f32
func.func @main() -> (tensor<2x2xf32>, tensor<2x2xf32>, complex<f32>, f32) {
  %a = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %in = bufferization.to_buffer %a : tensor<2x2xf32> to memref<2x2xf32>
  %out = bufferization.clone %in : memref<2x2xf32> to memref<2x2xf32>
  linalg.matmul ins(%in, %in : memref<2x2xf32>, memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  %product = bufferization.to_tensor %out : memref<2x2xf32> to tensor<2x2xf32>
  %soft = linalg.softmax dimension(1) ins(%a : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  %z = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %square = complex.mul %z, %z : complex<f32>
  %size = complex.abs %square : complex<f32>
  return %product, %soft, %square, %size : tensor<2x2xf32>, tensor<2x2xf32>, complex<f32>, f32
}
// -----
// Masked vector ops, scans and shuffles.
// CHECK: 4 : i32
// CHECK: [1, 3, 6] : vector<3xi32>
// CHECK: [3, poison, 1] : vector<3xi32>
// CHECK: [2, 7, 7] : vector<3xi32>
func.func @main() -> (i32, vector<3xi32>, vector<3xi32>, vector<3xi32>) {
  %v = arith.constant dense<[1, 2, 3]> : vector<3xi32>
  %ends = arith.constant dense<[true, false, true]> : vector<3xi1>
  %sum = vector.mask %ends { vector.reduction <add>, %v : vector<3xi32> into i32 } : vector<3xi1> -> i32
  %start = arith.constant dense<0> : vector<i32>
  %scan:2 = vector.scan <add>, %v, %start {inclusive = true, reduction_dim = 0} : vector<3xi32>, vector<i32>
  %mixed = vector.shuffle %v, %v [2, -1, 3] : vector<3xi32>, vector<3xi32>
  %t = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %c1 = arith.constant 1 : index
  %pad = arith.constant 7 : i32
  %read = vector.mask %ends { vector.transfer_read %t[%c1], %pad : tensor<3xi32>, vector<3xi32> } : vector<3xi1> -> vector<3xi32>
  return %sum, %scan#0, %mixed, %read : i32, vector<3xi32>, vector<3xi32>, vector<3xi32>
}
