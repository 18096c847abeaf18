// RUN: passopt %s --split-input-file --verify-diagnostics

func.func @a_map_for_each_operand(%m: memref<4xf32>) {
  // expected-error @+1 {{expected the number of indexing_map (0) to be equal to the number of input/output operands (1)}}
  linalg.generic {indexing_maps = [], iterator_types = ["parallel"]}
      outs(%m : memref<4xf32>) {
  ^bb0(%o: f32):
    linalg.yield %o : f32
  }
  return
}

// -----

func.func @maps_have_no_symbols(%m: memref<4xf32>) {
  // expected-error @+1 {{unexpected symbols in indexing_map #0}}
  linalg.generic {indexing_maps = [affine_map<(i)[n] -> (i)>], iterator_types = ["parallel"]}
      outs(%m : memref<4xf32>) {
  ^bb0(%o: f32):
    linalg.yield %o : f32
  }
  return
}

// -----

func.func @maps_have_the_rank(%m: memref<4xf32>) {
  // expected-error @+1 {{expected operand #0 rank (1) to match the result rank of indexing_map (2)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      outs(%m : memref<4xf32>) {
  ^bb0(%o: f32):
    linalg.yield %o : f32
  }
  return
}

// -----

func.func @each_loop_has_a_size(%m: memref<4xf32>) {
  // expected-error @+1 {{invalid indexing maps are non-invertible: ((d0, d1) -> (d0 + d1))}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>], iterator_types = ["parallel", "parallel"]}
      outs(%m : memref<4xf32>) {
  ^bb0(%o: f32):
    linalg.yield %o : f32
  }
  return
}

// -----

func.func @maps_have_each_loop(%m: memref<4xf32>) {
  // expected-error @+1 {{expected indexing_map #0 to have 2 dim(s) to match the number of loops}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel", "parallel"]}
      outs(%m : memref<4xf32>) {
  ^bb0(%o: f32):
    linalg.yield %o : f32
  }
  return
}

// -----

func.func @subscripts_stay_inside(%m: memref<4xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #0 to be greater than or equal to 5, but found 4}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) {
  ^bb0(%a: f32, %o: f32):
    linalg.yield %o : f32
  }
  return
}

// -----

func.func @subscripts_are_not_negative(%m: memref<4xf32>) {
  // expected-error @+1 {{unexpected result less than 0 at expression #0 in (d0) -> (-d0 + 1)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (1 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) {
  ^bb0(%a: f32, %o: f32):
    linalg.yield %o : f32
  }
  return
}

// -----

func.func @kinds_of_loops(%m: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["window"]}
      // expected-error @+1 {{unexpected iterator_type (window)}}
      outs(%m : memref<4xf32>) {
  ^bb0(%o: f32):
    linalg.yield %o : f32
  }
  return
}

// -----

func.func @body_takes_elements(%m: memref<4xf32>, %x: f32) {
  // expected-error @+1 {{expected type of bb argument #0 ('i32') to match element or self type of the corresponding operand ('f32')}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%m : memref<4xf32>) {
  ^bb0(%o: i32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @body_yields_elements(%m: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%m : memref<4xf32>) {
  ^bb0(%o: f32):
    // expected-error @+1 {{expected number of yield values (0) to match the number of inits / outs operands of the enclosing LinalgOp (1)}}
    linalg.yield
  }
  return
}

// -----

func.func @index_names_a_loop(%m: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%m : memref<4xf32>) {
  ^bb0(%o: f32):
    // expected-error @+1 {{expected dim (1) to be lower than the number of loops (1) of the enclosing LinalgOp}}
    %j = linalg.index 1 : index
    linalg.yield %o : f32
  }
  return
}

// -----

func.func @index_needs_loops() {
  // expected-error @+1 {{expected parent op with LinalgOp interface}}
  %0 = linalg.index 0 : index
  return
}

// -----

func.func @tensors_or_buffers(%m: memref<4xf32>, %v: tensor<4xf32>) {
  // expected-error @+1 {{expected to have pure tensor or buffer semantics}}
  linalg.copy ins(%v : tensor<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @sizes_agree(%m: memref<4xf32>, %n: memref<5xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #0 to be 4, but found 5}}
  linalg.copy ins(%m : memref<4xf32>) outs(%n : memref<5xf32>)
  return
}

// -----

func.func @operand_count(%m: memref<4xf32>) {
  linalg.add ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  // expected-error @+1 {{[parseNamedStructuredOpRegion] ods-gen generated region expects 3 args, got 2}}
  return
}

// -----

func.func @functions_of_floats(%m: memref<4xi8>) {
  // expected-error @+1 {{unsupported non numeric type}}
  linalg.exp ins(%m : memref<4xi8>) outs(%m : memref<4xi8>)
  return
}

// -----

func.func @booleans_are_not_subtracted(%m: memref<4xi1>) {
  // expected-error @+1 {{unsupported operation: sub with bools}}
  linalg.sub ins(%m, %m : memref<4xi1>, memref<4xi1>) outs(%m : memref<4xi1>)
  return
}

// -----

func.func @fill_does_not_convert(%m: memref<4xf32>, %x: f64) {
  // expected-error @+1 {{expected fill value type ('f64') to match output element type ('f32')}}
  linalg.fill ins(%x : f64) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @window_fits(%a: memref<1x4x1xf32>, %w: memref<2xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #1 to be greater than or equal to 5, but found 4}}
  linalg.pooling_nwc_sum ins(%a, %w : memref<1x4x1xf32>, memref<2xf32>) outs(%a : memref<1x4x1xf32>)
  return
}

// -----

func.func @window_moves(%a: memref<?x?x?xf32>) {
  // expected-error @+1 {{unexpected loop dimension for convolution op}}
  linalg.conv_1d_nwc_wcf {strides = dense<0> : tensor<1xi64>}
      ins(%a, %a : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%a : memref<?x?x?xf32>)
  return
}

// -----

func.func @matmul_keeps_its_loops(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>, %c: tensor<4x4xf32>) {
  // expected-error @+1 {{Unexpected dim expression in map result.}}
  %0 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @matmul_broadcasts_keep_k(%a: tensor<4xf32>, %b: tensor<4x4xf32>, %c: tensor<4x4xf32>) {
  // expected-error @+1 {{Invalid broadcast requested, should be (d2).}}
  %0 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<4xf32>, tensor<4x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @batch_comes_first(%a: tensor<4x4x4xf32>, %b: tensor<4x4x4xf32>, %c: tensor<4x4x4xf32>) {
  // expected-error @+1 {{Invalid batch dimension expression.}}
  %0 = linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, b, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%a, %b : tensor<4x4x4xf32>, tensor<4x4x4xf32>) outs(%c : tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
  return
}

// -----

func.func @contract_sums_something(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>, %c: tensor<4x4xf32>) {
  // expected-error @+1 {{'indexing_maps' do not specify a contracting dimension}}
  %0 = linalg.contract indexing_maps = [affine_map<(m, n) -> (m, n)>, affine_map<(m, n) -> (m, n)>, affine_map<(m, n) -> (m, n)>]
      ins(%a, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @map_shapes(%t: tensor<4x4xf32>, %v: tensor<4xf32>) {
  // expected-error @+1 {{expected shape of input (4) to match shape of output (4, 4)}}
  %0 = linalg.map { math.exp } ins(%v : tensor<4xf32>) outs(%t : tensor<4x4xf32>)
  return
}

// -----

func.func @reduce_axes(%t: tensor<4x4xf32>, %v: tensor<4xf32>) {
  // expected-error @+1 {{dimensions for reduction should be in the range [0, 1].}}
  %0 = linalg.reduce { arith.addf } ins(%t : tensor<4x4xf32>) outs(%v : tensor<4xf32>) dimensions = [2]
  return
}

// -----

func.func @reduce_rank(%t: tensor<4x4xf32>, %v: tensor<4xf32>) {
  // expected-error @+1 {{number of dimensions after reduction 1 doesn't match the init rank 2}}
  %0 = linalg.reduce { arith.addf } ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) dimensions = [1]
  return
}

// -----

func.func @permutation(%t: tensor<4x4xf32>, %v: tensor<4xf32>) {
  // expected-error @+1 {{permutation is not valid}}
  %0 = linalg.transpose ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) permutation = [1, 1]
  return
}

// -----

func.func @broadcast_axes(%t: tensor<4x4xf32>, %v: tensor<4xf32>) {
  // expected-error @+1 {{dimension 0 is out of range. expected range: [0, 1], got: 2}}
  %0 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%t : tensor<4x4xf32>) dimensions = [2]
  return
}

// -----

func.func @softmax_axis(%t: tensor<4x4xf32>, %v: tensor<4xf32>) {
  // expected-error @+1 {{incorrect dimension specified}}
  %0 = linalg.softmax dimension(1) ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @empty_tiles(%t: tensor<4x4xf32>, %p: tensor<4x2x2xf32>, %i: i32) {
  // expected-error @+1 {{invalid zero tile factor}}
  %0 = linalg.pack %t inner_dims_pos = [1] inner_tiles = [0] into %p : tensor<4x4xf32> -> tensor<4x2x2xf32>
  return
}

// -----

func.func @packed_shape(%t: tensor<4x4xf32>, %p: tensor<4x2x2xf32>, %i: i32) {
  // expected-error @+1 {{expected 'tensor<2x4x2xf32>' for the packed domain value, got 'tensor<4x2x2xf32>'}}
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<4x4xf32> -> tensor<4x2x2xf32>
  return
}

// -----

func.func @partial_tiles(%t: tensor<4x4xf32>, %p: tensor<4x2x3xf32>, %i: i32) {
  // expected-error @+1 {{invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set}}
  %0 = linalg.pack %t inner_dims_pos = [1] inner_tiles = [3] into %p : tensor<4x4xf32> -> tensor<4x2x3xf32>
  return
}

// -----

func.func @padding_type(%t: tensor<4x4xf32>, %p: tensor<4x2x2xf32>, %i: i32) {
  // expected-error @+1 {{expected padding_value has 'f32' but got: 'i32'}}
  %0 = linalg.pack %t padding_value(%i : i32) inner_dims_pos = [1] inner_tiles = [2] into %p : tensor<4x4xf32> -> tensor<4x2x2xf32>
  return
}

// -----

func.func @winograd_filter(%f: tensor<2x4x3x5xf32>, %o: tensor<6x6x5x2xf32>) {
  // expected-error @+1 {{expect filter height either equals to r or 1}}
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%f : tensor<2x4x3x5xf32>)
      outs(%o : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----

func.func @unknown_attribute() {
  // expected-error @+1 {{attribute '"linalg.tile"' not supported by the linalg dialect}}
  %0 = arith.constant {linalg.tile} 0 : index
  return
}
