"""Turns a comparison of a converted integer with a float constant into one of integers."""

from passopt.dialects import arith
from passopt.dialects.arith import FloatPredicate, IntegerPredicate
from passopt.dialects.arith.kernels import outcomes, scalar_type
from passopt.ir.attributes import FloatAttr
from passopt.ir.constants import constant_value
from passopt.ir.types import i1
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter
from passopt.support import float_arithmetic
from passopt.support.arithmetic import EQUAL, GREATER, LESS, UNORDERED


@pattern(arith.CmpF, name="CmpFIntToFPConst")
def compare_as_integers(op: arith.CmpF, rw: Rewriter) -> None:
    """`cmpf olt, sitofp(x), 4.5` is `cmpi sle, x, 4`."""
    conversion, limit = op.lhs.defined_by(arith.IntegerToFloat), constant_value(op.rhs)
    if conversion is None or not isinstance(limit, FloatAttr):
        return
    if op.predicate in (FloatPredicate.true, FloatPredicate.false):
        return
    x, unsigned = conversion.input, isinstance(conversion, arith.UIToFP)
    bits = scalar_type(x).width - int(not unsigned)
    low, high = 0 if unsigned else -(1 << bits), (1 << bits) - 1
    parts = _whole_part(limit, bits)
    if parts is None:
        return
    whole, fraction = parts
    possible = LESS | GREATER | (0 if fraction else EQUAL)
    if (whole, fraction) > (high, 0) or (whole, fraction) < (low, 0):
        possible = GREATER if (whole, fraction) < (low, 0) else LESS
    holds = outcomes(op.predicate) & ~UNORDERED & possible
    if holds in (0, possible):
        rw.replace(op, rw.constant(holds != 0, i1))
        return
    if holds == (LESS if fraction > 0 else GREATER) and fraction:
        holds |= EQUAL  # the whole part itself is on this side of the limit
    predicate = next(
        each
        for each in IntegerPredicate
        if outcomes(each) == holds and (each.is_equality or (each.name[0] == "u") == unsigned)
    )
    rw.replace(op, arith.CmpI(predicate, x, rw.constant(whole, x.type)))


def _whole_part(limit: FloatAttr, bits: int) -> tuple[int, int] | None:
    """The limit cut towards zero, and the sign of the rest.

    None if converting an integer of so many bits could round it to the limit or past it.
    """
    format, sign = limit.format, -1 if limit.format.is_negative(limit.bits) else 1
    overflows = not format.is_finite(format.round(False, 1 << bits, 1))
    if not format.is_finite(limit.bits):
        is_beyond = format.is_infinite(limit.bits) and not overflows
        return (sign << (bits + 1), 0) if is_beyond else None
    if format.is_scale or (overflows and not format.is_infinite(format.infinity(False))):
        return None
    significand, exponent = float_arithmetic.exact(format, limit.bits)
    whole, rest = divmod(abs(significand) << max(exponent, 0), 1 << max(-exponent, 0))
    if bits > format.precision and format.precision < whole.bit_length() <= bits + 1:
        return None
    return sign * whole, sign if rest else 0
