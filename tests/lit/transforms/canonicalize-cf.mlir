// RUN: passopt %s --canonicalize | FileCheck %s

// CHECK:       module {
// CHECK-LABEL:   func.func private @use(i32)
func.func private @use(i32)
// CHECK-LABEL:   func.func private @flag(i1)
func.func private @flag(i1)

// CHECK-LABEL:   func.func @true_assert_goes(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1) {
// CHECK-NEXT:      cf.assert %[[ARG0]], "maybe"
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @true_assert_goes(%c: i1) {
  %true = arith.constant true
  cf.assert %true, "always"
  cf.assert %c, "maybe"
  return
}

// CHECK-LABEL:   func.func @constant_branch_leaves_one_block(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i32, %[[ARG1:[^ ]+]]: i32) -> i32 {
// CHECK-NEXT:      return %[[ARG1]] : i32
// CHECK-NEXT:    }
func.func @constant_branch_leaves_one_block(%x: i32, %y: i32) -> i32 {
  %false = arith.constant false
  cf.cond_br %false, ^a(%x : i32), ^b(%y : i32)
^a(%p: i32):
  return %p : i32
^b(%q: i32):
  return %q : i32
}

// CHECK-LABEL:   func.func @pass_throughs_swap_values_and_keep_weights(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1, %[[ARG1:[^ ]+]]: i32, %[[ARG2:[^ ]+]]: i32) -> i32 {
// CHECK-NEXT:      cf.cond_br %[[ARG0]] weights([3, 1]), ^[[BB2:[^ ]+]](%[[ARG2]], %[[ARG1]] : i32, i32), ^[[BB1:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB1]]:
// CHECK-NEXT:      call @use(%[[ARG1]]) : (i32) -> ()
// CHECK-NEXT:      cf.br ^[[BB2]](%[[ARG1]], %[[ARG2]] : i32, i32)
// CHECK-NEXT:    ^[[BB2]](%[[V0:[^ ]+]]: i32, %[[V1:[^ ]+]]: i32):
// CHECK-NEXT:      %[[V2:.*]] = arith.subi %[[V0]], %[[V1]] : i32
// CHECK-NEXT:      return %[[V2]] : i32
// CHECK-NEXT:    }
func.func @pass_throughs_swap_values_and_keep_weights(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c weights([3, 1]), ^swap(%x, %y : i32, i32), ^work
^swap(%a: i32, %b: i32):
  cf.br ^end(%b, %a : i32, i32)
^work:
  call @use(%x) : (i32) -> ()
  cf.br ^swap(%y, %x : i32, i32)
^end(%p: i32, %q: i32):
  %d = arith.subi %p, %q : i32
  return %d : i32
}

// CHECK-LABEL:   func.func @endless_pass_throughs_converge(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1) {
// CHECK-NEXT:      cf.cond_br %[[ARG0]], ^[[BB1:[^ ]+]], ^[[BB2:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB1]]:
// CHECK-NEXT:      cf.br ^[[BB2]]{{$}}
// CHECK-NEXT:    ^[[BB2]]:
// CHECK-NEXT:      cf.br ^[[BB1]]{{$}}
// CHECK-NEXT:    }
func.func @endless_pass_throughs_converge(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
}

// CHECK-LABEL:   func.func @one_successor_selects(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1, %[[ARG1:[^ ]+]]: i32, %[[ARG2:[^ ]+]]: i32) -> (i32, i32) {
// CHECK-NEXT:      %[[V0:.*]] = arith.select %[[ARG0]], %[[ARG1]], %[[ARG2]] : i32
// CHECK-NEXT:      return %[[ARG1]], %[[V0]] : i32, i32
// CHECK-NEXT:    }
func.func @one_successor_selects(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  cf.cond_br %c, ^end(%x, %x : i32, i32), ^end(%x, %y : i32, i32)
^end(%p: i32, %q: i32):
  return %p, %q : i32, i32
}

// CHECK-LABEL:   func.func @condition_is_known_in_each_arm(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1, %[[ARG1:[^ ]+]]: i32) {
// CHECK-NEXT:      %[[TRUE:.*]] = arith.constant true
// CHECK-NEXT:      %[[FALSE:.*]] = arith.constant false
// CHECK-NEXT:      cf.cond_br %[[ARG0]], ^[[BB1:[^ ]+]], ^[[BB2:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB1]]:
// CHECK-NEXT:      call @flag(%[[TRUE]]) : (i1) -> ()
// CHECK-NEXT:      cf.br ^[[BB3:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB2]]:
// CHECK-NEXT:      call @flag(%[[FALSE]]) : (i1) -> ()
// CHECK-NEXT:      cf.br ^[[BB3]]{{$}}
// CHECK-NEXT:    ^[[BB3]]:
// CHECK-NEXT:      call @flag(%[[ARG0]]) : (i1) -> ()
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @condition_is_known_in_each_arm(%c: i1, %x: i32) {
  cf.cond_br %c, ^yes, ^no
^yes:
  call @flag(%c) : (i1) -> ()
  cf.cond_br %c, ^end, ^never
^never:
  call @use(%x) : (i32) -> ()
  return
^no:
  call @flag(%c) : (i1) -> ()
  cf.br ^end
^end:
  call @flag(%c) : (i1) -> ()
  return
}

// CHECK-LABEL:   func.func @unreachable_arm_is_not_taken(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1) {
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @unreachable_arm_is_not_taken(%c: i1) {
  cf.cond_br %c, ^never, ^end
^never:
  ub.unreachable
^end:
  return
}

// CHECK-LABEL:   func.func @switch_on_a_negative_constant(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i32, %[[ARG1:[^ ]+]]: i32) -> i32 {
// CHECK-NEXT:      return %[[ARG1]] : i32
// CHECK-NEXT:    }
func.func @switch_on_a_negative_constant(%x: i32, %y: i32) -> i32 {
  %flag = arith.constant -1 : i8
  cf.switch %flag : i8, [default: ^end(%x : i32), 255: ^end(%y : i32)]
^end(%r: i32):
  return %r : i32
}

// CHECK-LABEL:   func.func @switch_drops_cases_that_end_at_the_default(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i32, %[[ARG1:[^ ]+]]: i32) {
// CHECK-NEXT:      cf.switch %[[ARG0]] : i32, [
// CHECK-NEXT:        default: ^[[BB2:[^ ]+]],
// CHECK-NEXT:        2: ^[[BB1:[^ ]+]]{{$}}
// CHECK-NEXT:      ]
// CHECK-NEXT:    ^[[BB1:[^ ]+]]:
// CHECK-NEXT:      call @use(%[[ARG1]]) : (i32) -> ()
// CHECK-NEXT:      cf.br ^[[BB2:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB2]]:
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @switch_drops_cases_that_end_at_the_default(%flag: i32, %x: i32) {
  cf.switch %flag : i32, [default: ^end, 1: ^hop, 2: ^work]
^hop:
  cf.br ^end
^work:
  call @use(%x) : (i32) -> ()
  cf.br ^end
^end:
  return
}

// CHECK-LABEL:   func.func @switch_learns_from_an_earlier_one(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i32, %[[ARG1:[^ ]+]]: i32, %[[ARG2:[^ ]+]]: i32) -> i32 {
// CHECK-NEXT:      cf.switch %[[ARG0]] : i32, [
// CHECK-NEXT:        default: ^[[BB1:[^ ]+]],
// CHECK-NEXT:        1: ^[[BB2:[^ ]+]](%[[ARG2]] : i32)
// CHECK-NEXT:      ]
// CHECK-NEXT:    ^[[BB1:[^ ]+]]:
// CHECK-NEXT:      cf.switch %[[ARG0]] : i32, [
// CHECK-NEXT:        default: ^[[BB2:[^ ]+]](%[[ARG1]] : i32),
// CHECK-NEXT:        2: ^[[BB2]](%[[ARG0]] : i32)
// CHECK-NEXT:      ]
// CHECK-NEXT:    ^[[BB2:[^ ]+]](%[[V0:[^ ]+]]: i32):
// CHECK-NEXT:      return %[[V0]] : i32
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @switch_learns_from_an_earlier_one(%flag: i32, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i32, [default: ^other, 1: ^one]
^one:
  cf.switch %flag : i32, [default: ^end(%x : i32), 1: ^end(%y : i32)]
^other:
  cf.switch %flag : i32, [default: ^end(%x : i32), 1: ^end(%y : i32), 2: ^end(%flag : i32)]
^end(%r: i32):
  return %r : i32
}
