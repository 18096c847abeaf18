// What llvm cannot express stays as it is, and the IR stays valid.
// RUN: passopt %s --convert-to-llvm | FileCheck %s

// CHECK: func.func @tf32
func.func @tf32(%x: tf32) -> tf32 {
  return %x : tf32
}

// CHECK: math.sincos
// CHECK: complex.constant
func.func @small_floats(%x: f8E5M2) {
  %sin, %cos = math.sincos %x : f8E5M2
  %z = complex.constant [0.5 : f8E5M2, 1.0 : f8E5M2] : complex<f8E5M2>
  return
}

// CHECK: memref.global @strided
memref.global @strided : memref<2xi8, strided<[2]>>

// CHECK: memref.get_global @strided
// CHECK: arith.constant dense<1>
// CHECK: memref.memory_space_cast
// CHECK: memref.generic_atomic_rmw
func.func @memrefs(%m: memref<i3>) {
  %a = memref.get_global @strided : memref<2xi8, strided<[2]>>
  %b = arith.constant dense<1> : memref<2xi8>
  %c = memref.memory_space_cast %m : memref<i3> to memref<i3, 4294967296>
  %d = memref.generic_atomic_rmw %m[] : memref<i3> {
  ^bb0(%old: i3):
    memref.atomic_yield %old : i3
  }
  return
}
