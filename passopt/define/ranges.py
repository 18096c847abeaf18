"""What is known of an integer's size without running anything."""

from passopt.define.op import Op
from passopt.ir.constants import constant_int
from passopt.ir.core import Value

_SEARCH_DEPTH = 4


class Bounded(Op):
    """An op that can tell the least and the greatest signed value of its result."""

    def result_range(self, depth: int) -> tuple[int, int] | None:
        """Pass `depth` on to `range_of`."""
        raise NotImplementedError


def range_of(value: Value, depth: int = _SEARCH_DEPTH) -> tuple[int, int] | None:
    number, op = constant_int(value), value.defined_by(Bounded)
    if number is not None:
        return number, number
    return op.result_range(depth - 1) if op is not None and depth else None


def is_positive(value: Value) -> bool:
    bounds = range_of(value)
    return bounds is not None and bounds[0] > 0
