"""Lowers ops on vectors of several dimensions to the same ops on their rows."""

from collections.abc import Callable, Sequence

from passopt.dialects import vector
from passopt.dialects.vector.building import broadcast, extract, fill_rows, insert, poison
from passopt.dialects.vector.shapes import dims_of, inner_type, positions, shape_of, vector_type
from passopt.ir.attribute import Type
from passopt.ir.core import Operation, Value
from passopt.ir.shaped import VectorType
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter


def has_rows(value: Value) -> bool:
    """Whether it has several dimensions, and a known number of rows."""
    type_ = vector_type(value)
    return type_.rank > 1 and not type_.scalable[0]


def zeros(rw: Rewriter, type_: VectorType) -> Value:
    return rw.constant(0, type_)


def _unroll_to_flat(
    op: Operation, rw: Rewriter, make: Callable[[Sequence[Value], Type], Operation]
) -> None:
    """Indexes all the leading dimensions at once, up to the first that is scalable."""
    type_ = vector_type(op.results[0])
    count = (*type_.scalable[:-1], True).index(True)
    if count == 0:
        return
    results = [poison(rw, type_) if isinstance(op, vector.BitCast) else zeros(rw, type_)] * len(
        op.results
    )
    for position in positions(type_.shape[:count]):
        rows = [extract(rw, operand, *position) for operand in op.operands]
        made = rw.insert(make(rows, inner_type(type_, count)))
        results = [insert(rw, row, results[row.index], *position) for row in made.results]
    rw.replace(op, results)


@pattern(vector.BitCast)
def unroll_bitcast(op: vector.BitCast, rw: Rewriter) -> None:
    _unroll_to_flat(op, rw, lambda rows, type_: vector.BitCast(rows[0], type_))


@pattern(vector.Interleave)
def unroll_interleave(op: vector.Interleave, rw: Rewriter) -> None:
    _unroll_to_flat(op, rw, lambda rows, _: vector.Interleave(*rows))


@pattern(vector.Deinterleave)
def unroll_deinterleave(op: vector.Deinterleave, rw: Rewriter) -> None:
    _unroll_to_flat(op, rw, lambda rows, _: vector.Deinterleave(*rows))


@pattern(vector.FMA)
def unroll_fma(op: vector.FMA, rw: Rewriter) -> None:
    def row(number: int) -> Value:
        return rw.value(vector.FMA(*[extract(rw, operand, number) for operand in op.operands]))

    if has_rows(op.result):
        rw.replace(op, fill_rows(rw, zeros(rw, vector_type(op.result)), row))


@pattern(vector.Gather)
def unroll_gather(op: vector.Gather, rw: Rewriter) -> None:
    def row(number: int) -> Value:
        indices, mask, pass_thru = (extract(rw, operand, number) for operand in op.operands[-3:])
        return rw.value(
            vector.Gather(
                op.base, op.offsets, indices, mask, pass_thru, pass_thru.type, op.alignment
            )
        )

    if has_rows(op.result) and op.masking_op is None:
        rw.replace(op, fill_rows(rw, poison(rw, op.result.type), row))


@pattern(vector.FromElements)
def unroll_from_elements(op: vector.FromElements, rw: Rewriter) -> None:
    type_ = vector_type(op.dest)

    def row(number: int) -> Value:
        size = len(op.operands) // type_.shape[0]
        elements = op.operands[number * size : (number + 1) * size]
        return rw.value(vector.FromElements(elements, inner_type(type_)))

    if has_rows(op.dest):
        rw.replace(op, fill_rows(rw, poison(rw, type_), row))


@pattern(vector.ToElements)
def unroll_to_elements(op: vector.ToElements, rw: Rewriter) -> None:
    if has_rows(op.source):
        rows = [extract(rw, op.source, number) for number in range(shape_of(op.source.type)[0])]
        rw.replace(op, [e for row in rows for e in rw.insert(vector.ToElements(row)).elements])


@pattern(vector.Broadcast)
def lower_broadcast(op: vector.Broadcast, rw: Rewriter) -> None:
    """Until only scalars are broadcast."""
    source, result = op.source, vector_type(op.result)
    if not isinstance(source.type, VectorType):
        return
    if result.rank == 1:
        rw.replace(op, broadcast(rw, extract(rw, source, *[0] * source.type.rank), result))
    elif not has_rows(op.result):
        return
    elif source.type.rank < result.rank:
        row = broadcast(rw, source, inner_type(result))
        rw.replace(op, fill_rows(rw, poison(rw, result), lambda _: row))
    else:
        start, repeats = poison(rw, result), dims_of(source.type)[0] != dims_of(result)[0]

        def stretched(number: int) -> Value:
            return broadcast(rw, extract(rw, source, number), inner_type(result))

        shared = stretched(0) if repeats else None
        rw.replace(op, fill_rows(rw, start, lambda number: shared or stretched(number)))


@pattern(vector.ExtractStridedSlice)
def lower_extract_slice(op: vector.ExtractStridedSlice, rw: Rewriter) -> None:
    offsets, sizes = op.offsets, op.sizes

    def row(number: int) -> Value:
        whole = extract(rw, op.source, offsets[0] + number)
        return rw.value(vector.ExtractStridedSlice.at(whole, offsets[1:], sizes[1:]))

    type_ = vector_type(op.result)
    if len(offsets) == 1 and True not in type_.scalable:
        wanted = range(offsets[0], offsets[0] + sizes[0])
        rw.replace(op, vector.Shuffle.of(op.source, op.source, wanted))
    elif has_rows(op.result):
        rw.replace(op, fill_rows(rw, zeros(rw, type_), row))


@pattern(vector.InsertStridedSlice)
def lower_insert_slice(op: vector.InsertStridedSlice, rw: Rewriter) -> None:
    part, dest, offsets = vector_type(op.value), op.dest, op.offsets
    added = len(offsets) - part.rank
    if added:
        block = extract(rw, dest, *offsets[:added])
        block = rw.value(vector.InsertStridedSlice.at(op.value, block, offsets[added:]))
        rw.replace(op, insert(rw, block, dest, *offsets[:added]))
    elif has_rows(op.value):
        for number in range(part.shape[0]):
            row, whole = extract(rw, op.value, number), extract(rw, dest, offsets[0] + number)
            whole = rw.value(vector.InsertStridedSlice.at(row, whole, offsets[1:]))
            dest = insert(rw, whole, dest, offsets[0] + number)
        rw.replace(op, dest)
    elif not part.scalable[0]:
        (size,), (total,), (offset,) = part.shape, shape_of(dest.type), offsets
        padded = vector.Shuffle.of(op.value, op.value, [n * (n < size) for n in range(total)])
        picks = [n - offset if 0 <= n - offset < size else total + n for n in range(total)]
        rw.replace(op, vector.Shuffle.of(padded.result, dest, picks))
