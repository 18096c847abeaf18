// RUN: passopt %s --allow-unregistered-dialect | FileCheck %s
// mlir-opt will parse the bodies of the dialects that it has, so what they name must follow along.

// CHECK:      #llvm_attr = #llvm.di_compile_unit<id = distinct[0]<>, producer = "#file", file = #llvm.di_file<"a.c" in "/">>
// CHECK-NEXT: #map = affine_map<(d0) -> (d0 * 2)>
// CHECK:      "demo.op"() {a = distinct[1]<>, b = #llvm_attr, c = #gpu.loop_dim_map<map = #map>, d = !llvm.array<2 x i32>, e = #demo.raw<#twice>}
#twice = affine_map<(i) -> (i * 2)>
#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[9]<>, producer = "#file", file = #file>
!word = i32
"demo.op"() {a = distinct[0]<>, b = #unit, c = #gpu.loop_dim_map<map = #twice>, d = !llvm.array<2 x !word>, e = #demo.raw<#twice>} : () -> ()
