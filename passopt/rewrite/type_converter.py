"""Which types a conversion changes into which, and how a value crosses from one to the other."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from mypy_extensions import mypyc_attr

from passopt.ir.attribute import Type
from passopt.ir.core import Operation, Value
from passopt.ir.diagnostics import quoted
from passopt.ir.types import FunctionType
from passopt.rewrite.rewriter import Rewriter

Rule = TypeVar("Rule", bound=Callable[[Any], Type | Sequence[Type] | None])
# (rewriter, values, wanted types, the type that was converted) -> the new values, or None
Materializer = Callable[[Rewriter, list[Value], tuple[Type, ...], Type], Sequence[Value] | None]


class Unconvertible(Exception):
    """Raise this from a conversion pattern to give up on the op, saying why."""


@mypyc_attr(allow_interpreted_subclasses=True)
class TypeConverter:
    """A type that no rule is for stays as it is. Later rules and materializers are tried first."""

    def __init__(self) -> None:
        self._rules: list[tuple[type, Callable[[Any], Any]]] = []
        self._materializers: list[Materializer] = []
        self._converted: dict[Type, tuple[Type, ...]] = {}

    def rule(self, kind: type) -> Callable[[Rule], Rule]:
        """Decorate a function from a type of this class to one type, to any number, or to None.

        None leaves it to the earlier rules. It may raise `Unconvertible`.
        """

        def add(function: Rule) -> Rule:
            self._rules.insert(0, (kind, function))
            self._converted.clear()
            return function

        return add

    def materializer(self, function: Materializer) -> Materializer:
        """Decorate a function that builds values of wanted types from others.

        Where none does, a `builtin.unrealized_conversion_cast` stands between the two.
        """
        self._materializers.insert(0, function)
        return function

    def expand(self, type_: Type) -> tuple[Type, ...]:
        """The types that stand for one."""
        types = self._converted.get(type_)
        if types is None:
            types = (type_,)
            for kind, function in self._rules:
                found = function(type_) if isinstance(type_, kind) else None
                if found is not None:
                    types = (found,) if isinstance(found, Type) else tuple(found)
                    break
            self._converted[type_] = types
        return types

    def convert(self, type_: Type) -> Type:
        types = self.expand(type_)
        if len(types) != 1:
            raise Unconvertible(f"'{type_}' becomes ({quoted(*types)}), where one type is needed")
        return types[0]

    def expand_all(self, types: Sequence[Type]) -> list[Type]:
        return [part for each in types for part in self.expand(each)]

    def signature(self, type_: FunctionType) -> FunctionType:
        return FunctionType(self.expand_all(type_.inputs), self.expand_all(type_.results))

    def is_legal(self, op: Operation) -> bool:
        """Whether the types of the op's values, block arguments and signature all stay."""
        values: list[Value] = [*op.operands, *op.results]
        values += [
            value for each in op.regions for block in each.blocks for value in block.arguments
        ]
        types = [value.type for value in values]
        signature = op.get_attribute("function_type")
        if isinstance(signature, FunctionType):
            types += [*signature.inputs, *signature.results]
        try:
            return all(self.expand(each) == (each,) for each in types)
        except Unconvertible:
            return False

    def materialize(
        self, rewriter: Rewriter, values: list[Value], wanted: tuple[Type, ...], original: Type
    ) -> Sequence[Value] | None:
        for function in self._materializers:
            made = function(rewriter, values, wanted, original)
            if made is not None:
                return made
        return None
