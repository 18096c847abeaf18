# The one list of the API's names. Type checkers read it as it is, and `api.py` when it is imported.

from passopt.analyses.call_graph import CallGraph as CallGraph, call_graph as call_graph
from passopt.analyses.dataflow import Domain as Domain, Solver as Solver
from passopt.analyses.dominance import dominance as dominance
from passopt.analyses.liveness import Liveness as Liveness, liveness as liveness
from passopt.analyses.post_dominance import (
    PostDominance as PostDominance,
    post_dominance as post_dominance,
)
from passopt.analyses.symbol_table import symbol_table as symbol_table
from passopt.asm.attribute_parser import AttributeParser as AttributeParser
from passopt.asm.parser import Parser as Parser
from passopt.asm.printer import Printer as Printer
from passopt.asm.reader import (
    parse as parse,
    parse_attribute as parse_attribute,
    parse_file as parse_file,
    parse_type as parse_type,
)
from passopt.asm.syntax import Directive as Directive, Syntax as Syntax
from passopt.asm.writer import to_text as to_text
from passopt.conversions.llvm.emitter import (
    Emitter as Emitter,
    LLVMLowering as LLVMLowering,
    lowering as lowering,
)
from passopt.debug.semantics import SemanticCheck as SemanticCheck, SemanticError as SemanticError
from passopt.define.destinations import DestinationStyle as DestinationStyle
from passopt.define.enums import (
    FlagsAttribute as FlagsAttribute,
    dialect_attribute as dialect_attribute,
    integer_enum as integer_enum,
)
from passopt.define.fields import (
    AnyType as AnyType,
    SameType as SameType,
    TypedOutput as TypedOutput,
    TypedOutputs as TypedOutputs,
    TypeFrom as TypeFrom,
    operand as operand,
    operand_groups as operand_groups,
    optional_operand as optional_operand,
    output as output,
    outputs as outputs,
    prop as prop,
    region as region,
    regions as regions,
    successor as successor,
    successors as successors,
    typed_output as typed_output,
    typed_outputs as typed_outputs,
    variadic as variadic,
)
from passopt.define.functions import FunctionLike as FunctionLike, FunctionReturn as FunctionReturn
from passopt.define.interfaces import (
    BranchLike as BranchLike,
    CallLike as CallLike,
    CastLike as CastLike,
    Conditional as Conditional,
    CountedLoop as CountedLoop,
    Edge as Edge,
    LoopLike as LoopLike,
    RegionBranchLike as RegionBranchLike,
    SymbolUser as SymbolUser,
)
from passopt.define.op import Op as Op, verifier as verifier
from passopt.define.parametric import (
    DialectAttribute as DialectAttribute,
    DialectType as DialectType,
)
from passopt.define.property_kinds import (
    AffineMapProp as AffineMapProp,
    AnyAttr as AnyAttr,
    AnyTypedAttr as AnyTypedAttr,
    BoolProp as BoolProp,
    DenseI32Prop as DenseI32Prop,
    DenseI64Prop as DenseI64Prop,
    FlatSymbolRefProp as FlatSymbolRefProp,
    I32Prop as I32Prop,
    I64ArrayProp as I64ArrayProp,
    I64Prop as I64Prop,
    IndexProp as IndexProp,
    StringProp as StringProp,
    SymbolNameProp as SymbolNameProp,
    SymbolRefProp as SymbolRefProp,
    UnitProp as UnitProp,
    array_of as array_of,
    attribute_of as attribute_of,
    integer_of as integer_of,
    type_of as type_of,
)
from passopt.define.slots import Allocation as Allocation, Slot as Slot, SlotUser as SlotUser
from passopt.define.trait import Trait as Trait
from passopt.define.traits import (
    AffineScope as AffineScope,
    AutomaticAllocationScope as AutomaticAllocationScope,
    Commutative as Commutative,
    ConstantLike as ConstantLike,
    ContextualSyntax as ContextualSyntax,
    Elementwise as Elementwise,
    GraphRegions as GraphRegions,
    HasParent as HasParent,
    ImplicitTerminator as ImplicitTerminator,
    IsolatedFromAbove as IsolatedFromAbove,
    IsSymbolTable as IsSymbolTable,
    MemoryEffects as MemoryEffects,
    NamedByOperands as NamedByOperands,
    NoMemoryEffect as NoMemoryEffect,
    NoRegionArguments as NoRegionArguments,
    NoTerminator as NoTerminator,
    Pure as Pure,
    RecursiveMemoryEffects as RecursiveMemoryEffects,
    ReturnLike as ReturnLike,
    SameOperandsAndResultElementType as SameOperandsAndResultElementType,
    SameOperandsAndResultShape as SameOperandsAndResultShape,
    SameOperandsElementType as SameOperandsElementType,
    SameOperandsShape as SameOperandsShape,
    SameVariadicOperandSize as SameVariadicOperandSize,
    SingleBlock as SingleBlock,
    Speculatable as Speculatable,
    Symbol as Symbol,
    Terminator as Terminator,
)
from passopt.define.type_constraints import (
    F32 as F32,
    F64 as F64,
    I1 as I1,
    I8 as I8,
    I32 as I32,
    I64 as I64,
    AnyBaseMemRef as AnyBaseMemRef,
    AnyFloat as AnyFloat,
    AnyInteger as AnyInteger,
    AnyMemRef as AnyMemRef,
    AnyRankedTensor as AnyRankedTensor,
    AnyTensor as AnyTensor,
    AnyVector as AnyVector,
    BoolLike as BoolLike,
    FloatLike as FloatLike,
    Index as Index,
    SignlessInteger as SignlessInteger,
    SignlessIntegerLike as SignlessIntegerLike,
    SignlessIntegerOrIndex as SignlessIntegerOrIndex,
    container_of as container_of,
    exactly as exactly,
    instance_of as instance_of,
    like as like,
)
from passopt.instrument.actions import (
    ActionLog as ActionLog,
    ActionProfile as ActionProfile,
    DebugCounter as DebugCounter,
    Place as Place,
)
from passopt.instrument.contracts import ContractChecks as ContractChecks
from passopt.instrument.ir_diff import IRDiff as IRDiff
from passopt.instrument.ir_printing import FileTree as FileTree, IRPrinting as IRPrinting
from passopt.instrument.report.page import report_html as report_html
from passopt.instrument.report.record import Report as Report
from passopt.instrument.reproducer import (
    CrashReproducer as CrashReproducer,
    Reproducer as Reproducer,
    run_reproducer as run_reproducer,
)
from passopt.instrument.statistics import statistics_report as statistics_report
from passopt.instrument.timing import Timing as Timing
from passopt.instrument.timing_report import timing_report as timing_report
from passopt.interp.errors import (
    AssertionFailed as AssertionFailed,
    LimitReached as LimitReached,
    RunError as RunError,
    UndefinedBehaviour as UndefinedBehaviour,
    Unsupported as Unsupported,
)
from passopt.interp.machine import Limits as Limits
from passopt.interp.memory import MemRef as MemRef
from passopt.interp.running import run_function as run_function
from passopt.interp.semantics import Step as Step, semantics as semantics
from passopt.interp.translator import MayBePoison as MayBePoison, Translator as Translator
from passopt.interp.values import Array as Array, PoisonValue as PoisonValue
from passopt.ir.actions import Action as Action, handling_actions as handling_actions
from passopt.ir.affine import AffineExpr as AffineExpr, dimension as dimension, symbol as symbol
from passopt.ir.affine_maps import AffineMap as AffineMap, IntegerSet as IntegerSet
from passopt.ir.attribute import Attribute as Attribute, Renderer as Renderer, Type as Type
from passopt.ir.attributes import (
    DYNAMIC as DYNAMIC,
    FALSE as FALSE,
    TRUE as TRUE,
    UNIT as UNIT,
    ArrayAttr as ArrayAttr,
    DenseArrayAttr as DenseArrayAttr,
    DictionaryAttr as DictionaryAttr,
    FloatAttr as FloatAttr,
    IntegerAttr as IntegerAttr,
    StridedLayout as StridedLayout,
    StringAttr as StringAttr,
    SymbolRefAttr as SymbolRefAttr,
    TypedAttr as TypedAttr,
)
from passopt.ir.builder import Builder as Builder, create as create
from passopt.ir.clone import clone as clone, clone_region as clone_region
from passopt.ir.constants import (
    Constants as Constants,
    Folded as Folded,
    constant_bool as constant_bool,
    constant_int as constant_int,
    constant_value as constant_value,
    splat as splat,
)
from passopt.ir.constraint import AttrConstraint as AttrConstraint, TypeConstraint as TypeConstraint
from passopt.ir.core import (
    Block as Block,
    BlockArgument as BlockArgument,
    Operation as Operation,
    OpResult as OpResult,
    Region as Region,
    Use as Use,
    Value as Value,
)
from passopt.ir.definition import OUTLINE as OUTLINE, SIGNATURE as SIGNATURE, Check as Check
from passopt.ir.diagnostics import (
    Diagnostic as Diagnostic,
    DiagnosticError as DiagnosticError,
    handling as handling,
)
from passopt.ir.dialect import Dialect as Dialect
from passopt.ir.dominance import Dominance as Dominance
from passopt.ir.effects import (
    ALLOCATE as ALLOCATE,
    FREE as FREE,
    READ as READ,
    WRITE as WRITE,
    Effect as Effect,
    effect_kinds as effect_kinds,
    is_pure as is_pure,
    is_speculatable as is_speculatable,
    is_trivially_dead as is_trivially_dead,
)
from passopt.ir.elements import DenseNumbersAttr as DenseNumbersAttr, ElementsAttr as ElementsAttr
from passopt.ir.equivalence import equivalent as equivalent
from passopt.ir.locations import (
    UNKNOWN_LOCATION as UNKNOWN_LOCATION,
    CallSiteLoc as CallSiteLoc,
    FileLoc as FileLoc,
    FusedLoc as FusedLoc,
    Location as Location,
    NameLoc as NameLoc,
    fuse as fuse,
)
from passopt.ir.shaped import (
    MemRefType as MemRefType,
    RankedTensorType as RankedTensorType,
    ShapedType as ShapedType,
    TensorType as TensorType,
    UnrankedMemRefType as UnrankedMemRefType,
    UnrankedTensorType as UnrankedTensorType,
    VectorType as VectorType,
    element_type_of as element_type_of,
)
from passopt.ir.state import OpState as OpState
from passopt.ir.symbols import (
    SymbolTable as SymbolTable,
    SymbolTables as SymbolTables,
    symbol_name as symbol_name,
    symbol_refs as symbol_refs,
)
from passopt.ir.types import (
    ComplexType as ComplexType,
    FloatType as FloatType,
    FunctionType as FunctionType,
    IndexType as IndexType,
    IntegerType as IntegerType,
    TupleType as TupleType,
    bf16 as bf16,
    f16 as f16,
    f32 as f32,
    f64 as f64,
    i1 as i1,
    i8 as i8,
    i16 as i16,
    i32 as i32,
    i64 as i64,
    index as index,
    none as none,
)
from passopt.ir.verifier import verify as verify
from passopt.pm.analysis import (
    Analyses as Analyses,
    Analysis as Analysis,
    Preserved as Preserved,
    analysis as analysis,
)
from passopt.pm.execution import PassManager as PassManager, run_pipeline as run_pipeline
from passopt.pm.instrumentation import Instrumentation as Instrumentation
from passopt.pm.loading import load_plugin as load_plugin
from passopt.pm.manager import OpPassManager as OpPassManager
from passopt.pm.passes import (
    Pass as Pass,
    PassFailure as PassFailure,
    option as option,
    pipeline as pipeline,
    statistic as statistic,
    statistics as statistics,
)
from passopt.pm.plugins import (
    Plugin as Plugin,
    register as register,
    registry_scope as registry_scope,
)
from passopt.pm.schedule import Adaptor as Adaptor, Schedule as Schedule
from passopt.rewrite.applicator import PatternSet as PatternSet
from passopt.rewrite.conversion import Target as Target, convert as convert
from passopt.rewrite.conversion_rewriter import ConversionRewriter as ConversionRewriter
from passopt.rewrite.greedy import (
    Outcome as Outcome,
    RegionSimplification as RegionSimplification,
    apply_greedily as apply_greedily,
    apply_once as apply_once,
    apply_to_ops as apply_to_ops,
)
from passopt.rewrite.patterns import (
    Pattern as Pattern,
    Rewrites as Rewrites,
    fold as fold,
    in_place_fold as in_place_fold,
    kernel as kernel,
    pattern as pattern,
)
from passopt.rewrite.region_branches import RegionBranchPatterns as RegionBranchPatterns
from passopt.rewrite.retyping import retype as retype
from passopt.rewrite.rewriter import Listener as Listener, Rewriter as Rewriter
from passopt.rewrite.rules import Rules as Rules
from passopt.rewrite.type_converter import (
    TypeConverter as TypeConverter,
    Unconvertible as Unconvertible,
)
from passopt.support.arithmetic import Poison as Poison, Undefined as Undefined
from passopt.support.limits import Malformed as Malformed
from passopt.transforms.rewrite_pass import rewrite_pass as rewrite_pass
