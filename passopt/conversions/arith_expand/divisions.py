"""Divisions that round up or down, from those that round towards zero.

`convert-arith-to-llvm` uses these patterns too: list this module in a `PatternSet`.
"""

from passopt.conversions.arith_expand.emitter import Emitter
from passopt.dialects import arith
from passopt.dialects.arith.kernels import scalar_type
from passopt.ir.core import Value
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter


@pattern(arith.CeilDivUI, name="CeilDivUIOpConverter")
def expand_unsigned_ceiling(op: arith.CeilDivUI, rw: Rewriter) -> None:
    """`a == 0 ? 0 : (a - 1) / b + 1`"""
    e, element = Emitter(rw, op.lhs), scalar_type(op.lhs)
    zero = e.constant(element, 0)
    is_zero = e.compare("eq", op.lhs, zero)
    one = e.constant(element, 1)
    quotient = e(arith.DivUI, e(arith.SubI, op.lhs, one), op.rhs)
    rw.replace(op, e.select(is_zero, zero, e(arith.AddI, quotient, one)))


@pattern(arith.CeilDivSI, name="CeilDivSIOpConverter")
def expand_signed_ceiling(op: arith.CeilDivSI, rw: Rewriter) -> None:
    """An inexact quotient above zero was rounded down, so it gains one."""
    e = Emitter(rw, op.lhs)
    zero, one = e.constants(scalar_type(op.lhs), 0, 1)
    quotient, is_inexact = _divide(e, op)
    is_low = e(arith.AndI, is_inexact, _compare_signs(e, "eq", op, zero))
    rw.replace(op, e.select(is_low, e(arith.AddI, quotient, one), quotient))


@pattern(arith.FloorDivSI, name="FloorDivSIOpConverter")
def expand_signed_floor(op: arith.FloorDivSI, rw: Rewriter) -> None:
    """An inexact quotient below zero was rounded up, so it loses one."""
    e, element = Emitter(rw, op.lhs), scalar_type(op.lhs)
    quotient, is_inexact = _divide(e, op)
    is_high = e(arith.AndI, is_inexact, _compare_signs(e, "ne", op, e.constant(element, 0)))
    rw.replace(op, e.select(is_high, e(arith.AddI, quotient, e.constant(element, -1)), quotient))


def _divide(e: Emitter, op: arith.IntegerBinary) -> tuple[Value, Value]:
    quotient = e(arith.DivSI, op.lhs, op.rhs)
    return quotient, e.compare("ne", op.lhs, e(arith.MulI, quotient, op.rhs))


def _compare_signs(e: Emitter, predicate: str, op: arith.IntegerBinary, zero: Value) -> Value:
    return e.compare(predicate, e.compare("slt", op.lhs, zero), e.compare("slt", op.rhs, zero))
