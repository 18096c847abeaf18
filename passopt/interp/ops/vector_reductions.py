"""The ops of vector that combine lanes. They take them in row-major order."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce
from itertools import accumulate, repeat
from math import prod
from typing import Any

from passopt.dialects import vector
from passopt.dialects.arith import AtomicKind
from passopt.dialects.arith.kernels import float_format
from passopt.dialects.arith.reductions import neutral_element
from passopt.dialects.math.functions import fused_multiply_add
from passopt.dialects.vector.attributes import CombiningKind
from passopt.dialects.vector.transfer_maps import transfer_axes
from passopt.interp.constants import value_of
from passopt.interp.elementwise import Function, elementwise, passing_poison
from passopt.interp.errors import Unsupported
from passopt.interp.ops.numbers import combiner
from passopt.interp.ops.vector_memory import outer_mask
from passopt.interp.semantics import Step, semantics
from passopt.interp.translator import MayBePoison, Translator
from passopt.interp.values import (
    Array,
    PoisonValue,
    Unspecified,
    dense_strides,
    from_lanes,
    lanes_of,
    positions,
    shape_of,
)
from passopt.ir.attribute import Type
from passopt.ir.core import Operation, Value
from passopt.ir.shaped import element_type_of
from passopt.ir.types import FloatType
from passopt.support.float_arithmetic import convert
from passopt.support.floats import TO_NEAREST_EVEN

_INTEGER_KINDS = {"minui": "minu", "minsi": "mins", "maxui": "maxu", "maxsi": "maxs"}


def _atomic_kind(kind: CombiningKind, element: Type) -> AtomicKind:
    name = kind.name.rstrip("_")
    if name in ("add", "mul", "and", "or", "xor"):
        name += "f" if isinstance(element, FloatType) else "i"
    return AtomicKind[_INTEGER_KINDS.get(name, name)]


def _combiner(op: Operation, t: Translator, kind: CombiningKind) -> Function:
    element = element_type_of(op.results[0].type)
    return combiner(op, t.machine, _atomic_kind(kind, element), element)


def _accumulate(
    combine: Function, totals: list[Any], places: Sequence[int], values: Any, mask: Array | None
) -> list[Any]:
    """Combine each value into the total at its place, unless the mask leaves it out."""
    flags = repeat(-1) if mask is None else mask.cells
    for place, value, flag in zip(places, values, flags, strict=False):
        if flag:
            totals[place] = combine(totals[place], value) if type(flag) is int else flag
    return totals


def _projection(space: Sequence[int], axes: Sequence[int]) -> list[int]:
    """For each point of a space, its position in a vector that runs along these of its axes."""
    along = dict(zip(axes, dense_strides(tuple([space[axis] for axis in axes])), strict=True))
    return positions(0, space, [along.get(axis, 0) for axis in range(len(space))])


@semantics(vector.FMA)
def fma(op: vector.FMA, t: Translator) -> Step:
    return elementwise(op, t, partial(fused_multiply_add, float_format(op.result)))


@semantics(vector.Reduction)
def reduction(op: vector.Reduction, t: Translator) -> Step:
    combine, element = _combiner(op, t, op.kind), op.result.type
    if op.fastmath and t.machine.is_cautious:
        return t.apply(op, lambda source: Unspecified(op), op.source)

    def run(source: Array, start: Any, mask: Array | None) -> Any:
        if mask is None:
            return reduce(combine, source.cells if start is None else [start, *source.cells])
        if start is None:
            start = value_of(neutral_element(_atomic_kind(op.kind, element), element), element, op)
        return _accumulate(combine, [start], [0] * len(source.cells), source.cells, mask)[0]

    return t.apply(op, run, op.source, MayBePoison(op.acc), outer_mask(op))


@semantics(vector.MultiReduction)
def multi_reduction(op: vector.MultiReduction, t: Translator) -> Step:
    combine, shape = _combiner(op, t, op.kind), shape_of(op.source)
    places = _projection(shape, [i for i in range(len(shape)) if i not in op.reduction_dims])

    def run(source: Array, start: Any, mask: Array | None) -> Any:
        totals = _accumulate(combine, list(lanes_of(start)), places, source.cells, mask)
        return from_lanes(op.result.type, totals)

    return t.apply(op, run, op.source, MayBePoison(op.acc), outer_mask(op))


@semantics(vector.Scan)
def scan(op: vector.Scan, t: Translator) -> Step:
    """As MLIR lowers it: an inclusive scan ignores the initial value, and the last row is kept."""
    combine, shape, axis = _combiner(op, t, op.kind), shape_of(op.source), op.reduction_dim
    strides = dense_strides(shape)
    starts = positions(0, [1 if i == axis else n for i, n in enumerate(shape)], strides)

    def run(source: Array, initial: Array) -> list[Array]:
        cells, last = source.cells.copy(), []
        for start, first in zip(starts, initial.cells, strict=True):
            row = slice(start, start + shape[axis] * strides[axis], strides[axis])
            values = cells[row] if op.inclusive else [first, *cells[row][:-1]]
            cells[row] = totals = list(accumulate(values, combine))
            last.append(totals[-1])
        return [Array(shape, cells), Array(initial.shape, last)]

    return t.apply(op, run)


def _widener(op: Operation, source: Value) -> Function:
    """From an operand's elements to the result's. Integers keep their value."""
    old, new = element_type_of(source.type), element_type_of(op.results[0].type)
    if isinstance(old, FloatType) != isinstance(new, FloatType):
        raise Unsupported("it mixes floats and integers")
    if isinstance(old, FloatType) and isinstance(new, FloatType) and old is not new:
        return passing_poison(op, partial(convert, old.format, new.format, TO_NEAREST_EVEN))
    return lambda value: value


@semantics(vector.Contract)
def contract(op: vector.Contract, t: Translator) -> Step:
    combine, multiply = _combiner(op, t, op.kind), _combiner(op, t, CombiningKind.mul)
    extents = op.extents()
    space = [extents[axis][0] for axis in range(len(op.iterator_types))]
    t.machine.admit(size := prod(space))
    axes: list[Any] = [transfer_axes(map_) for map_ in op.indexing_maps]
    left, right, places = (_projection(space, each) for each in axes)
    widen_left, widen_right = _widener(op, op.lhs), _widener(op, op.rhs)

    def run(lhs: Array, rhs: Array, start: Any, mask: Array | None) -> Any:
        t.machine.spend(size)
        xs, ys = list(map(widen_left, lhs.cells)), list(map(widen_right, rhs.cells))
        products = [multiply(xs[i], ys[j]) for i, j in zip(left, right, strict=True)]
        totals = _accumulate(combine, list(lanes_of(start)), places, products, mask)
        return from_lanes(op.result.type, totals)

    return t.apply(op, run, op.lhs, op.rhs, MayBePoison(op.acc), outer_mask(op))


@semantics(vector.OuterProduct)
def outer_product(op: vector.OuterProduct, t: Translator) -> Step:
    combine, multiply = _combiner(op, t, op.kind), _combiner(op, t, CombiningKind.mul)
    element, shape = element_type_of(op.result.type), shape_of(op.result)
    fused = None
    if op.kind is CombiningKind.add and isinstance(element, FloatType):
        fused = passing_poison(op, partial(fused_multiply_add, element.format))

    def update(total: Any, pair: tuple[Any, Any]) -> Any:
        if op.acc is None:
            return multiply(*pair)
        return fused(*pair, total) if fused else combine(total, multiply(*pair))

    def run(lhs: Array, rhs: Any, start: Array | None, mask: Array | None) -> Array:
        pairs = [(x, y) for x in lhs.cells for y in lanes_of(rhs)]
        totals = [PoisonValue(op)] * len(pairs) if start is None else start.cells.copy()
        return Array(shape, _accumulate(update, totals, range(len(pairs)), pairs, mask))

    return t.apply(op, run, op.lhs, MayBePoison(op.rhs), op.acc, outer_mask(op))
