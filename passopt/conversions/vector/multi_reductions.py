"""Lowers `vector.multi_reduction`: to a matrix with one reduced dimension, and then row by row."""

from collections.abc import Sequence
from enum import Enum
from functools import partial
from math import prod

from passopt.conversions.vector.stages import rewrite_in_stages
from passopt.conversions.vector.unrolling import has_rows, zeros
from passopt.dialects import func, vector
from passopt.dialects.vector.building import (
    broadcast,
    combining_op,
    extract,
    fill_rows,
    masked,
    outside_mask,
    select_lanes,
)
from passopt.dialects.vector.shapes import (
    UNIT_DIM,
    Dim,
    dims_of,
    mask_type_of,
    permuted,
    vector_of,
    vector_type,
)
from passopt.ir.core import Value
from passopt.ir.shaped import element_type_of
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, option
from passopt.rewrite.patterns import Pattern, pattern
from passopt.rewrite.rewriter import Rewriter


class Strategy(Enum):
    """Which kind of dimension comes last: rows are combined with each other, or each is reduced."""

    inner_parallel, inner_reduction = range(2)


def _reshaped(rw: Rewriter, value: Value, dims: Sequence[Dim]) -> Value:
    return rw.value(vector.ShapeCast(value, vector_of(dims, element_type_of(value.type))))


def _merged(dims: Sequence[Dim]) -> Dim:
    return prod(size for size, _ in dims), any(scales for _, scales in dims)


def _take_one_step(strategy: Strategy, op: vector.MultiReduction, rw: Rewriter) -> None:
    dims = dims_of(op.source.type)
    reduced = [axis for axis in range(len(dims)) if axis in op.reduction_dims]
    kept = [axis for axis in range(len(dims)) if axis not in reduced]
    groups = (reduced, kept) if strategy is Strategy.inner_parallel else (kept, reduced)
    order, flat = groups[0] + groups[1], [_merged(permuted(dims, each)) for each in groups if each]
    is_matrix = order == [0, 1] and len(reduced) == 1
    if not reduced or not op.kind.suits(element_type_of(op.acc.type)):
        return
    if sum(vector_type(op.source).scalable) > 1 or (is_matrix and not has_rows(op.source)):
        return
    root, mask = outside_mask(op, rw)
    source, acc = op.source, op.acc

    def again(axes: Sequence[int]) -> Value:
        return masked(rw, vector.MultiReduction(op.kind, source, acc, tuple(axes)), mask)

    if is_matrix:
        by_rows = _combine_rows if strategy is Strategy.inner_parallel else _reduce_each_row
        rw.replace(root, by_rows(rw, op, mask))
    elif order != sorted(order):
        mask = mask and rw.value(vector.Transpose.by(mask, order))
        source = rw.value(vector.Transpose.by(source, order))
        rw.replace(root, again([order.index(axis) for axis in reduced]))
    elif len(dims) == 1:
        source = _reshaped(rw, source, [UNIT_DIM, *dims])
        acc = broadcast(rw, acc, vector_of([UNIT_DIM], acc.type))
        mask = mask and broadcast(rw, mask, mask_type_of(vector_type(source)))
        rw.replace(root, extract(rw, again([1]), 0))
    else:
        mask, source = mask and _reshaped(rw, mask, flat), _reshaped(rw, source, flat)
        acc = _reshaped(rw, acc, [_merged(permuted(dims, kept))]) if kept else acc
        total = again([min(reduced[0], 1)])
        rw.replace(root, _reshaped(rw, total, dims_of(op.acc.type)) if kept else total)


def _combine_rows(rw: Rewriter, op: vector.MultiReduction, mask: Value | None) -> Value:
    total = op.acc
    for number in range(vector_type(op.source).shape[0]):
        row, lanes = extract(rw, op.source, number), mask and extract(rw, mask, number)
        total = select_lanes(rw, lanes, rw.folded(combining_op(op.kind, row, total)), total)
    return total


def _reduce_each_row(rw: Rewriter, op: vector.MultiReduction, mask: Value | None) -> Value:
    def row(number: int) -> Value:
        source, acc = extract(rw, op.source, number), extract(rw, op.acc, number)
        reduction = vector.Reduction(op.kind, source, acc, acc.type)
        return masked(rw, reduction, mask and extract(rw, mask, number))

    return fill_rows(rw, zeros(rw, vector_type(op.acc)), row)


def multi_reduction_lowering(strategy: Strategy) -> Pattern:
    step = partial(_take_one_step, strategy)
    return pattern(vector.MultiReduction, name="LowerMultiReduction")(step)


class Lower(
    Pass[func.Func], name="lower-vector-multi-reduction", display_name="LowerVectorMultiReduction"
):
    """Lower vector.multi_reduction to arithmetic on rows, or to vector.reduction."""

    lowering_strategy: Strategy = option(
        "Combine whole rows, or reduce each", default=Strategy.inner_parallel
    )

    def run(self, op: func.Func, analyses: Analyses) -> Preserved:
        return rewrite_in_stages(op, [multi_reduction_lowering(self.lowering_strategy)])
