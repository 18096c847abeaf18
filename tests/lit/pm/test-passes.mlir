// DEFINE: %{opt} = passopt %s --load-pass-plugin=%S/../../../registry_plugins/test_passes.py
// RUN: %{opt} --test-pm-nested-pipeline --test-textual-pm-nested-pipeline --test-options-pass-pipeline='list=1,2 enum=two' --mlir-generate-reproducer=- | FileCheck %s --check-prefix=EXPANDED
// RUN: %{opt} -p 'module(any(test-interface-pass,test-stats-pass))' --mlir-pass-statistics 2>&1 | FileCheck %s --check-prefix=ANY
// RUN: %{opt} -p 'test-dynamic-pipeline{dynamic-pipeline=func(cse) run-on-nested-operations}' 2>&1 | FileCheck %s --check-prefix=NESTED
// RUN: %{opt} -p 'func(test-dynamic-pipeline{dynamic-pipeline=cse run-on-parent})' 2>&1 | FileCheck %s --check-prefix=PARENT
// RUN: not %{opt} -p 'func(test-pass-invalid-parent)' 2>&1 | FileCheck %s --check-prefix=INVALID
// RUN: not %{opt} --test-pass-failure 2>&1 | FileCheck %s --check-prefix=SILENT
// RUN: %{opt} --test-pass-failure --verify-diagnostics

// EXPANDED: builtin.module(builtin.module(test-module-pass,func.func(test-function-pass),test-module-pass,func.func(test-function-pass)),func.func(test-function-pass,test-function-pass,test-options-pass{enum=two list={1,2} string= }))
// ANY: remark: Executing interface pass on operation
// ANY: (S) 2 num-ops2
// NESTED:      Run on module @inner
// NESTED:      module @outer
// NESTED:      func.func @g
// NESTED-NEXT:   return
// PARENT: error: 'builtin.module' op Trying to schedule a dynamic pipeline on an operation that isn't nested
// INVALID: error: 'test.call' op 'some_unknown_func' does not reference a valid function
// SILENT: passopt: error: pass 'test-pass-failure' failed on 'builtin.module' operation: @outer
module @outer {
  func.func @f() {
    return
  }
  module @inner {
    func.func @g() {
      %unused = arith.constant 1 : i8
      return
    }
  }
}
