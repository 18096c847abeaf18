"""Binary floating-point formats. A value is its bit pattern, so nothing passes through a double."""

from __future__ import annotations

import math
from struct import Struct
from typing import Final, final

from passopt.support.integers import integer_text, parse_integer

# How a format spends its largest codes.
IEEE: Final = 0  # infinities and many NaNs
NAN_IS_ALL_ONES: Final = 1  # no infinity
NAN_IS_NEGATIVE_ZERO: Final = 2  # no infinity
FINITE: Final = 3

# Rounding modes, numbered as in the arith dialect.
TO_NEAREST_EVEN: Final = 0
DOWNWARD: Final = 1
UPWARD: Final = 2
TOWARD_ZERO: Final = 3
TO_NEAREST_AWAY: Final = 4

# No format reaches this power of ten, so a literal beyond it need not be computed.
_EXPONENT_CUTOFF: Final = 5_000

_SINGLE: Final = Struct("<f")
_DOUBLE: Final = Struct("<d")
_SAFE_SINGLE: Final = 3e38  # packing a float that overflows is an error


@final
class FloatFormat:
    """A sign, then a *code*: the exponent and fraction fields, which order as the magnitudes do."""

    def __init__(self, exponent_bits: int, fraction_bits: int, bias: int, specials: int) -> None:
        self.fraction_bits = fraction_bits
        self.precision = fraction_bits + 1
        self.specials = specials
        # The scale format f8E8M0FNU has powers of two only: no sign, zero or subnormals.
        self.is_scale = fraction_bits == 0
        # x87's f80 stores the leading bit that the others imply.
        self.stores_leading_bit = fraction_bits == 63
        self.min_exponent = -bias if self.is_scale else 1 - bias
        code_bits = exponent_bits + fraction_bits
        self.width = code_bits + int(not self.is_scale) + int(self.stores_leading_bit)
        # A scale's literal may still have a sign, which MLIR keeps outside its bits.
        self.sign_bit = 1 << (code_bits + int(self.stores_leading_bit))
        reserved = 1 << fraction_bits if specials == IEEE else int(specials == NAN_IS_ALL_ONES)
        self.max_code = (1 << code_bits) - 1 - reserved

    def is_negative(self, bits: int) -> bool:
        return bits & self.sign_bit != 0

    def is_finite(self, bits: int) -> bool:
        if self.specials == NAN_IS_NEGATIVE_ZERO:
            return bits != self.sign_bit
        return self._code(bits) <= self.max_code

    def is_infinite(self, bits: int) -> bool:
        return self.specials == IEEE and self._code(bits) == self.max_code + 1

    def nan(self) -> int:
        """A quiet NaN, or the largest value of a format that has none."""
        if self.specials == IEEE:
            return self._bits(False, self.max_code + 1 + (1 << (self.fraction_bits - 1)))
        return self.infinity(False)

    def infinity(self, negative: bool) -> int:
        """What overflow gives: an infinity, else NaN, else the largest value."""
        if self.specials == NAN_IS_NEGATIVE_ZERO:
            return self.sign_bit
        return self._bits(negative, self.max_code + int(self.specials != FINITE))

    def magnitude(self, bits: int) -> tuple[int, int]:
        """(m, e) such that the finite value's magnitude is m * 2**e."""
        code = self._code(bits)
        if self.is_scale:
            return 1, code + self.min_exponent
        steps = max((code >> self.fraction_bits) - 1, 0)
        return code - (steps << self.fraction_bits), self.min_exponent + steps - self.fraction_bits

    def round(
        self, negative: bool, numerator: int, denominator: int, mode: int = TO_NEAREST_EVEN
    ) -> int:
        """The value for a ratio of magnitudes."""
        if numerator == 0:
            return self._bits(negative and not self.is_scale, 0)
        exponent = numerator.bit_length() - denominator.bit_length()
        if numerator << max(-exponent, 0) < denominator << max(exponent, 0):
            exponent -= 1
        exponent = max(exponent, self.min_exponent)
        shift = self.fraction_bits - exponent
        divisor = denominator << max(-shift, 0)
        significand, rest = divmod(numerator << max(shift, 0), divisor)
        truncates = mode == TOWARD_ZERO or mode == (UPWARD if negative else DOWNWARD)
        if mode == TO_NEAREST_EVEN or mode == TO_NEAREST_AWAY:
            significand += int(2 * rest + (1 if mode else significand & 1) > divisor)
        elif rest and not truncates:
            significand += 1
        code = ((exponent - self.min_exponent) << self.fraction_bits) + significand
        if self.is_scale:
            negative, code = negative and code > 0, max(code - 1, 0)
        if code > self.max_code and not truncates:
            return self.infinity(negative)
        return self._bits(negative, min(code, self.max_code))

    def from_float(self, value: float) -> int:
        if math.isnan(value):
            return self.nan()
        negative = math.copysign(1.0, value) < 0
        if math.isinf(value):
            return self.infinity(negative)
        if self.width == 64:
            return int.from_bytes(_DOUBLE.pack(value), "little")
        if self.width == 32 and abs(value) < _SAFE_SINGLE:
            return int.from_bytes(_SINGLE.pack(value), "little")
        numerator, denominator = abs(value).as_integer_ratio()
        return self.round(negative, numerator, denominator)

    def to_float(self, bits: int) -> float:
        """The nearest Python float; exact for every format but f80 and f128."""
        if self.width == 64 or self.width == 32:
            layout = _DOUBLE if self.width == 64 else _SINGLE
            value: float = layout.unpack(bits.to_bytes(self.width >> 3, "little"))[0]
            return value
        sign = -1.0 if self.is_negative(bits) else 1.0
        if not self.is_finite(bits):
            return sign * math.inf if self.is_infinite(bits) else math.nan
        significand, exponent = self.magnitude(bits)
        try:
            return sign * math.ldexp(float(significand), exponent)
        except OverflowError:
            return sign * math.inf

    def from_decimal(self, negative: bool, literal: str) -> int:
        """Round an unsigned literal such as `1.5e-3`, once."""
        mantissa, _, power = literal.lower().partition("e")
        whole, _, fraction = mantissa.partition(".")
        digits = parse_integer(whole + fraction)
        exponent = parse_integer(power.lstrip("+-") or "0") * (-1 if "-" in power else 1)
        exponent -= len(fraction)
        exponent = max(min(exponent, _EXPONENT_CUTOFF), -_EXPONENT_CUTOFF - len(mantissa))
        scale: int = 10 ** abs(exponent)
        if exponent < 0:
            return self.round(negative, digits, scale)
        return self.round(negative, digits * scale, 1)

    def text(self, bits: int) -> str:
        """MLIR's spelling: six digits if they are exact, else all of them, else the bits in hex."""
        if self.is_finite(bits):
            negative = self.is_negative(bits)
            sign = "-" if negative else ""
            significand, exponent = self.magnitude(bits)
            digits, power = _leading_digits(significand, exponent, 6)
            short = f"{digits[0]}.{digits[1:].ljust(6, '0')}e{power + len(digits) - 1:+03d}"
            if self.from_decimal(negative, short) == bits:
                return sign + short
            count = 2 + self.precision * 59 // 196
            digits, power = _leading_digits(significand, exponent, count)
            full = _natural_text(digits, power, count)
            if "." in full and self.from_decimal(negative, full) == bits:
                return sign + full
        return f"0x{bits:X}"

    def _code(self, bits: int) -> int:
        code = bits & ~self.sign_bit
        if self.stores_leading_bit:
            return (code >> 64 << 63) | (code & ((1 << 63) - 1))
        return code

    def _bits(self, negative: bool, code: int) -> int:
        if self.stores_leading_bit:
            exponent = code >> 63
            code = (exponent << 64) | (int(exponent != 0) << 63) | (code & ((1 << 63) - 1))
        if negative and (code != 0 or self.specials != NAN_IS_NEGATIVE_ZERO):
            return code | self.sign_bit
        return code


def _leading_digits(significand: int, exponent: int, count: int) -> tuple[str, int]:
    """(d, p) such that d * 10**p is near significand * 2**exponent, with at most `count` digits.

    LLVM cuts the number down by an estimate from its bit length before it rounds, which can lose
    the deciding digit. Output has to match, so this is not always the correctly rounded result.
    """
    if significand == 0:
        return "0", 0
    zeros = (significand & -significand).bit_length() - 1
    significand, exponent = significand >> zeros, exponent + zeros
    power = min(exponent, 0)
    number: int = significand << exponent if exponent >= 0 else significand * 5**-exponent
    cut = max(number.bit_length() - (count * 196 + 58) // 59, 0) * 59 // 196
    digits = integer_text(number // 10**cut)
    power += cut
    if len(digits) > count:
        power += len(digits) - count
        digits = str(int(digits[:count]) + int(digits[count] >= "5"))
    kept = digits.rstrip("0")
    return kept, power + len(digits) - len(kept)


def _natural_text(digits: str, power: int, count: int) -> str:
    """Positional notation if it needs at most three padding zeros, else scientific."""
    whole = len(digits) + power
    if power > 3 or (power >= 0 and whole > count) or whole < -2:
        return f"{digits[0]}.{digits[1:] or '0'}E{whole - 1:+d}"
    if power >= 0:
        return digits + "0" * power
    if whole > 0:
        return f"{digits[:whole]}.{digits[whole:]}"
    return "0." + "0" * -whole + digits


FORMATS: Final = {
    "f4E2M1FN": FloatFormat(2, 1, 1, FINITE),
    "f6E2M3FN": FloatFormat(2, 3, 1, FINITE),
    "f6E3M2FN": FloatFormat(3, 2, 3, FINITE),
    "f8E3M4": FloatFormat(3, 4, 3, IEEE),
    "f8E4M3": FloatFormat(4, 3, 7, IEEE),
    "f8E4M3FN": FloatFormat(4, 3, 7, NAN_IS_ALL_ONES),
    "f8E4M3FNUZ": FloatFormat(4, 3, 8, NAN_IS_NEGATIVE_ZERO),
    "f8E4M3B11FNUZ": FloatFormat(4, 3, 11, NAN_IS_NEGATIVE_ZERO),
    "f8E5M2": FloatFormat(5, 2, 15, IEEE),
    "f8E5M2FNUZ": FloatFormat(5, 2, 16, NAN_IS_NEGATIVE_ZERO),
    "f8E8M0FNU": FloatFormat(8, 0, 127, NAN_IS_ALL_ONES),
    "bf16": FloatFormat(8, 7, 127, IEEE),
    "f16": FloatFormat(5, 10, 15, IEEE),
    "tf32": FloatFormat(8, 10, 127, IEEE),
    "f32": FloatFormat(8, 23, 127, IEEE),
    "f64": FloatFormat(11, 52, 1023, IEEE),
    "f80": FloatFormat(15, 63, 16383, IEEE),
    "f128": FloatFormat(15, 112, 16383, IEEE),
}
