// RUN: passopt %s --mem2reg --split-input-file | FileCheck %s

// CHECK:       module {
// CHECK-LABEL:   llvm.func @paths_meet(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1, %[[ARG1:[^ ]+]]: i32) -> i32 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.undef : i32
// CHECK-NEXT:      %[[V1:.*]] = llvm.mlir.constant(1 : i32) : i32
// CHECK-NEXT:      llvm.cond_br %[[ARG0]], ^[[BB1:[^ ]+]], ^[[BB2:[^ ]+]](%[[V0]] : i32)
// CHECK-NEXT:    ^[[BB1]]:
// CHECK-NEXT:      llvm.br ^[[BB2]](%[[ARG1]] : i32)
// CHECK-NEXT:    ^[[BB2]](%[[V2:[^ ]+]]: i32):
// CHECK-NEXT:      llvm.return %[[V2]] : i32
// CHECK-NEXT:    }
llvm.func @paths_meet(%c: i1, %x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %same = llvm.getelementptr %slot[0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.intr.lifetime.start %same : !llvm.ptr
  llvm.cond_br %c, ^write, ^read
^write:
  llvm.store %x, %slot : i32, !llvm.ptr
  llvm.br ^read
^read:
  %0 = llvm.load %slot : !llvm.ptr -> i32
  llvm.intr.lifetime.end %slot : !llvm.ptr
  llvm.return %0 : i32
}

// CHECK-LABEL:   llvm.func @other_types(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: f64, %[[ARG1:[^ ]+]]: i8) -> f32 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(1 : i32) : i32
// CHECK-NEXT:      %[[V1:.*]] = llvm.bitcast %[[ARG0]] : f64 to i64
// CHECK-NEXT:      %[[V2:.*]] = llvm.inttoptr %[[V1]] : i64 to !llvm.ptr
// CHECK-NEXT:      %[[V3:.*]] = llvm.ptrtoint %[[V2]] : !llvm.ptr to i64
// CHECK-NEXT:      %[[V4:.*]] = llvm.zext %[[ARG1]] : i8 to i64
// CHECK-NEXT:      %[[V5:.*]] = llvm.mlir.constant(-256 : i64) : i64
// CHECK-NEXT:      %[[V6:.*]] = llvm.and %[[V3]], %[[V5]] : i64
// CHECK-NEXT:      %[[V7:.*]] = llvm.or %[[V6]], %[[V4]] : i64
// CHECK-NEXT:      %[[V8:.*]] = llvm.inttoptr %[[V7]] : i64 to !llvm.ptr
// CHECK-NEXT:      %[[V9:.*]] = llvm.ptrtoint %[[V8]] : !llvm.ptr to i64
// CHECK-NEXT:      %[[V10:.*]] = llvm.trunc %[[V9]] : i64 to i32
// CHECK-NEXT:      %[[V11:.*]] = llvm.bitcast %[[V10]] : i32 to f32
// CHECK-NEXT:      llvm.return %[[V11]] : f32
// CHECK-NEXT:    }
llvm.func @other_types(%f: f64, %b: i8) -> f32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  llvm.store %f, %slot : f64, !llvm.ptr
  llvm.store %b, %slot : i8, !llvm.ptr
  %0 = llvm.load %slot : !llvm.ptr -> f32
  llvm.return %0 : f32
}

// CHECK-LABEL:   llvm.func @these_stay(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: !llvm.ptr) {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(1 : i32) : i32
// CHECK-NEXT:      %[[V1:.*]] = llvm.alloca %[[V0]] x !llvm.ptr : (i32) -> !llvm.ptr
// CHECK-NEXT:      llvm.store %[[V1]], %[[ARG0]] : !llvm.ptr, !llvm.ptr
// CHECK-NEXT:      %[[V2:.*]] = llvm.alloca %[[V0]] x i32 : (i32) -> !llvm.ptr
// CHECK-NEXT:      llvm.store volatile %[[V0]], %[[V2]] : i32, !llvm.ptr
// CHECK-NEXT:      %[[V3:.*]] = llvm.alloca %[[V0]] x i8 : (i32) -> !llvm.ptr
// CHECK-NEXT:      llvm.store %[[V0]], %[[V3]] : i32, !llvm.ptr
// CHECK-NEXT:      llvm.return
// CHECK-NEXT:    }
llvm.func @these_stay(%out: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %escapes = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  llvm.store %escapes, %out : !llvm.ptr, !llvm.ptr
  %volatile = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store volatile %one, %volatile : i32, !llvm.ptr
  %small = llvm.alloca %one x i8 : (i32) -> !llvm.ptr
  llvm.store %one, %small : i32, !llvm.ptr
  llvm.return
}

// CHECK-LABEL:   llvm.func @filled(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i8) -> f32 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(1 : i32) : i32
// CHECK-NEXT:      %[[V1:.*]] = llvm.mlir.constant(4 : i32) : i32
// CHECK-NEXT:      %[[V2:.*]] = llvm.mlir.constant(7 : i8) : i8
// CHECK-NEXT:      %[[V3:.*]] = llvm.mlir.constant(117901063 : i32) : i32
// CHECK-NEXT:      %[[V4:.*]] = llvm.bitcast %[[V3]] : i32 to f32
// CHECK-NEXT:      %[[V5:.*]] = llvm.zext %[[ARG0]] : i8 to i32
// CHECK-NEXT:      %[[V6:.*]] = llvm.mlir.constant(8 : i32) : i32
// CHECK-NEXT:      %[[V7:.*]] = llvm.shl %[[V5]], %[[V6]] : i32
// CHECK-NEXT:      %[[V8:.*]] = llvm.or %[[V5]], %[[V7]] : i32
// CHECK-NEXT:      %[[V9:.*]] = llvm.mlir.constant(16 : i32) : i32
// CHECK-NEXT:      %[[V10:.*]] = llvm.shl %[[V8]], %[[V9]] : i32
// CHECK-NEXT:      %[[V11:.*]] = llvm.or %[[V8]], %[[V10]] : i32
// CHECK-NEXT:      %[[V12:.*]] = llvm.bitcast %[[V11]] : i32 to f32
// CHECK-NEXT:      %[[V13:.*]] = llvm.fadd %[[V4]], %[[V12]] : f32
// CHECK-NEXT:      llvm.return %[[V13]] : f32
// CHECK-NEXT:    }
llvm.func @filled(%byte: i8) -> f32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %four = llvm.mlir.constant(4 : i32) : i32
  %seven = llvm.mlir.constant(7 : i8) : i8
  %slot = llvm.alloca %one x f32 : (i32) -> !llvm.ptr
  "llvm.intr.memset"(%slot, %seven, %four) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  %0 = llvm.load %slot : !llvm.ptr -> f32
  "llvm.intr.memset.inline"(%slot, %byte) <{isVolatile = false, len = 4}> : (!llvm.ptr, i8) -> ()
  %1 = llvm.load %slot : !llvm.ptr -> f32
  %2 = llvm.fadd %0, %1 : f32
  llvm.return %2 : f32
}

// A copy promises no alignment, so neither do the load and the store.
// CHECK-LABEL:   llvm.func @copied(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: !llvm.ptr, %[[ARG1:[^ ]+]]: !llvm.ptr) {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(1 : i32) : i32
// CHECK-NEXT:      %[[V1:.*]] = llvm.mlir.constant(4 : i32) : i32
// CHECK-NEXT:      %[[V2:.*]] = llvm.load %[[ARG0]] {alignment = 1 : i64} : !llvm.ptr -> i32
// CHECK-NEXT:      llvm.store %[[V2]], %[[ARG1]] {alignment = 1 : i64} : i32, !llvm.ptr
// CHECK-NEXT:      llvm.return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
llvm.func @copied(%in: !llvm.ptr, %out: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %four = llvm.mlir.constant(4 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%slot, %in, %four) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memmove"(%out, %slot, %four) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  llvm.return
}

// -----

// CHECK:       #[[$DI_FILE:.*]] = #llvm.di_file<"a.c" in "/">
// CHECK-NEXT:  #[[$DI_LOCAL_VARIABLE:.*]] = #llvm.di_local_variable<scope = #[[$DI_FILE]], name = "x">
// CHECK-NEXT:  module {
#file = #llvm.di_file<"a.c" in "/">
#variable = #llvm.di_local_variable<scope = #file, name = "x">

// CHECK-LABEL:   llvm.func @debugger_follows_the_values(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1, %[[ARG1:[^ ]+]]: i32, %[[ARG2:[^ ]+]]: i32) -> i32 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(1 : i32) : i32
// CHECK-NEXT:      %[[V1:.*]] = llvm.mlir.undef : !llvm.ptr
// CHECK-NEXT:      llvm.intr.dbg.value #[[$DI_LOCAL_VARIABLE]] = %[[V1]] : !llvm.ptr
// CHECK-NEXT:      llvm.intr.dbg.value #[[$DI_LOCAL_VARIABLE]] = %[[ARG1]] : i32
// CHECK-NEXT:      llvm.cond_br %[[ARG0]], ^[[BB1:[^ ]+]], ^[[BB2:[^ ]+]](%[[ARG1]] : i32)
// CHECK-NEXT:    ^[[BB1]]:
// CHECK-NEXT:      llvm.intr.dbg.value #[[$DI_LOCAL_VARIABLE]] = %[[ARG2]] : i32
// CHECK-NEXT:      llvm.br ^[[BB2]](%[[ARG2]] : i32)
// CHECK-NEXT:    ^[[BB2]](%[[V2:[^ ]+]]: i32):
// CHECK-NEXT:      llvm.intr.dbg.value #[[$DI_LOCAL_VARIABLE]] = %[[V2]] : i32
// CHECK-NEXT:      llvm.return %[[V2]] : i32
// CHECK-NEXT:    }
// CHECK-NEXT:  }
llvm.func @debugger_follows_the_values(%c: i1, %x: i32, %y: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.intr.dbg.declare #variable = %slot : !llvm.ptr
  llvm.intr.dbg.value #variable = %slot : !llvm.ptr
  llvm.store %x, %slot : i32, !llvm.ptr
  llvm.cond_br %c, ^write, ^read
^write:
  llvm.store %y, %slot : i32, !llvm.ptr
  llvm.br ^read
^read:
  %0 = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %0 : i32
}

// -----

// CHECK:       module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
// CHECK-LABEL:   llvm.func @big_endian(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i32, %[[ARG1:[^ ]+]]: i8) -> i16 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(1 : i32) : i32
// CHECK-NEXT:      %[[V1:.*]] = llvm.zext %[[ARG1]] : i8 to i32
// CHECK-NEXT:      %[[V2:.*]] = llvm.mlir.constant(24 : i32) : i32
// CHECK-NEXT:      %[[V3:.*]] = llvm.shl %[[V1]], %[[V2]] : i32
// CHECK-NEXT:      %[[V4:.*]] = llvm.mlir.constant(16777215 : i32) : i32
// CHECK-NEXT:      %[[V5:.*]] = llvm.and %[[ARG0]], %[[V4]] : i32
// CHECK-NEXT:      %[[V6:.*]] = llvm.or %[[V5]], %[[V3]] : i32
// CHECK-NEXT:      %[[V7:.*]] = llvm.mlir.constant(16 : i32) : i32
// CHECK-NEXT:      %[[V8:.*]] = llvm.lshr %[[V6]], %[[V7]] : i32
// CHECK-NEXT:      %[[V9:.*]] = llvm.trunc %[[V8]] : i32 to i16
// CHECK-NEXT:      llvm.return %[[V9]] : i16
// CHECK-NEXT:    }
// CHECK-NEXT:  }
  llvm.func @big_endian(%x: i32, %b: i8) -> i16 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
    llvm.store %x, %slot : i32, !llvm.ptr
    llvm.store %b, %slot : i8, !llvm.ptr
    %0 = llvm.load %slot : !llvm.ptr -> i16
    llvm.return %0 : i16
  }
}
