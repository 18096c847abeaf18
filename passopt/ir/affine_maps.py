"""Affine maps and integer sets."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import final

from passopt.ir.affine import (
    AffineBinary,
    AffineConstant,
    AffineExpr,
    AffineInput,
    dimension,
    exactly,
    inputs_of,
    may_trap,
    substitute,
    symbol,
)
from passopt.ir.attribute import Attribute, Renderer
from passopt.support.arithmetic import Undefined
from passopt.support.integers import to_signed


def _inputs_text(dimensions: int, symbols: int) -> str:
    text = "(" + ", ".join([f"d{index}" for index in range(dimensions)]) + ")"
    if symbols:
        text += "[" + ", ".join([f"s{index}" for index in range(symbols)]) + "]"
    return text


@final
class AffineMap(Attribute):
    """`affine_map<(d0)[s0] -> (d0 + s0)>`"""

    __match_args__ = ("dimensions", "symbols", "results")
    dimensions: int
    symbols: int
    results: tuple[AffineExpr, ...]

    def __new__(cls, dimensions: int, symbols: int, results: tuple[AffineExpr, ...]) -> AffineMap:
        return super().__new__(cls, dimensions, symbols, results)

    @staticmethod
    def identity(rank: int) -> AffineMap:
        return AffineMap(rank, 0, tuple([dimension(index) for index in range(rank)]))

    @staticmethod
    def constant(value: int) -> AffineMap:
        return AffineMap(0, 0, (AffineConstant(value),))

    @staticmethod
    def of(*results: AffineExpr) -> AffineMap:
        """With as many dimensions and symbols as the results need."""
        counts = [0, 0]
        for leaf in inputs_of(results):
            assert isinstance(leaf, AffineInput)
            counts[leaf.is_symbolic] = max(counts[leaf.is_symbolic], leaf.position + 1)
        return AffineMap(counts[0], counts[1], results)

    @property
    def inputs(self) -> int:
        return self.dimensions + self.symbols

    @property
    def is_identity(self) -> bool:
        return self.results == AffineMap.identity(self.dimensions).results

    @property
    def is_permutation(self) -> bool:
        distinct = {result for result in self.results if isinstance(result, AffineInput)}
        return self.symbols == 0 and len(distinct) == len(self.results) == self.dimensions

    @property
    def is_well_formed(self) -> bool:
        return all(result.is_well_formed for result in self.results)

    @property
    def may_trap(self) -> bool:
        return any(may_trap(result) for result in self.results)

    @property
    def constant_result(self) -> int | None:
        """The number, if the one result is a number."""
        only = self.results[0] if len(self.results) == 1 else None
        return only.value if isinstance(only, AffineConstant) else None

    def leaves(self) -> list[AffineExpr]:
        """The dimensions and then the symbols, which is the order of an op's operands."""
        dimensions = [dimension(position) for position in range(self.dimensions)]
        return dimensions + [symbol(position) for position in range(self.symbols)]

    def index_of(self, leaf: AffineInput) -> int:
        return leaf.position + (self.dimensions if leaf.is_symbolic else 0)

    def with_results(self, results: Iterable[AffineExpr]) -> AffineMap:
        return AffineMap(self.dimensions, self.symbols, tuple(results))

    def substituted(self, inputs: Sequence[AffineExpr], dimensions: int, symbols: int) -> AffineMap:
        """With an expression over new dimensions and symbols in place of each input."""

        def replace(leaf: AffineInput) -> AffineExpr:
            return inputs[self.index_of(leaf)]

        results = [substitute(result, replace) for result in self.results]
        return AffineMap(dimensions, symbols, tuple(results))

    def shifted(self, dimensions: int, symbols: int) -> AffineMap:
        """With this many unused dimensions and symbols before its own."""
        inputs = [dimension(dimensions + position) for position in range(self.dimensions)]
        inputs += [symbol(symbols + position) for position in range(self.symbols)]
        return self.substituted(inputs, dimensions + self.dimensions, symbols + self.symbols)

    def value_of(self, expr: AffineExpr, inputs: Sequence[int | None]) -> int | None:
        """An expression over this map's inputs, in 64 bits. None stands for an unknown number.

        Raises `Undefined` for a division by zero, or a modulus that is not positive.
        """
        if isinstance(expr, AffineInput):
            return inputs[self.index_of(expr)]
        if isinstance(expr, AffineConstant):
            return expr.value
        assert isinstance(expr, AffineBinary)
        lhs = self.value_of(expr.lhs, inputs)
        rhs = None if lhs is None else self.value_of(expr.rhs, inputs)
        if lhs is None or rhs is None:
            return None
        result = exactly(expr.operator, lhs, rhs)
        if result is None:
            raise Undefined(f"{expr.operator} by {rhs}")
        return to_signed(result, 64)

    def body_text(self) -> str:
        """The text inside `affine_map<...>`."""
        results = ", ".join([str(result) for result in self.results])
        return f"{_inputs_text(self.dimensions, self.symbols)} -> ({results})"

    def render(self, out: Renderer) -> str:
        return f"affine_map<{self.body_text()}>"

    def alias(self) -> str | None:
        return "map"


@final
class IntegerSet(Attribute):
    """The points where each constraint is zero (if it is an equality) or at least zero."""

    __match_args__ = ("dimensions", "symbols", "constraints", "equalities")
    dimensions: int
    symbols: int
    constraints: tuple[AffineExpr, ...]
    equalities: tuple[bool, ...]

    def __new__(
        cls,
        dimensions: int,
        symbols: int,
        constraints: tuple[AffineExpr, ...],
        equalities: tuple[bool, ...],
    ) -> IntegerSet:
        return super().__new__(cls, dimensions, symbols, constraints, equalities)

    @property
    def inputs(self) -> int:
        return self.dimensions + self.symbols

    def as_map(self) -> AffineMap:
        return AffineMap(self.dimensions, self.symbols, self.constraints)

    def with_map(self, rows: AffineMap) -> IntegerSet:
        return IntegerSet(rows.dimensions, rows.symbols, rows.results, self.equalities)

    def render(self, out: Renderer) -> str:
        rows = [
            f"{constraint} {'==' if self.equalities[index] else '>='} 0"
            for index, constraint in enumerate(self.constraints)
        ]
        return f"affine_set<{_inputs_text(self.dimensions, self.symbols)} : ({', '.join(rows)})>"

    def alias(self) -> str | None:
        return "set"
