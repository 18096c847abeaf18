"""Lowers shape casts and transposes to extracts, inserts and shuffles."""

from math import gcd, prod

from passopt.dialects import vector
from passopt.dialects.vector.building import extract, insert, poison
from passopt.dialects.vector.shapes import (
    UNIT_DIM,
    delinearize,
    dims_of,
    inner_type,
    is_scalable,
    permuted,
    positions,
    shape_of,
    vector_type,
)
from passopt.ir.core import Value
from passopt.ir.shaped import VectorType
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter


@pattern(vector.ShapeCast)
def lower_shape_cast(op: vector.ShapeCast, rw: Rewriter) -> None:
    """Moves the largest pieces that both shapes have: whole trailing dimensions, or slices."""
    source, result = vector_type(op.source), vector_type(op.result)
    if is_scalable(source):
        return
    before, after = list(source.shape), list(result.shape)
    while before and after and before[-1] == after[-1]:
        del before[-1], after[-1]
    if before and after and gcd(before[-1], after[-1]) > 1:
        rw.replace(op, _move_slices(rw, op, before, after))
        return
    dest = poison(rw, result)
    for taken, given in zip(positions(before), positions(after), strict=True):
        dest = insert(rw, extract(rw, op.source, *taken), dest, *given)
    rw.replace(op, dest)


def _move_slices(rw: Rewriter, op: vector.ShapeCast, before: list[int], after: list[int]) -> Value:
    """`before` and `after` are the shapes up to the last dimension in which they differ."""
    size, result = gcd(before[-1], after[-1]), vector_type(op.result)
    dest, blank = poison(rw, result), poison(rw, inner_type(result, len(after) - 1))
    row = block = blank
    for start in range(0, prod(before), size):
        *taken, offset = delinearize(start, before)
        if offset == 0:
            row = rw.folded(vector.Extract.at(op.source, taken))
        piece = rw.value(vector.ExtractStridedSlice.at(row, [offset], [size]))
        *given, offset = delinearize(start, after)
        offsets = [offset] + [0] * (result.rank - len(after))
        block = rw.value(vector.InsertStridedSlice.at(piece, block if offset else blank, offsets))
        if offset + size == after[-1]:
            dest = rw.folded(vector.Insert.at(block, dest, given))
    return dest


@pattern(vector.ShapeCast)
def lower_scalable_shape_cast(op: vector.ShapeCast, rw: Rewriter) -> None:
    """Where just the last dimension is scalable, moves pieces as long as the shorter rows."""
    source, result = vector_type(op.source), vector_type(op.result)
    if not all(t.scalable[-1:] == (True,) and sum(t.scalable) == 1 for t in (source, result)):
        return
    size = gcd(source.shape[-1], result.shape[-1])
    piece_type = VectorType((size,), source.element_type, (True,))
    row = block = dest = poison(rw, result)
    for start in range(0, source.element_count, size):
        *taken, offset = delinearize(start, source.shape)
        if offset == 0:
            row = extract(rw, op.source, *taken) if taken else op.source
        piece = row
        if size < source.shape[-1]:
            piece = rw.value(vector.ScalableExtract(row, offset, piece_type))
        *given, offset = delinearize(start, result.shape)
        if size < result.shape[-1]:
            if offset == 0:
                block = extract(rw, dest, *given) if given else dest
            piece = block = rw.value(vector.ScalableInsert(piece, block, offset))
        if offset + size == result.shape[-1]:
            dest = insert(rw, piece, dest, *given) if given else piece
    rw.replace(op, dest)


@pattern(vector.Transpose)
def transpose_of_row_or_column(op: vector.Transpose, rw: Rewriter) -> None:
    if op.permutation == (1, 0) and UNIT_DIM in dims_of(op.source.type):
        rw.replace(op, vector.ShapeCast(op.source, op.result.type))


@pattern(vector.Transpose)
def transpose_by_element(op: vector.Transpose, rw: Rewriter) -> None:
    """Trailing dimensions that stay in place move together."""
    if is_scalable(op.source.type):
        return
    count = max((n + 1 for n, axis in enumerate(op.permutation) if axis != n), default=0)
    dest = poison(rw, op.result.type)
    for position in positions(shape_of(op.source.type)[:count]):
        part = rw.folded(vector.Extract.at(op.source, position))
        dest = rw.folded(vector.Insert.at(part, dest, permuted(position, op.permutation[:count])))
    rw.replace(op, dest)


@pattern(vector.Transpose)
def transpose_by_shuffle(op: vector.Transpose, rw: Rewriter) -> None:
    """For a vector that is a matrix but for dimensions of size one."""
    source = vector_type(op.source)
    sizes = [size for size in source.shape if size > 1]
    if len(sizes) == 2 and not op.keeps_order and not is_scalable(source):
        rows, columns = sizes
        flat = rw.value(vector.ShapeCast(op.source, VectorType([prod(sizes)], source.element_type)))
        picks = [row * columns + column for column in range(columns) for row in range(rows)]
        rw.replace(
            op, vector.ShapeCast(vector.Shuffle.of(flat, flat, picks).result, op.result.type)
        )
