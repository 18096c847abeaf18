"""The enums and attributes of the linalg dialect, and the kinds of its properties."""

from enum import Enum
from functools import cache
from typing import Any

from passopt.define.enums import dialect_attribute, integer_enum
from passopt.define.parametric import DialectAttribute
from passopt.define.property_kinds import AffineMapProp, array_of
from passopt.ir.constraint import AttrConstraint
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.shaped import RankedTensorType
from passopt.ir.types import IndexType, IntegerType, i32, i64


class IteratorType(Enum):
    """Whether the iterations of a loop write different elements of the outputs, or the same."""

    parallel, reduction = range(2)


class TypeFn(Enum):
    """How the body of a named op takes integers when it converts them."""

    cast_signed, cast_unsigned = range(2)


class UnaryFn(Enum):
    exp, log, abs, ceil, floor, negf, reciprocal, round, sqrt, rsqrt, square, tanh, erf = range(13)


class BinaryFn(Enum):
    add, sub, mul, div, div_unsigned = range(5)
    max_signed, min_signed, max_unsigned, min_unsigned, powf = range(5, 10)


class TernaryFn(Enum):
    select = 0


# How many operands each scalar function takes.
ARITY = {
    function.name: count
    for count, functions in enumerate((UnaryFn, BinaryFn, TernaryFn), 1)
    for function in functions
}
ElementwiseKind: Any = Enum("ElementwiseKind", list(ARITY), start=0)  # type: ignore[misc]


class WinogradSize(Enum):
    """F(m, r) computes `m` outputs at a time, of a filter of size `r`."""

    F_2_3, F_4_3, F_2_5 = range(3)


class IteratorTypeAttr(DialectAttribute, name="linalg.iterator_type"):
    value: IteratorType


class TypeFnAttr(DialectAttribute, name="linalg.type_fn"):
    value: TypeFn


class UnaryFnAttr(DialectAttribute, name="linalg.unary_fn"):
    value: UnaryFn


class BinaryFnAttr(DialectAttribute, name="linalg.binary_fn"):
    value: BinaryFn


class TernaryFnAttr(DialectAttribute, name="linalg.ternary_fn"):
    value: TernaryFn


class ElementwiseKindAttr(DialectAttribute, name="linalg.elementwise_kind"):
    value: ElementwiseKind


def _enum_property(attribute: type[DialectAttribute], count: int) -> AttrConstraint:
    cases = ", ".join(map(str, range(count)))
    return dialect_attribute(attribute, f"allowed 32-bit signless integer cases: {cases}", True)


def _cached_array_of(member: AttrConstraint, summary: str) -> AttrConstraint:
    """Nearly every op has such arrays, and a file has few distinct ones."""
    array = array_of(member, summary)
    return AttrConstraint(
        summary, array.stores, cache(array.accepts), cache(array.decode), array.encode
    )


def _holds_integers(attribute: object) -> bool:
    return isinstance(attribute, DenseNumbersAttr) and isinstance(
        attribute.shaped_type.element_type, (IntegerType, IndexType)
    )


def window_steps(rank: int) -> AttrConstraint:
    """The strides or the dilations of a window: an `int` for each of its dimensions."""
    type_ = RankedTensorType((rank,), i64)
    return AttrConstraint(
        f"64-bit signless int elements attribute of shape [{rank}]",
        _holds_integers,
        lambda steps: steps.type.shape == (rank,) and steps.type.element_type is i64,
        cache(lambda steps: tuple(steps.expanded_numbers())),
        lambda steps: DenseNumbersAttr.of(type_, list(steps)),
    )


TypeFnProp = _enum_property(TypeFnAttr, len(TypeFn))
ElementwiseKindProp = _enum_property(ElementwiseKindAttr, len(ElementwiseKind))
WinogradSizeProp = integer_enum(WinogradSize, i32)
MapsProp = _cached_array_of(AffineMapProp, "AffineMap array attribute")
IteratorsProp = _cached_array_of(
    _enum_property(IteratorTypeAttr, len(IteratorType)), "Iterator type should be an enum."
)
