"""Lowers contractions and outer products to multiplications, reductions and fused adds."""

from __future__ import annotations

from typing import NamedTuple

from passopt.conversions.vector.unrolling import has_rows, zeros
from passopt.dialects import arith, vector
from passopt.dialects.vector.attributes import CombiningKind, IteratorKind
from passopt.dialects.vector.building import (
    broadcast,
    combining_op,
    extract,
    fill_rows,
    insert,
    masked,
    outside_mask,
    select_lanes,
)
from passopt.dialects.vector.contraction import axes_of
from passopt.dialects.vector.shapes import (
    UNIT_DIM,
    dims_of,
    is_scalable,
    positions,
    shape_of,
    vector_of,
    vector_type,
)
from passopt.dialects.vector.transfer_maps import transfer_map
from passopt.ir.core import Value
from passopt.ir.shaped import VectorType, element_type_of
from passopt.ir.types import FloatType
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter

_ADD, _MUL = CombiningKind.add, CombiningKind.mul


def _multiply_into(
    rw: Rewriter, kind: CombiningKind, lhs: Value, rhs: Value, acc: Value | None, mask: Value | None
) -> Value:
    if acc is None:
        return rw.value(combining_op(_MUL, lhs, rhs))
    if kind is _ADD and isinstance(acc.type, VectorType) and _is_float(acc):
        total = rw.value(vector.FMA(lhs, rhs, acc))
    else:
        total = rw.folded(combining_op(kind, rw.value(combining_op(_MUL, lhs, rhs)), acc))
    return select_lanes(rw, mask, total, acc)


def _is_float(value: Value) -> bool:
    return isinstance(element_type_of(value.type), FloatType)


@pattern(vector.OuterProduct)
def lower_outer_product(op: vector.OuterProduct, rw: Rewriter) -> None:
    type_, acc = vector_type(op.result), op.acc
    if type_.rank == 2 and not has_rows(op.result):
        return
    root, mask = outside_mask(op, rw)

    def row(number: int) -> Value:
        factor = broadcast(rw, extract(rw, op.lhs, number), op.rhs.type)
        parts = [value and extract(rw, value, number) for value in (acc, mask)]
        return _multiply_into(rw, op.kind, factor, op.rhs, *parts)

    if type_.rank == 2:
        rw.replace(root, fill_rows(rw, zeros(rw, type_), row))
    else:
        factor = broadcast(rw, op.rhs, op.lhs.type)
        rw.replace(root, _multiply_into(rw, op.kind, op.lhs, factor, acc, mask))


class Operand(NamedTuple):
    """A value, and the iterator that indexes each of its dimensions."""

    value: Value
    axes: list[int]

    def ordered(self, rw: Rewriter, axes: list[int]) -> Value:
        """Transposed so that its dimensions come in the order that they have in `axes`."""
        order = [self.axes.index(axis) for axis in axes if axis in self.axes]
        if order == sorted(order):
            return self.value
        return rw.value(vector.Transpose.by(self.value, order))

    def at(self, rw: Rewriter, axis: int, number: int) -> Value:
        """With one iterator fixed."""
        if axis not in self.axes:
            return self.value
        return _slice_at(rw, self.value, self.axes.index(axis), number)


def operands_of(op: vector.Contract) -> list[Operand]:
    return [Operand(v, axes_of(m)) for v, m in zip(op.operands, op.indexing_maps, strict=True)]


def _reduced(op: vector.Contract) -> list[int]:
    return [n for n, kind in enumerate(op.iterator_types) if kind is IteratorKind.reduction]


def _is_sum_of_one_type(op: vector.Contract) -> bool:
    return op.kind is _ADD and element_type_of(op.lhs.type) is element_type_of(op.acc.type)


def matrix_factors(op: vector.Contract) -> tuple[Operand, Operand, int] | None:
    """For a product of a matrix and a matrix or a vector: its factors, and the summed iterator.

    The first factor is the one that has the result's leading dimension.
    """
    (lhs, rhs, acc), reduced = operands_of(op), _reduced(op)
    if len(reduced) != 1 or len(acc.axes) + 1 != len(op.iterator_types) or len(acc.axes) > 2:
        return None
    first, second = (lhs, rhs) if set(acc.axes[:1]) <= set(lhs.axes) else (rhs, lhs)
    if acc.axes and {*first.axes} == {*reduced, acc.axes[0]}:
        if {*second.axes} == {*reduced, *acc.axes[1:]}:
            return first, second, reduced[0]
    return None


@pattern(vector.Contract)
def contract_to_dot_products(op: vector.Contract, rw: Rewriter) -> None:
    factors = matrix_factors(op)
    if factors is None or op.masking_op is not None or not _is_sum_of_one_type(op):
        return
    (first, second, summed), type_ = factors, vector_type(op.result)
    if (
        summed != type_.rank
        or is_scalable(type_)
        or (summed == 2 and 0 not in operands_of(op)[0].axes)
    ):
        return
    rows, columns = (factor.ordered(rw, [0, 1, 2]) for factor in (first, second))
    result, known = zeros(rw, type_), dict[int, Value]()
    for i in range(type_.shape[0]):
        row = extract(rw, rows, i)
        for j in positions(type_.shape[1:]):
            if i == 0 and j:
                known[j[0]] = extract(rw, columns, *j)
            product = rw.value(combining_op(_MUL, row, known[j[0]] if j else columns))
            total = rw.value(vector.Reduction(_ADD, product, None, type_.element_type))
            result = insert(rw, total, result, i, *j)
    rw.replace(op, combining_op(_ADD, result, op.acc))


@pattern(vector.Contract)
def contract_to_outer_products(op: vector.Contract, rw: Rewriter) -> None:
    factors = matrix_factors(op)
    if factors is None or op.extents()[factors[2]][1]:
        return
    (first, second, summed), (lhs, _, acc) = factors, operands_of(op)
    if summed not in (0, len(acc.axes)) or (
        len(acc.axes) == 2 and (summed != 2 or 0 not in lhs.axes)
    ):
        return
    root, mask = outside_mask(op, rw)
    order, total = [summed, *acc.axes], op.acc
    sides = [factor.ordered(rw, order) for factor in (first, second)]
    mask = mask and Operand(mask, sorted(order)).ordered(rw, order)
    for number in range(op.extents()[summed][0]):
        parts = [extract(rw, side, number) for side in sides]
        left, right = (_widened(rw, part, op.acc) for part in parts)
        lanes = mask and extract(rw, mask, number)
        total = masked(rw, vector.OuterProduct(left, right, total, total.type, op.kind), lanes)
    rw.replace(root, total)


def _widened(rw: Rewriter, value: Value, like: Value) -> Value:
    element = element_type_of(like.type)
    if element_type_of(value.type) is element:
        return value
    type_ = value.type.with_element_type(element) if isinstance(value.type, VectorType) else element
    return rw.value(arith.ExtF(value, type_) if _is_float(like) else arith.ExtSI(value, type_))


@pattern(vector.Contract)
def contract_to_elementwise(op: vector.Contract, rw: Rewriter) -> None:
    """Where each sum has one term."""
    extents, reduced, (*factors, acc) = op.extents(), _reduced(op), operands_of(op)
    if op.masking_op or not _is_sum_of_one_type(op) or any(extents[n] != UNIT_DIM for n in reduced):
        return
    if len(reduced) + len(acc.axes) != len(extents):
        return
    added = [[axis for axis in acc.axes if axis not in factor.axes] for factor in factors]
    spread = []
    for (value, axes), new in zip(factors, added, strict=True):
        type_ = vector_of([extents[axis] for axis in new + axes], element_type_of(value.type))
        spread.append(Operand(broadcast(rw, value, type_), new + axes))
    summed = [[axis for axis in factor.axes if axis in reduced] for factor in factors]
    values = [each.ordered(rw, axes + acc.axes) for each, axes in zip(spread, summed, strict=True)]
    lhs, rhs = (extract(rw, v, *[0] * len(axes)) for v, axes in zip(values, summed, strict=True))
    rw.replace(op, _multiply_into(rw, _ADD, lhs, rhs, op.acc, None))


def _slice_at(rw: Rewriter, value: Value, depth: int, number: int) -> Value:
    """The vector at one index of dimension `depth`."""
    if depth == 0:
        return extract(rw, value, number)
    dims = dims_of(value.type)
    blank = zeros(rw, vector_of(dims[:depth] + dims[depth + 1 :], element_type_of(value.type)))
    return fill_rows(
        rw, blank, lambda row: _slice_at(rw, extract(rw, value, row), depth - 1, number)
    )


def _with_slice(rw: Rewriter, part: Value, whole: Value, depth: int, number: int) -> Value:
    if depth == 0:
        return insert(rw, part, whole, number)
    for row in range(shape_of(whole.type)[0]):
        old, new = extract(rw, whole, row), extract(rw, part, row)
        whole = insert(rw, _with_slice(rw, new, old, depth - 1, number), whole, row)
    return whole


def _next_iterator(op: vector.Contract) -> int:
    """A batch iterator, then one of a single factor, and last a summed one."""
    (lhs, rhs, _), reduced = operands_of(op), _reduced(op)
    shared = sorted(set(lhs.axes) & set(rhs.axes))
    batch = [axis for axis in shared if axis not in reduced]
    return (batch + [axis for axis in lhs.axes + rhs.axes if axis not in shared] + shared)[0]


@pattern(vector.Contract)
def unroll_contract(op: vector.Contract, rw: Rewriter) -> None:
    """Removes one iterator."""
    (lhs, rhs, acc), axis, count = operands_of(op), _next_iterator(op), len(op.iterator_types)
    extents = op.extents()
    size, is_kept = extents[axis][0], axis in acc.axes
    is_summed = not acc.axes and axis in lhs.axes and axis in rhs.axes
    if not _is_sum_of_one_type(op) or not (is_kept or is_summed or size == 1):
        return
    if count > 1 and any(
        True in vector_type(each.value).scalable[: each.axes.index(axis) + 1]
        for each in (lhs, rhs, acc)
        if axis in each.axes
    ):
        return
    root, mask = outside_mask(op, rw)
    if count == 1:
        product = rw.value(combining_op(_MUL, op.lhs, op.rhs))
        rw.replace(root, masked(rw, vector.Reduction(_ADD, product, op.acc, op.acc.type), mask))
        return
    maps = tuple(
        transfer_map(count - 1, [n - (n > axis) for n in each.axes if n != axis])
        for each in (lhs, rhs, acc)
    )
    iterators = op.iterator_types[:axis] + op.iterator_types[axis + 1 :]
    total = zeros(rw, vector_type(op.result)) if is_kept else op.acc
    for number in range(size):
        left, right = lhs.at(rw, axis, number), rhs.at(rw, axis, number)
        start = acc.at(rw, axis, number) if is_kept else total
        lanes = mask and _slice_at(rw, mask, axis, number)
        part = masked(rw, vector.Contract(left, right, start, maps, iterators, start.type), lanes)
        total = _with_slice(rw, part, total, acc.axes.index(axis), number) if is_kept else part
    rw.replace(root, total)
