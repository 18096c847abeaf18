// RUN: passopt %s --sccp | FileCheck %s

// CHECK:       module {
// CHECK-NEXT:    llvm.mlir.global external @g(0 : i32) {addr_space = 0 : i32} : i32
llvm.mlir.global @g(0 : i32) : i32

// CHECK-LABEL:   llvm.func @plain(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: !llvm.ptr, %[[ARG1:[^ ]+]]: i32) attributes {sym_visibility = "private"} {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.addressof @g : !llvm.ptr
// CHECK-NEXT:      llvm.store %[[ARG1]], %[[V0]] : i32, !llvm.ptr
// CHECK-NEXT:      llvm.return
// CHECK-NEXT:    }
llvm.func @plain(%p: !llvm.ptr, %x: i32) attributes {sym_visibility = "private"} {
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.return
}

// The store is to a copy of @g. mlir-opt makes it write @g itself.
// CHECK-LABEL:   llvm.func @by_value(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: !llvm.ptr {llvm.byval = i32}, %[[ARG1:[^ ]+]]: i32) attributes {sym_visibility = "private"} {
// CHECK-NEXT:      llvm.store %[[ARG1]], %[[ARG0]] : i32, !llvm.ptr
// CHECK-NEXT:      llvm.return
// CHECK-NEXT:    }
llvm.func @by_value(%p: !llvm.ptr {llvm.byval = i32}, %x: i32) attributes {sym_visibility = "private"} {
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.return
}

// CHECK-LABEL:   llvm.func @caller(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i32, %[[ARG1:[^ ]+]]: i32) -> i32 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.poison : !llvm.array<3 x i32>
// CHECK-NEXT:      %[[V1:.*]] = llvm.mlir.constant(7 : i32) : i32
// CHECK-NEXT:      %[[V2:.*]] = llvm.mlir.addressof @g : !llvm.ptr
// CHECK-NEXT:      llvm.call @plain(%[[V2]], %[[ARG0]]) : (!llvm.ptr, i32) -> ()
// CHECK-NEXT:      llvm.call @by_value(%[[V2]], %[[ARG0]]) : (!llvm.ptr, i32) -> ()
// CHECK-NEXT:      %[[V3:.*]] = llvm.insertvalue %[[V1]], %[[V0]][0] : !llvm.array<3 x i32>
// CHECK-NEXT:      %[[V4:.*]] = llvm.insertvalue %[[ARG0]], %[[V3]][1] : !llvm.array<3 x i32>
// CHECK-NEXT:      %[[V5:.*]] = llvm.insertvalue %[[ARG1]], %[[V4]][2] : !llvm.array<3 x i32>
// CHECK-NEXT:      %[[V6:.*]] = llvm.extractvalue %[[V4]][1] : !llvm.array<3 x i32>
// CHECK-NEXT:      %[[V7:.*]] = llvm.add %[[V1]], %[[V6]] : i32
// CHECK-NEXT:      llvm.return %[[V7]] : i32
// CHECK-NEXT:    }
// CHECK-NEXT:  }
llvm.func @caller(%x: i32, %y: i32) -> i32 {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  llvm.call @plain(%g, %x) : (!llvm.ptr, i32) -> ()
  llvm.call @by_value(%g, %x) : (!llvm.ptr, i32) -> ()
  %seven = llvm.mlir.constant(7 : i32) : i32
  %none = llvm.mlir.poison : !llvm.array<3 x i32>
  %0 = llvm.insertvalue %seven, %none[0] : !llvm.array<3 x i32>
  %1 = llvm.insertvalue %x, %0[1] : !llvm.array<3 x i32>
  %2 = llvm.insertvalue %y, %1[2] : !llvm.array<3 x i32>
  %known = llvm.extractvalue %2[0] : !llvm.array<3 x i32>
  %unknown = llvm.extractvalue %2[1] : !llvm.array<3 x i32>
  %sum = llvm.add %known, %unknown : i32
  llvm.return %sum : i32
}
