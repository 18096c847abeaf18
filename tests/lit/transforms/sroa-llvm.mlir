// RUN: passopt %s --sroa --split-input-file | FileCheck %s

// CHECK:       module {
!nest = !llvm.struct<(i32, array<2 x f64>, i64)>

// CHECK-LABEL:   llvm.func @members(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i32) -> f64 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(1 : i32) : i32
// CHECK-NEXT:      %[[V1:.*]] = llvm.alloca %[[V0]] x f64 : (i32) -> !llvm.ptr
// CHECK-NEXT:      %[[V2:.*]] = llvm.alloca %[[V0]] x i32 : (i32) -> !llvm.ptr
// CHECK-NEXT:      llvm.store %[[ARG0]], %[[V2]] : i32, !llvm.ptr
// CHECK-NEXT:      %[[V3:.*]] = llvm.load %[[V1]] : !llvm.ptr -> f64
// CHECK-NEXT:      llvm.return %[[V3]] : f64
// CHECK-NEXT:    }
llvm.func @members(%x: i32) -> f64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !nest : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %slot : !llvm.ptr
  llvm.store %x, %slot : i32, !llvm.ptr
  %second = llvm.getelementptr inbounds %slot[0, 1, 1] : (!llvm.ptr) -> !llvm.ptr, !nest
  %0 = llvm.load %second : !llvm.ptr -> f64
  llvm.return %0 : f64
}

// CHECK-LABEL:   llvm.func @by_bytes() -> i8 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(1 : i32) : i32
// CHECK-NEXT:      %[[V1:.*]] = llvm.alloca %[[V0]] x i32 : (i32) -> !llvm.ptr
// CHECK-NEXT:      %[[V2:.*]] = llvm.getelementptr %[[V1]][2] : (!llvm.ptr) -> !llvm.ptr, i8
// CHECK-NEXT:      %[[V3:.*]] = llvm.load %[[V2]] : !llvm.ptr -> i8
// CHECK-NEXT:      llvm.return %[[V3]] : i8
// CHECK-NEXT:    }
llvm.func @by_bytes() -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.struct<packed (i8, i32)> : (i32) -> !llvm.ptr
  %inside = llvm.getelementptr %slot[3] : (!llvm.ptr) -> !llvm.ptr, i8
  %0 = llvm.load %inside : !llvm.ptr -> i8
  llvm.return %0 : i8
}

// CHECK-LABEL:   llvm.func @filled_and_copied(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: !llvm.ptr, %[[ARG1:[^ ]+]]: !llvm.ptr, %[[ARG2:[^ ]+]]: i8) {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(1 : i32) : i32
// CHECK-NEXT:      %[[V1:.*]] = llvm.mlir.constant(6 : i32) : i32
// CHECK-NEXT:      %[[V2:.*]] = llvm.mlir.constant(8 : i32) : i32
// CHECK-NEXT:      %[[V3:.*]] = llvm.alloca %[[V0]] x i32 : (i32) -> !llvm.ptr
// CHECK-NEXT:      %[[V4:.*]] = llvm.alloca %[[V0]] x i32 : (i32) -> !llvm.ptr
// CHECK-NEXT:      %[[V5:.*]] = llvm.getelementptr %[[ARG0]][0, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x i32>
// CHECK-NEXT:      %[[V6:.*]] = llvm.mlir.constant(4 : i32) : i32
// CHECK-NEXT:      "llvm.intr.memcpy"(%[[V3]], %[[V5]], %[[V6]]) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
// CHECK-NEXT:      %[[V7:.*]] = llvm.getelementptr %[[ARG0]][0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x i32>
// CHECK-NEXT:      %[[V8:.*]] = llvm.mlir.constant(4 : i32) : i32
// CHECK-NEXT:      "llvm.intr.memcpy"(%[[V4]], %[[V7]], %[[V8]]) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
// CHECK-NEXT:      %[[V9:.*]] = llvm.mlir.constant(4 : i32) : i32
// CHECK-NEXT:      "llvm.intr.memset"(%[[V3]], %[[ARG2]], %[[V9]]) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
// CHECK-NEXT:      %[[V10:.*]] = llvm.mlir.constant(2 : i32) : i32
// CHECK-NEXT:      "llvm.intr.memset"(%[[V4]], %[[ARG2]], %[[V10]]) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
// CHECK-NEXT:      %[[V11:.*]] = llvm.getelementptr %[[ARG1]][0, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x i32>
// CHECK-NEXT:      "llvm.intr.memcpy.inline"(%[[V11]], %[[V3]]) <{isVolatile = false, len = 4 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
// CHECK-NEXT:      %[[V12:.*]] = llvm.getelementptr %[[ARG1]][0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x i32>
// CHECK-NEXT:      "llvm.intr.memcpy.inline"(%[[V12]], %[[V4]]) <{isVolatile = false, len = 4 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
// CHECK-NEXT:      llvm.return
// CHECK-NEXT:    }
llvm.func @filled_and_copied(%in: !llvm.ptr, %out: !llvm.ptr, %byte: i8) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %six = llvm.mlir.constant(6 : i32) : i32
  %eight = llvm.mlir.constant(8 : i32) : i32
  %slot = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%slot, %in, %eight) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memset"(%slot, %byte, %six) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  "llvm.intr.memcpy.inline"(%out, %slot) <{isVolatile = false, len = 8}> : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL:   llvm.func @reaches_past_a_member(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i32) -> i64 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(1 : i32) : i32
// CHECK-NEXT:      %[[V1:.*]] = llvm.alloca %[[V0]] x !llvm.array<3 x i32> : (i32) -> !llvm.ptr
// CHECK-NEXT:      %[[V2:.*]] = llvm.getelementptr %[[V1]][0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<3 x i32>
// CHECK-NEXT:      %[[V3:.*]] = llvm.load %[[V2]] : !llvm.ptr -> i64
// CHECK-NEXT:      llvm.return %[[V3]] : i64
// CHECK-NEXT:    }
llvm.func @reaches_past_a_member(%i: i32) -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.array<3 x i32> : (i32) -> !llvm.ptr
  %second = llvm.getelementptr %slot[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<3 x i32>
  %0 = llvm.load %second : !llvm.ptr -> i64
  llvm.return %0 : i64
}

// Whoever gets the pointer may step back to the first member. mlir-opt splits this.
// CHECK-LABEL:   llvm.func @pointer_to_a_member_escapes(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: !llvm.ptr) {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(1 : i32) : i32
// CHECK-NEXT:      %[[V1:.*]] = llvm.alloca %[[V0]] x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
// CHECK-NEXT:      llvm.store %[[V0]], %[[V1]] : i32, !llvm.ptr
// CHECK-NEXT:      %[[V2:.*]] = llvm.getelementptr %[[V1]][0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x i32>
// CHECK-NEXT:      llvm.store %[[V2]], %[[ARG0]] : !llvm.ptr, !llvm.ptr
// CHECK-NEXT:      llvm.return
// CHECK-NEXT:    }
llvm.func @pointer_to_a_member_escapes(%out: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
  llvm.store %one, %slot : i32, !llvm.ptr
  %second = llvm.getelementptr %slot[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x i32>
  llvm.store %second, %out : !llvm.ptr, !llvm.ptr
  llvm.return
}

// The i64 starts at byte 4 or at byte 8, and no layout says which.
// CHECK-LABEL:   llvm.func @offset_depends_on_the_target() -> i32 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(1 : i32) : i32
// CHECK-NEXT:      %[[V1:.*]] = llvm.alloca %[[V0]] x !llvm.struct<(i32, i64)> : (i32) -> !llvm.ptr
// CHECK-NEXT:      %[[V2:.*]] = llvm.getelementptr %[[V1]][8] : (!llvm.ptr) -> !llvm.ptr, i8
// CHECK-NEXT:      %[[V3:.*]] = llvm.load %[[V2]] : !llvm.ptr -> i32
// CHECK-NEXT:      llvm.return %[[V3]] : i32
// CHECK-NEXT:    }
// CHECK-NEXT:  }
llvm.func @offset_depends_on_the_target() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.struct<(i32, i64)> : (i32) -> !llvm.ptr
  %inside = llvm.getelementptr %slot[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %0 = llvm.load %inside : !llvm.ptr -> i32
  llvm.return %0 : i32
}

// -----

// CHECK:       module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = dense<32> : vector<2xi64>, i64 = dense<64> : vector<2xi64>>} {
module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = dense<32> : vector<2xi64>, i64 = dense<64> : vector<2xi64>>} {
// CHECK-LABEL:   llvm.func @layout_settles_the_offset() -> i32 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(1 : i32) : i32
// CHECK-NEXT:      %[[V1:.*]] = llvm.alloca %[[V0]] x i64 : (i32) -> !llvm.ptr
// CHECK-NEXT:      %[[V2:.*]] = llvm.load %[[V1]] : !llvm.ptr -> i32
// CHECK-NEXT:      llvm.return %[[V2]] : i32
// CHECK-NEXT:    }
// CHECK-NEXT:  }
  llvm.func @layout_settles_the_offset() -> i32 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %slot = llvm.alloca %one x !llvm.struct<(i32, i64)> : (i32) -> !llvm.ptr
    %inside = llvm.getelementptr %slot[8] : (!llvm.ptr) -> !llvm.ptr, i8
    %0 = llvm.load %inside : !llvm.ptr -> i32
    llvm.return %0 : i32
  }
}
