"""Short ways to write the elementwise ops of an expansion."""

from typing import Any

from passopt.dialects import arith
from passopt.dialects.arith import FloatPredicate, IntegerPredicate
from passopt.ir.attribute import Type
from passopt.ir.constants import splat
from passopt.ir.core import Value
from passopt.ir.shaped import ShapedType
from passopt.rewrite.rewriter import Rewriter
from passopt.rewrite.type_converter import Unconvertible


class Emitter:
    """Inserts ops on values of one shape, so types are given by their element alone."""

    def __init__(self, rw: Rewriter, like: Value) -> None:
        self._rw = rw
        self._like = like.type

    def __call__(self, kind: Any, *fields: Any, **keywords: Any) -> Value:
        return self._rw.value(kind(*fields, **keywords))

    def shaped(self, element: Type) -> Type:
        like = self._like
        return like.with_element_type(element) if isinstance(like, ShapedType) else element

    def constants(self, element: Type, *numbers: int) -> list[Value]:
        return [self.constant(element, number) for number in numbers]

    def constant(self, element: Type, number: int) -> Value:
        type_ = self.shaped(element)
        attribute = splat(number, type_)
        if attribute is None:
            raise Unconvertible(f"there are no constants of type '{type_}'")
        return self._rw.constant(attribute, type_)

    def cast(self, kind: type[arith.Cast], value: Value, element: Type, **keywords: Any) -> Value:
        return self(kind, value, self.shaped(element), **keywords)

    def compare(self, predicate: str, a: Value, b: Value) -> Value:
        return self(arith.CmpI, IntegerPredicate[predicate], a, b)

    def compare_floats(self, predicate: str, a: Value, b: Value) -> Value:
        return self(arith.CmpF, FloatPredicate[predicate], a, b)

    def select(self, condition: Value, a: Value, b: Value) -> Value:
        return self(arith.Select, condition, a, b)
