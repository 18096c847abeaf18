// REQUIRES: mlir-runner
// RUN: passopt %s --lower-to-llvm | mlir-runner --entry-point-result=void --shared-libs=%runner_libs | FileCheck %s
// RUN: passopt %s --lower-vector-multi-reduction=lowering-strategy=inner-reduction --convert-vector-to-scf --convert-vector-to-llvm="vector-contract-lowering=outerproduct vector-transpose-lowering=shuffle1d" --lower-to-llvm | mlir-runner --entry-point-result=void --shared-libs=%runner_libs | FileCheck %s
// Between these two, the IR has to be read back: a bare print comes just before a result.
// RUN: passopt %s --convert-vector-to-scf | mlir-opt --mlir-print-op-generic | passopt --lower-to-llvm | mlir-runner --entry-point-result=void --shared-libs=%runner_libs | FileCheck %s

#left = affine_map<(i, j, k) -> (i, k)>
#right = affine_map<(i, j, k) -> (k, j)>
#product = affine_map<(i, j, k) -> (i, j)>

func.func @compute(%m: vector<2x3xf32>, %v: vector<3xf32>, %n: index) {
  // CHECK: ( ( 1, 4 ), ( 2, 5 ), ( 3, 6 ) )
  %t = vector.transpose %m, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  vector.print %t : vector<3x2xf32>
  // CHECK-NEXT: ( ( 15, 33 ), ( 33, 78 ) )
  %ones = arith.constant dense<1.0> : vector<2x2xf32>
  %p = vector.contract {indexing_maps = [#left, #right, #product], iterator_types = ["parallel", "parallel", "reduction"]} %m, %t, %ones : vector<2x3xf32>, vector<3x2xf32> into vector<2x2xf32>
  vector.print %p : vector<2x2xf32>
  // CHECK-NEXT: ( ( 1, 2 ), ( 3, 4 ), ( 5, 6 ) )
  %cast = vector.shape_cast %m : vector<2x3xf32> to vector<3x2xf32>
  vector.print %cast : vector<3x2xf32>
  // CHECK-NEXT: ( ( 0, -2, -6 ), ( 0, -5, -12 ) )
  %rows = vector.broadcast %v : vector<3xf32> to vector<2x3xf32>
  %fused = vector.fma %m, %rows, %m : vector<2x3xf32>
  vector.print %fused : vector<2x3xf32>
  // CHECK-NEXT: ( ( 2, 3, 3 ), ( 5, 6, 6 ) )
  %slice = vector.extract_strided_slice %m {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x3xf32> to vector<2x2xf32>
  %moved = vector.insert_strided_slice %slice, %m {offsets = [0, 0], strides = [1, 1]} : vector<2x2xf32> into vector<2x3xf32>
  vector.print %moved : vector<2x3xf32>
  // CHECK-NEXT: ( 6, 7, 6 )
  %sums = vector.multi_reduction <add>, %moved, %v [0] : vector<2x3xf32> to vector<3xf32>
  vector.print %sums : vector<3xf32>
  // CHECK-NEXT: -1
  %mask = vector.create_mask %n : vector<3xi1>
  %most = vector.mask %mask { vector.reduction <maximumf>, %v : vector<3xf32> into f32 } : vector<3xi1> -> f32
  vector.print %most : f32
  // CHECK-NEXT: ( 1, 1, 0 ), done
  vector.print %mask : vector<3xi1> punctuation <comma>
  vector.print str "done\n"
  return
}

func.func @main() {
  %m = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : vector<2x3xf32>
  %v = arith.constant dense<[-1.0, -2.0, -3.0]> : vector<3xf32>
  %n = arith.constant 2 : index
  call @compute(%m, %v, %n) : (vector<2x3xf32>, vector<3xf32>, index) -> ()
  return
}
