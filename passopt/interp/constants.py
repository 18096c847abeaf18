"""From constant attributes to values."""

from __future__ import annotations

from typing import Any

from passopt.interp.errors import Unsupported
from passopt.interp.values import Array, PoisonValue, filled
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import ArrayAttr, FloatAttr, IntegerAttr, normalize
from passopt.ir.core import Operation
from passopt.ir.elements import DenseNumbersAttr, DenseResourceAttr, SparseElementsAttr
from passopt.ir.shaped import ShapedType
from passopt.ir.types import ComplexType, FloatType, ScalarType
from passopt.rewrite.evaluation import is_poison


def value_of(constant: Attribute | None, type_: Type, origin: Operation) -> Any:
    if is_poison(constant):
        return filled(type_, PoisonValue(origin))
    if isinstance(constant, FloatAttr) and constant.type is type_:
        return constant.bits
    is_integer = isinstance(type_, ScalarType) and not isinstance(type_, FloatType)
    if isinstance(constant, IntegerAttr) and isinstance(type_, ScalarType) and is_integer:
        return normalize(constant.value, type_)
    if isinstance(constant, ArrayAttr) and isinstance(type_, ComplexType):
        return tuple([value_of(part, type_.element_type, origin) for part in constant.elements])
    if isinstance(type_, ShapedType) and type_.has_static_shape:
        return Array(type_.shape, _elements(constant))
    raise Unsupported(f"its constant of the type '{type_}' is of no known kind")


def _elements(constant: Attribute | None) -> list[Any]:
    if isinstance(constant, DenseResourceAttr) and constant.resource.data is not None:
        constant = DenseNumbersAttr(constant.shaped_type, constant.resource.data)
    if isinstance(constant, SparseElementsAttr):
        return _sparse_elements(constant)
    if not isinstance(constant, DenseNumbersAttr):
        raise Unsupported("the elements of its constant are not known")
    type_ = constant.shaped_type
    numbers: list[Any] = constant.numbers()
    if isinstance(type_.element_type, ComplexType):
        numbers = list(zip(numbers[::2], numbers[1::2], strict=False))
    if len(numbers) not in (1, type_.element_count):
        raise Unsupported("its constant has the wrong number of elements")
    return numbers * type_.element_count if len(numbers) == 1 else numbers


def _sparse_elements(constant: SparseElementsAttr) -> list[Any]:
    type_, indices = constant.shaped_type, constant.indices.expanded_numbers()
    zero = (0, 0) if isinstance(type_.element_type, ComplexType) else 0
    array, rank = Array(type_.shape, [zero] * type_.element_count), type_.rank
    for number, value in enumerate(_elements(constant.values)):
        array.cells[array.position(indices[number * rank : (number + 1) * rank])] = value
    return array.elements()
