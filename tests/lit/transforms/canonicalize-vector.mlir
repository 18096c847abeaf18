// RUN: passopt %s --canonicalize | FileCheck %s

// CHECK:       #[[$MAP:.*]] = affine_map<(d0) -> (d0)>
// CHECK-NEXT:  #[[$MAP1:.*]] = affine_map<(d0) -> ()>
// CHECK-NEXT:  module {
// CHECK-LABEL:   func.func @extract_finds_what_was_inserted(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: vector<2x3xi8>, %[[ARG1:[^ ]+]]: i8, %[[ARG2:[^ ]+]]: i8) -> (i8, i8) {
// CHECK-NEXT:      %[[V0:.*]] = vector.extract %[[ARG0]][1, 0] : i8 from vector<2x3xi8>
// CHECK-NEXT:      return %[[ARG1]], %[[V0]] : i8, i8
// CHECK-NEXT:    }
func.func @extract_finds_what_was_inserted(%v: vector<2x3xi8>, %x: i8, %y: i8) -> (i8, i8) {
  %c1 = arith.constant 1 : index
  %a = vector.insert %x, %v[%c1, 2] : i8 into vector<2x3xi8>
  %b = vector.insert %y, %a[0, 2] : i8 into vector<2x3xi8>
  %t = vector.transpose %b, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %found = vector.extract %t[2, 1] : i8 from vector<3x2xi8>
  %passed = vector.extract %t[0, 1] : i8 from vector<3x2xi8>
  return %found, %passed : i8, i8
}

// CHECK-LABEL:   func.func @extract_looks_through_reshapes(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: vector<6xi8>, %[[ARG1:[^ ]+]]: vector<1x4xi8>, %[[ARG2:[^ ]+]]: index) -> (i8, i8, i8, i8) {
// CHECK-NEXT:      %[[V0:.*]] = ub.poison : i8
// CHECK-NEXT:      %[[V1:.*]] = vector.extract %[[ARG0]][4] : i8 from vector<6xi8>
// CHECK-NEXT:      %[[V2:.*]] = vector.extract %[[ARG1]][0, %[[ARG2]]] : i8 from vector<1x4xi8>
// CHECK-NEXT:      %[[V3:.*]] = vector.extract %[[ARG0]][2] : i8 from vector<6xi8>
// CHECK-NEXT:      return %[[V1]], %[[V2]], %[[V3]], %[[V0]] : i8, i8, i8, i8
// CHECK-NEXT:    }
func.func @extract_looks_through_reshapes(%v: vector<6xi8>, %w: vector<1x4xi8>, %i: index) -> (i8, i8, i8, i8) {
  %cast = vector.shape_cast %v : vector<6xi8> to vector<2x3xi8>
  %row = vector.extract %cast[1] : vector<3xi8> from vector<2x3xi8>
  %a = vector.extract %row[1] : i8 from vector<3xi8>
  %wide = vector.broadcast %w : vector<1x4xi8> to vector<2x3x4xi8>
  %b = vector.extract %wide[1, 2, %i] : i8 from vector<2x3x4xi8>
  %mixed = vector.shuffle %v, %v [8, -1] : vector<6xi8>, vector<6xi8>
  %c = vector.extract %mixed[0] : i8 from vector<2xi8>
  %d = vector.extract %mixed[1] : i8 from vector<2xi8>
  return %a, %b, %c, %d : i8, i8, i8, i8
}

// CHECK-LABEL:   func.func @constants() -> (vector<1x2xi8>, vector<2xi8>, vector<1xi32>) {
// CHECK-NEXT:      %[[CST:.*]] = arith.constant dense<{{\[\[}}9, 6]]> : vector<1x2xi8>
// CHECK-NEXT:      %[[CST_0:.*]] = arith.constant dense<[6, 1]> : vector<2xi8>
// CHECK-NEXT:      %[[CST_1:.*]] = arith.constant dense<151587081> : vector<1xi32>
// CHECK-NEXT:      return %[[CST]], %[[CST_0]], %[[CST_1]] : vector<1x2xi8>, vector<2xi8>, vector<1xi32>
// CHECK-NEXT:    }
func.func @constants() -> (vector<1x2xi8>, vector<2xi8>, vector<1xi32>) {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %nine = arith.constant 9 : i8
  %changed = vector.insert %nine, %m[1, 1] : i8 into vector<2x3xi8>
  %part = vector.extract_strided_slice %changed {offsets = [1, 1], sizes = [1, 2], strides = [1, 1]} : vector<2x3xi8> to vector<1x2xi8>
  %flat = vector.shape_cast %m : vector<2x3xi8> to vector<6xi8>
  %picked = vector.shuffle %flat, %flat [5, 6] : vector<6xi8>, vector<6xi8>
  %nines = vector.broadcast %nine : i8 to vector<4xi8>
  %word = vector.bitcast %nines : vector<4xi8> to vector<1xi32>
  return %part, %picked, %word : vector<1x2xi8>, vector<2xi8>, vector<1xi32>
}

// CHECK-LABEL:   func.func @inserts_that_fill_a_vector(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: vector<2xi8>, %[[ARG1:[^ ]+]]: i8, %[[ARG2:[^ ]+]]: i8) -> vector<2xi8> {
// CHECK-NEXT:      %[[V0:.*]] = vector.from_elements %[[ARG2]], %[[ARG1]] : vector<2xi8>
// CHECK-NEXT:      return %[[V0]] : vector<2xi8>
// CHECK-NEXT:    }
func.func @inserts_that_fill_a_vector(%v: vector<2xi8>, %x: i8, %y: i8) -> vector<2xi8> {
  %a = vector.insert %x, %v[1] : i8 into vector<2xi8>
  %b = vector.insert %y, %a[0] : i8 into vector<2xi8>
  return %b : vector<2xi8>
}

// CHECK-LABEL:   func.func @elements_of_a_row(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: vector<3x2xi8>) -> vector<2xi8> {
// CHECK-NEXT:      %[[V0:.*]] = vector.extract %[[ARG0]][2] : vector<2xi8> from vector<3x2xi8>
// CHECK-NEXT:      return %[[V0]] : vector<2xi8>
// CHECK-NEXT:    }
func.func @elements_of_a_row(%v: vector<3x2xi8>) -> vector<2xi8> {
  %a = vector.extract %v[2, 0] : i8 from vector<3x2xi8>
  %b = vector.extract %v[2, 1] : i8 from vector<3x2xi8>
  %row = vector.from_elements %a, %b : vector<2xi8>
  return %row : vector<2xi8>
}

// CHECK-LABEL:   func.func @rearranged_broadcast(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: vector<4xi8>) -> (vector<3x2x4xi8>, vector<6x4xi8>, vector<8xi8>) {
// CHECK-NEXT:      %[[V0:.*]] = vector.broadcast %[[ARG0]] : vector<4xi8> to vector<3x2x4xi8>
// CHECK-NEXT:      %[[V1:.*]] = vector.broadcast %[[ARG0]] : vector<4xi8> to vector<6x4xi8>
// CHECK-NEXT:      %[[V2:.*]] = vector.interleave %[[ARG0]], %[[ARG0]] : vector<4xi8> -> vector<8xi8>
// CHECK-NEXT:      return %[[V0]], %[[V1]], %[[V2]] : vector<3x2x4xi8>, vector<6x4xi8>, vector<8xi8>
// CHECK-NEXT:    }
func.func @rearranged_broadcast(%v: vector<4xi8>) -> (vector<3x2x4xi8>, vector<6x4xi8>, vector<8xi8>) {
  %wide = vector.broadcast %v : vector<4xi8> to vector<2x3x4xi8>
  %a = vector.transpose %wide, [1, 0, 2] : vector<2x3x4xi8> to vector<3x2x4xi8>
  %b = vector.shape_cast %wide : vector<2x3x4xi8> to vector<6x4xi8>
  %c = vector.shuffle %v, %v [0, 4, 1, 5, 2, 6, 3, 7] : vector<4xi8>, vector<4xi8>
  return %a, %b, %c : vector<3x2x4xi8>, vector<6x4xi8>, vector<8xi8>
}

// CHECK-LABEL:   func.func @masks(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index) -> (vector<2x4xi1>, vector<4xi1>, vector<[4]xi1>) {
// CHECK-NEXT:      %[[CST:.*]] = arith.constant dense<true> : vector<[4]xi1>
// CHECK-NEXT:      %[[V0:.*]] = vector.constant_mask [1, 4] : vector<2x4xi1>
// CHECK-NEXT:      %[[V1:.*]] = vector.create_mask %[[ARG0]] : vector<4xi1>
// CHECK-NEXT:      return %[[V0]], %[[V1]], %[[CST]] : vector<2x4xi1>, vector<4xi1>, vector<[4]xi1>
// CHECK-NEXT:    }
func.func @masks(%n: index) -> (vector<2x4xi1>, vector<4xi1>, vector<[4]xi1>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %known = vector.create_mask %c4, %c1 : vector<4x2xi1>
  %a = vector.transpose %known, [1, 0] : vector<4x2xi1> to vector<2x4xi1>
  %open = vector.create_mask %c1, %n : vector<2x4xi1>
  %b = vector.extract %open[0] : vector<4xi1> from vector<2x4xi1>
  %scale = vector.vscale
  %all = arith.muli %scale, %c4 : index
  %c = vector.create_mask %all : vector<[4]xi1>
  return %a, %b, %c : vector<2x4xi1>, vector<4xi1>, vector<[4]xi1>
}

// CHECK-LABEL:   func.func @known_lanes(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<8xf32>, %[[ARG1:[^ ]+]]: index, %[[ARG2:[^ ]+]]: vector<2xf32>) -> f32 {
// CHECK-NEXT:      %[[V0:.*]] = vector.load %[[ARG0]][%[[ARG1]]] : memref<8xf32>, vector<2xf32>
// CHECK-NEXT:      %[[V1:.*]] = vector.reduction <add>, %[[V0]] : vector<2xf32> into f32
// CHECK-NEXT:      return %[[V1]] : f32
// CHECK-NEXT:    }
func.func @known_lanes(%m: memref<8xf32>, %i: index, %v: vector<2xf32>) -> f32 {
  %all = vector.constant_mask [2] : vector<2xi1>
  %none = vector.constant_mask [0] : vector<2xi1>
  %steps = vector.step : vector<2xindex>
  %read = vector.gather %m[%i] [%steps], %all, %v : memref<8xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  vector.compressstore %m[%i], %none, %read : memref<8xf32>, vector<2xi1>, vector<2xf32>
  %sum = vector.mask %all { vector.reduction <add>, %read : vector<2xf32> into f32 } : vector<2xi1> -> f32
  return %sum : f32
}

// CHECK-LABEL:   func.func @tensor_forwarding(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<8xf32>, %[[ARG1:[^ ]+]]: vector<4xf32>, %[[ARG2:[^ ]+]]: vector<4xf32>, %[[ARG3:[^ ]+]]: f32) -> (vector<4xf32>, tensor<8xf32>) {
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[C4:.*]] = arith.constant 4 : index
// CHECK-NEXT:      %[[V0:.*]] = vector.transfer_write %[[ARG2]], %[[ARG0]][%[[C4]]] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
// CHECK-NEXT:      %[[V1:.*]] = vector.transfer_write %[[ARG2]], %[[V0]][%[[C0]]] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
// CHECK-NEXT:      return %[[ARG1]], %[[V1]] : vector<4xf32>, tensor<8xf32>
// CHECK-NEXT:    }
func.func @tensor_forwarding(%t: tensor<8xf32>, %v: vector<4xf32>, %w: vector<4xf32>, %pad: f32) -> (vector<4xf32>, tensor<8xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %low = vector.transfer_write %v, %t[%c0] : vector<4xf32>, tensor<8xf32>
  %high = vector.transfer_write %w, %low[%c4] : vector<4xf32>, tensor<8xf32>
  %read = vector.transfer_read %high[%c0], %pad : tensor<8xf32>, vector<4xf32>
  %again = vector.transfer_write %w, %high[%c0] : vector<4xf32>, tensor<8xf32>
  return %read, %again : vector<4xf32>, tensor<8xf32>
}

// CHECK-LABEL:   func.func @write_into_the_slice(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: tensor<4xf32>, %[[ARG1:[^ ]+]]: tensor<9xf32>, %[[ARG2:[^ ]+]]: vector<4xf32>, %[[ARG3:[^ ]+]]: index) -> tensor<9xf32> {
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[EXTRACTED_SLICE:.*]] = tensor.extract_slice %[[ARG1]][2] [%[[ARG3]]] [1] : tensor<9xf32> to tensor<?xf32>
// CHECK-NEXT:      %[[V0:.*]] = vector.transfer_write %[[ARG2]], %[[EXTRACTED_SLICE]][%[[C0]]] : vector<4xf32>, tensor<?xf32>
// CHECK-NEXT:      %[[INSERTED_SLICE:.*]] = tensor.insert_slice %[[V0]] into %[[ARG1]][2] [%[[ARG3]]] [1] : tensor<?xf32> into tensor<9xf32>
// CHECK-NEXT:      return %[[INSERTED_SLICE]] : tensor<9xf32>
// CHECK-NEXT:    }
func.func @write_into_the_slice(%t: tensor<4xf32>, %dest: tensor<9xf32>, %v: vector<4xf32>, %n: index) -> tensor<9xf32> {
  %c0 = arith.constant 0 : index
  %full = vector.transfer_write %v, %t[%c0] : vector<4xf32>, tensor<4xf32>
  %part = tensor.extract_slice %full[0] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %new = tensor.insert_slice %part into %dest[2] [%n] [1] : tensor<?xf32> into tensor<9xf32>
  return %new : tensor<9xf32>
}

// CHECK-LABEL:   func.func @access_through_casts(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<8xf32>, %[[ARG1:[^ ]+]]: tensor<8xf32>, %[[ARG2:[^ ]+]]: f32) {
// CHECK-NEXT:      %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT:      %[[V0:.*]] = vector.transfer_read %[[ARG1]][%[[C0]]], %[[ARG2]] {in_bounds = [true]} : tensor<8xf32>, vector<4xf32>
// CHECK-NEXT:      vector.store %[[V0]], %[[ARG0]][%[[C0]]] : memref<8xf32>, vector<4xf32>
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @access_through_casts(%m: memref<8xf32>, %t: tensor<8xf32>, %pad: f32) {
  %c0 = arith.constant 0 : index
  %any = memref.cast %m : memref<8xf32> to memref<?xf32>
  %some = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %v = vector.transfer_read %some[%c0], %pad : tensor<?xf32>, vector<4xf32>
  vector.store %v, %any[%c0] : memref<?xf32>, vector<4xf32>
  return
}

// CHECK-LABEL:   func.func @sum_starts_from_its_addend(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: vector<4xf32>, %[[ARG1:[^ ]+]]: vector<1xf32>) -> f32 {
// CHECK-NEXT:      %[[V0:.*]] = vector.extract %[[ARG1]][0] : f32 from vector<1xf32>
// CHECK-NEXT:      %[[V1:.*]] = vector.contract {indexing_maps = [#[[$MAP]], #[[$MAP]], #[[$MAP1]]], iterator_types = ["reduction"], kind = #vector.kind<add>} %[[ARG0]], %[[ARG0]], %[[V0]] : vector<4xf32>, vector<4xf32> into f32
// CHECK-NEXT:      return %[[V1]] : f32
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @sum_starts_from_its_addend(%v: vector<4xf32>, %one: vector<1xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %x = vector.reduction <mul>, %one : vector<1xf32> into f32
  %dot = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v, %v, %zero : vector<4xf32>, vector<4xf32> into f32
  %sum = arith.addf %x, %dot : f32
  return %sum : f32
}
