// RUN: passopt %s --pass-pipeline='builtin.module(func.func(cse))' --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: @commutative_operands_in_any_order(
// CHECK-NEXT:    %[[SUM:.*]] = arith.addi %arg0, %arg1
// CHECK-NEXT:    %[[A:.*]] = arith.subi %arg0, %arg1
// CHECK-NEXT:    %[[B:.*]] = arith.subi %arg1, %arg0
// CHECK-NEXT:    return %[[SUM]], %[[SUM]], %[[A]], %[[B]]
func.func @commutative_operands_in_any_order(%x: i8, %y: i8) -> (i8, i8, i8, i8) {
  %0 = arith.addi %x, %y : i8
  %1 = arith.addi %y, %x : i8
  %2 = arith.subi %x, %y : i8
  %3 = arith.subi %y, %x : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// CHECK-LABEL: @flags_and_attributes_tell_ops_apart(
// CHECK:         return %0, %1, %2
func.func @flags_and_attributes_tell_ops_apart(%x: i8) -> (i8, i8, i8) {
  %0 = arith.addi %x, %x : i8
  %1 = arith.addi %x, %x overflow<nsw> : i8
  %2 = arith.addi %x, %x {mine} : i8
  return %0, %1, %2 : i8, i8, i8
}

// CHECK-LABEL: @only_a_dominating_op_is_reused(
// CHECK-NEXT:    %[[TOP:.*]] = arith.muli
// CHECK:       ^bb1:
// CHECK-NEXT:    arith.xori %[[TOP]], %arg1
// CHECK:       ^bb2:
// CHECK-NEXT:    arith.xori %[[TOP]], %arg1
func.func @only_a_dominating_op_is_reused(%c: i1, %x: i8) -> i8 {
  %top = arith.muli %x, %x : i8
  "demo.use"(%top) : (i8) -> ()
  cf.cond_br %c, ^left, ^right
^left:
  %0 = arith.muli %x, %x : i8
  %1 = arith.xori %0, %x : i8
  return %1 : i8
^right:
  %2 = arith.xori %top, %x : i8
  return %2 : i8
}

// CHECK-LABEL: @a_region_sees_out_but_nothing_sees_in(
// CHECK-NEXT:    %[[ONE:.*]] = arith.constant 1
// CHECK-NEXT:    scf.if
// CHECK-NEXT:      %[[TWO:.*]] = arith.constant 2
// CHECK-NEXT:      "demo.use"(%[[ONE]], %[[TWO]])
// CHECK-NEXT:    }
// CHECK-NEXT:    arith.constant 2
func.func @a_region_sees_out_but_nothing_sees_in(%c: i1) -> (i8, i8) {
  %one = arith.constant 1 : i8
  scf.if %c {
    %0 = arith.constant 1 : i8
    %1 = arith.constant 2 : i8
    "demo.use"(%0, %1) : (i8, i8) -> ()
  }
  %two = arith.constant 2 : i8
  return %one, %two : i8, i8
}

// CHECK-LABEL: @an_unknown_op_may_be_isolated(
// CHECK-NEXT:    arith.constant 1
// CHECK-NEXT:    "demo.box"
// CHECK-NEXT:      arith.constant 1
func.func @an_unknown_op_may_be_isolated() -> i8 {
  %one = arith.constant 1 : i8
  "demo.box"() ({
    %0 = arith.constant 1 : i8
    "demo.use"(%0) : (i8) -> ()
  }) : () -> ()
  return %one : i8
}

// CHECK-LABEL: @loops_with_equivalent_bodies(
// CHECK-NEXT:    %[[A:.*]] = scf.for
// CHECK:         %[[B:.*]] = scf.for
// CHECK-NOT:     scf.for
// CHECK:         return %[[A]], %[[A]], %[[B]]
func.func @loops_with_equivalent_bodies(%n: index) -> (index, index, index) {
  %0 = scf.for %i = %n to %n step %n iter_args(%s = %n) -> index {
    %t = arith.addi %s, %i : index
    scf.yield %t : index
  }
  %1 = scf.for %i = %n to %n step %n iter_args(%s = %n) -> index {
    %t = arith.addi %s, %i : index
    scf.yield %t : index
  }
  %2 = scf.for %i = %n to %n step %n iter_args(%s = %n) -> index {
    %t = arith.addi %s, %s : index
    scf.yield %t : index
  }
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: @loads_merge_until_something_may_write(
// CHECK:         return %0, %0, %1, %2
func.func @loads_merge_until_something_may_write(%m: memref<i8>, %c: i1) -> (i8, i8, i8, i8) {
  %0 = memref.load %m[] : memref<i8>
  %1 = memref.load %m[] : memref<i8>
  scf.if %c {
    memref.store %0, %m[] : memref<i8>
  }
  %2 = memref.load %m[] : memref<i8>
  "demo.unknown"() : () -> ()
  %3 = memref.load %m[] : memref<i8>
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// CHECK-LABEL: @loads_do_not_merge_across_blocks(
// CHECK-COUNT-2: memref.load
func.func @loads_do_not_merge_across_blocks(%m: memref<i8>) {
  %0 = memref.load %m[] : memref<i8>
  "demo.use"(%m) : (memref<i8>) -> ()
  cf.br ^loop
^loop:
  %1 = memref.load %m[] : memref<i8>
  "demo.use"(%m, %0, %1) : (memref<i8>, i8, i8) -> ()
  cf.br ^loop
}

// CHECK-LABEL: @regions_that_read_stay_apart(
// CHECK:         return %0, %1
func.func @regions_that_read_stay_apart(%m: memref<i8>) -> (i8, i8) {
  %0 = scf.execute_region -> i8 {
    %v = memref.load %m[] : memref<i8>
    scf.yield %v : i8
  }
  %1 = scf.execute_region -> i8 {
    %v = memref.load %m[] : memref<i8>
    scf.yield %v : i8
  }
  return %0, %1 : i8, i8
}

// CHECK-LABEL: @allocations_stay_distinct(
// CHECK:         return %alloc, %alloc_0
func.func @allocations_stay_distinct() -> (memref<i8>, memref<i8>) {
  %0 = memref.alloc() : memref<i8>
  %1 = memref.alloc() : memref<i8>
  return %0, %1 : memref<i8>, memref<i8>
}

// CHECK-LABEL: @unused_ops_go_unless_they_have_effects(
// CHECK-NEXT:    memref.atomic_rmw
// CHECK-NEXT:    return
func.func @unused_ops_go_unless_they_have_effects(%m: memref<i8>, %x: i8) {
  %0 = arith.divsi %x, %x : i8
  %1 = memref.load %m[] : memref<i8>
  %2 = memref.alloc() : memref<i8>
  %3 = memref.atomic_rmw addi %x, %m[] : (i8, memref<i8>) -> i8
  return
}

// CHECK-LABEL: @a_graph_region_may_use_a_value_first(
// CHECK:         "demo.use"(%[[K:[a-z0-9_]+]], %[[K]])
// CHECK-NEXT:    %[[K]] = arith.constant 3
// CHECK-NEXT:    })
func.func @a_graph_region_may_use_a_value_first() {
  "demo.graph"() ({
    "demo.use"(%0, %1) : (i8, i8) -> ()
    %0 = arith.constant 3 : i8
    %1 = arith.constant 3 : i8
  }) : () -> ()
  return
}
