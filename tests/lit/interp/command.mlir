// RUN: passopt %s --run='scale([[1, 2], [3, 4.5]], -0.1)' | FileCheck %s
// CHECK:      {{\[\[}}-0.1, -0.2], [-0.3, -0.45000002]] : tensor<?x2xf32>
// CHECK-NEXT: true : i1
// CHECK-NOT:  func

// RUN: passopt %s --canonicalize --run='wrap(127)' | FileCheck %s --check-prefix=POISON
// POISON: poison : i8

// RUN: not passopt %s --run=spin --run-max-steps=1000 2>&1 | FileCheck %s --check-prefix=STEPS
// STEPS: started
// STEPS: error: 'func.func' op was stopped: the run is past the limit of 1,000 steps

// RUN: not passopt %s --run=dive 2>&1 | FileCheck %s --check-prefix=DEPTH
// DEPTH: error: 'func.call' op was stopped: calls are nested past the limit of 1,000

// RUN: not passopt %s --run=scal 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: error: there is no function '@scal' to run
// NAME: did you mean 'scale'?

// RUN: not passopt %s --run='wrap(256)' 2>&1 | FileCheck %s --check-prefix=RANGE
// RANGE: cannot take argument #0: 256 is not a value of 'i8'

// RUN: not passopt %s --run='scale([1, 2], 1)' 2>&1 | FileCheck %s --check-prefix=SHAPE
// SHAPE: the shape [2] does not fit 'tensor<?x2xf32>'

// RUN: not passopt %s --run='wrap(len([]))' 2>&1 | FileCheck %s --check-prefix=CALL
// CALL: error: cannot read the call

func.func @scale(%t: tensor<?x2xf32>, %k: f32) -> (tensor<?x2xf32>, i1) {
  %scaled = linalg.map ins(%t : tensor<?x2xf32>) outs(%t : tensor<?x2xf32>) (%x: f32, %old: f32) {
    %y = arith.mulf %x, %k : f32
    linalg.yield %y : f32
  }
  %same = arith.cmpf oeq, %k, %k : f32
  return %scaled, %same : tensor<?x2xf32>, i1
}

func.func @wrap(%x: i8) -> i8 {
  %y = arith.addi %x, %x overflow<nsw> : i8
  return %y : i8
}

func.func @spin() {
  vector.print str "started\n"
  cf.br ^again
^again:
  cf.br ^again
}

func.func @dive() {
  call @dive() : () -> ()
  return
}
