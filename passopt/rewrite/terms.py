"""The left side of a rule: a tree of terms that matches a value and binds names to its parts."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, final

from passopt.ir.attributes import FloatAttr, IntegerAttr, normalize
from passopt.ir.constants import Constants, scalar_of
from passopt.ir.core import Operation, OpResult, Value
from passopt.ir.definition import OpDefinition
from passopt.ir.fields import get_property_field
from passopt.ir.types import ScalarType


class Term:
    """`bound` has a slot for each name in the rule."""

    def matches(self, value: Value, known: Constants, bound: list[Any]) -> bool:
        return True


@final
class Name(Term):
    """Any value, or with `constant` any scalar or splat. A name that `repeats` must agree."""

    def __init__(self, slot: int, repeats: bool, constant: bool) -> None:
        self.slot = slot
        self.repeats = repeats
        self.constant = constant

    def matches(self, value: Value, known: Constants, bound: list[Any]) -> bool:
        found: object = value
        if self.constant:
            scalar = scalar_of(known.get(value))
            if not isinstance(scalar, (IntegerAttr, FloatAttr)):
                return False
            found = scalar.value if isinstance(scalar, IntegerAttr) else scalar
        if self.repeats:
            return bool(bound[self.slot] == found)
        bound[self.slot] = found
        return True


@final
class Number(Term):
    """A scalar or a splat that equals a literal. An integer wraps, and a float must be exact."""

    def __init__(self, number: int | float) -> None:
        self.number = number

    def matches(self, value: Value, known: Constants, bound: list[Any]) -> bool:
        scalar, number = scalar_of(known.get(value)), self.number
        if isinstance(scalar, IntegerAttr) and isinstance(scalar.type, ScalarType):
            return isinstance(number, int) and scalar.value == normalize(number, scalar.type)
        if isinstance(scalar, FloatAttr) and isinstance(number, float):
            return scalar.value == number and scalar.bits == scalar.format.from_float(number)
        return False


@final
class Produced(Term):
    """The result of an op. `properties` are the slots for its first properties."""

    def __init__(
        self, definition: OpDefinition, properties: list[int], operands: list[Term]
    ) -> None:
        self.definition = definition
        self.properties = properties
        self.operands = operands

    def matches(self, value: Value, known: Constants, bound: list[Any]) -> bool:
        if not isinstance(value, OpResult) or value.op.definition is not self.definition:
            return False
        op = value.op
        if len(op.operands) != len(self.operands):
            return False
        for index in range(len(self.operands)):
            if not self.operands[index].matches(op.operands[index], known, bound):
                return False
        for index in range(len(self.properties)):
            bound[self.properties[index]] = get_property_field(index, op)
        return True


@final
class Captured(Term):
    """What another term matches, with the value itself bound too."""

    def __init__(self, slot: int, term: Term) -> None:
        self.slot = slot
        self.term = term

    def matches(self, value: Value, known: Constants, bound: list[Any]) -> bool:
        bound[self.slot] = value
        return self.term.matches(value, known, bound)


@final
class Matcher:
    """A term and a guard, which is called with all that the term bound."""

    def __init__(self, root: Produced, slots: int, guard: Callable[..., object] | None) -> None:
        self.root = root
        self.guard = guard
        self._bound: list[Any] = [None] * slots

    def match(self, op: Operation, known: Constants) -> list[Any] | None:
        result = op.results[0]
        if not self.root.matches(result, known, self._bound):
            return None
        bound = self._bound.copy()
        bound[0] = result
        return bound if self.guard is None or self.guard(*bound) else None
