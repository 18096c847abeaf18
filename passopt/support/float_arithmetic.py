"""Correctly rounded arithmetic in any float format, on bit patterns, with LLVM's choice of NaN.

Each function takes what is fixed by the op first, so `functools.partial` makes a kernel of it.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from struct import Struct
from typing import Final

from passopt.support.arithmetic import EQUAL, GREATER, LESS, UNORDERED, Poison
from passopt.support.floats import (
    FORMATS,
    IEEE,
    NAN_IS_NEGATIVE_ZERO,
    TO_NEAREST_EVEN,
    FloatFormat,
)
from passopt.support.integers import to_signed, to_unsigned

# Up to this precision, rounding first to a double cannot change the result of + - * or /.
_HALF_A_DOUBLE: Final = 25

# For f32 and f64: two numbers as bits and as floats, one likewise, and a bound on what packs.
_NATIVE: Final = {
    FORMATS["f32"]: (Struct("<2I"), Struct("<2f"), Struct("<f"), Struct("<I"), 3e38),
    FORMATS["f64"]: (Struct("<2Q"), Struct("<2d"), Struct("<d"), Struct("<Q"), math.inf),
}


def _natively(
    format: FloatFormat, function: Callable[[float, float], float], a: int, b: int
) -> int:
    """The interpreter's usual case: a finite result in f32 or f64. For any other, -1."""
    native = _NATIVE.get(format)
    if native is not None:
        words, numbers, number, word, bound = native
        x, y = numbers.unpack(words.pack(a, b))
        if -bound < (result := function(x, y)) < bound:
            bits: int = word.unpack(number.pack(result))[0]
            return bits
    return -1


def is_nan(format: FloatFormat, a: int) -> bool:
    return not format.is_finite(a) and not format.is_infinite(a)


def is_zero(format: FloatFormat, a: int) -> bool:
    return format.is_finite(a) and format.magnitude(a)[0] == 0


def quiet(format: FloatFormat, nan: int) -> int:
    return nan | 1 << (format.fraction_bits - 1) if format.specials == IEEE else nan


def exact(format: FloatFormat, a: int) -> tuple[int, int]:
    """(m, e) such that the finite value is m * 2**e."""
    significand, exponent = format.magnitude(a)
    return -significand if format.is_negative(a) else significand, exponent


def rounded(
    format: FloatFormat, m: int, e: int, zero_is_negative: bool, mode: int = TO_NEAREST_EVEN
) -> int:
    """The float for m * 2**e."""
    negative = m < 0 or (m == 0 and zero_is_negative)
    return format.round(negative, abs(m) << max(e, 0), 1 << max(-e, 0), mode)


def _suits_doubles(format: FloatFormat, a: int, b: int) -> bool:
    """Whether Python's floats give the result. They always do if an operand is not finite."""
    is_narrow = format.precision <= _HALF_A_DOUBLE or format.width == 64
    return is_narrow or not (format.is_finite(a) and format.is_finite(b))


def _double(format: FloatFormat, a: int) -> float:
    """The value, or for a wide format one of its class and sign: enough beside a non-finite."""
    if format.width > 64 and format.is_finite(a) and not is_zero(format, a):
        return -1.0 if format.is_negative(a) else 1.0
    return format.to_float(a)


def _from_double(format: FloatFormat, result: float, a: int, b: int) -> int:
    if not math.isnan(result):
        return format.from_float(result)
    if is_nan(format, a):
        return quiet(format, a)
    return quiet(format, b) if is_nan(format, b) else format.nan()


def negate(format: FloatFormat, a: int) -> int:
    if format.specials == NAN_IS_NEGATIVE_ZERO and a & ~format.sign_bit == 0:
        return a
    return a ^ format.sign_bit


def add(format: FloatFormat, a: int, b: int) -> int:
    if (bits := _natively(format, operator.add, a, b)) >= 0:
        return bits
    if _suits_doubles(format, a, b):
        return _from_double(format, _double(format, a) + _double(format, b), a, b)
    (m, e), (n, f) = exact(format, a), exact(format, b)
    low = min(e, f)
    both_negative = format.is_negative(a) and format.is_negative(b)
    return rounded(format, (m << (e - low)) + (n << (f - low)), low, both_negative)


def subtract(format: FloatFormat, a: int, b: int) -> int:
    if (bits := _natively(format, operator.sub, a, b)) >= 0:
        return bits
    if _suits_doubles(format, a, b):
        return _from_double(format, _double(format, a) - _double(format, b), a, b)
    return add(format, a, negate(format, b))


def multiply(format: FloatFormat, a: int, b: int) -> int:
    if (bits := _natively(format, operator.mul, a, b)) >= 0:
        return bits
    if _suits_doubles(format, a, b):
        return _from_double(format, _double(format, a) * _double(format, b), a, b)
    (m, e), (n, f) = exact(format, a), exact(format, b)
    return rounded(format, m * n, e + f, format.is_negative(a) != format.is_negative(b))


def _quotient(x: float, y: float) -> float:
    return x / y if y else x * math.copysign(math.inf, y)


def divide(format: FloatFormat, a: int, b: int) -> int:
    if (bits := _natively(format, _quotient, a, b)) >= 0:
        return bits
    if _suits_doubles(format, a, b) or is_zero(format, b):
        return _from_double(format, _quotient(_double(format, a), _double(format, b)), a, b)
    (m, e), (n, f) = format.magnitude(a), format.magnitude(b)
    negative = format.is_negative(a) != format.is_negative(b)
    return format.round(negative, m << max(e - f, 0), n << max(f - e, 0))


def remainder(format: FloatFormat, a: int, b: int) -> int:
    """As C's `fmod`."""
    if not format.is_finite(a) or is_nan(format, b) or is_zero(format, b):
        return _from_double(format, math.nan, a, b)
    if format.is_infinite(b):
        return a
    (m, e), (n, f) = format.magnitude(a), format.magnitude(b)
    low, negative = min(e, f), format.is_negative(a)
    rest = (m << (e - low)) % (n << (f - low))
    return rounded(format, -rest if negative else rest, low, negative)


def _rank(format: FloatFormat, a: int) -> int:
    """Orders as the values do, with -0.0 just below 0.0."""
    return ~(a & ~format.sign_bit) if format.is_negative(a) else a


def compare(format: FloatFormat, outcomes: int, a: int, b: int) -> int:
    """-1 if the outcome is among `outcomes`, else 0."""
    if is_nan(format, a) or is_nan(format, b):
        outcome = UNORDERED
    elif a == b or (is_zero(format, a) and is_zero(format, b)):
        outcome = EQUAL
    else:
        outcome = LESS if _rank(format, a) < _rank(format, b) else GREATER
    return -1 if outcomes & outcome else 0


def extremum(format: FloatFormat, largest: bool, ignores_nan: bool, a: int, b: int) -> int:
    for operand, other in ((a, b), (b, a)):
        if is_nan(format, operand):
            return other if ignores_nan else quiet(format, operand)
    return b if (_rank(format, a) < _rank(format, b)) == largest else a


def convert(source: FloatFormat, target: FloatFormat, mode: int, a: int) -> int:
    if source.is_finite(a):
        m, e = exact(source, a)
        return rounded(target, m, e, source.is_negative(a), mode)
    if source.is_infinite(a):
        return target.infinity(source.is_negative(a))
    if source.specials != IEEE or target.specials != IEEE:
        return target.nan()
    payload = to_unsigned(a, source.fraction_bits) << target.fraction_bits >> source.fraction_bits
    return target.nan() | payload | (target.sign_bit if source.is_negative(a) else 0)


def from_integer(width: int, format: FloatFormat, unsigned: bool, a: int) -> int:
    return rounded(format, to_unsigned(a, width) if unsigned else a, 0, False)


def to_integer(format: FloatFormat, width: int, unsigned: bool, a: int) -> int:
    """Rounded towards zero. It is poison if that does not fit."""
    if format.is_finite(a):
        m, e = format.magnitude(a)
        whole = (m << e if e >= 0 else m >> -e) * (-1 if format.is_negative(a) else 1)
        if whole == (to_unsigned(whole, width) if unsigned else to_signed(whole, width)):
            return to_signed(whole, width)
    raise Poison
