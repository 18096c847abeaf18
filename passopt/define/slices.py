"""The interface of ops that take a slice: an offset, a size and a stride for each dimension."""

from __future__ import annotations

from collections.abc import Sequence

from passopt.define.directives import check_mixed
from passopt.define.op import Op, verifier
from passopt.ir.attributes import DYNAMIC
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE


class SliceLike(Op):
    """A subclass declares the six fields below. Each DYNAMIC in a static list takes one value."""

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
        rows = zip(shape, *(static for static, _ in self.slice_lists()), strict=True)
        for number, (limit, offset, size, stride) in enumerate(rows):
            if DYNAMIC in (limit, offset):
                continue
            if offset >= limit:
                raise self.error(
                    f"offset {number} is out-of-bounds: {offset} >= {limit}", prefix=False
                )
            last = offset + (size - 1) * stride
            if DYNAMIC not in (size, stride) and last >= limit:
                raise self.error(
                    f"slice along dimension {number} runs out-of-bounds: {last} >= {limit}",
                    prefix=False,
                )


def drops_only_ones(shape: Sequence[int], reduced: Sequence[int]) -> bool:
    """Whether `reduced` is `shape` without some of its dimensions of size 1."""
    remaining = list(reduced)
    for size in shape:
        if remaining and remaining[0] == size:
            remaining.pop(0)
        elif size != 1:
            return False
    return not remaining
