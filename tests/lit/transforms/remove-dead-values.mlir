// RUN: passopt %s --split-input-file --remove-dead-values | FileCheck %s
// RUN: passopt %s --split-input-file --remove-dead-values=canonicalize=false | FileCheck %s --check-prefix=PLAIN

// CHECK:      func.func private @callee(%[[B:.*]]: i32 {my.second}) -> i32 {
// CHECK-NEXT:   return %[[B]] : i32
// CHECK:      func.func @caller(%{{.*}}: i32, %[[Y:.*]]: i32) -> i32 {
// CHECK-NEXT:   %[[R:.*]] = call @callee(%[[Y]]) : (i32) -> i32
// CHECK-NEXT:   return %[[R]]
func.func private @callee(%a: i32 {my.first}, %b: i32 {my.second}) -> (i32, i32) {
  %square = arith.muli %a, %a : i32
  return %square, %b : i32, i32
}
func.func @caller(%x: i32, %y: i32) -> i32 {
  %sum = arith.addi %x, %y : i32
  %r:2 = call @callee(%sum, %y) : (i32, i32) -> (i32, i32)
  return %r#1 : i32
}

// -----
// Others may call these, so their signatures stay, and so do the arguments at our calls.
// CHECK:      func.func @public(%{{.*}}: i32)
// CHECK:      func.func private @address_taken(%{{.*}}: i32)
// CHECK:        %[[SUM:.*]] = arith.addi
// CHECK-NEXT:   call @public(%[[SUM]])
func.func @public(%unused: i32) {
  return
}
func.func private @address_taken(%unused: i32) {
  return
}
func.func @caller(%x: i32) -> ((i32) -> ()) {
  %sum = arith.addi %x, %x : i32
  call @public(%sum) : (i32) -> ()
  %f = func.constant @address_taken : (i32) -> ()
  return %f : (i32) -> ()
}

// -----
// CHECK-LABEL: @value_that_only_feeds_itself
// CHECK:         scf.for {{.*}} -> (i32) {
// CHECK-NOT:     arith.muli
// PLAIN-LABEL: @value_that_only_feeds_itself
// PLAIN:         scf.for {{.*}} -> (i32, i32) {
// PLAIN-NEXT:      %[[SUM:.*]] = arith.addi
// PLAIN-NEXT:      %[[POISON:.*]] = ub.poison : i32
// PLAIN-NEXT:      scf.yield %[[SUM]], %[[POISON]]
func.func @value_that_only_feeds_itself(%lo: index, %hi: index, %x: i32) -> i32 {
  %r:2 = scf.for %i = %lo to %hi step %hi iter_args(%a = %x, %b = %x) -> (i32, i32) {
    %sum = arith.addi %a, %x : i32
    %product = arith.muli %b, %sum : i32
    scf.yield %sum, %product : i32, i32
  }
  return %r#0 : i32
}

// -----
// One branch passes a value that is live for another reason, and the other a dead one.
// CHECK-LABEL: @branches_disagree(
// CHECK-SAME:    %[[C:.*]]: i1, %[[X:.*]]: i32
// CHECK-NEXT:    cf.cond_br %[[C]], ^bb2, ^bb1
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    cf.br ^bb2
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    return %[[X]]
func.func @branches_disagree(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^end(%x : i32), ^work
^work:
  %y = arith.muli %x, %x : i32
  cf.br ^end(%y : i32)
^end(%unused: i32):
  return %x : i32
}

// -----
// CHECK-LABEL: func.func private @never_called() {
// CHECK-NEXT:    %[[POISON:.*]] = ub.poison : i32
// CHECK-NEXT:    call @use(%[[POISON]])
// CHECK-NEXT:    ub.unreachable
func.func private @use(i32)
func.func private @never_called(%c: i1, %x: i32) {
  call @use(%x) : (i32) -> ()
  cf.cond_br %c, ^end, ^end
^end:
  return
}

// -----
// CHECK-LABEL: @loop_that_only_reads
// CHECK-NEXT:    return
// PLAIN-LABEL: @loop_that_only_reads
// PLAIN-NEXT:    return
func.func @loop_that_only_reads(%m: memref<i1>) {
  scf.while : () -> () {
    %go = memref.load %m[] : memref<i1>
    scf.condition(%go)
  } do {
    scf.yield
  }
  return
}
