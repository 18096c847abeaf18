// RUN: passopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect
// The rules of func, cf and scf.

func.func @f(%x: i32) -> i64 {
// expected-error @below {{type of return operand 0 ('i32') doesn't match function result type ('i64') in function @f}}
return %x : i32
}

// -----

// expected-error @below {{'func.func' op arguments may only have dialect attributes}}
func.func private @f(i8 {plain})

// -----

// expected-error @below {{'func.func' op type of entry block argument #0('i16') must match the type of the corresponding argument in}}
"func.func"() <{sym_name = "f", function_type = (i8) -> ()}> ({
^entry(%a: i16):
"func.return"() : () -> ()
}) : () -> ()

// -----

func.func @f() {
  // expected-error @below {{'func.call' op 'missing' does not reference a valid function}}
  func.call @missing() : () -> ()
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{'func.call' op incorrect number of operands for callee}}
  func.call @f(%x, %x) : (i32, i32) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{'func.constant' op reference to function with mismatched type}}
  %a = func.constant @f : (i8) -> ()
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{branch has 1 operands for successor #0, but target block has 0}}
  cf.br ^next(%x : i32)
  ^next:
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{type mismatch for bb argument #0 of successor #0}}
  cf.br ^next(%x : i32)
  ^next(%a: i64):
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{expects number of branch weights to match number of successors: 1 vs 2}}
  cf.cond_br %c weights([1]), ^next, ^next
  ^next:
  return
}

// -----

func.func @f(%c: i1, %x: i32) {
  // expected-error @below {{'scf.if' op must have an else block if defining values}}
  %a = scf.if %c -> i32 {
  scf.yield %x : i32
  }
  return
}

// -----

func.func @f(%c: i1, %x: i32, %y: i64) {
  // expected-error @below {{'scf.if' op along control flow edge from Operation scf.yield to parent: successor operand type #0 'i64'}}
  %a = scf.if %c -> i32 {
  scf.yield %x : i32
  } else {
  // expected-note @below {{region branch point}}
  scf.yield %y : i64
  }
  return
}

// -----

func.func @f(%x: i32, %y: i64, %i: index) {
  // expected-error @below {{'scf.for' op 0-th region iter_arg and 0-th yielded value have different type: 'i32' != 'i64'}}
  %a = scf.for %k = %i to %i step %i iter_args(%s = %x) -> i32 {
  scf.yield %y : i64
  }
  return
}

// -----

func.func @f(%x: i32, %i: index) {
  // expected-error @below {{'scf.for' op along control flow edge from Operation scf.yield to Region #0: region branch point has 0}}
  // expected-note @below {{region branch point}}
  %a = scf.for %k = %i to %i step %i iter_args(%s = %x) -> i32 {
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{'scf.while' op expects the 'before' region to terminate with 'scf.condition'}}
  scf.while : () -> () {
  // expected-note @below {{terminator here}}
  scf.yield
  } do {
  scf.yield
  }
  return
}

// -----

func.func @f(%c: i1, %y: i64) {
  // expected-error @below {{'scf.while' op along control flow edge from Operation scf.condition to parent: successor operand type #0}}
  %a = scf.while : () -> i32 {
  // expected-note @below {{region branch point}}
  scf.condition(%c) %y : i64
  } do {
  ^body(%s: i64):
  scf.yield
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{'scf.index_switch' op has duplicate case value: 1}}
  scf.index_switch %i case 1 { scf.yield } case 1 { scf.yield } default { scf.yield }
  return
}

// -----

func.func @f(%y: i64, %i: index) {
  // expected-error @below {{'scf.index_switch' op expected result #0 of each region to be 'i32'}}
  %a = scf.index_switch %i -> i32 default {
  // expected-note @below {{default region returns 'i64' here}}
  scf.yield %y : i64
  }
  return
}

// -----

func.func @f(%i: index) {
  %zero = arith.constant 0 : index
  // expected-error @below {{'scf.parallel' op constant step operand must be positive}}
  scf.parallel (%k) = (%i) to (%i) step (%zero) {}
  return
}

// -----

func.func @f(%x: i32, %i: index) {
  // expected-error @below {{'scf.parallel' op expects number of results: 1 to be the same as number of reductions: 0}}
  %a = scf.parallel (%k) = (%i) to (%i) step (%i) init (%x) -> i32 {}
  return
}

// -----

func.func @f() {
  scf.forall (%k) in (4) {
  // expected-error @below {{'scf.forall.in_parallel' op expected only ParallelCombiningOpInterface ops}}
  scf.forall.in_parallel {
  %a = arith.constant 1 : i8
  }
  }
  return
}
