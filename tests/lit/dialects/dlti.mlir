// RUN: passopt %s | FileCheck %s
// RUN: passopt %s --mlir-print-op-generic | passopt | FileCheck %s

// CHECK:      dlti.dl_spec = #dlti.dl_spec<i64 = dense<[32, 64]> : vector<2xi64>, !llvm.ptr = dense<32> : vector<4xi64>, "dlti.endianness" = "big",
// CHECK-SAME:   "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<16, function_dependent = true>>
// CHECK-SAME: dlti.map = #dlti.map<"rounds" = 3 : i64, f32 = #dlti.map<"lanes" = 8 : i32>>
// CHECK-SAME: dlti.target_system_spec = #dlti.target_system_spec<"host" = #dlti.target_device_spec<"cores" = 4 : i64>>
// CHECK-SAME: other.entry = #dlti.dl_entry<"alone", i1>
module attributes {
  dlti.dl_spec = #dlti.dl_spec<
    #dlti.dl_entry<i64, dense<[32, 64]> : vector<2xi64>>,
    !llvm.ptr = dense<32> : vector<4xi64>,
    "dlti.endianness" = "big",
    "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<16, function_dependent = true>>,
  dlti.map = #dlti.map<"rounds" = 3, f32 = #dlti.map<"lanes" = 8 : i32>>,
  dlti.target_system_spec = #dlti.target_system_spec<"host" = #dlti.target_device_spec<"cores" = 4>>,
  other.entry = #dlti.dl_entry<"alone", i1>
} {
}
