"""Seeing the bits of numbers as numbers of another type."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from passopt.interp.errors import Unsupported
from passopt.interp.values import PoisonValue, Unspecified, poison_among
from passopt.ir.attribute import Type
from passopt.ir.attributes import normalize
from passopt.ir.types import ComplexType, FloatType, ScalarType
from passopt.support.float_arithmetic import is_nan
from passopt.support.integers import to_unsigned


def width_of(type_: Type) -> int:
    if isinstance(type_, ComplexType):
        return 2 * width_of(type_.element_type)
    if not isinstance(type_, ScalarType):
        raise Unsupported(f"the bits of '{type_}' are not known")
    return type_.width


def _to_bits(value: Any, type_: Type, hides_nan: bool) -> int | PoisonValue:
    if isinstance(value, PoisonValue):
        return value
    if isinstance(type_, ComplexType):
        return _joined(value, type_.element_type, hides_nan)
    if hides_nan and isinstance(type_, FloatType) and is_nan(type_.format, value):
        return Unspecified()
    return to_unsigned(value, width_of(type_))


def _joined(values: Sequence[Any], type_: Type, hides_nan: bool) -> int | PoisonValue:
    parts: list[Any] = [_to_bits(value, type_, hides_nan) for value in values]
    width = width_of(type_)
    return poison_among(parts) or sum([part << width * i for i, part in enumerate(parts)])


def _from_bits(bits: int, type_: Type) -> Any:
    if isinstance(type_, ComplexType):
        part = type_.element_type
        return _from_bits(bits, part), _from_bits(bits >> width_of(part), part)
    assert isinstance(type_, ScalarType)
    return normalize(bits, type_)


def reinterpret(values: Sequence[Any], source: Type, target: Type, hides_nan: bool) -> list[Any]:
    """The same little-endian bits, cut into other elements. Poison spoils those that it overlaps.

    With `hides_nan`, the bits of a NaN are unspecified.
    """
    old, new = width_of(source), width_of(target)
    if not old or not new:
        raise Unsupported("its elements have no bits")
    found = []
    for start in range(0, len(values) * old, new):
        bits = _joined(values[start // old : -(-(start + new) // old)], source, hides_nan)
        found.append(_from_bits(bits >> start % old, target) if isinstance(bits, int) else bits)
    return found
