// RUN: grep -v '^//' %s > %t
// RUN: passopt %s | diff %t -
// RUN: passopt %s --mlir-print-op-generic | passopt | diff %t -
// Written as it prints, so both the custom and the generic form must give it back.
module {
  func.func private @declared(i32 {my.a}, f32) -> (i32 {my.b = 1 : i64}, f32) attributes {no_inline}
  func.func nested @curried() -> ((i8) -> i8)
  func.func @"odd name"(%arg0: i32 {my.unused}, %arg1: f32) -> f32 {
    %0:2 = call @declared(%arg0, %arg1) {no_inline} : (i32, f32) -> (i32, f32)
    %f = constant @declared : (i32, f32) -> (i32, f32)
    %1:2 = call_indirect %f(%0#0, %0#1) : (i32, f32) -> (i32, f32)
    scf.execute_region {
      %2 = func.call @curried() : () -> ((i8) -> i8)
      scf.yield
    }
    return %1#1 : f32
  }
}

