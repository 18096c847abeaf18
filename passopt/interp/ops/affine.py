"""The affine dialect. A map gives poison if an operand that it uses is poison."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import islice
from math import prod
from typing import Any

from passopt.dialects import affine
from passopt.dialects.affine.indexing import MapApplication
from passopt.dialects.arith.reductions import neutral_element
from passopt.interp.constants import value_of
from passopt.interp.elementwise import passing_poison
from passopt.interp.errors import UndefinedBehaviour
from passopt.interp.ops import access
from passopt.interp.ops.loops import counted, counted_loop, iterations, one_of
from passopt.interp.ops.maps import applied, check_range, map_function, picked_operands
from passopt.interp.ops.numbers import combiner
from passopt.interp.ops.vector_memory import load_block, store_block
from passopt.interp.semantics import Registers, Step, semantics
from passopt.interp.translator import MayBePoison, Translator
from passopt.interp.values import PoisonValue, poison_among, shape_of
from passopt.ir.affine import inputs_of
from passopt.ir.affine_maps import AffineMap
from passopt.ir.core import Operation, Value
from passopt.support.arithmetic import Poison
from passopt.support.integers import to_signed


def _used(map_: AffineMap, operands: Sequence[Value]) -> list[Value | int]:
    """The operands, with zero for those that the map ignores."""
    used, pairs = inputs_of(map_.results), zip(map_.leaves(), operands, strict=True)
    return [operand if leaf in used else 0 for leaf, operand in pairs]


@semantics(MapApplication)
def application(op: MapApplication, t: Translator) -> Step:
    choose = max if isinstance(op, affine.Max) else min
    function, get, result = (
        map_function(t, op.map),
        t.fetch(_used(op.map, op.inputs)),
        t.slot(op.result),
    )

    def step(r: Registers) -> None:
        inputs = get(r)
        r[result] = poison_among(inputs) or choose(function(inputs))

    return step


@semantics(affine.For)
def for_loop(op: affine.For, t: Translator) -> Step:
    lower = applied(t, op.lower_map, op.lower_operands)
    upper, step = applied(t, op.upper_map, op.upper_operands), op.step
    return counted_loop(op, t, lambda r: counted(t, max(lower(r)), min(upper(r)), step))


@semantics(affine.If)
def conditional(op: affine.If, t: Translator) -> Step:
    rows, equalities = applied(t, op.condition.as_map(), op.inputs), op.condition.equalities

    def holds(r: Registers) -> bool:
        pairs = zip(rows(r), equalities, strict=True)
        return all(row == 0 if is_equality else row >= 0 for row, is_equality in pairs)

    return one_of(op, t, [op.else_region, op.then_region], holds)


def _grouped(t: Translator, choose: Any, bound: Any) -> Callable[[Registers], list[int]]:
    map_, groups, operands = bound
    results = applied(t, map_, operands)

    def read(r: Registers) -> list[int]:
        remaining = iter(results(r))
        return [choose(islice(remaining, size)) for size in groups]

    return read


@semantics(affine.Parallel)
def parallel(op: affine.Parallel, t: Translator) -> Step:
    lower, upper = map(_grouped, (t, t), (max, min), op.bounds())
    body, results, steps = t.region(op.body), t.span(op.results), op.steps
    kinds = list(zip(op.reductions, [result.type for result in op.results], strict=True))
    combiners = [combiner(op, t.machine, kind, type_) for kind, type_ in kinds]
    neutrals = [(neutral_element(kind, type_), type_) for kind, type_ in kinds]
    initial = [value_of(each, type_, op) if each else PoisonValue(op) for each, type_ in neutrals]

    def step(r: Registers) -> None:
        totals = initial
        for counters in iterations(t, zip(lower(r), upper(r), steps, strict=True)):
            rows = zip(combiners, totals, body(r, counters), strict=True)
            totals = [combine(total, value) for combine, total, value in rows]
        r[results] = totals

    return step


@semantics(affine.Load)
def load(op: affine.Load, t: Translator) -> Step:
    if (indices := picked_operands(op.map, op.indices)) is not None:
        return access.load(t, op.result, op.memref, indices)
    function = map_function(t, op.map)
    return t.apply(op, lambda memref, inputs: memref.get(function(inputs)), op.memref, op.indices)


@semantics(affine.Store)
def store(op: affine.Store, t: Translator) -> Step:
    if (indices := picked_operands(op.map, op.indices)) is not None:
        return access.store(t, op.value, op.memref, indices)
    function = map_function(t, op.map)

    def write(memref: Any, inputs: Sequence[int], value: Any) -> None:
        memref.set(function(inputs), value)

    return t.apply(op, write, op.memref, op.indices, MayBePoison(op.value))


@semantics(affine.VectorLoad)
def vector_load(op: affine.VectorLoad, t: Translator) -> Step:
    function, shape = map_function(t, op.map), shape_of(op.result)

    def read(memref: Any, inputs: Sequence[int]) -> Any:
        return load_block(t.machine, shape, memref, function(inputs))

    return t.apply(op, read, op.memref, op.indices)


@semantics(affine.VectorStore)
def vector_store(op: affine.VectorStore, t: Translator) -> Step:
    function = map_function(t, op.map)

    def write(memref: Any, inputs: Sequence[int], value: Any) -> None:
        store_block(t.machine, memref, function(inputs), value)

    return t.apply(op, write, op.memref, op.indices, op.value)


@semantics(affine.Prefetch)
def hint(op: Operation, t: Translator) -> None:
    return None


def _check_basis(sizes: Sequence[int]) -> None:
    if min(sizes, default=1) <= 0:
        raise UndefinedBehaviour(f"the basis {list(sizes)} is not positive")


@semantics(affine.DelinearizeIndex)
def delinearize(op: affine.DelinearizeIndex, t: Translator) -> Step:
    """The outermost size, if there is one, is a promise that only a cautious machine checks."""
    basis: list[Any] = op.basis()
    is_bounded = basis[0] is not None and t.machine.is_cautious

    def digits(number: Any, sizes: Sequence[int]) -> list[Any]:
        _check_basis(sizes)
        if t.machine.is_cautious:
            check_range(prod(sizes))
        if isinstance(number, PoisonValue):
            return [number] * len(basis)
        found = []
        for size in reversed(sizes[is_bounded:]):
            number, digit = divmod(number, size)
            found.append(digit)
        if is_bounded and not 0 <= number < sizes[0]:
            return [PoisonValue(op)] * len(basis)
        return [number, *reversed(found)]

    return t.apply(op, digits, MayBePoison(op.linear_index), basis[not is_bounded :], many=True)


@semantics(affine.LinearizeIndex)
def linearize(op: affine.LinearizeIndex, t: Translator) -> Step:
    basis: list[Any] = op.basis()
    count, is_cautious = len(basis), t.machine.is_cautious
    is_bounded = bool(basis) and basis[0] is not None

    def number(*numbers: int) -> int:
        digits, sizes, total = numbers[:count], numbers[count:], 0
        for place, (digit, size) in enumerate(zip(digits, sizes, strict=True)):
            if op.disjoint and (place or is_bounded) and not 0 <= digit < size:
                raise Poison
            total = total * size + digit
        if is_cautious:
            _check_basis(sizes)
            check_range(prod(sizes) * max([1, *map(abs, digits)]))
        return to_signed(total, 64)

    function = passing_poison(op, number)
    get = t.fetch([*op.multi_index, *(1 if size is None else size for size in basis)])
    result = t.slot(op.linear_index)

    def step(r: Registers) -> None:
        r[result] = function(*get(r))

    return step
