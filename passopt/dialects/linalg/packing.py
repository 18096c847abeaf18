"""The ops that cut a tensor into tiles, and put it together again."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from passopt.define.destinations import DestinationStyle
from passopt.define.directives import check_mixed, mixed
from passopt.define.fields import TypeFrom, operand, optional_operand, output, prop, variadic
from passopt.define.op import verifier
from passopt.define.property_kinds import DenseI64Prop
from passopt.define.traits import NoMemoryEffect
from passopt.define.type_constraints import AnyRankedTensor, Index as IndexConstraint
from passopt.dialects.linalg.indexing import Shape, scalar_type, shape_of
from passopt.ir.attributes import DYNAMIC
from passopt.ir.constants import constant_int
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.shaped import RankedTensorType, sizes_compatible

_LAYOUT_SYNTAX = """
    (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos
    `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles)
    `into` $dest attr-dict `:` type($source) `->` type($dest)
"""


def _are_distinct_axes(axes: Sequence[int], rank: int) -> bool:
    return len(set(axes) & set(range(rank))) == len(axes)


class Relayout(DestinationStyle, traits=[NoMemoryEffect]):
    """Converts between a plain tensor and its packed form.

    The packed form has an outer axis for each plain one, in the order of `outer_dims_perm`, and
    then an inner axis, as long as a tile, for each plain one that `inner_dims_pos` lists.
    """

    source: Value = operand(AnyRankedTensor)
    dest: Value = operand(AnyRankedTensor)
    result: Value = output(
        TypeFrom("dest", None, "result type matches type of dest", AnyRankedTensor)
    )
    inner_dims_pos: Sequence[int] = prop(DenseI64Prop)
    static_inner_tiles: Sequence[int] = prop(DenseI64Prop)
    outer_dims_perm: Sequence[int] = prop(DenseI64Prop, default=(), stores_default=False)

    packed_position: ClassVar[int]  # among the operands
    takes_refined_operands = False  # its tiles would have to change too

    def destinations(self) -> Sequence[Value]:
        return self.operands[1:2]

    def first_destination(self) -> int:
        return 1

    def result_names(self) -> Sequence[str]:
        return (self.name.removeprefix("linalg."),)

    def dynamic_tiles(self) -> Sequence[Value]:
        raise NotImplementedError

    def tiles(self) -> list[int | Value]:
        return mixed(self.static_inner_tiles, self.dynamic_tiles())

    def plain_shape(self) -> Shape:
        return shape_of(self.operands[1 - self.packed_position].type)

    def packed_shape(self) -> Shape:
        return shape_of(self.operands[self.packed_position].type)

    def outer_order(self) -> Sequence[int]:
        """The plain axis that each outer axis stands for."""
        return self.outer_dims_perm or tuple(range(len(self.plain_shape())))

    def outer_sizes(self) -> dict[int, int]:
        """For each plain axis, the size of its outer axis."""
        return dict(zip(self.outer_order(), self.packed_shape(), strict=False))

    def can_speculate(self) -> bool:
        """A tile size that is unknown might not divide its axis."""
        return DYNAMIC not in self.static_inner_tiles

    @verifier()
    def _tiles_are_not_empty(self) -> None:
        static = self.static_inner_tiles
        check_mixed(self, "tile", len(static), static, self.dynamic_tiles())
        if 0 in map(constant_int, self.tiles()):
            raise self.error("invalid zero tile factor", prefix=False)

    @verifier(SIGNATURE)
    def _shapes_agree(self) -> None:
        if problem := self._axes_problem() or self._sizes_problem():
            raise self.error(problem, prefix=False)

    def _axes_problem(self) -> str:
        rank, tiles = len(self.plain_shape()), len(self.static_inner_tiles)
        for name in ("inner_dims_pos", "outer_dims_perm"):
            if not _are_distinct_axes(getattr(self, name), rank):
                return f"invalid {name} vector"
        if len(self.outer_order()) != rank:
            return "outer_dims_perm must be a permutation or empty"
        if tiles > rank:
            return (
                "tiling factors must be less than or equal to the input rank for pack or output "
                "rank for unpack"
            )
        if tiles != len(self.inner_dims_pos):
            return "tiling factors must equal the number of dimensions to tile"
        if (found := len(self.packed_shape())) != rank + tiles:
            return (
                "packed rank != (unpacked rank + num tiling factors), "
                f"got {found} != {rank + tiles}"
            )
        return ""

    def _sizes_problem(self) -> str:
        outer, tiles, found = list(self.plain_shape()), self.static_inner_tiles, self.packed_shape()
        if found[len(outer) :] != tiles:
            return (
                "mismatch in inner tile sizes specified and shaped of tiled dimension in the "
                "packed type"
            )
        for axis, tile in zip(self.inner_dims_pos, tiles, strict=True):
            outer[axis] = DYNAMIC if DYNAMIC in (outer[axis], tile) else -(-outer[axis] // tile)
        expected = [outer[axis] for axis in self.outer_order()] + list(tiles)
        if all(map(sizes_compatible, expected, found)):
            return ""
        element = scalar_type(self.operands[1 - self.packed_position].type)
        return (
            f"expected '{RankedTensorType(expected, element)}' for the packed domain value, got "
            f"'{self.operands[self.packed_position].type}'"
        )


class Pack(Relayout, name="linalg.pack"):
    """Cuts a tensor into tiles. The padding value fills those that are incomplete."""

    padding_value: Value | None = optional_operand(default=None)
    inner_tiles: Sequence[Value] = variadic(IndexConstraint, default=())
    syntax = (
        "$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)?"
        + _LAYOUT_SYNTAX
    )
    packed_position = 1

    def dynamic_tiles(self) -> Sequence[Value]:
        return self.inner_tiles

    def can_speculate(self) -> bool:
        return self.padding_value is not None or super().can_speculate()

    def has_partial_tiles(self) -> bool:
        """Whether some tile is known to be incomplete."""
        plain, outer = self.plain_shape(), self.outer_sizes()
        for axis, tile in zip(self.inner_dims_pos, self.tiles(), strict=True):
            divisor = constant_int(tile) or outer[axis]
            if divisor and DYNAMIC not in (plain[axis], divisor) and plain[axis] % divisor:
                return True
        return False

    @verifier()
    def _padding_fits(self) -> None:
        padding, element = self.padding_value, scalar_type(self.source.type)
        if padding is not None and padding.type is not element:
            raise self.error(f"expected padding_value has '{element}' but got: '{padding.type}'")
        if padding is None and self.has_partial_tiles():
            raise self.error(
                "invalid tile factor or output size provided. Only full tiles are supported when "
                "padding_value is not set"
            )


class UnPack(Relayout, name="linalg.unpack"):
    """Puts tiles together again, and drops their padding."""

    inner_tiles: Sequence[Value] = variadic(IndexConstraint, default=())
    syntax = "$source" + _LAYOUT_SYNTAX
    packed_position = 0

    def dynamic_tiles(self) -> Sequence[Value]:
        return self.inner_tiles
