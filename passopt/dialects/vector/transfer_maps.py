"""The permutation maps of transfers.

Their *axes* give, for each dimension of the vector, the dimension of the base that it runs along,
or None where it repeats one element.
"""

from collections.abc import Iterable
from functools import cache

from passopt.dialects.vector.shapes import UNIT_DIM, dims_of, vector_of
from passopt.ir.affine import AffineConstant, AffineInput, dimension
from passopt.ir.affine_maps import AffineMap
from passopt.ir.shaped import VectorType
from passopt.ir.types import i1


def transfer_map(rank: int, axes: Iterable[int | None]) -> AffineMap:
    return AffineMap(rank, 0, tuple(AffineConstant(0) if a is None else dimension(a) for a in axes))


@cache
def minor_identity(rank: int, count: int) -> AffineMap:
    """The last `count` of `rank` dimensions."""
    return transfer_map(rank, range(max(rank - count, 0), rank))


def transfer_axes(map_: AffineMap) -> list[int | None]:
    return [r.position if isinstance(r, AffineInput) else None for r in map_.results]


def transfer_mask_type(vector: VectorType, map_: AffineMap) -> VectorType:
    """A mask is laid out as the base is, before permuting and repeating."""
    pairs = zip(transfer_axes(map_), dims_of(vector), strict=False)
    along = {axis: dim for axis, dim in pairs if axis is not None}
    return vector_of([along[axis] for axis in sorted(along)] or [UNIT_DIM], i1)
