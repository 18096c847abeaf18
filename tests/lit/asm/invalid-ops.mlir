// RUN: passopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect
// Ops, names and blocks that the parser refuses.

// expected-error @below {{use of undeclared SSA value name}}
"demo.use"(%nowhere) : (i8) -> ()

// -----

// expected-note @below {{previously defined here}}
%a = "demo.def"() : () -> i8
// expected-error @below {{redefinition of SSA value '%a'}}
%a = "demo.def"() : () -> i8

// -----

// expected-note @below {{prior use here}}
%a = "demo.def"() : () -> i8
// expected-error @below {{use of value '%a' expects different type than prior uses: 'i16' vs 'i8'}}
"demo.use"(%a) : (i16) -> ()

// -----

// expected-note @below {{previously used here with type 'i16'}}
"demo.use"(%a) : (i16) -> ()
// expected-error @below {{definition of SSA value '%a#0' has type 'i8'}}
%a = "demo.def"() : () -> i8

// -----

%a = "demo.def"() : () -> i8
// expected-error @below {{reference to invalid result number}}
"demo.use"(%a#1) : (i8) -> ()

// -----

// expected-error @below {{operation defines 1 results but was provided 2 to bind}}
%a, %b = "demo.def"() : () -> i8

// -----

// expected-error @below {{cannot name an operation with no results}}
%a = "demo.def"() : () -> ()

// -----

// expected-error @below {{expected 0 operand types but had 1}}
"demo.use"() : (i8) -> ()

// -----

// expected-error @below {{expected function type}}
"demo.op"() : i8

// -----

"demo.op"() ({
// expected-error @below {{reference to an undefined block}}
"demo.go"()[^missing] : () -> ()
}) : () -> ()

// -----

"demo.op"() ({
^twice:
// expected-error @below {{redefinition of block '^twice'}}
^twice:
}) : () -> ()

// -----

// expected-error @below {{operation location alias was never defined}}
"demo.op"() : () -> () loc(#never)

// -----

#a = 1
// expected-error @below {{redefinition of attribute alias id 'a'}}
#a = 2

// -----

// expected-error @below {{custom op 'arith.nonesuch' is unknown}}
arith.nonesuch

// -----

// expected-error @below {{unregistered operation 'arith.nonesuch' found in dialect ('arith') that does not allow unknown operations}}
"arith.nonesuch"() : () -> ()

// -----

// expected-error @below {{invalid properties {value} for op arith.constant: Invalid attribute `value` in property conversion: unit}}
%a = "arith.constant"() <{value = unit}> : () -> i8

// -----

// expected-error @below {{invalid properties {operandSegmentSizes = array<i32: 1>} for op cf.cond_br: size mismatch in attribute}}
"cf.cond_br"() <{operandSegmentSizes = array<i32: 1>}> : () -> ()

// -----

// expected-error @below {{expected ','}}
%a = arith.addi %b %c : i8

// -----

// expected-error @below {{custom op 'func.func' expected SSA identifier}}
func.func @f(%a: i8, i8)

// -----

// expected-error @below {{custom op 'func.func' expected non-empty function body}}
func.func @f() {}

// -----

func.func @f(%a: i8) {
// expected-error @below {{invalid block name in region with named arguments}}
^entry:
return
}

// -----

// expected-error @below {{unknown key 'other' in file metadata dictionary}}
{-# other: {} #-}

// -----

// expected-error @below {{expected hex string blob for key 'blob' to encode alignment in first 4 bytes, but got non-power-of-2 value: 3}}
{-# dialect_resources: {builtin: {blob: "0x03000000"}} #-}

// -----

// expected-error @below {{expected ')' to end operand list}}
"demo.op"(%a %b) : (i8, i8) -> ()

// -----

// expected-error @below {{expected attribute name}}
"demo.op"() {= 1} : () -> ()
