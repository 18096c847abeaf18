// RUN: passopt %s --split-input-file --verify-diagnostics
// The rules of vector.

func.func @f(%a0: vector<8x4xf32>) {
  // expected-error @below {{'vector.bitcast' op dimension size mismatch at: 0}}
  "vector.bitcast"(%a0) : (vector<8x4xf32>) -> vector<3x2xi64>
  return
}

// -----

func.func @f(%a0: vector<3x4xf16>) {
  // expected-error @below {{'vector.bitcast' op source/result bitwidth of the minor 1-D vectors must be equal}}
  "vector.bitcast"(%a0) : (vector<3x4xf16>) -> vector<3x2xi64>
  return
}

// -----

func.func @f(%a0: vector<2x4xf32>) {
  // expected-error @below {{'vector.broadcast' op dimension mismatch (2 vs. [3])}}
  "vector.broadcast"(%a0) : (vector<2x4xf32>) -> vector<2x[3]x4xf32>
  return
}

// -----

func.func @f(%a0: vector<1x4xf16>) {
  // expected-error @below {{'vector.broadcast' op failed to verify that source operand and result have same element type}}
  "vector.broadcast"(%a0) : (vector<1x4xf16>) -> vector<2x[3]x4xf32>
  return
}

// -----

func.func @f(%a0: vector<1x4xf32>) {
  // expected-error @below {{'vector.broadcast' op source rank higher than destination rank}}
  "vector.broadcast"(%a0) : (vector<1x4xf32>) -> vector<f32>
  return
}

// -----

func.func @f(%a0: memref<?x8xf32>, %a1: index, %a2: index, %a3: vector<4xi1>, %a4: vector<4xf16>) {
  // expected-error @below {{'vector.compressstore' op base and valueToStore element type should match}}
  "vector.compressstore"(%a0, %a1, %a2, %a3, %a4) : (memref<?x8xf32>, index, index, vector<4xi1>, vector<4xf16>) -> ()
  return
}

// -----

func.func @f(%a0: memref<?x8xf32>, %a1: index, %a2: index, %a3: vector<4xi1>, %a4: vector<8xf32>) {
  // expected-error @below {{'vector.compressstore' op expected valueToStore dim to match mask dim}}
  "vector.compressstore"(%a0, %a1, %a2, %a3, %a4) : (memref<?x8xf32>, index, index, vector<4xi1>, vector<8xf32>) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{'vector.constant_mask' op array attr of size out of bounds of vector result dimension size}}
  "vector.constant_mask"() <{mask_dim_sizes = array<i64: 9, 4>}> : () -> vector<3x[4]xi1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'vector.constant_mask' op must specify array attr of size equal vector result rank}}
  "vector.constant_mask"() <{mask_dim_sizes = array<i64: 2, 9>}> : () -> vector<3x2x[4]xi1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'vector.constant_mask' op only supports 'none set' or 'all set' scalable dimensions}}
  "vector.constant_mask"() <{mask_dim_sizes = array<i64: 2, 4>}> : () -> vector<[3]x[4]xi1>
  return
}

// -----

func.func @f(%a0: vector<3x4xf32>, %a1: vector<4xf32>, %a2: vector<3xf32>) {
  // expected-error @below {{'vector.contract' op expected at least one contracting dimension pair}}
  "vector.contract"(%a0, %a1, %a2) <{indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0)>], iterator_types = [#vector.iterator_type<parallel>, #vector.iterator_type<reduction>], kind = #vector.kind<add>}> {note} : (vector<3x4xf32>, vector<4xf32>, vector<3xf32>) -> vector<3xf32>
  return
}

// -----

func.func @f(%a0: vector<3x4xf32>, %a1: vector<4x2xf32>, %a2: vector<3xf32>) {
  // expected-error @below {{'vector.contract' op expected indexing map 1 to have 2 number of outputs}}
  "vector.contract"(%a0, %a1, %a2) <{indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = [#vector.iterator_type<parallel>, #vector.iterator_type<reduction>], kind = #vector.kind<add>}> {note} : (vector<3x4xf32>, vector<4x2xf32>, vector<3xf32>) -> vector<3xf32>
  return
}

// -----

func.func @f(%a0: vector<3x4xf32>, %a1: vector<4xf32>, %a2: vector<1xf32>) {
  // expected-error @below {{'vector.contract' op invalid accumulator/result vector shape, expected: 'vector<3xf32>'}}
  "vector.contract"(%a0, %a1, %a2) <{indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = [#vector.iterator_type<parallel>, #vector.iterator_type<reduction>], kind = #vector.kind<add>}> {note} : (vector<3x4xf32>, vector<4xf32>, vector<1xf32>) -> vector<2xf32>
  return
}

// -----

func.func @f(%a0: vector<3x4xf32>, %a1: vector<4xf32>, %a2: vector<3xf32>) {
  // expected-error @below {{'vector.contract' op unsupported contraction type}}
  "vector.contract"(%a0, %a1, %a2) <{indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = [#vector.iterator_type<parallel>, #vector.iterator_type<reduction>], kind = #vector.kind<xor>}> {note} : (vector<3x4xf32>, vector<4xf32>, vector<3xf32>) -> vector<3xf32>
  return
}

// -----

func.func @f(%a0: index) {
  // expected-error @below {{'vector.create_mask' op must specify an operand for each result vector dimension}}
  "vector.create_mask"(%a0) : (index) -> vector<4x2xi1>
  return
}

// -----

func.func @f(%a0: vector<3x4xi32>) {
  // expected-error @below {{'vector.deinterleave' op failed to verify that the trailing dimension of the results is half the width of source trailing dimension}}
  "vector.deinterleave"(%a0) : (vector<3x4xi32>) -> (vector<2x2xf32>, vector<3x2xf32>)
  return
}

// -----

func.func @f(%a0: memref<?x8xf32>, %a1: index, %a2: index, %a3: vector<4xi1>, %a4: vector<4xf32>) {
  // expected-error @below {{'vector.expandload' op base and result element type should match}}
  "vector.expandload"(%a0, %a1, %a2, %a3, %a4) : (memref<?x8xf32>, index, index, vector<4xi1>, vector<4xf32>) -> vector<4xf16>
  return
}

// -----

func.func @f(%a0: memref<?x8xf32>, %a1: index, %a2: index, %a3: vector<4xi1>, %a4: vector<[4]xf32>) {
  // expected-error @below {{'vector.expandload' op expected pass_thru of same type as result type}}
  "vector.expandload"(%a0, %a1, %a2, %a3, %a4) : (memref<?x8xf32>, index, index, vector<4xi1>, vector<[4]xf32>) -> vector<4xf32>
  return
}

// -----

func.func @f(%a0: memref<?x8xf32>, %a1: index, %a2: index, %a3: vector<2xi1>, %a4: vector<4xf32>) {
  // expected-error @below {{'vector.expandload' op expected result dim to match mask dim}}
  "vector.expandload"(%a0, %a1, %a2, %a3, %a4) : (memref<?x8xf32>, index, index, vector<2xi1>, vector<4xf32>) -> vector<4xf32>
  return
}

// -----

func.func @f(%a0: vector<3x4xf32>) {
  // expected-error @below {{'vector.extract' op expected position attribute #1 to be a non-negative integer smaller than the corresponding vector dimension or poison (-1)}}
  "vector.extract"(%a0) <{static_position = array<i64: 3>}> : (vector<3x4xf32>) -> vector<4xf32>
  return
}

// -----

func.func @f(%a0: vector<f32>, %a1: index) {
  // expected-error @below {{'vector.extract' op expected position attribute of rank no greater than vector rank}}
  "vector.extract"(%a0, %a1) <{static_position = array<i64: -9223372036854775808, -1>}> : (vector<f32>, index) -> f32
  return
}

// -----

func.func @f(%a0: vector<3x4xf32>) {
  // expected-error @below {{'vector.extract' op inferred type(s) 'vector<4xf32>' are incompatible with return type(s) of operation 'f32'}}
  "vector.extract"(%a0) <{static_position = array<i64: 1>}> : (vector<3x4xf32>) -> f32
  return
}

// -----

func.func @f(%a0: vector<[3]x4xf32>, %a1: index) {
  // expected-error @below {{'vector.extract' op mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic position) -- this can only happen due to an incorrect fold/rewrite}}
  "vector.extract"(%a0, %a1) <{static_position = array<i64: -1, -1>}> : (vector<[3]x4xf32>, index) -> f32
  return
}

// -----

func.func @f(%a0: vector<1x4xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected offsets dimension 0 to be confined to [0, 1)}}
  "vector.extract_strided_slice"(%a0) <{offsets = [1], sizes = [2], strides = [1]}> : (vector<1x4xf32>) -> vector<2x4xf32>
  return
}

// -----

func.func @f(%a0: vector<4xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected result type to be 'vector<2xf32>'}}
  "vector.extract_strided_slice"(%a0) <{offsets = [1], sizes = [2], strides = [1]}> : (vector<4xf32>) -> vector<2x4xf32>
  return
}

// -----

func.func @f(%a0: vector<3x4xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected strides to be confined to [1, 2)}}
  "vector.extract_strided_slice"(%a0) <{offsets = [1], sizes = [2], strides = [9]}> : (vector<3x4xf32>) -> vector<2x4xf32>
  return
}

// -----

func.func @f(%a0: f16, %a1: f32) {
  // expected-error @below {{'vector.from_elements' op failed to verify that shaped type 'dest' matches 'elements' element count and types}}
  "vector.from_elements"(%a0, %a1) : (f16, f32) -> vector<1x2xf32>
  return
}

// -----

func.func @f(%a0: tensor<8xf32>, %a1: index, %a2: vector<4xi32>, %a3: vector<4xi1>, %a4: vector<4xi32>) {
  // expected-error @below {{'vector.gather' op expected result dim to match indices dim}}
  "vector.gather"(%a0, %a1, %a2, %a3, %a4) : (tensor<8xf32>, index, vector<4xi32>, vector<4xi1>, vector<4xi32>) -> vector<1xf32>
  return
}

// -----

func.func @f(%a0: vector<4x2xf32>, %a1: vector<3x4xf32>, %a2: index) {
  // expected-error @below {{'vector.insert' op expected position attribute rank + source rank to match dest vector rank}}
  "vector.insert"(%a0, %a1, %a2) <{static_position = array<i64: -9223372036854775808>}> : (vector<4x2xf32>, vector<3x4xf32>, index) -> vector<3x4xf32>
  return
}

// -----

func.func @f(%a0: f32, %a1: vector<3x4xf32>, %a2: index) {
  // expected-error @below {{'vector.insert' op expected position attribute rank to match the dest vector rank}}
  "vector.insert"(%a0, %a1, %a2) <{static_position = array<i64: -9223372036854775808>}> : (f32, vector<3x4xf32>, index) -> vector<3x4xf32>
  return
}

// -----

func.func @f(%a0: vector<2xf32>, %a1: vector<3x4xf32>) {
  // expected-error @below {{'vector.insert_strided_slice' op expected offsets of same size as destination vector rank}}
  "vector.insert_strided_slice"(%a0, %a1) <{offsets = [2], strides = [1]}> : (vector<2xf32>, vector<3x4xf32>) -> vector<3x4xf32>
  return
}

// -----

func.func @f(%a0: vector<2xf32>, %a1: vector<3x4xf32>) {
  // expected-error @below {{'vector.insert_strided_slice' op expected sum(offsets, source vector shape) dimension 1 to be confined to [1, 5)}}
  "vector.insert_strided_slice"(%a0, %a1) <{offsets = [2, 3], strides = [1]}> : (vector<2xf32>, vector<3x4xf32>) -> vector<3x4xf32>
  return
}

// -----

func.func @f(%a0: vector<[2]xf32>, %a1: vector<3x4xf32>) {
  // expected-error @below {{'vector.insert_strided_slice' op mismatching scalable flags (at source vector idx=0)}}
  "vector.insert_strided_slice"(%a0, %a1) <{offsets = [2, 1], strides = [1]}> : (vector<[2]xf32>, vector<3x4xf32>) -> vector<3x4xf32>
  return
}

// -----

func.func @f(%a0: vector<i32>, %a1: vector<i32>) {
  // expected-error @below {{'vector.interleave' op failed to verify that type of 'result' is double the width of the inputs}}
  "vector.interleave"(%a0, %a1) : (vector<i32>, vector<i32>) -> vector<2xf32>
  return
}

// -----

func.func @f(%a0: memref<?x8xf32>, %a1: index, %a2: index) {
  // expected-error @below {{'vector.load' op base and result element types should match}}
  "vector.load"(%a0, %a1, %a2) <{alignment = 16 : i64, nontemporal = true}> : (memref<?x8xf32>, index, index) -> vector<[4]xi32>
  return
}

// -----

func.func @f(%a0: memref<?x8xf32>, %a1: index, %a2: index, %a3: vector<4x2xi1>, %a4: vector<4xf32>) {
  // expected-error @below {{'vector.maskedload' op expected result shape to match mask shape}}
  "vector.maskedload"(%a0, %a1, %a2, %a3, %a4) : (memref<?x8xf32>, index, index, vector<4x2xi1>, vector<4xf32>) -> vector<4xf32>
  return
}

// -----

func.func @f(%a0: memref<?x8xf32>, %a1: index, %a2: index, %a3: vector<4xi1>, %a4: vector<4x2xf32>) {
  // expected-error @below {{'vector.maskedstore' op expected valueToStore shape to match mask shape}}
  "vector.maskedstore"(%a0, %a1, %a2, %a3, %a4) : (memref<?x8xf32>, index, index, vector<4xi1>, vector<4x2xf32>) -> ()
  return
}

// -----

func.func @f(%a0: vector<4xf32>, %a1: vector<3xf32>) {
  // expected-error @below {{'vector.multi_reduction' op destination type 'vector<3xf32>' is incompatible with source type 'vector<4xf32>'}}
  "vector.multi_reduction"(%a0, %a1) <{kind = #vector.kind<maxnumf>, reduction_dims = array<i64: 1>}> : (vector<4xf32>, vector<3xf32>) -> vector<3xf32>
  return
}

// -----

func.func @f(%a0: vector<3xf32>, %a1: f32, %a2: vector<3xf32>) {
  // expected-error @below {{'vector.outerproduct' op expected #1 operand dim to match result dim #1}}
  "vector.outerproduct"(%a0, %a1, %a2) <{kind = #vector.kind<add>}> : (vector<3xf32>, f32, vector<3xf32>) -> vector<9xf32>
  return
}

// -----

func.func @f(%a0: vector<3x2xf32>, %a1: vector<4xf32>) {
  // expected-error @below {{'vector.outerproduct' op expected 1-d vector for operand #1}}
  "vector.outerproduct"(%a0, %a1) <{kind = #vector.kind<add>}> : (vector<3x2xf32>, vector<4xf32>) -> vector<3x4xf32>
  return
}

// -----

func.func @f(%a0: vector<3xf32>, %a1: vector<4xf32>) {
  // expected-error @below {{'vector.outerproduct' op expected 2-d vector result}}
  "vector.outerproduct"(%a0, %a1) <{kind = #vector.kind<add>}> : (vector<3xf32>, vector<4xf32>) -> vector<3x2x4xf32>
  return
}

// -----

func.func @f(%a0: vector<3xf32>, %a1: f32, %a2: vector<3xi32>) {
  // expected-error @below {{'vector.outerproduct' op expected operand #3 of same type as result type}}
  "vector.outerproduct"(%a0, %a1, %a2) <{kind = #vector.kind<add>}> : (vector<3xf32>, f32, vector<3xi32>) -> vector<3xf32>
  return
}

// -----

func.func @f(%a0: vector<3xf32>, %a1: vector<4xf32>) {
  // expected-error @below {{'vector.outerproduct' op unsupported outerproduct type}}
  "vector.outerproduct"(%a0, %a1) <{kind = #vector.kind<xor>}> : (vector<3xf32>, vector<4xf32>) -> vector<3x4xf32>
  return
}

// -----

func.func @f(%a0: vector<3xf32>, %a1: index) {
  // expected-error @below {{'vector.reduction' op failed to verify that dest and acc have the same type}}
  "vector.reduction"(%a0, %a1) <{fastmath = #arith.fastmath<nnan,ninf>, kind = #vector.kind<add>}> : (vector<3xf32>, index) -> f32
  return
}

// -----

func.func @f(%a0: vector<3x2xf32>, %a1: f32) {
  // expected-error @below {{'vector.reduction' op unsupported reduction rank: 2}}
  "vector.reduction"(%a0, %a1) <{fastmath = #arith.fastmath<nnan,ninf>, kind = #vector.kind<add>}> : (vector<3x2xf32>, f32) -> f32
  return
}

// -----

func.func @f(%a0: vector<4xf32>, %a1: f32) {
  // expected-error @below {{'vector.reduction' op unsupported reduction type ''f32'' for kind 'xor'}}
  "vector.reduction"(%a0, %a1) <{fastmath = #arith.fastmath<nnan,ninf>, kind = #vector.kind<xor>}> : (vector<4xf32>, f32) -> f32
  return
}

// -----

func.func @f(%a0: vector<[8]xi8>) {
  // expected-error @below {{'vector.scalable.extract' op failed to verify that position is a multiple of the result length.}}
  "vector.scalable.extract"(%a0) <{pos = 4 : i64}> : (vector<[8]xi8>) -> vector<3xi8>
  return
}

// -----

func.func @f(%a0: vector<3x2x4xf32>, %a1: vector<4xf32>) {
  // expected-error @below {{'vector.scan' op initial value rank 1 has to be equal to 2}}
  "vector.scan"(%a0, %a1) <{inclusive = false, kind = #vector.kind<mul>, reduction_dim = 0 : i64}> : (vector<3x2x4xf32>, vector<4xf32>) -> (vector<3x2x4xf32>, vector<4xf32>)
  return
}

// -----

func.func @f(%a0: tensor<8xf32>, %a1: index, %a2: vector<4xi32>, %a3: vector<4xi1>, %a4: vector<4x2xf32>) {
  // expected-error @below {{'vector.scatter' op expected valueToStore dim to match indices dim}}
  "vector.scatter"(%a0, %a1, %a2, %a3, %a4) : (tensor<8xf32>, index, vector<4xi32>, vector<4xi1>, vector<4x2xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @f(%a0: vector<3x4xf32>) {
  // expected-error @below {{'vector.shape_cast' op has different number of elements at source (12) and result (1)}}
  "vector.shape_cast"(%a0) : (vector<3x4xf32>) -> vector<f32>
  return
}

// -----

func.func @f(%a0: vector<[3]x4xf32>) {
  // expected-error @below {{'vector.shape_cast' op has different number of scalable dims at source (1) and result (0)}}
  "vector.shape_cast"(%a0) : (vector<[3]x4xf32>) -> vector<12xf32>
  return
}

// -----

func.func @f(%a0: vector<3x4xf32>) {
  // expected-error @below {{'vector.shape_cast' op has different source and result element types}}
  "vector.shape_cast"(%a0) : (vector<3x4xf32>) -> vector<i32>
  return
}

// -----

func.func @f(%a0: vector<f32>, %a1: vector<f32>) {
  // expected-error @below {{'vector.shuffle' op mask index #2 out of range}}
  "vector.shuffle"(%a0, %a1) <{mask = array<i64: 1, 8>}> : (vector<f32>, vector<f32>) -> vector<2xf32>
  return
}

// -----

func.func @f(%a0: vector<f32>, %a1: vector<f32>) {
  // expected-error @below {{'vector.shuffle' op mask length mismatch}}
  "vector.shuffle"(%a0, %a1) <{mask = array<i64: 1, 0>}> : (vector<f32>, vector<f32>) -> vector<8xf32>
  return
}

// -----

func.func @f(%a0: vector<3x2x4xf32>, %a1: vector<1x2x4xf32>) {
  // expected-error @below {{'vector.shuffle' op rank mismatch}}
  "vector.shuffle"(%a0, %a1) <{mask = array<i64: 3, -1, 0>}> : (vector<3x2x4xf32>, vector<1x2x4xf32>) -> vector<3x4xf32>
  return
}

// -----

func.func @f(%a0: vector<1xf32>) {
  // expected-error @below {{'vector.to_elements' op failed to verify that shaped type 'source' matches 'elements' element count and types}}
  "vector.to_elements"(%a0) : (vector<1xf32>) -> (f32, f32, index, f32)
  return
}

// -----

func.func @f(%a0: tensor<8x8xf32>, %a1: index, %a2: index, %a3: f32, %a4: vector<2x4xi1>) {
  // expected-error @below {{'vector.transfer_read' op expects the in_bounds attr of same rank as permutation_map results: affine_map<(d0, d1) -> (d1, 0, d0)> vs inBounds of size: 2}}
  "vector.transfer_read"(%a0, %a1, %a2, %a3, %a4) <{in_bounds = [true, false], operandSegmentSizes = array<i32: 1, 2, 1, 1>, permutation_map = affine_map<(d0, d1) -> (d1, 0, d0)>}> : (tensor<8x8xf32>, index, index, f32, vector<2x4xi1>) -> vector<4x5x2xf32>
  return
}

// -----

func.func @f(%a0: tensor<8x8xf32>, %a1: index, %a2: index, %a3: f32, %a4: vector<2x4xi1>) {
  // expected-error @below {{'vector.transfer_read' op inferred mask type ('vector<2xi1>') and mask operand type ('vector<2x4xi1>') don't match}}
  "vector.transfer_read"(%a0, %a1, %a2, %a3, %a4) <{in_bounds = [true, true, false], operandSegmentSizes = array<i32: 1, 2, 1, 1>, permutation_map = affine_map<(d0, d1) -> (0, 0, d0)>}> : (tensor<8x8xf32>, index, index, f32, vector<2x4xi1>) -> vector<4x5x2xf32>
  return
}

// -----

func.func @f(%a0: memref<vector<2xf32>>, %a1: index, %a2: vector<2x2xf32>) {
  // expected-error @below {{'vector.transfer_read' op requires 0 indices}}
  "vector.transfer_read"(%a0, %a1, %a2) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (memref<vector<2xf32>>, index, vector<2x2xf32>) -> vector<3x2xf32>
  return
}

// -----

func.func @f(%a0: memref<?xf32>, %a1: index, %a2: f32) {
  // expected-error @below {{'vector.transfer_read' op requires a permutation_map with result dims of the same rank as the vector type}}
  "vector.transfer_read"(%a0, %a1, %a2) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (memref<?xf32>, index, f32) -> vector<f32>
  return
}

// -----

func.func @f(%a0: tensor<8x8xf32>, %a1: index, %a2: index, %a3: f32, %a4: vector<2x4xi1>) {
  // expected-error @below {{'vector.transfer_read' op requires a projected permutation_map (at most one dim or the zero constant can appear in each result)}}
  "vector.transfer_read"(%a0, %a1, %a2, %a3, %a4) <{in_bounds = [true, true, false], operandSegmentSizes = array<i32: 1, 2, 1, 1>, permutation_map = affine_map<(d0, d1) -> (d1, 2, d0)>}> : (tensor<8x8xf32>, index, index, f32, vector<2x4xi1>) -> vector<4x5x2xf32>
  return
}

// -----

func.func @f(%a0: memref<4xvector<[2]xf32>>, %a1: index, %a2: vector<f32>) {
  // expected-error @below {{'vector.transfer_read' op requires source element type and padding type to match.}}
  "vector.transfer_read"(%a0, %a1, %a2) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (memref<4xvector<[2]xf32>>, index, vector<f32>) -> vector<3x2xf32>
  return
}

// -----

func.func @f(%a0: memref<4xvector<3xf32>>, %a1: index, %a2: vector<1xf32>) {
  // expected-error @below {{'vector.transfer_read' op requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the minor 1-D vector of the source}}
  "vector.transfer_read"(%a0, %a1, %a2) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (memref<4xvector<3xf32>>, index, vector<1xf32>) -> vector<3x2xf32>
  return
}

// -----

func.func @f(%a0: vector<2x4xf32>, %a1: tensor<8x8xf32>, %a2: index, %a3: index, %a4: vector<2x4xi1>) {
  // expected-error @below {{'vector.transfer_write' op expected type of operand #1 ('tensor<8x8xf32>') to match type of corresponding result ('tensor<8x8xi32>')}}
  "vector.transfer_write"(%a0, %a1, %a2, %a3, %a4) <{in_bounds = [false, false], operandSegmentSizes = array<i32: 1, 1, 2, 1>, permutation_map = affine_map<(d0, d1) -> (d0, d1)>}> : (vector<2x4xf32>, tensor<8x8xf32>, index, index, vector<2x4xi1>) -> tensor<8x8xi32>
  return
}

// -----

func.func @f(%a0: vector<f32>, %a1: memref<?x8xf32>, %a2: index, %a3: index) {
  // expected-error @below {{'vector.transfer_write' op should not have broadcast dimensions}}
  "vector.transfer_write"(%a0, %a1, %a2, %a3) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 2, 0>, permutation_map = affine_map<(d0, d1) -> (0)>}> : (vector<f32>, memref<?x8xf32>, index, index) -> ()
  return
}

// -----

func.func @f(%a0: vector<1x4xf32>) {
  // expected-error @below {{'vector.transpose' op transposition index out of range: 4}}
  "vector.transpose"(%a0) <{permutation = array<i64: 4, 0>}> : (vector<1x4xf32>) -> vector<4x3xf32>
  return
}

// -----

func.func @f(%a0: vector<4xf32>) {
  // expected-error @below {{'vector.transpose' op transposition length mismatch: 2}}
  "vector.transpose"(%a0) <{permutation = array<i64: 1, 0>}> : (vector<4xf32>) -> vector<3xf32>
  return
}

// -----

func.func @f(%a0: vector<3x2x4xf32>) {
  // expected-error @below {{'vector.transpose' op vector result rank mismatch: 2}}
  "vector.transpose"(%a0) <{permutation = array<i64: 1, 0>}> : (vector<3x2x4xf32>) -> vector<4x3xf32>
  return
}

// -----

func.func @f(%a0: memref<3xf32>) {
  // expected-error @below {{'vector.type_cast' op expects concatenated result and operand shapes to be equal: 'memref<vector<f32>>'}}
  "vector.type_cast"(%a0) : (memref<3xf32>) -> memref<vector<f32>>
  return
}

// -----

func.func @f(%a0: memref<2x3xf16>) {
  // expected-error @below {{'vector.type_cast' op expects result and operand with same underlying scalar type: 'memref<vector<2x3xf32>>'}}
  "vector.type_cast"(%a0) : (memref<2x3xf16>) -> memref<vector<2x3xf32>>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %j: vector<2xi1>) {
  // expected-error @below {{'vector.mask' op expects a 'vector<4xi1>' mask for the maskable operation}}
  %0 = vector.mask %j { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<2xi1> -> f32
  return
}

// -----

func.func @f(%s: f32, %v: vector<4xf32>, %k: vector<4xi1>) {
  // expected-error @below {{'vector.mask' op doesn't expect a passthru argument for this maskable operation}}
  %0 = vector.mask %k, %s { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %k: vector<4xi1>) {
  // expected-error @below {{'vector.mask' op expects a MaskableOpInterface within the mask region}}
  %0 = vector.mask %k { arith.negf %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %k: vector<4xi1>) {
  // expected-error @below {{'vector.mask' op expects number of results to match mask region yielded values}}
  vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %k: vector<4xi1>) {
  // expected-error @below {{custom op 'vector.mask' expects a result if passthru operand is provided}}
  vector.mask %k, %v { } : vector<4xi1>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %s: f32) {
  // expected-error @below {{custom op 'vector.transfer_read' requires two types}}
  %0 = vector.transfer_read %m[%i], %s : memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %s: f32) {
  // expected-error @below {{custom op 'vector.transfer_read' expected a custom permutation_map when rank(source) != rank(destination)}}
  %0 = vector.transfer_read %m[%i], %s : memref<?xf32>, vector<2x2xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %v: vector<4xf32>) {
  // expected-error @below {{custom op 'vector.transfer_write' requires vector type}}
  vector.transfer_write %v, %m[%i] : f32, memref<?xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{custom op 'vector.outerproduct' expected at least 2 operands}}
  %0 = vector.outerproduct %v : vector<4xf32>, f32
  return
}

// -----

func.func @f(%s: f32, %v: vector<4xf32>) {
  // expected-error @below {{custom op 'vector.contract' unexpected iterator_type (window)}}
  %0 = vector.contract {iterator_types = ["window"]} %v, %v, %s : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%s: f32, %v: vector<4xf32>) {
  // expected-error @below {{custom op 'vector.contract' expected "iterator_types" array attribute}}
  %0 = vector.contract {} %v, %v, %s : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%s: f32, %v: vector<4xf32>) {
  // expected-error @below {{'vector.contract' op invalid indexing maps are non-invertible: ((d0, d1) -> (d0, d0))}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]} %v, %v, %s : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%s: f32) {
  // expected-error @below {{'vector.print' op failed to verify that `source` or `punctuation` are not set when printing strings}}
  vector.print %s : f32 str "both"
  return
}
