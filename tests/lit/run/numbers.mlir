// REQUIRES: mlir-runner
// RUN: passopt %s --lower-to-llvm | mlir-runner --entry-point-result=void --shared-libs=%runner_libs | FileCheck %s

func.func @divide(%n: index, %m: index) {
  %up = index.ceildivs %n, %m
  %down = index.floordivs %n, %m
  %both = vector.from_elements %up, %down : vector<2xindex>
  %signed = arith.index_cast %both : vector<2xindex> to vector<2xi64>
  vector.print %signed : vector<2xi64>
  return
}

func.func @floats(%v: vector<2x2xf32>, %x: f64) {
  %roots = math.rsqrt %v : vector<2x2xf32>
  %sums = arith.addf %roots, %v : vector<2x2xf32>
  vector.print %sums : vector<2x2xf32>
  %cube_root = math.cbrt %x : f64
  vector.print %cube_root : f64
  return
}

func.func @wide(%a: i8, %b: i8) {
  %low, %high = arith.mulsi_extended %a, %b : i8
  %sum, %carry = arith.addui_extended %a, %b : i8, i1
  cf.assert %carry, "there is a carry"
  cf.switch %high : i8, [default: ^other, -40: ^right(%low : i8)]
^right(%shown: i8):
  vector.print %shown : i8
  return
^other:
  return
}

func.func @main() {
  %two = index.constant 2
  %seven = index.constant 7
  %minus_seven = index.constant -7
  %least = index.constant -9223372036854775808
  // CHECK: ( 4, 3 )
  call @divide(%seven, %two) : (index, index) -> ()
  // CHECK: ( -3, -4 )
  call @divide(%minus_seven, %two) : (index, index) -> ()
  // mlir-opt 22 gets the sign of the first wrong.
  // CHECK: ( -4611686018427387904, -4611686018427387904 )
  call @divide(%least, %two) : (index, index) -> ()

  %v = arith.constant dense<[[1.0, 4.0], [16.0, 0.25]]> : vector<2x2xf32>
  %x = arith.constant 27.0 : f64
  // CHECK: ( ( 2, 4.5 ), ( 16.25, 2.25 ) )
  // CHECK-NEXT: 3
  call @floats(%v, %x) : (vector<2x2xf32>, f64) -> ()

  %a = arith.constant -100 : i8
  %b = arith.constant 101 : i8
  %f = func.constant @wide : (i8, i8) -> ()
  // CHECK-NEXT: -116
  func.call_indirect %f(%a, %b) : (i8, i8) -> ()
  return
}
