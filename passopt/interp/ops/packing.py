"""linalg's packing of a tensor into tiles, and its unpacking."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from passopt.dialects import linalg
from passopt.dialects.linalg.packing import Relayout
from passopt.interp.errors import UndefinedBehaviour
from passopt.interp.semantics import Step, semantics
from passopt.interp.translator import MayBePoison, Translator
from passopt.interp.values import Array, points, shape_text


def _plain_places(
    op: Relayout, plain: Array, packed: Array, tiles: Sequence[int]
) -> list[int | None]:
    """For each element of the packed tensor, its position in the plain one, or None for padding."""
    rank, order = len(plain.shape), op.outer_order()
    tile_of = dict(zip(op.inner_dims_pos, tiles, strict=True))
    scales = [tile_of.get(axis, 1) for axis in order]
    outer = zip(order, scales, packed.shape, strict=False)
    is_covered = all(count * scale >= plain.shape[axis] for axis, scale, count in outer)
    if min(tiles, default=1) <= 0 or packed.shape[rank:] != tuple(tiles) or not is_covered:
        raise UndefinedBehaviour(
            f"{shape_text(plain.shape)} in tiles of {list(tiles)} is not {shape_text(packed.shape)}"
        )
    axes, scales = [*order, *op.inner_dims_pos], scales + [1] * len(tiles)
    places: list[int | None] = []
    for point in points(packed.shape):
        indices = [0] * rank
        for axis, scale, index in zip(axes, scales, point, strict=True):
            indices[axis] += scale * index
        is_inside = all(index < size for index, size in zip(indices, plain.shape, strict=True))
        places.append(plain.position(indices) if is_inside else None)
    return places


@semantics(linalg.Pack)
def pack(op: linalg.Pack, t: Translator) -> Step:
    def make(source: Array, dest: Array, tiles: Sequence[int], padding: Any) -> Array:
        t.machine.spend(len(dest.cells))
        places = _plain_places(op, source, dest, tiles)
        if padding is None and None in places:
            raise UndefinedBehaviour("a tile is partial, and there is no padding value")
        return Array(dest.shape, [padding if p is None else source.cells[p] for p in places])

    return t.apply(op, make, op.source, op.dest, op.tiles(), MayBePoison(op.padding_value))


@semantics(linalg.UnPack)
def unpack(op: linalg.UnPack, t: Translator) -> Step:
    def make(source: Array, dest: Array, tiles: Sequence[int]) -> Array:
        t.machine.spend(len(source.cells))
        pairs = zip(_plain_places(op, dest, source, tiles), source.cells, strict=True)
        kept = {place: value for place, value in pairs if place is not None}
        return dest.updated(kept, kept.values())

    return t.apply(op, make, op.source, op.dest, op.tiles())
