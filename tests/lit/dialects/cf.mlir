// RUN: grep -v '^//' %s > %t
// RUN: passopt %s | diff %t -
// RUN: passopt %s --mlir-print-op-generic | passopt | diff %t -
// Written as it prints, so both the custom and the generic form must give it back.
module {
  func.func @branches(%arg0: i1, %arg1: i8) {
    cf.assert %arg0, "must \22hold\22"
    cf.cond_br %arg0 weights([9, 1]), ^bb1(%arg1 : i8), ^bb2
  ^bb1(%0: i8):  // 3 preds: ^bb0, ^bb1, ^bb3
    cf.switch %0 : i8, [
      default: ^bb2,
      255: ^bb1(%arg1 : i8),
      2: ^bb4
    ]
  ^bb2:  // 2 preds: ^bb0, ^bb1
    cf.switch %arg1 : i8, [
      default: ^bb4]
  ^bb3:  // no predecessors
    cf.br ^bb1(%arg1 : i8)
  ^bb4:  // 2 preds: ^bb1, ^bb2
    return
  }
}

