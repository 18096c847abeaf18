// RUN: passopt %s --convert-vector-to-llvm | FileCheck %s

// CHECK:       module {
// CHECK-LABEL:   llvm.func @printNewline()
// CHECK-LABEL:   llvm.func @printApFloat(i32, i64)
// CHECK-LABEL:   func.func @padded_read(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<?xf32>, %[[ARG1:[^ ]+]]: index, %[[ARG2:[^ ]+]]: f32) -> vector<4xf32> {
// CHECK-NEXT:      %[[V0:.*]] = builtin.unrealized_conversion_cast %[[ARG1]] : index to i64
// CHECK-NEXT:      %[[V1:.*]] = builtin.unrealized_conversion_cast %[[ARG0]] : memref<?xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// CHECK-NEXT:      %[[CST:.*]] = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[DIM:.*]] = memref.dim %[[ARG0]], %[[C0]] : memref<?xf32>
// CHECK-NEXT:      %[[V2:.*]] = arith.subi %[[DIM]], %[[ARG1]] : index
// CHECK-NEXT:      %[[V3:.*]] = arith.index_cast %[[V2]] : index to i32
// CHECK-NEXT:      %[[V4:.*]] = llvm.mlir.poison : vector<4xi32>
// CHECK-NEXT:      %[[V5:.*]] = llvm.mlir.constant(0 : i32) : i32
// CHECK-NEXT:      %[[V6:.*]] = llvm.insertelement %[[V3]], %[[V4]][%[[V5]] : i32] : vector<4xi32>
// CHECK-NEXT:      %[[V7:.*]] = llvm.shufflevector %[[V6]], %[[V4]] [0, 0, 0, 0] : vector<4xi32>
// CHECK-NEXT:      %[[V8:.*]] = arith.cmpi sgt, %[[V7]], %[[CST]] : vector<4xi32>
// CHECK-NEXT:      %[[V9:.*]] = llvm.mlir.poison : vector<4xf32>
// CHECK-NEXT:      %[[V10:.*]] = llvm.mlir.constant(0 : i32) : i32
// CHECK-NEXT:      %[[V11:.*]] = llvm.insertelement %[[ARG2]], %[[V9]][%[[V10]] : i32] : vector<4xf32>
// CHECK-NEXT:      %[[V12:.*]] = llvm.shufflevector %[[V11]], %[[V9]] [0, 0, 0, 0] : vector<4xf32>
// CHECK-NEXT:      %[[V13:.*]] = llvm.extractvalue %[[V1]][1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// CHECK-NEXT:      %[[V14:.*]] = llvm.getelementptr %[[V13]][%[[V0]]] : (!llvm.ptr, i64) -> !llvm.ptr, f32
// CHECK-NEXT:      %[[V15:.*]] = llvm.intr.masked.load %[[V14]], %[[V8]], %[[V12]] {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
// CHECK-NEXT:      return %[[V15]] : vector<4xf32>
// CHECK-NEXT:    }
func.func @padded_read(%m: memref<?xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %v = vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<4xf32>
  return %v : vector<4xf32>
}

// CHECK-LABEL:   func.func @rows_are_members_of_an_array(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: vector<2x4xf32>) -> vector<2x4xf32> {
// CHECK-NEXT:      %[[V0:.*]] = builtin.unrealized_conversion_cast %[[ARG0]] : vector<2x4xf32> to !llvm.array<2 x vector<4xf32>>
// CHECK-NEXT:      %[[CST:.*]] = arith.constant dense<0.000000e+00> : vector<2x4xf32>
// CHECK-NEXT:      %[[V1:.*]] = builtin.unrealized_conversion_cast %[[CST]] : vector<2x4xf32> to !llvm.array<2 x vector<4xf32>>
// CHECK-NEXT:      %[[V2:.*]] = llvm.extractvalue %[[V0]][0] : !llvm.array<2 x vector<4xf32>>
// CHECK-NEXT:      %[[V3:.*]] = llvm.extractvalue %[[V0]][0] : !llvm.array<2 x vector<4xf32>>
// CHECK-NEXT:      %[[V4:.*]] = llvm.extractvalue %[[V0]][0] : !llvm.array<2 x vector<4xf32>>
// CHECK-NEXT:      %[[V5:.*]] = llvm.intr.fmuladd(%[[V2]], %[[V3]], %[[V4]]) : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
// CHECK-NEXT:      %[[V6:.*]] = llvm.insertvalue %[[V5]], %[[V1]][0] : !llvm.array<2 x vector<4xf32>>
// CHECK-NEXT:      %[[V7:.*]] = llvm.extractvalue %[[V0]][1] : !llvm.array<2 x vector<4xf32>>
// CHECK-NEXT:      %[[V8:.*]] = llvm.extractvalue %[[V0]][1] : !llvm.array<2 x vector<4xf32>>
// CHECK-NEXT:      %[[V9:.*]] = llvm.extractvalue %[[V0]][1] : !llvm.array<2 x vector<4xf32>>
// CHECK-NEXT:      %[[V10:.*]] = llvm.intr.fmuladd(%[[V7]], %[[V8]], %[[V9]]) : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
// CHECK-NEXT:      %[[V11:.*]] = llvm.insertvalue %[[V10]], %[[V6]][1] : !llvm.array<2 x vector<4xf32>>
// CHECK-NEXT:      %[[V12:.*]] = builtin.unrealized_conversion_cast %[[V11]] : !llvm.array<2 x vector<4xf32>> to vector<2x4xf32>
// CHECK-NEXT:      return %[[V12]] : vector<2x4xf32>
// CHECK-NEXT:    }
func.func @rows_are_members_of_an_array(%v: vector<2x4xf32>) -> vector<2x4xf32> {
  %w = vector.fma %v, %v, %v : vector<2x4xf32>
  return %w : vector<2x4xf32>
}

// CHECK-LABEL:   func.func @scalable(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: vector<2x[2]xf32>, %[[ARG1:[^ ]+]]: index) -> f32 {
// CHECK-NEXT:      %[[V0:.*]] = builtin.unrealized_conversion_cast %[[ARG0]] : vector<2x[2]xf32> to !llvm.array<2 x vector<[2]xf32>>
// CHECK-NEXT:      %[[V1:.*]] = ub.poison : vector<[4]xf32>
// CHECK-NEXT:      %[[V2:.*]] = llvm.extractvalue %[[V0]][0] : !llvm.array<2 x vector<[2]xf32>>
// CHECK-NEXT:      %[[V3:.*]] = llvm.intr.vector.insert %[[V2]], %[[V1]][0] : vector<[2]xf32> into vector<[4]xf32>
// CHECK-NEXT:      %[[V4:.*]] = llvm.extractvalue %[[V0]][1] : !llvm.array<2 x vector<[2]xf32>>
// CHECK-NEXT:      %[[V5:.*]] = llvm.intr.vector.insert %[[V4]], %[[V3]][2] : vector<[2]xf32> into vector<[4]xf32>
// CHECK-NEXT:      %[[V6:.*]] = llvm.intr.stepvector : vector<[4]xi32>
// CHECK-NEXT:      %[[V7:.*]] = arith.index_cast %[[ARG1]] : index to i32
// CHECK-NEXT:      %[[V8:.*]] = llvm.mlir.poison : vector<[4]xi32>
// CHECK-NEXT:      %[[V9:.*]] = llvm.mlir.constant(0 : i32) : i32
// CHECK-NEXT:      %[[V10:.*]] = llvm.insertelement %[[V7]], %[[V8]][%[[V9]] : i32] : vector<[4]xi32>
// CHECK-NEXT:      %[[V11:.*]] = llvm.shufflevector %[[V10]], %[[V8]] [0, 0, 0, 0] : vector<[4]xi32>
// CHECK-NEXT:      %[[V12:.*]] = arith.cmpi slt, %[[V6]], %[[V11]] : vector<[4]xi32>
// CHECK-NEXT:      %[[V13:.*]] = llvm.mlir.constant(0xFFC00000 : f32) : f32
// CHECK-NEXT:      %[[V14:.*]] = llvm.mlir.constant(4 : i32) : i32
// CHECK-NEXT:      %[[V15:.*]] = "llvm.intr.vscale"() : () -> i64
// CHECK-NEXT:      %[[V16:.*]] = builtin.unrealized_conversion_cast %[[V15]] : i64 to index
// CHECK-NEXT:      %[[V17:.*]] = arith.index_cast %[[V16]] : index to i32
// CHECK-NEXT:      %[[V18:.*]] = arith.muli %[[V14]], %[[V17]] : i32
// CHECK-NEXT:      %[[V19:.*]] = "llvm.intr.vp.reduce.fmin"(%[[V13]], %[[V5]], %[[V12]], %[[V18]]) : (f32, vector<[4]xf32>, vector<[4]xi1>, i32) -> f32
// CHECK-NEXT:      return %[[V19]] : f32
// CHECK-NEXT:    }
func.func @scalable(%v: vector<2x[2]xf32>, %n: index) -> f32 {
  %flat = vector.shape_cast %v : vector<2x[2]xf32> to vector<[4]xf32>
  %mask = vector.create_mask %n : vector<[4]xi1>
  %least = vector.mask %mask { vector.reduction <minnumf>, %flat : vector<[4]xf32> into f32 } : vector<[4]xi1> -> f32
  return %least : f32
}

// CHECK-LABEL:   func.func @small_float(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: f8E5M2) {
// CHECK-NEXT:      %[[V0:.*]] = builtin.unrealized_conversion_cast %[[ARG0]] : f8E5M2 to i8
// CHECK-NEXT:      %[[V1:.*]] = llvm.mlir.constant(7 : i32) : i32
// CHECK-NEXT:      %[[V2:.*]] = llvm.zext %[[V0]] : i8 to i64
// CHECK-NEXT:      llvm.call @printApFloat(%[[V1]], %[[V2]]) : (i32, i64) -> ()
// CHECK-NEXT:      llvm.call @printNewline() : () -> ()
// CHECK-NEXT:      return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @small_float(%x: f8E5M2) {
  vector.print %x : f8E5M2
  return
}
