// RUN: passopt %s --allow-unregistered-dialect --canonicalize | FileCheck %s
// RUN: passopt %s --allow-unregistered-dialect --remove-dead-values --optimize | FileCheck %s

// CHECK-LABEL: @own_result
// CHECK: %[[T:.*]] = tensor.insert_slice %arg0 into %[[T]]
// CHECK: %[[I:.*]] = affine.apply #{{.*}}(%[[I]])
// CHECK: %[[L:.*]] = scf.for {{.*}} = %[[L]])
func.func @own_result(%t: tensor<2xi8>, %n: index) {
  "some.graph"() ({
    %a = tensor.insert_slice %t into %a[0] [2] [1] : tensor<2xi8> into tensor<4xi8>
    %b = affine.apply affine_map<(d0) -> (d0 * 2 + 1)>(%b)
    %c = scf.for %i = %n to %n step %n iter_args(%x = %c) -> i8 {
      scf.yield %x : i8
    }
    "some.end"(%a, %b, %c) : (tensor<4xi8>, index, i8) -> ()
  }) : () -> ()
  return
}

// CHECK-LABEL: @each_others_result
// CHECK-COUNT-2: vector.insert
// CHECK: vector.extract
func.func @each_others_result(%x: i8) {
  "some.graph"() ({
    %a = vector.insert %x, %b[0] : i8 into vector<4xi8>
    %b = vector.insert %x, %a[1] : i8 into vector<4xi8>
    %c = vector.extract %b[2] : i8 from vector<4xi8>
    "some.end"(%c) : (i8) -> ()
  }) : () -> ()
  return
}

// CHECK-LABEL: @through_an_unknown_op
// CHECK: %[[R:.*]] = "some.register"(%[[R]])
func.func @through_an_unknown_op() {
  "some.graph"() ({
    %zero = arith.constant 0 : i8
    %next = arith.addi %now, %zero : i8
    %now = "some.register"(%next) : (i8) -> i8
    "some.end"(%now) : (i8) -> ()
  }) : () -> ()
  return
}
