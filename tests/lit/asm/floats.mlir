// RUN: passopt %s --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s
// Six digits if they are exact, else all of them, else the bits.

// CHECK: {a = [1.000000e-01, 1.000000e+100, -0.000000e+00, 0.30000000000000004, 4.940660e-324, 0x419D6F3454000000 : f64]}
"demo.op"() {a = [0.1, 1.0e100, -0.0, 0.30000000000000004, 4.9e-324, 123456789.0]} : () -> ()

// CHECK: {a = [1.000000e-01 : f32, 0x4B800000 : f32, 3.40282347E+38 : f32, 0x7F800000 : f32, 0x7FC00001 : f32, 0.00123456784 : f32]}
"demo.op"() {a = [0.1 : f32, 16777217.0 : f32, 3.4028235e38 : f32, 1.0e39 : f32, 0x7FC00001 : f32, 0.00123456789 : f32]} : () -> ()

// CHECK: {a = [6.550400e+04 : f16, 0x7C00 : f16, 1.000000e+00 : bf16, 9.997550e-02 : tf32]}
"demo.op"() {a = [65519.0 : f16, 65520.0 : f16, 1.00390625 : bf16, 0.1 : tf32]} : () -> ()

// CHECK: {a = [0x7F : f8E4M3FN, 0x80 : f8E4M3FNUZ, 7.500000e+00 : f6E2M3FN, 0.000000e+00 : f8E5M2FNUZ]}
"demo.op"() {a = [1000.0 : f8E4M3FN, 1000.0 : f8E4M3FNUZ, 1000.0 : f6E2M3FN, -0.0 : f8E5M2FNUZ]} : () -> ()

// CHECK: {a = [2.000000e+00 : f4E2M1FN, 4.000000e+00 : f8E8M0FNU, 5.877470e-39 : f8E8M0FNU, 0xFF : f8E8M0FNU]}
"demo.op"() {a = [2.5 : f4E2M1FN, 3.0 : f8E8M0FNU, 0.0 : f8E8M0FNU, 0xFF : f8E8M0FNU]} : () -> ()

// CHECK: {a = [1.500000e+00 : f80, 0x7FFF8000000000000000 : f80, 6.475180e-4966 : f128]}
"demo.op"() {a = [1.5 : f80, 0x7FFF8000000000000000 : f80, 0x1 : f128]} : () -> ()
