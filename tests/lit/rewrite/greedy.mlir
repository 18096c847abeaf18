// RUN: passopt %s --allow-unregistered-dialect --canonicalize | FileCheck %s

// CHECK:       module {
// CHECK-LABEL:   func.func @constants_are_shared_and_hoisted(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1) {
// CHECK-NEXT:      %[[C2_I8:.*]] = arith.constant 2 : i8
// CHECK-NEXT:      %[[C1_I8:.*]] = arith.constant 1 : i8
// CHECK-NEXT:      "t.use"() : () -> ()
// CHECK-NEXT:      scf.if %[[ARG0]] {
// CHECK-NEXT:        "t.use"(%[[C1_I8]], %[[C1_I8]], %[[C2_I8]]) : (i8, i8, i8) -> ()
// CHECK-NEXT:      }
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @constants_are_shared_and_hoisted(%c: i1) {
  "t.use"() : () -> ()
  %a = arith.constant 1 : i8
  scf.if %c {
    %b = arith.constant 1 : i8
    %d = arith.constant 2 : i8
    "t.use"(%a, %b, %d) : (i8, i8, i8) -> ()
  }
  return
}

// CHECK-LABEL:   func.func @constants_stay_inside_unknown_ops() {
// CHECK-NEXT:      "t.region"() ({
// CHECK-NEXT:        %[[C1_I8:.*]] = arith.constant 1 : i8
// CHECK-NEXT:        "t.use"() : () -> ()
// CHECK-NEXT:        "t.use"(%[[C1_I8]]) : (i8) -> ()
// CHECK-NEXT:      }) : () -> ()
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @constants_stay_inside_unknown_ops() {
  "t.region"() ({
    "t.use"() : () -> ()
    %a = arith.constant 1 : i8
    "t.use"(%a) : (i8) -> ()
  }) : () -> ()
  return
}

// CHECK-LABEL:   func.func @a_dead_cycle_of_arguments_goes(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1, %[[ARG1:[^ ]+]]: i8) {
// CHECK-NEXT:      cf.br ^[[BB1:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB1]]:
// CHECK-NEXT:      "t.use"() : () -> ()
// CHECK-NEXT:      cf.cond_br %[[ARG0]], ^[[BB1]], ^[[BB2:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB2]]:
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @a_dead_cycle_of_arguments_goes(%c: i1, %x: i8) {
  cf.br ^loop(%x : i8)
^loop(%carried: i8):
  "t.use"() : () -> ()
  %next = arith.muli %carried, %carried : i8
  cf.cond_br %c, ^loop(%next : i8), ^done
^done:
  return
}

// CHECK-LABEL:   func.func @unreachable_code_may_use_itself(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8) -> i8 {
// CHECK-NEXT:      return %[[ARG0]] : i8
// CHECK-NEXT:    }
func.func @unreachable_code_may_use_itself(%x: i8) -> i8 {
  return %x : i8
^dead:
  %zero = arith.constant 0 : i8
  %self = arith.addi %self, %zero : i8
  return %self : i8
}

// CHECK-LABEL:   func.func @casts_cancel(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8) -> i8 {
// CHECK-NEXT:      return %[[ARG0]] : i8
// CHECK-NEXT:    }
func.func @casts_cancel(%x: i8) -> i8 {
  %a:2 = builtin.unrealized_conversion_cast %x : i8 to i4, i4
  %b = builtin.unrealized_conversion_cast %a#0, %a#1 : i4, i4 to i8
  return %b : i8
}

// CHECK-LABEL:   func.func @a_known_callee_is_called_directly(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8) -> i8 {
// CHECK-NEXT:      %[[V0:.*]] = call @casts_cancel(%[[ARG0]]) : (i8) -> i8
// CHECK-NEXT:      return %[[V0]] : i8
// CHECK-NEXT:    }
func.func @a_known_callee_is_called_directly(%x: i8) -> i8 {
  %f = func.constant @casts_cancel : (i8) -> i8
  %y = func.call_indirect %f(%x) : (i8) -> i8
  return %y : i8
}

// CHECK-LABEL:   func.func @dense_constants_fold_by_element() -> (vector<2xi8>, tensor<2xf16>, vector<2xi1>) {
// CHECK-NEXT:      %[[CST:.*]] = arith.constant dense<[-56, 97]> : vector<2xi8>
// CHECK-NEXT:      %[[CST_0:.*]] = arith.constant dense<[3.332520e-01, 0x7E00]> : tensor<2xf16>
// CHECK-NEXT:      %[[CST_1:.*]] = arith.constant dense<false> : vector<2xi1>
// CHECK-NEXT:      return %[[CST]], %[[CST_0]], %[[CST_1]] : vector<2xi8>, tensor<2xf16>, vector<2xi1>
// CHECK-NEXT:    }
func.func @dense_constants_fold_by_element() -> (vector<2xi8>, tensor<2xf16>, vector<2xi1>) {
  %a = arith.constant dense<[100, -3]> : vector<2xi8>
  %b = arith.constant dense<100> : vector<2xi8>
  %sum = arith.addi %a, %b : vector<2xi8>
  %f = arith.constant dense<[1.0, 0.0]> : tensor<2xf16>
  %g = arith.constant dense<[3.0, -0.0]> : tensor<2xf16>
  %quotient = arith.divf %f, %g : tensor<2xf16>
  %below = arith.cmpi ult, %a, %b : vector<2xi8>
  return %sum, %quotient, %below : vector<2xi8>, tensor<2xf16>, vector<2xi1>
}

// CHECK-LABEL:   func.func @wide_numbers_are_exact() -> (i200, f128) {
// CHECK-NEXT:      %[[C2535301200456458802993406410753_I200:.*]] = arith.constant 2535301200456458802993406410753 : i200
// CHECK-NEXT:      %[[CST:.*]] = arith.constant 0.333333333333333333333333333333333317 : f128
// CHECK-NEXT:      return %[[C2535301200456458802993406410753_I200]], %[[CST]] : i200, f128
// CHECK-NEXT:    }
func.func @wide_numbers_are_exact() -> (i200, f128) {
  %a = arith.constant 1267650600228229401496703205377 : i200
  %square = arith.muli %a, %a : i200
  %one = arith.constant 1.0 : f128
  %three = arith.constant 3.0 : f128
  %third = arith.divf %one, %three : f128
  return %square, %third : i200, f128
}

// CHECK-LABEL:   func.func @what_is_undefined_is_not_folded() -> (i8, i8, i8) {
// CHECK-NEXT:      %[[C_128_I8:.*]] = arith.constant -128 : i8
// CHECK-NEXT:      %[[C_1_I8:.*]] = arith.constant -1 : i8
// CHECK-NEXT:      %[[C0_I8:.*]] = arith.constant 0 : i8
// CHECK-NEXT:      %[[V0:.*]] = arith.divsi %[[C_128_I8]], %[[C_1_I8]] : i8
// CHECK-NEXT:      %[[V1:.*]] = arith.remui %[[C_128_I8]], %[[C0_I8]] : i8
// CHECK-NEXT:      %[[V2:.*]] = arith.shli %[[C_128_I8]], %[[C_1_I8]] : i8
// CHECK-NEXT:      return %[[V0]], %[[V1]], %[[V2]] : i8, i8, i8
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @what_is_undefined_is_not_folded() -> (i8, i8, i8) {
  %min = arith.constant -128 : i8
  %minus_one = arith.constant -1 : i8
  %zero = arith.constant 0 : i8
  %a = arith.divsi %min, %minus_one : i8
  %b = arith.remui %min, %zero : i8
  %c = arith.shli %min, %minus_one : i8
  return %a, %b, %c : i8, i8, i8
}
