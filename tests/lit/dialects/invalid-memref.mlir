// RUN: passopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect
// The rules of memref.

func.func @f() {
  // expected-error @below {{'memref.alloc' op incorrect number of dynamic sizes, has 0, expected 1}}
  %a = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'memref.alloc' op symbol operand count does not equal memref symbol count: expected 1, got 0}}
  %a = memref.alloc() : memref<4xf32, strided<[?]>>
  return
}

// -----

module {
// expected-error @below {{'memref.alloca' op requires an ancestor op with AutomaticAllocationScope trait}}
%a = memref.alloca() : memref<i8>
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{missing dimension operand for result type 'memref<?xf32>'}}
  %a = memref.realloc %m : memref<4xf32> to memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{'memref.load' op incorrect number of indices for load, expected 1 but got 0}}
  %a = memref.load %m[] : memref<4xf32>
  return
}

// -----

func.func @f(%x: i32, %i: index, %m: memref<4xf32>) {
  // expected-error @below {{'memref.store' op failed to verify that type of 'value' matches element type of 'memref'}}
  "memref.store"(%x, %m, %i) : (i32, memref<4xf32>, index) -> ()
  return
}

// -----

func.func @f(%m: memref<4xf32>, %q: memref<4x6xf32>) {
  // expected-error @below {{'memref.copy' op requires the same shape for all operands}}
  memref.copy %m, %q : memref<4xf32> to memref<4x6xf32>
  return
}

// -----

func.func @f(%f: f32, %i: index, %m: memref<4xf32>) {
  // expected-error @below {{'memref.atomic_rmw' op with kind 'addi' expects an integer type}}
  %a = memref.atomic_rmw addi %f, %m[%i] : (f32, memref<4xf32>) -> f32
  return
}

// -----

func.func @f(%i: index, %m: memref<4xf32>) {
  %a = memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
  ^body(%old: f32):
  // expected-error @below {{body of 'memref.generic_atomic_rmw' should contain only operations with no side effects}}
  memref.store %old, %m[%i] : memref<4xf32>
  memref.atomic_yield %old : f32
  }
  return
}

// -----

func.func @f(%i: index, %m: memref<4xf32>) {
  // expected-error @below {{'memref.dma_wait' op expected tagIndices to have the same number of elements as the tagMemRef rank, expected}}
  memref.dma_wait %m[], %i : memref<4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'memref.get_global' op 'missing' does not reference a valid global memref}}
  %a = memref.get_global @missing : memref<i8>
  return
}

// -----

memref.global @g : memref<2xi8>
// expected-error @below {{'memref.get_global' op result type 'memref<3xi8>' does not match type 'memref<2xi8>' of the global memref @g}}
%a = memref.get_global @g : memref<3xi8>

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{'memref.cast' op operand type 'memref<4xf32>' and result type 'memref<5xf32>' are cast incompatible}}
  %a = memref.cast %m : memref<4xf32> to memref<5xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{'memref.cast' op operand type 'memref<4xf32>' and result type 'memref<4xf32, strided<[2]>>' are cast}}
  %a = memref.cast %m : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{'memref.assume_alignment' op alignment must be power of 2}}
  %a = memref.assume_alignment %m, 3 : memref<4xf32>
  return
}

// -----

func.func @f(%i: index, %b: memref<8xi8>) {
  // expected-error @below {{'memref.view' op incorrect number of dynamic sizes, has 0, expected 1}}
  %a = memref.view %b[%i][] : memref<8xi8> to memref<?xf32>
  return
}

// -----

func.func @f(%q: memref<4x6xf32>) {
  // expected-error @below {{'memref.transpose' op result type 'memref<6x4xf32>' is not equivalent to the canonical transposed input type}}
  %a = memref.transpose %q (r, s) -> (s, r) : memref<4x6xf32> to memref<6x4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{expected result type to be 'memref<2xf32, strided<[1], offset: 1>>' or a rank-reduced version. (mismatch of}}
  %a = memref.subview %m[1] [2] [1] : memref<4xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{expected result type to be 'memref<2xf32, strided<[1]>>' or a rank-reduced version. (mismatch of result}}
  %a = memref.subview %m[0] [2] [1] : memref<4xf32> to memref<3xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 4 >= 4}}
  %a = memref.subview %m[0] [5] [1] : memref<4xf32> to memref<5xf32>
  return
}

// -----

func.func @f(%q: memref<4x6xf32>) {
  // expected-error @below {{expected 2 offset values, got 1}}
  %a = memref.subview %q[0] [1] [1] : memref<4x6xf32> to memref<1xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{expected result type with stride = 2 instead of 1 in dim = 0}}
  %a = memref.reinterpret_cast %m to offset: [0], sizes: [2], strides: [2] : memref<4xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{'memref.expand_shape' op collapsed dim size (4) must equal reassociation group size (6)}}
  %a = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<4xf32> into memref<2x3xf32>
  return
}

// -----

func.func @f(%q: memref<4x6xf32>) {
  // expected-error @below {{'memref.collapse_shape' op reassociation indices must be contiguous}}
  %a = memref.collapse_shape %q [[1, 0]] : memref<4x6xf32> into memref<24xf32>
  return
}

// -----

func.func @f(%s: memref<2x2xi8, strided<[4, 1]>>) {
// expected-error @below {{'memref.collapse_shape' op invalid source layout map or collapsing non-contiguous dims}}
%a = memref.collapse_shape %s [[0, 1]] : memref<2x2xi8, strided<[4, 1]>> into memref<4xi8>
return
}

// -----

func.func @f(%m: memref<1xf32>) {
  // expected-error @below {{are cast incompatible}}
  %a = memref.cast %m : memref<1xf32> to memref<1xf32, strided<[2]>>
  return
}
