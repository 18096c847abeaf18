// RUN: passopt %s --mlir-print-debuginfo | FileCheck %s

// Keys come in any order, are printed in one, and are left out at their defaults.
// CHECK-DAG: #di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", encoding = DW_ATE_signed>
// CHECK-DAG: #di_composite_type1 = #llvm.di_composite_type<recId = distinct[{{[0-9]+}}]<>, tag = DW_TAG_structure_type, name = "node", flags = "Public|TypePassByValue", elements = #di_derived_type, #llvm.di_subrange<count = 4 : i64>>
// CHECK-DAG: #tbaa_type_desc = #llvm.tbaa_type_desc<id = "int", members = {<#tbaa_root, 0>}>
// CHECK-DAG: #loop_annotation1 = #llvm.loop_annotation<vectorize = #loop_vectorize,
#file = #llvm.di_file<"list.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, producer = "cc", isOptimized = false, emissionKind = Full, nameTableKind = None>
#int = #llvm.di_basic_type<name = "int", sizeInBits = 0, encoding = DW_ATE_signed, tag = DW_TAG_base_type>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#next = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, dwarfAddressSpace = 0>
#node = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "node", flags = "TypePassByValue|Public", elements = #next, #llvm.di_subrange<count = 4>>
#text = #llvm.di_string_type<tag = DW_TAG_string_type, name = "text", stringLengthExp = <[DW_OP_push_object_address]>>
#signature = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #node, #text>
#module = #llvm.di_module<name = "lists", isDecl = true>
#space = #llvm.di_namespace<name = "std", scope = #module, exportSymbols = false>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #space>
#function = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #file, name = "walk", file = #file, line = 3, subprogramFlags = "Definition|Optimized", type = #signature, retainedNodes = #import>
#block = #llvm.di_lexical_block<scope = #function, file = #file, line = 4, column = 2>
#again = #llvm.di_lexical_block_file<scope = #block, discriminator = 0>
#local = #llvm.di_local_variable<scope = #again, name = "n", arg = 1, type = #int, flags = Artificial>
#common = #llvm.di_common_block<scope = #function, name = "shared">
#global = #llvm.di_global_variable<scope = #common, name = "head", file = #file, line = 1, type = #node, isDefined = true>
#domain = #llvm.alias_scope_domain<id = distinct[3]<>, description = "walk">
#scope = #llvm.alias_scope<id = "first", domain = #domain>
#group = #llvm.access_group<id = distinct[4]<>>
#root = #llvm.tbaa_root<id = "C">
#descriptor = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#tag = #llvm.tbaa_tag<base_type = #descriptor, access_type = #descriptor, offset = 0>
#rolled = #llvm.loop_annotation<unroll = <disable = true>>
#loop = #llvm.loop_annotation<
  vectorize = <width = 4 : i32, followupEpilogue = #rolled>, interleave = <count = 2 : i32>, unrollAndJam = <count = 2 : i32>,
  licm = <disable = false>, distribute = <disable = true>, pipeline = <initiationinterval = 1 : i32>, peeled = <count = 1 : i32>,
  unswitch = <partialDisable = true>, mustProgress = true, parallelAccesses = #group>

llvm.mlir.global external @head() {dbg_exprs = [#llvm.di_global_variable_expression<var = #global, expr = <>>]} : i32

llvm.module_flags [
  #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @walk, to = @walk, count = 2>]>,
  #llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<
    format = InstrProf, total_count = 9, max_count = 4, max_internal_count = 3, max_function_count = 2, num_counts = 5,
    num_functions = 1, detailed_summary = <cut_off = 10, min_count = 4, num_counts = 1>, <cut_off = 90, min_count = 1, num_counts = 5>>>]

// CHECK-LABEL: llvm.func @walk(
// CHECK-SAME: #llvm.constant_range<i8, 1, -56>
llvm.func @walk(%p: !llvm.ptr, %n: i8 {llvm.range = #llvm.constant_range<i8, 1, 200>}) attributes {
  memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>,
  target_features = #llvm.target_features<["+avx", "-sse4a"]>, uwtable_kind = #llvm.uwtableKind<async>,
  vec_type_hint = #llvm.vec_type_hint<hint = i32, is_signed = true>,
  other.target = #llvm.target<triple = "x86_64-linux", chip = "generic", features = <["+avx"]>>,
  other.libraries = #llvm.dependent_libraries<"m", "c">,
  other.rest = [#llvm.mmra_tag<"amdgpu":"local">, #llvm.address_space<3>, #llvm<comdat any>, #llvm<dso_local_equivalent @walk>,
                #llvm.mlir.workgroup_attribution<4 : i64, f32>, #llvm.di_annotation<name = "a", value = "b">,
                #llvm.di_generic_subrange<lowerBound = #llvm.di_expression<>, stride = #local>]} {
  // CHECK-NEXT: llvm.intr.dbg.declare #di_local_variable #llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_convert(8, DW_ATE_signed)]> = %arg0 : !llvm.ptr
  llvm.intr.dbg.declare #local #llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_convert(8, DW_ATE_signed)]> = %p : !llvm.ptr
  // CHECK-NEXT: llvm.intr.dbg.value #di_local_variable = %arg1 : i8
  llvm.intr.dbg.value #local #llvm.di_expression<> = %n : i8
  llvm.intr.dbg.label #llvm.di_label<scope = #function, name = "top">
  llvm.intr.experimental.noalias.scope.decl #scope
  llvm.br ^top
^top:
  // CHECK: llvm.load %arg0 {access_groups = [#access_group], alias_scopes = [#alias_scope], tbaa = [#tbaa_tag]}
  %0 = llvm.load %p {access_groups = [#group], alias_scopes = [#scope], tbaa = [#tag]} : !llvm.ptr -> i32
  llvm.br ^top {loop_annotation = #loop}
} loc(fused<#function>["list.c":3:1])
