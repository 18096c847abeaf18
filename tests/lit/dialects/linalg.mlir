// RUN: passopt %s | FileCheck %s
// RUN: passopt %s --mlir-print-op-generic | passopt | FileCheck %s
// RUN: passopt %s --mlir-print-op-generic | FileCheck %s --check-prefix=BODY
!f0 = memref<f32>
!f1 = memref<?xf32>
!f2 = memref<?x?xf32>
!f3 = memref<?x?x?xf32>
!f4 = memref<?x?x?x?xf32>
!f5 = memref<?x?x?x?x?xf32>
!f6 = memref<?x?x?x?x?x?xf32>
!i1 = memref<?xi32>
!i2 = memref<?x?xi32>
!i3 = memref<?x?x?xi32>
!i4 = memref<?x?x?x?xi32>
!i5 = memref<?x?x?x?x?xi32>
!t = tensor<4x4xf32>
!v = tensor<4xf32>
#rows = affine_map<(i, j) -> (i)>
#both = affine_map<(i, j) -> (i, j)>
#km = affine_map<(m, n, k) -> (k, m)>
#kn = affine_map<(m, n, k) -> (k, n)>
#mn = affine_map<(m, n, k) -> (m, n)>
#s1 = dense<[2]> : tensor<1xi64>
#d1 = dense<[5]> : tensor<1xi64>
#s2 = dense<[2, 3]> : tensor<2xi64>
#d2 = dense<[5, 6]> : tensor<2xi64>
#s3 = dense<[2, 3, 4]> : tensor<3xi64>
#d3 = dense<[5, 6, 7]> : tensor<3xi64>

// CHECK-LABEL: @convolutions(
// CHECK-COUNT-30: linalg.{{.*}} ins({{.*}}) outs(
func.func @convolutions(
    %f1: !f1, %f2: !f2, %f3: !f3, %f4: !f4, %f5: !f5, %f6: !f6, %i3: !i3, %i4: !i4, %i5: !i5, %zero: i32) {
  linalg.conv_1d ins(%f1, %f1 : !f1, !f1) outs(%f1 : !f1)
  linalg.conv_2d ins(%f2, %f2 : !f2, !f2) outs(%f2 : !f2)
  linalg.conv_3d ins(%f3, %f3 : !f3, !f3) outs(%f3 : !f3)
  linalg.conv_1d_nwc_wcf {dilations = #d1, strides = #s1} ins(%f3, %f3 : !f3, !f3) outs(%f3 : !f3)
  linalg.conv_1d_ncw_fcw {dilations = #d1, strides = #s1} ins(%f3, %f3 : !f3, !f3) outs(%f3 : !f3)
  linalg.conv_2d_nhwc_hwcf {dilations = #d2, strides = #s2} ins(%f4, %f4 : !f4, !f4) outs(%f4 : !f4)
  linalg.conv_2d_nhwc_hwcf_q {dilations = #d2, strides = #s2} ins(%i4, %i4, %zero, %zero : !i4, !i4, i32, i32) outs(%i4 : !i4)
  linalg.conv_2d_nhwc_fhwc {dilations = #d2, strides = #s2} ins(%f4, %f4 : !f4, !f4) outs(%f4 : !f4)
  linalg.conv_2d_nhwc_fhwc_q {dilations = #d2, strides = #s2} ins(%i4, %i4, %zero, %zero : !i4, !i4, i32, i32) outs(%i4 : !i4)
  linalg.conv_2d_nchw_fchw {dilations = #d2, strides = #s2} ins(%f4, %f4 : !f4, !f4) outs(%f4 : !f4)
  linalg.conv_2d_nchw_fchw_q {dilations = #d2, strides = #s2} ins(%i4, %i4, %zero, %zero : !i4, !i4, i32, i32) outs(%i4 : !i4)
  linalg.conv_2d_ngchw_fgchw {dilations = #d2, strides = #s2} ins(%f5, %f5 : !f5, !f5) outs(%f5 : !f5)
  linalg.conv_2d_ngchw_gfchw {dilations = #d2, strides = #s2} ins(%f5, %f5 : !f5, !f5) outs(%f5 : !f5)
  linalg.conv_2d_ngchw_gfchw_q {dilations = #d2, strides = #s2} ins(%i5, %i5, %zero, %zero : !i5, !i5, i32, i32) outs(%i5 : !i5)
  linalg.conv_2d_nhwgc_gfhwc {dilations = #d2, strides = #s2} ins(%f5, %f5 : !f5, !f5) outs(%f5 : !f5)
  linalg.conv_2d_nhwgc_gfhwc_q {dilations = #d2, strides = #s2} ins(%i5, %i5, %zero, %zero : !i5, !i5, i32, i32) outs(%i5 : !i5)
  linalg.conv_3d_ndhwc_dhwcf {dilations = #d3, strides = #s3} ins(%f5, %f5 : !f5, !f5) outs(%f5 : !f5)
  linalg.conv_3d_ndhwc_dhwcf_q {dilations = #d3, strides = #s3} ins(%i5, %i5, %zero, %zero : !i5, !i5, i32, i32) outs(%i5 : !i5)
  linalg.conv_3d_ncdhw_fcdhw {dilations = #d3, strides = #s3} ins(%f5, %f5 : !f5, !f5) outs(%f5 : !f5)
  linalg.depthwise_conv_1d_nwc_wc {dilations = #d1, strides = #s1} ins(%f3, %f2 : !f3, !f2) outs(%f3 : !f3)
  linalg.depthwise_conv_1d_nwc_wcm {dilations = #d1, strides = #s1} ins(%f3, %f3 : !f3, !f3) outs(%f4 : !f4)
  linalg.depthwise_conv_1d_ncw_cw {dilations = #d1, strides = #s1} ins(%f3, %f2 : !f3, !f2) outs(%f3 : !f3)
  linalg.depthwise_conv_2d_nhwc_hwc {dilations = #d2, strides = #s2} ins(%f4, %f3 : !f4, !f3) outs(%f4 : !f4)
  linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = #d2, strides = #s2} ins(%i4, %i3, %zero, %zero : !i4, !i3, i32, i32) outs(%i4 : !i4)
  linalg.depthwise_conv_2d_nhwc_hwcm {dilations = #d2, strides = #s2} ins(%f4, %f4 : !f4, !f4) outs(%f5 : !f5)
  linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = #d2, strides = #s2} ins(%i4, %i4, %zero, %zero : !i4, !i4, i32, i32) outs(%i5 : !i5)
  linalg.depthwise_conv_2d_nchw_chw {dilations = #d2, strides = #s2} ins(%f4, %f3 : !f4, !f3) outs(%f4 : !f4)
  linalg.depthwise_conv_3d_ndhwc_dhwc {dilations = #d3, strides = #s3} ins(%f5, %f4 : !f5, !f4) outs(%f5 : !f5)
  linalg.depthwise_conv_3d_ndhwc_dhwcm {dilations = #d3, strides = #s3} ins(%f5, %f5 : !f5, !f5) outs(%f6 : !f6)
  linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = #d3, strides = #s3} ins(%f5, %f4 : !f5, !f4) outs(%f5 : !f5)
  return
}

// CHECK-LABEL: @poolings(
// CHECK-COUNT-17: linalg.{{.*}} ins({{.*}}) outs(
func.func @poolings(
    %f1: !f1, %f2: !f2, %f3: !f3, %f4: !f4, %f5: !f5, %i1: !i1, %i2: !i2, %i3: !i3, %i4: !i4) {
  linalg.pooling_nwc_sum {dilations = #d1, strides = #s1} ins(%f3, %f1 : !f3, !f1) outs(%f3 : !f3)
  linalg.pooling_ncw_sum {dilations = #d1, strides = #s1} ins(%f3, %f1 : !f3, !f1) outs(%f3 : !f3)
  linalg.pooling_nhwc_sum {dilations = #d2, strides = #s2} ins(%f4, %f2 : !f4, !f2) outs(%f4 : !f4)
  linalg.pooling_nchw_sum {dilations = #d2, strides = #s2} ins(%f4, %f2 : !f4, !f2) outs(%f4 : !f4)
  linalg.pooling_ndhwc_sum {dilations = #d3, strides = #s3} ins(%f5, %f3 : !f5, !f3) outs(%f5 : !f5)
  linalg.pooling_nwc_max {dilations = #d1, strides = #s1} ins(%f3, %f1 : !f3, !f1) outs(%f3 : !f3)
  linalg.pooling_ncw_max {dilations = #d1, strides = #s1} ins(%f3, %f1 : !f3, !f1) outs(%f3 : !f3)
  linalg.pooling_nhwc_max {dilations = #d2, strides = #s2} ins(%f4, %f2 : !f4, !f2) outs(%f4 : !f4)
  linalg.pooling_nchw_max {dilations = #d2, strides = #s2} ins(%f4, %f2 : !f4, !f2) outs(%f4 : !f4)
  linalg.pooling_ndhwc_max {dilations = #d3, strides = #s3} ins(%f5, %f3 : !f5, !f3) outs(%f5 : !f5)
  linalg.pooling_nwc_min {dilations = #d1, strides = #s1} ins(%f3, %f1 : !f3, !f1) outs(%f3 : !f3)
  linalg.pooling_nhwc_min {dilations = #d2, strides = #s2} ins(%f4, %f2 : !f4, !f2) outs(%f4 : !f4)
  linalg.pooling_ndhwc_min {dilations = #d3, strides = #s3} ins(%f5, %f3 : !f5, !f3) outs(%f5 : !f5)
  linalg.pooling_nwc_max_unsigned {dilations = #d1, strides = #s1} ins(%i3, %i1 : !i3, !i1) outs(%i3 : !i3)
  linalg.pooling_nhwc_max_unsigned {dilations = #d2, strides = #s2} ins(%i4, %i2 : !i4, !i2) outs(%i4 : !i4)
  linalg.pooling_nwc_min_unsigned {dilations = #d1, strides = #s1} ins(%i3, %i1 : !i3, !i1) outs(%i3 : !i3)
  linalg.pooling_nhwc_min_unsigned {dilations = #d2, strides = #s2} ins(%i4, %i2 : !i4, !i2) outs(%i4 : !i4)
  return
}

// CHECK-LABEL: @pointwise(
// CHECK-COUNT-21: linalg.{{.*}} ins({{.*}}) outs(
func.func @pointwise(
    %f2: !f2, %i2: !i2) {
  linalg.exp ins(%f2 : !f2) outs(%f2 : !f2)
  linalg.log ins(%f2 : !f2) outs(%f2 : !f2)
  linalg.abs ins(%f2 : !f2) outs(%f2 : !f2)
  linalg.ceil ins(%f2 : !f2) outs(%f2 : !f2)
  linalg.floor ins(%f2 : !f2) outs(%f2 : !f2)
  linalg.negf ins(%f2 : !f2) outs(%f2 : !f2)
  linalg.reciprocal ins(%f2 : !f2) outs(%f2 : !f2)
  linalg.round ins(%f2 : !f2) outs(%f2 : !f2)
  linalg.sqrt ins(%f2 : !f2) outs(%f2 : !f2)
  linalg.rsqrt ins(%f2 : !f2) outs(%f2 : !f2)
  linalg.square ins(%f2 : !f2) outs(%f2 : !f2)
  linalg.tanh ins(%f2 : !f2) outs(%f2 : !f2)
  linalg.erf ins(%f2 : !f2) outs(%f2 : !f2)
  linalg.add ins(%f2, %f2 : !f2, !f2) outs(%f2 : !f2)
  linalg.sub ins(%f2, %f2 : !f2, !f2) outs(%f2 : !f2)
  linalg.mul ins(%f2, %f2 : !f2, !f2) outs(%f2 : !f2)
  linalg.div ins(%f2, %f2 : !f2, !f2) outs(%f2 : !f2)
  linalg.div_unsigned ins(%i2, %i2 : !i2, !i2) outs(%i2 : !i2)
  linalg.max ins(%f2, %f2 : !f2, !f2) outs(%f2 : !f2)
  linalg.min ins(%f2, %f2 : !f2, !f2) outs(%f2 : !f2)
  linalg.powf ins(%f2, %f2 : !f2, !f2) outs(%f2 : !f2)
  return
}

// CHECK-LABEL: @products(
// CHECK-COUNT-9: linalg.{{.*}} ins({{.*}}) outs(
func.func @products(
    %f0: !f0, %f1: !f1, %f2: !f2, %f3: !f3, %f4: !f4, %f5: !f5, %i2: !i2, %i3: !i3, %zero: i32) {
  linalg.dot ins(%f1, %f1 : !f1, !f1) outs(%f0 : !f0)
  linalg.matvec ins(%f2, %f1 : !f2, !f1) outs(%f1 : !f1)
  linalg.vecmat ins(%f1, %f2 : !f1, !f2) outs(%f1 : !f1)
  linalg.batch_matvec ins(%f3, %f2 : !f3, !f2) outs(%f2 : !f2)
  linalg.batch_vecmat ins(%f2, %f3 : !f2, !f3) outs(%f2 : !f2)
  linalg.mmt4d ins(%f4, %f4 : !f4, !f4) outs(%f4 : !f4)
  linalg.batch_mmt4d ins(%f5, %f5 : !f5, !f5) outs(%f5 : !f5)
  linalg.quantized_matmul ins(%i2, %i2, %zero, %zero : !i2, !i2, i32, i32) outs(%i2 : !i2)
  linalg.quantized_batch_matmul ins(%i3, %i3, %zero, %zero : !i3, !i3, i32, i32) outs(%i3 : !i3)
  return
}

// CHECK-LABEL: @generic(
//       CHECK: linalg.generic {doc = "sums", indexing_maps = [{{.*}}], iterator_types = ["parallel", "reduction"], library_call = "f"} ins({{.*}}) outs({{.*}}) attrs = {note} {
//  CHECK-NEXT: ^bb0(%in: f32, %out: f32):
//  CHECK-NEXT:   linalg.index 1 : index
//       CHECK: } -> tensor<4xf32>
func.func @generic(%t: !t, %v: !v) -> !v {
  %sums = linalg.generic {
      indexing_maps = [#both, #rows], iterator_types = ["parallel", "reduction"],
      doc = "sums", library_call = "f", note}
      ins(%t : !t) outs(%v : !v) {
  ^bb0(%a: f32, %sum: f32):
    %j = linalg.index 1 : index
    %next = arith.addf %a, %sum : f32
    linalg.yield %next : f32
  } -> !v
  return %sums : !v
}

// CHECK-LABEL: @any_rank(
//  CHECK-NEXT: %mapped = linalg.map { arith.addf } ins(
//  CHECK-NEXT: linalg.map { math.exp {fastmath = #arith.fastmath<fast>} } ins(
//  CHECK-NEXT: linalg.map outs(%arg0 : tensor<4x4xf32>) {note}
//  CHECK-NEXT:   (%init: f32) {
//       CHECK: %reduced = linalg.reduce { arith.mulf } ins({{.*}}) dimensions = [1]
//  CHECK-NEXT: %reduced_{{.}}:2 = linalg.reduce ins(
//  CHECK-NEXT:   (%in: f32, %in_{{.}}: f32, %init: f32, %init_{{.}}: f32) {
//       CHECK: %transposed = linalg.transpose ins({{.*}}) permutation = [1, 0]
//  CHECK-NEXT: %broadcasted = linalg.broadcast ins({{.*}}) dimensions = [0] {note}
func.func @any_rank(%t: !t, %v: !v, %x: f32) {
  %0 = linalg.map { arith.addf } ins(%t, %t : !t, !t) outs(%t : !t)
  %1 = linalg.map { math.exp {fastmath = #arith.fastmath<fast>} } ins(%t : !t) outs(%t : !t)
  %2 = linalg.map outs(%t : !t) {note} (%o: f32) { linalg.yield %x : f32 }
  %3 = linalg.reduce { arith.mulf } ins(%t : !t) outs(%v : !v) dimensions = [1]
  %4:2 = linalg.reduce ins(%t, %t : !t, !t) outs(%v, %v : !v, !v) dimensions = [0]
    (%a: f32, %b: f32, %c: f32, %d: f32) { linalg.yield %a, %d : f32, f32 }
  %5 = linalg.transpose ins(%t : !t) outs(%t : !t) permutation = [1, 0]
  %6 = linalg.broadcast ins(%v : !v) outs(%t : !t) dimensions = [0] {note}
  return
}

// CHECK-LABEL: @other_maps(
//  CHECK-NEXT: linalg.matmul ins(
//  CHECK-NEXT: linalg.matmul indexing_maps = [#map{{.*}}] {note} ins(
//  CHECK-NEXT: linalg.batch_matmul ins(
//  CHECK-NEXT: linalg.batch_reduce_matmul indexing_maps = [
//  CHECK-NEXT: linalg.contract indexing_maps = [
//  CHECK-NEXT: linalg.elementwise kind=#linalg.elementwise_kind<square> ins(
//  CHECK-NEXT: linalg.elementwise kind=#linalg.elementwise_kind<sub> indexing_maps = [
func.func @other_maps(%t: !t, %v: !v, %f2: !f2, %f3: !f3) {
  %0 = linalg.matmul ins(%t, %t : !t, !t) outs(%t : !t) -> !t
  %1 = linalg.matmul indexing_maps = [#km, #kn, #mn] ins(%t, %t : !t, !t) outs(%t : !t) {note} -> !t
  linalg.batch_matmul ins(%f3, %f3 : !f3, !f3) outs(%f3 : !f3)
  linalg.batch_reduce_matmul indexing_maps = [
      affine_map<(b, m, n, k) -> (m, k)>, affine_map<(b, m, n, k) -> (b, n, k)>,
      affine_map<(b, m, n, k) -> (m, n)>]
      ins(%f2, %f3 : !f2, !f3) outs(%f2 : !f2)
  %2 = linalg.contract indexing_maps = [#km, #kn, #mn] ins(%t, %t : !t, !t) outs(%t : !t) -> !t
  %3 = linalg.elementwise kind=#linalg.elementwise_kind<square> ins(%t : !t) outs(%t : !t) -> !t
  %4 = linalg.elementwise kind=#linalg.elementwise_kind<sub> indexing_maps = [#both, #rows, #both]
      ins(%t, %v : !t, !v) outs(%t : !t) -> !t
  return
}

// BODY-LABEL: sym_name = "bodies"
//       BODY: "arith.uitofp"
//  BODY-NEXT: "arith.mulf"
//  BODY-NEXT: "arith.addf"
//       BODY: "arith.andi"
//  BODY-NEXT: "arith.ori"
//       BODY: "arith.extf"
//  BODY-NEXT: "arith.constant"
//  BODY-NEXT: "complex.create"
//       BODY: "arith.select"
//       BODY: "linalg.index"
func.func @bodies(%i2: !i2, %f2: !f2, %bits: memref<4xi1>, %bit: memref<i1>, %x: f32,
                  %c: memref<?x?xcomplex<f64>>, %d: memref<?x?xcomplex<f32>>, %y: f64, %seed: i32) {
  linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%i2, %f2 : !i2, !f2) outs(%f2 : !f2)
  linalg.dot ins(%bits, %bits : memref<4xi1>, memref<4xi1>) outs(%bit : memref<i1>)
  linalg.copy ins(%f2 : !f2) outs(%c : memref<?x?xcomplex<f64>>)
  linalg.copy ins(%c : memref<?x?xcomplex<f64>>) outs(%d : memref<?x?xcomplex<f32>>)
  linalg.fill ins(%x : f32) outs(%f2 : !f2)
  linalg.select ins(%bit, %f2, %x : memref<i1>, !f2, f32) outs(%f2 : !f2)
  linalg.fill_rng_2d ins(%y, %y, %seed : f64, f64, i32) outs(%f2 : !f2)
  return
}

// CHECK-LABEL: @packing(
//  CHECK-NEXT: %pack = linalg.pack %arg0 inner_dims_pos = [1] inner_tiles = [2] into %arg1 :
//  CHECK-NEXT: linalg.pack %arg0 padding_value(%arg3 : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [%arg4] into
//  CHECK-NEXT: %unpack = linalg.unpack %pack inner_dims_pos = [1] inner_tiles = [2] into %arg0 {note} :
func.func @packing(%t: !t, %p: tensor<4x2x2xf32>, %q: tensor<4x?x?xf32>, %x: f32, %n: index) {
  %0 = linalg.pack %t inner_dims_pos = [1] inner_tiles = [2] into %p : !t -> tensor<4x2x2xf32>
  %1 = linalg.pack %t padding_value(%x : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0]
      inner_tiles = [%n] into %q : !t -> tensor<4x?x?xf32>
  %2 = linalg.unpack %0 inner_dims_pos = [1] inner_tiles = [2] into %t {note} : tensor<4x2x2xf32> -> !t
  return
}

!filter = tensor<2x3x3x5xf32>
!filter_tiles = tensor<6x6x5x2xf32>
!image = tensor<1x10x10x5xf32>
!tiles = tensor<6x6x2x2x1x5xf32>
!result = tensor<1x8x8x5xf32>

// CHECK-LABEL: @whole(
//  CHECK-NEXT: linalg.softmax dimension(1) ins({{.*}}) outs({{.*}}) -> tensor<4x4xf32>
//  CHECK-NEXT: linalg.softmax dimension(0) ins(
//  CHECK-NEXT: linalg.winograd_filter_transform fmr(F_4_3) ins(
func.func @whole(%t: !t, %f2: !f2, %a: !filter, %b: !filter_tiles, %c: !image, %d: !tiles, %e: !result) {
  %0 = linalg.softmax dimension(1) ins(%t : !t) outs(%t : !t) -> !t
  linalg.softmax dimension(0) ins(%f2 : !f2) outs(%f2 : !f2)
  %1 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : !filter) outs(%b : !filter_tiles) -> !filter_tiles
  %2 = linalg.winograd_input_transform fmr(F_4_3) ins(%c : !image) outs(%d : !tiles) -> !tiles
  %3 = linalg.winograd_output_transform fmr(F_4_3) ins(%d : !tiles) outs(%e : !result) -> !result
  return
}

// CHECK: @attributes() attributes {a = #linalg.unary_fn<exp>, b = #linalg.binary_fn<add>, c = #linalg.ternary_fn<select>}
func.func private @attributes() attributes {a = #linalg.unary_fn<exp>, b = #linalg.binary_fn<add>, c = #linalg.ternary_fn<select>}
