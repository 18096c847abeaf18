"""How LLVM's types lie in memory: sizes, alignments and offsets, in bytes."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TypeVar

from passopt.dialects.dlti.attributes import LayoutSpec
from passopt.dialects.dlti.layout import merged, specs_around
from passopt.dialects.llvm.types import ArrayType, PointerType, StructType, member_count, ptr
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import StringAttr
from passopt.ir.core import Operation
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.shaped import VectorType
from passopt.ir.types import FloatType, IntegerType, i64

T = TypeVar("T")


class Unsized(Exception):
    """A type has no size that is known before run time."""


def _round_up(number: int, multiple: int) -> int:
    return -(-number // multiple) * multiple


def _power_of_two(number: int) -> int:
    return 1 << max(number - 1, 0).bit_length()


class Layout:
    """`wide` has the alignments of integers by their width, in case no entry is about i64."""

    def __init__(self, entries: dict[Attribute, Attribute], wide: dict[int, int]) -> None:
        self.is_big_endian = entries.get(StringAttr("dlti.endianness")) is StringAttr("big")
        self._bits = {
            key: value.expanded_numbers()
            for key, value in entries.items()
            if isinstance(key, Type) and isinstance(value, DenseNumbersAttr)
        }
        self._integers = {8: 1, 16: 2, 32: 4} | ({} if i64 in self._bits else wide)
        for key, bits in self._bits.items():
            if isinstance(key, IntegerType):
                self._integers[key.width] = max(bits[0] // 8, 1)
        self.size = cache(self._size)
        self.alignment = cache(self._alignment)
        self.offsets = cache(self._offsets)
        self.is_dense = cache(self._is_dense)

    def bits(self, type_: Type) -> int:
        """How many of them a value has. It may take more in memory."""
        if isinstance(type_, (IntegerType, FloatType)):
            return type_.width
        if isinstance(type_, PointerType):
            return self._pointer(type_)[0]
        if isinstance(type_, VectorType) and not any(type_.scalable):
            return type_.element_count * self.bits(type_.element_type)
        return 8 * self._aggregate_size(type_)

    def stride(self, type_: Type) -> int:
        """From one element of an array to the next."""
        return _round_up(self.size(type_), self.alignment(type_))

    def offset(self, aggregate: ArrayType | StructType, index: int) -> int:
        if isinstance(aggregate, ArrayType):
            return index * self.stride(aggregate.element_type)
        return self.offsets(aggregate)[index]

    def _size(self, type_: Type) -> int:
        size = _round_up(self.bits(type_), 8) // 8
        return _power_of_two(size) if isinstance(type_, VectorType) else size

    def _aggregate_size(self, type_: Type) -> int:
        if isinstance(type_, ArrayType):
            return type_.size * self.stride(type_.element_type)
        if not isinstance(type_, StructType) or type_.is_opaque:
            raise Unsized
        return _round_up(self.offsets(type_)[-1], self.alignment(type_))

    def _offsets(self, struct: StructType) -> list[int]:
        """Where each member starts, and then where the last one ends."""
        offsets = [0]
        for member in struct.elements:
            offsets[-1] = _round_up(offsets[-1], 1 if struct.is_packed else self.alignment(member))
            offsets.append(offsets[-1] + self.stride(member))
        return offsets

    def _alignment(self, type_: Type) -> int:
        if isinstance(type_, ArrayType):
            return self.alignment(type_.element_type)
        if isinstance(type_, StructType):
            least = self._bits.get(StructType(()), [8])[0] // 8
            return 1 if type_.is_packed else max([1, least, *map(self.alignment, type_.elements)])
        if isinstance(type_, PointerType):
            return max(self._pointer(type_)[1] // 8, 1)
        if isinstance(type_, IntegerType):
            # The next wider one that is listed stands in, or else the widest.
            wider = [width for width in self._integers if width >= type_.width]
            return self._integers[min(wider, default=max(self._integers))]
        if type_ in self._bits:
            return max(self._bits[type_][0] // 8, 1)
        return _power_of_two(self.size(type_))

    def _pointer(self, type_: PointerType) -> list[int]:
        return self._bits.get(type_) or self._bits.get(ptr) or [64, 64]

    def _is_dense(self, type_: Type) -> bool:
        """Whether each bit that it takes in memory belongs to its value."""
        if isinstance(type_, (ArrayType, StructType)):
            inner = type_.inner_types()
            copies = member_count(type_) if isinstance(type_, ArrayType) else 1
            used = copies * sum(map(self.size, inner))
            return used == self.size(type_) and all(map(self.is_dense, inner))
        return self.bits(type_) == 8 * self.size(type_)


@cache
def _candidates(specs: tuple[LayoutSpec, ...]) -> tuple[Layout, Layout]:
    entries = merged(specs)
    return Layout(entries, {64: 4}), Layout(entries, {64: 8, 128: 16})


def layout_at(op: Operation) -> Layout:
    """The layout that MLIR takes to hold at the op."""
    return _candidates(specs_around(op))[0]


def agreed(op: Operation, question: Callable[[Layout], T]) -> T | None:
    """The answer for the layout at the op, or None if that leaves it open.

    Unless a module says otherwise, MLIR aligns i64 to 4 bytes, but most targets align it to 8. A
    rewrite that is right for only one of the two would break programs once they are compiled.
    """
    try:
        first, second = map(question, _candidates(specs_around(op)))
    except Unsized:
        return None
    return first if first == second else None
