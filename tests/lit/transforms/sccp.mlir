// RUN: passopt %s --allow-unregistered-dialect --sccp | FileCheck %s

// CHECK:       module {
// CHECK-LABEL:   func.func @only_the_taken_edge_counts(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8) -> i8 {
// CHECK-NEXT:      %[[C1_I8:.*]] = arith.constant 1 : i8
// CHECK-NEXT:      %[[TRUE:.*]] = arith.constant true
// CHECK-NEXT:      cf.cond_br %[[TRUE]], ^[[BB2:[^ ]+]](%[[C1_I8]] : i8), ^[[BB1:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB1]]:
// CHECK-NEXT:      cf.br ^[[BB2]](%[[ARG0]] : i8)
// CHECK-NEXT:    ^[[BB2]](%[[V0:[^ ]+]]: i8):
// CHECK-NEXT:      return %[[C1_I8]] : i8
// CHECK-NEXT:    }
func.func @only_the_taken_edge_counts(%x: i8) -> i8 {
  %true = arith.constant true
  %one = arith.constant 1 : i8
  cf.cond_br %true, ^next(%one : i8), ^other
^other:
  cf.br ^next(%x : i8)
^next(%y: i8):
  return %y : i8
}

// CHECK-LABEL:   func.func @a_loop_that_keeps_its_value(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index) -> (i8, i8) {
// CHECK-NEXT:      %[[C1_I8:.*]] = arith.constant 1 : i8
// CHECK-NEXT:      %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[V0:[^ ]+]]:2 = scf.for %[[ARG1:[^ ]+]] = %[[C0]] to %[[ARG0]] step %[[C1]] iter_args(%[[ARG2:[^ ]+]] = %[[C1_I8]], %[[ARG3:[^ ]+]] = %[[C1_I8]]) -> (i8, i8) {
// CHECK-NEXT:        %[[V1:.*]] = arith.addi %[[ARG3]], %[[C1_I8]] : i8
// CHECK-NEXT:        scf.yield %[[C1_I8]], %[[V1]] : i8, i8
// CHECK-NEXT:      }
// CHECK-NEXT:      return %[[C1_I8]], %[[V0]]#1 : i8, i8
// CHECK-NEXT:    }
func.func @a_loop_that_keeps_its_value(%n: index) -> (i8, i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i8
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%same = %one, %grows = %one) -> (i8, i8) {
    %a = arith.muli %same, %same : i8
    %b = arith.addi %grows, %same : i8
    scf.yield %a, %b : i8, i8
  }
  return %r#0, %r#1 : i8, i8
}

// CHECK-LABEL:   func.func @a_passing_assumption_about_an_operand_of_an_operand(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8, %[[ARG1:[^ ]+]]: i1) -> i8 {
// CHECK-NEXT:      %[[C_1_I8:.*]] = arith.constant -1 : i8
// CHECK-NEXT:      cf.br ^[[BB1:[^ ]+]](%[[C_1_I8]] : i8)
// CHECK-NEXT:    ^[[BB1]](%[[V0:[^ ]+]]: i8):
// CHECK-NEXT:      %[[V1:.*]] = arith.xori %[[ARG0]], %[[V0]] : i8
// CHECK-NEXT:      %[[V2:.*]] = arith.andi %[[ARG0]], %[[V1]] : i8
// CHECK-NEXT:      cf.cond_br %[[ARG1]], ^[[BB1]](%[[ARG0]] : i8), ^[[BB2:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB2]]:
// CHECK-NEXT:      return %[[V2]] : i8
// CHECK-NEXT:    }
func.func @a_passing_assumption_about_an_operand_of_an_operand(%x: i8, %c: i1) -> i8 {
  %ones = arith.constant -1 : i8
  cf.br ^loop(%ones : i8)
^loop(%mask: i8):
  %flipped = arith.xori %x, %mask : i8
  %both = arith.andi %x, %flipped : i8
  cf.cond_br %c, ^loop(%x : i8), ^done
^done:
  return %both : i8
}

// CHECK-LABEL:   func.func private @always_gets_two(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8) -> i8 {
// CHECK-NEXT:      %[[C2_I8:.*]] = arith.constant 2 : i8
// CHECK-NEXT:      %[[C4_I8:.*]] = arith.constant 4 : i8
// CHECK-NEXT:      return %[[C4_I8]] : i8
// CHECK-NEXT:    }
func.func private @always_gets_two(%x: i8) -> i8 {
  %y = arith.addi %x, %x : i8
  return %y : i8
}

// CHECK-LABEL:   func.func private @escapes(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8) -> i8 {
// CHECK-NEXT:      return %[[ARG0]] : i8
// CHECK-NEXT:    }
func.func private @escapes(%x: i8) -> i8 {
  return %x : i8
}

// CHECK-LABEL:   func.func @calls() -> (i8, i8) {
// CHECK-NEXT:      %[[C4_I8:.*]] = arith.constant 4 : i8
// CHECK-NEXT:      %[[C2_I8:.*]] = arith.constant 2 : i8
// CHECK-NEXT:      %[[V0:.*]] = call @always_gets_two(%[[C2_I8]]) : (i8) -> i8
// CHECK-NEXT:      %[[V1:.*]] = call @escapes(%[[C2_I8]]) : (i8) -> i8
// CHECK-NEXT:      "t.keep"() {target = @escapes} : () -> ()
// CHECK-NEXT:      return %[[C4_I8]], %[[V1]] : i8, i8
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @calls() -> (i8, i8) {
  %two = arith.constant 2 : i8
  %a = call @always_gets_two(%two) : (i8) -> i8
  %b = call @escapes(%two) : (i8) -> i8
  "t.keep"() {target = @escapes} : () -> ()
  return %a, %b : i8, i8
}
