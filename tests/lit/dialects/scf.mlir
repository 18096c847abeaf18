// RUN: grep -v '^//' %s > %t
// RUN: passopt %s | diff %t -
// RUN: passopt %s --mlir-print-op-generic | passopt | diff %t -
// Written as it prints, so both the custom and the generic form must give it back.
module {
  func.func @sequential(%arg0: index, %arg1: i16, %arg2: i1, %arg3: f32) {
    scf.for %arg4 = %arg0 to %arg0 step %arg0 {
    } {tag}
    %0:2 = scf.for unsigned %arg4 = %arg1 to %arg1 step %arg1 iter_args(%arg5 = %arg3, %arg6 = %arg2) -> (f32, i1)  : i16 {
      scf.yield %arg5, %arg6 : f32, i1
    }
    scf.if %arg2 {
    }
    %1 = scf.if %arg2 -> (f32) {
      scf.yield %arg3 : f32
    } else {
      scf.yield %0#0 : f32
    }
    %2 = scf.while (%arg4 = %arg2) : (i1) -> f32 {
      scf.condition(%arg4) %arg3 : f32
    } do {
    ^bb0(%arg4: f32):
      scf.yield %arg2 : i1
    } attributes {tag}
    %3 = scf.execute_region -> f32 no_inline {
      cf.br ^bb1
    ^bb1:  // pred: ^bb0
      scf.yield %arg3 : f32
    }
    %4 = scf.index_switch %arg0 -> f32 
    case -2 {
      scf.yield %arg3 : f32
    }
    case 5 {
      scf.yield %1 : f32
    }
    default {
      scf.yield %2 : f32
    }
    return
  }
  func.func @parallel(%arg0: index, %arg1: f32, %arg2: tensor<4xf32>) {
    scf.parallel (%arg3) = (%arg0) to (%arg0) step (%arg0) {
      scf.reduce 
    }
    %0 = scf.parallel (%arg3, %arg4) = (%arg0, %arg0) to (%arg0, %arg0) step (%arg0, %arg0) init (%arg1) -> f32 {
      scf.reduce(%arg1 : f32) {
      ^bb0(%arg5: f32, %arg6: f32):
        scf.reduce.return %arg5 : f32
      }
    }
    scf.forall (%arg3, %arg4) in (4, %arg0) {
    }
    %1 = scf.forall (%arg3) = (%arg0) to (8) step (2) shared_outs(%arg4 = %arg2) -> (tensor<4xf32>) {
      scf.forall.in_parallel {
      }
    }
    return
  }
}

