"""Structured ops, all through their interface, and softmax."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import chain, repeat
from math import prod
from operator import getitem
from typing import Any

from passopt.dialects import linalg
from passopt.dialects.arith import AtomicKind
from passopt.dialects.linalg.structured import Structured
from passopt.dialects.math.functions import from_libm
from passopt.interp.elementwise import passing_poison
from passopt.interp.errors import UndefinedBehaviour, Unsupported
from passopt.interp.memory import extent
from passopt.interp.ops.loops import charge_for_empty_nest, grid
from passopt.interp.ops.maps import linear_form, map_function
from passopt.interp.ops.numbers import combiner
from passopt.interp.semantics import Registers, Step, semantics
from passopt.interp.translator import Translator
from passopt.interp.values import Array, Strided, check_same_shape, defined, positions
from passopt.ir.affine import AffineInput
from passopt.ir.affine_maps import AffineMap
from passopt.ir.shaped import BaseMemRefType, TensorType, element_type_of
from passopt.ir.types import FloatType
from passopt.support import float_arithmetic


def _walk(start: int, loops: Sequence[int], strides: Sequence[int]) -> Iterator[int]:
    """As `positions`, but one at a time: a nest of loops can be far larger than its operands."""
    if not loops:
        return iter([start])
    size, stride = loops[-1], strides[-1]
    rows = _walk(start, loops[:-1], strides[:-1])
    if stride == 0:
        return chain.from_iterable(repeat(row, size) for row in rows)
    return chain.from_iterable(range(row, row + size * stride, stride) for row in rows)


class _Subscripts:
    """An indexing map, as the positions that the iterations touch in an operand."""

    def __init__(self, t: Translator, map_: AffineMap) -> None:
        self.function = map_function(t, map_)
        self.map = map_
        self.forms: list[Any] = [linear_form(map_, expr) for expr in map_.results]

    def check(self, operand: Strided, loops: Sequence[int]) -> None:
        for expr, size in zip(self.map.results, operand.shape, strict=True):
            if isinstance(expr, AffineInput) and size != loops[expr.position]:
                raise UndefinedBehaviour(
                    f"its operands give loop {expr.position} the sizes {loops[expr.position]} "
                    f"and {size}"
                )

    def places(self, operand: Strided, loops: Sequence[int]) -> Iterator[int]:
        if None in self.forms:
            points = grid([range(size) for size in loops])
            return map(operand.position, map(self.function, points))
        ends = [extent(form[-1], loops, form[:-1]) for form in self.forms]
        operand.position([low for low, _ in ends])
        operand.position([high for _, high in ends])
        *strides, start = (
            sum(
                [form[i] * stride for form, stride in zip(self.forms, operand.strides, strict=True)]
            )
            for i in range(len(loops) + 1)
        )
        return _walk(operand.offset + start, loops, strides)


@semantics(Structured)
def structured(op: Structured, t: Translator) -> Step:
    """The loops run in order, over copies of the destinations that are tensors."""
    if any(map_.symbols for map_ in op.operand_maps()):
        raise Unsupported("its maps have symbols")
    subscripts, sources = [_Subscripts(t, map_) for map_ in op.operand_maps()], op.loop_sources()
    are_shaped = [isinstance(value.type, (TensorType, BaseMemRefType)) for value in op.operands]
    if any(each.forms and not shaped for each, shaped in zip(subscripts, are_shaped, strict=True)):
        raise Unsupported("it loops over a vector")
    body, get, results = t.region(op.regions[0]), t.fetch(op.operands), t.span(op.results)
    first, counters = op.first_destination(), t.slot(op)
    is_counted = bool(op.scalar_body().ops(linalg.Index))

    def step(r: Registers) -> None:
        pairs = zip(get(r), are_shaped, strict=True)
        operands = [
            defined(value) if is_shaped else Array((), [value]) for value, is_shaped in pairs
        ]
        if op.results:
            operands[first:] = [Array(each.shape, each.cells.copy()) for each in operands[first:]]
        loops = [operands[number].shape[axis] for number, axis in sources]
        for each, operand in zip(subscripts, operands, strict=True):
            each.check(operand, loops)
        if 0 not in loops:
            iterate(r, operands, loops)
        else:
            charge_for_empty_nest(t, loops)
        r[results] = operands[first:] if op.results else ()

    def iterate(r: Registers, operands: list[Strided], loops: list[int]) -> None:
        if prod(loops) > t.machine.steps_left:
            t.machine.spend(prod(loops))
        for number, operand in enumerate(operands):
            operand.check_access(writing=number >= first)
        cells = [operand.cells for operand in operands]
        walks = map(_Subscripts.places, subscripts, operands, repeat(loops))
        points = grid([range(size) for size in loops]) if is_counted else repeat(())
        for places, r[counters] in zip(zip(*walks, strict=True), points, strict=False):
            try:
                for number, value in enumerate(body(r, list(map(getitem, cells, places))), first):
                    cells[number][places[number]] = value
            except IndexError:  # the body has freed an operand
                for operand in operands:
                    operand.check_access()
                raise

    return step


@semantics(linalg.Index)
def index(op: linalg.Index, t: Translator) -> Step:
    counters, loop, result = t.slot(op.parent_op), op.dim, t.slot(op.result)

    def step(r: Registers) -> None:
        r[result] = r[counters][loop]

    return step


@semantics(linalg.Softmax)
def softmax(op: linalg.Softmax, t: Translator) -> Step:
    element, axis = element_type_of(op.input.type), op.dimension
    if not isinstance(element, FloatType):
        raise Unsupported("its elements are not floats")
    format = element.format
    larger, add = (
        combiner(op, t.machine, k, element) for k in (AtomicKind.maxnumf, AtomicKind.addf)
    )
    divide = passing_poison(op, lambda a, b: float_arithmetic.divide(format, a, b))
    weigh = passing_poison(
        op, lambda a, top: from_libm("exp", format, float_arithmetic.subtract(format, a, top))
    )

    def run(source: Strided, dest: Any) -> Array:
        check_same_shape(source.shape, dest.shape)
        t.machine.spend(t.machine.reserve(source.shape))
        result = Array(source.shape, list(source.elements()))
        size, stride = result.shape[axis], result.strides[axis]
        starts = [min(n, 1) if i == axis else n for i, n in enumerate(result.shape)]
        for start in positions(0, starts, result.strides):
            row = slice(start, start + size * stride, stride)
            top = reduce(larger, result.cells[row])
            weights = [weigh(value, top) for value in result.cells[row]]
            total = reduce(add, weights)
            result.cells[row] = [divide(weight, total) for weight in weights]
        if not op.results:
            dest.assign(result.cells)
        return result

    return t.apply(op, run)
