"""Affine maps and integer sets."""

from __future__ import annotations

from typing import final

from passopt.ir.affine import AffineConstant, AffineExpr, AffineInput, dimension
from passopt.ir.attribute import Attribute, Renderer


def _inputs_text(dimensions: int, symbols: int) -> str:
    text = "(" + ", ".join([f"d{index}" for index in range(dimensions)]) + ")"
    if symbols:
        text += "[" + ", ".join([f"s{index}" for index in range(symbols)]) + "]"
    return text


@final
class AffineMap(Attribute):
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

    def render(self, out: Renderer) -> str:
        rows = [
            f"{constraint} {'==' if self.equalities[index] else '>='} 0"
            for index, constraint in enumerate(self.constraints)
        ]
        return f"affine_set<{_inputs_text(self.dimensions, self.symbols)} : ({', '.join(rows)})>"

    def alias(self) -> str | None:
        return "set"
