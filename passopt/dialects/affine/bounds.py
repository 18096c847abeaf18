"""Simplifying maps by what is known of the counters of affine loops: their ranges and steps."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import gcd
from typing import Final, final

from passopt.ir.affine import (
    ADD,
    FLOORDIV,
    MAX_REWRITTEN_SIZE,
    MOD,
    MUL,
    AffineBinary,
    AffineConstant,
    AffineExpr,
    AffineInput,
    combine,
    evaluate,
)
from passopt.ir.affine_flat import CONSTANT, Flattener
from passopt.ir.affine_maps import AffineMap
from passopt.ir.attributes import IntegerAttr
from passopt.ir.constants import constant_int
from passopt.ir.core import BlockArgument, Operation, Value
from passopt.support.arithmetic import remainder_signed
from passopt.support.integers import INT64_MAX

# A value's least and greatest numbers, a number that divides all, and a counter's upper bound.
Range = tuple[int | None, int | None, int, int | None]

_ANYTHING: Final[Range] = (None, None, 1, None)


def range_of(value: Value) -> Range:
    if isinstance(value, BlockArgument):
        loop = value.owner.parent_op
        is_counter = value.index == 0 and loop is not None and loop.definition.name == "affine.for"
        return _counter_range(loop) if is_counter and loop is not None else _ANYTHING
    number = constant_int(value)
    return number, number, 1, None


def _counter_range(loop: Operation) -> Range:
    lower, upper = loop.get_attribute("lowerBoundMap"), loop.get_attribute("upperBoundMap")
    step = loop.get_attribute("step")
    assert isinstance(lower, AffineMap) and isinstance(upper, AffineMap)
    assert isinstance(step, IntegerAttr)
    return _range_between(lower, upper, step.value)


@cache
def _range_between(lower: AffineMap, upper: AffineMap, step: int) -> Range:
    first, stop = lower.constant_result, upper.constant_result
    last = None if stop is None else stop - 1
    if first is not None and last is not None and step > 0:
        last -= remainder_signed(128, 0, last - first, step)
    return first, last, gcd(step, *[result.divisor for result in lower.results]) or 1, stop


def simplify_divisions(affine_map: AffineMap, operands: Sequence[Value]) -> AffineMap:
    """With `%i` in 0 to 32, `%i floordiv 32` is 0, and `%i mod 32` is `%i`."""
    if not operands or not _divides(affine_map):
        return affine_map
    return _simplify_divisions(affine_map, tuple([range_of(value) for value in operands]))


@cache
def _divides(affine_map: AffineMap) -> bool:
    return any(
        result.size <= MAX_REWRITTEN_SIZE and result.divides for result in affine_map.results
    )


@cache
def _simplify_divisions(affine_map: AffineMap, ranges: tuple[Range, ...]) -> AffineMap:
    bounds = _Bounds(affine_map, ranges)
    return affine_map.with_results([bounds.simplify(result) for result in affine_map.results])


def drop_beaten_results(
    affine_map: AffineMap, operands: Sequence[Value], largest: bool
) -> AffineMap:
    """Without the results that need never be taken as the largest, or the smallest."""
    if not operands:
        return affine_map
    return _drop_beaten(affine_map, tuple([range_of(value) for value in operands]), largest)


@cache
def _drop_beaten(affine_map: AffineMap, ranges: tuple[Range, ...], largest: bool) -> AffineMap:
    bounds = _Bounds(affine_map, ranges)
    results = list(affine_map.results)
    worst = [bounds.extreme(result, not largest) for result in results]
    best = [bounds.extreme(result, largest) for result in results]
    kept = list(range(len(results)))
    # The last goes first, so that of equal results the first stays.
    for position in reversed(range(len(results))):
        own = best[position]
        if own is None:
            continue
        if own == worst[position]:
            results[position] = AffineConstant(own)
        for other in kept:
            rival = worst[other]
            if other != position and rival is not None:
                if rival >= own if largest else rival <= own:
                    kept.remove(position)
                    break
    return affine_map.with_results([results[position] for position in kept])


@final
class _Bounds:
    def __init__(self, space: AffineMap, ranges: tuple[Range, ...]) -> None:
        self.space = space
        self.ranges = ranges

    def extreme(self, expr: AffineExpr, upper: bool) -> int | None:
        """A number that the expression is never above, or never below."""
        if not isinstance(expr, AffineBinary) or expr.operator in (ADD, MUL):
            return self._linear_extreme(expr, upper)
        by = expr.rhs
        if not isinstance(by, AffineConstant) or by.value < 1:
            return None
        if expr.operator != MOD:
            bound = self.extreme(expr.lhs, upper)
            return None if bound is None else evaluate(expr.operator, bound, by.value)
        low, high = self.extreme(expr.lhs, False), self.extreme(expr.lhs, True)
        if low is not None and high is not None and low // by.value == high // by.value:
            return (high if upper else low) % by.value
        return by.value - 1 if upper else 0

    def _linear_extreme(self, expr: AffineExpr, upper: bool) -> int | None:
        flattener = Flattener(self.space)
        row = flattener.flatten(expr) if expr.size <= MAX_REWRITTEN_SIZE else None
        if row is None or flattener.locals:
            return None
        total = 0
        for column, weight in row.items():
            low, high = (1, 1) if column == CONSTANT else self.ranges[column][:2]
            bound = high if upper == (weight > 0) else low
            if bound is None:
                return None
            total += weight * bound
        return total if abs(total) <= INT64_MAX else None

    def simplify(self, expr: AffineExpr) -> AffineExpr:
        if not isinstance(expr, AffineBinary) or expr.size > MAX_REWRITTEN_SIZE:
            return expr
        expr = combine(expr.operator, self.simplify(expr.lhs), self.simplify(expr.rhs))
        if isinstance(expr, AffineBinary) and expr.operator not in (ADD, MUL):
            by = expr.rhs
            if isinstance(by, AffineConstant) and by.value > 0:
                simpler = self._within_range(expr.operator, expr.lhs, by.value)
                return simpler or self._by_multiples(expr.operator, expr.lhs, by.value) or expr
        return expr

    def _within_range(self, operator: str, dividend: AffineExpr, by: int) -> AffineExpr | None:
        low, high = self.extreme(dividend, False), self.extreme(dividend, True)
        if low is None or high is None:
            return None
        if operator == MOD:
            return dividend if 0 <= low < by and high < by else None
        quotient = evaluate(operator, low, by)
        is_fixed = quotient is not None and quotient == evaluate(operator, high, by)
        return AffineConstant(quotient or 0) if is_fixed else None

    def _by_multiples(self, operator: str, dividend: AffineExpr, by: int) -> AffineExpr | None:
        """A multiple of some number, plus a rest that is less than it, divides part by part."""
        if isinstance(dividend, AffineBinary) and dividend.operator == ADD:
            for multiple, rest in ((dividend.lhs, dividend.rhs), (dividend.rhs, dividend.lhs)):
                unit = self._divisor(multiple)
                if self._is_below(rest, unit):
                    if operator == FLOORDIV and by % unit == 0:
                        return multiple // by
                    return rest % by if operator == MOD and unit % by == 0 else None
        if operator == MOD:
            return AffineConstant(0) if self._divisor(dividend) % by == 0 else None
        return AffineConstant(0) if operator == FLOORDIV and self._is_below(dividend, by) else None

    def _divisor(self, expr: AffineExpr) -> int:
        if isinstance(expr, AffineInput):
            return self.ranges[self.space.index_of(expr)][2]
        return expr.divisor

    def _is_below(self, expr: AffineExpr, limit: int) -> bool:
        if not isinstance(expr, AffineInput):
            return isinstance(expr, AffineConstant) and 0 <= expr.value < limit
        first, _, _, stop = self.ranges[self.space.index_of(expr)]
        return first is not None and stop is not None and first >= 0 and max(stop, 1) <= limit
