"""The ops of the func dialect."""

from collections.abc import Sequence
from operator import attrgetter

from passopt.define import traits
from passopt.define.fields import (
    TypedOutput,
    TypedOutputs,
    TypeFrom,
    operand,
    outputs,
    prop,
    typed_output,
    typed_outputs,
    variadic,
)
from passopt.define.functions import FunctionLike, FunctionReturn
from passopt.define.interfaces import CallLike, SymbolUser
from passopt.define.property_kinds import DictionaryArrayProp, FlatSymbolRefProp, UnitProp
from passopt.define.type_constraints import AnyFunction
from passopt.ir.attributes import DictionaryAttr, SymbolRefAttr
from passopt.ir.core import Value
from passopt.ir.diagnostics import quoted
from passopt.ir.symbols import SymbolTables


class Func(
    FunctionLike, name="func.func", traits=[traits.AffineScope, traits.AutomaticAllocationScope]
):
    """A function, or the declaration of one."""

    no_inline: bool = prop(UnitProp, default=False)
    default_dialect = "func"


class Return(FunctionReturn, name="func.return", traits=[traits.HasParent("func.func")]):
    """Leaves the function with these results."""


class Call(CallLike, SymbolUser, name="func.call"):
    """Calls a function by name."""

    callee: str = prop(FlatSymbolRefProp)
    arguments: Sequence[Value] = variadic(default=())
    outputs: TypedOutputs = typed_outputs(default=())
    arg_attrs: Sequence[DictionaryAttr] | None = prop(DictionaryArrayProp, default=None)
    res_attrs: Sequence[DictionaryAttr] | None = prop(DictionaryArrayProp, default=None)
    no_inline: bool = prop(UnitProp, default=False)
    syntax = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $outputs)"

    def call_target(self) -> SymbolRefAttr:
        return SymbolRefAttr(self.callee)

    def call_arguments(self) -> Sequence[Value]:
        return self.operands

    def verify_symbol_uses(self, tables: SymbolTables) -> None:
        callee = tables.lookup(self, self.callee)
        if not isinstance(callee, Func):
            raise self.error(f"'{self.callee}' does not reference a valid function")
        type_ = callee.function_type
        if len(self.operands) != len(type_.inputs):
            raise self.error("incorrect number of operands for callee")
        for index, expected in enumerate(type_.inputs):
            if self.operands[index].type is not expected:
                raise self.error(
                    f"operand type mismatch: expected operand type '{expected}', but provided "
                    f"'{self.operands[index].type}' for operand number {index}"
                )
        if len(self.results) != len(type_.results):
            raise self.error("incorrect number of results for callee")
        for result in self.results:
            if result.type is not type_.results[result.index]:
                raise (
                    self.error(f"result type mismatch at index {result.index}")
                    .note(f"      op result types: {quoted(*(r.type for r in self.results))}")
                    .note(f"function result types: {quoted(*type_.results)}")
                )


class CallIndirect(CallLike, name="func.call_indirect"):
    """Calls a function value."""

    callee: Value = operand(AnyFunction)
    arguments: Sequence[Value] = variadic(
        TypeFrom("callee", attrgetter("inputs"), "callee input types match argument types"),
        default=(),
    )
    outputs: Sequence[Value] = outputs(
        TypeFrom("callee", attrgetter("results"), "callee result types match result types")
    )
    arg_attrs: Sequence[DictionaryAttr] | None = prop(DictionaryArrayProp, default=None)
    res_attrs: Sequence[DictionaryAttr] | None = prop(DictionaryArrayProp, default=None)
    syntax = "$callee `(` $arguments `)` attr-dict `:` type($callee)"

    def call_target(self) -> Value:
        return self.callee

    def call_arguments(self) -> Sequence[Value]:
        return self.arguments


class Constant(SymbolUser, name="func.constant", traits=[traits.ConstantLike, traits.Pure]):
    """A function, as a value."""

    value: str = prop(FlatSymbolRefProp)
    result: TypedOutput = typed_output()
    syntax = "attr-dict $value `:` type($result)"

    def result_names(self) -> Sequence[str]:
        return ("f",)

    def verify_symbol_uses(self, tables: SymbolTables) -> None:
        function = tables.lookup(self, self.value)
        if not isinstance(function, Func):
            raise self.error(f"reference to undefined function '{self.value}'")
        if function.function_type is not self.result.type:
            raise self.error("reference to function with mismatched type")
