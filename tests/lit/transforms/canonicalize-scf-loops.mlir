// RUN: passopt %s --canonicalize | FileCheck %s

// CHECK:       module {
// CHECK-LABEL:   func.func private @next(i32) -> i32
func.func private @next(i32) -> i32
// CHECK-LABEL:   func.func private @at(index, index)
func.func private @at(index, index)
// CHECK-LABEL:   func.func private @flag(i1)
func.func private @flag(i1)

// CHECK-LABEL:   func.func @none_and_one_iteration(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index, %[[ARG1:[^ ]+]]: i32) -> i32 {
// CHECK-NEXT:      %[[V0:.*]] = call @next(%[[ARG1]]) : (i32) -> i32
// CHECK-NEXT:      return %[[V0]] : i32
// CHECK-NEXT:    }
func.func @none_and_one_iteration(%n: index, %x: i32) -> i32 {
  %one = arith.constant 1 : index
  %end = arith.addi %n, %one overflow<nsw> : index
  scf.for %i = %n to %n step %one {
    func.call @at(%i, %i) : (index, index) -> ()
  }
  %r = scf.for %i = %n to %end step %one iter_args(%a = %x) -> i32 {
    %b = func.call @next(%a) : (i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}

// CHECK-LABEL:   func.func @invariant_equal_and_unused_values(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index, %[[ARG1:[^ ]+]]: index, %[[ARG2:[^ ]+]]: i32) -> (i32, i32) {
// CHECK-NEXT:      %[[V0:.*]] = scf.for %[[ARG3:[^ ]+]] = %[[ARG0]] to %[[ARG1]] step %[[ARG1]] iter_args(%[[ARG4:[^ ]+]] = %[[ARG2]]) -> (i32) {
// CHECK-NEXT:        %[[V1:.*]] = arith.addi %[[ARG2]], %[[ARG4]] : i32
// CHECK-NEXT:        %[[V2:.*]] = func.call @next(%[[V1]]) : (i32) -> i32
// CHECK-NEXT:        scf.yield %[[V2]] : i32
// CHECK-NEXT:      }
// CHECK-NEXT:      return %[[ARG2]], %[[V0]] : i32, i32
// CHECK-NEXT:    }
func.func @invariant_equal_and_unused_values(%lo: index, %hi: index, %x: i32) -> (i32, i32) {
  %r:4 = scf.for %i = %lo to %hi step %hi iter_args(%a = %x, %b = %x, %c = %x, %d = %x) -> (i32, i32, i32, i32) {
    %sum = arith.addi %a, %c : i32
    %n = func.call @next(%sum) : (i32) -> i32
    scf.yield %a, %n, %n, %sum : i32, i32, i32, i32
  }
  return %r#0, %r#2 : i32, i32
}

// CHECK-LABEL:   func.func @for_carries_the_exact_type(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<4xi32>, %[[ARG1:[^ ]+]]: index, %[[ARG2:[^ ]+]]: index, %[[ARG3:[^ ]+]]: i32) -> tensor<?xi32> {
// CHECK-NEXT:      %[[V0:.*]] = scf.for %[[ARG4:[^ ]+]] = %[[ARG1]] to %[[ARG2]] step %[[ARG2]] iter_args(%[[ARG5:[^ ]+]] = %[[ARG0]]) -> (tensor<4xi32>) {
// CHECK-NEXT:        %[[INSERTED:.*]] = tensor.insert %[[ARG3]] into %[[ARG5]][%[[ARG4]]] : tensor<4xi32>
// CHECK-NEXT:        scf.yield %[[INSERTED]] : tensor<4xi32>
// CHECK-NEXT:      } {kept}
// CHECK-NEXT:      %[[CAST:.*]] = tensor.cast %[[V0]] : tensor<4xi32> to tensor<?xi32>
// CHECK-NEXT:      return %[[CAST]] : tensor<?xi32>
// CHECK-NEXT:    }
func.func @for_carries_the_exact_type(%t: tensor<4xi32>, %lo: index, %hi: index, %x: i32) -> tensor<?xi32> {
  %loose = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %r = scf.for %i = %lo to %hi step %hi iter_args(%a = %loose) -> tensor<?xi32> {
    %b = tensor.insert %x into %a[%i] : tensor<?xi32>
    scf.yield %b : tensor<?xi32>
  } {kept}
  return %r : tensor<?xi32>
}

// CHECK-LABEL:   func.func @while_body_knows_its_condition(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i32, %[[ARG1:[^ ]+]]: i32) {
// CHECK-NEXT:      %[[TRUE:.*]] = arith.constant true
// CHECK-NEXT:      %[[FALSE:.*]] = arith.constant false
// CHECK-NEXT:      %[[V0:.*]] = scf.while (%[[ARG2:[^ ]+]] = %[[ARG0]]) : (i32) -> i32 {
// CHECK-NEXT:        %[[V1:.*]] = arith.cmpi slt, %[[ARG2]], %[[ARG1]] : i32
// CHECK-NEXT:        scf.condition(%[[V1]]) %[[ARG2]] : i32
// CHECK-NEXT:      } do {
// CHECK-NEXT:      ^[[BB0:[^ ]+]](%[[ARG2:[^ ]+]]: i32):
func.func @while_body_knows_its_condition(%x: i32, %limit: i32) {
  scf.while (%a = %x) : (i32) -> (i32, i1) {
    %less = arith.cmpi slt, %a, %limit : i32
    scf.condition(%less) %a, %less : i32, i1
  } do {
  ^bb0(%b: i32, %copy: i1):
    %more = arith.cmpi sge, %b, %limit : i32
// CHECK-LABEL:       func.call @flag(
// CHECK-SAME:            %[[TRUE]]) : (i1) -> ()
// CHECK-LABEL:       func.call @flag(
// CHECK-SAME:            %[[FALSE]]) : (i1) -> ()
// CHECK-NEXT:        %[[V1:.*]] = func.call @next(%[[ARG2]]) : (i32) -> i32
// CHECK-NEXT:        scf.yield %[[V1]] : i32
// CHECK-NEXT:      }
// CHECK-NEXT:      return
// CHECK-NEXT:    }
    func.call @flag(%copy) : (i1) -> ()
    func.call @flag(%more) : (i1) -> ()
    %n = func.call @next(%b) : (i32) -> i32
    scf.yield %n : i32
  }
  return
}

// CHECK-LABEL:   func.func @while_forwards_in_order(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i32, %[[ARG1:[^ ]+]]: i1) -> (i1, i32) {
// CHECK-NEXT:      %[[V0:[^ ]+]]:2 = scf.while (%[[ARG2:[^ ]+]] = %[[ARG0]], %[[ARG3:[^ ]+]] = %[[ARG1]]) : (i32, i1) -> (i32, i1) {
// CHECK-NEXT:        scf.condition(%[[ARG1]]) %[[ARG2]], %[[ARG3]] : i32, i1
// CHECK-NEXT:      } do {
// CHECK-NEXT:      ^[[BB0:[^ ]+]](%[[ARG2:[^ ]+]]: i32, %[[ARG3:[^ ]+]]: i1):
// CHECK-NEXT:        %[[V1:.*]] = func.call @next(%[[ARG2]]) : (i32) -> i32
// CHECK-NEXT:        %[[V2:.*]] = arith.cmpi eq, %[[V1]], %[[ARG2]] : i32
// CHECK-NEXT:        scf.yield %[[V1]], %[[V2]] : i32, i1
// CHECK-NEXT:      }
// CHECK-NEXT:      return %[[V0]]#1, %[[V0]]#0 : i1, i32
// CHECK-NEXT:    }
func.func @while_forwards_in_order(%x: i32, %c: i1) -> (i1, i32) {
  %r:2 = scf.while (%a = %x, %go = %c) : (i32, i1) -> (i1, i32) {
    scf.condition(%c) %go, %a : i1, i32
  } do {
  ^bb0(%g: i1, %b: i32):
    %n = func.call @next(%b) : (i32) -> i32
    %h = arith.cmpi eq, %n, %b : i32
    scf.yield %n, %h : i32, i1
  }
  return %r#0, %r#1 : i1, i32
}

// CHECK-LABEL:   func.func @parallel_loops_lose_unit_dimensions_and_merge(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index) {
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT:      scf.parallel (%[[ARG1:[^ ]+]], %[[ARG2:[^ ]+]]) = (%[[C0]], %[[C0]]) to (%[[ARG0]], %[[ARG0]]) step (%[[C1]], %[[C1]]) {
func.func @parallel_loops_lose_unit_dimensions_and_merge(%n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.parallel (%i, %unit) = (%zero, %zero) to (%n, %one) step (%one, %one) {
    scf.parallel (%j) = (%unit) to (%n) step (%one) {
// CHECK-LABEL:       func.call @at(
// CHECK-SAME:            %[[ARG1]], %[[ARG2]]) : (index, index) -> ()
// CHECK-NEXT:        scf.reduce
// CHECK-NEXT:      }
// CHECK-NEXT:      return
// CHECK-NEXT:    }
      func.call @at(%i, %j) : (index, index) -> ()
    }
  }
  return
}

// CHECK-LABEL:   func.func @one_iteration_is_reduced_in_place(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i32, %[[ARG1]]: i32) -> i32 {
// CHECK-NEXT:      %[[V0:.*]] = arith.subi %[[ARG0]], %[[ARG1]] : i32
// CHECK-NEXT:      return %[[V0]] : i32
// CHECK-NEXT:    }
func.func @one_iteration_is_reduced_in_place(%init: i32, %x: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %r = scf.parallel (%i) = (%zero) to (%one) step (%one) init (%init) -> i32 {
    scf.reduce(%x : i32) {
    ^bb0(%a: i32, %b: i32):
      %c = arith.subi %a, %b : i32
      scf.reduce.return %c : i32
    }
  }
  return %r : i32
}

// CHECK-LABEL:   func.func @forall_shares_only_what_it_must(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<4xi8>, %[[ARG1:[^ ]+]]: tensor<?xi8>, %[[ARG2]]: tensor<1xi8>) -> (tensor<?xi8>, index, tensor<?xi8>) {
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[V0:.*]] = scf.forall (%[[ARG3:[^ ]+]]) in (4) shared_outs(%[[ARG4:[^ ]+]] = %[[ARG0]]) -> (tensor<4xi8>) {
// CHECK-NEXT:        scf.forall.in_parallel {
// CHECK-NEXT:          tensor.parallel_insert_slice %[[ARG2]] into %[[ARG4]][%[[ARG3]]] [1] [1] : tensor<1xi8> into tensor<4xi8>
// CHECK-NEXT:        }
// CHECK-NEXT:      }
// CHECK-NEXT:      %[[CAST:.*]] = tensor.cast %[[V0]] : tensor<4xi8> to tensor<?xi8>
// CHECK-NEXT:      %[[DIM:.*]] = tensor.dim %[[ARG1]], %[[C0]] : tensor<?xi8>
// CHECK-NEXT:      return %[[CAST]], %[[DIM]], %[[ARG1]] : tensor<?xi8>, index, tensor<?xi8>
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @forall_shares_only_what_it_must(%t: tensor<4xi8>, %u: tensor<?xi8>, %s: tensor<1xi8>) -> (tensor<?xi8>, index, tensor<?xi8>) {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %loose = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %r:3 = scf.forall (%i, %unit) in (%four, 1) shared_outs(%a = %loose, %b = %u, %c = %u) -> (tensor<?xi8>, tensor<?xi8>, tensor<?xi8>) {
    %k = arith.addi %i, %unit : index
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %a[%k] [1] [1] : tensor<1xi8> into tensor<?xi8>
      tensor.parallel_insert_slice %s into %b[%k] [1] [1] : tensor<1xi8> into tensor<?xi8>
    }
  }
  %size = tensor.dim %r#1, %zero : tensor<?xi8>
  return %r#0, %size, %r#2 : tensor<?xi8>, index, tensor<?xi8>
}
