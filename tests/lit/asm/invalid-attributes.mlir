// RUN: passopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect
// Types and attributes that are refused.

// expected-error @below {{integer constant out of range for attribute}}
"demo.op"() {a = 256 : i8} : () -> ()

// -----

// expected-error @below {{negative integer literal not valid for unsigned integer type}}
"demo.op"() {a = -1 : ui8} : () -> ()

// -----

// expected-error @below {{integer constant out of range for attribute}}
"demo.op"() {a = 128 : si8} : () -> ()

// -----

// expected-error @below {{unexpected decimal integer literal for a floating point value}}
// expected-note @below {{add a trailing dot to make the literal a float}}
"demo.op"() {a = 1 : f32} : () -> ()

// -----

// expected-error @below {{floating point value not valid for specified type}}
"demo.op"() {a = 1.0 : i32} : () -> ()

// -----

// expected-error @below {{hexadecimal float constant out of range for type}}
"demo.op"() {a = 0x100 : f8E5M2} : () -> ()

// -----

// expected-error @below {{integer bitwidth is limited to 16777215 bits}}
"demo.op"() {a = i16777216} : () -> ()

// -----

// expected-error @below {{unknown escape in string literal}}
"demo.op"() {a = "bad \q"} : () -> ()

// -----

// expected-error @below {{duplicate key 'k' in dictionary attribute}}
"demo.op"() {a = {k = 1, k = 2}} : () -> ()

// -----

// expected-error @below {{undefined symbol alias id 'missing'}}
"demo.op"() {a = #missing} : () -> ()

// -----

// expected-error @below {{invalid element type for complex}}
"demo.op"() {a = complex<index>} : () -> ()

// -----

// expected-error @below {{vector types must have positive constant sizes but got 0}}
"demo.op"() {a = vector<0xf32>} : () -> ()

// -----

// expected-error @below {{invalid tensor element type}}
"demo.op"() {a = tensor<2xtuple<>>} : () -> ()

// -----

// expected-error @below {{cannot apply encoding to unranked tensor}}
"demo.op"() {a = tensor<*xf32, "e">} : () -> ()

// -----

// expected-error @below {{invalid memref element type}}
"demo.op"() {a = memref<2xnone>} : () -> ()

// -----

// expected-error @below {{expected the number of strides to match the rank}}
"demo.op"() {a = memref<2x2xf32, strided<[1]>>} : () -> ()

// -----

// expected-error @below {{memref layout mismatch between rank and affine map: 1 != 2}}
"demo.op"() {a = memref<2xf32, affine_map<(i, j) -> (i)>>} : () -> ()

// -----

// expected-error @below {{multiple memory spaces specified in memref type}}
"demo.op"() {a = memref<2xf32, 1, 2>} : () -> ()

// -----

// expected-error @below {{element type bitwidth must be a multiple of 8}}
"demo.op"() {a = array<i3: 1>} : () -> ()

// -----

// expected-error @below {{expected 'true' or 'false' values for i1 type}}
"demo.op"() {a = array<i1: 1>} : () -> ()

// -----

// expected-error @below {{inferred shape of elements literal ([2]) does not match type ([3])}}
"demo.op"() {a = dense<[1, 2]> : tensor<3xi8>} : () -> ()

// -----

// expected-error @below {{tensor literal is invalid; ranks are not consistent between elements}}
"demo.op"() {a = dense<[[1], [2, 3]]> : tensor<2x2xi8>} : () -> ()

// -----

// expected-error @below {{elements literal type must have static shape}}
"demo.op"() {a = dense<1> : tensor<?xi8>} : () -> ()

// -----

// expected-error @below {{elements literal must be a shaped type}}
"demo.op"() {a = dense<1> : i8} : () -> ()

// -----

// expected-error @below {{expected integer elements, but parsed floating-point}}
"demo.op"() {a = dense<1.5> : tensor<1xi8>} : () -> ()

// -----

// expected-error @below {{elements hex data size is invalid for provided type: 'tensor<2xi8>'}}
"demo.op"() {a = dense<"0x010203"> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{sparse index #0 is not contained within the value shape, with index=[2], and type='tensor<2xi8>'}}
"demo.op"() {a = sparse<[[2]], [1]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{referenced attribute does not match previous definition: 1 : i64}}
"demo.op"() {a = [distinct[0]<1>, distinct[0]<2>]} : () -> ()

// -----

// expected-error @below {{use of undeclared identifier}}
"demo.op"() {a = affine_map<(i) -> (j)>} : () -> ()

// -----

// expected-error @below {{redefinition of identifier 'i'}}
"demo.op"() {a = affine_map<(i, i) -> (i)>} : () -> ()

// -----

// expected-error @below {{non-affine expression: at least one of the multiply operands has to be either a constant or symbolic}}
"demo.op"() {a = affine_map<(i, j) -> (i * j)>} : () -> ()

// -----

// expected-error @below {{non-affine expression: right operand of mod has to be either a constant or symbolic}}
"demo.op"() {a = affine_map<(i, j) -> (i mod j)>} : () -> ()

// -----

// expected-error @below {{unknown attribute `nonesuch` in dialect `arith`}}
"demo.op"() {a = #arith.nonesuch} : () -> ()

// -----

// expected-error @below {{`dense_resource` expected a shaped type}}
module attributes {some.blob = dense_resource<blob> : i32} {}
