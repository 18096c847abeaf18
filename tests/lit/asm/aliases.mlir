// RUN: passopt %s --allow-unregistered-dialect --mlir-print-debuginfo | FileCheck %s
// Aliases get fresh names, shallowest first. Those only of ops' locations come after the module.

// CHECK:      #distinct = distinct[0]<1 : i8>
// CHECK-NEXT: #loc{{[0-9]+}} = loc("argument")
// CHECK-NEXT: #map = affine_map<(d0) -> (d0 + 1)>
// CHECK-NEXT: #map1 = affine_map<(d0) -> (d0 * 2)>
// CHECK-NEXT: #set = affine_set<(d0) : (d0 >= 0)>
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func @f(%arg0: memref<4xi8, #map> loc("argument"))
// CHECK-NEXT:     "demo.op"() {a = distinct[1]<>, b = [#set, #map1, #map], c = #distinct} : () -> () loc(#[[CALL:loc[0-9]+]])
// CHECK:      #[[CALLEE:loc[0-9]+]] = loc("callee.py":1:2)
// CHECK-NEXT: #[[CALLER:loc[0-9]+]] = loc("caller.py":3:4)
// CHECK:      #[[CALL]] = loc(callsite(#[[CALLEE]] at #[[CALLER]]))
#twice = affine_map<(i) -> (i * 2)>
#next = affine_map<(i) -> (i + 1)>
#unused = affine_map<(i) -> (0)>
!buffer = memref<4xi8, #next>
func.func @f(%m: !buffer loc("argument")) {
  "demo.op"() {a = distinct[5]<>, b = [affine_set<(i) : (i >= 0)>, #twice, #next], c = distinct[6]<1 : i8>} : () -> () loc(#later)
  return
}
#callee = loc("callee.py":1:2)
#later = loc(callsite(#callee at "caller.py":3:4))
