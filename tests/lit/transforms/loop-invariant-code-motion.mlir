// RUN: passopt %s --loop-invariant-code-motion | FileCheck %s

func.func @each_op_goes_as_far_as_it_can(%n: index, %m: memref<?xindex>) {
  scf.for %i = %n to %n step %n {
    scf.for %j = %n to %n step %n {
      %outside = arith.addi %n, %n : index
      %between = arith.addi %outside, %i : index
      %read = memref.load %m[%between] : memref<?xindex>
      memref.store %read, %m[%j] : memref<?xindex>
    }
  }
  return
}

// mlir-opt 22 hoists the remainders and the floor division, which can trap.
func.func @only_a_safe_division_is_speculated(%n: index, %x: i8, %y: i8) {
  %two = arith.constant 2 : i8
  %minus_one = arith.constant -1 : i8
  scf.for %i = %n to %n step %n {
    %a = arith.divsi %x, %two : i8
    %b = arith.divsi %x, %minus_one : i8
    %c = arith.divui %x, %minus_one : i8
    %d = arith.remui %x, %y : i8
    %e = arith.remsi %x, %y : i8
    %f = arith.floordivsi %x, %y : i8
  }
  return
}
