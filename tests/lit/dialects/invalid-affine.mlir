// RUN: passopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect
// The rules of affine.

func.func @f(%i: index) {
  // expected-error @below {{'affine.apply' op mapping must produce one value}}
  %a = affine.apply affine_map<(d) -> (d, d)>(%i)
  return
}

// -----

func.func @f() {
  affine.for %k = 0 to 4 {
  // expected-error @below {{dimensional operand cannot be used as a symbol}}
  %a = affine.apply affine_map<()[s] -> (s)>()[%k]
  }
  return
}

// -----

func.func @f() {
  affine.for %k = 0 to 4 {
  // expected-error @below {{'affine.for' op operand cannot be used as a symbol}}
  affine.for %l = 0 to %k {}
  }
  return
}

// -----

func.func @f(%i: index, %m: memref<4xf32>) {
  scf.for %k = %i to %i step %i {
  // expected-error @below {{'affine.load' op operand cannot be used as a dimension id}}
  %a = affine.load %m[%k] : memref<4xf32>
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{custom op 'affine.for' lower loop bound affine map with multiple results requires 'max' prefix}}
  affine.for %k = affine_map<() -> (0, 1)>() to 4 {}
  return
}

// -----

func.func @f() {
  // expected-error @below {{custom op 'affine.for' expected step to be representable as a positive signed integer}}
  affine.for %k = 0 to 4 step -1 {}
  return
}

// -----

func.func @f(%x: i32, %y: i64) {
  %a = affine.for %k = 0 to 4 iter_args(%s = %x) -> i32 {
  // expected-error @below {{'affine.yield' op types mismatch between yield op and its parent}}
  affine.yield %y : i64
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{'affine.load' op affine map num results must equal memref rank}}
  %a = affine.load %m[0, 0] : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{'affine.vector_load' op requires memref and vector types of the same elemental type}}
  %a = affine.vector_load %m[0] : memref<4xf32>, vector<2xi8>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{'affine.parallel' op result type cannot match reduction attribute}}
  %a = affine.parallel (%k) = (0) to (4) reduce ("addi") -> f32 {
  affine.yield %f : f32
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{'affine.delinearize_index' op should return an index for each basis element and up to one extra index}}
  %a = affine.delinearize_index %i into (2, 3) : index
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{'affine.linearize_index' op should be passed a basis element for each index except possibly the first}}
  %a = affine.linearize_index [%i] by (2, 3) : index
  return
}
