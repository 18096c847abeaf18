// RUN: passopt %s --finalize-memref-to-llvm='use-aligned-alloc use-generic-functions' | FileCheck %s --check-prefix=ALLOC
// RUN: passopt %s --convert-func-to-llvm='use-bare-ptr-memref-call-conv index-bitwidth=16' | FileCheck %s --check-prefix=BARE
// RUN: passopt %s --llvm-request-c-wrappers --convert-to-llvm | FileCheck %s --check-prefix=ALL
// RUN: passopt %s --convert-to-llvm=filter-dialects=math | FileCheck %s --check-prefix=MATH
// RUN: passopt %s --convert-math-to-llvm=approximate-log1p=false | FileCheck %s --check-prefix=EXACT
// RUN: not passopt %s --convert-to-llvm=filter-dialects=mth 2>&1 | FileCheck %s --check-prefix=TYPO

// ALLOC: llvm.urem
// ALLOC: llvm.call @_mlir_memref_to_llvm_aligned_alloc
// ALLOC: llvm.addrspacecast {{.*}} : !llvm.ptr<2> to !llvm.ptr
// ALLOC-NEXT: llvm.call @_mlir_memref_to_llvm_free
// BARE: llvm.func @f(%arg0: !llvm.ptr, %arg1: i16, %arg2: f32)
// ALL: llvm.func @_mlir_ciface_f(%arg0: !llvm.ptr, %arg1: i32, %arg2: f32)
// MATH: memref.alloc
// MATH: llvm.intr.log(
// EXACT: math.log1p
// TYPO: error: dialect does not implement ConvertToLLVMPatternInterface: mth
// TYPO: did you mean 'math'?
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
  func.func @f(%m: memref<2xf32>, %n: index, %x: f32) -> f32 {
    %new = memref.alloc(%n) : memref<?xi8, 2>
    memref.dealloc %new : memref<?xi8, 2>
    %y = math.log1p %x : f32
    return %y : f32
  }
}
