// RUN: passopt %s --allow-unregistered-dialect | FileCheck %s
// RUN: not passopt %s 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: pass-through.mlir:11:13: error: operation being parsed with an unregistered dialect

// An unknown op may be a symbol table, and unknown types may be elements and memory spaces.
// CHECK:      "gpu.module"() <{sym_name = "kernels"}> ({
// CHECK:        memref.get_global @data : memref<!emitc.size_t, #gpu.address_space<workgroup>>
// On its way to mlir-opt, a default that was spelled out is kept.
// CHECK-NEXT:   memref.load %0[] {nontemporal = false}

"gpu.module"() <{sym_name = "kernels"}> ({
  memref.global @data : memref<!emitc.size_t, #gpu.address_space<workgroup>>
  %0 = memref.get_global @data : memref<!emitc.size_t, #gpu.address_space<workgroup>>
  %1 = memref.load %0[] {nontemporal = false} : memref<!emitc.size_t, #gpu.address_space<workgroup>>
}) : () -> ()
