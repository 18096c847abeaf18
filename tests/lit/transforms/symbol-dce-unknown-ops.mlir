// RUN: passopt %s --symbol-dce --allow-unregistered-dialect | FileCheck %s
// mlir-opt gives up on an unknown op with a region. We keep whatever it may refer to.

// CHECK: func.func private @from_a_region
// CHECK: func.func private @from_a_property
// CHECK: func.func private @from_opaque_text
// CHECK-NOT: @dead
func.func private @from_a_region()
func.func private @from_a_property()
func.func private @from_opaque_text()
func.func private @dead()
"demo.box"() ({
  func.call @from_a_region() : () -> ()
}) : () -> ()
"demo.call"() <{callee = @from_a_property}> : () -> ()
"demo.op"() {object = #gpu.select_object<@from_opaque_text>} : () -> ()

// CHECK: module @through_an_unknown_table
// CHECK: func.func private @kernel
module @through_an_unknown_table attributes {sym_visibility = "private"} {
  "gpu.module"() <{sym_name = "kernels"}> ({
    module @inner {
      func.func private @kernel()
    }
  }) : () -> ()
}
"demo.launch"() {kernel = @through_an_unknown_table::@kernels::@inner::@kernel} : () -> ()
