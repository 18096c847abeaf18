// RUN: passopt %s --loop-invariant-code-motion --cse | FileCheck %s
!t = tensor<4xf32>
!m = memref<4xf32>

// CHECK-LABEL: @ops_on_tensors_are_pure(
//  CHECK-NEXT: %[[E:.*]] = linalg.exp
//  CHECK-NEXT: scf.for
//  CHECK-NEXT: linalg.add ins(%[[E]], %[[E]] :
func.func @ops_on_tensors_are_pure(%t: !t, %n: index) -> !t {
  %sum = scf.for %i = %n to %n step %n iter_args(%last = %t) -> !t {
    %a = linalg.exp ins(%t : !t) outs(%t : !t) -> !t
    %b = linalg.exp ins(%t : !t) outs(%t : !t) -> !t
    %next = linalg.add ins(%a, %b : !t, !t) outs(%last : !t) -> !t
    scf.yield %next : !t
  }
  return %sum : !t
}

// CHECK-LABEL: @what_may_be_undefined_stays(
//  CHECK-NEXT: scf.for
//  CHECK-NEXT: linalg.div
//  CHECK-NEXT: linalg.pack
func.func @what_may_be_undefined_stays(%t: tensor<4xi32>, %p: tensor<?x?xi32>, %n: index) -> tensor<?x?xi32> {
  %packed = scf.for %i = %n to %n step %n iter_args(%last = %p) -> tensor<?x?xi32> {
    %a = linalg.div ins(%t, %t : tensor<4xi32>, tensor<4xi32>) outs(%t : tensor<4xi32>) -> tensor<4xi32>
    %b = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%n] into %p : tensor<4xi32> -> tensor<?x?xi32>
    scf.yield %b : tensor<?x?xi32>
  }
  return %packed : tensor<?x?xi32>
}

// CHECK-LABEL: @ops_on_buffers_write(
//  CHECK-NEXT: memref.load
//  CHECK-NEXT: linalg.fill
//  CHECK-NEXT: memref.load
func.func @ops_on_buffers_write(%m: !m, %i: index, %x: f32) -> (f32, f32) {
  %before = memref.load %m[%i] : !m
  linalg.fill ins(%x : f32) outs(%m : !m)
  %after = memref.load %m[%i] : !m
  return %before, %after : f32, f32
}
