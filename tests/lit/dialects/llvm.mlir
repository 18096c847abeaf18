// RUN: passopt %s | FileCheck %s
// RUN: passopt %s --mlir-print-op-generic | passopt | FileCheck %s
// The intrinsics are in llvm-intrinsics.mlir, and the metadata in llvm-metadata.mlir.

// CHECK:      llvm.mlir.global internal constant @greeting("h\C3\A9\00") {addr_space = 0 : i32}
// CHECK-NEXT: llvm.mlir.global external @elsewhere() {addr_space = 3 : i32} : i32
// CHECK-NEXT: llvm.mlir.global weak hidden thread_local unnamed_addr @count(1 : i32) comdat(@groups::@first) {addr_space = 0 : i32, alignment = 4 : i64} : i32
llvm.mlir.global internal constant @greeting("hé\00")
llvm.mlir.global @elsewhere() {addr_space = 3 : i32} : i32
llvm.mlir.global weak hidden thread_local unnamed_addr @count(1 : i32) comdat(@groups::@first) {alignment = 4} : i32
llvm.mlir.global private @null() : !llvm.ptr {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.alias private local_unnamed_addr @counter : i32 {
  %0 = llvm.mlir.addressof @count : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.comdat @groups {
  llvm.comdat_selector @first any
}
// CHECK: llvm.mlir.ifunc external @chosen : !llvm.func<f32 (i32)>, !llvm.ptr @choose
llvm.mlir.ifunc @chosen : !llvm.func<f32 (i32)>, !llvm.ptr @choose
llvm.mlir.global_ctors ctors = [@choose], priorities = [0 : i32], data = [#llvm.zero]
llvm.mlir.global_dtors dtors = [@choose], priorities = [9 : i32], data = [@count]
llvm.linker_options ["-l", "m"]
llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]

// CHECK: llvm.func @print(!llvm.ptr {llvm.nonnull}, ...) -> (i32 {llvm.noundef})
llvm.func @print(!llvm.ptr {llvm.nonnull}, ...) -> (i32 {llvm.noundef})

// CHECK: llvm.func internal protected fastcc @choose() -> !llvm.ptr vscale_range(1, 2) attributes {frame_pointer = #llvm.framePointerKind<"non-leaf">, no_inline} {
llvm.func internal protected fastcc @choose() -> !llvm.ptr vscale_range(1, 2)
    attributes {frame_pointer = #llvm.framePointerKind<"non-leaf">, no_inline} {
  %0 = llvm.dso_local_equivalent @print : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// CHECK-LABEL: @types(
// CHECK-SAME: !llvm.struct<"pair", packed (i8, array<2 x ptr<1>>)>, !llvm.struct<"file", opaque>,
// CHECK-SAME: !llvm.struct<"list", (i32, array<0 x struct<"list">>)>, !llvm.target<"spirv.Image", f32, 1, 0>
llvm.func @types(!llvm.struct<"pair", packed (i8, !llvm.array<2 x !llvm.ptr<1>>)>, !llvm.struct<"file", opaque>,
                 !llvm.struct<"list", (i32, array<0 x struct<"list">>)>, !llvm.target<"spirv.Image", f32, 1, 0>,
                 !llvm.token, !llvm.metadata, !llvm.label, !llvm.x86_amx, !llvm.ppc_fp128, vector<[2]x!llvm.ptr>)

// CHECK-LABEL: @arithmetic(
llvm.func @arithmetic(%i: i32, %f: f32, %v: vector<2xi32>) {
  // CHECK-NEXT: llvm.add %arg0, %arg0 overflow<nsw, nuw> : i32
  %0 = llvm.add %i, %i overflow<nuw, nsw> : i32
  // CHECK-NEXT: llvm.sub %arg0, %arg0 overflow<nuw> : i32
  %1 = "llvm.sub"(%i, %i) <{overflowFlags = #llvm.overflow<nuw>}> : (i32, i32) -> i32
  %2 = llvm.mul %v, %v : vector<2xi32>
  %3 = llvm.shl %i, %i overflow<none> : i32
  %4 = llvm.sdiv exact %i, %i : i32
  %5 = llvm.udiv %i, %i : i32
  %6 = llvm.srem %i, %i : i32
  %7 = llvm.urem %i, %i : i32
  %8 = llvm.ashr %i, %i : i32
  %9 = llvm.lshr exact %i, %i : i32
  %10 = llvm.and %i, %i : i32
  %11 = llvm.or disjoint %i, %i : i32
  %12 = llvm.xor %i, %i : i32
  // CHECK: llvm.fadd %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nnan, reassoc>} : f32
  %13 = llvm.fadd %f, %f {fastmathFlags = #llvm.fastmath<reassoc, nnan>} : f32
  %14 = llvm.fsub %f, %f {fastmathFlags = #llvm.fastmath<none>} : f32
  %15 = llvm.fmul %f, %f : f32
  %16 = llvm.fdiv %f, %f : f32
  %17 = llvm.frem %f, %f : f32
  %18 = llvm.fneg %f : f32
  // CHECK: llvm.icmp "ule" %arg2, %arg2 : vector<2xi32>
  %19 = llvm.icmp "ule" %v, %v : vector<2xi32>
  %20 = llvm.fcmp "_true" %f, %f {fastmathFlags = #llvm.fastmath<fast>} : f32
  %21 = llvm.select %19, %v, %2 : vector<2xi1>, vector<2xi32>
  %22 = llvm.freeze %i : i32
  llvm.return
}

// CHECK-LABEL: @casts(
llvm.func @casts(%i: i32, %f: f32, %p: !llvm.ptr) {
  // CHECK-NEXT: llvm.trunc %arg0 overflow<nsw> : i32 to i8
  %0 = llvm.trunc %i overflow<nsw> : i32 to i8
  %1 = llvm.sext %i : i32 to i64
  %2 = llvm.zext nneg %i : i32 to i64
  %3 = llvm.sitofp %i : i32 to f32
  %4 = llvm.uitofp nneg %i : i32 to f32
  %5 = llvm.fptosi %f : f32 to i32
  %6 = llvm.fptoui %f : f32 to i32
  %7 = llvm.fpext %f : f32 to f64
  %8 = llvm.fptrunc %f : f32 to bf16
  %9 = llvm.ptrtoint %p : !llvm.ptr to i64
  // CHECK: llvm.inttoptr %arg0 dereferenceable<bytes = 4> : i32 to !llvm.ptr
  %10 = llvm.inttoptr %i dereferenceable<mayBeNull = false, bytes = 4> : i32 to !llvm.ptr
  %11 = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
  %12 = llvm.bitcast %f : f32 to vector<2xi16>
  llvm.return
}

// CHECK-LABEL: @aggregates(
llvm.func @aggregates(%list: !llvm.struct<"list", (i32, array<0 x struct<"list">>)>, %i: i32) {
  %0 = llvm.mlir.undef : !llvm.struct<(i32, array<2 x i32>)>
  %1 = llvm.insertvalue %i, %0[1, 0] : !llvm.struct<(i32, array<2 x i32>)>
  // Outside the struct, a member spells out what it refers to.
  // CHECK: llvm.freeze %{{.*}} : !llvm.array<0 x struct<"list", (i32, array<0 x struct<"list">>)>>
  %2 = llvm.extractvalue %list[1] : !llvm.struct<"list", (i32, array<0 x struct<"list">>)>
  %3 = llvm.freeze %2 : !llvm.array<0 x struct<"list", (i32, array<0 x struct<"list">>)>>
  %4 = llvm.mlir.poison : vector<2xi32>
  %5 = llvm.insertelement %i, %4[%i : i32] : vector<2xi32>
  %6 = llvm.shufflevector %4, %5 [3, -1, 0] : vector<2xi32>
  %7 = llvm.extractelement %6[%i : i32] : vector<3xi32>
  %8 = llvm.mlir.constant(7 : index) : i64
  %9 = llvm.mlir.constant(dense<1.5> : tensor<2x2xf32>) : !llvm.array<2 x vector<2xf32>>
  %10 = llvm.mlir.constant([[1 : i8, 2.0], #llvm.zero]) : !llvm.array<2 x struct<(i8, f64)>>
  %11 = llvm.mlir.none : !llvm.token
  llvm.return
}

// CHECK-LABEL: @memory(
llvm.func @memory(%p: !llvm.ptr, %i: i32) {
  // CHECK-NEXT: llvm.alloca inalloca %arg1 x i32 : (i32) -> !llvm.ptr
  %0 = llvm.alloca inalloca %i x i32 {alignment = 0} : (i32) -> !llvm.ptr
  // CHECK-NEXT: llvm.getelementptr inbounds|nuw %arg0[%arg1, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, i32)>
  %1 = llvm.getelementptr nuw|inbounds %p[%i, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, i32)>
  %2 = llvm.load volatile %1 atomic syncscope("agent") acquire invariant {alignment = 4} : !llvm.ptr -> i32
  llvm.store %2, %0 invariant_group {nontemporal} : i32, !llvm.ptr
  %3 = llvm.atomicrmw volatile _xor %p, %i monotonic : !llvm.ptr, i32
  %4 = llvm.cmpxchg weak %p, %i, %3 acq_rel monotonic : !llvm.ptr, i32
  llvm.fence syncscope("agent") seq_cst
  llvm.return
}

// CHECK-LABEL: @calls(
llvm.func @calls(%p: !llvm.ptr, %i: i32) attributes {personality = @print} {
  // CHECK-NEXT: llvm.call tail @print(%arg0, %arg1) vararg(!llvm.func<i32 (ptr, ...)>) ["deopt"(%arg1 : i32), "cold"()] {convergent} : (!llvm.ptr {llvm.nonnull}, i32) -> i32
  %0 = llvm.call ccc tail @print(%p, %i) vararg(!llvm.func<i32 (ptr, ...)>) ["deopt"(%i : i32), "cold"()] {convergent} : (!llvm.ptr {llvm.nonnull}, i32) -> i32
  llvm.call fastcc %p(%i) : !llvm.ptr, (i32) -> ()
  %1 = llvm.call @chosen(%i) : (i32) -> (f32 {llvm.noundef})
  %2 = llvm.call_intrinsic "llvm.ctpop.i32"(%i) : (i32) -> i32
  %3 = llvm.inline_asm has_side_effects asm_dialect = intel "bswap $0", "=r,0" %i : (i32) -> i32
  %4 = llvm.va_arg %p : (!llvm.ptr) -> f64
  // An intrinsic that this release does not know passes through.
  // CHECK: "llvm.intr.future"(%arg1) <{rounds = 2 : i64}> : (i32) -> ()
  "llvm.intr.future"(%i) <{rounds = 2}> : (i32) -> ()
  %any = llvm.mlir.zero : !llvm.ptr
  %5 = llvm.invoke %p(%i) to ^done(%i : i32) unwind ^caught : !llvm.ptr, (i32) -> i32
^done(%6: i32):
  llvm.unreachable
^caught:
  // CHECK: llvm.landingpad cleanup (catch %{{.*}} : !llvm.ptr) : !llvm.struct<(ptr, i32)>
  %7 = llvm.landingpad cleanup (catch %any : !llvm.ptr) : !llvm.struct<(ptr, i32)>
  llvm.resume %7 : !llvm.struct<(ptr, i32)>
}

// CHECK-LABEL: @branches(
llvm.func @branches(%c: i1, %i: i8) {
  %target = llvm.blockaddress <function = @branches, tag = <id = 1>> : !llvm.ptr
  llvm.cond_br %c weights([1, 9]), ^choose, ^jump(%i : i8)
^choose:
  // CHECK:      llvm.switch %arg1 : i8, ^bb3 [
  // CHECK-NEXT:   -1: ^bb2(%arg1 : i8),
  // CHECK-NEXT:   2: ^bb1
  // CHECK-NEXT: ]
  llvm.switch %i : i8, ^tagged [255: ^jump(%i : i8), 2: ^choose]
^jump(%0: i8):
  llvm.indirectbr %target : !llvm.ptr, [^tagged, ^jump(%0 : i8)]
^tagged:
  llvm.blocktag <id = 1>
  llvm.br ^choose
}
