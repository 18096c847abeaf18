// RUN: passopt %s -p 'module(func(cse))' | FileCheck %s --check-prefix=TOP
// RUN: passopt %s -p 'func(cse)' | FileCheck %s --check-prefix=TOP
// RUN: passopt %s -p 'module(module(any(cse)))' | FileCheck %s --check-prefix=INNER
// RUN: not passopt %s -p 'func(cse)' --explicit-nesting 2>&1 | FileCheck %s --check-prefix=EXPLICIT
// RUN: not passopt %s -p 'func(arith.constant(cse))' 2>&1 | FileCheck %s --check-prefix=ISOLATED
// RUN: passopt %s -p 'fnuc(cse)' 2>&1 | FileCheck %s --check-prefix=TYPO

// TOP:        @top
// TOP-NEXT:     return
// TOP:        @inner
// TOP-NEXT:     arith.constant
// INNER:      @top
// INNER-NEXT:   arith.constant
// INNER:      @inner
// INNER-NEXT:   return
// EXPLICIT: error: can't run 'func.func' pass manager on 'builtin.module' op
// ISOLATED: error: 'arith.constant' op trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'
// TYPO: passopt: warning: no op matched the pipeline's anchor 'fnuc'; did you mean 'func'?
func.func @top() {
  %0 = arith.constant 1 : i8
  return
}
module {
  func.func @inner() {
    %0 = arith.constant 1 : i8
    return
  }
}
