// RUN: grep -v '^//' %s > %t
// RUN: passopt %s | diff %t -
// RUN: passopt %s --mlir-print-op-generic | passopt | diff %t -
// Written as it prints, so both the custom and the generic form must give it back.
module @outer attributes {my.flag} {
  module {
  }
  module @"two words" attributes {sym_visibility = "private"} {
  }
  %0:2 = unrealized_conversion_cast %1 : f32 to i8, i8
  %1 = unrealized_conversion_cast to f32 {why = "later"}
  func.func @f() {
    builtin.module {
    }
    return
  }
}

