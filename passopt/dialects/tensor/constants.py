"""Taking constant tensors apart, and putting them together."""

from collections.abc import Sequence

from passopt.dialects.arith import patterns as arith_patterns
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import ArrayAttr, FloatAttr, IntegerAttr
from passopt.ir.builder import create
from passopt.ir.constants import from_numbers
from passopt.ir.core import Operation
from passopt.ir.elements import (
    DenseElementsAttr,
    DenseNumbersAttr,
    SparseElementsAttr,
    scalar_part,
)
from passopt.ir.shaped import RankedTensorType, ShapedType
from passopt.ir.types import ComplexType


def make_constant(value: Attribute, type_: Type) -> Operation | None:
    if isinstance(type_, ComplexType) and isinstance(value, ArrayAttr):
        return create("complex.constant", (), [type_], {"value": value})
    return arith_patterns.make_constant(value, type_)


def flat_position(shape: Sequence[int], indices: Sequence[int | None]) -> int | None:
    """The row-major position of an element, if its indices are known and within the shape."""
    position = 0
    for size, number in zip(shape, indices, strict=True):
        if number is None or not 0 <= number < size:
            return None
        position = position * size + number
    return position


def _element(type_: Type, numbers: list[int]) -> Attribute | None:
    """A scalar, or for a complex number the array of its two parts."""
    part = scalar_part(type_)
    parts = [from_numbers(part, [number]) for number in numbers] if part else [None]
    return ArrayAttr(tuple(filter(None, parts))) if len(parts) == 2 else parts[0]


def _dense_element(constant: DenseNumbersAttr, position: int) -> Attribute | None:
    type_ = constant.shaped_type
    if not constant.is_splat:  # decode one element, however many there are
        size = len(constant.data) // type_.element_count
        data = constant.data[position * size : (position + 1) * size]
        constant = DenseNumbersAttr(RankedTensorType((), type_.element_type), data)
    return _element(type_.element_type, constant.numbers())


def splat_element(constant: Attribute | None) -> Attribute | None:
    is_splat = isinstance(constant, DenseNumbersAttr) and constant.is_splat
    return element_at(constant, 0) if is_splat else None


def element_at(constant: Attribute | None, position: int) -> Attribute | None:
    if isinstance(constant, DenseNumbersAttr):
        return _dense_element(constant, position)
    if not isinstance(constant, SparseElementsAttr):
        return None
    type_, count = constant.shaped_type, constant.values.shaped_type.element_count
    coordinates = constant.indices.expanded_numbers()
    for row in range(count):
        point = coordinates[row * type_.rank : (row + 1) * type_.rank]
        if flat_position(type_.shape, point) == position:
            return element_at(constant.values, row)
    return _element(type_.element_type, [0] * (1 + isinstance(type_.element_type, ComplexType)))


def from_elements(type_: ShapedType, elements: Sequence[Attribute | None]) -> Attribute | None:
    """The tensor with one of these elements throughout, or with all of them."""
    numbers: list[int] = []
    for element in elements:
        for part in element.elements if isinstance(element, ArrayAttr) else [element]:
            if isinstance(part, IntegerAttr):
                numbers.append(part.value)
            elif isinstance(part, FloatAttr):
                numbers.append(part.bits)
            else:
                return None
    is_possible = type_.has_static_shape and scalar_part(type_.element_type) is not None
    return DenseNumbersAttr.of(type_, numbers) if is_possible else None


def reshaped(constant: Attribute | None, type_: ShapedType) -> Attribute | None:
    """The same dense elements under another static shape. A splat fits any."""
    if not isinstance(constant, DenseElementsAttr) or not type_.has_static_shape:
        return None
    if not constant.is_splat and constant.shaped_type.element_count != type_.element_count:
        return None
    return type(constant)(type_, constant.parameters[1])
