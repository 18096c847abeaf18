// RUN: passopt %s --split-input-file --verify-diagnostics

func.func @two_parts() {
  // expected-error @+1 {{requires 'value' to be a complex constant, represented as array of two values}}
  %0 = complex.constant [1.0] : complex<f64>
  return
}

// -----

func.func @parts_have_the_type() {
  // expected-error @+1 {{requires attribute's element types ('f64', 'f64') to match the element type of the op's return type ('f32')}}
  %0 = complex.constant [1.0, 2.0] : complex<f32>
  return
}

// -----

func.func @floats_only(%z: complex<i32>) {
  // expected-error @+1 {{operand #0 must be complex type with floating-point elements, but got 'complex<i32>'}}
  %0 = "complex.neg"(%z) : (complex<i32>) -> complex<i32>
  return
}

// -----

func.func @create_from_its_parts(%x: f64) {
  // expected-error @+1 {{failed to verify that complex element type matches real operand type}}
  %0 = "complex.create"(%x, %x) : (f64, f64) -> complex<f32>
  return
}

// -----

func.func @bitcast_is_for_complex(%x: f64) {
  // expected-error @+1 {{requires that either input or output has a complex type}}
  %0 = complex.bitcast %x : f64 to i64
  return
}

// -----

func.func @bitcast_keeps_the_width(%x: f64) {
  // expected-error @+1 {{casting bitwidths do not match}}
  %0 = complex.bitcast %x : f64 to complex<f64>
  return
}
