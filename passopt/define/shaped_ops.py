"""Families of ops that are the same for tensors and for buffers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import prod
from typing import TypeVar

from passopt.define.directives import mixed
from passopt.define.fields import TypedOutput, operand, output, typed_output
from passopt.define.interfaces import CastLike
from passopt.define.op import Op
from passopt.define.traits import NoMemoryEffect, Pure
from passopt.define.type_constraints import Index
from passopt.ir.attribute import Type
from passopt.ir.attributes import DYNAMIC, IntegerAttr
from passopt.ir.constants import REAL_CONSTANTS, Constants, Folded
from passopt.ir.core import Operation, Value
from passopt.ir.layouts import strided_layout
from passopt.ir.shaped import MemRefType, RankedTensorType, ShapedType
from passopt.ir.types import index as index_type
from passopt.support.integers import fits_int64

Ranked = TypeVar("Ranked", bound=ShapedType)


def shaped_type(value: Value) -> ShapedType:
    """The type of a value whose constraint gives it a shape."""
    assert isinstance(value.type, ShapedType)
    return value.type


def with_shape(type_: Ranked, shape: Iterable[int]) -> Ranked:
    """A ranked type with other sizes, and the same elements, encoding or layout."""
    return type(type_)(tuple(shape), *type_.parameters[1:])


def refines(precise: Type, vague: Type) -> bool:
    """Whether a ranked type knows each size, stride and offset that a compatible one knows."""
    if isinstance(precise, RankedTensorType) and isinstance(vague, RankedTensorType):
        if precise.encoding is not vague.encoding:
            return False
        pairs = list(zip(precise.shape, vague.shape, strict=True))
    elif isinstance(precise, MemRefType) and isinstance(vague, MemRefType):
        first, second = strided_layout(precise), strided_layout(vague)
        if first is None or second is None:
            return False
        pairs = [(first.offset, second.offset)]
        pairs += zip(precise.shape + first.strides, vague.shape + second.strides, strict=True)
    else:
        return False
    if not fits_int64(prod(size for size in precise.shape if size > 0)):
        return False  # merged dimensions could not be written as a size
    return all(number != DYNAMIC or other == DYNAMIC for number, other in pairs)


def check_dynamic_sizes(op: Operation, type_: ShapedType, sizes: Sequence[Value]) -> None:
    expected = type_.shape.count(DYNAMIC)
    if len(sizes) != expected:
        raise op.error(f"incorrect number of dynamic sizes, has {len(sizes)}, expected {expected}")


def check_shape_length(op: Operation, shape: Value, noun: str) -> None:
    """A reshape to a ranked type must read one size for each dimension."""
    (length,), result = shaped_type(shape).shape, shaped_type(op.results[0])
    if result.has_rank and length == DYNAMIC:
        raise op.error(
            "cannot use shape operand with dynamic length to reshape to statically-ranked "
            f"{noun} type"
        )
    if result.has_rank and length != result.rank:
        raise op.error(f"length of shape operand differs from the result's {noun} rank")


class DynamicallySized(Op):
    """Its operands `sizes` give each size that the type of its result leaves open."""

    def mixed_sizes(self) -> list[int | Value]:
        return mixed(shaped_type(self.results[0]).shape, getattr(self, "sizes"))  # noqa: B009


class RankLike(Op, traits=[Pure]):
    """Gives the number of its operand's dimensions."""

    def fold(self, known: Constants) -> Folded:
        type_ = shaped_type(self.operands[0])
        return IntegerAttr(type_.rank, index_type) if type_.has_rank else None


class DimLike(Op, traits=[NoMemoryEffect]):
    """Gives the size of one dimension."""

    source: Value = operand()
    index: Value = operand(Index)
    result: Value = output(Index)
    syntax = "attr-dict $source `,` $index `:` type($source)"

    def result_names(self) -> Sequence[str]:
        return ("dim",)

    def position(self, known: Constants = REAL_CONSTANTS) -> int | None:
        """Which dimension, if it is known, and known to exist."""
        number = known.integer(self.index)
        return (
            number if number is not None and 0 <= number < shaped_type(self.source).rank else None
        )

    def can_speculate(self) -> bool:
        return self.position() is not None

    def fold(self, known: Constants) -> Folded:
        position = self.position(known)
        size = DYNAMIC if position is None else shaped_type(self.source).shape[position]
        return None if size == DYNAMIC else IntegerAttr(size, index_type)


class ShapedCast(CastLike, traits=[Pure]):
    """Gives the same data under another type."""

    source: Value = operand()
    result: TypedOutput = typed_output()
    syntax = "$source attr-dict `:` type($source) `to` type($result)"


class ShapeCast(ShapedCast):
    """Says more, or less, about the shape and the layout."""

    def result_names(self) -> Sequence[str]:
        return ("cast",)


def uncast(value: Value) -> Value:
    """The value before a `tensor.cast` or a `memref.cast` that only forgot facts, or itself."""
    cast = value.defined_by(ShapeCast)
    return cast.source if cast and refines(cast.source.type, value.type) else value
