// RUN: passopt %s --convert-to-llvm | FileCheck %s
// RUN: passopt %s --convert-arith-to-llvm | FileCheck %s

// Values that feed each other across blocks that nothing reaches are lowered, but not folded.
// CHECK-LABEL: @across_blocks
// CHECK: %[[A:.*]] = llvm.xor %[[B:.*]], %arg0
// CHECK: %[[B]] = llvm.xor %[[A]], %arg0
func.func @across_blocks(%x: i8) {
  return
^first:
  %a = arith.xori %b, %x : i8
  %u = vector.insert %x, %v[0] : i8 into vector<4xi8>
  cf.br ^second
^second:
  %b = arith.xori %a, %x : i8
  %v = vector.insert %x, %u[1] : i8 into vector<4xi8>
  %lane = vector.extract %v[2] : i8 from vector<4xi8>
  cf.br ^first
}
