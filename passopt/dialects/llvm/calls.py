"""The ops of the llvm dialect that call functions, intrinsics and assembly."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from passopt import registry
from passopt.define.branch_syntax import check_branch_weights
from passopt.define.enums import integer_enum
from passopt.define.fields import (
    TypedOutput,
    operand,
    operand_groups,
    prop,
    successor,
    typed_output,
    variadic,
)
from passopt.define.interfaces import BranchLike, CallLike, SymbolUser
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import (
    DenseI32Prop,
    DictionaryArrayProp,
    FlatSymbolRefProp,
    StringProp,
    UnitProp,
)
from passopt.define.type_constraints import I1
from passopt.dialects.llvm import call_syntax
from passopt.dialects.llvm.attributes import (
    ALIASING_FIELDS,
    ConventionProp,
    FastMathProp,
    TailCallProp,
    is_a,
    metadata,
)
from passopt.dialects.llvm.constraints import (
    Compatible,
    FuncTypeProp,
    OptionalOutput,
    Pointer,
    optional_output,
)
from passopt.dialects.llvm.control import Branch
from passopt.dialects.llvm.enums import AsmDialect, FastMath, TailCall
from passopt.dialects.llvm.functions import ArrayProp, Func, LandingPad, enclosing_function
from passopt.dialects.llvm.globals import IFunc
from passopt.dialects.llvm.types import FuncType, void
from passopt.ir.attribute import Attribute
from passopt.ir.attributes import ArrayAttr, DictionaryAttr, StringAttr, SymbolRefAttr
from passopt.ir.core import Block, Operation, Region, Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.effects import READ, WRITE, Effect
from passopt.ir.locations import UNKNOWN_LOCATION, FusedLoc, Location
from passopt.ir.symbols import SymbolTables

_INLINING = "passopt.dialects.llvm.inlining"
_BUNDLES = operand_groups(
    Compatible, sizes="op_bundle_sizes", name="op_bundle_operands", default=()
)
_TAGS = prop(ArrayProp, name="op_bundle_tags", default=None)


def _check_bundles(op: Any) -> None:
    tags = () if op.bundle_tags is None else op.bundle_tags.elements
    if not all(isinstance(tag, StringAttr) for tag in tags):
        raise op.error("operand bundle tag must be a StringAttr", prefix=False)
    if len(tags) != len(op.bundles):
        problem = f"expected {len(op.bundles)} operand bundle tags, but actually got {len(tags)}"
        raise op.error(problem, prefix=False)


class FunctionCall(CallLike):
    """Without a `callee`, the first of the `inputs` points to the function."""

    callee: str | None = prop(FlatSymbolRefProp, default=None)
    inputs: Sequence[Value] = variadic(Compatible, default=())

    def call_target(self) -> SymbolRefAttr | Value:
        return self.inputs[0] if self.callee is None else SymbolRefAttr(self.callee)

    def call_arguments(self) -> Sequence[Value]:
        return self.inputs[self.callee is None :]

    def _check_variadic_type(self) -> None:
        type_, arguments = self.get_attribute("var_callee_type"), self.call_arguments()
        if not isinstance(type_, FuncType):
            return
        if not type_.is_variadic:
            raise self.error("expected var_callee_type to be a variadic function type")
        if len(type_.inputs) > len(arguments):
            raise self.error(
                f"expected var_callee_type to have at most {len(arguments)} parameters"
            )
        for expected, argument in zip(type_.inputs, arguments, strict=False):
            if argument.type is not expected:
                raise self.error(
                    f"var_callee_type parameter type mismatch: '{expected}' != '{argument.type}'"
                )
        if not self.results and type_.result is not void:
            raise self.error("expected var_callee_type to return void")
        if self.results and type_.result is not self.results[0].type:
            raise self.error(
                f"var_callee_type return type mismatch: '{type_.result}' != "
                f"'{self.results[0].type}'"
            )

    def _check_target(self) -> None:
        if self.callee is None and not self.inputs:
            raise self.error("must have either a `callee` attribute or at least an operand")
        if self.callee is None and not Pointer.accepts(self.inputs[0].type):
            raise self.error(f"indirect call expects a pointer as callee: '{self.inputs[0].type}'")


class Call(FunctionCall, SymbolUser, name="llvm.call"):
    """Calls a function, by name or through a pointer."""

    result: OptionalOutput = optional_output(default=())
    variadic_type: FuncType | None = prop(FuncTypeProp, name="var_callee_type", default=None)
    fastmath: FastMath = prop(FastMathProp, name="fastmathFlags", default=FastMath.none)
    convention: str = prop(ConventionProp, name="CConv", default="ccc")
    tail_call: TailCall = prop(TailCallProp, name="TailCallKind", default=TailCall.none)
    arg_attrs: Sequence[DictionaryAttr] | None = prop(DictionaryArrayProp, default=None)
    res_attrs: Sequence[DictionaryAttr] | None = prop(DictionaryArrayProp, default=None)
    memory: Attribute | None = prop(metadata("memory_effects"), name="memory_effects", default=None)
    no_inline: bool = prop(UnitProp, default=False)
    always_inline = inline_hint = prop(UnitProp, default=False)
    convergent = no_unwind = will_return = prop(UnitProp, default=False)
    bundles, bundle_tags = _BUNDLES, _TAGS
    access_groups, alias_scopes, noalias_scopes, tbaa = ALIASING_FIELDS
    syntax = call_syntax.CallSyntax(call_syntax.CONVENTION, call_syntax.TAIL_CALL)

    @staticmethod
    def of(function: Func, arguments: Sequence[Value]) -> Call:
        type_ = function.llvm_type
        variadic_type = type_ if type_.is_variadic else None
        return Call(function.sym_name, arguments, type_.results, variadic_type)

    def can_inline(self, into: Region, values: Mapping[Value, Value]) -> bool:
        return self.tail_call is not TailCall.musttail  # a return has to follow it

    def can_inline_callee(self, callee: Any) -> bool:
        return bool(registry.load(f"{_INLINING}:is_allowed")(self, callee))

    def inlined_arguments(self, callee: Any, rw: Any) -> Sequence[Value]:
        return list(registry.load(f"{_INLINING}:pass_arguments")(self, callee, rw))

    def return_branch(self, block: Block, values: Sequence[Value]) -> Operation:
        return Branch(block, values)

    def finish_inlining(self, callee: Any, ops: Sequence[Operation], rw: Any) -> None:
        registry.load(f"{_INLINING}:adapt")(self, ops, rw)

    _bundles_have_tags = verifier(SIGNATURE)(_check_bundles)

    def verify_symbol_uses(self, tables: SymbolTables) -> None:
        name = self.callee
        if self.variadic_type is not None:
            self._check_variadic_type()
        if name is None:
            self._check_target()
            return
        callee = tables.lookup(self, name)
        if callee is None:
            raise self.error(f"'{name}' does not reference a symbol in the current scope")
        if not isinstance(callee, (Func, IFunc)):
            raise self.error(f"'{name}' does not reference a valid LLVM function or IFunc")
        if self.origin is UNKNOWN_LOCATION and isinstance(callee, Func):
            self._check_inlinable(callee)
        type_ = callee.llvm_type
        if not isinstance(type_, FuncType):
            raise self.error(f"callee does not have a functional type: '{type_}'")
        self._check_arguments(type_)
        self._check_result(type_)

    def _check_inlinable(self, callee: Func) -> None:
        caller = enclosing_function(self)
        if caller and not callee.is_declaration and subprogram(caller) and subprogram(callee):
            raise self.error(
                "inlinable function call in a function with a DISubprogram location must have a "
                "debug location",
                prefix=False,
            )

    def _check_arguments(self, type_: FuncType) -> None:
        arguments, count = self.inputs, len(type_.inputs)
        if type_.is_variadic and self.variadic_type is None:
            raise self.error("missing var_callee_type attribute for vararg call")
        if len(arguments) < count or (len(arguments) > count and not type_.is_variadic):
            expecting = "varargs callee (expecting at least" if type_.is_variadic else ""
            raise self.error(
                f"incorrect number of operands ({len(arguments)}) for "
                f"{expecting or 'callee (expecting'}: {count})"
            )
        for index, expected in enumerate(type_.inputs):
            if arguments[index].type is not expected:
                raise self.error(
                    f"operand type mismatch for operand {index}: '{arguments[index].type}' != "
                    f"'{expected}'"
                )

    def _check_result(self, type_: FuncType) -> None:
        if not self.results:
            if type_.result is not void:
                raise self.error("expected function call to produce a value")
        elif type_.result is void:
            raise self.error("calling function with void result must not produce values")
        elif self.results[0].type is not type_.result:
            raise self.error(f"result type mismatch: '{self.results[0].type}' != '{type_.result}'")


def subprogram(function: Operation) -> Attribute | None:
    """The function's entry in the debug information, which its location carries."""
    pending: list[Location] = [function.location]
    seen = set(pending)
    while pending:
        location = pending.pop()
        if isinstance(location, FusedLoc) and is_a(location.metadata, "di_subprogram"):
            return location.metadata
        pending += [child for child in reversed(location.children()) if child not in seen]
        seen.update(location.children())
    return None


class Invoke(FunctionCall, BranchLike, name="llvm.invoke"):
    """Calls a function, and goes on at one block if it returns and at another if it unwinds."""

    normal_dest: Block = successor()  # type: ignore[misc]  # required, though after defaults
    unwind_dest: Block = successor()  # type: ignore[misc]
    result: OptionalOutput = optional_output(default=())
    normal_arguments: Sequence[Value] = variadic(Compatible, default=())
    unwind_arguments: Sequence[Value] = variadic(Compatible, default=())
    variadic_type: FuncType | None = prop(FuncTypeProp, name="var_callee_type", default=None)
    convention: str = prop(ConventionProp, name="CConv", default="ccc")
    weights: Sequence[int] | None = prop(DenseI32Prop, name="branch_weights", default=None)
    arg_attrs = res_attrs = prop(DictionaryArrayProp, default=None)
    bundles, bundle_tags = _BUNDLES, _TAGS
    syntax = call_syntax.CallSyntax(call_syntax.CONVENTION)
    forwarding = ("normal_arguments", "unwind_arguments")

    @verifier()
    def _unwinds_to_a_landing_pad(self) -> None:
        check_branch_weights(self)
        self._check_variadic_type()
        first = self.unwind_dest.first
        if first is None:
            raise self.error("must have at least one operation in unwind destination", prefix=False)
        if not isinstance(first, LandingPad):
            problem = "first operation in unwind destination should be a llvm.landingpad operation"
            raise self.error(problem, prefix=False)
        _check_bundles(self)
        self._check_target()


class CallIntrinsic(Op, name="llvm.call_intrinsic"):
    """Calls any of LLVM's intrinsics, by name."""

    intrinsic: str = prop(StringProp, name="intrin")
    arguments: Sequence[Value] = variadic(Compatible, default=())
    result: OptionalOutput = optional_output(default=())
    fastmath: FastMath = prop(FastMathProp, name="fastmathFlags", default=FastMath.none)
    arg_attrs = res_attrs = prop(DictionaryArrayProp, default=None)
    bundles, bundle_tags = _BUNDLES, _TAGS
    syntax = call_syntax.CallSyntax()

    @verifier(SIGNATURE)
    def _names_an_intrinsic(self) -> None:
        if not self.intrinsic.startswith("llvm."):
            raise self.error("intrinsic name must start with 'llvm.'")
        _check_bundles(self)


class Assume(Op, name="llvm.intr.assume"):
    """Promises that a condition holds, and whatever the bundles say, such as an alignment."""

    condition: Value = operand(I1)
    bundles: Sequence[Sequence[Value]] = _BUNDLES
    bundle_tags: ArrayAttr | None = _TAGS
    syntax = call_syntax.AssumeSyntax()

    _bundles_have_tags = verifier(SIGNATURE)(_check_bundles)


class InlineAsm(Op, name="llvm.inline_asm"):
    """Runs assembly text, with the registers that the constraints ask for."""

    text: str = prop(StringProp, name="asm_string")
    constraints: str = prop(StringProp)
    arguments: Sequence[Value] = variadic(Compatible, default=())
    result: OptionalOutput = optional_output(default=())
    has_side_effects: bool = prop(UnitProp, default=False)
    is_align_stack: bool = prop(UnitProp, default=False)
    tail_call: TailCall = prop(TailCallProp, name="tail_call_kind", default=TailCall.none)
    asm_dialect: AsmDialect | None = prop(
        integer_enum(AsmDialect, summary="ATT (0) or Intel (1) asm dialect"), default=None
    )
    operand_attrs: ArrayAttr | None = prop(ArrayProp, default=None)
    syntax = """
        (`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)?
        (`tail_call_kind` `=` $tail_call^)? (`asm_dialect` `=` $asm_dialect^)?
        (`operand_attrs` `=` $operand_attrs^)? attr-dict $text `,` $constraints operands
        `:` functional-type(operands, results)
    """

    def memory_effects(self) -> Iterable[Effect]:
        return [Effect(READ | WRITE)] if self.has_side_effects else []

    @verifier(SIGNATURE)
    def _is_no_tail_call(self) -> None:
        if self.tail_call is TailCall.musttail:
            raise self.error("tail call kind 'musttail' is not supported by this operation")


class VaArg(Op, name="llvm.va_arg"):
    """The next of a variadic function's arguments."""

    arguments: Value = operand(Pointer)
    result: TypedOutput = typed_output(Compatible)
    syntax = "$arguments attr-dict `:` functional-type($arguments, $result)"
