"""Spotting conditions that are safe to branch on only behind another condition."""

from passopt.dialects import arith
from passopt.ir.constants import constant_int, constant_value
from passopt.ir.core import Operation, Value
from passopt.ir.types import ScalarType
from passopt.rewrite.evaluation import is_poison

# How many ops back we look, so that a long computation is not searched for each of its uses.
_REACH = 64
_FINITE = arith.FastMath.nnan | arith.FastMath.ninf


def may_make_poison(value: Value) -> bool:
    """Whether the ops that compute a value can give poison from arguments that are not."""
    values, seen = [value], {value}
    for each in values:
        if (op := each.defining_op) is None:
            continue
        if is_poison(constant_value(each)) or _adds_poison(op):
            return True
        if len(seen) < _REACH:
            ends = [region.entry.last for region in op.regions if region.blocks]
            sources = op.operands + [v for end in ends if end is not None for v in end.operands]
            values += [source for source in sources if source not in seen]
            seen.update(sources)
    return False


def _adds_poison(op: Operation) -> bool:
    if isinstance(op, (arith.ShLI, arith.ShRSI, arith.ShRUI)):
        amount, type_ = constant_int(op.rhs), op.rhs.type
        if amount is None or not isinstance(type_, ScalarType) or not 0 <= amount < type_.width:
            return True
    if isinstance(op, (arith.Wrapping, arith.TruncI)):
        return bool(op.flags)
    if isinstance(op, arith.MaybeExact):
        return op.exact
    if isinstance(op, (arith.FloatUnary, arith.FloatBinary, arith.CmpF)):
        return bool(op.fastmath & _FINITE)
    return isinstance(op, arith.FloatToInteger)
