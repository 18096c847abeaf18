// RUN: passopt %s --convert-scf-to-cf | FileCheck %s

// CHECK:       #[[$LOOP_ANNOTATION:.*]] = #llvm.loop_annotation<mustProgress = true>
// CHECK-NEXT:  module {
// CHECK-LABEL:   func.func private @next(i8) -> i8
func.func private @next(i8) -> i8
// CHECK-LABEL:   func.func private @at(index)
func.func private @at(index)

// CHECK-LABEL:   func.func @if_in_unsigned_for(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8, %[[ARG1:[^ ]+]]: i8, %[[ARG2:[^ ]+]]: i1) -> i8 {
// CHECK-NEXT:      cf.br ^[[BB1:[^ ]+]](%[[ARG0]], %[[ARG0]] : i8, i8)
// CHECK-NEXT:    ^[[BB1]](%[[V0:[^ ]+]]: i8, %[[V1:[^ ]+]]: i8):
// CHECK-NEXT:      %[[V2:.*]] = arith.cmpi ult, %[[V0]], %[[ARG1]] : i8
// CHECK-NEXT:      cf.cond_br %[[V2]], ^[[BB2:[^ ]+]], ^[[BB7:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB2]]:
// CHECK-NEXT:      cf.cond_br %[[ARG2]], ^[[BB3:[^ ]+]], ^[[BB4:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB3]]:
// CHECK-NEXT:      cf.br ^[[BB5:[^ ]+]](%[[V0]] : i8)
// CHECK-NEXT:    ^[[BB4]]:
// CHECK-NEXT:      cf.br ^[[BB5]](%[[V1]] : i8)
// CHECK-NEXT:    ^[[BB5]](%[[V3:[^ ]+]]: i8):
// CHECK-NEXT:      cf.br ^[[BB6:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB6]]:
// CHECK-NEXT:      %[[V4:.*]] = arith.addi %[[V0]], %[[ARG0]] : i8
// CHECK-NEXT:      cf.br ^[[BB1]](%[[V4]], %[[V3]] : i8, i8) {loop_annotation = #[[$LOOP_ANNOTATION]]}
// CHECK-NEXT:    ^[[BB7]]:
// CHECK-NEXT:      return %[[V1]] : i8
// CHECK-NEXT:    }
func.func @if_in_unsigned_for(%lo: i8, %hi: i8, %c: i1) -> i8 {
  %r = scf.for unsigned %i = %lo to %hi step %lo iter_args(%a = %lo) -> i8 : i8 {
    %b = scf.if %c -> i8 {
      scf.yield %i : i8
    } else {
      scf.yield %a : i8
    }
    scf.yield %b : i8
  } {dropped, loop_annotation = #llvm.loop_annotation<mustProgress = true>}
  return %r : i8
}

// CHECK-LABEL:   func.func @while_and_do_while(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8, %[[ARG1:[^ ]+]]: i1) -> i8 {
// CHECK-NEXT:      cf.br ^[[BB1:[^ ]+]](%[[ARG0]] : i8)
// CHECK-NEXT:    ^[[BB1]](%[[V0:[^ ]+]]: i8):
// CHECK-NEXT:      cf.cond_br %[[ARG1]], ^[[BB2:[^ ]+]](%[[V0]] : i8), ^[[BB3:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB2]](%[[V1:[^ ]+]]: i8):
// CHECK-NEXT:      %[[V2:.*]] = call @next(%[[V1]]) : (i8) -> i8
// CHECK-NEXT:      cf.br ^[[BB1]](%[[V2]] : i8)
// CHECK-NEXT:    ^[[BB3]]:
// CHECK-NEXT:      cf.br ^[[BB4:[^ ]+]](%[[V0]] : i8)
// CHECK-NEXT:    ^[[BB4]](%[[V3:[^ ]+]]: i8):
// CHECK-NEXT:      %[[V4:.*]] = call @next(%[[V3]]) : (i8) -> i8
// CHECK-NEXT:      cf.cond_br %[[ARG1]], ^[[BB4]](%[[V4]] : i8), ^[[BB5:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB5]]:
// CHECK-NEXT:      return %[[V4]] : i8
// CHECK-NEXT:    }
func.func @while_and_do_while(%x: i8, %c: i1) -> i8 {
  %r = scf.while (%a = %x) : (i8) -> i8 {
    scf.condition(%c) %a : i8
  } do {
  ^bb0(%b: i8):
    %n = func.call @next(%b) : (i8) -> i8
    scf.yield %n : i8
  }
  %s = scf.while (%a = %r) : (i8) -> i8 {
    %n = func.call @next(%a) : (i8) -> i8
    scf.condition(%c) %n : i8
  } do {
  ^bb0(%b: i8):
    scf.yield %b : i8
  }
  return %s : i8
}

// CHECK-LABEL:   func.func @reduction_with_blocks(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index, %[[ARG1:[^ ]+]]: index, %[[ARG2:[^ ]+]]: i8, %[[ARG3:[^ ]+]]: i1) -> i8 {
// CHECK-NEXT:      cf.br ^[[BB1:[^ ]+]](%[[ARG0]], %[[ARG2]] : index, i8)
// CHECK-NEXT:    ^[[BB1]](%[[V0:[^ ]+]]: index, %[[V1:[^ ]+]]: i8):
// CHECK-NEXT:      %[[V2:.*]] = arith.cmpi slt, %[[V0]], %[[ARG1]] : index
// CHECK-NEXT:      cf.cond_br %[[V2]], ^[[BB2:[^ ]+]], ^[[BB8:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB2]]:
// CHECK-NEXT:      cf.br ^[[BB3:[^ ]+]](%[[ARG0]], %[[V1]] : index, i8)
// CHECK-NEXT:    ^[[BB3]](%[[V3:[^ ]+]]: index, %[[V4:[^ ]+]]: i8):
// CHECK-NEXT:      %[[V5:.*]] = arith.cmpi slt, %[[V3]], %[[ARG1]] : index
// CHECK-NEXT:      cf.cond_br %[[V5]], ^[[BB4:[^ ]+]], ^[[BB7:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB4]]:
// CHECK-NEXT:      cf.br ^[[BB5:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB5]]:
// CHECK-NEXT:      %[[V6:.*]] = arith.subi %[[V4]], %[[ARG2]] : i8
// CHECK-NEXT:      cf.br ^[[BB6:[^ ]+]](%[[V6]] : i8)
// CHECK-NEXT:    ^[[BB6]](%[[V7:[^ ]+]]: i8):
// CHECK-NEXT:      %[[V8:.*]] = arith.addi %[[V3]], %[[ARG1]] : index
// CHECK-NEXT:      cf.br ^[[BB3]](%[[V8]], %[[V7]] : index, i8)
// CHECK-NEXT:    ^[[BB7]]:
// CHECK-NEXT:      %[[V9:.*]] = arith.addi %[[V0]], %[[ARG1]] : index
// CHECK-NEXT:      cf.br ^[[BB1]](%[[V9]], %[[V4]] : index, i8)
// CHECK-NEXT:    ^[[BB8]]:
// CHECK-NEXT:      return %[[V1]] : i8
// CHECK-NEXT:    }
func.func @reduction_with_blocks(%lo: index, %hi: index, %x: i8, %c: i1) -> i8 {
  %r = scf.parallel (%i, %j) = (%lo, %lo) to (%hi, %hi) step (%hi, %hi) init (%x) -> i8 {
    scf.reduce(%x : i8) {
    ^bb0(%a: i8, %b: i8):
      %d = scf.execute_region -> i8 {
        %e = arith.subi %a, %b : i8
        scf.yield %e : i8
      }
      scf.reduce.return %d : i8
    }
  }
  return %r : i8
}

// CHECK-LABEL:   func.func @forall() {
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[C3:.*]] = arith.constant 3 : index
// CHECK-NEXT:      %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT:      cf.br ^[[BB1:[^ ]+]](%[[C0]] : index)
// CHECK-NEXT:    ^[[BB1]](%[[V0:[^ ]+]]: index):
// CHECK-NEXT:      %[[V1:.*]] = arith.cmpi slt, %[[V0]], %[[C3]] : index
// CHECK-NEXT:      cf.cond_br %[[V1]], ^[[BB2:[^ ]+]], ^[[BB3:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB2]]:
// CHECK-NEXT:      call @at(%[[V0]]) : (index) -> ()
// CHECK-NEXT:      %[[V2:.*]] = arith.addi %[[V0]], %[[C1]] : index
// CHECK-NEXT:      cf.br ^[[BB1]](%[[V2]] : index)
// CHECK-NEXT:    ^[[BB3]]:
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @forall() {
  scf.forall (%i) in (3) {
    func.call @at(%i) : (index) -> ()
  }
  return
}

// CHECK-LABEL:   func.func @switch_is_narrow_only_if_its_index_is(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index, %[[ARG1:[^ ]+]]: i8) {
// CHECK-NEXT:      %[[V0:.*]] = arith.index_cast %[[ARG0]] : index to i64
// CHECK-NEXT:      cf.switch %[[V0]] : i64, [
// CHECK-NEXT:        default: ^[[BB2:[^ ]+]],
// CHECK-NEXT:        1: ^[[BB1:[^ ]+]]{{$}}
// CHECK-NEXT:      ]
// CHECK-NEXT:    ^[[BB1:[^ ]+]]:
// CHECK-NEXT:      cf.br ^[[BB3:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB2:[^ ]+]]:
// CHECK-NEXT:      cf.br ^[[BB3]]{{$}}
// CHECK-NEXT:    ^[[BB3]]:
// CHECK-NEXT:      %[[V1:.*]] = arith.index_cast %[[ARG1]] : i8 to index
// CHECK-NEXT:      %[[V2:.*]] = arith.index_cast %[[V1]] : index to i32
// CHECK-NEXT:      cf.switch %[[V2]] : i32, [
// CHECK-NEXT:        default: ^[[BB5:[^ ]+]],
// CHECK-NEXT:        4294967295: ^[[BB4:[^ ]+]]{{$}}
// CHECK-NEXT:      ]
// CHECK-NEXT:    ^[[BB4:[^ ]+]]:
// CHECK-NEXT:      cf.br ^[[BB6:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB5:[^ ]+]]:
// CHECK-NEXT:      cf.br ^[[BB6]]{{$}}
// CHECK-NEXT:    ^[[BB6]]:
// CHECK-NEXT:      return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @switch_is_narrow_only_if_its_index_is(%any: index, %byte: i8) {
  scf.index_switch %any
  case 1 { scf.yield }
  default { scf.yield }
  %small = arith.index_cast %byte : i8 to index
  scf.index_switch %small
  case -1 { scf.yield }
  default { scf.yield }
  return
}
