// RUN: passopt %s --split-input-file --verify-diagnostics --convert-vector-to-llvm --convert-arith-to-llvm

func.func @elementwise(%v: vector<9999x9999x4xi8>) -> vector<9999x9999x4xi8> {
  // expected-error @below {{more than the limit of 262,144 rows}}
  %w = arith.addi %v, %v : vector<9999x9999x4xi8>
  return %w : vector<9999x9999x4xi8>
}

// -----

func.func @broadcast(%v: vector<4xi8>) -> vector<9999x9999x4xi8> {
  // expected-error @below {{more than the limit of 262,144 rows}}
  %w = vector.broadcast %v : vector<4xi8> to vector<9999x9999x4xi8>
  return %w : vector<9999x9999x4xi8>
}
