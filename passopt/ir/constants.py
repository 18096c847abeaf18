"""Recognising constants, whichever dialect makes them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, final

from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import FloatAttr, IntegerAttr
from passopt.ir.core import Operation, OpResult, Value
from passopt.ir.definition import CONSTANT_LIKE
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.shaped import RankedTensorType, VectorType, element_type_of
from passopt.ir.types import FloatType, ScalarType

# What a fold gives: for each result a value that exists already or a constant, or None for no fold.
Folded = Value | Attribute | Sequence[Value | Attribute] | None


@final
class Constants:
    """What a fold may take to be constant: the real constants, and any that are `assumed`."""

    def __init__(self, assumed: dict[Value, Attribute] | None = None) -> None:
        self.assumed = assumed

    def __getitem__(self, value: Value) -> Attribute | None:
        return self.get(value)

    def get(self, value: Value) -> Attribute | None:
        if self.assumed is not None and value in self.assumed:
            return self.assumed[value]
        return constant_value(value)

    def integer(self, value: Value | int) -> int | None:
        """The signed value of an integer or of a splat of one. `true` is -1."""
        if isinstance(value, int):
            return value
        scalar = scalar_of(self.get(value))
        return scalar.value if isinstance(scalar, IntegerAttr) else None


REAL_CONSTANTS: Final = Constants()


def value_of_constant(op: Operation) -> Attribute | None:
    """What a constant-like op stands for: the result of its `fold`, or else its `value`."""
    fold = op.definition.fold
    value: Attribute | None = (
        op.get_attribute("value") if fold is None else fold(op, REAL_CONSTANTS)
    )
    return value


def constant_value(value: Value) -> Attribute | None:
    """The constant that this value is, if a constant-like op defines it."""
    if isinstance(value, OpResult) and value.op.definition.flags & CONSTANT_LIKE:
        return value_of_constant(value.op)
    return None


def constant_int(value: Value | int) -> int | None:
    """The number, if the value is a constant integer."""
    if isinstance(value, int):
        return value
    constant = constant_value(value)
    return constant.value if isinstance(constant, IntegerAttr) else None


def constant_bool(value: Value) -> bool | None:
    """Whether a constant integer is other than zero. None for any other value."""
    number = constant_int(value)
    return None if number is None else number != 0


def scalar_of(constant: Attribute | None) -> Attribute | None:
    """The one element of a splat. Any constant that is not dense stands for itself."""
    return constant.splat_value() if isinstance(constant, DenseNumbersAttr) else constant


def from_numbers(type_: Type, numbers: list[int]) -> Attribute | None:
    """A scalar, or a vector or tensor with one number or all of them. Floats are their bits."""
    if isinstance(type_, FloatType):
        return FloatAttr(numbers[0], type_)
    if isinstance(type_, ScalarType):
        return IntegerAttr(numbers[0], type_)
    if isinstance(type_, (VectorType, RankedTensorType)) and type_.has_static_shape:
        return DenseNumbersAttr.of(type_, numbers)
    return None


def splat(number: int | float, type_: Type) -> Attribute | None:
    """The number as a constant of a scalar type or a static shape, which are all that have one."""
    element = element_type_of(type_)
    if isinstance(element, FloatType):
        return from_numbers(type_, [element.format.from_float(float(number))])
    return from_numbers(type_, [int(number)]) if isinstance(element, ScalarType) else None
