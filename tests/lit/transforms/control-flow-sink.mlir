// RUN: passopt %s --control-flow-sink | FileCheck %s

func.func @only_what_one_branch_needs(%c: i1, %x: i8, %m: memref<i8>) -> i8 {
  %first = arith.addi %x, %x : i8
  %second = arith.muli %first, %first : i8
  %shared = arith.subi %x, %x : i8
  %read = memref.load %m[] : memref<i8>
  %r = scf.if %c -> i8 {
    %a = arith.xori %second, %shared : i8
    %b = arith.xori %a, %read : i8
    scf.yield %b : i8
  } else {
    scf.yield %shared : i8
  }
  return %r : i8
}

func.func @not_into_a_loop(%n: index, %m: memref<index>) {
  %sum = arith.addi %n, %n : index
  scf.for %i = %n to %n step %n {
    memref.store %sum, %m[] : memref<index>
  }
  return
}
