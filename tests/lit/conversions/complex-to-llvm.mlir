// RUN: passopt %s --convert-complex-to-llvm | FileCheck %s
// RUN: passopt %s --convert-complex-to-llvm=complex-range=improved | FileCheck %s --check-prefix=IMPROVED

// CHECK:       module {
// IMPROVED:       module {
// CHECK-LABEL:   func.func @parts(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: f32) -> f32 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant([1.000000e+00 : f32, 2.000000e+00 : f32]) : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V1:.*]] = llvm.mlir.poison : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V2:.*]] = llvm.insertvalue %[[ARG0]], %[[V1]][0] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V3:.*]] = llvm.insertvalue %[[ARG0]], %[[V2]][1] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V4:.*]] = llvm.extractvalue %[[V0]][0] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V5:.*]] = llvm.extractvalue %[[V0]][1] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V6:.*]] = llvm.extractvalue %[[V3]][0] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V7:.*]] = llvm.extractvalue %[[V3]][1] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V8:.*]] = llvm.mlir.poison : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V9:.*]] = llvm.fadd %[[V4]], %[[V6]] {fastmathFlags = #llvm.fastmath<nsz>} : f32
// CHECK-NEXT:      %[[V10:.*]] = llvm.fadd %[[V5]], %[[V7]] {fastmathFlags = #llvm.fastmath<nsz>} : f32
// CHECK-NEXT:      %[[V11:.*]] = llvm.insertvalue %[[V9]], %[[V8]][0] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V12:.*]] = llvm.insertvalue %[[V10]], %[[V11]][1] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V13:.*]] = llvm.extractvalue %[[V12]][0] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V14:.*]] = llvm.extractvalue %[[V12]][1] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V15:.*]] = llvm.extractvalue %[[V3]][0] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V16:.*]] = llvm.extractvalue %[[V3]][1] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V17:.*]] = llvm.mlir.poison : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V18:.*]] = llvm.fmul %[[V15]], %[[V13]] : f32
// CHECK-NEXT:      %[[V19:.*]] = llvm.fmul %[[V16]], %[[V14]] : f32
// CHECK-NEXT:      %[[V20:.*]] = llvm.fsub %[[V18]], %[[V19]] : f32
// CHECK-NEXT:      %[[V21:.*]] = llvm.fmul %[[V14]], %[[V15]] : f32
// CHECK-NEXT:      %[[V22:.*]] = llvm.fmul %[[V13]], %[[V16]] : f32
// CHECK-NEXT:      %[[V23:.*]] = llvm.fadd %[[V21]], %[[V22]] : f32
// CHECK-NEXT:      %[[V24:.*]] = llvm.insertvalue %[[V20]], %[[V17]][0] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V25:.*]] = llvm.insertvalue %[[V23]], %[[V24]][1] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V26:.*]] = llvm.extractvalue %[[V25]][0] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V27:.*]] = llvm.extractvalue %[[V25]][1] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V28:.*]] = llvm.extractvalue %[[V3]][0] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V29:.*]] = llvm.extractvalue %[[V3]][1] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V30:.*]] = llvm.mlir.poison : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V31:.*]] = llvm.fsub %[[V26]], %[[V28]] : f32
// CHECK-NEXT:      %[[V32:.*]] = llvm.fsub %[[V27]], %[[V29]] : f32
// CHECK-NEXT:      %[[V33:.*]] = llvm.insertvalue %[[V31]], %[[V30]][0] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V34:.*]] = llvm.insertvalue %[[V32]], %[[V33]][1] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V35:.*]] = llvm.extractvalue %[[V34]][0] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V36:.*]] = llvm.extractvalue %[[V34]][1] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V37:.*]] = llvm.fmul %[[V35]], %[[V35]] : f32
// CHECK-NEXT:      %[[V38:.*]] = llvm.fmul %[[V36]], %[[V36]] : f32
// CHECK-NEXT:      %[[V39:.*]] = llvm.fadd %[[V37]], %[[V38]] : f32
// CHECK-NEXT:      %[[V40:.*]] = llvm.intr.sqrt(%[[V39]]) : (f32) -> f32
// CHECK-NEXT:      return %[[V40]] : f32
// CHECK-NEXT:    }
// IMPROVED-LABEL:   func.func @parts(
// IMPROVED-SAME:        %[[ARG0:[^ ]+]]: f32) -> f32 {
// IMPROVED-NEXT:      %[[V0:.*]] = llvm.mlir.constant([1.000000e+00 : f32, 2.000000e+00 : f32]) : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V1:.*]] = llvm.mlir.poison : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V2:.*]] = llvm.insertvalue %[[ARG0]], %[[V1]][0] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V3:.*]] = llvm.insertvalue %[[ARG0]], %[[V2]][1] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V4:.*]] = llvm.extractvalue %[[V0]][0] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V5:.*]] = llvm.extractvalue %[[V0]][1] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V6:.*]] = llvm.extractvalue %[[V3]][0] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V7:.*]] = llvm.extractvalue %[[V3]][1] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V8:.*]] = llvm.mlir.poison : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V9:.*]] = llvm.fadd %[[V4]], %[[V6]] {fastmathFlags = #llvm.fastmath<nsz>} : f32
// IMPROVED-NEXT:      %[[V10:.*]] = llvm.fadd %[[V5]], %[[V7]] {fastmathFlags = #llvm.fastmath<nsz>} : f32
// IMPROVED-NEXT:      %[[V11:.*]] = llvm.insertvalue %[[V9]], %[[V8]][0] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V12:.*]] = llvm.insertvalue %[[V10]], %[[V11]][1] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V13:.*]] = llvm.extractvalue %[[V12]][0] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V14:.*]] = llvm.extractvalue %[[V12]][1] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V15:.*]] = llvm.extractvalue %[[V3]][0] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V16:.*]] = llvm.extractvalue %[[V3]][1] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V17:.*]] = llvm.mlir.poison : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V18:.*]] = llvm.fmul %[[V15]], %[[V13]] : f32
// IMPROVED-NEXT:      %[[V19:.*]] = llvm.fmul %[[V16]], %[[V14]] : f32
// IMPROVED-NEXT:      %[[V20:.*]] = llvm.fsub %[[V18]], %[[V19]] : f32
// IMPROVED-NEXT:      %[[V21:.*]] = llvm.fmul %[[V14]], %[[V15]] : f32
// IMPROVED-NEXT:      %[[V22:.*]] = llvm.fmul %[[V13]], %[[V16]] : f32
// IMPROVED-NEXT:      %[[V23:.*]] = llvm.fadd %[[V21]], %[[V22]] : f32
// IMPROVED-NEXT:      %[[V24:.*]] = llvm.insertvalue %[[V20]], %[[V17]][0] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V25:.*]] = llvm.insertvalue %[[V23]], %[[V24]][1] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V26:.*]] = llvm.extractvalue %[[V25]][0] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V27:.*]] = llvm.extractvalue %[[V25]][1] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V28:.*]] = llvm.extractvalue %[[V3]][0] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V29:.*]] = llvm.extractvalue %[[V3]][1] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V30:.*]] = llvm.mlir.poison : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V31:.*]] = llvm.fsub %[[V26]], %[[V28]] : f32
// IMPROVED-NEXT:      %[[V32:.*]] = llvm.fsub %[[V27]], %[[V29]] : f32
// IMPROVED-NEXT:      %[[V33:.*]] = llvm.insertvalue %[[V31]], %[[V30]][0] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V34:.*]] = llvm.insertvalue %[[V32]], %[[V33]][1] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V35:.*]] = llvm.extractvalue %[[V34]][0] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V36:.*]] = llvm.extractvalue %[[V34]][1] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V37:.*]] = llvm.fmul %[[V35]], %[[V35]] : f32
// IMPROVED-NEXT:      %[[V38:.*]] = llvm.fmul %[[V36]], %[[V36]] : f32
// IMPROVED-NEXT:      %[[V39:.*]] = llvm.fadd %[[V37]], %[[V38]] : f32
// IMPROVED-NEXT:      %[[V40:.*]] = llvm.intr.sqrt(%[[V39]]) : (f32) -> f32
// IMPROVED-NEXT:      return %[[V40]] : f32
// IMPROVED-NEXT:    }
func.func @parts(%x: f32) -> f32 {
  %known = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %made = complex.create %x, %x : complex<f32>
  %sum = complex.add %known, %made fastmath<nsz> : complex<f32>
  %product = complex.mul %sum, %made : complex<f32>
  %difference = complex.sub %product, %made : complex<f32>
  %length = complex.abs %difference : complex<f32>
  return %length : f32
}

// CHECK-LABEL:   func.func @division(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: complex<f32>, %[[ARG1:[^ ]+]]: complex<f32>) -> (f32, f32) {
// CHECK-NEXT:      %[[V0:.*]] = builtin.unrealized_conversion_cast %[[ARG1]] : complex<f32> to !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V1:.*]] = builtin.unrealized_conversion_cast %[[ARG0]] : complex<f32> to !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V2:.*]] = llvm.extractvalue %[[V1]][0] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V3:.*]] = llvm.extractvalue %[[V1]][1] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V4:.*]] = llvm.extractvalue %[[V0]][0] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V5:.*]] = llvm.extractvalue %[[V0]][1] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V6:.*]] = llvm.mlir.poison : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V7:.*]] = llvm.fmul %[[V4]], %[[V4]] : f32
// CHECK-NEXT:      %[[V8:.*]] = llvm.fmul %[[V5]], %[[V5]] : f32
// CHECK-NEXT:      %[[V9:.*]] = llvm.fadd %[[V7]], %[[V8]] : f32
// CHECK-NEXT:      %[[V10:.*]] = llvm.fmul %[[V2]], %[[V4]] : f32
// CHECK-NEXT:      %[[V11:.*]] = llvm.fmul %[[V3]], %[[V5]] : f32
// CHECK-NEXT:      %[[V12:.*]] = llvm.fadd %[[V10]], %[[V11]] : f32
// CHECK-NEXT:      %[[V13:.*]] = llvm.fmul %[[V3]], %[[V4]] : f32
// CHECK-NEXT:      %[[V14:.*]] = llvm.fmul %[[V2]], %[[V5]] : f32
// CHECK-NEXT:      %[[V15:.*]] = llvm.fsub %[[V13]], %[[V14]] : f32
// CHECK-NEXT:      %[[V16:.*]] = llvm.fdiv %[[V12]], %[[V9]] : f32
// CHECK-NEXT:      %[[V17:.*]] = llvm.fdiv %[[V15]], %[[V9]] : f32
// CHECK-NEXT:      %[[V18:.*]] = llvm.insertvalue %[[V16]], %[[V6]][0] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V19:.*]] = llvm.insertvalue %[[V17]], %[[V18]][1] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V20:.*]] = llvm.extractvalue %[[V19]][0] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      %[[V21:.*]] = llvm.extractvalue %[[V19]][1] : !llvm.struct<(f32, f32)>
// CHECK-NEXT:      return %[[V20]], %[[V21]] : f32, f32
// CHECK-NEXT:    }
// CHECK-NEXT:  }
// IMPROVED-LABEL:   func.func @division(
// IMPROVED-SAME:        %[[ARG0:[^ ]+]]: complex<f32>, %[[ARG1:[^ ]+]]: complex<f32>) -> (f32, f32) {
// IMPROVED-NEXT:      %[[V0:.*]] = builtin.unrealized_conversion_cast %[[ARG1]] : complex<f32> to !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V1:.*]] = builtin.unrealized_conversion_cast %[[ARG0]] : complex<f32> to !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V2:.*]] = llvm.extractvalue %[[V1]][0] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V3:.*]] = llvm.extractvalue %[[V1]][1] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V4:.*]] = llvm.extractvalue %[[V0]][0] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V5:.*]] = llvm.extractvalue %[[V0]][1] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V6:.*]] = llvm.mlir.poison : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V7:.*]] = llvm.fdiv %[[V4]], %[[V5]] : f32
// IMPROVED-NEXT:      %[[V8:.*]] = llvm.fmul %[[V7]], %[[V4]] : f32
// IMPROVED-NEXT:      %[[V9:.*]] = llvm.fadd %[[V5]], %[[V8]] : f32
// IMPROVED-NEXT:      %[[V10:.*]] = llvm.fmul %[[V2]], %[[V7]] : f32
// IMPROVED-NEXT:      %[[V11:.*]] = llvm.fadd %[[V10]], %[[V3]] : f32
// IMPROVED-NEXT:      %[[V12:.*]] = llvm.fdiv %[[V11]], %[[V9]] : f32
// IMPROVED-NEXT:      %[[V13:.*]] = llvm.fmul %[[V3]], %[[V7]] : f32
// IMPROVED-NEXT:      %[[V14:.*]] = llvm.fsub %[[V13]], %[[V2]] : f32
// IMPROVED-NEXT:      %[[V15:.*]] = llvm.fdiv %[[V14]], %[[V9]] : f32
// IMPROVED-NEXT:      %[[V16:.*]] = llvm.fdiv %[[V5]], %[[V4]] : f32
// IMPROVED-NEXT:      %[[V17:.*]] = llvm.fmul %[[V16]], %[[V5]] : f32
// IMPROVED-NEXT:      %[[V18:.*]] = llvm.fadd %[[V4]], %[[V17]] : f32
// IMPROVED-NEXT:      %[[V19:.*]] = llvm.fmul %[[V3]], %[[V16]] : f32
// IMPROVED-NEXT:      %[[V20:.*]] = llvm.fadd %[[V2]], %[[V19]] : f32
// IMPROVED-NEXT:      %[[V21:.*]] = llvm.fdiv %[[V20]], %[[V18]] : f32
// IMPROVED-NEXT:      %[[V22:.*]] = llvm.fmul %[[V2]], %[[V16]] : f32
// IMPROVED-NEXT:      %[[V23:.*]] = llvm.fsub %[[V3]], %[[V22]] : f32
// IMPROVED-NEXT:      %[[V24:.*]] = llvm.fdiv %[[V23]], %[[V18]] : f32
// IMPROVED-NEXT:      %[[V25:.*]] = llvm.mlir.constant(0.000000e+00 : f32) : f32
// IMPROVED-NEXT:      %[[V26:.*]] = llvm.intr.fabs(%[[V4]]) : (f32) -> f32
// IMPROVED-NEXT:      %[[V27:.*]] = llvm.fcmp "oeq" %[[V26]], %[[V25]] : f32
// IMPROVED-NEXT:      %[[V28:.*]] = llvm.intr.fabs(%[[V5]]) : (f32) -> f32
// IMPROVED-NEXT:      %[[V29:.*]] = llvm.fcmp "oeq" %[[V28]], %[[V25]] : f32
// IMPROVED-NEXT:      %[[V30:.*]] = llvm.fcmp "ord" %[[V2]], %[[V25]] : f32
// IMPROVED-NEXT:      %[[V31:.*]] = llvm.fcmp "ord" %[[V3]], %[[V25]] : f32
// IMPROVED-NEXT:      %[[V32:.*]] = llvm.or %[[V30]], %[[V31]] : i1
// IMPROVED-NEXT:      %[[V33:.*]] = llvm.and %[[V27]], %[[V29]] : i1
// IMPROVED-NEXT:      %[[V34:.*]] = llvm.and %[[V32]], %[[V33]] : i1
// IMPROVED-NEXT:      %[[V35:.*]] = llvm.mlir.constant(0x7F800000 : f32) : f32
// IMPROVED-NEXT:      %[[V36:.*]] = llvm.intr.copysign(%[[V35]], %[[V4]]) : (f32, f32) -> f32
// IMPROVED-NEXT:      %[[V37:.*]] = llvm.fmul %[[V36]], %[[V2]] : f32
// IMPROVED-NEXT:      %[[V38:.*]] = llvm.fmul %[[V36]], %[[V3]] : f32
// IMPROVED-NEXT:      %[[V39:.*]] = llvm.fcmp "one" %[[V26]], %[[V35]] : f32
// IMPROVED-NEXT:      %[[V40:.*]] = llvm.fcmp "one" %[[V28]], %[[V35]] : f32
// IMPROVED-NEXT:      %[[V41:.*]] = llvm.and %[[V39]], %[[V40]] : i1
// IMPROVED-NEXT:      %[[V42:.*]] = llvm.intr.fabs(%[[V2]]) : (f32) -> f32
// IMPROVED-NEXT:      %[[V43:.*]] = llvm.fcmp "oeq" %[[V42]], %[[V35]] : f32
// IMPROVED-NEXT:      %[[V44:.*]] = llvm.intr.fabs(%[[V3]]) : (f32) -> f32
// IMPROVED-NEXT:      %[[V45:.*]] = llvm.fcmp "oeq" %[[V44]], %[[V35]] : f32
// IMPROVED-NEXT:      %[[V46:.*]] = llvm.or %[[V43]], %[[V45]] : i1
// IMPROVED-NEXT:      %[[V47:.*]] = llvm.and %[[V46]], %[[V41]] : i1
// IMPROVED-NEXT:      %[[V48:.*]] = llvm.mlir.constant(1.000000e+00 : f32) : f32
// IMPROVED-NEXT:      %[[V49:.*]] = llvm.select %[[V43]], %[[V48]], %[[V25]] : i1, f32
// IMPROVED-NEXT:      %[[V50:.*]] = llvm.intr.copysign(%[[V49]], %[[V2]]) : (f32, f32) -> f32
// IMPROVED-NEXT:      %[[V51:.*]] = llvm.select %[[V45]], %[[V48]], %[[V25]] : i1, f32
// IMPROVED-NEXT:      %[[V52:.*]] = llvm.intr.copysign(%[[V51]], %[[V3]]) : (f32, f32) -> f32
// IMPROVED-NEXT:      %[[V53:.*]] = llvm.fmul %[[V50]], %[[V4]] : f32
// IMPROVED-NEXT:      %[[V54:.*]] = llvm.fmul %[[V52]], %[[V5]] : f32
// IMPROVED-NEXT:      %[[V55:.*]] = llvm.fadd %[[V53]], %[[V54]] : f32
// IMPROVED-NEXT:      %[[V56:.*]] = llvm.fmul %[[V35]], %[[V55]] : f32
// IMPROVED-NEXT:      %[[V57:.*]] = llvm.fmul %[[V50]], %[[V5]] : f32
// IMPROVED-NEXT:      %[[V58:.*]] = llvm.fmul %[[V52]], %[[V4]] : f32
// IMPROVED-NEXT:      %[[V59:.*]] = llvm.fsub %[[V58]], %[[V57]] : f32
// IMPROVED-NEXT:      %[[V60:.*]] = llvm.fmul %[[V35]], %[[V59]] : f32
// IMPROVED-NEXT:      %[[V61:.*]] = llvm.fcmp "one" %[[V42]], %[[V35]] : f32
// IMPROVED-NEXT:      %[[V62:.*]] = llvm.fcmp "one" %[[V44]], %[[V35]] : f32
// IMPROVED-NEXT:      %[[V63:.*]] = llvm.and %[[V61]], %[[V62]] : i1
// IMPROVED-NEXT:      %[[V64:.*]] = llvm.fcmp "oeq" %[[V26]], %[[V35]] : f32
// IMPROVED-NEXT:      %[[V65:.*]] = llvm.fcmp "oeq" %[[V28]], %[[V35]] : f32
// IMPROVED-NEXT:      %[[V66:.*]] = llvm.or %[[V64]], %[[V65]] : i1
// IMPROVED-NEXT:      %[[V67:.*]] = llvm.and %[[V63]], %[[V66]] : i1
// IMPROVED-NEXT:      %[[V68:.*]] = llvm.select %[[V64]], %[[V48]], %[[V25]] : i1, f32
// IMPROVED-NEXT:      %[[V69:.*]] = llvm.intr.copysign(%[[V68]], %[[V4]]) : (f32, f32) -> f32
// IMPROVED-NEXT:      %[[V70:.*]] = llvm.select %[[V65]], %[[V48]], %[[V25]] : i1, f32
// IMPROVED-NEXT:      %[[V71:.*]] = llvm.intr.copysign(%[[V70]], %[[V5]]) : (f32, f32) -> f32
// IMPROVED-NEXT:      %[[V72:.*]] = llvm.fmul %[[V2]], %[[V69]] : f32
// IMPROVED-NEXT:      %[[V73:.*]] = llvm.fmul %[[V3]], %[[V71]] : f32
// IMPROVED-NEXT:      %[[V74:.*]] = llvm.fadd %[[V72]], %[[V73]] : f32
// IMPROVED-NEXT:      %[[V75:.*]] = llvm.fmul %[[V25]], %[[V74]] : f32
// IMPROVED-NEXT:      %[[V76:.*]] = llvm.fmul %[[V3]], %[[V69]] : f32
// IMPROVED-NEXT:      %[[V77:.*]] = llvm.fmul %[[V2]], %[[V71]] : f32
// IMPROVED-NEXT:      %[[V78:.*]] = llvm.fsub %[[V76]], %[[V77]] : f32
// IMPROVED-NEXT:      %[[V79:.*]] = llvm.fmul %[[V25]], %[[V78]] : f32
// IMPROVED-NEXT:      %[[V80:.*]] = llvm.fcmp "olt" %[[V26]], %[[V28]] : f32
// IMPROVED-NEXT:      %[[V81:.*]] = llvm.select %[[V80]], %[[V12]], %[[V21]] : i1, f32
// IMPROVED-NEXT:      %[[V82:.*]] = llvm.select %[[V80]], %[[V15]], %[[V24]] : i1, f32
// IMPROVED-NEXT:      %[[V83:.*]] = llvm.select %[[V67]], %[[V75]], %[[V81]] : i1, f32
// IMPROVED-NEXT:      %[[V84:.*]] = llvm.select %[[V67]], %[[V79]], %[[V82]] : i1, f32
// IMPROVED-NEXT:      %[[V85:.*]] = llvm.select %[[V47]], %[[V56]], %[[V83]] : i1, f32
// IMPROVED-NEXT:      %[[V86:.*]] = llvm.select %[[V47]], %[[V60]], %[[V84]] : i1, f32
// IMPROVED-NEXT:      %[[V87:.*]] = llvm.select %[[V34]], %[[V37]], %[[V85]] : i1, f32
// IMPROVED-NEXT:      %[[V88:.*]] = llvm.select %[[V34]], %[[V38]], %[[V86]] : i1, f32
// IMPROVED-NEXT:      %[[V89:.*]] = llvm.fcmp "uno" %[[V81]], %[[V25]] : f32
// IMPROVED-NEXT:      %[[V90:.*]] = llvm.fcmp "uno" %[[V82]], %[[V25]] : f32
// IMPROVED-NEXT:      %[[V91:.*]] = llvm.and %[[V89]], %[[V90]] : i1
// IMPROVED-NEXT:      %[[V92:.*]] = llvm.select %[[V91]], %[[V87]], %[[V81]] : i1, f32
// IMPROVED-NEXT:      %[[V93:.*]] = llvm.select %[[V91]], %[[V88]], %[[V82]] : i1, f32
// IMPROVED-NEXT:      %[[V94:.*]] = llvm.insertvalue %[[V92]], %[[V6]][0] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V95:.*]] = llvm.insertvalue %[[V93]], %[[V94]][1] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V96:.*]] = llvm.extractvalue %[[V95]][0] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      %[[V97:.*]] = llvm.extractvalue %[[V95]][1] : !llvm.struct<(f32, f32)>
// IMPROVED-NEXT:      return %[[V96]], %[[V97]] : f32, f32
// IMPROVED-NEXT:    }
// IMPROVED-NEXT:  }
func.func @division(%a: complex<f32>, %b: complex<f32>) -> (f32, f32) {
  %quotient = complex.div %a, %b : complex<f32>
  %re = complex.re %quotient : complex<f32>
  %im = complex.im %quotient : complex<f32>
  return %re, %im : f32, f32
}
