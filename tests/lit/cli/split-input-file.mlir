// RUN: not passopt %s --split-input-file --output-split-marker='// next' > %t 2> %t.err
// RUN: FileCheck %s < %t
// RUN: FileCheck %s --check-prefix=ERROR < %t.err

// CHECK:      @same
// CHECK:      // next
// CHECK-NEXT: // next
// CHECK:      @same
func.func private @same()

// -----

func.func @broken() -> i8 {
  // ERROR:      split-input-file.mlir:16:10: error: use of undeclared SSA value name
  // ERROR-NEXT: return %missing : i8
  return %missing : i8
}

// -----

func.func private @same()
