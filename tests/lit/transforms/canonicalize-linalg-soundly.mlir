// RUN: passopt %s --canonicalize | FileCheck %s
// Rewrites that mlir-opt makes and that change the result.
!t = tensor<4x4xf32>
#diagonal = affine_map<(i) -> (i, i)>

// CHECK-LABEL: @only_the_diagonal_is_copied(
//       CHECK: linalg.generic
func.func @only_the_diagonal_is_copied(%a: !t, %b: !t) -> !t {
  %0 = linalg.generic {indexing_maps = [#diagonal, #diagonal], iterator_types = ["parallel"]}
      ins(%a : !t) outs(%b : !t) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> !t
  return %0 : !t
}

// CHECK-LABEL: @unknown_padding_is_kept(
//       CHECK: linalg.pack %{{.*}} padding_value(
func.func @unknown_padding_is_kept(%p: tensor<2x2xf32>, %x: f32) -> tensor<2x2xf32> {
  %ones = arith.constant dense<1.0> : tensor<3xf32>
  %0 = linalg.pack %ones padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [2] into %p
      : tensor<3xf32> -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: @border_is_counted_in_strides(
//       CHECK: tensor.insert_slice %arg0 into %{{.*}}[7] [2] [3]
func.func @border_is_counted_in_strides(%a: tensor<2xf32>, %big: tensor<16xf32>, %x: f32) -> tensor<16xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%big : tensor<16xf32>) -> tensor<16xf32>
  %padded = tensor.pad %a low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<4xf32>
  %0 = tensor.insert_slice %padded into %filled[4] [4] [3] : tensor<4xf32> into tensor<16xf32>
  return %0 : tensor<16xf32>
}

// CHECK-LABEL: @copy_stays_unsigned(
//  CHECK-NEXT: linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0 : {{.*}}) outs(%arg1 :
func.func @copy_stays_unsigned(%bytes: tensor<4x4xi8>, %t: !t, %x: f32) -> !t {
  %filled = linalg.fill ins(%x : f32) outs(%t : !t) -> !t
  %0 = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%bytes : tensor<4x4xi8>) outs(%filled : !t) -> !t
  return %0 : !t
}

// CHECK-LABEL: @complex_rounding_signs_and_branches(
//       CHECK: complex.sub
//  CHECK-NEXT: complex.add
//  CHECK-NEXT: complex.add
//  CHECK-NEXT: complex.exp
//  CHECK-NEXT: complex.log
func.func @complex_rounding_signs_and_branches(%a: complex<f64>, %b: complex<f64>) -> complex<f64> {
  %zero = complex.constant [0.0, 0.0] : complex<f64>
  %0 = complex.sub %a, %b : complex<f64>
  %1 = complex.add %0, %b : complex<f64>
  %2 = complex.add %1, %zero : complex<f64>
  %3 = complex.exp %2 : complex<f64>
  %4 = complex.log %3 : complex<f64>
  return %4 : complex<f64>
}

// CHECK-LABEL: @slice_of_an_untiled_axis_is_no_padding(
//       CHECK: linalg.unpack {{.*}} -> tensor<4x4xf32>
//  CHECK-NEXT: tensor.extract_slice
func.func @slice_of_an_untiled_axis_is_no_padding(%p: tensor<4x2x2xf32>, %t: !t) -> tensor<3x3xf32> {
  %0 = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [2] into %t : tensor<4x2x2xf32> -> !t
  %1 = tensor.extract_slice %0[0, 0] [3, 3] [1, 1] : !t to tensor<3x3xf32>
  return %1 : tensor<3x3xf32>
}
