// The programs that are also compiled and run by mlir-runner print the same here.
// RUN: passopt %S/../run/memrefs.mlir --run=main | FileCheck %S/../run/memrefs.mlir
// RUN: passopt %S/../run/numbers.mlir --run=main | FileCheck %S/../run/numbers.mlir
// RUN: passopt %S/../run/vector-arithmetic.mlir --run=main | FileCheck %S/../run/vector-arithmetic.mlir
// RUN: passopt %S/../run/vector-transfers.mlir --run=main | FileCheck %S/../run/vector-transfers.mlir
