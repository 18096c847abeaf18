// RUN: passopt %s --allow-unregistered-dialect --canonicalize=region-simplify=aggressive | FileCheck %s

// CHECK:       module {
// CHECK-LABEL:   func.func @blocks_that_differ_in_a_value(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8, %[[ARG1:[^ ]+]]: i8) -> i8 {
// CHECK-NEXT:      %[[V0:.*]] = "t.choose"() : () -> i8
// CHECK-NEXT:      cf.switch %[[V0]] : i8, [
// CHECK-NEXT:        default: ^[[BB1:[^ ]+]](%[[ARG0]] : i8),
// CHECK-NEXT:        1: ^[[BB1]](%[[ARG1]] : i8),
// CHECK-NEXT:        2: ^[[BB2:[^ ]+]]{{$}}
// CHECK-NEXT:      ]
// CHECK-NEXT:    ^[[BB1:[^ ]+]](%[[V1:[^ ]+]]: i8):
// CHECK-NEXT:      %[[V2:.*]] = "t.use"(%[[V1]], %[[V1]]) : (i8, i8) -> i8
// CHECK-NEXT:      return %[[V2]] : i8
// CHECK-NEXT:    ^[[BB2:[^ ]+]]:
// CHECK-NEXT:      return %[[ARG0]] : i8
// CHECK-NEXT:    }
func.func @blocks_that_differ_in_a_value(%x: i8, %y: i8) -> i8 {
  %c = "t.choose"() : () -> i8
  cf.switch %c : i8, [default: ^first, 1: ^second, 2: ^other]
^first:
  %a = "t.use"(%x, %x) : (i8, i8) -> i8
  return %a : i8
^second:
  %b = "t.use"(%y, %y) : (i8, i8) -> i8
  return %b : i8
^other:
  return %x : i8
}

// CHECK-LABEL:   func.func @an_argument_that_is_always_one_value(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1, %[[ARG1:[^ ]+]]: i8) -> i8 {
// CHECK-NEXT:      cf.br ^[[BB1:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB1]]:
// CHECK-NEXT:      "t.use"(%[[ARG1]]) : (i8) -> ()
// CHECK-NEXT:      cf.cond_br %[[ARG0]], ^[[BB1]], ^[[BB2:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB2]]:
// CHECK-NEXT:      return %[[ARG1]] : i8
// CHECK-NEXT:    }
func.func @an_argument_that_is_always_one_value(%c: i1, %x: i8) -> i8 {
  cf.br ^loop(%x : i8)
^loop(%same: i8):
  "t.use"(%same) : (i8) -> ()
  cf.cond_br %c, ^loop(%x : i8), ^done
^done:
  return %same : i8
}

// CHECK-LABEL:   func.func @unknown_branches_cannot_pass_more(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8, %[[ARG1:[^ ]+]]: i8) -> i8 {
// CHECK-NEXT:      "t.branch"()[^[[BB1:[^ ]+]], ^[[BB2:[^ ]+]]] : () -> ()
// CHECK-NEXT:    ^[[BB1]]:
// CHECK-NEXT:      return %[[ARG0]] : i8
// CHECK-NEXT:    ^[[BB2]]:
// CHECK-NEXT:      return %[[ARG1]] : i8
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @unknown_branches_cannot_pass_more(%x: i8, %y: i8) -> i8 {
  "t.branch"()[^first, ^second] : () -> ()
^first:
  return %x : i8
^second:
  return %y : i8
}
