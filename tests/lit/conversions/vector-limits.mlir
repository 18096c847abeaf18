// RUN: not passopt %s --convert-vector-to-llvm=enable-arm-sve 2>&1 | FileCheck %s --check-prefix=SVE
// RUN: not passopt %s --convert-vector-to-scf=lower-scalable 2>&1 | FileCheck %s --check-prefix=SCALABLE
// RUN: passopt %s --convert-vector-to-llvm | FileCheck %s

// SVE: error: convert-vector-to-llvm does not support enable-arm-sve
// SCALABLE: error: convert-vector-to-scf does not support lower-scalable

// It takes more rewrites than patterns that may be going in circles are allowed.
// CHECK-LABEL: @one_op_becomes_thousands
// CHECK-NOT: vector.extract_strided_slice
// CHECK-NOT: vector.insert_strided_slice
// CHECK: return
func.func @one_op_becomes_thousands(%v: vector<2x2x2x2x2x2x2x2x2x2x2x2x4xi8>) -> vector<2x2x2x2x2x2x2x2x2x2x2x2x2xi8> {
  %w = vector.extract_strided_slice %v {offsets = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1], sizes = [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2], strides = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]} : vector<2x2x2x2x2x2x2x2x2x2x2x2x4xi8> to vector<2x2x2x2x2x2x2x2x2x2x2x2x2xi8>
  return %w : vector<2x2x2x2x2x2x2x2x2x2x2x2x2xi8>
}
