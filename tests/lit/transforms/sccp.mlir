// RUN: passopt %s --allow-unregistered-dialect --sccp | FileCheck %s

func.func @only_the_taken_edge_counts(%x: i8) -> i8 {
  %true = arith.constant true
  %one = arith.constant 1 : i8
  cf.cond_br %true, ^next(%one : i8), ^other
^other:
  cf.br ^next(%x : i8)
^next(%y: i8):
  return %y : i8
}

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

func.func private @always_gets_two(%x: i8) -> i8 {
  %y = arith.addi %x, %x : i8
  return %y : i8
}

func.func private @escapes(%x: i8) -> i8 {
  return %x : i8
}

func.func @calls() -> (i8, i8) {
  %two = arith.constant 2 : i8
  %a = call @always_gets_two(%two) : (i8) -> i8
  %b = call @escapes(%two) : (i8) -> i8
  "t.keep"() {target = @escapes} : () -> ()
  return %a, %b : i8, i8
}
