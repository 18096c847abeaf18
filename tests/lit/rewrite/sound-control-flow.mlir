// Each function is one that mlir-opt 22 miscompiles.
// RUN: passopt %s --canonicalize | FileCheck %s

func.func private @use(i8)
func.func private @ready() -> i1
func.func private @read() -> i8

// The distance, 255, does not fit the type.
// CHECK-LABEL: @long_narrow_loop
// CHECK:         scf.for
func.func @long_narrow_loop() {
  %lo = arith.constant -128 : i8
  %hi = arith.constant 127 : i8
  %one = arith.constant 1 : i8
  scf.for %i = %lo to %hi step %one : i8 {
    func.call @use(%i) : (i8) -> ()
  }
  return
}

// The step is 200, not -56, so the body runs once.
// CHECK-LABEL: @unsigned_step_with_its_top_bit_set
// CHECK-NEXT:    %[[TEN:.*]] = arith.constant 10
// CHECK-NEXT:    call @use(%[[TEN]])
// CHECK-NEXT:    return
func.func @unsigned_step_with_its_top_bit_set() {
  %lo = arith.constant 10 : i8
  %hi = arith.constant 150 : i8
  %step = arith.constant 200 : i8
  scf.for unsigned %i = %lo to %hi step %step : i8 {
    func.call @use(%i) : (i8) -> ()
  }
  return
}

// CHECK-LABEL: @guarded_result_forwarded_twice(
// CHECK-SAME:    %[[MISS:.*]]: i8
// CHECK:       } do {
// CHECK-NEXT:    %[[HIT:.*]] = func.call @read()
// CHECK-NEXT:    func.call @use(%[[HIT]])
// CHECK-NEXT:    func.call @use(%[[HIT]])
// CHECK:       return %[[MISS]]
func.func @guarded_result_forwarded_twice(%miss: i8) -> i8 {
  %r:2 = scf.while : () -> (i8, i8) {
    %go = func.call @ready() : () -> i1
    %v = scf.if %go -> i8 {
      %hit = func.call @read() : () -> i8
      scf.yield %hit : i8
    } else {
      scf.yield %miss : i8
    }
    scf.condition(%go) %v, %v : i8, i8
  } do {
  ^bb0(%a: i8, %b: i8):
    func.call @use(%a) : (i8) -> ()
    func.call @use(%b) : (i8) -> ()
    scf.yield
  }
  return %r#1 : i8
}

// For a large %n the inner condition is poison, and so would be an `andi` with it.
// CHECK-LABEL: @outer_condition_guards_poison
// CHECK:         %[[BOTH:.*]] = arith.select %{{.*}}, %{{.*}}, %false
// CHECK-NEXT:    scf.if %[[BOTH]]
func.func @outer_condition_guards_poison(%x: i8, %n: i8) {
  %width = arith.constant 8 : i8
  %in_range = arith.cmpi ult, %n, %width : i8
  %shifted = arith.shrui %x, %n : i8
  %bit = arith.trunci %shifted : i8 to i1
  scf.if %in_range {
    scf.if %bit {
      func.call @use(%x) : (i8) -> ()
    }
  }
  return
}

// CHECK-LABEL: @carried_tensor_grows
// CHECK:         scf.for {{.*}} -> (tensor<?xi8>)
func.func @carried_tensor_grows(%t: tensor<1xi8>, %lo: index, %hi: index) -> tensor<?xi8> {
  %loose = tensor.cast %t : tensor<1xi8> to tensor<?xi8>
  %r = scf.for %i = %lo to %hi step %hi iter_args(%a = %loose) -> tensor<?xi8> {
    %b = tensor.concat dim(0) %a, %a : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
    scf.yield %b : tensor<?xi8>
  }
  return %r : tensor<?xi8>
}

// CHECK-LABEL: @only_thread_writes_out_of_order(
// CHECK-SAME:    %[[T:[^:]*]]: tensor<4xi8>, %[[U:[^:]*]]: tensor<4xi8>
// CHECK-NEXT:    %[[SECOND:.*]] = tensor.insert_slice %{{.*}} into %[[U]][1]
// CHECK-NEXT:    %[[FIRST:.*]] = tensor.insert_slice %{{.*}} into %[[T]][0]
// CHECK-NEXT:    return %[[FIRST]], %[[SECOND]]
func.func @only_thread_writes_out_of_order(%t: tensor<4xi8>, %u: tensor<4xi8>, %s: tensor<1xi8>) -> (tensor<4xi8>, tensor<4xi8>) {
  %r:2 = scf.forall (%i) in (1) shared_outs(%a = %t, %b = %u) -> (tensor<4xi8>, tensor<4xi8>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %b[1] [1] [1] : tensor<1xi8> into tensor<4xi8>
      tensor.parallel_insert_slice %s into %a[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
    }
  }
  return %r#0, %r#1 : tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: @threads_write_out_of_order
// CHECK:         shared_outs(%[[A:[^ ]*]] = %arg0, %[[B:[^ ]*]] = %arg1)
// CHECK:           tensor.parallel_insert_slice %arg2 into %[[B]]
// CHECK-NEXT:      tensor.parallel_insert_slice %arg3 into %[[A]]
func.func @threads_write_out_of_order(%t: tensor<4xi8>, %u: tensor<4xi8>, %s: tensor<1xi8>, %z: tensor<1xi8>) -> (tensor<?xi8>, tensor<4xi8>) {
  %loose = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %r:2 = scf.forall (%i) in (4) shared_outs(%a = %loose, %b = %u) -> (tensor<?xi8>, tensor<4xi8>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %b[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
      tensor.parallel_insert_slice %z into %a[%i] [1] [1] : tensor<1xi8> into tensor<?xi8>
    }
  }
  return %r#0, %r#1 : tensor<?xi8>, tensor<4xi8>
}
