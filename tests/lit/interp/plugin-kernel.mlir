// RUN: passopt %s --load-pass-plugin=%plugins/square.py --run='f([3, 12])' | FileCheck %s
// RUN: passopt %s --load-pass-plugin=%plugins/square.py --demo-expand --verify-semantics 2>&1 | FileCheck %s --check-prefix=CHECKED

// CHECK: [9, -112] : vector<2xi8>
// CHECKED: changed functions: 1 agreed on 64 inputs, 0 differed, 0 not checked
func.func @f(%x: vector<2xi8>) -> vector<2xi8> {
  %y = demo.square %x : vector<2xi8>
  return %y : vector<2xi8>
}
