// RUN: passopt %s --inline | FileCheck %s
!t = tensor<4xf32>

func.func private @square(%t: !t) -> !t {
  %0 = linalg.square ins(%t : !t) outs(%t : !t) -> !t
  return %0 : !t
}

// CHECK-LABEL: @into_an_affine_loop(
//  CHECK-NEXT: affine.for
//  CHECK-NEXT: linalg.square
func.func @into_an_affine_loop(%t: !t) -> !t {
  %0 = affine.for %i = 0 to 4 iter_args(%last = %t) -> !t {
    %next = func.call @square(%last) : (!t) -> !t
    affine.yield %next : !t
  }
  return %0 : !t
}
