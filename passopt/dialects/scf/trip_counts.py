"""The bounds of counted loops, and how many iterations constants among them imply."""

from passopt.dialects import arith
from passopt.ir.constants import constant_int
from passopt.ir.core import Value
from passopt.ir.types import ScalarType, index
from passopt.rewrite.rewriter import Rewriter
from passopt.support.integers import to_unsigned

Bound = Value | int


def as_value(bound: Bound, rw: Rewriter) -> Value:
    return rw.constant(bound, index) if isinstance(bound, int) else bound


def trip_count(lower: Bound, upper: Bound, step: Bound, unsigned: bool = False) -> int | None:
    """It is exact, even where the distance between the bounds does not fit their type."""
    distance = _distance(lower, upper, unsigned)
    if distance is None:
        return None
    if distance <= 0:
        return 0
    stride = _number(step, unsigned)
    return None if stride is None or stride <= 0 else -(-distance // stride)


def _distance(lower: Bound, upper: Bound, unsigned: bool) -> int | None:
    if lower is upper:
        return 0
    start, stop = _number(lower, unsigned), _number(upper, unsigned)
    if start is not None and stop is not None:
        return stop - start
    total = None if isinstance(upper, int) else upper.defined_by(arith.AddI)
    no_wrap = arith.Overflow.nuw if unsigned else arith.Overflow.nsw
    if total is not None and total.lhs is lower and total.flags & no_wrap:
        return _number(total.rhs, unsigned)
    return None


def _number(bound: Bound, unsigned: bool) -> int | None:
    number = constant_int(bound)
    if unsigned and number is not None and isinstance(bound, Value):
        assert isinstance(bound.type, ScalarType)
        return to_unsigned(number, bound.type.width)
    return number
