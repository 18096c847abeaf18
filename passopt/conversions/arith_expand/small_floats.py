"""Conversions to and from bf16, f8E8M0FNU and f4E2M1FN, as integer arithmetic on their bits."""

from collections.abc import Callable
from itertools import pairwise

from passopt.conversions.arith_expand.emitter import Emitter
from passopt.dialects import arith
from passopt.dialects.arith import FastMath, RoundingMode
from passopt.dialects.arith.kernels import float_format, scalar_type
from passopt.ir.core import Value
from passopt.ir.types import FloatType, IntegerType, bf16, f32, i8, i16, i32
from passopt.rewrite.type_converter import Unconvertible

F8E8M0, F4E2M1 = FloatType("f8E8M0FNU"), FloatType("f4E2M1FN")
_I4 = IntegerType(4)
_F32_FRACTION_BITS = 23


def _resized(e: Emitter, value: Value, to: FloatType, fastmath: FastMath | None) -> Value:
    source = scalar_type(value)
    if source is to:
        return value
    kind = arith.ExtF if source.width < to.width else arith.TruncF
    return e.cast(kind, value, to, fastmath=fastmath)


def _from_f32_bits(e: Emitter, bits: Value, op: arith.ExtF, fastmath: FastMath | None) -> Value:
    target = scalar_type(op.result)
    assert isinstance(target, FloatType)
    return _resized(e, e.cast(arith.Bitcast, bits, f32), target, fastmath)


def _require_default_rounding(op: arith.TruncF) -> None:
    if op.rounding is not None:
        raise Unconvertible("only the default rounding mode is expanded")


def extend_bf16(e: Emitter, op: arith.ExtF) -> Value:
    """A bf16 is the high half of an f32."""
    half = e.cast(arith.ExtUI, e.cast(arith.Bitcast, op.input, i16), i32)
    return _from_f32_bits(e, e(arith.ShLI, half, e.constant(i32, 16)), op, None)


def truncate_to_bf16(e: Emitter, op: arith.TruncF) -> Value:
    """Adding just under half a unit, plus the last bit kept, rounds to nearest even.

    A carry out of the fraction raises the exponent, up to infinity, which is right too.
    """
    _require_default_rounding(op)
    is_nan = e.compare_floats("une", op.input, op.input)
    under_half, nan = e.constant(i32, 0x7FFF), e.constant(i16, 0x7FC0)
    sixteen, one = e.constants(i32, 16, 1)
    bits = e.cast(arith.Bitcast, op.input, i32)
    last_kept = e(arith.AndI, e(arith.ShRUI, bits, sixteen), one)
    biased = e(arith.AddI, bits, e(arith.AddI, last_kept, under_half))
    half = e.cast(arith.TruncI, e(arith.ShRUI, biased, sixteen), i16)
    return e.cast(arith.Bitcast, e.select(is_nan, nan, half), bf16)


def extend_f8e8m0(e: Emitter, op: arith.ExtF) -> Value:
    """A scale is the exponent field of an f32. All ones is NaN, and the least is subnormal."""
    bits = e.cast(arith.Bitcast, op.input, i8)
    narrow_nan, nan = e.constant(i8, -1), e.constant(i32, -1)
    shift = e.constant(i32, _F32_FRACTION_BITS)
    power = e(arith.ShLI, e.cast(arith.ExtUI, bits, i32), shift)
    least = e.constant(i32, 1 << (_F32_FRACTION_BITS - 1))
    power = e.select(e.compare("eq", bits, e.constant(i8, 0)), least, power)
    wide = e.select(e.compare("eq", bits, narrow_nan), nan, power)
    return _from_f32_bits(e, wide, op, op.fastmath)


def truncate_to_f8e8m0(e: Emitter, op: arith.TruncF) -> Value:
    """Only the exponent is kept, which is how the scales of MX formats are made."""
    _require_default_rounding(op)
    bits = e.cast(arith.Bitcast, _resized(e, op.input, f32, op.fastmath), i32)
    exponent = e(arith.ShRUI, bits, e.constant(i32, _F32_FRACTION_BITS))
    return e.cast(arith.Bitcast, e.cast(arith.TruncI, exponent, i8), F8E8M0)


def extend_f4e2m1(e: Emitter, op: arith.ExtF) -> Value:
    """An f32 of the same sign, from 0, 0.5 or 2 and the two low bits of the magnitude."""
    bits = e.cast(arith.Bitcast, op.input, _I4)
    zero, one, two, four, seven = e.constants(_I4, 0, 1, 2, 4, 7)
    code = e(arith.AndI, bits, seven)
    shift = e.constant(i32, 20)
    shifted = e(arith.ShLI, code, two)
    low = e.select(e.compare("eq", code, one), zero, shifted)  # 0.5 is subnormal
    low = e(arith.ShLI, e.cast(arith.ExtUI, low, i32), shift)
    nothing, large, small = e.constants(i32, 0, *map(f32.format.from_float, (2.0, 0.5)))
    base = e.select(e.compare("uge", code, four), large, small)
    base = e.select(e.compare("eq", code, zero), nothing, base)
    minus, eight = e.constant(i32, f32.format.sign_bit), e.constant(_I4, 8)
    sign = e.select(e.compare("uge", bits, eight), minus, nothing)
    return _from_f32_bits(e, e(arith.AddI, e(arith.AddI, low, base), sign), op, None)


def truncate_to_f4e2m1(e: Emitter, op: arith.TruncF) -> Value:
    """There are eight magnitudes, so it finds the last midpoint that the operand has passed.

    Large values and NaN saturate.
    """
    if op.rounding is not RoundingMode.to_nearest_even:
        _require_default_rounding(op)
    value = op.input if scalar_type(op.input).width >= 16 else e.cast(arith.ExtF, op.input, f32)
    source, word = float_format(value), IntegerType(scalar_type(value).width)
    bits = e.cast(arith.Bitcast, value, word)
    magnitude = e(arith.AndI, bits, e.constant(word, source.sign_bit - 1))
    code = e.constant(_I4, 0)
    for below, above in pairwise(range(8)):
        midpoint = (F4E2M1.format.to_float(below) + F4E2M1.format.to_float(above)) / 2
        limit = e.constant(word, source.from_float(midpoint))
        has_passed = e.compare("ugt" if above % 2 else "uge", magnitude, limit)  # ties go to even
        code = e.select(has_passed, e.constant(_I4, above), code)
    is_negative = e.compare("ne", bits, magnitude)
    code = e.select(is_negative, e(arith.OrI, code, e.constant(_I4, 8)), code)
    return e.cast(arith.Bitcast, code, F4E2M1)


EXTENSIONS: dict[object, Callable[[Emitter, arith.ExtF], Value]] = {
    bf16: extend_bf16,
    F8E8M0: extend_f8e8m0,
    F4E2M1: extend_f4e2m1,
}
TRUNCATIONS: dict[object, Callable[[Emitter, arith.TruncF], Value]] = {
    bf16: truncate_to_bf16,
    F8E8M0: truncate_to_f8e8m0,
    F4E2M1: truncate_to_f4e2m1,
}
