"""Reading and writing the first bytes of a value as another type, as memory would."""

from __future__ import annotations

from typing import Any

from passopt.dialects.llvm import arithmetic, casts
from passopt.dialects.llvm.constants import Constant
from passopt.dialects.llvm.layout import Layout
from passopt.dialects.llvm.types import PointerType
from passopt.ir.attribute import Type
from passopt.ir.core import Value
from passopt.ir.shaped import VectorType
from passopt.ir.types import FloatType, IntegerType, ScalarType


def _is_bits(type_: Type, layout: Layout) -> bool:
    """Whether casts lead from the type to an integer and back."""
    if isinstance(type_, VectorType):
        is_plain = isinstance(type_.element_type, ScalarType) and not any(type_.scalable)
        return is_plain and layout.is_dense(type_)
    return isinstance(type_, (IntegerType, FloatType, PointerType))


def can_overlay(part: Type, whole: Type, layout: Layout) -> bool:
    """Whether `part` can be read from, and written over, the start of `whole`."""
    if part is whole:
        return True
    if not _is_bits(part, layout) or not _is_bits(whole, layout):
        return False
    if layout.is_big_endian and not (layout.is_dense(part) and layout.is_dense(whole)):
        return False
    if isinstance(part, PointerType) and isinstance(whole, PointerType):
        return layout.bits(part) == layout.bits(whole)
    return layout.bits(part) <= layout.bits(whole)


class Reinterpreter:
    """Builds the casts and the masks, where `rw` is."""

    def __init__(self, layout: Layout, rw: Any) -> None:
        self.layout = layout
        self.rw = rw

    def read(self, whole: Value, type_: Type) -> Value:
        if whole.type is type_ or not (spare := self._spare_bits(type_, whole.type)):
            return self._cast(whole, type_)
        bits = self._to_integer(whole)
        if self.layout.is_big_endian:
            bits = self.rw.folded(arithmetic.LShr(bits, self._number(spare, bits)))
        narrow = self.rw.value(casts.Trunc(bits, IntegerType(self.layout.bits(type_))))
        return self._from_integer(narrow, type_)

    def write(self, part: Value, whole: Value) -> Value:
        if part.type is whole.type or not (spare := self._spare_bits(part.type, whole.type)):
            return self._cast(part, whole.type)
        rw, old = self.rw, self._to_integer(whole)
        new = rw.folded(casts.ZExt(self._to_integer(part), old.type))
        mask = -1 << self.layout.bits(part.type)
        if self.layout.is_big_endian:
            new, mask = rw.folded(arithmetic.Shl(new, self._number(spare, new))), (1 << spare) - 1
        kept = rw.folded(arithmetic.And(old, self._number(mask, old)))
        return self._from_integer(rw.folded(arithmetic.Or(kept, new)), whole.type)

    def repeat(self, byte: Value, known: int | None, type_: ScalarType) -> Value:
        """A value each of whose bytes is this one. `known` is its number, if it is a constant."""
        rw, integer = self.rw, IntegerType(type_.width)
        if known is not None:
            number = int.from_bytes(bytes([known & 0xFF]) * (type_.width // 8))
            bits: Value = rw.value(Constant.integer(number, integer))
        else:
            bits = byte if type_.width == 8 else rw.value(casts.ZExt(byte, integer))
            filled = 8
            while filled < type_.width:
                shifted = arithmetic.Shl(bits, self._number(filled, bits))
                bits, filled = rw.value(arithmetic.Or(bits, shifted.result)), 2 * filled
        return self._from_integer(bits, type_)

    def _spare_bits(self, part: Type, whole: Type) -> int:
        return self.layout.bits(whole) - self.layout.bits(part)

    def _number(self, number: int, like: Value) -> Value:
        assert isinstance(like.type, IntegerType)
        constant: Value = self.rw.value(Constant.integer(number, like.type))
        return constant

    def _cast(self, value: Value, type_: Type) -> Value:
        if value.type is type_:
            return value
        if isinstance(value.type, PointerType) and isinstance(type_, PointerType):
            return self._apply(casts.AddrSpaceCast, value, type_)  # which keeps the provenance
        return self._from_integer(self._to_integer(value), type_)

    def _to_integer(self, value: Value) -> Value:
        cast = casts.PtrToInt if isinstance(value.type, PointerType) else casts.Bitcast
        return self._apply(cast, value, IntegerType(self.layout.bits(value.type)))

    def _from_integer(self, value: Value, type_: Type) -> Value:
        cast = casts.IntToPtr if isinstance(type_, PointerType) else casts.Bitcast
        return self._apply(cast, value, type_)

    def _apply(self, cast: type[casts.Cast], value: Value, type_: Type) -> Value:
        result: Value = value if value.type is type_ else self.rw.folded(cast(value, type_))
        return result
