// RUN: passopt %s --convert-math-to-libm --split-input-file --verify-diagnostics | FileCheck %s

// CHECK:       func.func private @tanhf(f32) -> f32 attributes {llvm.readnone}
// CHECK-NEXT:  func.func private @pow(f64, f64) -> f64
// CHECK-LABEL: @calls(
// CHECK-NEXT:    call @pow(%arg0, %arg0)
// CHECK:         %[[X:.*]] = vector.extract %arg1[1]
// CHECK-NEXT:    %[[WIDE:.*]] = arith.extf %[[X]] : f16 to f32
// CHECK-NEXT:    %[[Y:.*]] = call @tanhf(%[[WIDE]])
// CHECK-NEXT:    arith.truncf %[[Y]] : f32 to f16
func.func @calls(%x: f64, %v: vector<2xf16>) -> (f64, vector<2xf16>) {
  %a = math.powf %x, %x : f64
  %b = math.tanh %v : vector<2xf16>
  return %a, %b : f64, vector<2xf16>
}

// -----

func.func @scalable(%v: vector<[2]xf32>) -> vector<[2]xf32> {
  // expected-error @+1 {{failed to legalize operation 'math.sin'}}
  %r = math.sin %v : vector<[2]xf32>
  return %r : vector<[2]xf32>
}

// -----

func.func private @sinf(i32) -> i32
func.func @name_is_taken(%x: f32) -> f32 {
  // expected-error @+1 {{failed to legalize operation 'math.sin'}}
  %r = math.sin %x : f32
  return %r : f32
}
