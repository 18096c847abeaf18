"""Seeded inputs for the semantic check."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random
from typing import Any, NamedTuple

from passopt.interp.machine import Machine
from passopt.interp.memory import HEAP
from passopt.interp.values import Array
from passopt.ir.attribute import Type
from passopt.ir.attributes import DYNAMIC, FloatAttr, IntegerAttr, normalize
from passopt.ir.constants import scalar_of, value_of_constant
from passopt.ir.core import Operation
from passopt.ir.definition import CONSTANT_LIKE
from passopt.ir.shaped import BaseMemRefType, ShapedType
from passopt.ir.types import ComplexType, FloatType, ScalarType
from passopt.support.float_arithmetic import negate
from passopt.support.floats import TOWARD_ZERO, FloatFormat
from passopt.support.integers import to_signed

_DISTINCT_ELEMENTS = 48  # an array draws on so many, which keeps a large one cheap
_LARGEST_AXIS = 32  # that a dynamic one may borrow from the function's types

# Gentle inputs are valid as sizes and indices, and get past a function's guards. Edges and the
# function's own constants find the case that a rewrite forgot, so each argument goes through those
# in turn, in an order of its own. Each input has one of these moods.
GENTLE, EDGES, MIXED = "gentle", "edges", "mixed"
_MOODS = (GENTLE, EDGES, MIXED, EDGES)


class Opaque(NamedTuple):
    """A value of a type that is not built in. It can only be passed along."""

    number: int

    def __str__(self) -> str:
        return f"opaque#{self.number}"


class Hints:
    """The numbers that a function mentions, near which its behaviour is likely to change."""

    def __init__(self, function: Operation) -> None:
        integers: dict[int, None] = {}
        floats: dict[float, None] = {}
        sizes: dict[int, None] = {}
        types: dict[Type, None] = {}
        for op in function.walk():
            types.update({value.type: None for value in op.operands})
            if op.definition.flags & CONSTANT_LIKE:
                constant = scalar_of(value_of_constant(op))
                if isinstance(constant, IntegerAttr):
                    integers[constant.value] = None
                elif isinstance(constant, FloatAttr):
                    floats[constant.value] = None
        for type_ in types:
            if isinstance(type_, ShapedType):
                sizes.update({size: None for size in type_.shape if 0 < size <= _LARGEST_AXIS})
        self.integers, self.floats, self.sizes = list(integers), list(floats), list(sizes)
        self.integer_edges = cache(self._integer_edges)
        self.float_edges = cache(self._float_edges)

    def _integer_edges(self, width: int) -> list[int]:
        numbers = [*_integer_edges(width), *self.integers]
        return list(dict.fromkeys([to_signed(number, width) for number in numbers]))

    def _float_edges(self, format: FloatFormat) -> list[int]:
        own = [format.from_float(number) for number in self.floats if not format.is_scale]
        return list(dict.fromkeys([*_float_edges(format), *own]))


@cache
def _integer_edges(width: int) -> list[int]:
    top = 1 << max(width - 1, 0)
    return [0, 1, -1, 2, -2, -top, top - 1, 1 - top, top >> 1, width - 1, width, 1 << width // 2]


@cache
def _float_edges(format: FloatFormat) -> list[int]:
    usual = [format.from_float(number) for number in (0.0, 1.0, 0.5, 2.5, 0.1, math.inf)]
    largest = format.round(False, 1 << 20_000, 1, TOWARD_ZERO)
    positive = [*usual, largest, 1]
    signed = [] if format.is_scale else [negate(format, bits) for bits in positive]
    return [*positive, *signed, format.nan()]


@lru_cache(maxsize=4096)
def _order(seed: str, position: int, count: int) -> list[int]:
    return Random(f"{seed} order {position}").sample(range(count), count)


class Source:
    """The values of one numbered input: its arguments, and whatever the outside hands it later."""

    def __init__(self, seed: str, number: int, hints: Hints) -> None:
        self._random = random = Random(f"{seed} {number}")
        self._seed, self._turn, self._drawn = seed, number // 2, 0
        self._mood = _MOODS[number % len(_MOODS)]
        self._hints = hints
        is_borrowed = bool(hints.sizes) and random.random() < 0.5
        self._size = random.choice(hints.sizes if is_borrowed else [1, 2, 3, 4, 4, 5, 8])
        self._has_one_size = number < 2 or random.random() < 0.7
        self.gap = random.choice([0, 0, 1, 3]) if number else 0  # in layouts that allow one

    def arguments(self, types: Sequence[Type], machine: Machine, may_alias: bool) -> list[Any]:
        """Memrefs are arrays until `place` puts them in a machine. Some may be the same one."""
        is_aliased = may_alias and self._mood == MIXED and self._random.random() < 0.3
        memrefs: dict[Type, Any] = {}
        values = []
        for type_ in types:
            value = self.value(type_, machine)
            is_shared = is_aliased and isinstance(type_, BaseMemRefType)
            values.append(memrefs.setdefault(type_, value) if is_shared else value)
        return values

    def value(self, type_: Type, machine: Machine) -> Any:
        if isinstance(type_, FloatType):
            return self._float(type_.format)
        if isinstance(type_, ScalarType):
            return normalize(self._integer(type_.width), type_)
        if isinstance(type_, ComplexType):
            return tuple([self.value(type_.element_type, machine) for _ in range(2)])
        if isinstance(type_, ShapedType):
            promised = type_.shape if type_.has_rank else [DYNAMIC] * self._random.choice([1, 2, 2])
            shape = [self._axis() if size == DYNAMIC else size for size in promised]
            return Array(shape, self.elements(type_.element_type, machine.reserve(shape), machine))
        return Opaque(self._random.getrandbits(16))

    def elements(self, element: Type, count: int, machine: Machine) -> list[Any]:
        pool = [self.value(element, machine) for _ in range(min(count, _DISTINCT_ELEMENTS))]
        return pool + self._random.choices(pool, k=count - len(pool)) if pool else pool

    def _axis(self) -> int:
        return self._size if self._has_one_size else self._random.choice([*range(6), self._size])

    def _style(self) -> float:
        """Below one is gentle, then come an edge, a hint, and anything at all."""
        if self._mood == GENTLE:
            return 0
        return self._random.uniform(0, 4)

    def _in_turn(self, edges: list[int]) -> int:
        self._drawn += 1
        return edges[_order(self._seed, self._drawn, len(edges))[self._turn % len(edges)]]

    def _integer(self, width: int) -> int:
        if self._mood == EDGES:
            return self._in_turn(self._hints.integer_edges(width))
        random, style = self._random, self._style()
        if style < 1:
            return random.choice([0, 0, 1, 1, 2, self._size, random.randrange(self._size)])
        if style < 2:
            return random.choice(_integer_edges(width))
        if style < 3 and self._hints.integers:
            return random.choice(self._hints.integers) + random.choice([-1, 0, 0, 1])
        return random.choice([1, -1]) * random.getrandbits(random.choice([4, 8, width]))

    def _float(self, format: FloatFormat) -> int:
        if self._mood == EDGES:
            return self._in_turn(self._hints.float_edges(format))
        random, style = self._random, self._style()
        if style < 1:
            number = random.randint(-20, 40) / 4
        elif style < 2:
            return random.choice(_float_edges(format))
        elif style < 3 and self._hints.floats:
            number = random.choice(self._hints.floats)
        else:
            number = random.gauss(0, 10 ** random.choice([0, 1, 3, 9]))
        return format.from_float(abs(number) if format.is_scale else number)


def place(
    values: Sequence[Any], types: Sequence[Type], machine: Machine, origin: Operation, gap: int
) -> list[Any]:
    """The values, with memory of their own for those that stand for memrefs."""
    memrefs: dict[int, Any] = {}
    for value, type_ in zip(values, types, strict=True):
        if isinstance(type_, BaseMemRefType) and id(value) not in memrefs:
            memrefs[id(value)] = machine.allocate_as(origin, HEAP, type_, value.shape, gap)
            memrefs[id(value)].assign(value.cells)
    return [memrefs.get(id(value), value) for value in values]
