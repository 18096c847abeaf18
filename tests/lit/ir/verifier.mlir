// RUN: passopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect
// Structure, dominance, isolation and symbols.

func.func @f(%x: i32) {
  // expected-error @below {{operand #1 does not dominate this use}}
  %a = arith.addi %x, %later : i32
  // expected-note @below {{operand defined here (op in the same block)}}
  %later = arith.addi %x, %x : i32
  return
}

// -----

func.func @f(%c: i1, %x: i32) {
  cf.cond_br %c, ^left, ^join
  ^left:
  // expected-note @below {{operand defined here (op in the same region)}}
  %a = arith.addi %x, %x : i32
  cf.br ^join
  ^join:
  // expected-error @below {{operand #0 does not dominate this use}}
  %s = arith.addi %a, %a : i32
  return
}

// -----

func.func @f() {
  // expected-note @below {{operand defined here (op in a parent region)}}
  %r = scf.execute_region -> i32 {
  // expected-error @below {{operand #0 does not dominate this use}}
  scf.yield %r : i32
  }
  return
}

// -----

func.func @f(%x: i32) {
  // expected-note @below {{required by region isolation constraints}}
  builtin.module {
  // expected-error @below {{'arith.addi' op using value defined outside the region}}
  %a = arith.addi %x, %x : i32
  }
  return
}

// -----

func.func @f() {
  func.return
  // expected-error @below {{expected ':'}}
  %a = arith.constant 1 : i8
  return
}

// -----

func.func @f() {
// expected-error @below {{block with no terminator, has %0 = "arith.constant"() <{value = 1 : i8}> : () -> i8}}
%a = arith.constant 1 : i8
}

// -----

// expected-error @below {{empty block: expect at least a terminator}}
func.func @f() {
cf.br ^empty
^empty:
}

// -----

// expected-error @below {{entry block of region may not have predecessors}}
func.func @f() {
^entry:
cf.br ^entry
}

// -----

// expected-note @below {{see existing symbol definition here}}
func.func private @twice()
// expected-error @below {{redefinition of symbol named 'twice'}}
func.func private @twice()

// -----

// expected-error @below {{'func.func' op symbol declaration cannot have public visibility}}
func.func @public_declaration()

// -----

func.func @outer() {
// expected-error @below {{'func.func' op symbol's parent must have the SymbolTable trait}}
func.func private @inner()
return
}

// -----

func.func @first() -> i8 {
// expected-error @below {{'func.return' op has 0 operands, but enclosing function (@first) returns 1}}
return
}
func.func @second() -> i16 {
// expected-error @below {{'func.return' op has 0 operands, but enclosing function (@second) returns 1}}
return
}

// -----

// expected-error @below {{'builtin.module' op can only contain attributes with dialect-prefixed names, found: 'plain'}}
module attributes {plain} {}

// -----

// expected-error @below {{'builtin.module' op region #0 ('bodyRegion') failed to verify constraint: region with 1 blocks}}
"builtin.module"() ({}) : () -> ()

// -----

func.func @f(%x: i32) {
  // expected-error @below {{'arith.addi' op expected 2 operands, but found 1}}
  %a = "arith.addi"(%x) : (i32) -> i32
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{'arith.addi' op requires one result}}
  "arith.addi"(%x, %x) : (i32, i32) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{'arith.constant' op requires attribute 'value'}}
  %a = "arith.constant"() : () -> i8
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{'memref.alloc' op operand count (1) does not match with the total size (0) specified in attribute}}
  %a = "memref.alloc"(%i) <{operandSegmentSizes = array<i32: 0, 0>}> : (index) -> memref<?xi8>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'scf.yield' op expects parent op to be one of 'scf.execute_region, scf.for, scf.if, scf.index_switch,}}
  scf.yield
  return
}
