// RUN: passopt %s --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s
// Each builtin type, from a spelling that is not always the printed one.

// CHECK: {a = [i0, si7, ui16777215, index, none, bf16, tf32, f80, f8E4M3B11FNUZ]}
"demo.op"() {a = [i0, si7, ui16777215, index, none, bf16, tf32, f80, f8E4M3B11FNUZ]} : () -> ()

// CHECK: {a = complex<f32>}
"demo.op"() {a = complex< f32 >} : () -> ()

// CHECK: {a = tuple<tuple<>, (i1) -> ()>}
"demo.op"() {a = tuple<tuple<>, (i1) -> ()>} : () -> ()

// CHECK: {a = (i1, i8) -> i1}
"demo.op"() {a = (i1, i8) -> (i1)} : () -> ()

// CHECK: {a = () -> (() -> i1)}
"demo.op"() {a = () -> (() -> i1)} : () -> ()

// CHECK: {a = vector<2x[4]xf32>}
"demo.op"() {a = vector<2 x [4] x f32>} : () -> ()

// CHECK: {a = vector<f32>}
"demo.op"() {a = vector<f32>} : () -> ()

// CHECK: {a = tensor<0x4x?xindex, "encoding">}
"demo.op"() {a = tensor<0x4x?xindex, "encoding">} : () -> ()

// CHECK: {a = tensor<*xcomplex<i8>>}
"demo.op"() {a = tensor<*xcomplex<i8>>} : () -> ()

// CHECK: {a = memref<2x3xf32>}
"demo.op"() {a = memref<2x3xf32, affine_map<(i, j) -> (i, j)>, 0>} : () -> ()

// CHECK: {a = memref<2x3xf32, affine_map<(d0, d1) -> (d1, d0)>, 1 : i8>}
"demo.op"() {a = memref<2x3xf32, affine_map<(i, j) -> (j, i)>, 1 : i8>} : () -> ()

// CHECK: {a = memref<?xvector<2xi1>, strided<[-1], offset: ?>, "far">}
"demo.op"() {a = memref<?xvector<2xi1>, strided<[-1], offset: ?>, "far">} : () -> ()

// CHECK: {a = memref<*xf32, 2>}
"demo.op"() {a = memref<*xf32, 2>} : () -> ()

// CHECK: {a = !demo.pair<"a>b", (i1) -> [{<x>}]>}
"demo.op"() {a = !demo.pair<"a>b", (i1) -> [{<x>}]>} : () -> ()

// CHECK: {a = !demo.simple}
"demo.op"() {a = !demo<simple>} : () -> ()

// CHECK: {a = !demo<"not simple">}
"demo.op"() {a = !demo<"not simple">} : () -> ()
