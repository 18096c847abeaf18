// RUN: passopt %s --view-op-graph=print-control-flow-edges -o %t 2>&1 | FileCheck %s
// RUN: passopt %s --view-op-graph='print-attrs=0 print-result-types=0 print-data-flow-edges=0' -o %t 2>&1 | FileCheck %s --check-prefix=PLAIN

// CHECK: digraph G {
// CHECK: label = "func.func : ()\lfunction_type: (i8) -\> i8\lnote: \"\<b\>\|\{x\} and then so...\lsym_name: \"f\"\l";
// CHECK: [[X:v[0-9]+]] [label = "<res_arg0> %arg0 i8", shape = Mrecord];
// CHECK: [[SUM:v[0-9]+]] [fillcolor = {{.*}}arith.xori\l|{<res_0> %0 i8}}"
// CHECK: [[SUM]] -> [[RETURN:v[0-9]+]][style = dashed];
// CHECK: [[X]]:res_arg0:s -> [[SUM]]:arg_arg0:n[style = solid];
// CHECK: [[SUM]]:res_0:s -> [[RETURN]]:arg_0:n[style = solid];
// PLAIN: label = "func.func";
// PLAIN: label = "<res_arg0> %arg0",
// PLAIN-NOT: ->
func.func @f(%x: i8) -> i8 attributes {note = "<b>|{x} and then some more"} {
  %y = arith.xori %x, %x : i8
  return %y : i8
}
