// RUN: passopt %s --allow-unregistered-dialect --split-input-file --inline | FileCheck %s

// CHECK:       module {
// CHECK-NOT:     @twice(
func.func private @twice(%x: i8) -> i8 {
  %y = arith.addi %x, %x : i8
  return %y : i8
}
// CHECK-NOT:     @four_times(
func.func private @four_times(%x: i8) -> i8 {
  %a = call @twice(%x) : (i8) -> i8
  %b = call @twice(%a) : (i8) -> i8
  return %b : i8
}
// CHECK-LABEL:   func.func @callees_first_and_then_erased() -> i8 {
// CHECK-NEXT:      %[[C12_I8:.*]] = arith.constant 12 : i8
// CHECK-NEXT:      return %[[C12_I8]] : i8
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @callees_first_and_then_erased() -> i8 {
  %three = arith.constant 3 : i8
  %y = call @four_times(%three) : (i8) -> i8
  return %y : i8
}

// -----

// CHECK:       module {
// CHECK-LABEL:   func.func private @effect()
func.func private @effect()
// CHECK-LABEL:   func.func @two_returns(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1, %[[ARG1:[^ ]+]]: i8, %[[ARG2:[^ ]+]]: i8) -> i8 {
// CHECK-NEXT:      cf.cond_br %[[ARG0]], ^[[BB1:[^ ]+]], ^[[BB2:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB1]]:
// CHECK-NEXT:      call @effect() : () -> ()
// CHECK-NEXT:      return %[[ARG1]] : i8
// CHECK-NEXT:    ^[[BB2]]:
// CHECK-NEXT:      return %[[ARG2]] : i8
// CHECK-NEXT:    }
func.func @two_returns(%c: i1, %x: i8, %y: i8) -> i8 {
  cf.cond_br %c, ^first, ^second
^first:
  call @effect() : () -> ()
  return %x : i8
^second:
  return %y : i8
}
// CHECK-LABEL:   func.func @blocks_go_only_where_they_may(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1, %[[ARG1:[^ ]+]]: i8, %[[ARG2:[^ ]+]]: i8) -> i8 {
// CHECK-NEXT:      %[[TRUE:.*]] = arith.constant true
// CHECK-NEXT:      cf.cond_br %[[ARG0]], ^[[BB1:[^ ]+]], ^[[BB2:[^ ]+]](%[[ARG2]] : i8)
// CHECK-NEXT:    ^[[BB1]]:
// CHECK-NEXT:      call @effect() : () -> ()
// CHECK-NEXT:      cf.br ^[[BB2]](%[[ARG1]] : i8)
// CHECK-NEXT:    ^[[BB2]](%[[V0:[^ ]+]]: i8):
// CHECK-NEXT:      scf.if %[[ARG0]] {
// CHECK-NEXT:        %[[V1:.*]] = func.call @two_returns(%[[TRUE]], %[[V0]], %[[ARG2]]) : (i1, i8, i8) -> i8
// CHECK-NEXT:      }
// CHECK-NEXT:      return %[[V0]] : i8
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @blocks_go_only_where_they_may(%c: i1, %x: i8, %y: i8) -> i8 {
  %a = call @two_returns(%c, %x, %y) : (i1, i8, i8) -> i8
  scf.if %c {
    %b = func.call @two_returns(%c, %a, %y) : (i1, i8, i8) -> i8
  }
  return %a : i8
}

// -----

// CHECK:       module {
// CHECK-LABEL:   func.func @calls_itself() {
// CHECK-NEXT:      call @calls_itself() : () -> ()
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @calls_itself() {
  call @calls_itself() : () -> ()
  return
}
// CHECK-LABEL:   func.func @unknown_op() {
// CHECK-NEXT:      "t.op"() : () -> ()
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @unknown_op() {
  "t.op"() : () -> ()
  return
}
// CHECK-LABEL:   func.func @refuses() attributes {no_inline} {
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @refuses() attributes {no_inline} {
  return
}
// CHECK-LABEL:   func.func @what_stays_a_call() {
// CHECK-NEXT:      call @calls_itself() : () -> ()
// CHECK-NEXT:      call @unknown_op() : () -> ()
// CHECK-NEXT:      call @refuses() : () -> ()
// CHECK-NEXT:      return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @what_stays_a_call() {
  call @calls_itself() : () -> ()
  call @unknown_op() : () -> ()
  call @refuses() : () -> ()
  return
}

// -----

// CHECK:       module {
// CHECK-LABEL:   func.func @a() {
// CHECK-NEXT:      call @b() : () -> ()
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @a() {
  call @b() : () -> ()
  return
}
// CHECK-LABEL:   func.func @b() {
// CHECK-NEXT:      call @b() : () -> ()
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @b() {
  call @c() : () -> ()
  return
}
// CHECK-LABEL:   func.func @c() {
// CHECK-NEXT:      call @b() : () -> ()
// CHECK-NEXT:      return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @c() {
  call @a() : () -> ()
  return
}
