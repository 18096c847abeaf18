// RUN: passopt %s --canonicalize --allow-unregistered-dialect | FileCheck %s

// CHECK:       module {
// CHECK-LABEL:   func.func @constant_size_of_alloc(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index) -> memref<?x?xi8> {
// CHECK-NEXT:      %[[ALLOC:.*]] = memref.alloc(%[[ARG0]]) {alignment = 8 : i64} : memref<3x?xi8>
// CHECK-NEXT:      %[[CAST:.*]] = memref.cast %[[ALLOC]] : memref<3x?xi8> to memref<?x?xi8>
// CHECK-NEXT:      return %[[CAST]] : memref<?x?xi8>
// CHECK-NEXT:    }
func.func @constant_size_of_alloc(%n: index) -> memref<?x?xi8> {
  %c3 = arith.constant 3 : index
  %a = memref.alloc(%c3, %n) {alignment = 8} : memref<?x?xi8>
  return %a : memref<?x?xi8>
}

// CHECK-LABEL:   func.func @negative_size_stays() -> memref<?xi8> {
// CHECK-NEXT:      %[[C_1:.*]] = arith.constant -1 : index
// CHECK-NEXT:      %[[ALLOC:.*]] = memref.alloc(%[[C_1]]) : memref<?xi8>
// CHECK-NEXT:      return %[[ALLOC]] : memref<?xi8>
// CHECK-NEXT:    }
func.func @negative_size_stays() -> memref<?xi8> {
  %c = arith.constant -1 : index
  %a = memref.alloc(%c) : memref<?xi8>
  return %a : memref<?xi8>
}

// CHECK-LABEL:   func.func @only_written(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8) {
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @only_written(%x: i8) {
  %a = memref.alloc() : memref<i8>
  memref.store %x, %a[] : memref<i8>
  memref.dealloc %a : memref<i8>
  return
}

// CHECK-LABEL:   func.func @stored_buffer_escapes(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<memref<?xi8>>) {
// CHECK-NEXT:      %[[ALLOC:.*]] = memref.alloc() : memref<2xi8>
// CHECK-NEXT:      %[[CAST:.*]] = memref.cast %[[ALLOC]] : memref<2xi8> to memref<?xi8>
// CHECK-NEXT:      memref.store %[[CAST]], %[[ARG0]][] : memref<memref<?xi8>>
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @stored_buffer_escapes(%box: memref<memref<?xi8>>) {
  %a = memref.alloc() : memref<2xi8>
  %c = memref.cast %a : memref<2xi8> to memref<?xi8>
  memref.store %c, %box[] : memref<memref<?xi8>>
  return
}

// CHECK-LABEL:   func.func @access_through_cast(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<4xi8>, %[[ARG1:[^ ]+]]: index) {
// CHECK-NEXT:      %[[V0:.*]] = memref.load %[[ARG0]][%[[ARG1]]] : memref<4xi8>
// CHECK-NEXT:      memref.store %[[V0]], %[[ARG0]][%[[ARG1]]] : memref<4xi8>
// CHECK-NEXT:      memref.dealloc %[[ARG0]] : memref<4xi8>
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @access_through_cast(%m: memref<4xi8>, %i: index) {
  %c = memref.cast %m : memref<4xi8> to memref<?xi8>
  %x = memref.load %c[%i] : memref<?xi8>
  memref.store %x, %c[%i] : memref<?xi8>
  memref.dealloc %c : memref<?xi8>
  return
}

// CHECK-LABEL:   func.func @idle_copies(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<4xi8>, %[[ARG1:[^ ]+]]: memref<0xi8>, %[[ARG2:[^ ]+]]: memref<?xi8>) {
// CHECK-NEXT:      return
// CHECK-NEXT:    }
func.func @idle_copies(%m: memref<4xi8>, %none: memref<0xi8>, %any: memref<?xi8>) {
  %c = memref.cast %m : memref<4xi8> to memref<?xi8>
  memref.copy %c, %m : memref<?xi8> to memref<4xi8>
  memref.copy %none, %any : memref<0xi8> to memref<?xi8>
  return
}

// CHECK-LABEL:   func.func @sizes(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: index, %[[ARG1:[^ ]+]]: memref<4x?xi8>) -> (index, index, index, index) {
// CHECK-NEXT:      %[[C4:.*]] = arith.constant 4 : index
// CHECK-NEXT:      %[[C2:.*]] = arith.constant 2 : index
// CHECK-NEXT:      return %[[C4]], %[[ARG0]], %[[ARG0]], %[[C2]] : index, index, index, index
// CHECK-NEXT:    }
func.func @sizes(%n: index, %m: memref<4x?xi8>) -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %a = memref.alloca(%n) : memref<?xi8>
  %v = memref.subview %m[1, 0] [1, %n] [1, 1] : memref<4x?xi8> to memref<?xi8, strided<[1], offset: ?>>
  %0 = memref.dim %m, %c0 : memref<4x?xi8>
  %1 = memref.dim %a, %c0 : memref<?xi8>
  %2 = memref.dim %v, %c0 : memref<?xi8, strided<[1], offset: ?>>
  %3 = memref.rank %m : memref<4x?xi8>
  return %0, %1, %2, %3 : index, index, index, index
}

// CHECK-LABEL:   func.func @size_is_read_before_it_is_overwritten(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<*xi8>, %[[ARG1:[^ ]+]]: memref<1xi32>, %[[ARG2:[^ ]+]]: index, %[[ARG3:[^ ]+]]: i32) -> index {
// CHECK-NEXT:      %[[V0:.*]] = memref.load %[[ARG1]][%[[ARG2]]] : memref<1xi32>
// CHECK-NEXT:      %[[V1:.*]] = arith.index_cast %[[V0]] : i32 to index
// CHECK-NEXT:      memref.store %[[ARG3]], %[[ARG1]][%[[ARG2]]] : memref<1xi32>
// CHECK-NEXT:      return %[[V1]] : index
// CHECK-NEXT:    }
func.func @size_is_read_before_it_is_overwritten(%m: memref<*xi8>, %shape: memref<1xi32>, %i: index, %x: i32) -> index {
  %r = memref.reshape %m(%shape) : (memref<*xi8>, memref<1xi32>) -> memref<?xi8>
  memref.store %x, %shape[%i] : memref<1xi32>
  %d = memref.dim %r, %i : memref<?xi8>
  return %d : index
}

// CHECK-LABEL:   func.func @static_subview(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<8x8xi8>, %[[ARG1:[^ ]+]]: index) -> i8 {
// CHECK-NEXT:      %[[SUBVIEW:.*]] = memref.subview %[[ARG0]][2, 0] [1, 2] [1, 2] : memref<8x8xi8> to memref<2xi8, strided<[2], offset: 16>>
// CHECK-NEXT:      %[[V0:.*]] = memref.load %[[SUBVIEW]][%[[ARG1]]] : memref<2xi8, strided<[2], offset: 16>>
// CHECK-NEXT:      return %[[V0]] : i8
// CHECK-NEXT:    }
func.func @static_subview(%m: memref<8x8xi8>, %i: index) -> i8 {
  %c2 = arith.constant 2 : index
  %c = memref.cast %m : memref<8x8xi8> to memref<?x?xi8>
  %v = memref.subview %c[%c2, 0] [1, %c2] [1, %c2] : memref<?x?xi8> to memref<?xi8, strided<[?], offset: ?>>
  %x = memref.load %v[%i] : memref<?xi8, strided<[?], offset: ?>>
  return %x : i8
}

// CHECK-LABEL:   func.func @subview_out_of_bounds_stays(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<8xi8>) -> memref<2xi8, strided<[1], offset: ?>> {
// CHECK-NEXT:      %[[C7:.*]] = arith.constant 7 : index
// CHECK-NEXT:      %[[SUBVIEW:.*]] = memref.subview %[[ARG0]][%[[C7]]] [2] [1] : memref<8xi8> to memref<2xi8, strided<[1], offset: ?>>
// CHECK-NEXT:      return %[[SUBVIEW]] : memref<2xi8, strided<[1], offset: ?>>
// CHECK-NEXT:    }
func.func @subview_out_of_bounds_stays(%m: memref<8xi8>) -> memref<2xi8, strided<[1], offset: ?>> {
  %c7 = arith.constant 7 : index
  %v = memref.subview %m[%c7] [2] [1] : memref<8xi8> to memref<2xi8, strided<[1], offset: ?>>
  return %v : memref<2xi8, strided<[1], offset: ?>>
}

// CHECK-LABEL:   func.func @whole_subview(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<8xi8>) -> memref<8xi8, strided<[1]>> {
// CHECK-NEXT:      %[[CAST:.*]] = memref.cast %[[ARG0]] : memref<8xi8> to memref<8xi8, strided<[1]>>
// CHECK-NEXT:      return %[[CAST]] : memref<8xi8, strided<[1]>>
// CHECK-NEXT:    }
func.func @whole_subview(%m: memref<8xi8>) -> memref<8xi8, strided<[1]>> {
  %v = memref.subview %m[0] [8] [1] : memref<8xi8> to memref<8xi8, strided<[1]>>
  return %v : memref<8xi8, strided<[1]>>
}

// CHECK-LABEL:   func.func @reassembled(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<4x?xi8>) -> memref<?x?xi8, strided<[?, ?], offset: ?>> {
// CHECK-NEXT:      %[[CAST:.*]] = memref.cast %[[ARG0]] : memref<4x?xi8> to memref<?x?xi8, strided<[?, ?], offset: ?>>
// CHECK-NEXT:      return %[[CAST]] : memref<?x?xi8, strided<[?, ?], offset: ?>>
// CHECK-NEXT:    }
func.func @reassembled(%m: memref<4x?xi8>) -> memref<?x?xi8, strided<[?, ?], offset: ?>> {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<4x?xi8> -> memref<i8>, index, index, index, index, index
  %r = memref.reinterpret_cast %base to offset: [%offset], sizes: [%sizes#0, %sizes#1], strides: [%strides#0, %strides#1] : memref<i8> to memref<?x?xi8, strided<[?, ?], offset: ?>>
  return %r : memref<?x?xi8, strided<[?, ?], offset: ?>>
}

// CHECK-LABEL:   func.func @reshapes_compose(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<2x3x4xi8>) -> memref<6x4xi8> {
// CHECK-NEXT:      %[[COLLAPSE_SHAPE:.*]] = memref.collapse_shape %[[ARG0]] {{\[\[}}0, 1], [2]] : memref<2x3x4xi8> into memref<6x4xi8>
// CHECK-NEXT:      return %[[COLLAPSE_SHAPE]] : memref<6x4xi8>
// CHECK-NEXT:    }
func.func @reshapes_compose(%m: memref<2x3x4xi8>) -> memref<6x4xi8> {
  %c = memref.cast %m : memref<2x3x4xi8> to memref<?x3x4xi8>
  %flat = memref.collapse_shape %c [[0, 1, 2]] : memref<?x3x4xi8> into memref<?xi8>
  %c6 = arith.constant 6 : index
  %rows = memref.expand_shape %flat [[0, 1]] output_shape [%c6, 4] : memref<?xi8> into memref<?x4xi8>
  %r = memref.cast %rows : memref<?x4xi8> to memref<6x4xi8>
  return %r : memref<6x4xi8>
}

// CHECK-LABEL:   func.func @transposes_compose(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<2x3x4xi8>) -> memref<4x2x3xi8, strided<[1, 12, 4]>> {
// CHECK-NEXT:      %[[TRANSPOSE:.*]] = memref.transpose %[[ARG0]] (d0, d1, d2) -> (d2, d0, d1) : memref<2x3x4xi8> to memref<4x2x3xi8, strided<[1, 12, 4]>>
// CHECK-NEXT:      return %[[TRANSPOSE]] : memref<4x2x3xi8, strided<[1, 12, 4]>>
// CHECK-NEXT:    }
func.func @transposes_compose(%m: memref<2x3x4xi8>) -> memref<4x2x3xi8, strided<[1, 12, 4]>> {
  %a = memref.transpose %m (i, j, k) -> (j, i, k) : memref<2x3x4xi8> to memref<3x2x4xi8, strided<[4, 12, 1]>>
  %b = memref.transpose %a (i, j, k) -> (k, j, i) : memref<3x2x4xi8, strided<[4, 12, 1]>> to memref<4x2x3xi8, strided<[1, 12, 4]>>
  return %b : memref<4x2x3xi8, strided<[1, 12, 4]>>
}

// CHECK-LABEL:   func.func @static_view(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: memref<64xi8>, %[[ARG1:[^ ]+]]: index) -> memref<?xf32> {
// CHECK-NEXT:      %[[VIEW:.*]] = memref.view %[[ARG0]][%[[ARG1]]][] : memref<64xi8> to memref<4xf32>
// CHECK-NEXT:      %[[CAST:.*]] = memref.cast %[[VIEW]] : memref<4xf32> to memref<?xf32>
// CHECK-NEXT:      return %[[CAST]] : memref<?xf32>
// CHECK-NEXT:    }
func.func @static_view(%m: memref<64xi8>, %i: index) -> memref<?xf32> {
  %c4 = arith.constant 4 : index
  %c = memref.cast %m : memref<64xi8> to memref<?xi8>
  %v = memref.view %c[%i][%c4] : memref<?xi8> to memref<?xf32>
  return %v : memref<?xf32>
}

// CHECK-LABEL:   func.func @scope_without_stack(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8) -> i8 {
// CHECK-NEXT:      %[[V0:.*]] = arith.muli %[[ARG0]], %[[ARG0]] : i8
// CHECK-NEXT:      "test.after"() : () -> ()
// CHECK-NEXT:      return %[[V0]] : i8
// CHECK-NEXT:    }
func.func @scope_without_stack(%x: i8) -> i8 {
  %r = memref.alloca_scope -> (i8) {
    %y = arith.muli %x, %x : i8
    memref.alloca_scope.return %y : i8
  }
  "test.after"() : () -> ()
  return %r : i8
}

// CHECK-LABEL:   func.func @stack_buffer_leaves_branch(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1) {
// CHECK-NEXT:      %[[ALLOCA:.*]] = memref.alloca() : memref<i8>
// CHECK-NEXT:      scf.if %[[ARG0]] {
// CHECK-NEXT:        memref.alloca_scope  {
// CHECK-NEXT:          "test.use"(%[[ALLOCA]]) : (memref<i8>) -> ()
// CHECK-NEXT:        }
// CHECK-NEXT:      }
// CHECK-NEXT:      return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
func.func @stack_buffer_leaves_branch(%c: i1) {
  scf.if %c {
    memref.alloca_scope {
      %a = memref.alloca() : memref<i8>
      "test.use"(%a) : (memref<i8>) -> ()
    }
  }
  return
}
