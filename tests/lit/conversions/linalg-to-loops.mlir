// RUN: passopt %s --convert-linalg-to-loops | FileCheck %s
// RUN: passopt %s --convert-linalg-to-affine-loops | FileCheck %s --check-prefix=AFFINE
// RUN: passopt %s --convert-linalg-to-parallel-loops | FileCheck %s --check-prefix=PARALLEL
// RUN: passopt %s --linalg-generalize-named-ops | FileCheck %s --check-prefix=GENERIC

// CHECK:       #[[$MAP:.*]] = affine_map<(d0, d1) -> (d0 * 2 + d1)>
// CHECK-NEXT:  module {
// AFFINE:       #[[$MAP:.*]] = affine_map<(d0, d1) -> (d0 * 2 + d1)>
// AFFINE-NEXT:  module {
// PARALLEL:       #[[$MAP:.*]] = affine_map<(d0, d1) -> (d0 * 2 + d1)>
// PARALLEL-NEXT:  module {
// GENERIC:       #[[$MAP:.*]] = affine_map<(d0, d1, d2) -> (d0, d2)>
// GENERIC-NEXT:  #[[$MAP1:.*]] = affine_map<(d0, d1, d2) -> (d2, d1)>
// GENERIC-NEXT:  #[[$MAP2:.*]] = affine_map<(d0, d1, d2) -> (d0, d1)>
// GENERIC-NEXT:  #[[$MAP3:.*]] = affine_map<(d0, d1, d2, d3) -> (d0, d1 * 2 + d3, d2)>
// GENERIC-NEXT:  #[[$MAP4:.*]] = affine_map<(d0, d1, d2, d3) -> (d3)>
// GENERIC-NEXT:  #[[$MAP5:.*]] = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
// GENERIC-NEXT:  #[[$MAP6:.*]] = affine_map<(d0) -> ()>
// GENERIC-NEXT:  #[[$MAP7:.*]] = affine_map<(d0) -> (d0, 0)>
// GENERIC-NEXT:  #[[$MAP8:.*]] = affine_map<() -> ()>
// GENERIC-NEXT:  #[[$MAP9:.*]] = affine_map<(d0, d1) -> (d1, d0)>
// GENERIC-NEXT:  #[[$MAP10:.*]] = affine_map<(d0, d1) -> (d0, d1)>
// GENERIC-NEXT:  module {
// CHECK-LABEL:   func.func @dynamic_sizes_come_from_the_first_operand_with_them(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<?x?xi8>, %[[ARG1:[^ ]+]]: memref<?x4xi8>, %[[ARG2:[^ ]+]]: memref<?x4xi32>) {
// CHECK-NEXT:      %[[C4:.*]] = arith.constant 4 : index
// CHECK-NEXT:      %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[DIM:.*]] = memref.dim %[[ARG0]], %[[C0]] : memref<?x?xi8>
// CHECK-NEXT:      %[[DIM_0:.*]] = memref.dim %[[ARG0]], %[[C1]] : memref<?x?xi8>
// CHECK-NEXT:      scf.for %[[ARG3:[^ ]+]] = %[[C0]] to %[[DIM]] step %[[C1]] {
// CHECK-NEXT:        scf.for %[[ARG4:[^ ]+]] = %[[C0]] to %[[C4]] step %[[C1]] {
// CHECK-NEXT:          scf.for %[[ARG5:[^ ]+]] = %[[C0]] to %[[DIM_0]] step %[[C1]] {
// CHECK-NEXT:            %[[V0:.*]] = memref.load %[[ARG0]][%[[ARG3]], %[[ARG5]]] : memref<?x?xi8>
// CHECK-NEXT:            %[[V1:.*]] = memref.load %[[ARG1]][%[[ARG5]], %[[ARG4]]] : memref<?x4xi8>
// CHECK-NEXT:            %[[V2:.*]] = memref.load %[[ARG2]][%[[ARG3]], %[[ARG4]]] : memref<?x4xi32>
// CHECK-NEXT:            %[[V3:.*]] = arith.extsi %[[V0]] : i8 to i32
// CHECK-NEXT:            %[[V4:.*]] = arith.extsi %[[V1]] : i8 to i32
// CHECK-NEXT:            %[[V5:.*]] = arith.muli %[[V3]], %[[V4]] : i32
// CHECK-NEXT:            %[[V6:.*]] = arith.addi %[[V2]], %[[V5]] : i32
// CHECK-NEXT:            memref.store %[[V6]], %[[ARG2]][%[[ARG3]], %[[ARG4]]] : memref<?x4xi32>
// CHECK-NEXT:          }
// CHECK-NEXT:        }
// CHECK-NEXT:      }
// CHECK-NEXT:      return
// CHECK-NEXT:    }
// AFFINE-LABEL:   func.func @dynamic_sizes_come_from_the_first_operand_with_them(
// AFFINE-SAME:        %[[ARG0:[^ ]+]]: memref<?x?xi8>, %[[ARG1:[^ ]+]]: memref<?x4xi8>, %[[ARG2:[^ ]+]]: memref<?x4xi32>) {
// AFFINE-NEXT:      %[[C1:.*]] = arith.constant 1 : index
// AFFINE-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// AFFINE-NEXT:      %[[DIM:.*]] = memref.dim %[[ARG0]], %[[C0]] : memref<?x?xi8>
// AFFINE-NEXT:      %[[DIM_0:.*]] = memref.dim %[[ARG0]], %[[C1]] : memref<?x?xi8>
// AFFINE-NEXT:      affine.for %[[ARG3:[^ ]+]] = 0 to %[[DIM]] {
// AFFINE-NEXT:        affine.for %[[ARG4:[^ ]+]] = 0 to 4 {
// AFFINE-NEXT:          affine.for %[[ARG5:[^ ]+]] = 0 to %[[DIM_0]] {
// AFFINE-NEXT:            %[[V0:.*]] = affine.load %[[ARG0]][%[[ARG3]], %[[ARG5]]] : memref<?x?xi8>
// AFFINE-NEXT:            %[[V1:.*]] = affine.load %[[ARG1]][%[[ARG5]], %[[ARG4]]] : memref<?x4xi8>
// AFFINE-NEXT:            %[[V2:.*]] = affine.load %[[ARG2]][%[[ARG3]], %[[ARG4]]] : memref<?x4xi32>
// AFFINE-NEXT:            %[[V3:.*]] = arith.extsi %[[V0]] : i8 to i32
// AFFINE-NEXT:            %[[V4:.*]] = arith.extsi %[[V1]] : i8 to i32
// AFFINE-NEXT:            %[[V5:.*]] = arith.muli %[[V3]], %[[V4]] : i32
// AFFINE-NEXT:            %[[V6:.*]] = arith.addi %[[V2]], %[[V5]] : i32
// AFFINE-NEXT:            affine.store %[[V6]], %[[ARG2]][%[[ARG3]], %[[ARG4]]] : memref<?x4xi32>
// AFFINE-NEXT:          }
// AFFINE-NEXT:        }
// AFFINE-NEXT:      }
// AFFINE-NEXT:      return
// AFFINE-NEXT:    }
// PARALLEL-LABEL:   func.func @dynamic_sizes_come_from_the_first_operand_with_them(
// PARALLEL-SAME:        %[[ARG0:[^ ]+]]: memref<?x?xi8>, %[[ARG1:[^ ]+]]: memref<?x4xi8>, %[[ARG2:[^ ]+]]: memref<?x4xi32>) {
// PARALLEL-NEXT:      %[[C4:.*]] = arith.constant 4 : index
// PARALLEL-NEXT:      %[[C1:.*]] = arith.constant 1 : index
// PARALLEL-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// PARALLEL-NEXT:      %[[DIM:.*]] = memref.dim %[[ARG0]], %[[C0]] : memref<?x?xi8>
// PARALLEL-NEXT:      %[[DIM_0:.*]] = memref.dim %[[ARG0]], %[[C1]] : memref<?x?xi8>
// PARALLEL-NEXT:      scf.parallel (%[[ARG3:[^ ]+]], %[[ARG4:[^ ]+]]) = (%[[C0]], %[[C0]]) to (%[[DIM]], %[[C4]]) step (%[[C1]], %[[C1]]) {
// PARALLEL-NEXT:        scf.for %[[ARG5:[^ ]+]] = %[[C0]] to %[[DIM_0]] step %[[C1]] {
// PARALLEL-NEXT:          %[[V0:.*]] = memref.load %[[ARG0]][%[[ARG3]], %[[ARG5]]] : memref<?x?xi8>
// PARALLEL-NEXT:          %[[V1:.*]] = memref.load %[[ARG1]][%[[ARG5]], %[[ARG4]]] : memref<?x4xi8>
// PARALLEL-NEXT:          %[[V2:.*]] = memref.load %[[ARG2]][%[[ARG3]], %[[ARG4]]] : memref<?x4xi32>
// PARALLEL-NEXT:          %[[V3:.*]] = arith.extsi %[[V0]] : i8 to i32
// PARALLEL-NEXT:          %[[V4:.*]] = arith.extsi %[[V1]] : i8 to i32
// PARALLEL-NEXT:          %[[V5:.*]] = arith.muli %[[V3]], %[[V4]] : i32
// PARALLEL-NEXT:          %[[V6:.*]] = arith.addi %[[V2]], %[[V5]] : i32
// PARALLEL-NEXT:          memref.store %[[V6]], %[[ARG2]][%[[ARG3]], %[[ARG4]]] : memref<?x4xi32>
// PARALLEL-NEXT:        }
// PARALLEL-NEXT:        scf.reduce
// PARALLEL-NEXT:      }
// PARALLEL-NEXT:      return
// PARALLEL-NEXT:    }
// GENERIC-LABEL:   func.func @dynamic_sizes_come_from_the_first_operand_with_them(
// GENERIC-SAME:        %[[ARG0:[^ ]+]]: memref<?x?xi8>, %[[ARG1:[^ ]+]]: memref<?x4xi8>, %[[ARG2:[^ ]+]]: memref<?x4xi32>) {
// GENERIC-NEXT:      linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP1]], #[[$MAP2]]], iterator_types = ["parallel", "parallel", "reduction"]} ins(%[[ARG0]], %[[ARG1]] : memref<?x?xi8>, memref<?x4xi8>) outs(%[[ARG2]] : memref<?x4xi32>) {
// GENERIC-NEXT:      ^[[BB0:[^ ]+]](%[[IN:[^ ]+]]: i8, %[[IN_0:[^ ]+]]: i8, %[[OUT:[^ ]+]]: i32):
// GENERIC-NEXT:        %[[V0:.*]] = arith.extsi %[[IN]] : i8 to i32
// GENERIC-NEXT:        %[[V1:.*]] = arith.extsi %[[IN_0]] : i8 to i32
// GENERIC-NEXT:        %[[V2:.*]] = arith.muli %[[V0]], %[[V1]] : i32
// GENERIC-NEXT:        %[[V3:.*]] = arith.addi %[[OUT]], %[[V2]] : i32
// GENERIC-NEXT:        linalg.yield %[[V3]] : i32
// GENERIC-NEXT:      }
// GENERIC-NEXT:      return
// GENERIC-NEXT:    }
func.func @dynamic_sizes_come_from_the_first_operand_with_them(%a: memref<?x?xi8>, %b: memref<?x4xi8>, %c: memref<?x4xi32>) {
  linalg.matmul ins(%a, %b : memref<?x?xi8>, memref<?x4xi8>) outs(%c : memref<?x4xi32>)
  return
}

// CHECK-LABEL:   func.func @window_is_not_loaded(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<1x9x1xf32>, %[[ARG1:[^ ]+]]: memref<3xf32>, %[[ARG2:[^ ]+]]: memref<1x4x1xf32>) {
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT:      %[[C4:.*]] = arith.constant 4 : index
// CHECK-NEXT:      %[[C3:.*]] = arith.constant 3 : index
// CHECK-NEXT:      scf.for %[[ARG3:[^ ]+]] = %[[C0]] to %[[C1]] step %[[C1]] {
// CHECK-NEXT:        scf.for %[[ARG4:[^ ]+]] = %[[C0]] to %[[C4]] step %[[C1]] {
// CHECK-NEXT:          scf.for %[[ARG5:[^ ]+]] = %[[C0]] to %[[C1]] step %[[C1]] {
// CHECK-NEXT:            scf.for %[[ARG6:[^ ]+]] = %[[C0]] to %[[C3]] step %[[C1]] {
// CHECK-NEXT:              %[[V0:.*]] = affine.apply #[[$MAP]](%[[ARG4]], %[[ARG6]])
// CHECK-NEXT:              %[[V1:.*]] = memref.load %[[ARG0]][%[[ARG3]], %[[V0]], %[[ARG5]]] : memref<1x9x1xf32>
// CHECK-NEXT:              %[[V2:.*]] = memref.load %[[ARG2]][%[[ARG3]], %[[ARG4]], %[[ARG5]]] : memref<1x4x1xf32>
// CHECK-NEXT:              %[[V3:.*]] = arith.maximumf %[[V2]], %[[V1]] : f32
// CHECK-NEXT:              memref.store %[[V3]], %[[ARG2]][%[[ARG3]], %[[ARG4]], %[[ARG5]]] : memref<1x4x1xf32>
// CHECK-NEXT:            }
// CHECK-NEXT:          }
// CHECK-NEXT:        }
// CHECK-NEXT:      }
// CHECK-NEXT:      return
// CHECK-NEXT:    }
// AFFINE-LABEL:   func.func @window_is_not_loaded(
// AFFINE-SAME:        %[[ARG0:[^ ]+]]: memref<1x9x1xf32>, %[[ARG1:[^ ]+]]: memref<3xf32>, %[[ARG2:[^ ]+]]: memref<1x4x1xf32>) {
// AFFINE-NEXT:      affine.for %[[ARG3:[^ ]+]] = 0 to 1 {
// AFFINE-NEXT:        affine.for %[[ARG4:[^ ]+]] = 0 to 4 {
// AFFINE-NEXT:          affine.for %[[ARG5:[^ ]+]] = 0 to 1 {
// AFFINE-NEXT:            affine.for %[[ARG6:[^ ]+]] = 0 to 3 {
// AFFINE-NEXT:              %[[V0:.*]] = affine.apply #[[$MAP]](%[[ARG4]], %[[ARG6]])
// AFFINE-NEXT:              %[[V1:.*]] = affine.load %[[ARG0]][%[[ARG3]], %[[V0]], %[[ARG5]]] : memref<1x9x1xf32>
// AFFINE-NEXT:              %[[V2:.*]] = affine.load %[[ARG2]][%[[ARG3]], %[[ARG4]], %[[ARG5]]] : memref<1x4x1xf32>
// AFFINE-NEXT:              %[[V3:.*]] = arith.maximumf %[[V2]], %[[V1]] : f32
// AFFINE-NEXT:              affine.store %[[V3]], %[[ARG2]][%[[ARG3]], %[[ARG4]], %[[ARG5]]] : memref<1x4x1xf32>
// AFFINE-NEXT:            }
// AFFINE-NEXT:          }
// AFFINE-NEXT:        }
// AFFINE-NEXT:      }
// AFFINE-NEXT:      return
// AFFINE-NEXT:    }
// PARALLEL-LABEL:   func.func @window_is_not_loaded(
// PARALLEL-SAME:        %[[ARG0:[^ ]+]]: memref<1x9x1xf32>, %[[ARG1:[^ ]+]]: memref<3xf32>, %[[ARG2:[^ ]+]]: memref<1x4x1xf32>) {
// PARALLEL-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// PARALLEL-NEXT:      %[[C1:.*]] = arith.constant 1 : index
// PARALLEL-NEXT:      %[[C4:.*]] = arith.constant 4 : index
// PARALLEL-NEXT:      %[[C3:.*]] = arith.constant 3 : index
// PARALLEL-NEXT:      scf.parallel (%[[ARG3]], %[[ARG4]], %[[ARG5:[^ ]+]]) = (%[[C0]], %[[C0]], %[[C0]]) to (%[[C1]], %[[C4]], %[[C1]]) step (%[[C1]], %[[C1]], %[[C1]]) {
// PARALLEL-NEXT:        scf.for %[[ARG6:[^ ]+]] = %[[C0]] to %[[C3]] step %[[C1]] {
// PARALLEL-NEXT:          %[[V0:.*]] = affine.apply #[[$MAP]](%[[ARG4]], %[[ARG6]])
// PARALLEL-NEXT:          %[[V1:.*]] = memref.load %[[ARG0]][%[[ARG3]], %[[V0]], %[[ARG5]]] : memref<1x9x1xf32>
// PARALLEL-NEXT:          %[[V2:.*]] = memref.load %[[ARG2]][%[[ARG3]], %[[ARG4]], %[[ARG5]]] : memref<1x4x1xf32>
// PARALLEL-NEXT:          %[[V3:.*]] = arith.maximumf %[[V2]], %[[V1]] : f32
// PARALLEL-NEXT:          memref.store %[[V3]], %[[ARG2]][%[[ARG3]], %[[ARG4]], %[[ARG5]]] : memref<1x4x1xf32>
// PARALLEL-NEXT:        }
// PARALLEL-NEXT:        scf.reduce
// PARALLEL-NEXT:      }
// PARALLEL-NEXT:      return
// PARALLEL-NEXT:    }
// GENERIC-LABEL:   func.func @window_is_not_loaded(
// GENERIC-SAME:        %[[ARG0:[^ ]+]]: memref<1x9x1xf32>, %[[ARG1:[^ ]+]]: memref<3xf32>, %[[ARG2:[^ ]+]]: memref<1x4x1xf32>) {
// GENERIC-NEXT:      linalg.generic {indexing_maps = [#[[$MAP3]], #[[$MAP4]], #[[$MAP5]]], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%[[ARG0]], %[[ARG1]] : memref<1x9x1xf32>, memref<3xf32>) outs(%[[ARG2]] : memref<1x4x1xf32>) {
// GENERIC-NEXT:      ^[[BB0:[^ ]+]](%[[IN:[^ ]+]]: f32, %[[IN_0:[^ ]+]]: f32, %[[OUT:[^ ]+]]: f32):
// GENERIC-NEXT:        %[[V0:.*]] = arith.maximumf %[[OUT]], %[[IN]] : f32
// GENERIC-NEXT:        linalg.yield %[[V0]] : f32
// GENERIC-NEXT:      }
// GENERIC-NEXT:      return
// GENERIC-NEXT:    }
func.func @window_is_not_loaded(%a: memref<1x9x1xf32>, %w: memref<3xf32>, %b: memref<1x4x1xf32>) {
  linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>}
      ins(%a, %w : memref<1x9x1xf32>, memref<3xf32>) outs(%b : memref<1x4x1xf32>)
  return
}

// CHECK-LABEL:   func.func @scalars_and_counters(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index, %[[ARG1:[^ ]+]]: memref<4x1xindex>, %[[ARG2:[^ ]+]]: memref<index>) {
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[C4:.*]] = arith.constant 4 : index
// CHECK-NEXT:      %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT:      scf.for %[[ARG3:[^ ]+]] = %[[C0]] to %[[C4]] step %[[C1]] {
// CHECK-NEXT:        %[[V0:.*]] = arith.addi %[[ARG0]], %[[ARG3]] : index
// CHECK-NEXT:        memref.store %[[V0]], %[[ARG1]][%[[ARG3]], %[[C0]]] : memref<4x1xindex>
// CHECK-NEXT:      }
// CHECK-NEXT:      memref.store %[[ARG0]], %[[ARG2]][] : memref<index>
// CHECK-NEXT:      return
// CHECK-NEXT:    }
// AFFINE-LABEL:   func.func @scalars_and_counters(
// AFFINE-SAME:        %[[ARG0:[^ ]+]]: index, %[[ARG1:[^ ]+]]: memref<4x1xindex>, %[[ARG2:[^ ]+]]: memref<index>) {
// AFFINE-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// AFFINE-NEXT:      affine.for %[[ARG3:[^ ]+]] = 0 to 4 {
// AFFINE-NEXT:        %[[V0:.*]] = arith.addi %[[ARG0]], %[[ARG3]] : index
// AFFINE-NEXT:        affine.store %[[V0]], %[[ARG1]][%[[ARG3]], %[[C0]]] : memref<4x1xindex>
// AFFINE-NEXT:      }
// AFFINE-NEXT:      affine.store %[[ARG0]], %[[ARG2]][] : memref<index>
// AFFINE-NEXT:      return
// AFFINE-NEXT:    }
// PARALLEL-LABEL:   func.func @scalars_and_counters(
// PARALLEL-SAME:        %[[ARG0:[^ ]+]]: index, %[[ARG1:[^ ]+]]: memref<4x1xindex>, %[[ARG2:[^ ]+]]: memref<index>) {
// PARALLEL-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// PARALLEL-NEXT:      %[[C4:.*]] = arith.constant 4 : index
// PARALLEL-NEXT:      %[[C1:.*]] = arith.constant 1 : index
// PARALLEL-NEXT:      scf.parallel (%[[ARG3]]) = (%[[C0]]) to (%[[C4]]) step (%[[C1]]) {
// PARALLEL-NEXT:        %[[V0:.*]] = arith.addi %[[ARG0]], %[[ARG3]] : index
// PARALLEL-NEXT:        memref.store %[[V0]], %[[ARG1]][%[[ARG3]], %[[C0]]] : memref<4x1xindex>
// PARALLEL-NEXT:        scf.reduce
// PARALLEL-NEXT:      }
// PARALLEL-NEXT:      memref.store %[[ARG0]], %[[ARG2]][] : memref<index>
// PARALLEL-NEXT:      return
// PARALLEL-NEXT:    }
// GENERIC-LABEL:   func.func @scalars_and_counters(
// GENERIC-SAME:        %[[ARG0:[^ ]+]]: index, %[[ARG1:[^ ]+]]: memref<4x1xindex>, %[[ARG2:[^ ]+]]: memref<index>) {
// GENERIC-NEXT:      linalg.generic {indexing_maps = [#[[$MAP6]], #[[$MAP7]]], iterator_types = ["parallel"]} ins(%[[ARG0]] : index) outs(%[[ARG1]] : memref<4x1xindex>) {
// GENERIC-NEXT:      ^[[BB0:[^ ]+]](%[[IN:[^ ]+]]: index, %[[OUT:[^ ]+]]: index):
// GENERIC-NEXT:        %[[V0:.*]] = linalg.index 0 : index
// GENERIC-NEXT:        %[[V1:.*]] = arith.addi %[[IN]], %[[V0]] : index
// GENERIC-NEXT:        linalg.yield %[[V1]] : index
// GENERIC-NEXT:      }
// GENERIC-NEXT:      linalg.generic {indexing_maps = [#[[$MAP8]], #[[$MAP8]]], iterator_types = []} ins(%[[ARG0]] : index) outs(%[[ARG2]] : memref<index>) {
// GENERIC-NEXT:      ^[[BB0:[^ ]+]](%[[IN:[^ ]+]]: index, %[[OUT:[^ ]+]]: index):
// GENERIC-NEXT:        linalg.yield %[[IN]] : index
// GENERIC-NEXT:      }
// GENERIC-NEXT:      return
// GENERIC-NEXT:    }
func.func @scalars_and_counters(%n: index, %out: memref<4x1xindex>, %one: memref<index>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i, 0)>], iterator_types = ["parallel"]}
      ins(%n : index) outs(%out : memref<4x1xindex>) {
  ^bb0(%x: index, %old: index):
    %i = linalg.index 0 : index
    %sum = arith.addi %x, %i : index
    linalg.yield %sum : index
  }
  linalg.fill ins(%n : index) outs(%one : memref<index>)
  return
}

// CHECK-LABEL:   func.func @tensors_get_no_loops(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<2x2xf32>) -> tensor<2x2xf32> {
// CHECK-NEXT:      %[[TRANSPOSED:.*]] = linalg.transpose ins(%[[ARG0]] : tensor<2x2xf32>) outs(%[[ARG0]] : tensor<2x2xf32>) permutation = [1, 0]
// CHECK-NEXT:      return %[[TRANSPOSED]] : tensor<2x2xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:  }
// AFFINE-LABEL:   func.func @tensors_get_no_loops(
// AFFINE-SAME:        %[[ARG0:[^ ]+]]: tensor<2x2xf32>) -> tensor<2x2xf32> {
// AFFINE-NEXT:      %[[TRANSPOSED:.*]] = linalg.transpose ins(%[[ARG0]] : tensor<2x2xf32>) outs(%[[ARG0]] : tensor<2x2xf32>) permutation = [1, 0]
// AFFINE-NEXT:      return %[[TRANSPOSED]] : tensor<2x2xf32>
// AFFINE-NEXT:    }
// AFFINE-NEXT:  }
// PARALLEL-LABEL:   func.func @tensors_get_no_loops(
// PARALLEL-SAME:        %[[ARG0:[^ ]+]]: tensor<2x2xf32>) -> tensor<2x2xf32> {
// PARALLEL-NEXT:      %[[TRANSPOSED:.*]] = linalg.transpose ins(%[[ARG0]] : tensor<2x2xf32>) outs(%[[ARG0]] : tensor<2x2xf32>) permutation = [1, 0]
// PARALLEL-NEXT:      return %[[TRANSPOSED]] : tensor<2x2xf32>
// PARALLEL-NEXT:    }
// PARALLEL-NEXT:  }
// GENERIC-LABEL:   func.func @tensors_get_no_loops(
// GENERIC-SAME:        %[[ARG0:[^ ]+]]: tensor<2x2xf32>) -> tensor<2x2xf32> {
// GENERIC-NEXT:      %[[V0:.*]] = linalg.generic {indexing_maps = [#[[$MAP9]], #[[$MAP10]]], iterator_types = ["parallel", "parallel"]} ins(%[[ARG0]] : tensor<2x2xf32>) outs(%[[ARG0]] : tensor<2x2xf32>) {
// GENERIC-NEXT:      ^[[BB0:[^ ]+]](%[[IN:[^ ]+]]: f32, %[[OUT:[^ ]+]]: f32):
// GENERIC-NEXT:        linalg.yield %[[IN]] : f32
// GENERIC-NEXT:      } -> tensor<2x2xf32>
// GENERIC-NEXT:      return %[[V0]] : tensor<2x2xf32>
// GENERIC-NEXT:    }
// GENERIC-NEXT:  }
func.func @tensors_get_no_loops(%t: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = linalg.transpose ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) permutation = [1, 0]
  return %0 : tensor<2x2xf32>
}
