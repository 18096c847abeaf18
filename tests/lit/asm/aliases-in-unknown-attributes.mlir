// RUN: passopt %s --allow-unregistered-dialect | FileCheck %s
// mlir-opt will parse the bodies of the dialects that it has, so what they name must follow along.

// CHECK:      #map = affine_map<(d0) -> (d0 * 2)>
// CHECK-NEXT: #spirv_attr = #spirv.di_compile_unit<id = distinct[0]<>, producer = "#file", file = #spirv.di_file<"a.c" in "/">>
// CHECK:      "demo.op"() {a = distinct[1]<>, b = #spirv_attr, c = #gpu.loop_dim_map<map = #map>, d = !spirv.array<2 x i32>, e = #demo.raw<#twice>}
#twice = affine_map<(i) -> (i * 2)>
#file = #spirv.di_file<"a.c" in "/">
#unit = #spirv.di_compile_unit<id = distinct[9]<>, producer = "#file", file = #file>
!word = i32
"demo.op"() {a = distinct[0]<>, b = #unit, c = #gpu.loop_dim_map<map = #twice>, d = !spirv.array<2 x !word>, e = #demo.raw<#twice>} : () -> ()
