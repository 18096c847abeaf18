// RUN: passopt %s --allow-unregistered-dialect --topological-sort | FileCheck %s

// CHECK:      "t.first"
// CHECK-NEXT: "t.free"
// CHECK-NEXT: "t.second"
// CHECK-NEXT: "t.nested_user"
// CHECK:      "t.cycle_start"
// CHECK-NEXT: "t.cycle_end"
%x = "t.cycle_start"(%y) : (i8) -> i8
"t.nested_user"() ({
  "t.use"(%b) : (i8) -> ()
}) : () -> ()
%b = "t.second"(%a) : (i8) -> i8
%a = "t.first"() : () -> i8
%y = "t.cycle_end"(%x) : (i8) -> i8
"t.free"() : () -> ()
