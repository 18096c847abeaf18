// RUN: grep -v '^//' %s > %t
// RUN: passopt %s | diff %t -
// RUN: passopt %s --mlir-print-op-generic | passopt | diff %t -
// Written as it prints, so both the custom and the generic form must give it back.
module {
  func.func @constants() {
    %true = arith.constant true
    %false = arith.constant false
    %c-7_i8 = arith.constant -7 : i8
    %c7 = arith.constant 7 : index
    %c7_0 = arith.constant 7 : index
    %c170141183460469231731687303715884105727_i128 = arith.constant 170141183460469231731687303715884105727 : i128
    %cst = arith.constant 2.500000e+00 : f16
    %cst_1 = arith.constant dense<[1, 2]> : vector<2xi32>
    %cst_2 = arith.constant dense<0.000000e+00> : vector<[4]xf32>
    return
  }
  func.func @integers(%arg0: i32, %arg1: i32) {
    %0 = arith.addi %arg0, %arg1 : i32
    %1 = arith.subi %arg0, %arg1 : i32
    %2 = arith.muli %arg0, %arg1 : i32
    %3 = arith.shli %arg0, %arg1 : i32
    %4 = arith.shrsi %arg0, %arg1 : i32
    %5 = arith.shrui %arg0, %arg1 : i32
    %6 = arith.divsi %arg0, %arg1 : i32
    %7 = arith.divui %arg0, %arg1 : i32
    %8 = arith.ceildivsi %arg0, %arg1 : i32
    %9 = arith.ceildivui %arg0, %arg1 : i32
    %10 = arith.floordivsi %arg0, %arg1 : i32
    %11 = arith.remsi %arg0, %arg1 : i32
    %12 = arith.remui %arg0, %arg1 : i32
    %13 = arith.andi %arg0, %arg1 : i32
    %14 = arith.ori %arg0, %arg1 : i32
    %15 = arith.xori %arg0, %arg1 : i32
    %16 = arith.maxsi %arg0, %arg1 : i32
    %17 = arith.maxui %arg0, %arg1 : i32
    %18 = arith.minsi %arg0, %arg1 : i32
    %19 = arith.minui %arg0, %arg1 : i32
    %20 = arith.addi %arg0, %arg1 overflow<nsw, nuw> : i32
    %21 = arith.shli %arg0, %arg1 overflow<nuw> {note} : i32
    %22 = arith.divui %arg0, %arg1 exact : i32
    %sum, %overflow = arith.addui_extended %arg0, %arg1 : i32, i1
    %low, %high = arith.mulsi_extended %arg0, %arg1 : i32
    %low_0, %high_1 = arith.mului_extended %arg0, %arg1 : i32
    %23 = arith.cmpi eq, %arg0, %arg1 : i32
    %24 = arith.cmpi slt, %arg0, %arg1 : i32
    %25 = arith.cmpi uge, %arg0, %arg1 : i32
    return
  }
  func.func @floats(%arg0: f32, %arg1: f32) {
    %0 = arith.addf %arg0, %arg1 : f32
    %1 = arith.subf %arg0, %arg1 : f32
    %2 = arith.mulf %arg0, %arg1 : f32
    %3 = arith.divf %arg0, %arg1 : f32
    %4 = arith.remf %arg0, %arg1 : f32
    %5 = arith.maximumf %arg0, %arg1 : f32
    %6 = arith.minimumf %arg0, %arg1 : f32
    %7 = arith.maxnumf %arg0, %arg1 : f32
    %8 = arith.minnumf %arg0, %arg1 : f32
    %9 = arith.negf %arg0 fastmath<fast> : f32
    %10 = arith.mulf %arg0, %arg1 fastmath<nnan,ninf> : f32
    %11 = arith.cmpf false, %arg0, %arg1 : f32
    %12 = arith.cmpf olt, %arg0, %arg1 : f32
    %13 = arith.cmpf uno, %arg0, %arg1 : f32
    %14 = arith.cmpf true, %arg0, %arg1 : f32
    return
  }
  func.func @casts(%arg0: i16, %arg1: f32, %arg2: index, %arg3: f8E8M0FNU, %arg4: tensor<?xi16>) {
    %0 = arith.extsi %arg4 : tensor<?xi16> to tensor<?xi64>
    %1 = arith.extui %arg0 : i16 to i32
    %2 = arith.trunci %arg0 overflow<nsw> : i16 to i8
    %3 = arith.extf %arg1 : f32 to f64
    %4 = arith.truncf %arg1 toward_zero fastmath<none> : f32 to bf16
    %5 = arith.sitofp %arg0 : i16 to f32
    %6 = arith.uitofp %arg0 : i16 to f32
    %7 = arith.fptosi %arg1 : f32 to i8
    %8 = arith.fptoui %arg1 : f32 to i8
    %9 = arith.index_cast %arg2 : index to i32
    %10 = arith.index_castui %arg0 : i16 to index
    %11 = arith.bitcast %arg1 : f32 to i32
    %12 = arith.scaling_extf %arg1, %arg3 : f32, f8E8M0FNU to f64
    %13 = arith.scaling_truncf %arg1, %arg3 upward : f32, f8E8M0FNU to f4E2M1FN
    return
  }
  func.func @select(%arg0: i1, %arg1: vector<2xi1>, %arg2: vector<2xf32>) {
    %0 = arith.select %arg0, %arg2, %arg2 : vector<2xf32>
    %1 = arith.select %arg1, %arg2, %arg2 : vector<2xi1>, vector<2xf32>
    return
  }
}

