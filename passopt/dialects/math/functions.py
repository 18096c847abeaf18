"""Mathematical functions of integers, and of floats as their bits. None raises for a float.

Each takes what is fixed by the op first, so `functools.partial` makes a kernel of it.
"""

import ctypes
import math
import os
from collections.abc import Callable
from fractions import Fraction
from functools import cache

from passopt.support import float_arithmetic
from passopt.support.arithmetic import Undefined
from passopt.support.float_arithmetic import exact, is_nan, quiet, rounded
from passopt.support.floats import FORMATS, TO_NEAREST_EVEN, FloatFormat
from passopt.support.integers import to_signed, to_unsigned

_SINGLE, _DOUBLE = FORMATS["f32"], FORMATS["f64"]


@cache
def _c_function(name: str, arity: int, is_single: bool) -> Callable[..., float]:
    """From the C library under Python, whose `math` has no f32, and raises where C does not."""
    function = ctypes.CDLL("ucrtbase" if os.name == "nt" else None)[name + "f" * is_single]
    function.restype = kind = ctypes.c_float if is_single else ctypes.c_double
    function.argtypes = [kind] * arity
    return function


def from_libm(name: str, format: FloatFormat, *operands: int) -> int:
    """Narrow formats go through f32, as compiled code does, and wide ones through f64."""
    native = _SINGLE if format.width <= _SINGLE.width else _DOUBLE
    arguments = [native.to_float(_convert(format, native, operand)) for operand in operands]
    result = _c_function(name, len(operands), native is _SINGLE)(*arguments)
    if math.isnan(result):  # keep its sign and payload
        bits = ctypes.c_uint64.from_buffer(ctypes.c_double(result)).value
        return _convert(_DOUBLE, format, bits)
    return format.from_float(result)


def _convert(source: FloatFormat, target: FloatFormat, a: int) -> int:
    return a if source is target else float_arithmetic.convert(source, target, TO_NEAREST_EVEN, a)


def reciprocal_root(format: FloatFormat, a: int) -> int:
    return float_arithmetic.divide(format, format.from_float(1.0), from_libm("sqrt", format, a))


def sine_and_cosine(format: FloatFormat, a: int) -> tuple[int, int]:
    return from_libm("sin", format, a), from_libm("cos", format, a)


def copy_sign(format: FloatFormat, a: int, b: int) -> int:
    differ = format.is_negative(a) != format.is_negative(b)
    return float_arithmetic.negate(format, a) if differ else a


def absolute(format: FloatFormat, a: int) -> int:
    return copy_sign(format, a, 0)


def to_whole(rounding: Callable[[Fraction], int], format: FloatFormat, a: int) -> int:
    if not format.is_finite(a):
        return quiet(format, a) if is_nan(format, a) else a
    m, e = exact(format, a)
    if e >= 0:
        return a
    return rounded(format, rounding(Fraction(m, 1 << -e)), 0, format.is_negative(a))


def round_ties_away(number: Fraction) -> int:
    return math.trunc(number + Fraction(1 if number > 0 else -1, 2))


def fused_multiply_add(format: FloatFormat, a: int, b: int, c: int) -> int:
    if not format.is_finite(a) or not format.is_finite(b):
        return float_arithmetic.add(format, float_arithmetic.multiply(format, a, b), c)
    if not format.is_finite(c):
        return quiet(format, c) if is_nan(format, c) else c
    (m, e), (n, f), (addend, g) = exact(format, a), exact(format, b), exact(format, c)
    low = min(e + f, g)
    both_negative = format.is_negative(a) != format.is_negative(b) and format.is_negative(c)
    return rounded(format, (m * n << (e + f - low)) + (addend << (g - low)), low, both_negative)


def clamp(format: FloatFormat, a: int, low: int, high: int) -> int:
    at_most = float_arithmetic.extremum(format, False, False, a, high)
    return float_arithmetic.extremum(format, True, False, at_most, low)


def float_to_power(format: FloatFormat, a: int, power: int) -> int:
    """By repeated squaring, with the roundings of LLVM's `powi`."""
    result = one = format.from_float(1.0)
    for bit in reversed(f"{abs(power):b}"):
        if bit == "1":
            result = float_arithmetic.multiply(format, result, a)
        a = float_arithmetic.multiply(format, a, a)
    return float_arithmetic.divide(format, one, result) if power < 0 else result


def is_normal(format: FloatFormat, a: int) -> bool:
    return format.is_finite(a) and format.magnitude(a)[0] >> format.fraction_bits != 0


def integer_power(width: int, a: int, power: int) -> int:
    if power < 0 and a == 0:
        raise Undefined("zero to a negative power")
    if power < 0 and abs(a) != 1:
        return 0
    return to_signed(pow(a, abs(power), 1 << width), width)


def integer_absolute(width: int, a: int) -> int:
    return to_signed(abs(a), width)


def leading_zeros(width: int, a: int) -> int:
    return to_signed(width - to_unsigned(a, width).bit_length(), width)


def trailing_zeros(width: int, a: int) -> int:
    return to_signed((a & -a).bit_length() - 1 if a else width, width)


def ones(width: int, a: int) -> int:
    return to_signed(to_unsigned(a, width).bit_count(), width)
