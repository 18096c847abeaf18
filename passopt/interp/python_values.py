"""Between the interpreter's values and Python's: numbers, and nested lists of them."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any

from passopt.define.functions import FunctionLike
from passopt.interp.machine import Machine
from passopt.interp.memory import HEAP
from passopt.interp.values import Array, PoisonValue, Strided, filled, fits, is_array
from passopt.ir.attribute import Type
from passopt.ir.attributes import normalize
from passopt.ir.core import Operation
from passopt.ir.shaped import ShapedType
from passopt.ir.types import ComplexType, FloatType, ScalarType, i1
from passopt.support.float_arithmetic import rounded
from passopt.support.floats import FloatFormat
from passopt.support.integers import integer_text

_EMPTY_ROWS_SHOWN = 16


def from_python(given: Any, type_: Type, machine: Machine, origin: Operation) -> Any:
    """Raises `ValueError` if it does not fit. One number stands for all of a static shape."""
    if isinstance(given, PoisonValue):
        return filled(type_, given)
    if isinstance(type_, ShapedType):
        shape, leaves = _flattened(given, type_)
        machine.reserve(shape)
        cells = [from_python(leaf, type_.element_type, machine, origin) for leaf in leaves]
        array = Array(shape, cells * prod(shape) if len(cells) == 1 else cells)
        if is_array(type_):
            return array
        memref = machine.allocate_as(origin, HEAP, type_, shape)
        memref.assign(array.cells)
        return memref
    if isinstance(type_, ComplexType) and isinstance(given, (int, float, complex)):
        parts = given.real, given.imag
        return tuple([from_python(part, type_.element_type, machine, origin) for part in parts])
    if isinstance(type_, FloatType):
        if isinstance(given, int):
            return rounded(type_.format, given, 0, False)
        if isinstance(given, float):
            return type_.format.from_float(given)
    elif isinstance(type_, ScalarType) and isinstance(given, int):
        if -(1 << type_.width) <= 2 * given < 2 << type_.width:
            return normalize(int(given), type_)
    raise ValueError(f"{given!r} is not a value of '{type_}'")


def _flattened(given: Any, type_: ShapedType) -> tuple[list[int], list[Any]]:
    if not isinstance(given, (list, tuple)) and type_.has_static_shape:
        return list(type_.shape), [given]
    shape: list[int] = []
    level = [given]
    while level and all(isinstance(each, (list, tuple)) for each in level):
        if type_.has_rank and len(shape) == type_.rank:
            break
        shape.append(len(level[0]))
        if any(len(row) != shape[-1] for row in level):
            raise ValueError("its rows differ in length")
        level = [item for row in level for item in row]
    if not level:  # an empty list says nothing of the axes within it
        shape += [max(size, 0) for size in type_.shape[len(shape) :]]
    if type_.has_rank and not fits(shape, type_.shape):
        raise ValueError(f"the shape {shape} does not fit '{type_}'")
    return shape, level


def to_python(value: Any, type_: Type) -> Any:
    """Poison stays as it is, and so does a value of a type that is not built in."""
    if isinstance(value, PoisonValue):
        return value
    if isinstance(value, Strided) and isinstance(type_, ShapedType):
        return _nested(
            [to_python(each, type_.element_type) for each in value.elements()], value.shape
        )
    if isinstance(type_, ComplexType):
        return complex(*[to_python(part, type_.element_type) for part in value])
    if isinstance(type_, FloatType):
        return type_.format.to_float(value)
    return bool(value) if type_ is i1 else value


def _nested(items: list[Any], shape: Sequence[int]) -> Any:
    if not shape:
        return items[0]
    size = prod(shape[1:])
    return [_nested(items[row * size : (row + 1) * size], shape[1:]) for row in range(shape[0])]


def value_text(value: Any, type_: Type) -> str:
    """A value as `--run` prints and reads it."""
    if isinstance(value, PoisonValue):
        return "poison"
    if isinstance(value, Strided) and isinstance(type_, ShapedType):
        if 0 in value.shape and prod(value.shape[: value.shape.index(0)]) > _EMPTY_ROWS_SHOWN:
            return f"<empty, of the shape {list(value.shape)}>"
        texts = [value_text(each, type_.element_type) for each in value.elements()]
        return _list_text(_nested(texts, value.shape))
    if isinstance(type_, ComplexType):
        return "complex({}, {})".format(*[value_text(part, type_.element_type) for part in value])
    if isinstance(type_, FloatType):
        return _float_text(type_.format, value)
    if isinstance(value, FunctionLike):
        return f"@{value.sym_name}"
    if type_ is i1:
        return "true" if value else "false"
    return integer_text(value) if isinstance(value, int) else str(value)


def _list_text(nested: Any) -> str:
    return nested if isinstance(nested, str) else "[" + ", ".join(map(_list_text, nested)) + "]"


def _float_text(format: FloatFormat, bits: int) -> str:
    """The fewest digits that give these bits back."""
    number = format.to_float(bits)
    if format.width > 64 and format.is_finite(bits):
        return format.text(bits)
    for digits in range(1, 18):
        if format.from_float(short := float(f"{number:.{digits}g}")) == bits:
            return repr(short)
    return repr(number)
