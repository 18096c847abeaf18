// RUN: passopt %s --allow-unregistered-dialect --mlir-print-debuginfo > %t
// RUN: passopt %t --allow-unregistered-dialect | FileCheck %s
// A location that only ops carry is defined after them. This one is needed sooner.

// CHECK: <{at = [loc("here")]}>
"demo.op"() <{at = [loc("here")]}> : () -> () loc("here")
