// RUN: passopt %s --run=main | FileCheck %s --strict-whitespace --match-full-lines
// RUN: %if mlir-runner %{ passopt %s --convert-func-to-llvm --lower-to-llvm | mlir-runner --entry-point-result=void --shared-libs=%runner_libs | FileCheck %s --strict-whitespace --match-full-lines %}

memref.global "private" constant @cube : memref<2x3x2xi32> = dense<[[[1, 2], [3, 4], [5, 6]], [[7, 8], [9, 10], [11, -12]]]>
memref.global "private" @scalar : memref<f64> = dense<1.0e-7>
memref.global "private" @pairs : memref<2xcomplex<f32>> = dense<[(1.0, -2.0), (0.5, 0.0)]>

func.func private @printMemrefI32(memref<*xi32>)
func.func private @printMemrefF64(memref<*xf64>)
func.func private @printMemrefC32(memref<*xcomplex<f32>>)
func.func private @printMemrefShapeI32(memref<*xi32>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dI32(memref<2xi32, strided<[6], offset: 1>>) attributes {llvm.emit_c_interface}
func.func private @printU64(i64)
func.func private @printF32(f32)
func.func private @printComma()
func.func private @printNewline()

func.func @main() {
  %cube = memref.get_global @cube : memref<2x3x2xi32>
  %any = memref.cast %cube : memref<2x3x2xi32> to memref<*xi32>
  //      CHECK:Unranked Memref base@ = 0x{{[0-9a-f]+}} rank = 3 offset = 0 sizes = [2, 3, 2] strides = [6, 2, 1] data ={{ }}
  // CHECK-NEXT:{{\[\[\[}}1,    2],{{ }}
  // CHECK-NEXT:  [3,    4],{{ }}
  // CHECK-NEXT:  [5,    6]],{{ }}
  // CHECK-NEXT: {{\[\[}}7,    8],{{ }}
  // CHECK-NEXT:  [9,    10],{{ }}
  // CHECK-NEXT:  [11,    -12]]]
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  // CHECK-NEXT:Unranked Memref base@ = 0x{{[0-9a-f]+}} rank = 3 offset = 0 sizes = [2, 3, 2] strides = [6, 2, 1]
  call @printMemrefShapeI32(%any) : (memref<*xi32>) -> ()
  %column = memref.subview %cube[0, 0, 1] [2, 1, 1] [1, 1, 1] : memref<2x3x2xi32> to memref<2xi32, strided<[6], offset: 1>>
  // CHECK-NEXT:{{(Memref )?}}base@ = 0x{{[0-9a-f]+}} rank = 1 offset = 1 sizes = [2] strides = [6] data ={{ }}
  // CHECK-NEXT:[2,  8]
  call @printMemref1dI32(%column) : (memref<2xi32, strided<[6], offset: 1>>) -> ()

  %scalar = memref.get_global @scalar : memref<f64>
  %any_scalar = memref.cast %scalar : memref<f64> to memref<*xf64>
  // CHECK-NEXT:Unranked Memref base@ = 0x{{[0-9a-f]+}} rank = 0 offset = 0 sizes = [] strides = [] data ={{ }}
  // CHECK-NEXT:[1e-07]
  call @printMemrefF64(%any_scalar) : (memref<*xf64>) -> ()
  %pairs = memref.get_global @pairs : memref<2xcomplex<f32>>
  %any_pairs = memref.cast %pairs : memref<2xcomplex<f32>> to memref<*xcomplex<f32>>
  // CHECK-NEXT:Unranked Memref {{.*}}
  // CHECK-NEXT:[(1,-2),  (0.5,0)]
  call @printMemrefC32(%any_pairs) : (memref<*xcomplex<f32>>) -> ()

  %minus = arith.constant -1 : i64
  %large = arith.constant 1234567.0 : f32
  // CHECK-NEXT:18446744073709551615, 1.23457e+06
  call @printU64(%minus) : (i64) -> ()
  call @printComma() : () -> ()
  call @printF32(%large) : (f32) -> ()
  call @printNewline() : () -> ()

  %flags = arith.constant dense<[[true, false], [false, true]]> : vector<2x2xi1>
  // CHECK-NEXT:( ( 1, 0 ), ( 0, 1 ) )
  vector.print %flags : vector<2x2xi1>
  %odd = arith.constant dense<[0x7F800000, 0xFFC00000, -0.0]> : vector<3xf32>
  // CHECK-NEXT:( inf, -nan, -0 )
  vector.print %odd : vector<3xf32>
  %half = arith.constant dense<0.1> : vector<f16>
  // CHECK-NEXT:half: ( 0.0999756 )
  vector.print str "half: "
  vector.print %half : vector<f16>
  return
}
