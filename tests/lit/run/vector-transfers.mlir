// REQUIRES: mlir-runner
// RUN: passopt %s --lower-to-llvm | mlir-runner --entry-point-result=void --shared-libs=%runner_libs | FileCheck %s
// RUN: passopt %s --lower-vector-mask --convert-vector-to-scf=full-unroll --lower-to-llvm | mlir-runner --entry-point-result=void --shared-libs=%runner_libs | FileCheck %s
// RUN: passopt %s --optimize --lower-vector-mask --convert-vector-to-scf=target-rank=0 --lower-to-llvm | mlir-runner --entry-point-result=void --shared-libs=%runner_libs | FileCheck %s

// Each element spells its position: 123 is at [1, 2, 3], less the leading zeros.
memref.global "private" @cube : memref<2x3x4xi32> = dense<[
  [[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]],
  [[100, 101, 102, 103], [110, 111, 112, 113], [120, 121, 122, 123]]]>
memref.global "private" @board : memref<3x3xi32> = dense<0>

func.func @reads(%m: memref<?x?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -1 : i32
  // CHECK: ( ( ( 122, 123, -1 ), ( -1, -1, -1 ) ), ( ( -1, -1, -1 ), ( -1, -1, -1 ) ) )
  %corner = vector.transfer_read %m[%c1, %c2, %c2], %pad : memref<?x?x?xi32>, vector<2x2x3xi32>
  vector.print %corner : vector<2x2x3xi32>
  // CHECK-NEXT: ( ( 10, 20, -1 ), ( 11, 21, -1 ) )
  %turned = vector.transfer_read %m[%c0, %c1, %c0], %pad {permutation_map = affine_map<(i, j, k) -> (k, j)>} : memref<?x?x?xi32>, vector<2x3xi32>
  vector.print %turned : vector<2x3xi32>
  // CHECK-NEXT: ( ( 21, 21 ), ( 121, 121 ), ( -1, -1 ) )
  %repeated = vector.transfer_read %m[%c0, %c2, %c1], %pad {in_bounds = [false, true], permutation_map = affine_map<(i, j, k) -> (i, 0)>} : memref<?x?x?xi32>, vector<3x2xi32>
  vector.print %repeated : vector<3x2xi32>
  // The mask is in the order of the buffer: one step along i, and two along k.
  // CHECK-NEXT: ( ( 0, -1 ), ( 1, -1 ), ( -1, -1 ) )
  %mask = vector.create_mask %c1, %c2 : vector<2x3xi1>
  %masked = vector.transfer_read %m[%c0, %c0, %c0], %pad, %mask {permutation_map = affine_map<(i, j, k) -> (k, i)>} : memref<?x?x?xi32>, vector<3x2xi32>
  vector.print %masked : vector<3x2xi32>
  return
}

func.func @writes(%m: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %block = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  vector.transfer_write %block, %m[%c1, %c1] {permutation_map = affine_map<(i, j) -> (j, i)>} : vector<2x3xi32>, memref<?x?xi32>
  %column = arith.constant dense<[7, 8, 9]> : vector<3xi32>
  %mask = vector.create_mask %c2 : vector<3xi1>
  vector.mask %mask { vector.transfer_write %column, %m[%c0, %c0] {permutation_map = affine_map<(i, j) -> (i)>} : vector<3xi32>, memref<?x?xi32> } : vector<3xi1>
  // CHECK-NEXT: ( ( 7, 0, 0 ), ( 8, 1, 4 ), ( 0, 2, 5 ) )
  %pad = arith.constant -1 : i32
  %all = vector.transfer_read %m[%c0, %c0], %pad : memref<?x?xi32>, vector<3x3xi32>
  vector.print %all : vector<3x3xi32>
  return
}

func.func @lanes(%m: memref<2x3x4xi32>) {
  %c0 = arith.constant 0 : index
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %other = arith.constant dense<-1> : vector<4xi32>
  %places = arith.constant dense<[3, 2, 1, 0]> : vector<4xi32>
  // CHECK-NEXT: ( 3, -1, 1, 0 )
  %gathered = vector.gather %m[%c0, %c0, %c0] [%places], %mask, %other : memref<2x3x4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %gathered : vector<4xi32>
  // CHECK-NEXT: ( 3, 1, 0, 3 )
  vector.compressstore %m[%c0, %c0, %c0], %mask, %gathered : memref<2x3x4xi32>, vector<4xi1>, vector<4xi32>
  %row = vector.load %m[%c0, %c0, %c0] : memref<2x3x4xi32>, vector<4xi32>
  vector.print %row : vector<4xi32>
  // CHECK-NEXT: ( 3, -1, 1, 0 )
  %spread = vector.expandload %m[%c0, %c0, %c0], %mask, %other : memref<2x3x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %spread : vector<4xi32>
  return
}

func.func @main() {
  %cube = memref.get_global @cube : memref<2x3x4xi32>
  %any = memref.cast %cube : memref<2x3x4xi32> to memref<?x?x?xi32>
  call @reads(%any) : (memref<?x?x?xi32>) -> ()
  %board = memref.get_global @board : memref<3x3xi32>
  %some = memref.cast %board : memref<3x3xi32> to memref<?x?xi32>
  call @writes(%some) : (memref<?x?xi32>) -> ()
  call @lanes(%cube) : (memref<2x3x4xi32>) -> ()
  return
}
