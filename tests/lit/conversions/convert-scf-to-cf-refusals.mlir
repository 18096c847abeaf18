// RUN: passopt %s --convert-scf-to-cf --split-input-file --verify-diagnostics
// RUN: not passopt %s --convert-scf-to-cf --split-input-file 2>&1 | FileCheck %s

// CHECK: it has shared outputs, so it must be bufferized first
func.func @on_tensors(%t: tensor<4xi8>) -> tensor<4xi8> {
  // expected-error @+1 {{failed to legalize operation 'scf.forall'}}
  %r = scf.forall (%i) in (4) shared_outs(%a = %t) -> tensor<4xi8> {
    scf.forall.in_parallel {}
  }
  return %r : tensor<4xi8>
}

// -----
// CHECK: 'affine.for' around it holds only one block, so it must be lowered first
func.func @in_a_single_block(%c: i1) {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{failed to legalize operation 'scf.if'}}
    scf.if %c {}
  }
  return
}
