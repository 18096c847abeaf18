// RUN: passopt %s --canonicalize | FileCheck %s

// CHECK:       module {
!pair = !llvm.struct<(i32, i32)>
!nest = !llvm.struct<(!pair, i64)>

// CHECK-LABEL:   llvm.func @constants_meet() -> i32 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(4084 : i32) : i32
// CHECK-NEXT:      llvm.return %[[V0]] : i32
// CHECK-NEXT:    }
llvm.func @constants_meet() -> i32 {
  %a = llvm.mlir.constant(-1 : i8) : i8
  %b = llvm.mlir.constant(4 : i32) : i32
  %wide = llvm.zext %a : i8 to i32
  %shifted = llvm.shl %wide, %b : i32
  %both = llvm.or %shifted, %b : i32
  llvm.return %both : i32
}

// CHECK-LABEL:   llvm.func @shift_past_the_width_stays() -> i8 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(8 : i8) : i8
// CHECK-NEXT:      %[[V1:.*]] = llvm.shl %[[V0]], %[[V0]] : i8
// CHECK-NEXT:      llvm.return %[[V1]] : i8
// CHECK-NEXT:    }
llvm.func @shift_past_the_width_stays() -> i8 {
  %a = llvm.mlir.constant(8 : i8) : i8
  %0 = llvm.shl %a, %a : i8
  llvm.return %0 : i8
}

// CHECK-LABEL:   llvm.func @constant_moves_right(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i32) -> i32 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.zero : i32
// CHECK-NEXT:      %[[V1:.*]] = llvm.add %[[ARG0]], %[[V0]] : i32
// CHECK-NEXT:      llvm.return %[[V1]] : i32
// CHECK-NEXT:    }
llvm.func @constant_moves_right(%x: i32) -> i32 {
  %zero = llvm.mlir.zero : i32
  %0 = llvm.add %zero, %x : i32
  llvm.return %0 : i32
}

// CHECK-LABEL:   llvm.func @slot_is_not_null(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: vector<2xi32>, %[[ARG1:[^ ]+]]: i32) -> i1 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(false) : i1
// CHECK-NEXT:      llvm.return %[[V0]] : i1
// CHECK-NEXT:    }
llvm.func @slot_is_not_null(%v: vector<2xi32>, %n: i32) -> i1 {
  %slot = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  %null = llvm.mlir.zero : !llvm.ptr
  %0 = llvm.icmp "eq" %null, %slot : !llvm.ptr
  llvm.return %0 : i1
}

// CHECK-LABEL:   llvm.func @equal_to_itself(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: vector<2xi32>) -> vector<2xi1> {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(dense<true> : vector<2xi1>) : vector<2xi1>
// CHECK-NEXT:      llvm.return %[[V0]] : vector<2xi1>
// CHECK-NEXT:    }
llvm.func @equal_to_itself(%v: vector<2xi32>) -> vector<2xi1> {
  %0 = llvm.icmp "eq" %v, %v : vector<2xi32>
  llvm.return %0 : vector<2xi1>
}

// CHECK-LABEL:   llvm.func @chain_of_casts(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i32) -> f32 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.bitcast %[[ARG0]] : i32 to f32
// CHECK-NEXT:      llvm.return %[[V0]] : f32
// CHECK-NEXT:    }
llvm.func @chain_of_casts(%x: i32) -> f32 {
  %0 = llvm.bitcast %x : i32 to vector<2xi16>
  %1 = llvm.bitcast %0 : vector<2xi16> to i32
  %2 = llvm.bitcast %1 : i32 to vector<4xi8>
  %3 = llvm.bitcast %2 : vector<4xi8> to f32
  llvm.return %3 : f32
}

// CHECK-LABEL:   llvm.func @constant_indices(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: !llvm.ptr, %[[ARG1:[^ ]+]]: i64) -> !llvm.ptr {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(268435456 : i64) : i64
// CHECK-NEXT:      %[[V1:.*]] = llvm.getelementptr %[[ARG0]][-2, %[[ARG1]], %[[V0]]] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<2 x array<2 x i8>>
// CHECK-NEXT:      llvm.return %[[V1]] : !llvm.ptr
// CHECK-NEXT:    }
llvm.func @constant_indices(%p: !llvm.ptr, %i: i64) -> !llvm.ptr {
  %zero = llvm.mlir.constant(0 : index) : i64
  %two = llvm.mlir.constant(-2 : i64) : i64
  %big = llvm.mlir.constant(268435456 : i64) : i64
  %0 = llvm.getelementptr %p[%zero] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %1 = llvm.getelementptr %0[%two, %i, %big] : (!llvm.ptr, i64, i64, i64) -> !llvm.ptr, !llvm.array<2 x array<2 x i8>>
  llvm.return %1 : !llvm.ptr
}

// CHECK-LABEL:   llvm.func @shuffle_of_one(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: vector<1xi8>, %[[ARG1:[^ ]+]]: vector<1xi8>) -> vector<1xi8> {
// CHECK-NEXT:      llvm.return %[[ARG0]] : vector<1xi8>
// CHECK-NEXT:    }
llvm.func @shuffle_of_one(%a: vector<1xi8>, %b: vector<1xi8>) -> vector<1xi8> {
  %0 = llvm.shufflevector %a, %b [0] : vector<1xi8>
  llvm.return %0 : vector<1xi8>
}

// CHECK-LABEL:   llvm.func @member_of_inserted_member(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: !llvm.struct<(struct<(i32, i32)>, i64)>, %[[ARG1:[^ ]+]]: !llvm.struct<(i32, i32)>, %[[ARG2:[^ ]+]]: i32, %[[ARG3:[^ ]+]]: i64) -> i32 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.insertvalue %[[ARG2]], %[[ARG1]][1] : !llvm.struct<(i32, i32)>
// CHECK-NEXT:      %[[V1:.*]] = llvm.insertvalue %[[V0]], %[[ARG0]][0] : !llvm.struct<(struct<(i32, i32)>, i64)>
// CHECK-NEXT:      %[[V2:.*]] = llvm.extractvalue %[[V1]][0, 0] : !llvm.struct<(struct<(i32, i32)>, i64)>
// CHECK-NEXT:      %[[V3:.*]] = llvm.add %[[ARG2]], %[[V2]] : i32
// CHECK-NEXT:      llvm.return %[[V3]] : i32
// CHECK-NEXT:    }
llvm.func @member_of_inserted_member(%n: !nest, %p: !pair, %x: i32, %y: i64) -> i32 {
  %0 = llvm.insertvalue %x, %p[1] : !pair
  %1 = llvm.insertvalue %0, %n[0] : !nest
  %2 = llvm.insertvalue %y, %1[1] : !nest
  %inserted = llvm.extractvalue %2[0, 1] : !nest
  %other = llvm.extractvalue %2[0, 0] : !nest
  %sum = llvm.add %inserted, %other : i32
  llvm.return %sum : i32
}

// CHECK-LABEL:   llvm.func @partly_overwritten_member(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: !llvm.struct<(struct<(i32, i32)>, i64)>, %[[ARG1:[^ ]+]]: i32, %[[ARG2:[^ ]+]]: i64) -> !llvm.struct<(i32, i32)> {
// CHECK-NEXT:      %[[V0:.*]] = llvm.insertvalue %[[ARG1]], %[[ARG0]][0, 0] : !llvm.struct<(struct<(i32, i32)>, i64)>
// CHECK-NEXT:      %[[V1:.*]] = llvm.extractvalue %[[V0]][0] : !llvm.struct<(struct<(i32, i32)>, i64)>
// CHECK-NEXT:      llvm.return %[[V1]] : !llvm.struct<(i32, i32)>
// CHECK-NEXT:    }
llvm.func @partly_overwritten_member(%n: !nest, %x: i32, %y: i64) -> !pair {
  %0 = llvm.insertvalue %x, %n[0, 0] : !nest
  %1 = llvm.insertvalue %y, %0[1] : !nest
  %2 = llvm.extractvalue %1[0] : !nest
  llvm.return %2 : !pair
}

// CHECK-LABEL:   llvm.func @member_of_member(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: !llvm.struct<(struct<(i32, i32)>, i64)>) -> i32 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.extractvalue %[[ARG0]][0, 1] : !llvm.struct<(struct<(i32, i32)>, i64)>
// CHECK-NEXT:      llvm.return %[[V0]] : i32
// CHECK-NEXT:    }
llvm.func @member_of_member(%n: !nest) -> i32 {
  %0 = llvm.extractvalue %n[0] : !nest
  %1 = llvm.extractvalue %0[1] : !pair
  llvm.return %1 : i32
}

// CHECK-LABEL:   func.func @members_of_constants(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i64) -> (i32, i32, i32, i32, !llvm.struct<(i32, i32)>, vector<2xi8>) {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(dense<{{\[\[}}1, 2], [3, 4]]> : vector<2x2xi8>) : !llvm.array<2 x vector<2xi8>>
// CHECK-NEXT:      %[[V1:.*]] = llvm.mlir.poison : i32
// CHECK-NEXT:      %[[V2:.*]] = llvm.mlir.zero : i32
// CHECK-NEXT:      %[[V3:.*]] = llvm.mlir.constant(2 : i32) : i32
// CHECK-NEXT:      %[[V4:.*]] = llvm.mlir.constant(4 : i32) : i32
// CHECK-NEXT:      %[[V5:.*]] = llvm.mlir.zero : !llvm.struct<(i32, i32)>
// CHECK-NEXT:      %[[V6:.*]] = llvm.extractvalue %[[V0]][1] : !llvm.array<2 x vector<2xi8>>
// CHECK-NEXT:      return %[[V1]], %[[V2]], %[[V3]], %[[V4]], %[[V5]], %[[V6]] : i32, i32, i32, i32, !llvm.struct<(i32, i32)>, vector<2xi8>
// CHECK-NEXT:    }
func.func @members_of_constants(%x: i64) -> (i32, i32, i32, i32, !pair, vector<2xi8>) {
  %poison = llvm.mlir.poison : !nest
  %zero = llvm.mlir.zero : !nest
  %list = llvm.mlir.constant([1 : i32, 2 : i32]) : !pair
  %dense = llvm.mlir.constant(dense<[3, 4]> : tensor<2xi32>) : !llvm.array<2 x i32>
  %rows = llvm.mlir.constant(dense<[[1, 2], [3, 4]]> : vector<2x2xi8>) : !llvm.array<2 x vector<2xi8>>
  %some = llvm.insertvalue %x, %poison[1] : !nest
  %0 = llvm.extractvalue %some[0, 1] : !nest
  %1 = llvm.extractvalue %zero[0, 1] : !nest
  %2 = llvm.extractvalue %list[1] : !pair
  %3 = llvm.extractvalue %dense[1] : !llvm.array<2 x i32>
  %4 = llvm.extractvalue %zero[0] : !nest
  %5 = llvm.extractvalue %rows[1] : !llvm.array<2 x vector<2xi8>>
  return %0, %1, %2, %3, %4, %5 : i32, i32, i32, i32, !pair, vector<2xi8>
}

// mlir-opt extends from the width of the attribute, and gives -1.
// CHECK-LABEL:   llvm.func @attribute_wider_than_its_type() -> i64 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(4294967295 : i64) : i64
// CHECK-NEXT:      llvm.return %[[V0]] : i64
// CHECK-NEXT:    }
// CHECK-NEXT:  }
llvm.func @attribute_wider_than_its_type() -> i64 {
  %0 = llvm.mlir.constant(-1 : index) : i32
  %1 = llvm.zext %0 : i32 to i64
  llvm.return %1 : i64
}
