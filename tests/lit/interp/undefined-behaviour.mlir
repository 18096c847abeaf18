// RUN: passopt %s --run=main --split-input-file --verify-diagnostics

func.func @divide(%a: i32, %b: i32) -> i32 {
  %q = arith.divsi %a, %b : i32  // expected-error {{has undefined behaviour: division by zero}}
  return %q : i32
}
func.func @middle(%a: i32) -> i32 {
  %q = call @divide(%a, %a) : (i32, i32) -> i32  // expected-note {{called from here}}
  return %q : i32
}
func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %q = call @middle(%zero) : (i32) -> i32  // expected-note {{called from here}}
  return %q : i32
}
// -----
func.func @main() {
  %m = memref.alloca() : memref<2x4xf32>
  %i = arith.constant 0 : index
  %j = arith.constant 4 : index
  // expected-error @+1 {{index [0, 4] is out of bounds for the shape [2, 4]}}
  %x = memref.load %m[%i, %j] : memref<2x4xf32>
  return
}
// -----
func.func @main() {
  %m = memref.alloc() : memref<4xi8>
  %wide = memref.reinterpret_cast %m to offset: [1], sizes: [4], strides: [-1] : memref<4xi8> to memref<4xi8, strided<[-1], offset: 1>>
  // expected-error @+1 {{element -1 is out of bounds for storage of 4 elements}}
  %x = affine.load %wide[2] : memref<4xi8, strided<[-1], offset: 1>>
  return
}
// -----
func.func @main() {
  %m = memref.alloc() : memref<4xi8>
  %view = memref.subview %m[1] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1], offset: 1>>
  memref.dealloc %m : memref<4xi8>  // expected-note {{freed here}}
  %x = affine.load %view[0] : memref<2xi8, strided<[1], offset: 1>>  // expected-error {{use after free}}
  return
}
// -----
func.func @main() {
  %m = memref.alloc() : memref<i8>
  memref.dealloc %m : memref<i8>  // expected-note {{freed here}}
  memref.dealloc %m : memref<i8>  // expected-error {{double free}}
  return
}
// -----
func.func @local() -> memref<i8> {  // expected-note {{the scope of the memory ended here}}
  %m = memref.alloca() : memref<i8>
  return %m : memref<i8>
}
func.func @main() {
  %m = call @local() : () -> memref<i8>
  %x = memref.load %m[] : memref<i8>  // expected-error {{use after free}}
  return
}
// -----
memref.global constant @one : memref<i8> = dense<1>
func.func @main() {
  %m = memref.get_global @one : memref<i8>
  %x = memref.load %m[] : memref<i8>
  memref.store %x, %m[] : memref<i8>  // expected-error {{it writes to a constant}}
  return
}
// -----
func.func @main() {
  %top = arith.constant 127 : i8
  %sum = arith.addi %top, %top overflow<nsw> : i8  // expected-note {{the poison comes from here}}
  %flag = arith.cmpi slt, %sum, %top : i8
  scf.if %flag {  // expected-error {{it branches on poison}}
  }
  return
}
// -----
func.func @main() {
  %m = memref.alloc() : memref<f32>  // expected-note {{this memory, which was never written}}
  %x = memref.load %m[] : memref<f32>
  %y = arith.addf %x, %x : f32
  vector.print %y : f32  // expected-error {{it prints poison}}
  return
}
// -----
func.func @main() {
  %t = arith.constant dense<1> : tensor<3xi8>
  %any = tensor.cast %t : tensor<3xi8> to tensor<?xi8>
  // expected-error @+1 {{the shape [3] does not fit 'tensor<4xi8>'}}
  %wrong = tensor.cast %any : tensor<?xi8> to tensor<4xi8>
  return
}
// -----
func.func @main() {
  %no = arith.constant false
  cf.assert %no, "it holds"  // expected-error {{failed: it holds}}
  return
}
// -----
func.func private @system(i64)
func.func @main() {
  %x = arith.constant 0 : i64
  call @system(%x) : (i64) -> ()  // expected-error {{'@system' has no body}}
  return
}
// -----
func.func @main() {
  // expected-error @+1 {{memory is past the limit of 20,000,000 elements}}
  %m = memref.alloc() : memref<1000000x1000000xi8>
  return
}
// -----
func.func @main() {
  // expected-error @+1 {{memory is past the limit}}
  %t = arith.constant dense<0> : tensor<1000000x1000000xi8>
  return
}
