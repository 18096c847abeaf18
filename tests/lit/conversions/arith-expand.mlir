// RUN: passopt %s --arith-expand --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @vectors(
// CHECK:         %[[ONE:.*]] = arith.constant dense<1> : vector<2xi8>
// CHECK-NEXT:    arith.subi %arg0, %[[ONE]]
// CHECK-NEXT:    arith.divui
// CHECK:         arith.cmpi slt
// CHECK:         arith.extf %arg2 : bf16 to f32
func.func @vectors(%a: vector<2xi8>, %b: vector<2xi8>, %h: bf16) -> (vector<2xi8>, f32) {
  %q = arith.ceildivui %a, %b : vector<2xi8>
  %m = arith.minsi %q, %b : vector<2xi8>
  %f = arith.extf %h : bf16 to f32
  return %m, %f : vector<2xi8>, f32
}

// CHECK-LABEL: @scaled(
// CHECK-NEXT:    %[[POWER:.*]] = arith.truncf %arg1 : f32 to f8E8M0FNU
// CHECK-NEXT:    %[[SCALE:.*]] = arith.extf %[[POWER]] : f8E8M0FNU to f32
// CHECK-NEXT:    %[[WIDE:.*]] = arith.extf %arg0 : f4E2M1FN to f32
// CHECK-NEXT:    %[[X:.*]] = arith.mulf %[[WIDE]], %[[SCALE]]
// CHECK:         %[[Y:.*]] = arith.divf %[[X]],
// CHECK-NEXT:    arith.truncf %[[Y]] : f32 to f4E2M1FN
func.func @scaled(%a: f4E2M1FN, %s: f32) -> f4E2M1FN {
  %x = arith.scaling_extf %a, %s : f4E2M1FN, f32 to f32
  %y = arith.scaling_truncf %x, %s : f32, f32 to f4E2M1FN
  return %y : f4E2M1FN
}

// -----

func.func @no_constants(%a: tensor<?xi8>) -> tensor<?xi8> {
  // expected-error @+1 {{failed to legalize operation 'arith.floordivsi'}}
  %q = arith.floordivsi %a, %a : tensor<?xi8>
  return %q : tensor<?xi8>
}
