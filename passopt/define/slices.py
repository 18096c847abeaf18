"""The interface of ops that take a slice: an offset, a size and a stride for each dimension."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from passopt.define.directives import check_mixed, mixed
from passopt.define.fields import TypedOutput, operand, prop, typed_output, variadic
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import DenseI64Prop
from passopt.define.shaped_ops import shaped_type
from passopt.define.traits import Pure
from passopt.define.type_constraints import Index
from passopt.ir.attributes import DYNAMIC
from passopt.ir.constants import constant_int
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE

Mixed = Sequence[int | Value]
_Numbers = tuple[int, ...]

# The part of a format that gives a slice.
SLICE_SYNTAX = """
    `` custom<DynamicIndexList>($offsets, $static_offsets)
    custom<DynamicIndexList>($sizes, $static_sizes)
    custom<DynamicIndexList>($strides, $static_strides)
"""


def static_part(items: Iterable[int | Value]) -> _Numbers:
    """The numbers of a mixed list, with DYNAMIC in each value's place."""
    return tuple(item if isinstance(item, int) else DYNAMIC for item in items)


def dynamic_part(items: Iterable[int | Value]) -> list[Value]:
    return [item for item in items if not isinstance(item, int)]


def all_equal(items: Iterable[int | Value], number: int) -> bool:
    return all(constant_int(item) == number for item in items)


class Slice(NamedTuple):
    offsets: Mixed
    sizes: Mixed
    strides: Mixed

    def fields(self) -> tuple[_Numbers, _Numbers, _Numbers, list[Value], list[Value], list[Value]]:
        """The last six arguments of the constructor of a `SliceLike`."""
        offsets, sizes, strides = map(static_part, self)
        offset_values, size_values, stride_values = map(dynamic_part, self)
        return offsets, sizes, strides, offset_values, size_values, stride_values

    def is_whole(self, shape: Sequence[int]) -> bool:
        """Whether the slice is known to be all of a source of this shape."""
        return self.is_leading() and list(map(constant_int, self.sizes)) == list(shape)

    def is_leading(self) -> bool:
        """Whether the slice is known to start at the origin, and to skip nothing."""
        return all_equal(self.offsets, 0) and all_equal(self.strides, 1)

    def overrun(self, shape: Sequence[int]) -> str:
        """How the slice is known to leave a source of this shape, or nothing."""
        rows = zip(shape, *map(static_part, self), strict=True)
        for number, (limit, offset, size, stride) in enumerate(rows):
            if DYNAMIC in (limit, offset):
                continue
            if offset >= limit:
                return f"offset {number} is out-of-bounds: {offset} >= {limit}"
            last = offset + (size - 1) * stride
            if DYNAMIC not in (size, stride) and last >= limit:
                return f"slice along dimension {number} runs out-of-bounds: {last} >= {limit}"
        return ""


class SliceLike(Op):
    """A subclass declares the six lists of `SliceOf`. Each DYNAMIC in them takes one value."""

    def slice(self) -> Slice:
        return Slice(*(mixed(static, dynamic) for static, dynamic in self.slice_lists()))

    def slice_lists(self) -> list[tuple[Sequence[int], Sequence[Value]]]:
        """The offsets, the sizes and the strides, each as its static and its dynamic part."""
        names = ("offsets", "sizes", "strides")
        return [(getattr(self, f"static_{name}"), getattr(self, name)) for name in names]

    def slice_ranks(self) -> tuple[int, int, int]:
        """How many offsets, sizes and strides there must be."""
        raise NotImplementedError

    @verifier(SIGNATURE)
    def _lists_are_complete(self) -> None:
        lists, ranks = self.slice_lists(), self.slice_ranks()
        nouns = ("offset", "size", "stride")
        for noun, (static, dynamic) in zip(nouns, lists, strict=True):
            if static.count(DYNAMIC) != len(dynamic):
                raise self.error(
                    f"expected the number of '{noun}s' to match the number of dynamic entries in "
                    f"'static_{noun}s' ({len(dynamic)} vs {static.count(DYNAMIC)})",
                    prefix=False,
                )
        counts = [len(static) for static, _ in lists]
        for first in range(int(counts[0] == ranks[0] == 1), 2):
            if counts[first] != counts[first + 1]:
                raise self.error(
                    f"expected mixed {nouns[first]}s rank to match mixed {nouns[first + 1]}s rank "
                    f"({counts[first]} vs {counts[first + 1]}) so the rank of the result type is "
                    "well-formed.",
                    prefix=False,
                )
        for noun, rank, (static, dynamic) in zip(nouns, ranks, lists, strict=True):
            check_mixed(self, noun, rank, static, dynamic)
        for noun, (static, _) in zip(nouns[:2], lists, strict=False):
            for number in static:
                if number < 0 and number != DYNAMIC:
                    message = f"expected {noun}s to be non-negative, but got {number}"
                    raise self.error(message, prefix=False)

    def check_in_bounds(self, shape: Sequence[int]) -> None:
        """As far as is known, the slice lies inside a source of this shape."""
        if problem := self.slice().overrun(shape):
            raise self.error(problem, prefix=False)


class SliceOf(SliceLike, traits=[Pure]):
    """Gives a slice of its source."""

    source: Value = operand()
    result: TypedOutput = typed_output()
    static_offsets: Sequence[int] = prop(DenseI64Prop)
    static_sizes: Sequence[int] = prop(DenseI64Prop)
    static_strides: Sequence[int] = prop(DenseI64Prop)
    offsets: Sequence[Value] = variadic(Index, default=())
    sizes: Sequence[Value] = variadic(Index, default=())
    strides: Sequence[Value] = variadic(Index, default=())
    syntax = f"$source {SLICE_SYNTAX} attr-dict `:` type($source) `to` type($result)"

    def slice_ranks(self) -> tuple[int, int, int]:
        rank = shaped_type(self.source).rank
        return rank, rank, rank


def kept_dimensions(shape: Sequence[int], reduced: Sequence[int]) -> list[int] | None:
    """Which dimensions remain, if `reduced` is `shape` without some of those of size 1."""
    kept: list[int] = []
    for position, size in enumerate(shape):
        if len(kept) < len(reduced) and reduced[len(kept)] == size:
            kept.append(position)
        elif size != 1:
            return None
    return kept if len(kept) == len(reduced) else None
