// RUN: passopt %s --canonicalize | FileCheck %s

// CHECK:       module {
// CHECK-LABEL:   func.func private @next(i32) -> i32
func.func private @next(i32) -> i32
// CHECK-LABEL:   func.func private @flag(i1)
func.func private @flag(i1)

// CHECK-LABEL:   func.func @constants_choose_a_region(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i32, %[[ARG1:[^ ]+]]: i32) -> (i32, i32) {
// CHECK-NEXT:      %[[V0:.*]] = call @next(%[[ARG1]]) : (i32) -> i32
// CHECK-NEXT:      return %[[V0]], %[[ARG0]] : i32, i32
// CHECK-NEXT:    }
func.func @constants_choose_a_region(%x: i32, %y: i32) -> (i32, i32) {
  %false = arith.constant false
  %seven = arith.constant 7 : index
  %a = scf.if %false -> i32 {
    %n = func.call @next(%x) : (i32) -> i32
    scf.yield %n : i32
  } else {
    %n = func.call @next(%y) : (i32) -> i32
    scf.yield %n : i32
  }
  %b = scf.index_switch %seven -> i32
  case 7 { scf.yield %x : i32 }
  default { scf.yield %y : i32 }
  return %a, %b : i32, i32
}

// CHECK-LABEL:   func.func @results_from_outside_are_selected(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1, %[[ARG1:[^ ]+]]: i32, %[[ARG2:[^ ]+]]: i32) -> (i32, i32, i32) {
// CHECK-NEXT:      %[[V0:.*]] = arith.select %[[ARG0]], %[[ARG1]], %[[ARG2]] : i32
// CHECK-NEXT:      %[[V1:.*]] = scf.if %[[ARG0]] -> (i32) {
// CHECK-NEXT:        %[[V2:.*]] = func.call @next(%[[ARG1]]) : (i32) -> i32
// CHECK-NEXT:        scf.yield %[[V2]] : i32
// CHECK-NEXT:      } else {
// CHECK-NEXT:        scf.yield %[[ARG1]] : i32
// CHECK-NEXT:      }
// CHECK-NEXT:      return %[[V0]], %[[V1]], %[[ARG2]] : i32, i32, i32
// CHECK-NEXT:    }
func.func @results_from_outside_are_selected(%c: i1, %x: i32, %y: i32) -> (i32, i32, i32) {
  %r:4 = scf.if %c -> (i32, i32, i32, i32) {
    %n = func.call @next(%x) : (i32) -> i32
    scf.yield %x, %n, %y, %n : i32, i32, i32, i32
  } else {
    scf.yield %y, %x, %y, %y : i32, i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

// CHECK-LABEL:   func.func @opposite_ifs_combine(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1, %[[ARG1:[^ ]+]]: i32) -> i32 {
// CHECK-NEXT:      %[[FALSE:.*]] = arith.constant false
// CHECK-NEXT:      %[[V0:.*]] = scf.if %[[ARG0]] -> (i32) {
// CHECK-NEXT:        %[[V1:.*]] = func.call @next(%[[ARG1]]) : (i32) -> i32
// CHECK-NEXT:        scf.yield %[[V1]] : i32
// CHECK-NEXT:      } else {
// CHECK-NEXT:        %[[V1:.*]] = func.call @next(%[[ARG1]]) : (i32) -> i32
func.func @opposite_ifs_combine(%c: i1, %x: i32) -> i32 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %a = scf.if %c -> i32 {
    %n = func.call @next(%x) : (i32) -> i32
    scf.yield %n : i32
  } else {
    scf.yield %x : i32
  }
  scf.if %not {
    %n = func.call @next(%a) : (i32) -> i32
// CHECK-LABEL:       func.call @flag(
// CHECK-SAME:            %[[FALSE]]) : (i1) -> ()
// CHECK-NEXT:        scf.yield %[[ARG1]] : i32
// CHECK-NEXT:      }
// CHECK-NEXT:      return %[[V0]] : i32
// CHECK-NEXT:    }
    func.call @flag(%c) : (i1) -> ()
  }
  return %a : i32
}

// CHECK-LABEL:   func.func @negation_swaps_branches(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1, %[[ARG1:[^ ]+]]: i1, %[[ARG2:[^ ]+]]: i1) {
// CHECK-NEXT:      scf.if %[[ARG0]] {
func.func @negation_swaps_branches(%c: i1, %d: i1, %e: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
// CHECK-LABEL:       func.call @flag(
// CHECK-SAME:            %[[ARG2]]) : (i1) -> ()
// CHECK-NEXT:      } else {
// CHECK-LABEL:       func.call @flag(
// CHECK-SAME:            %[[ARG1]]) : (i1) -> ()
// CHECK-NEXT:      }
// CHECK-NEXT:      return
// CHECK-NEXT:    }
    func.call @flag(%d) : (i1) -> ()
  } else {
    func.call @flag(%e) : (i1) -> ()
  }
  return
}

// CHECK-LABEL:   func.func @nested_ifs_combine(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1, %[[ARG1:[^ ]+]]: i1, %[[ARG2:[^ ]+]]: i32) -> i32 {
// CHECK-NEXT:      %[[V0:.*]] = arith.andi %[[ARG0]], %[[ARG1]] : i1
// CHECK-NEXT:      %[[V1:.*]] = scf.if %[[V0]] -> (i32) {
// CHECK-NEXT:        %[[V2:.*]] = func.call @next(%[[ARG2]]) : (i32) -> i32
// CHECK-NEXT:        scf.yield %[[V2]] : i32
// CHECK-NEXT:      } else {
// CHECK-NEXT:        scf.yield %[[ARG2]] : i32
// CHECK-NEXT:      }
// CHECK-NEXT:      return %[[V1]] : i32
// CHECK-NEXT:    }
func.func @nested_ifs_combine(%c: i1, %d: i1, %x: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %s = scf.if %d -> i32 {
      %n = func.call @next(%x) : (i32) -> i32
      scf.yield %n : i32
    } else {
      scf.yield %x : i32
    }
    scf.yield %s : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}

// CHECK-LABEL:   func.func @switch_results_are_shared(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index, %[[ARG1:[^ ]+]]: i32) -> (i32, i32, i32) {
// CHECK-NEXT:      %[[V0:.*]] = scf.index_switch %[[ARG0]] -> i32
// CHECK-NEXT:      case 1 {
// CHECK-NEXT:        %[[V1:.*]] = func.call @next(%[[ARG1]]) : (i32) -> i32
// CHECK-NEXT:        scf.yield %[[V1]] : i32
// CHECK-NEXT:      }
// CHECK-NEXT:      default {
// CHECK-NEXT:        scf.yield %[[ARG1]] : i32
// CHECK-NEXT:      }
// CHECK-NEXT:      return %[[V0]], %[[ARG1]], %[[V0]] : i32, i32, i32
// CHECK-NEXT:    }
func.func @switch_results_are_shared(%i: index, %x: i32) -> (i32, i32, i32) {
  %r:3 = scf.index_switch %i -> i32, i32, i32
  case 1 {
    %n = func.call @next(%x) : (i32) -> i32
    scf.yield %n, %x, %n : i32, i32, i32
  }
  default { scf.yield %x, %x, %x : i32, i32, i32 }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

// CHECK-LABEL:   func.func @regions_are_inlined_unless_marked(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1, %[[ARG1:[^ ]+]]: i32) -> i32 {
// CHECK-NEXT:      cf.cond_br %[[ARG0]], ^[[BB1:[^ ]+]], ^[[BB2:[^ ]+]](%[[ARG1]] : i32)
// CHECK-NEXT:    ^[[BB1]]:
// CHECK-NEXT:      %[[V0:.*]] = call @next(%[[ARG1]]) : (i32) -> i32
// CHECK-NEXT:      cf.br ^[[BB2]](%[[V0]] : i32)
// CHECK-NEXT:    ^[[BB2]](%[[V1:[^ ]+]]: i32):
// CHECK-NEXT:      %[[V2:.*]] = scf.execute_region -> i32 no_inline {
// CHECK-NEXT:        %[[V3:.*]] = func.call @next(%[[V1]]) : (i32) -> i32
// CHECK-NEXT:        scf.yield %[[V3]] : i32
// CHECK-NEXT:      }
// CHECK-NEXT:      return %[[V2]] : i32
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @regions_are_inlined_unless_marked(%c: i1, %x: i32) -> i32 {
  %a = scf.execute_region -> i32 {
    cf.cond_br %c, ^work, ^skip
  ^work:
    %n = func.call @next(%x) : (i32) -> i32
    scf.yield %n : i32
  ^skip:
    scf.yield %x : i32
  }
  %b:2 = scf.execute_region -> (i32, i32) no_inline {
    %n = scf.execute_region -> i32 {
      %m = func.call @next(%a) : (i32) -> i32
      scf.yield %m : i32
    }
    scf.yield %x, %n : i32, i32
  }
  return %b#1 : i32
}
