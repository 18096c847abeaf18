// Counts signed samples in eight bins, and returns a score for how they are spread.

func.func private @bin_of(%sample: i32) -> index {
  %low = arith.constant -4 : i32
  %high = arith.constant 3 : i32
  %width = arith.constant 16 : i32
  %scaled = arith.divsi %sample, %width : i32
  %raised = arith.maxsi %scaled, %low : i32
  %clamped = arith.minsi %raised, %high : i32
  %shifted = arith.subi %clamped, %low : i32
  %bin = arith.index_cast %shifted : i32 to index
  return %bin : index
}

func.func @histogram(%samples: memref<4xi32>, %bins: memref<8xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0 : i32
  scf.for %i = %c0 to %c8 step %c1 {
    memref.store %zero, %bins[%i] : memref<8xi32>
  }
  scf.for %i = %c0 to %c4 step %c1 {
    %one = arith.constant 1 : i32
    %sample = memref.load %samples[%i] : memref<4xi32>
    %bin = func.call @bin_of(%sample) : (i32) -> index
    %old = memref.load %bins[%bin] : memref<8xi32>
    %new = arith.addi %old, %one : i32
    memref.store %new, %bins[%bin] : memref<8xi32>
  }
  %score = scf.for %i = %c0 to %c8 step %c1 iter_args(%sum = %zero) -> i32 {
    %count = memref.load %bins[%i] : memref<8xi32>
    %is_empty = arith.cmpi eq, %count, %zero : i32
    %next = scf.if %is_empty -> i32 {
      scf.yield %sum : i32
    } else {
      %square = arith.muli %count, %count : i32
      %added = arith.addi %sum, %square : i32
      scf.yield %added : i32
    }
    scf.yield %next : i32
  }
  return %score : i32
}
