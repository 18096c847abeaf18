"""Changing the signature of a function, even one of an unknown dialect."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import cast

from passopt.define.functions import FunctionLike
from passopt.define.interfaces import returns_of
from passopt.ir.attribute import Type
from passopt.ir.attributes import NO_ATTRIBUTES, ArrayAttr
from passopt.ir.core import Operation, Value
from passopt.ir.definition import ISOLATED, MANY, UNREGISTERED
from passopt.ir.types import FunctionType
from passopt.rewrite.restructuring import without


class Function:
    """A view of an op that is `FunctionLike`, or unknown and has a `function_type`."""

    def __init__(self, op: Operation) -> None:
        self.op = op
        self.body = op.regions[0]

    @staticmethod
    def of(op: Operation) -> Function | None:
        is_unknown = op.definition.flags & UNREGISTERED and len(op.regions) == 1
        if is_unknown and isinstance(op.get_attribute("function_type"), FunctionType):
            return Function(op)
        return Function(op) if isinstance(op, FunctionLike) else None

    @staticmethod
    def around(op: Operation) -> Function | None:
        """The function whose arguments the op could use."""
        outer = op.parent_op
        while outer is not None:
            if (function := Function.of(outer)) or outer.definition.flags & ISOLATED:
                return function
            outer = outer.parent_op
        return None

    @property
    def type(self) -> FunctionType:
        if isinstance(self.op, FunctionLike):
            return self.op.function_type
        return cast(FunctionType, self.op.get_attribute("function_type"))

    def returns(self) -> list[Operation]:
        if isinstance(self.op, FunctionLike):
            return returns_of(self.body)
        return [block.last for block in self.body.blocks if block.last and not block.successors()]

    def add_argument(self, type_: Type) -> Value:
        self._pad("arg_attrs", 1)
        self._retype([*self.type.inputs, type_], self.type.results)
        return self.body.entry.add_argument(type_)

    def add_results(self, values: Sequence[Value]) -> None:
        """As many as its return can take."""
        if any(f.arity != MANY for op in self.returns() for f in op.definition.operands):
            values = () if self.type.results else values[:1]
        for op in self.returns():
            op.set_operands([*op.operands, *values])
        self._pad("res_attrs", len(values))
        self._retype(self.type.inputs, [*self.type.results, *(value.type for value in values)])

    def drop_argument(self, position: int) -> None:
        if self.body.blocks:
            self.body.entry.erase_argument(position)
        self._trim("arg_attrs", [position])
        self._retype(without(self.type.inputs, [position]), self.type.results)

    def drop_results(self, positions: Collection[int]) -> None:
        for op in self.returns():
            op.set_operands(without(op.operands, positions))
        self._trim("res_attrs", positions)
        self._retype(self.type.inputs, without(self.type.results, positions))

    def _retype(self, inputs: Sequence[Type], results: Sequence[Type]) -> None:
        type_ = FunctionType(tuple(inputs), tuple(results))
        if isinstance(self.op, FunctionLike):
            self.op.function_type = type_
        else:
            self.op.set_attribute("function_type", type_)

    def _pad(self, name: str, count: int) -> None:
        if isinstance(old := self.op.get_attribute(name), ArrayAttr):
            self.op.set_attribute(name, ArrayAttr([*old.elements, *[NO_ATTRIBUTES] * count]))

    def _trim(self, name: str, positions: Collection[int]) -> None:
        if isinstance(old := self.op.get_attribute(name), ArrayAttr):
            self.op.set_attribute(name, ArrayAttr(without(old.elements, positions)))
