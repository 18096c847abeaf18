"""Functions in the llvm dialect, and the ways to leave them."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.syntax import Syntax
from passopt.define import traits
from passopt.define.fields import (
    TypedOutput,
    operand,
    optional_operand,
    prop,
    typed_output,
    variadic,
)
from passopt.define.functions import FunctionLike
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import (
    BoolProp,
    DenseI32Prop,
    FlatSymbolRefProp,
    I32Prop,
    I64Prop,
    StringProp,
    SymbolRefProp,
    UnitProp,
    attribute_of,
)
from passopt.define.structure_checks import PublicDeclaration
from passopt.dialects.llvm.attributes import (
    ConventionProp,
    LinkageProp,
    UnnamedAddrProp,
    VisibilityProp,
    metadata,
)
from passopt.dialects.llvm.call_syntax import FuncSyntax
from passopt.dialects.llvm.constraints import Compatible, FuncTypeProp
from passopt.dialects.llvm.enums import Linkage, UnnamedAddr, Visibility
from passopt.dialects.llvm.types import ArrayType, FuncType, is_compatible, void
from passopt.ir.attribute import Attribute
from passopt.ir.attributes import ArrayAttr, SymbolRefAttr
from passopt.ir.constraint import AttrConstraint
from passopt.ir.core import Operation, Value
from passopt.ir.state import OpState
from passopt.ir.symbols import SymbolTables
from passopt.ir.types import FunctionType
from passopt.ir.verifier import SHARED_FACTS

_COPIED = ("llvm.byval", "llvm.inalloca", "llvm.preallocated")
ArrayProp = attribute_of(ArrayAttr, "array attribute")


def _stored_type(type_: FunctionType | FuncType) -> FuncType:
    if isinstance(type_, FuncType):
        return type_
    (result,) = type_.results or (void,)
    return FuncType(result, type_.inputs, False)


# Passes see the same kind of type on every function.
_Signature = AttrConstraint(
    FuncTypeProp.summary,
    FuncTypeProp.stores,
    FuncTypeProp.accepts,
    attrgetter("as_builtin"),
    _stored_type,
)


def shared_tables() -> SymbolTables:
    """Symbol tables for a verifier, which last while the IR cannot change."""
    tables: SymbolTables = SHARED_FACTS.setdefault(SymbolTables, SymbolTables())
    return tables


def check_comdat(op: Operation) -> None:
    reference = op.get_attribute("comdat")
    if isinstance(reference, SymbolRefAttr):
        selector = shared_tables().lookup(op, reference)
        if selector is None or selector.name != "llvm.comdat_selector":
            raise op.error("expected comdat symbol", prefix=False)


class Func(
    FunctionLike,
    name="llvm.func",
    traits=[traits.AffineScope, traits.AutomaticAllocationScope, PublicDeclaration],
):
    """A function, or the declaration of one. `llvm_type` also says whether it is variadic."""

    function_type: FunctionType = prop(_Signature)
    linkage: Linkage = prop(LinkageProp, default=Linkage.external)
    convention: str = prop(ConventionProp, name="CConv", default="ccc")
    visibility: Visibility = prop(VisibilityProp, name="visibility_", default=Visibility.default)
    unnamed_addr: UnnamedAddr | None = prop(UnnamedAddrProp, default=None)
    comdat: SymbolRefAttr | None = prop(SymbolRefProp, default=None)
    personality: str | None = prop(FlatSymbolRefProp, default=None)
    passthrough: ArrayAttr | None = prop(ArrayProp, default=None)
    garbage_collector: str | None = prop(StringProp, name="garbageCollector", default=None)
    memory: Attribute | None = prop(metadata("memory_effects"), name="memory_effects", default=None)
    no_inline: bool = prop(UnitProp, default=False)
    always_inline = inline_hint = optimize_none = prop(UnitProp, default=False)
    dso_local = convergent = no_unwind = will_return = prop(UnitProp, default=False)
    arm_streaming = arm_locally_streaming = arm_streaming_compatible = prop(UnitProp, default=False)
    arm_new_za = arm_in_za = arm_out_za = prop(UnitProp, default=False)
    arm_inout_za = arm_preserves_za = prop(UnitProp, default=False)
    alignment = function_entry_count = prop(I64Prop, default=None)
    section = target_cpu = tune_cpu = prefer_vector_width = prop(StringProp, default=None)
    instrument_function_entry = instrument_function_exit = prop(StringProp, default=None)
    denormal_fp_math = denormal_fp_math_f32 = prop(StringProp, default=None)
    fp_contract = reciprocal_estimates = prop(StringProp, default=None)
    no_infs_fp_math = no_nans_fp_math = no_signed_zeros_fp_math = prop(BoolProp, default=None)
    work_group_size_hint = reqd_work_group_size = prop(DenseI32Prop, default=None)
    intel_reqd_sub_group_size = prop(I32Prop, default=None)
    vscale_range = prop(metadata("vscale_range"), default=None)
    frame_pointer = prop(metadata("framePointerKind"), default=None)
    uwtable_kind = prop(metadata("uwtableKind"), default=None)
    target_features = prop(
        metadata("target_features", "LLVM target features attribute"), default=None
    )
    vec_type_hint = prop(
        metadata("vec_type_hint", "Explicit vectorization compiler hint"), default=None
    )
    syntax = FuncSyntax()

    @staticmethod
    def of(name: str, type_: FuncType, linkage: Linkage = Linkage.external) -> Func:
        function = Func(name, type_.as_builtin, linkage=linkage)
        function.set_attribute("function_type", type_)
        return function

    @property
    def llvm_type(self) -> FuncType:
        type_ = self.get_attribute("function_type")
        assert isinstance(type_, FuncType)
        return type_

    @property
    def takes_operands_as_they_are(self) -> bool:
        names = {name for attributes in self.arg_attrs or () for name in attributes.names}
        return not self.llvm_type.is_variadic and names.isdisjoint(_COPIED)

    @verifier()
    def _properties_agree(self) -> None:
        if self.linkage is Linkage.common:
            raise self.error("functions cannot have 'common' linkage")
        check_comdat(self)
        if self.is_declaration:
            if self.linkage not in (Linkage.external, Linkage.extern_weak):
                raise self.error("external functions must have 'external' or 'extern_weak' linkage")
        elif self.no_inline and self.always_inline:
            problem = "no_inline and always_inline attributes are incompatible"
            raise self.error(problem, prefix=False)
        elif self.optimize_none and not self.no_inline:
            raise self.error("with optimize_none must also be no_inline")

    @verifier(after_regions=True)
    def _arguments_have_llvm_types(self) -> None:
        if not is_compatible(self.llvm_type) and not self.is_declaration:
            for index, type_ in enumerate(self.llvm_type.inputs):
                if not is_compatible(type_):
                    raise self.error(f"entry block argument #{index} is not of LLVM type")


def enclosing_function(op: Operation) -> Func | None:
    parent = op.parent_op
    while parent is not None and not isinstance(parent, Func):
        parent = parent.parent_op
    return parent


class Return(Op, name="llvm.return", traits=[traits.Pure, traits.ReturnLike]):
    """Leaves a function, or gives a global its value."""

    value: Value | None = optional_operand(Compatible, default=None)
    syntax = "attr-dict ($value^ `:` type($value))?"

    @verifier()
    def _gives_what_the_function_returns(self) -> None:
        function, values = enclosing_function(self), self.operands
        if function is None:
            return
        expected = function.llvm_type.result
        if expected is void:
            problem = "expected no operands" if values else ""
        elif not values:
            problem = "expected 1 operand"
        else:
            problem = "" if values[0].type is expected else "mismatching result types"
        if problem:
            failure = self.error(problem)
            raise failure.note("when returning from function", function.origin, function.offset)


def _check_exception_type(op: Operation, exception: Value, noun: str) -> None:
    """All the exceptions in a function have one type."""
    function = enclosing_function(op)
    if function is not None:
        if SHARED_FACTS.setdefault((Resume, function), exception.type) is not exception.type:
            problem = f"'{op.name}' should have a consistent {noun} type inside a function"
            raise function.error(problem, prefix=False)


class Resume(Op, name="llvm.resume", traits=[traits.Terminator]):
    """Goes on unwinding with an exception that a landing pad caught."""

    exception: Value = operand(Compatible)
    syntax = "$exception attr-dict `:` type($exception)"

    @verifier()
    def _has_the_usual_type(self) -> None:
        _check_exception_type(self, self.exception, "input")


class _LandingPadSyntax(Syntax):
    """`cleanup (catch %a : !llvm.ptr) (filter %b : !llvm.array<1 x i8>) : type`"""

    def parse(self, parser: Parser, state: OpState) -> None:
        state.set("cleanup", parser.accept("cleanup"))
        while parser.accept("("):
            if not parser.accept("filter"):
                parser.expect("catch")
            clause = parser.operand()
            parser.expect(":")
            state.add_operand(parser.resolve(clause, parser.type()))
            parser.expect(")")
        parser.attribute_dictionary(state)
        parser.expect(":")
        state.result_types = [parser.type()]

    def print(self, printer: Printer, op: Any) -> None:
        printer.write(" cleanup" * op.cleanup)
        for clause in op.clauses:
            word = "filter" if isinstance(clause.type, ArrayType) else "catch"
            printer.write(f" ({word} {printer.names.of(clause)} : {printer.out.text(clause.type)})")
        printer.attribute_dictionary(op, ["cleanup"])
        printer.write(" : ")
        printer.attribute(op.result.type)


def _definer(value: Value) -> str:
    return "" if value.defining_op is None else value.defining_op.name


class LandingPad(Op, name="llvm.landingpad"):
    """The exception that an `llvm.invoke` unwound with. Clauses say which ones stop here."""

    result: TypedOutput = typed_output(Compatible)
    clauses: Sequence[Value] = variadic(Compatible, default=())
    cleanup: bool = prop(UnitProp, default=False)
    syntax = _LandingPadSyntax()

    @verifier()
    def _can_catch(self) -> None:
        _check_exception_type(self, self.result, "result")
        function = enclosing_function(self)
        if function is not None and function.personality is None:
            problem = "llvm.landingpad needs to be in a function with a personality"
            raise self.error(problem, prefix=False)
        if not self.cleanup and not self.clauses:
            problem = "landingpad instruction expects at least one clause or cleanup attribute"
            raise self.error(problem, prefix=False)
        for index, clause in enumerate(self.clauses):
            if not isinstance(clause.type, ArrayType):
                self._check_caught(index, clause)

    def _check_caught(self, index: int, clause: Value) -> None:
        cast = clause.defining_op
        if cast is not None and cast.name == "llvm.bitcast":
            if _definer(cast.operands[0]) != "llvm.mlir.addressof":
                raise self.error("constant clauses expected", prefix=False).note(
                    "global addresses expected as operand to bitcast used in clauses for "
                    "landingpad",
                    cast.origin,
                    cast.offset,
                )
        elif _definer(clause) not in ("llvm.mlir.zero", "llvm.mlir.addressof"):
            problem = f"clause #{index} is not a known constant - null, addressof, bitcast"
            raise self.error(problem, prefix=False)
