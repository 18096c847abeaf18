"""The arithmetic of each op, which constant folding and the interpreter share."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from passopt.dialects import arith
from passopt.dialects.arith import FloatPredicate, IntegerPredicate
from passopt.ir.attributes import normalize
from passopt.ir.core import Operation, Value
from passopt.ir.shaped import element_type_of
from passopt.ir.types import FloatType, ScalarType
from passopt.rewrite.patterns import kernel
from passopt.support import arithmetic, float_arithmetic
from passopt.support.arithmetic import EQUAL, GREATER, LESS, UNORDERED
from passopt.support.floats import TO_NEAREST_EVEN, FloatFormat

Function = Callable[..., Any]


def scalar_type(value: Value) -> ScalarType:
    element = element_type_of(value.type)
    assert isinstance(element, ScalarType)
    return element


def float_format(value: Value) -> FloatFormat:
    element = element_type_of(value.type)
    assert isinstance(element, FloatType)
    return element.format


def _promises(op: Operation) -> int:
    if isinstance(op, (arith.Wrapping, arith.TruncI)):
        return op.flags.value
    return arithmetic.EXACT if isinstance(op, arith.MaybeExact) and op.exact else 0


_AT_A_WIDTH: dict[type, Function] = {
    arith.AddI: arithmetic.add,
    arith.SubI: arithmetic.subtract,
    arith.MulI: arithmetic.multiply,
    arith.ShLI: arithmetic.shift_left,
    arith.ShRSI: arithmetic.shift_right_signed,
    arith.ShRUI: arithmetic.shift_right_unsigned,
    arith.DivSI: arithmetic.divide_signed,
    arith.DivUI: arithmetic.divide_unsigned,
    arith.CeilDivSI: arithmetic.ceil_divide_signed,
    arith.CeilDivUI: arithmetic.ceil_divide_unsigned,
    arith.FloorDivSI: arithmetic.floor_divide_signed,
    arith.RemSI: arithmetic.remainder_signed,
    arith.RemUI: arithmetic.remainder_unsigned,
}
_AT_ANY_WIDTH: dict[type, Function] = {
    arith.AndI: operator.and_,
    arith.OrI: operator.or_,
    arith.XOrI: operator.xor,
    arith.MaxSI: max,
    arith.MinSI: min,
    arith.MaxUI: arithmetic.max_unsigned,
    arith.MinUI: arithmetic.min_unsigned,
}
# The function, and what it takes between the format and the operands.
_IN_A_FORMAT: dict[type, tuple[Any, ...]] = {
    arith.NegF: (float_arithmetic.negate,),
    arith.AddF: (float_arithmetic.add,),
    arith.SubF: (float_arithmetic.subtract,),
    arith.MulF: (float_arithmetic.multiply,),
    arith.DivF: (float_arithmetic.divide,),
    arith.RemF: (float_arithmetic.remainder,),
    arith.MaximumF: (float_arithmetic.extremum, True, False),
    arith.MinimumF: (float_arithmetic.extremum, False, False),
    arith.MaxNumF: (float_arithmetic.extremum, True, True),
    arith.MinNumF: (float_arithmetic.extremum, False, True),
}
_OUTCOMES = {
    "eq": EQUAL,
    "ne": LESS | GREATER,
    "lt": LESS,
    "le": LESS | EQUAL,
    "gt": GREATER,
    "ge": GREATER | EQUAL,
    "ord": LESS | EQUAL | GREATER,
    "true": LESS | EQUAL | GREATER | UNORDERED,
}


def outcomes(predicate: IntegerPredicate | FloatPredicate) -> int:
    """The outcomes of a comparison for which the predicate holds."""
    name = predicate.name
    unordered = isinstance(predicate, FloatPredicate) and name[0] == "u"
    return (_OUTCOMES.get(name) or _OUTCOMES.get(name[1:], 0)) | (UNORDERED if unordered else 0)


@kernel(arith.IntegerBinary)
def integer_binary(op: arith.IntegerBinary) -> Function:
    if type(op) in _AT_ANY_WIDTH:
        return _AT_ANY_WIDTH[type(op)]
    return partial(_AT_A_WIDTH[type(op)], scalar_type(op.result).width, _promises(op))


# mlir-opt leaves shifts and comparisons of poison as they are.
shift = kernel(arith.ShLI, arith.ShRSI, arith.ShRUI, folds_poison=False)(integer_binary.function)


@kernel(arith.AddUIExtended)
def add_with_carry(op: arith.AddUIExtended) -> Function:
    return partial(arithmetic.add_with_carry, scalar_type(op.lhs).width)


@kernel(arith.MulExtended)
def multiply_wide(op: arith.MulExtended) -> Function:
    unsigned = isinstance(op, arith.MulUIExtended)
    return partial(arithmetic.multiply_wide, scalar_type(op.lhs).width, unsigned)


@kernel(*_IN_A_FORMAT)
def float_operation(op: Operation) -> Function:
    function, *fixed = _IN_A_FORMAT[type(op)]
    return partial(function, float_format(op.results[0]), *fixed)


@kernel(arith.CmpI, folds_poison=False)
def compare_integers(op: arith.CmpI) -> Function:
    return partial(arithmetic.compare, outcomes(op.predicate), op.predicate.name[0] == "u")


@kernel(arith.CmpF, folds=lambda op, *_: isinstance(op.lhs.type, FloatType), folds_poison=False)
def compare_floats(op: arith.CmpF) -> Function:
    return partial(float_arithmetic.compare, float_format(op.lhs), outcomes(op.predicate))


@kernel(arith.IntegerResize, arith.IndexConversion)
def resize(op: arith.Cast) -> Function:
    widths = scalar_type(op.input).width, scalar_type(op.result).width
    unsigned = isinstance(op, (arith.ExtUI, arith.IndexCastUI))
    return partial(arithmetic.resize, *widths, unsigned, _promises(op))


@kernel(arith.IntegerToFloat)
def integer_to_float(op: arith.IntegerToFloat) -> Function:
    ends = scalar_type(op.input).width, float_format(op.result)
    return partial(float_arithmetic.from_integer, *ends, isinstance(op, arith.UIToFP))


@kernel(arith.FloatToInteger)
def float_to_integer(op: arith.FloatToInteger) -> Function:
    ends = float_format(op.input), scalar_type(op.result).width
    return partial(float_arithmetic.to_integer, *ends, isinstance(op, arith.FPToUI))


def _is_lossless(op: arith.FloatResize, bits: int) -> bool:
    source, target = float_format(op.input), float_format(op.result)
    there = float_arithmetic.convert(source, target, TO_NEAREST_EVEN, bits)
    return float_arithmetic.convert(target, source, TO_NEAREST_EVEN, there) == bits


@kernel(arith.FloatResize, folds=_is_lossless)
def resize_float(op: arith.FloatResize) -> Function:
    mode = op.rounding.value if isinstance(op, arith.TruncF) and op.rounding else TO_NEAREST_EVEN
    return partial(float_arithmetic.convert, float_format(op.input), float_format(op.result), mode)


@kernel(arith.Bitcast)
def bitcast(op: arith.Bitcast) -> Function:
    target = scalar_type(op.result)
    return lambda number: normalize(number, target)
