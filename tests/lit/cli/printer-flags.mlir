// RUN: passopt %s --mlir-print-value-users | FileCheck %s --check-prefix=USERS
// RUN: passopt %s --mlir-print-unique-ssa-ids | FileCheck %s --check-prefix=UNIQUE
// RUN: passopt %s --mlir-use-nameloc-as-prefix | FileCheck %s --check-prefix=NAMED
// RUN: passopt %s --mlir-print-debuginfo --mlir-pretty-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=PRETTY
// RUN: passopt %s --mlir-print-debuginfo --mlir-pretty-debuginfo | FileCheck %s --check-prefix=ALIASED
// RUN: passopt %s --mlir-print-skip-regions | FileCheck %s --check-prefix=SKIP
// RUN: passopt %s --mlir-elide-resource-strings-if-larger=14 | FileCheck %s --check-prefix=ELIDE

// USERS:      // %arg0 is used by %low, %high
// USERS-NEXT: // %arg1 is unused
// USERS-NEXT: arith.mului_extended %arg0, %arg0 : i8 // users: (%2), (unused)
// USERS-NEXT: arith.addi %low, %low : i8 // user: %3
// USERS-NEXT: return %2 : i8 // id: %3
// USERS:      dense_resource<short> : tensor<1xi8> // unused
// UNIQUE: @first(%arg1: i8, %arg2: i8)
// UNIQUE: @second(%arg0: i8)
// NAMED:      @first(%in_put: i8, %arg1: i8)
// NAMED-NEXT: %wide, %wide_0 = arith.mului_extended %in_put, %in_put
// NAMED-NEXT: %sum = arith.addi %wide, %wide
// PRETTY:      %arg0: i8 "in put", %arg1: i8 [unknown]
// PRETTY-NEXT: : i8 "wide"(a.py:1:2) at b.py:3:4
// PRETTY-NEXT: : i8 ["sum", a.py:5:6]
// ALIASED: arith.addi %low, %low : i8 [#[[SUM:loc[0-9]+]], #loc{{[0-9]+}}]
// ALIASED: #[[SUM]] = "sum"
// SKIP: module {...}
// ELIDE:      short: "0x0100000001"
// ELIDE-NEXT: }
func.func @first(%x: i8 loc("in put"), %y: i8 loc(unknown)) -> i8 {
  %l, %h = arith.mului_extended %x, %x : i8 loc(callsite("wide"("a.py":1:2) at "b.py":3:4))
  %s = arith.addi %l, %l : i8 loc(fused["sum", "a.py":5:6])
  return %s : i8
}
func.func @second(%z: i8) {
  %a = arith.constant dense_resource<short> : tensor<1xi8>
  %b = arith.constant dense_resource<long> : tensor<2xi8>
  return
}
{-# dialect_resources: { builtin: { short: "0x0100000001", long: "0x010000000102" } } #-}
