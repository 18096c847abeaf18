"""Rewrites of the strided slices."""

from collections.abc import Sequence

from passopt.dialects import arith, vector
from passopt.dialects.vector.rewrites.queries import (
    LARGE_CONSTANT,
    numbers_of,
    respread,
    splat_source,
)
from passopt.dialects.vector.shapes import is_scalable, linearize, positions, shape_of, vector_type
from passopt.ir.constants import Constants, Folded, constant_value, from_numbers
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.types import index
from passopt.rewrite.patterns import fold, in_place_fold, pattern
from passopt.rewrite.rewriter import Rewriter

_Extract, _Insert = vector.ExtractStridedSlice, vector.InsertStridedSlice


def _element_numbers(
    offsets: Sequence[int], sizes: Sequence[int], whole: Sequence[int]
) -> list[int]:
    """Where each element of a block lies in the whole vector."""
    start = linearize(offsets, whole)
    return [start + linearize(position, whole) for position in positions(sizes)]


@fold(_Extract)
def fold_extract_slice(op: vector.ExtractStridedSlice, known: Constants) -> Folded:
    source, result, constant = vector_type(op.source), vector_type(op.result), known[op.source]
    if source is result:
        return op.source
    if splat := respread(constant, op.result):
        return splat
    if numbers := numbers_of(constant):
        places = _element_numbers(op.offsets, result.shape, source.shape)
        return from_numbers(result, [numbers[place] for place in places])
    return None


@in_place_fold(_Extract)
def extract_from_inserted_slice(op: vector.ExtractStridedSlice) -> bool:
    sizes, step = shape_of(op.result.type), op.source.defining_op
    offsets = (*op.offsets, *[0] * len(sizes))
    while isinstance(step, _Insert) and vector_type(step.value).rank == len(sizes):
        starts = [offsets[axis] - offset for axis, offset in enumerate(step.offsets)]
        spans = list(zip(starts, sizes, step.sizes, strict=True))
        if all(0 <= start <= inserted - size for start, size, inserted in spans):
            op.source, op.offsets = step.value, tuple(starts[: len(op.offsets)])
            return True
        if all(-size < start < inserted for start, size, inserted in spans):
            return False  # they overlap in part
        step = step.dest.defining_op
    return False


@pattern(_Extract)
def strided_slice_create_mask_folder(op: vector.ExtractStridedSlice, rw: Rewriter) -> None:
    if isinstance(mask := op.source.defining_op, vector.CreateMask):
        sizes = list(mask.sizes)
        for axis, offset in enumerate(op.offsets):
            sizes[axis] = rw.value(arith.SubI(sizes[axis], rw.constant(offset, index)))
        rw.replace(op, vector.CreateMask(sizes, op.result.type))


@pattern(_Extract)
def strided_slice_constant_mask_folder(op: vector.ExtractStridedSlice, rw: Rewriter) -> None:
    if isinstance(mask := op.source.defining_op, vector.ConstantMask):
        sizes = list(mask.sizes)
        for axis, offset in enumerate(op.offsets):
            sizes[axis] -= offset
        rw.replace(op, vector.ConstantMask.clamped(sizes, vector_type(op.result)))


@pattern(_Extract)
def strided_slice_broadcast(op: vector.ExtractStridedSlice, rw: Rewriter) -> None:
    broadcast = op.source.defining_op
    if not isinstance(broadcast, vector.Broadcast):
        return
    source, result = broadcast.source, vector_type(op.result)
    inner = shape_of(source.type)
    added = result.rank - len(inner)
    if any(size not in (1, result.shape[added + axis]) for axis, size in enumerate(inner)):
        rows = zip(op.offsets[added:], op.sizes[added:], inner, strict=False)
        spans = [(0, 1) if whole == 1 else (offset, size) for offset, size, whole in rows]
        source = _Extract.at(source, *zip(*spans, strict=True)).result
    rw.replace(op, vector.Broadcast(source, result))


@pattern(_Extract)
def contiguous_extract_strided_slice_to_extract(
    op: vector.ExtractStridedSlice, rw: Rewriter
) -> None:
    source, sizes = vector_type(op.source), op.sizes
    count = max((axis + 1 for axis, n in enumerate(sizes) if n != source.shape[axis]), default=0)
    if is_scalable(source) or count in (0, source.rank) or set(sizes[:count]) != {1}:
        return
    while count < len(sizes) - 1 and sizes[count] == 1:  # a shape cast lowers best without these
        count += 1
    part = vector.Extract.at(op.source, op.offsets[:count])
    rw.replace(op, vector.ShapeCast(part.result, op.result.type))


@fold(_Insert)
def fold_insert_slice(op: vector.InsertStridedSlice, known: Constants) -> Folded:
    return op.value if op.value.type is op.dest.type else None


@pattern(_Insert)
def fold_insert_strided_slice_splat(op: vector.InsertStridedSlice, rw: Rewriter) -> None:
    if splat_source(op.value, op.dest):
        rw.replace(op, op.dest)


@pattern(_Insert)
def fold_insert_strided_slice_of_extract(op: vector.InsertStridedSlice, rw: Rewriter) -> None:
    part = op.value.defining_op
    if isinstance(part, _Extract) and part.source is op.dest and part.offsets == op.offsets:
        rw.replace(op, op.dest)


@pattern(_Insert)
def insert_strided_slice_constant_folder(op: vector.InsertStridedSlice, rw: Rewriter) -> None:
    dest = vector_type(op.dest)
    if dest.element_count > LARGE_CONSTANT and not op.dest.has_one_use:
        return
    part = numbers_of(constant_value(op.value))
    numbers = part and numbers_of(constant_value(op.dest))
    if part and numbers:
        for place, number in zip(
            _element_numbers(op.offsets, op.sizes, dest.shape), part, strict=True
        ):
            numbers[place] = number
        rw.replace(op, arith.Constant(DenseNumbersAttr.of(dest, numbers)))
