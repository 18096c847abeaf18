// RUN: passopt %s --allow-unregistered-dialect --split-input-file --inline | FileCheck %s

func.func private @twice(%x: i8) -> i8 {
  %y = arith.addi %x, %x : i8
  return %y : i8
}
func.func private @four_times(%x: i8) -> i8 {
  %a = call @twice(%x) : (i8) -> i8
  %b = call @twice(%a) : (i8) -> i8
  return %b : i8
}
func.func @callees_first_and_then_erased() -> i8 {
  %three = arith.constant 3 : i8
  %y = call @four_times(%three) : (i8) -> i8
  return %y : i8
}

// -----

func.func private @effect()
func.func @two_returns(%c: i1, %x: i8, %y: i8) -> i8 {
  cf.cond_br %c, ^first, ^second
^first:
  call @effect() : () -> ()
  return %x : i8
^second:
  return %y : i8
}
func.func @blocks_go_only_where_they_may(%c: i1, %x: i8, %y: i8) -> i8 {
  %a = call @two_returns(%c, %x, %y) : (i1, i8, i8) -> i8
  scf.if %c {
    %b = func.call @two_returns(%c, %a, %y) : (i1, i8, i8) -> i8
  }
  return %a : i8
}

// -----

func.func @calls_itself() {
  call @calls_itself() : () -> ()
  return
}
func.func @unknown_op() {
  "t.op"() : () -> ()
  return
}
func.func @refuses() attributes {no_inline} {
  return
}
func.func @what_stays_a_call() {
  call @calls_itself() : () -> ()
  call @unknown_op() : () -> ()
  call @refuses() : () -> ()
  return
}

// -----

func.func @a() {
  call @b() : () -> ()
  return
}
func.func @b() {
  call @c() : () -> ()
  return
}
func.func @c() {
  call @a() : () -> ()
  return
}
