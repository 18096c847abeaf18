// RUN: passopt %s --convert-arith-to-llvm --convert-math-to-llvm --convert-index-to-llvm --convert-ub-to-llvm --convert-cf-to-llvm --reconcile-unrealized-casts | FileCheck %s

// CHECK:       module {
// CHECK-LABEL:   func.func @flags_carry_over(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8, %[[ARG1:[^ ]+]]: i8, %[[ARG2:[^ ]+]]: f32) -> (i8, i1, f16) {
// CHECK-NEXT:      %[[V0:.*]] = llvm.add %[[ARG0]], %[[ARG1]] overflow<nsw> {t.note} : i8
// CHECK-NEXT:      %[[V1:.*]] = llvm.udiv exact %[[V0]], %[[ARG1]] : i8
// CHECK-NEXT:      %[[V2:.*]] = llvm.mlir.constant(1.000000e+00 : f32) : f32
// CHECK-NEXT:      %[[V3:.*]] = llvm.intr.exp(%[[ARG2]]) {fastmathFlags = #llvm.fastmath<nnan, reassoc>} : (f32) -> f32
// CHECK-NEXT:      %[[V4:.*]] = llvm.fsub %[[V3]], %[[V2]] {fastmathFlags = #llvm.fastmath<nnan, reassoc>} : f32
// CHECK-NEXT:      %[[V5:.*]] = llvm.fcmp "ult" %[[ARG2]], %[[V4]] : f32
// CHECK-NEXT:      %[[V6:.*]] = llvm.intr.experimental.constrained.fptrunc %[[ARG2]] towardzero ignore : f32 to f16
// CHECK-NEXT:      return %[[V1]], %[[V5]], %[[V6]] : i8, i1, f16
// CHECK-NEXT:    }
func.func @flags_carry_over(%x: i8, %y: i8, %f: f32) -> (i8, i1, f16) {
  %a = arith.addi %x, %y overflow<nsw> {t.note} : i8
  %b = arith.divui %a, %y exact : i8
  %g = math.expm1 %f fastmath<reassoc,nnan> : f32
  %c = arith.cmpf ult, %f, %g : f32
  %h = arith.truncf %f toward_zero : f32 to f16
  return %b, %c, %h : i8, i1, f16
}

// CHECK-LABEL:   func.func @row_by_row(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: vector<2x3xi8>) -> vector<2x3xi8> {
// CHECK-NEXT:      %[[V0:.*]] = builtin.unrealized_conversion_cast %[[ARG0]] : vector<2x3xi8> to !llvm.array<2 x vector<3xi8>>
// CHECK-NEXT:      %[[V1:.*]] = llvm.mlir.poison : !llvm.array<2 x vector<3xi8>>
// CHECK-NEXT:      %[[V2:.*]] = llvm.extractvalue %[[V0]][0] : !llvm.array<2 x vector<3xi8>>
// CHECK-NEXT:      %[[V3:.*]] = "llvm.intr.abs"(%[[V2]]) <{is_int_min_poison = false}> : (vector<3xi8>) -> vector<3xi8>
// CHECK-NEXT:      %[[V4:.*]] = llvm.insertvalue %[[V3]], %[[V1]][0] : !llvm.array<2 x vector<3xi8>>
// CHECK-NEXT:      %[[V5:.*]] = llvm.extractvalue %[[V0]][1] : !llvm.array<2 x vector<3xi8>>
// CHECK-NEXT:      %[[V6:.*]] = "llvm.intr.abs"(%[[V5]]) <{is_int_min_poison = false}> : (vector<3xi8>) -> vector<3xi8>
// CHECK-NEXT:      %[[V7:.*]] = llvm.insertvalue %[[V6]], %[[V4]][1] : !llvm.array<2 x vector<3xi8>>
// CHECK-NEXT:      %[[V8:.*]] = builtin.unrealized_conversion_cast %[[V7]] : !llvm.array<2 x vector<3xi8>> to vector<2x3xi8>
// CHECK-NEXT:      return %[[V8]] : vector<2x3xi8>
// CHECK-NEXT:    }
func.func @row_by_row(%v: vector<2x3xi8>) -> vector<2x3xi8> {
  %a = math.absi %v : vector<2x3xi8>
  return %a : vector<2x3xi8>
}

// CHECK-LABEL:   func.func @casts_between_passes_cancel(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i32, %[[ARG1:[^ ]+]]: i1) -> i32 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.zext %[[ARG0]] : i32 to i64
// CHECK-NEXT:      %[[V1:.*]] = llvm.mlir.constant(64 : i64) : i64
// CHECK-NEXT:      %[[V2:.*]] = llvm.add %[[V0]], %[[V1]] : i64
// CHECK-NEXT:      %[[V3:.*]] = llvm.mlir.poison : i64
// CHECK-NEXT:      llvm.cond_br %[[ARG1]], ^[[BB1:[^ ]+]](%[[V2]] : i64),
// CHECK-SAME:          ^[[BB1]](%[[V3]] : i64)
// CHECK-NEXT:    ^[[BB1]](%[[V4:[^ ]+]]: i64):
// CHECK-NEXT:      %[[V5:.*]] = llvm.trunc %[[V4]] : i64 to i32
// CHECK-NEXT:      return %[[V5]] : i32
// CHECK-NEXT:    }
func.func @casts_between_passes_cancel(%x: i32, %c: i1) -> i32 {
  %i = arith.index_castui %x : i32 to index
  %size = index.sizeof
  %sum = index.add %i, %size
  %poison = ub.poison : index
  cf.cond_br %c, ^done(%sum : index), ^done(%poison : index)
^done(%r: index):
  %y = index.casts %r : index to i32
  return %y : i32
}

// CHECK-LABEL:   func.func @no_arithmetic_on_small_floats(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: f8E5M2) -> f8E5M2 {
// CHECK-NEXT:      %[[V0:.*]] = arith.addf %[[ARG0]], %[[ARG0]] : f8E5M2
// CHECK-NEXT:      return %[[V0]] : f8E5M2
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @no_arithmetic_on_small_floats(%x: f8E5M2) -> f8E5M2 {
  %y = arith.addf %x, %x : f8E5M2
  return %y : f8E5M2
}
