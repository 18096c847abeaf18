"""Rewrites of transfers: proving them in bounds, and forwarding what a tensor was given."""

from passopt.define.shaped_ops import shaped_type, uncast
from passopt.define.slices import Mixed
from passopt.dialects import tensor, vector
from passopt.dialects.memref.folds import skip_casts
from passopt.dialects.vector.rewrites.queries import uniform_mask
from passopt.dialects.vector.shapes import (
    UNIT_DIM,
    Dim,
    dims_of,
    inverse,
    permuted,
    vector_of,
    vector_type,
)
from passopt.ir.attributes import DYNAMIC
from passopt.ir.constants import Constants, Folded, constant_int, constant_value, scalar_of
from passopt.ir.core import Value
from passopt.ir.shaped import RankedTensorType
from passopt.rewrite.patterns import fold, in_place_fold, pattern
from passopt.rewrite.rewriter import Rewriter

_Read, _Write = vector.TransferRead, vector.TransferWrite


def _footprint(op: vector.Transfer) -> list[Dim]:
    """How far the transfer reaches in each dimension of its base."""
    along = dict(zip(op.axes, dims_of(op.vector.type), strict=False))
    return [along.get(axis, UNIT_DIM) for axis in range(len(op.indices))]


def _same_lanes(first: vector.Transfer, second: vector.Transfer) -> bool:
    return (
        first.indices == second.indices
        and first.vector.type is second.vector.type
        and first.permutation_map is second.permutation_map
    )


def _are_disjoint(first: vector.Transfer, second: vector.Transfer) -> bool:
    if first.vector.type is not second.vector.type:
        return False
    for a, b, *dims in zip(
        first.indices, second.indices, _footprint(first), _footprint(second), strict=True
    ):
        start, other = constant_int(a), constant_int(b)
        if start is not None and other is not None:
            size, scales = dims[0] if start <= other else dims[1]
            if not scales and abs(start - other) >= size:
                return True
    return False


def _is_unmasked(op: vector.Transfer) -> bool:
    return op.mask is None and op.masking_op is None


def _reads_back(read: vector.TransferRead, write: vector.TransferWrite) -> bool:
    if not all(write.in_bounds) or not _same_lanes(read, write):
        return False
    if _is_unmasked(read):
        return write.mask is None
    # The lanes that are masked off get the padding, which may be what every lane was given.
    padding = constant_value(read.padding)
    is_uniform = padding is not None and scalar_of(constant_value(write.value)) is padding
    return is_uniform and write.mask in (None, read.mask) and read.masking_op is None


@fold(_Read)
def read_after_write(op: vector.TransferRead, known: Constants) -> Folded:
    write = op.base.defining_op
    while isinstance(write, _Write):
        if _reads_back(op, write):
            return write.value
        write = write.base.defining_op if _are_disjoint(write, op) else None
    return None


def _covers_base(op: vector.Transfer) -> bool:
    return (
        _is_unmasked(op)
        and op.is_minor_identity
        and all(op.in_bounds)
        and vector_type(op.vector).shape == shaped_type(op.base).shape != ()
        and all(constant_int(index) == 0 for index in op.indices)
    )


@fold(_Write)
def write_after_read(op: vector.TransferWrite, known: Constants) -> Folded:
    """Writes back what was read, or makes a whole copy."""
    read = op.value.defining_op
    if not op.results or not isinstance(read, _Read):
        return None
    if read.base is op.base and _same_lanes(read, op) and read.mask is None and op.mask is None:
        return read.base
    return read.base if _covers_base(read) and _covers_base(op) else None


@in_place_fold(vector.Transfer)
def mark_in_bounds(op: vector.Transfer) -> bool:
    known = op.in_bounds
    if all(known):
        return False
    shape, axes, dims = shaped_type(op.base).shape, op.axes, dims_of(op.vector.type)
    inside = list(known)
    for number, axis in enumerate(axes):
        if axis is not None and not inside[number] and shape[axis] != DYNAMIC:
            start, (size, scales) = constant_int(op.indices[axis]), dims[number]
            inside[number] = start is not None and not scales and start + size <= shape[axis]
    if all(flag for flag, axis in zip(inside, axes, strict=True) if axis is not None):
        inside = [True] * len(inside)
    op.in_bounds = tuple(inside)
    return op.in_bounds != known


@in_place_fold(vector.Transfer)
def drop_full_mask(op: vector.Transfer) -> bool:
    if op.mask is None or not uniform_mask(op.mask):
        return False
    op.mask = None
    return True


access_through_casts = in_place_fold(
    vector.Transfer, vector.Load, vector.Store, vector.MaskedLoad, vector.MaskedStore
)(skip_casts)


@in_place_fold(_Read)
def read_through_tensor_cast(op: vector.TransferRead) -> bool:
    source = uncast(op.base)
    if source is op.base or not isinstance(source.type, RankedTensorType):
        return False
    op.base = source
    return True


@pattern(_Read)
def transfer_read_after_write_to_broadcast(op: vector.TransferRead, rw: Rewriter) -> None:
    """Reads just what was written, but permuted or repeated."""
    write = op.base.defining_op
    if not isinstance(write, _Write) or write.indices != op.indices:
        return
    if not all(_is_unmasked(each) and all(each.in_bounds) for each in (op, write)):
        return
    axes, written, result = op.axes, write.axes, vector_type(op.result)
    if _footprint(op) != _footprint(write) or not set(written) <= set(axes):
        return
    if len(axes) != result.rank or result.element_type is not vector_type(write.value).element_type:
        return
    order = [n for n, axis in enumerate(axes) if axis not in written]
    order += [axes.index(axis) for axis in written]
    spread = vector_of(permuted(dims_of(result), order), result.element_type)
    rw.replace(
        op, vector.Transpose.by(vector.Broadcast(write.value, spread).result, inverse(order))
    )


@pattern(_Write)
def fold_waw(op: vector.TransferWrite, rw: Rewriter) -> None:
    """Skips an earlier write to a tensor that this one overwrites."""
    later, earlier = op, op.base.defining_op
    while isinstance(earlier, _Write) and op.masking_op is None:
        if _same_lanes(op, earlier) and op.mask is earlier.mask:
            rw.set_operand(later, 1, earlier.base)
            return
        if not _are_disjoint(earlier, op) or not later.base.has_one_use:
            return
        later, earlier = earlier, earlier.base.defining_op


def _overwrites_base(op: vector.TransferWrite) -> bool:
    if op.mask is not None or not op.results[0].has_one_use:
        return False
    shape = shaped_type(op.base).shape
    if any(constant_int(index) != 0 for index in op.indices) or len(op.axes) != len(shape):
        return False
    return tuple(size for size, _ in _footprint(op)) == shape


@pattern(tensor.InsertSlice)
def swap_extract_slice_of_transfer_write(op: tensor.InsertSlice, rw: Rewriter) -> None:
    """Writes straight into the slice of the destination, which can then be done in place."""
    extract = op.source.defining_op
    if not isinstance(extract, tensor.ExtractSlice) or not op.source.has_one_use:
        return
    write, taken, given = extract.source.defining_op, extract.slice(), op.slice()
    if not isinstance(write, _Write) or not _overwrites_base(write):
        return
    if shaped_type(op.source).rank != len(write.axes) or _plain(taken.sizes) != _plain(given.sizes):
        return
    if set(_plain(taken.offsets)) - {0} or set(_plain([*taken.strides, *given.strides])) - {1}:
        return
    part = tensor.ExtractSlice(op.dest, op.source.type, *given.fields())
    in_bounds = (False,) * len(write.in_bounds)
    new = _Write(write.value, part.result, write.indices, None, write.permutation_map, in_bounds)
    part.location, new.location = extract.location, write.location
    rw.set_operand(op, 0, rw.value(new))


def _plain(items: Mixed) -> list[int | Value]:
    """With a number for each constant."""
    return [item if (number := constant_int(item)) is None else number for item in items]
