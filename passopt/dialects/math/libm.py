"""Which function of C's math library each op is. For f32, the name gains an `f`."""

from passopt.dialects import math
from passopt.ir.core import Operation

_NAMED_ALIKE = """
    acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor fma log
    log10 log1p log2 round roundeven sin sinh sqrt tan tanh trunc
"""
_FUNCTIONS = {f"math.{name}": name for name in _NAMED_ALIKE.split()} | {
    math.AbsF.full_name: "fabs",
    math.PowF.full_name: "pow",
}


def libm_name(op: Operation) -> str | None:
    return _FUNCTIONS.get(op.name)
