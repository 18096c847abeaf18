"""Affine maps as functions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from passopt.interp.errors import UndefinedBehaviour
from passopt.interp.semantics import Registers
from passopt.interp.translator import Translator
from passopt.ir.affine import (
    ADD,
    MUL,
    AffineBinary,
    AffineConstant,
    AffineExpr,
    AffineInput,
    exactly,
)
from passopt.ir.affine_maps import AffineMap
from passopt.ir.core import Value
from passopt.support.integers import to_signed

Evaluator = Callable[[Sequence[int]], Any]

_ROOM = 1 << 62


def linear_form(map_: AffineMap, expr: AffineExpr) -> list[int] | None:
    """A factor for each input of the map and then a constant, if the expression has that form."""
    form, pending = [0] * (map_.inputs + 1), [(expr, 1)]
    while pending:
        part, factor = pending.pop()
        if isinstance(part, AffineConstant):
            form[-1] += factor * part.value
        elif isinstance(part, AffineInput):
            form[map_.index_of(part)] += factor
        elif isinstance(part, AffineBinary) and part.operator == ADD:
            pending += (part.lhs, factor), (part.rhs, factor)
        elif isinstance(part, AffineBinary) and part.operator == MUL:
            if not isinstance(part.rhs, AffineConstant):
                return None
            pending.append((part.lhs, factor * part.rhs.value))
        else:
            return None
    return form


def check_range(number: int) -> int:
    """Affine arithmetic is on true integers, and its lowerings assume that there is room."""
    if not -_ROOM < number < _ROOM:
        raise UndefinedBehaviour("its arithmetic on indices overflows")
    return number


def _exact(map_: AffineMap, expr: AffineExpr, is_cautious: bool) -> Evaluator:
    if isinstance(expr, AffineInput):
        return itemgetter(map_.index_of(expr))
    if isinstance(expr, AffineConstant):
        return lambda inputs: expr.value
    assert isinstance(expr, AffineBinary)
    left, right = (_exact(map_, side, is_cautious) for side in (expr.lhs, expr.rhs))

    def binary(inputs: Sequence[int]) -> int:
        a, b = left(inputs), right(inputs)
        result = exactly(expr.operator, a, b)
        if result is None or (is_cautious and b < 0 and expr.operator not in (ADD, MUL)):
            raise UndefinedBehaviour(f"{expr.operator} by {b}")
        if is_cautious:
            check_range(max(abs(a), abs(b), abs(result)))
        return result

    return binary


def _evaluator(map_: AffineMap, expr: AffineExpr, is_cautious: bool) -> Evaluator:
    if not isinstance(expr, AffineBinary):
        return _exact(map_, expr, is_cautious)
    form = None if is_cautious else linear_form(map_, expr)
    if form is None:
        exact = _exact(map_, expr, is_cautious)
        return lambda inputs: to_signed(exact(inputs), 64)
    terms = [(position, factor) for position, factor in enumerate(form[:-1]) if factor]

    def linear(inputs: Sequence[int]) -> int:
        total = form[-1]
        for position, factor in terms:
            total += inputs[position] * factor
        return to_signed(total, 64)

    return linear


def map_function(t: Translator, map_: AffineMap) -> Callable[[Sequence[int]], list[int]]:
    evaluators = [_evaluator(map_, expr, t.machine.is_cautious) for expr in map_.results]
    return lambda inputs: [evaluate(inputs) for evaluate in evaluators]


def applied(
    t: Translator, map_: AffineMap, operands: Sequence[Value]
) -> Callable[[Registers], list[int]]:
    """A function that reads the operands, and gives the map's results. None may be poison."""
    function, read = map_function(t, map_), t.read(operands)
    return lambda r: function(read(r))


def picked_operands(map_: AffineMap, operands: Sequence[Value]) -> list[Value | int] | None:
    """The map's results, if each is a constant or one of its operands."""
    found: list[Value | int] = []
    for expr in map_.results:
        if isinstance(expr, AffineConstant):
            found.append(expr.value)
        elif isinstance(expr, AffineInput):
            found.append(operands[map_.index_of(expr)])
        else:
            return None
    return found
