// RUN: passopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect
// The rules of arith, math and index.

func.func @f(%f: f32) {
  // expected-error @below {{'arith.addi' op operand #0 must be signless-integer-like, but got 'f32'}}
  %a = arith.addi %f, %f : f32
  return
}

// -----

func.func @f(%x: i32, %y: i64) {
  // expected-error @below {{'arith.addi' op requires the same type for all operands and results}}
  %a = "arith.addi"(%x, %y) : (i32, i64) -> i32
  return
}

// -----

func.func @f(%x: i32, %y: i64) {
  // expected-error @below {{'arith.cmpi' op requires all operands to have the same type}}
  %a = "arith.cmpi"(%x, %y) <{predicate = 0}> : (i32, i64) -> i1
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{'arith.cmpi' op failed to verify that result type has i1 element type and same shape as operands}}
  %a = "arith.cmpi"(%x, %x) <{predicate = 0}> : (i32, i32) -> vector<2xi1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'arith.constant' op failed to verify that all of {value, result} have same type}}
  %a = "arith.constant"() <{value = 1 : i8}> : () -> i16
  return
}

// -----

func.func @f() {
  // expected-error @below {{'arith.constant' op integer return type must be signless}}
  %a = arith.constant 1 : si8
  return
}

// -----

func.func @f() {
  // expected-error @below {{'arith.constant' op value must be an integer, float, or elements attribute}}
  %a = arith.constant "text" : i8
  return
}

// -----

func.func @f() {
  // expected-error @below {{'arith.constant' op intializing scalable vectors with elements attribute is not supported unless it's a}}
  %a = arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

func.func @f(%y: i64) {
  // expected-error @below {{'arith.extsi' op operand type 'i64' and result type 'i32' are cast incompatible}}
  %a = arith.extsi %y : i64 to i32
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{'arith.truncf' op operand type 'f32' and result type 'f32' are cast incompatible}}
  %a = arith.truncf %f : f32 to f32
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{'arith.index_cast' op operand type 'i32' and result type 'i64' are cast incompatible}}
  %a = arith.index_cast %x : i32 to i64
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{'arith.bitcast' op operand type 'f32' and result type 'i64' are cast incompatible}}
  %a = arith.bitcast %f : f32 to i64
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @below {{'arith.extf' op failed to verify that input and output have the same tensor dimensions}}
  %a = arith.extf %t : tensor<2xf32> to tensor<3xf64>
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @below {{'arith.fptosi' op failed to verify that input and output have the same tensor dimensions}}
  %a = arith.fptosi %t : tensor<2xf32> to vector<2xi8>
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{'math.sqrt' op operand #0 must be floating-point-like, but got 'i32'}}
  %a = math.sqrt %x : i32
  return
}

// -----

func.func @f(%x: i32, %t: tensor<2xf32>) {
  // expected-error @below {{'math.fpowi' op requires the same shape for all operands and results}}
  %a = math.fpowi %t, %x : tensor<2xf32>, i32
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{'index.casts' op operand type 'i32' and result type 'i64' are cast incompatible}}
  %a = index.casts %x : i32 to i64
  return
}

// -----

func.func @f(%v: vector<2xi1>, %x: i32) {
  // expected-error @below {{condition is signless i1 or has matching shape}}
  %a = arith.select %v, %x, %x : vector<2xi1>, i32
  return
}
