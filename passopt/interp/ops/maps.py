"""Affine maps as functions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from passopt.interp.semantics import Registers
from passopt.interp.translator import Translator
from passopt.ir.affine import ADD, MUL, AffineBinary, AffineConstant, AffineExpr, AffineInput
from passopt.ir.affine_maps import AffineMap
from passopt.ir.core import Value
from passopt.support.integers import to_signed

Evaluator = Callable[[Sequence[int]], Any]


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


def _evaluator(map_: AffineMap, expr: AffineExpr) -> Evaluator:
    if isinstance(expr, AffineInput):
        return itemgetter(map_.index_of(expr))
    form = linear_form(map_, expr)
    if form is None:
        return lambda inputs: map_.value_of(expr, inputs)
    terms = [(position, factor) for position, factor in enumerate(form[:-1]) if factor]

    def linear(inputs: Sequence[int]) -> int:
        total = form[-1]
        for position, factor in terms:
            total += inputs[position] * factor
        return to_signed(total, 64)

    return linear


def map_function(map_: AffineMap) -> Callable[[Sequence[int]], list[int]]:
    evaluators = [_evaluator(map_, expr) for expr in map_.results]
    return lambda inputs: [evaluate(inputs) for evaluate in evaluators]


def applied(
    t: Translator, map_: AffineMap, operands: Sequence[Value]
) -> Callable[[Registers], list[int]]:
    """A function that reads the operands, and gives the map's results. None may be poison."""
    function, read = map_function(map_), t.read(operands)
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
