// RUN: passopt %s --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s
// Expressions are simplified as they are built, to the forms that mlir-opt prints.

// CHECK: {a = affine_map<(d0, d1)[s0] -> (d0 + 5, d0 + d1, d0 + s0, d0 + d1 + 1)>}
"demo.op"() {a = affine_map<(i, j)[n] -> (2 + i + 3, j + i, n + i, i + 1 + j)>} : () -> ()

// CHECK: {a = affine_map<(d0, d1)[s0] -> (0, d0 * 3, d0 * 6, (d0 * s0) * 2)>}
"demo.op"() {a = affine_map<(i, j)[n] -> (i - i, i * 2 + i, 3 * (i * 2), i * 2 * n)>} : () -> ()

// CHECK: {a = affine_map<(d0, d1)[s0] -> (d0 - d1, d0 - d1 * 2, d0 - (d1 + s0), -(d0 + d1), -d0)>}
"demo.op"() {a = affine_map<(i, j)[n] -> (i - j, i - j * 2, i - (j + n), -(i + j), -i)>} : () -> ()

// CHECK: {a = affine_map<(d0, d1)[s0] -> (d0 * 2, d0 * 2 + d1 floordiv 4, d0 * 2, d0)>}
"demo.op"() {a = affine_map<(i, j)[n] -> ((i * 8) floordiv 4, (i * 8 + j) floordiv 4, (i * 8) ceildiv 4, i floordiv 1)>} : () -> ()

// CHECK: {a = affine_map<(d0, d1)[s0] -> (0, d1 mod 4, d0 mod 4, d0 mod -2)>}
"demo.op"() {a = affine_map<(i, j)[n] -> ((i * 8) mod 4, (i * 8 + j) mod 4, (i mod 8) mod 4, i mod -2)>} : () -> ()

// CHECK: {a = affine_map<(d0, d1)[s0] -> (d0 mod 4, d0 mod s0, d0 + d1 - (d0 floordiv 4) * 4)>}
"demo.op"() {a = affine_map<(i, j)[n] -> (i - (i floordiv 4) * 4, i - (i floordiv n) * n, j + i - (i floordiv 4) * 4)>} : () -> ()

// CHECK: {a = affine_map<(d0, d1)[s0] -> (-4, -3, 1, 1 floordiv 0)>}
"demo.op"() {a = affine_map<(i, j)[n] -> (-7 floordiv 2, -7 ceildiv 2, -7 mod 2, 1 floordiv 0)>} : () -> ()

// CHECK: {a = affine_set<(d0)[s0] : (-d0 + s0 >= 0, d0 - 2 >= 0, d0 - (s0 - 1) == 0)>}
"demo.op"() {a = affine_set<(i)[n] : (i <= n, i >= 2, i == n - 1)>} : () -> ()

// CHECK: {a = affine_set<() : (0 == 0)>}
"demo.op"() {a = affine_set<() : ()>} : () -> ()
