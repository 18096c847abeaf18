// RUN: passopt %s --allow-unregistered-dialect | FileCheck %s

// CHECK:      dense_resource<weights> : tensor<2xi8>
// CHECK-SAME: dense_resource<absent> : tensor<1xi8>
// CHECK:      dialect_resources: {
// CHECK-NEXT:   builtin: {
// CHECK-NEXT:     weights: "0x0800000001FF"
// CHECK-NEXT:   }
// CHECK-NEXT: },
// CHECK-NEXT: external_resources: {
// CHECK-NEXT:   tool: {
// CHECK-NEXT:     on: true,
// CHECK-NEXT:     note: "kept"
"demo.op"() {a = dense_resource<weights> : tensor<2xi8>, b = dense_resource<absent> : tensor<1xi8>} : () -> ()
{-#
  dialect_resources: {builtin: {weights: "0x0800000001ff", unused: "0x0100000000"}},
  external_resources: {tool: {on: true, note: "kept"}}
#-}
