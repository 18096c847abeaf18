// RUN: passopt %s --convert-func-to-llvm | FileCheck %s

// CHECK:       module {
// CHECK-LABEL:   llvm.func @malloc(i64) -> !llvm.ptr
// CHECK-LABEL:   llvm.func private @outside(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: !llvm.ptr, %[[ARG1:[^ ]+]]: !llvm.ptr, %[[ARG2:[^ ]+]]: i64, %[[ARG3:[^ ]+]]: i64 {llvm.noundef}) -> !llvm.struct<(i1, f32)> attributes {llvm.emit_c_interface, sym_visibility = "private"} {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(1 : index) : i64
// CHECK-NEXT:      %[[V1:.*]] = llvm.alloca %[[V0]] x !llvm.struct<(i1, f32)> : (i64) -> !llvm.ptr
// CHECK-NEXT:      %[[V2:.*]] = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64)>
// CHECK-NEXT:      %[[V3:.*]] = llvm.insertvalue %[[ARG0]], %[[V2]][0] : !llvm.struct<(ptr, ptr, i64)>
// CHECK-NEXT:      %[[V4:.*]] = llvm.insertvalue %[[ARG1]], %[[V3]][1] : !llvm.struct<(ptr, ptr, i64)>
// CHECK-NEXT:      %[[V5:.*]] = llvm.insertvalue %[[ARG2]], %[[V4]][2] : !llvm.struct<(ptr, ptr, i64)>
// CHECK-NEXT:      %[[V6:.*]] = llvm.mlir.constant(1 : index) : i64
// CHECK-NEXT:      %[[V7:.*]] = llvm.alloca %[[V6]] x !llvm.struct<(ptr, ptr, i64)> : (i64) -> !llvm.ptr
// CHECK-NEXT:      llvm.store %[[V5]], %[[V7]] : !llvm.struct<(ptr, ptr, i64)>, !llvm.ptr
// CHECK-NEXT:      llvm.call @_mlir_ciface_outside(%[[V1]], %[[V7]], %[[ARG3]]) : (!llvm.ptr, !llvm.ptr, i64) -> ()
// CHECK-NEXT:      %[[V8:.*]] = llvm.load %[[V1]] : !llvm.ptr -> !llvm.struct<(i1, f32)>
// CHECK-NEXT:      llvm.return %[[V8]] : !llvm.struct<(i1, f32)>
// CHECK-NEXT:    }
// CHECK-LABEL:   llvm.func @_mlir_ciface_outside(!llvm.ptr, !llvm.ptr {llvm.noalias}, i64 {llvm.noundef}) attributes {llvm.emit_c_interface, sym_visibility = "private"}
func.func private @outside(memref<f32> {llvm.noalias}, index {llvm.noundef}) -> (i1, f32) attributes {llvm.emit_c_interface}

// CHECK-LABEL:   llvm.func internal @unranked_results_travel_on_the_heap(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i64, %[[ARG1:[^ ]+]]: !llvm.ptr) -> !llvm.struct<(i64, ptr)> {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.poison : !llvm.struct<(i64, ptr)>
// CHECK-NEXT:      %[[V1:.*]] = llvm.insertvalue %[[ARG0]], %[[V0]][0] : !llvm.struct<(i64, ptr)>
// CHECK-NEXT:      %[[V2:.*]] = llvm.insertvalue %[[ARG1]], %[[V1]][1] : !llvm.struct<(i64, ptr)>
// CHECK-NEXT:      %[[V3:.*]] = llvm.mlir.constant(1 : index) : i64
// CHECK-NEXT:      %[[V4:.*]] = llvm.mlir.constant(2 : index) : i64
// CHECK-NEXT:      %[[V5:.*]] = llvm.mlir.constant(8 : index) : i64
// CHECK-NEXT:      %[[V6:.*]] = llvm.mlir.constant(8 : index) : i64
// CHECK-NEXT:      %[[V7:.*]] = llvm.mul %[[V4]], %[[V6]] : i64
// CHECK-NEXT:      %[[V8:.*]] = llvm.extractvalue %[[V2]][0] : !llvm.struct<(i64, ptr)>
// CHECK-NEXT:      %[[V9:.*]] = llvm.mul %[[V4]], %[[V8]] : i64
// CHECK-NEXT:      %[[V10:.*]] = llvm.add %[[V9]], %[[V3]] : i64
// CHECK-NEXT:      %[[V11:.*]] = llvm.mul %[[V10]], %[[V5]] : i64
// CHECK-NEXT:      %[[V12:.*]] = llvm.add %[[V7]], %[[V11]] : i64
// CHECK-NEXT:      %[[V13:.*]] = llvm.call @malloc(%[[V12]]) : (i64) -> !llvm.ptr
// CHECK-NEXT:      %[[V14:.*]] = llvm.extractvalue %[[V2]][1] : !llvm.struct<(i64, ptr)>
// CHECK-NEXT:      "llvm.intr.memcpy"(%[[V13]], %[[V14]], %[[V12]]) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
// CHECK-NEXT:      %[[V15:.*]] = llvm.mlir.poison : !llvm.struct<(i64, ptr)>
// CHECK-NEXT:      %[[V16:.*]] = llvm.extractvalue %[[V2]][0] : !llvm.struct<(i64, ptr)>
// CHECK-NEXT:      %[[V17:.*]] = llvm.insertvalue %[[V16]], %[[V15]][0] : !llvm.struct<(i64, ptr)>
// CHECK-NEXT:      %[[V18:.*]] = llvm.insertvalue %[[V13]], %[[V17]][1] : !llvm.struct<(i64, ptr)>
// CHECK-NEXT:      llvm.return %[[V18]] : !llvm.struct<(i64, ptr)>
// CHECK-NEXT:    }
func.func @unranked_results_travel_on_the_heap(%u: memref<*xf32>) -> memref<*xf32> attributes {llvm.linkage = #llvm.linkage<internal>} {
  return %u : memref<*xf32>
}

// CHECK-LABEL:   llvm.func @bare(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: !llvm.ptr) -> !llvm.ptr attributes {llvm.bareptr} {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// CHECK-NEXT:      %[[V1:.*]] = llvm.insertvalue %[[ARG0]], %[[V0]][0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// CHECK-NEXT:      %[[V2:.*]] = llvm.insertvalue %[[ARG0]], %[[V1]][1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// CHECK-NEXT:      %[[V3:.*]] = llvm.mlir.constant(0 : index) : i64
// CHECK-NEXT:      %[[V4:.*]] = llvm.insertvalue %[[V3]], %[[V2]][2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// CHECK-NEXT:      %[[V5:.*]] = llvm.mlir.constant(2 : index) : i64
// CHECK-NEXT:      %[[V6:.*]] = llvm.insertvalue %[[V5]], %[[V4]][3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// CHECK-NEXT:      %[[V7:.*]] = llvm.mlir.constant(1 : index) : i64
// CHECK-NEXT:      %[[V8:.*]] = llvm.insertvalue %[[V7]], %[[V6]][4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// CHECK-NEXT:      %[[V9:.*]] = llvm.extractvalue %[[V8]][1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// CHECK-NEXT:      %[[V10:.*]] = llvm.call @bare(%[[V9]]) : (!llvm.ptr) -> !llvm.ptr
// CHECK-NEXT:      %[[V11:.*]] = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// CHECK-NEXT:      %[[V12:.*]] = llvm.insertvalue %[[V10]], %[[V11]][0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// CHECK-NEXT:      %[[V13:.*]] = llvm.insertvalue %[[V10]], %[[V12]][1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// CHECK-NEXT:      %[[V14:.*]] = llvm.mlir.constant(0 : index) : i64
// CHECK-NEXT:      %[[V15:.*]] = llvm.insertvalue %[[V14]], %[[V13]][2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// CHECK-NEXT:      %[[V16:.*]] = llvm.mlir.constant(2 : index) : i64
// CHECK-NEXT:      %[[V17:.*]] = llvm.insertvalue %[[V16]], %[[V15]][3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// CHECK-NEXT:      %[[V18:.*]] = llvm.mlir.constant(1 : index) : i64
// CHECK-NEXT:      %[[V19:.*]] = llvm.insertvalue %[[V18]], %[[V17]][4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// CHECK-NEXT:      %[[V20:.*]] = llvm.extractvalue %[[V19]][0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// CHECK-NEXT:      llvm.return %[[V20]] : !llvm.ptr
// CHECK-NEXT:    }
func.func @bare(%m: memref<2xf32>) -> memref<2xf32> attributes {llvm.bareptr} {
  %r = call @bare(%m) : (memref<2xf32>) -> memref<2xf32>
  return %r : memref<2xf32>
}

// CHECK-LABEL:   llvm.func @types(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: !llvm.struct<(f32, f32)>, %[[ARG1:[^ ]+]]: !llvm.array<2 x vector<3xi64>>, %[[ARG2:[^ ]+]]: i8, %[[ARG3:[^ ]+]]: i8) attributes {llvm.emit_c_interface} {
// CHECK-NEXT:      llvm.return
// CHECK-NEXT:    }
// CHECK-LABEL:   llvm.func @_mlir_ciface_types(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: !llvm.struct<(f32, f32)>, %[[ARG1:[^ ]+]]: !llvm.array<2 x vector<3xi64>>, %[[ARG2:[^ ]+]]: i8, %[[ARG3:[^ ]+]]: i8) attributes {llvm.emit_c_interface} {
// CHECK-NEXT:      llvm.call @types(%[[ARG0]], %[[ARG1]], %[[ARG2]], %[[ARG3]]) : (!llvm.struct<(f32, f32)>, !llvm.array<2 x vector<3xi64>>, i8, i8) -> ()
// CHECK-NEXT:      llvm.return
// CHECK-NEXT:    }
func.func @types(%c: complex<f32>, %v: vector<2x3xindex>, %f: f8E5M2, %s: si8) attributes {llvm.emit_c_interface} {
  return
}

// CHECK-LABEL:   func.func private @tensors_stay(tensor<f32>)
// CHECK-NEXT:  }
func.func private @tensors_stay(tensor<f32>)
