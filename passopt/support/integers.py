"""Two's-complement integers of any width, and their literals."""

from typing import Final

from passopt.support.limits import MAX_LITERAL_DIGITS, Malformed

INT64_MIN: Final = -(1 << 63)
INT64_MAX: Final = (1 << 63) - 1

# `int` and `str` can be set to refuse anything longer; `decimal` never does.
_SAFE_DIGITS: Final = 640


def to_unsigned(value: int, width: int) -> int:
    if value >= 0 and value >> width == 0:
        return value
    return value & ((1 << width) - 1)


def to_signed(value: int, width: int) -> int:
    if width == 0:
        return 0
    if -1 <= value >> (width - 1) <= 0:
        return value
    value = to_unsigned(value, width)
    return value - (1 << width) if value >> (width - 1) else value


def fits_int64(value: int) -> bool:
    return -1 <= value >> 63 <= 0


def parse_integer(digits: str) -> int:
    """The value of a decimal or `0x` literal."""
    if len(digits) > MAX_LITERAL_DIGITS:
        raise Malformed(f"number is longer than the limit of {MAX_LITERAL_DIGITS:,} digits")
    if digits.startswith("0x"):
        return int(digits, 16)
    if len(digits) < _SAFE_DIGITS:
        return int(digits)
    from decimal import Decimal

    return int(Decimal(digits))


def integer_text(value: int) -> str:
    if value.bit_length() < 3 * _SAFE_DIGITS:
        return str(value)
    from decimal import Decimal

    return str(Decimal(value))
