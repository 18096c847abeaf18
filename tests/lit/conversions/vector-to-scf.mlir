// RUN: passopt %s --convert-vector-to-scf | FileCheck %s
// RUN: passopt %s --convert-vector-to-scf="full-unroll lower-tensors" | FileCheck %s --check-prefix=UNROLLED

// CHECK:       #[[$MAP:.*]] = affine_map<(d0)[s0] -> (d0 + s0)>
// CHECK-NEXT:  module {
// UNROLLED:       #[[$MAP:.*]] = affine_map<()[s0] -> (s0 + 1)>
// UNROLLED-NEXT:  module {
// CHECK-LABEL:   func.func @rows(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<?x?xf32>, %[[ARG1:[^ ]+]]: index, %[[ARG2:[^ ]+]]: f32) -> vector<2x4xf32> {
// CHECK-NEXT:      %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT:      %[[C2:.*]] = arith.constant 2 : index
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[ALLOCA:.*]] = memref.alloca() : memref<vector<2x4xf32>>
// CHECK-NEXT:      %[[V0:.*]] = vector.type_cast %[[ALLOCA]] : memref<vector<2x4xf32>> to memref<2xvector<4xf32>>
// CHECK-NEXT:      scf.for %[[ARG3:[^ ]+]] = %[[C0]] to %[[C2]] step %[[C1]] {
// CHECK-NEXT:        %[[DIM:.*]] = memref.dim %[[ARG0]], %[[C0]] : memref<?x?xf32>
// CHECK-NEXT:        %[[V2:.*]] = affine.apply #[[$MAP]](%[[ARG3]])[%[[ARG1]]]
// CHECK-NEXT:        %[[V3:.*]] = arith.cmpi sgt, %[[DIM]], %[[V2]] : index
// CHECK-NEXT:        scf.if %[[V3]] {
// CHECK-NEXT:          %[[V4:.*]] = affine.apply #[[$MAP]](%[[ARG3]])[%[[ARG1]]]
// CHECK-NEXT:          %[[V5:.*]] = vector.transfer_read %[[ARG0]][%[[V4]], %[[ARG1]]], %[[ARG2]] : memref<?x?xf32>, vector<4xf32>
// CHECK-NEXT:          memref.store %[[V5]], %[[V0]][%[[ARG3]]] : memref<2xvector<4xf32>>
// CHECK-NEXT:        } else {
// CHECK-NEXT:          %[[V4:.*]] = vector.broadcast %[[ARG2]] : f32 to vector<4xf32>
// CHECK-NEXT:          memref.store %[[V4]], %[[V0]][%[[ARG3]]] : memref<2xvector<4xf32>>
// CHECK-NEXT:        }
// CHECK-NEXT:      }
// CHECK-NEXT:      %[[V1:.*]] = memref.load %[[ALLOCA]][] : memref<vector<2x4xf32>>
// CHECK-NEXT:      return %[[V1]] : vector<2x4xf32>
// CHECK-NEXT:    }
// UNROLLED-LABEL:   func.func @rows(
// UNROLLED-SAME:        %[[ARG0:[^ ]+]]: memref<?x?xf32>, %[[ARG1:[^ ]+]]: index, %[[ARG2:[^ ]+]]: f32) -> vector<2x4xf32> {
// UNROLLED-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// UNROLLED-NEXT:      %[[V0:.*]] = vector.broadcast %[[ARG2]] : f32 to vector<2x4xf32>
// UNROLLED-NEXT:      %[[DIM:.*]] = memref.dim %[[ARG0]], %[[C0]] : memref<?x?xf32>
// UNROLLED-NEXT:      %[[V1:.*]] = arith.cmpi sgt, %[[DIM]], %[[ARG1]] : index
// UNROLLED-NEXT:      %[[V2:.*]] = scf.if %[[V1]] -> (vector<2x4xf32>) {
// UNROLLED-NEXT:        %[[V6:.*]] = vector.transfer_read %[[ARG0]][%[[ARG1]], %[[ARG1]]], %[[ARG2]] : memref<?x?xf32>, vector<4xf32>
// UNROLLED-NEXT:        %[[V7:.*]] = vector.insert %[[V6]], %[[V0]] [0] : vector<4xf32> into vector<2x4xf32>
// UNROLLED-NEXT:        scf.yield %[[V7]] : vector<2x4xf32>
// UNROLLED-NEXT:      } else {
// UNROLLED-NEXT:        scf.yield %[[V0]] : vector<2x4xf32>
// UNROLLED-NEXT:      }
// UNROLLED-NEXT:      %[[DIM_0:.*]] = memref.dim %[[ARG0]], %[[C0]] : memref<?x?xf32>
// UNROLLED-NEXT:      %[[V3:.*]] = affine.apply #[[$MAP]]()[%[[ARG1]]]
// UNROLLED-NEXT:      %[[V4:.*]] = arith.cmpi sgt, %[[DIM_0]], %[[V3]] : index
// UNROLLED-NEXT:      %[[V5:.*]] = scf.if %[[V4]] -> (vector<2x4xf32>) {
// UNROLLED-NEXT:        %[[V6:.*]] = affine.apply #[[$MAP]]()[%[[ARG1]]]
// UNROLLED-NEXT:        %[[V7:.*]] = vector.transfer_read %[[ARG0]][%[[V6]], %[[ARG1]]], %[[ARG2]] : memref<?x?xf32>, vector<4xf32>
// UNROLLED-NEXT:        %[[V8:.*]] = vector.insert %[[V7]], %[[V2]] [1] : vector<4xf32> into vector<2x4xf32>
// UNROLLED-NEXT:        scf.yield %[[V8]] : vector<2x4xf32>
// UNROLLED-NEXT:      } else {
// UNROLLED-NEXT:        scf.yield %[[V2]] : vector<2x4xf32>
// UNROLLED-NEXT:      }
// UNROLLED-NEXT:      return %[[V5]] : vector<2x4xf32>
// UNROLLED-NEXT:    }
func.func @rows(%m: memref<?x?xf32>, %i: index, %pad: f32) -> vector<2x4xf32> {
  %v = vector.transfer_read %m[%i, %i], %pad : memref<?x?xf32>, vector<2x4xf32>
  return %v : vector<2x4xf32>
}

// CHECK-LABEL:   func.func @column(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<8x8xf32>, %[[ARG1:[^ ]+]]: index, %[[ARG2:[^ ]+]]: vector<2xf32>) {
// CHECK-NEXT:      %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT:      %[[C2:.*]] = arith.constant 2 : index
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[ALLOCA:.*]] = memref.alloca() : memref<vector<2x1xf32>>
// CHECK-NEXT:      %[[V0:.*]] = vector.broadcast %[[ARG2]] : vector<2xf32> to vector<1x2xf32>
// CHECK-NEXT:      %[[V1:.*]] = vector.transpose %[[V0]], [1, 0] : vector<1x2xf32> to vector<2x1xf32>
// CHECK-NEXT:      memref.store %[[V1]], %[[ALLOCA]][] : memref<vector<2x1xf32>>
// CHECK-NEXT:      %[[V2:.*]] = vector.type_cast %[[ALLOCA]] : memref<vector<2x1xf32>> to memref<2xvector<1xf32>>
// CHECK-NEXT:      scf.for %[[ARG3:[^ ]+]] = %[[C0]] to %[[C2]] step %[[C1]] {
// CHECK-NEXT:        %[[V3:.*]] = affine.apply #[[$MAP]](%[[ARG3]])[%[[ARG1]]]
// CHECK-NEXT:        %[[V4:.*]] = memref.load %[[V2]][%[[ARG3]]] : memref<2xvector<1xf32>>
// CHECK-NEXT:        vector.transfer_write %[[V4]], %[[ARG0]][%[[V3]], %[[ARG1]]] {in_bounds = [true]} : vector<1xf32>, memref<8x8xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:      return
// CHECK-NEXT:    }
// UNROLLED-LABEL:   func.func @column(
// UNROLLED-SAME:        %[[ARG0:[^ ]+]]: memref<8x8xf32>, %[[ARG1:[^ ]+]]: index, %[[ARG2:[^ ]+]]: vector<2xf32>) {
// UNROLLED-NEXT:      %[[V0:.*]] = vector.broadcast %[[ARG2]] : vector<2xf32> to vector<1x2xf32>
// UNROLLED-NEXT:      %[[V1:.*]] = vector.transpose %[[V0]], [1, 0] : vector<1x2xf32> to vector<2x1xf32>
// UNROLLED-NEXT:      %[[V2:.*]] = vector.extract %[[V1]][0] : vector<1xf32> from vector<2x1xf32>
// UNROLLED-NEXT:      vector.transfer_write %[[V2]], %[[ARG0]][%[[ARG1]], %[[ARG1]]] {in_bounds = [true]} : vector<1xf32>, memref<8x8xf32>
// UNROLLED-NEXT:      %[[V3:.*]] = affine.apply #[[$MAP]]()[%[[ARG1]]]
// UNROLLED-NEXT:      %[[V4:.*]] = vector.extract %[[V1]][1] : vector<1xf32> from vector<2x1xf32>
// UNROLLED-NEXT:      vector.transfer_write %[[V4]], %[[ARG0]][%[[V3]], %[[ARG1]]] {in_bounds = [true]} : vector<1xf32>, memref<8x8xf32>
// UNROLLED-NEXT:      return
// UNROLLED-NEXT:    }
func.func @column(%m: memref<8x8xf32>, %i: index, %v: vector<2xf32>) {
  vector.transfer_write %v, %m[%i, %i] {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : vector<2xf32>, memref<8x8xf32>
  return
}

// CHECK-LABEL:   func.func @tensors_on_request(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<8x8xf32>, %[[ARG1:[^ ]+]]: index, %[[ARG2:[^ ]+]]: vector<2x4xf32>) -> tensor<8x8xf32> {
// CHECK-NEXT:      %[[V0:.*]] = vector.transfer_write %[[ARG2]], %[[ARG0]][%[[ARG1]], %[[ARG1]]] {in_bounds = [true, true]} : vector<2x4xf32>, tensor<8x8xf32>
// CHECK-NEXT:      return %[[V0]] : tensor<8x8xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:  }
// UNROLLED-LABEL:   func.func @tensors_on_request(
// UNROLLED-SAME:        %[[ARG0:[^ ]+]]: tensor<8x8xf32>, %[[ARG1:[^ ]+]]: index, %[[ARG2:[^ ]+]]: vector<2x4xf32>) -> tensor<8x8xf32> {
// UNROLLED-NEXT:      %[[V0:.*]] = vector.extract %[[ARG2]][0] : vector<4xf32> from vector<2x4xf32>
// UNROLLED-NEXT:      %[[V1:.*]] = vector.transfer_write %[[V0]], %[[ARG0]][%[[ARG1]], %[[ARG1]]] {in_bounds = [true]} : vector<4xf32>, tensor<8x8xf32>
// UNROLLED-NEXT:      %[[V2:.*]] = affine.apply #[[$MAP]]()[%[[ARG1]]]
// UNROLLED-NEXT:      %[[V3:.*]] = vector.extract %[[ARG2]][1] : vector<4xf32> from vector<2x4xf32>
// UNROLLED-NEXT:      %[[V4:.*]] = vector.transfer_write %[[V3]], %[[V1]][%[[V2]], %[[ARG1]]] {in_bounds = [true]} : vector<4xf32>, tensor<8x8xf32>
// UNROLLED-NEXT:      return %[[V4]] : tensor<8x8xf32>
// UNROLLED-NEXT:    }
// UNROLLED-NEXT:  }
func.func @tensors_on_request(%t: tensor<8x8xf32>, %i: index, %v: vector<2x4xf32>) -> tensor<8x8xf32> {
  %new = vector.transfer_write %v, %t[%i, %i] {in_bounds = [true, true]} : vector<2x4xf32>, tensor<8x8xf32>
  return %new : tensor<8x8xf32>
}
