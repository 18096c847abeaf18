"""The README's pass: x + x becomes x << 1."""

from passopt import api
from passopt.dialects import arith


@api.pattern(arith.AddI)
def double_by_shifting(op: arith.AddI, rw: api.Rewriter) -> None:
    if op.lhs is op.rhs and op.lhs.type is api.i32:
        rw.replace(op, arith.ShLI(op.lhs, rw.constant(1, api.i32)))


PLUGIN = api.Plugin(api.rewrite_pass("shift", double_by_shifting), api_version=1)
