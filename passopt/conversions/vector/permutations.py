"""Moves the permuting and repeating out of transfers, into transposes and broadcasts."""

from collections.abc import Sequence

from passopt.define.shaped_ops import shaped_type
from passopt.dialects import vector
from passopt.dialects.vector.building import broadcast
from passopt.dialects.vector.shapes import (
    UNIT_DIM,
    dims_of,
    inverse,
    permuted,
    vector_of,
    vector_type,
)
from passopt.dialects.vector.transfer_maps import transfer_map
from passopt.ir.core import Value
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter

Axes = Sequence[int | None]


def is_plain(op: vector.Transfer) -> bool:
    """Whether the vector's elements are the base's, and no `vector.mask` is around the op."""
    same = vector_type(op.vector).element_type is shaped_type(op.base).element_type
    return same and op.masking_op is None


def runs_along_minor(axes: Axes, rank: int) -> bool:
    """Whether each dimension is the one that a minor identity has there, or is repeated."""
    first = rank - len(axes)
    return first >= 0 and all(axis in (None, first + n) for n, axis in enumerate(axes))


def _minor_order(axes: Axes, rank: int) -> list[int] | None:
    """The order of the vector's dimensions that makes them run along the minor ones."""
    first = rank - len(axes)
    if any(axis is not None and axis < first for axis in axes):
        return None
    repeated = (n for n, axis in enumerate(axes) if axis is None)
    return [axes.index(axis) if axis in axes else next(repeated) for axis in range(first, rank)]


def read_dimensions(rw: Rewriter, op: vector.TransferRead, kept: Sequence[int]) -> Value:
    """Insert a read like `op` that has these of its dimensions."""
    map_ = transfer_map(len(op.indices), permuted(op.axes, kept))
    type_ = vector_of(permuted(dims_of(op.result.type), kept), op.padding.type)
    in_bounds = tuple(permuted(op.in_bounds, kept))
    return rw.value(
        vector.TransferRead(op.base, op.indices, op.padding, op.mask, map_, in_bounds, type_)
    )


@pattern(vector.TransferRead)
def transfer_read_permutation_lowering(op: vector.TransferRead, rw: Rewriter) -> None:
    axes = op.axes
    order = _minor_order(axes, len(op.indices))
    along = [axis for axis in axes if axis is not None]
    if order is None and op.mask is not None and along != sorted(along):
        # A mask is laid out as the base is, so it can be taken apart in that order only.
        order = sorted(range(len(axes)), key=lambda n: -1 if axes[n] is None else axes[n] or 0)
    if order is not None and order != sorted(order) and is_plain(op):
        rw.replace(op, vector.Transpose.by(read_dimensions(rw, op, order), inverse(order)))


@pattern(vector.TransferRead)
def transfer_op_reduce_rank(op: vector.TransferRead, rw: Rewriter) -> None:
    axes = op.axes
    count = next((n for n, axis in enumerate(axes) if axis is not None), len(axes))
    if count and runs_along_minor(axes[count:], len(op.indices)) and is_plain(op):
        inner = read_dimensions(rw, op, range(count, len(axes)))
        rw.replace(op, vector.Broadcast(inner, op.result.type))


@pattern(vector.TransferWrite)
def transfer_write_permutation_lowering(op: vector.TransferWrite, rw: Rewriter) -> None:
    """Adds a dimension of size one for each that is skipped, and then puts them in order."""
    rank, axes = len(op.indices), [axis for axis in op.axes if axis is not None]
    if op.is_minor_identity or not is_plain(op):
        return
    skipped = [axis for axis in range(min(axes), rank) if axis not in axes]
    value, mask = _with_unit_dims(rw, op.value, len(skipped)), op.mask
    if mask is not None and skipped:
        mask = _with_unit_dims(rw, mask, len(skipped))
        mask = rw.value(vector.Transpose.by(mask, inverse(skipped + sorted(axes))))
    order = inverse(skipped + axes)
    if order != sorted(order):
        value = rw.value(vector.Transpose.by(value, order))
    in_bounds = tuple(permuted((True,) * len(skipped) + op.in_bounds, order))
    map_ = transfer_map(rank, range(min(axes), rank))
    rw.replace(op, vector.TransferWrite(value, op.base, op.indices, mask, map_, in_bounds))


def _with_unit_dims(rw: Rewriter, value: Value, count: int) -> Value:
    type_ = vector_of([UNIT_DIM] * count + dims_of(value.type), vector_type(value).element_type)
    return broadcast(rw, value, type_) if count else value
