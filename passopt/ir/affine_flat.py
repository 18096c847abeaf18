"""Simplifying an affine expression by flattening it to a weighted sum, and building that again.

What is not linear, such as a quotient or a product with a symbol, becomes a *local*: one more
column beside the dimensions and symbols. `x mod c` is `x - c * (x floordiv c)`.
"""

from __future__ import annotations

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
    split_constant,
    sum_of,
    summands,
)
from passopt.ir.affine_maps import AffineMap
from passopt.support.integers import INT64_MAX

Row = dict[int, int]  # each column's weight, unless that is zero

CONSTANT: Final = 1 << 30  # the last column


class _CannotFlatten(Exception):
    """A divisor is not positive, a weight leaves 64 bits, or a local grows too large."""


@final
class Flattener:
    """Flattens expressions over the inputs of a map."""

    def __init__(self, space: AffineMap) -> None:
        self.space = space
        self.columns = space.leaves()
        self.locals: dict[AffineExpr, int] = {}

    def flatten(self, expr: AffineExpr) -> Row | None:
        try:
            return self._row(expr)
        except _CannotFlatten:
            return None

    def expression(self, row: Row) -> AffineExpr:
        return sum_of([self._term(column, row[column]) for column in sorted(row)])

    def grouped_expression(self, row: Row) -> AffineExpr:
        """As `expression`, but with terms such as `d0` and `d0 * s1` side by side."""
        ranked: list[tuple[int, int, int]] = []
        for column in row:
            term = AffineConstant(0) if column == CONSTANT else self.columns[column]
            ranked.append(_rank(term, column))
        return sum_of([self._term(rank[2], row[rank[2]]) for rank in sorted(ranked)])

    def _term(self, column: int, weight: int) -> AffineExpr:
        return AffineConstant(weight) if column == CONSTANT else self.columns[column] * weight

    def _row(self, expr: AffineExpr) -> Row:
        if isinstance(expr, AffineInput):
            return {self.space.index_of(expr): 1}
        if isinstance(expr, AffineConstant):
            return _add({}, {CONSTANT: 1}, expr.value)
        assert isinstance(expr, AffineBinary)
        operator, by = expr.operator, expr.rhs
        lhs = self._row(expr.lhs)
        if operator == ADD:
            return _add(lhs, self._row(by), 1)
        if not isinstance(by, AffineConstant):
            rhs = self._row(by)
            return self._local(combine(operator, self.expression(lhs), self.expression(rhs)))
        if operator == MUL:
            return _add({}, lhs, by.value)
        if by.value <= 0:
            raise _CannotFlatten
        if operator == MOD:
            return _add(lhs, self._quotient(FLOORDIV, lhs, by.value), -by.value)
        return self._quotient(operator, lhs, by.value)

    def _quotient(self, operator: str, row: Row, by: int) -> Row:
        common = gcd(by, *row.values())
        reduced = {column: weight // common for column, weight in row.items()}
        if common == by:
            return reduced
        divisor = AffineConstant(by // common)
        return self._local(combine(operator, self.expression(reduced), divisor))

    def _local(self, expr: AffineExpr) -> Row:
        if expr.size > MAX_REWRITTEN_SIZE:
            raise _CannotFlatten
        if expr not in self.locals:
            self.locals[expr] = len(self.columns)
            self.columns.append(expr)
        return {self.locals[expr]: 1}


def _add(row: Row, other: Row, factor: int) -> Row:
    """Add a multiple of `other` to `row`, in place."""
    for column, weight in other.items():
        total = row.pop(column, 0) + weight * factor
        if abs(total) > INT64_MAX:
            raise _CannotFlatten
        if total:
            row[column] = total
    return row


def _rank(term: AffineExpr, column: int) -> tuple[int, int, int]:
    """mlir-opt's order: by the position of the leading input, with compound terms last."""
    if isinstance(term, AffineInput):
        return term.position, CONSTANT if term.is_symbolic else -CONSTANT, column
    if isinstance(term, AffineBinary):
        lhs, rhs = term.lhs, term.rhs
        if isinstance(lhs, AffineInput) and not isinstance(rhs, AffineBinary):
            if lhs.is_symbolic:
                return lhs.position, CONSTANT, column
            return lhs.position, rhs.position if isinstance(rhs, AffineInput) else -column, column
    return CONSTANT, 0, column


def is_pure_affine(expr: AffineExpr) -> bool:
    """Whether it multiplies and divides by numbers only."""
    if not isinstance(expr, AffineBinary):
        return True
    if expr.operator == ADD:
        return is_pure_affine(expr.lhs) and is_pure_affine(expr.rhs)
    return isinstance(expr.rhs, AffineConstant) and is_pure_affine(expr.lhs)


@cache
def simplify_map(affine_map: AffineMap) -> AffineMap:
    return affine_map.with_results([simplify(result, affine_map) for result in affine_map.results])


def simplify(expr: AffineExpr, space: AffineMap) -> AffineExpr:
    """The usual form of an expression over the inputs of `space`."""
    if not isinstance(expr, AffineBinary) or expr.size > MAX_REWRITTEN_SIZE:
        return expr
    if not is_pure_affine(expr):
        expr = _cancel_symbols(expr, space)
    flattener = Flattener(space)
    row = flattener.flatten(expr)
    if row is None:
        return expr
    simpler = flattener.expression(row)
    if simpler is not expr and not is_pure_affine(expr):
        simpler = flattener.grouped_expression(row)
    return simpler if simpler.size <= MAX_REWRITTEN_SIZE else expr


def _cancel_symbols(expr: AffineExpr, space: AffineMap) -> AffineExpr:
    """`(d0 * s0 + s0) floordiv s0` is `d0 + 1`, and its remainder is zero."""
    if not isinstance(expr, AffineBinary):
        return expr
    operator = expr.operator
    lhs, rhs = _cancel_symbols(expr.lhs, space), _cancel_symbols(expr.rhs, space)
    if operator == MOD and _is_rounded_down(lhs, rhs, space):
        return AffineConstant(0)
    if operator not in (ADD, MUL) and isinstance(rhs, AffineInput) and rhs.is_symbolic:
        quotient = _exact_quotient(lhs, rhs) if operator == MOD else _quotient(operator, lhs, rhs)
        if quotient is not None:
            return AffineConstant(0) if operator == MOD else quotient
    return combine(operator, lhs, rhs)


def _is_rounded_down(expr: AffineExpr, modulus: AffineExpr, space: AffineMap) -> bool:
    """Whether it is `x - x mod modulus`, for some x."""
    terms = summands(expr)
    for position, term in enumerate(terms):
        negated, factor = split_constant(term, MUL) or (term, 1)
        if factor == -1 and isinstance(negated, AffineBinary) and negated.operator == MOD:
            if negated.rhs is modulus:
                rest = sum_of(terms[:position] + terms[position + 1 :])
                if simplify(rest - negated.lhs, space) is AffineConstant(0):
                    return True
    return False


def _exact_quotient(expr: AffineExpr, by: AffineExpr) -> AffineExpr | None:
    if not isinstance(expr, AffineBinary):
        return AffineConstant(1) if expr is by else expr if expr is AffineConstant(0) else None
    lhs, rhs = _exact_quotient(expr.lhs, by), _exact_quotient(expr.rhs, by)
    if expr.operator == MUL:
        return lhs * expr.rhs if lhs is not None else None if rhs is None else expr.lhs * rhs
    if lhs is None or rhs is None or expr.operator not in (ADD, MOD):
        return None
    return combine(expr.operator, lhs, rhs)


def _quotient(rounding: str, expr: AffineExpr, by: AffineExpr) -> AffineExpr | None:
    """Divisions that round alike commute. Two in one sum could carry, so only one may be there."""
    exact = _exact_quotient(expr, by)
    if exact is not None or not isinstance(expr, AffineBinary):
        return exact
    is_negative = isinstance(expr.rhs, AffineConstant) and expr.rhs.value < 0
    if expr.operator == rounding and not is_negative:
        inner = _quotient(rounding, expr.lhs, by)
        return None if inner is None else combine(rounding, inner, expr.rhs)
    if expr.operator != ADD:
        return None
    if _exact_quotient(expr.lhs, by) is None and _exact_quotient(expr.rhs, by) is None:
        return None
    lhs, rhs = _quotient(rounding, expr.lhs, by), _quotient(rounding, expr.rhs, by)
    return None if lhs is None or rhs is None else lhs + rhs
