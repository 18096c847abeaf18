"""The arithmetic of each op, which constant folding and the interpreter share."""

from collections.abc import Callable
from functools import partial
from math import ceil, floor, trunc
from typing import Any

from passopt.dialects import arith, math
from passopt.dialects.arith.kernels import float_format, scalar_type
from passopt.dialects.math import functions
from passopt.dialects.math.libm import libm_name
from passopt.ir.constants import constant_value
from passopt.ir.core import Operation
from passopt.ir.elements import DenseNumbersAttr
from passopt.rewrite.patterns import Rewrites, kernel
from passopt.support.float_arithmetic import is_nan
from passopt.support.floats import FloatFormat

Function = Callable[..., Any]

_IN_A_FORMAT: dict[type, Function] = {
    math.AbsF: functions.absolute,
    math.CopySign: functions.copy_sign,
    math.Ceil: partial(functions.to_whole, ceil),
    math.Floor: partial(functions.to_whole, floor),
    math.Trunc: partial(functions.to_whole, trunc),
    math.Round: partial(functions.to_whole, functions.round_ties_away),
    math.RoundEven: partial(functions.to_whole, round),
    math.Rsqrt: functions.reciprocal_root,
    math.SinCos: functions.sine_and_cosine,
    math.Fma: functions.fused_multiply_add,
    math.ClampF: functions.clamp,
    math.FPowI: functions.float_to_power,
}
_AT_A_WIDTH: dict[type, Function] = {
    math.AbsI: functions.integer_absolute,
    math.CountLeadingZeros: functions.leading_zeros,
    math.CountTrailingZeros: functions.trailing_zeros,
    math.CtPop: functions.ones,
    math.IPowI: functions.integer_power,
}
_CLASSES: dict[type, Callable[[FloatFormat, int], bool]] = {
    math.IsFinite: FloatFormat.is_finite,
    math.IsInf: FloatFormat.is_infinite,
    math.IsNaN: is_nan,
    math.IsNormal: functions.is_normal,
}

_NEVER_FOLDED = (math.Cbrt, math.Rsqrt, math.SinCos, math.Fma, math.ClampF, math.FPowI)
_FOLDED_IN_ANY_FORMAT = (math.AbsF, math.CopySign, math.Ceil, math.Floor, math.RoundEven)


def _is_folded(op: Operation, a: int, *others: int) -> bool:
    """As in mlir-opt: most ops only in f32 and f64, and logarithms and roots only where defined."""
    if isinstance(op, _FOLDED_IN_ANY_FORMAT):
        return True
    format = float_format(op.operands[0])
    if isinstance(op, _NEVER_FOLDED) or format.width not in (32, 64):
        return False
    if isinstance(op, math.Log1p):
        return not format.is_negative(a) or format.to_float(a) >= -1
    needs_positive = isinstance(op, (math.Log, math.Log2, math.Log10, math.Sqrt))
    return not (needs_positive and format.is_negative(a))


@kernel(arith.FloatUnary, arith.FloatBinary, *_IN_A_FORMAT, folds=_is_folded)
def float_function(op: Operation) -> Function:
    function = _IN_A_FORMAT.get(type(op)) or partial(functions.from_libm, libm_name(op) or "")
    return partial(function, float_format(op.operands[0]))


@kernel(*_AT_A_WIDTH)
def integer_function(op: Operation) -> Function:
    return partial(_AT_A_WIDTH[type(op)], scalar_type(op.operands[0]).width)


def _is_uniform(op: math.Classification, a: int) -> bool:
    constant = constant_value(op.input)
    return not isinstance(constant, DenseNumbersAttr) or constant.is_splat  # as in mlir-opt


@kernel(math.Classification, folds=_is_uniform)
def classification(op: math.Classification) -> Function:
    test, format = _CLASSES[type(op)], float_format(op.input)
    return lambda a: -test(format, a)


REWRITES = Rewrites("math", float_function, integer_function, classification)
