"""Ten passes that look reasonable and are wrong, to try the debugging tools on."""

import math

from passopt import api
from passopt.dialects import arith, memref, scf


@api.pattern(arith.DivSI)
def divide_by_shifting(op: arith.DivSI, rw: api.Rewriter) -> None:
    """A shift rounds down, and a division toward zero."""
    divisor = api.constant_int(op.rhs) or 0
    if divisor > 1 and divisor.bit_count() == 1:
        rw.replace(op, arith.ShRSI(op.lhs, rw.constant(divisor.bit_length() - 1, op.rhs.type)))


@api.pattern(memref.Store)
def drop_overwritten_store(op: memref.Store, rw: api.Rewriter) -> None:
    """The next store may be to another element."""
    if isinstance(op.next, memref.Store) and op.next.memref is op.memref:
        rw.erase(op)


@api.pattern(arith.AddI)
def associate_right(op: arith.AddI, rw: api.Rewriter) -> None:
    """That (a + b) + c does not overflow says nothing of a + (b + c)."""
    inner = op.lhs.defined_by(arith.AddI)
    if inner and inner.result.has_one_use and not op.rhs.defined_by(arith.Constant):
        rw.replace(op, arith.AddI(inner.lhs, arith.AddI(inner.rhs, op.rhs).result, flags=op.flags))


@api.pattern(arith.DivUI)
def divide_early(op: arith.DivUI, rw: api.Rewriter) -> None:
    """The condition may be what keeps the divisor from being zero."""
    if isinstance(guard := op.parent_op, scf.If) and all(
        _is_outside(v, guard) for v in op.operands
    ):
        rw.before(guard).move(op)


@api.pattern(scf.If)
def prefer_less_than(op: scf.If, rw: api.Rewriter) -> None:
    """It inverts the condition, which leaves each branch where the other should be."""
    test = op.condition.defined_by(arith.CmpI)
    if test and test.predicate is arith.IntegerPredicate.sge:
        rw.set_operand(op, 0, rw.value(arith.CmpI(arith.IntegerPredicate.slt, test.lhs, test.rhs)))


@api.pattern(scf.For)
def round_the_bound(op: scf.For, rw: api.Rewriter) -> None:
    """It rounds down to a whole number of steps, which loses the last iteration."""
    start, stop, step = map(api.constant_int, op.operands[:3])
    if start is not None and stop is not None and step and (excess := (stop - start) % step):
        rw.set_operand(op, 1, rw.constant(stop - excess, op.operands[1].type))


@api.pattern(memref.Load)
def reuse_load(op: memref.Load, rw: api.Rewriter) -> None:
    """There may be a store in between."""
    for other in op.memref.users():
        is_same = isinstance(other, memref.Load) and other.operands == op.operands
        if is_same and other.parent is op.parent and other.is_before(op):
            rw.replace(op, other)
            return


@api.pattern(arith.SubI)
def hoist_from_loop(op: arith.SubI, rw: api.Rewriter) -> None:
    """It looks at only one of the operands."""
    if isinstance(loop := op.parent_op, scf.For) and _is_outside(op.lhs, loop):
        rw.before(loop).move(op)


@api.pattern(arith.MulI)
def multiply_by_shifting(op: arith.MulI, rw: api.Rewriter) -> None:
    """A negative factor has no logarithm."""
    factor = api.constant_int(op.rhs)
    if factor and 1 << (bits := int(math.log2(factor))) == factor:
        rw.replace(op, arith.ShLI(op.lhs, rw.constant(bits, op.rhs.type)))


@api.pattern(arith.DivF)
def multiply_by_reciprocal(op: arith.DivF, rw: api.Rewriter) -> None:
    """Few reciprocals are exact."""
    divisor = api.constant_value(op.rhs)
    if isinstance(divisor, api.FloatAttr) and divisor.value:
        rw.replace(op, arith.MulF(op.lhs, rw.constant(1 / divisor.value, op.rhs.type)))


def _is_outside(value: api.Value, op: api.Operation) -> bool:
    return not any(region.contains(value.block) for region in op.regions)


PLUGIN = api.Plugin(
    api.rewrite_pass("shift-divisions", divide_by_shifting),
    api.rewrite_pass("drop-dead-stores", drop_overwritten_store),
    api.rewrite_pass("reassociate", associate_right),
    api.rewrite_pass("speculate", divide_early),
    api.rewrite_pass("normalize-conditions", prefer_less_than),
    api.rewrite_pass("normalize-loops", round_the_bound),
    api.rewrite_pass("reuse-loads", reuse_load),
    api.rewrite_pass("hoist", hoist_from_loop),
    api.rewrite_pass("shift-products", multiply_by_shifting),
    api.rewrite_pass("use-reciprocals", multiply_by_reciprocal),
    api_version=1,
)
