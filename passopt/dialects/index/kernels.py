"""The arithmetic of each op, in 64 bits.

The width of an index is not known until lowering, so an op is folded only if a target with 32 bits
would get the low half of the same result.
"""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from passopt.dialects import index
from passopt.dialects.arith import IntegerPredicate
from passopt.dialects.arith.kernels import outcomes, scalar_type
from passopt.ir import types
from passopt.ir.core import Operation
from passopt.rewrite.patterns import kernel
from passopt.support import arithmetic
from passopt.support.integers import to_signed

Function = Callable[..., Any]

WIDE, NARROW = 64, 32

_AT_A_WIDTH: dict[type, Function] = {
    index.Add: arithmetic.add,
    index.Sub: arithmetic.subtract,
    index.Mul: arithmetic.multiply,
    index.DivS: arithmetic.divide_signed,
    index.DivU: arithmetic.divide_unsigned,
    index.CeilDivS: arithmetic.ceil_divide_signed,
    index.CeilDivU: arithmetic.ceil_divide_unsigned,
    index.FloorDivS: arithmetic.floor_divide_signed,
    index.RemS: arithmetic.remainder_signed,
    index.RemU: arithmetic.remainder_unsigned,
    index.Shl: arithmetic.shift_left,
    index.ShrS: arithmetic.shift_right_signed,
    index.ShrU: arithmetic.shift_right_unsigned,
}
_AT_ANY_WIDTH: dict[type, Function] = {
    index.And: operator.and_,
    index.Or: operator.or_,
    index.XOr: operator.xor,
    index.MaxS: max,
    index.MinS: min,
    index.MaxU: arithmetic.max_unsigned,
    index.MinU: arithmetic.min_unsigned,
}


def comparison(predicate: index.Predicate) -> Callable[[int, int], int]:
    holds_for = outcomes(IntegerPredicate[predicate.name])
    return partial(arithmetic.compare, holds_for, predicate.name[0] == "u")


def _function(op: Operation, width: int) -> Function:
    if isinstance(op, index.Cmp):
        return comparison(op.predicate)
    return _AT_ANY_WIDTH.get(type(op)) or partial(_AT_A_WIDTH[type(op)], width, 0)


def widths_agree(op: Operation, a: int, b: int) -> bool:
    try:
        narrow: int = _function(op, NARROW)(to_signed(a, NARROW), to_signed(b, NARROW))
        return narrow == to_signed(_function(op, WIDE)(a, b), NARROW)
    except (arithmetic.Poison, arithmetic.Undefined):
        return False


@kernel(index.Binary, index.Cmp, folds=widths_agree)
def binary(op: Operation) -> Function:
    return _function(op, WIDE)


def _resize(op: index.Cast, source: int) -> Function:
    target = scalar_type(op.result).width
    return partial(arithmetic.resize, source, target, isinstance(op, index.CastU), 0)


def _casts_agree(op: index.Cast, a: int) -> bool:
    if op.result.type is types.index:
        return True
    return bool(_resize(op, WIDE)(a) == _resize(op, NARROW)(to_signed(a, NARROW)))


@kernel(index.Cast, folds=_casts_agree)
def cast(op: index.Cast) -> Function:
    width, resize = scalar_type(op.input).width, _resize(op, scalar_type(op.input).width)
    return lambda a: resize(to_signed(a, width))  # a constant of an unsigned type comes unsigned


@kernel(index.SizeOf, folds=lambda op: False)
def size_of(op: index.SizeOf) -> Function:
    return lambda: WIDE
