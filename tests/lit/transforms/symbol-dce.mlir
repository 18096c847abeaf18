// RUN: passopt %s --symbol-dce --split-input-file --allow-unregistered-dialect > %t
// RUN: FileCheck %s < %t
// RUN: not grep -E '(private|nested|global.*|module) @dead' %t

// CHECK-LABEL: module @calls
// CHECK:         func.func private @leaf
// CHECK:         func.func private @middle
// CHECK:         func.func @main
module @calls {
  func.func private @leaf()
  func.func private @middle() {
    call @leaf() : () -> ()
    return
  }
  func.func private @dead_cycle() {
    call @dead_cycle() : () -> ()
    return
  }
  memref.global "private" @dead_global : memref<i8>
  func.func @main() {
    call @middle() : () -> ()
    return
  }
}

// -----

// CHECK-LABEL: module @references_in_attributes
// CHECK-NEXT:    func.func private @named
module @references_in_attributes {
  func.func private @named()
  func.func nested @dead_nested()
  func.func private @dead_dangling()
  "demo.op"() {dangling = @dead_dangling::@inside} : () -> ()
  "demo.op"() {table = [{entry = @named}]} : () -> ()
}

// -----

// CHECK-LABEL: module @nested_tables
// CHECK-NEXT:    module @inner
// CHECK-NEXT:      func.func nested @reached
module @nested_tables {
  module @inner attributes {sym_visibility = "private"} {
    func.func nested @reached()
    func.func nested @dead_inner()
  }
  module @dead_module attributes {sym_visibility = "private"} {
  }
  "demo.op"() {target = @inner::@reached} : () -> ()
}
