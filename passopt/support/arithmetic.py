"""Integer arithmetic at any width, for constant folding and for the interpreter.

Numbers go in and come out signed, so `true` is -1. Each function takes what is fixed by the op
first, so `functools.partial` makes a kernel of it.
"""

from __future__ import annotations

from typing import Final

from passopt.support.integers import to_signed, to_unsigned

# Promises that an op may make. If it breaks one, its result is poison.
NO_SIGNED_WRAP: Final = 1
NO_UNSIGNED_WRAP: Final = 2
EXACT: Final = 1


class Poison(Exception):
    """The result is poison. A fold may use the `refinement` in its place, if there is one."""

    def __init__(self, refinement: object = None) -> None:
        super().__init__()
        self.refinement = refinement


class Undefined(Exception):
    """The op has undefined behaviour on these operands. The message says why."""


def wraps(width: int, signed: int, unsigned: int) -> int:
    """The promises that a result breaks, given its exact value under each reading."""
    broken = 0 if to_signed(signed, width) == signed else NO_SIGNED_WRAP
    return broken | (0 if to_unsigned(unsigned, width) == unsigned else NO_UNSIGNED_WRAP)


def _wrap(width: int, promises: int, signed: int, unsigned: int) -> int:
    if promises & wraps(width, signed, unsigned):
        raise Poison(to_signed(signed, width))
    return to_signed(signed, width)


def add(width: int, promises: int, a: int, b: int) -> int:
    if not promises:
        return to_signed(a + b, width)
    return _wrap(width, promises, a + b, to_unsigned(a, width) + to_unsigned(b, width))


def subtract(width: int, promises: int, a: int, b: int) -> int:
    if not promises:
        return to_signed(a - b, width)
    return _wrap(width, promises, a - b, to_unsigned(a, width) - to_unsigned(b, width))


def multiply(width: int, promises: int, a: int, b: int) -> int:
    if not promises:
        return to_signed(a * b, width)
    return _wrap(width, promises, a * b, to_unsigned(a, width) * to_unsigned(b, width))


def _shift_amount(width: int, b: int) -> int:
    amount = to_unsigned(b, width)
    if amount >= width:
        raise Poison
    return amount


def shift_left(width: int, promises: int, a: int, b: int) -> int:
    amount = _shift_amount(width, b)
    return _wrap(width, promises, a << amount, to_unsigned(a, width) << amount)


def shift_right_signed(width: int, promises: int, a: int, b: int) -> int:
    amount = _shift_amount(width, b)
    return _exactly(width, promises, a >> amount, a & ((1 << amount) - 1))


def shift_right_unsigned(width: int, promises: int, a: int, b: int) -> int:
    return shift_right_signed(width, promises, to_unsigned(a, width), b)


def _exactly(width: int, promises: int, result: int, rest: int) -> int:
    if promises and rest:
        raise Poison(to_signed(result, width))
    return to_signed(result, width)


def _check_division(width: int, a: int, b: int) -> None:
    if b == 0:
        raise Undefined("division by zero")
    if b == -1 and a == -(1 << (width - 1)):
        raise Undefined("signed division overflows")


def divide_signed(width: int, promises: int, a: int, b: int) -> int:
    _check_division(width, a, b)
    quotient = abs(a) // abs(b)
    return _exactly(width, promises, quotient if (a < 0) == (b < 0) else -quotient, a % b)


def divide_unsigned(width: int, promises: int, a: int, b: int) -> int:
    return divide_signed(width, promises, to_unsigned(a, width), to_unsigned(b, width))


def ceil_divide_signed(width: int, promises: int, a: int, b: int) -> int:
    _check_division(width, a, b)
    return to_signed(-(-a // b), width)


def ceil_divide_unsigned(width: int, promises: int, a: int, b: int) -> int:
    return ceil_divide_signed(width, promises, to_unsigned(a, width), to_unsigned(b, width))


def floor_divide_signed(width: int, promises: int, a: int, b: int) -> int:
    _check_division(width, a, b)
    return a // b


def remainder_signed(width: int, promises: int, a: int, b: int) -> int:
    _check_division(width, 0, b)
    return to_signed(-(-a % abs(b)) if a < 0 else a % abs(b), width)


def remainder_unsigned(width: int, promises: int, a: int, b: int) -> int:
    return remainder_signed(width, promises, to_unsigned(a, width), to_unsigned(b, width))


def max_unsigned(a: int, b: int) -> int:
    return b if is_below(a, b) else a


def min_unsigned(a: int, b: int) -> int:
    return a if is_below(a, b) else b


def is_below(a: int, b: int) -> bool:
    """Whether `a < b` as unsigned numbers, where the negative ones are the largest."""
    return a < b if (a < 0) == (b < 0) else b < 0


# The outcomes of a comparison. A predicate is the set of those for which it holds.
LESS: Final = 1
EQUAL: Final = 2
GREATER: Final = 4
UNORDERED: Final = 8


def compare(outcomes: int, unsigned: bool, a: int, b: int) -> int:
    is_less = is_below(a, b) if unsigned else a < b
    return -1 if outcomes & (EQUAL if a == b else LESS if is_less else GREATER) else 0


def resize(source: int, target: int, unsigned: bool, promises: int, a: int) -> int:
    """From one width to another, by extending or truncating."""
    zero_extended = to_unsigned(a, source)
    return _wrap(target, promises, zero_extended if unsigned else a, zero_extended)


def add_with_carry(width: int, a: int, b: int) -> tuple[int, int]:
    total = to_unsigned(a, width) + to_unsigned(b, width)
    return to_signed(total, width), -(total >> width)


def multiply_wide(width: int, unsigned: bool, a: int, b: int) -> tuple[int, int]:
    """The low and the high half of the product."""
    product = to_unsigned(a, width) * to_unsigned(b, width) if unsigned else a * b
    return to_signed(product, width), to_signed(product >> width, width)
