// RUN: passopt %s --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s
// Each builtin attribute, from a spelling that is not always the printed one.

// CHECK: {a = [-1 : i8, 255 : ui8, -128 : si8, 16, true, 1 : ui1, 5 : index]}
"demo.op"() {a = [255 : i8, 255 : ui8, -128 : si8, 0x10, 1 : i1, 1 : ui1, 5 : index]} : () -> ()

// CHECK: {a = 340282366920938463463374607431768211455 : ui128}
"demo.op"() {a = 340282366920938463463374607431768211455 : ui128} : () -> ()

// CHECK: {a = ["tab\09", "quote\22", "caf\C3\A9", "back\\slash", "typed" : i8]}
"demo.op"() {a = ["tab\t", "quote\22", "caf\C3\A9", "back\\slash", "typed" : i8]} : () -> ()

// CHECK: {a = [unit, [], {}, {x = i8, "y y" = 1.000000e+00 : f64, z}]}
"demo.op"() {a = [unit, [], {}, {z, "y y" = 1.0, x = i8}]} : () -> ()

// CHECK: {a = [@plain, @"needs quotes"::@inner]}
"demo.op"() {a = [@plain, @"needs quotes"::@inner]} : () -> ()

// CHECK: {a = [array<i1: true, false>, array<i64>, array<f32: 1.500000e+00, -2.000000e+00>]}
"demo.op"() {a = [array<i1: true, false>, array<i64>, array<f32: 1.5, -2.0>]} : () -> ()

// CHECK: {a = strided<[?, 1]>}
"demo.op"() {a = strided<[?, 1], offset: 0>} : () -> ()

// CHECK: {a = [distinct[0]<1 : i64>, distinct[1]<>, distinct[0]<1 : i64>]}
"demo.op"() {a = [distinct[7]<1>, distinct[3]<>, distinct[7]<1>]} : () -> ()

// CHECK: {a = [#demo.tag<1, [2]> : i32, #demo.bare]}
"demo.op"() {a = [#demo.tag<1, [2]> : i32, #demo<bare>]} : () -> ()

// CHECK{LITERAL}: {a = dense<[[1, 2], [3, 4]]> : tensor<2x2xi4>}
"demo.op"() {a = dense<[[1, 2], [3, 4]]> : tensor<2x2xi4>} : () -> ()

// CHECK: {a = dense<7> : vector<3xi8>}
"demo.op"() {a = dense<[7, 7, 7]> : vector<3xi8>} : () -> ()

// CHECK: {a = dense<1> : tensor<1000000x1000000xi32>}
"demo.op"() {a = dense<1> : tensor<1000000x1000000xi32>} : () -> ()

// CHECK: {a = dense<> : tensor<0xf32>}
"demo.op"() {a = dense<[]> : tensor<0xf32>} : () -> ()

// CHECK: {a = dense<[1.000000e+00, -2.000000e+00]> : tensor<2xf32>}
"demo.op"() {a = dense<"0x0000803F000000C0"> : tensor<2xf32>} : () -> ()

// CHECK: {a = dense<[true, false, true]> : tensor<3xi1>}
"demo.op"() {a = dense<"0x05"> : tensor<3xi1>} : () -> ()

// CHECK: {a = dense<[(1,-1), (2,0)]> : tensor<2xcomplex<i32>>}
"demo.op"() {a = dense<[(1, -1), (2, 0)]> : tensor<2xcomplex<i32>>} : () -> ()

// CHECK: {a = dense<["a", "b"]> : tensor<2x!demo.string>}
"demo.op"() {a = dense<["a", "b"]> : tensor<2x!demo.string>} : () -> ()

// CHECK{LITERAL}: {a = sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi8>}
"demo.op"() {a = sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi8>} : () -> ()

// CHECK: {a = sparse<> : tensor<2xi8>}
"demo.op"() {a = sparse<> : tensor<2xi8>} : () -> ()

// CHECK: {a = loc(fused["a":1:2 to :9, "b"])}
"demo.op"() {a = loc(fused["a":1:2 to :9, unknown, fused["b", "a":1:2 to :9]])} : () -> ()

// CHECK: {a = loc(callsite("f"("x.py":3:0) at fused<"why">["y.py":1:2 to 3:4]))}
"demo.op"() {a = loc(callsite("f"("x.py":3) at fused<"why">["y.py":1:2 to 3:4]))} : () -> ()
