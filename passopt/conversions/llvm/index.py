"""From index to llvm."""

from passopt.conversions.llvm.elementwise import one_to_one
from passopt.conversions.llvm.emitter import Emitter, LLVMLowering, lowering
from passopt.dialects import index, llvm
from passopt.ir.core import Operation, Value
from passopt.ir.types import i1

ONE_TO_ONE = one_to_one(
    {
        index.Add: "add", index.Sub: "sub", index.Mul: "mul",
        index.DivS: "sdiv", index.DivU: "udiv", index.RemS: "srem", index.RemU: "urem",
        index.MaxS: "intr.smax", index.MinS: "intr.smin",
        index.MaxU: "intr.umax", index.MinU: "intr.umin",
        index.Shl: "shl", index.ShrS: "ashr", index.ShrU: "lshr",
        index.And: "and", index.Or: "or", index.XOr: "xor",
    }
)  # fmt: skip


def _compare(b: Emitter, predicate: str, lhs: Value, rhs: Value) -> Value:
    return b.value(llvm.ICmp(llvm.IntegerPredicate[predicate], lhs, rhs))


@lowering(index.Cmp)
def lower_comparison(op: index.Cmp, b: Emitter) -> Value:
    return _compare(b, op.predicate.name, b[op.lhs], b[op.rhs])


@lowering(index.Constant, index.BoolConstant, index.SizeOf)
def lower_constant(op: Operation, b: Emitter) -> Value:
    if isinstance(op, index.BoolConstant):
        return b.integer(int(op.value), i1)
    type_ = b.types.index
    return b.integer(op.value if isinstance(op, index.Constant) else type_.width, type_)


@lowering(index.CastS, index.CastU)
def lower_cast(op: index.CastS | index.CastU, b: Emitter) -> Value:
    return b.resize(b[op.input], b.types.convert(op.result.type), isinstance(op, index.CastS))


@lowering(index.CeilDivU)
def lower_unsigned_ceiling(op: index.CeilDivU, b: Emitter) -> Operation:
    """`n == 0 ? 0 : (n - 1) / m + 1`"""
    n, m = b[op.lhs], b[op.rhs]
    zero, one = b.integer(0, n.type), b.integer(1, n.type)
    quotient = b.add(b.value(llvm.UDiv(b.sub(n, one), m)), one)
    return llvm.Select(_compare(b, "eq", n, zero), zero, quotient)


@lowering(index.CeilDivS)
def lower_signed_ceiling(op: index.CeilDivS, b: Emitter) -> Operation:
    """A positive quotient is `(n - sign(m)) / m + 1`. Truncation rounds any other up already."""
    n, m = b[op.lhs], b[op.rhs]
    zero, one, minus_one = (b.integer(each, n.type) for each in (0, 1, -1))
    m_is_positive = _compare(b, "sgt", m, zero)
    step = b.value(llvm.Select(m_is_positive, minus_one, one))
    positive = b.add(b.value(llvm.SDiv(b.add(n, step), m)), one)
    negative = b.value(llvm.SDiv(n, m))  # mlir-opt negates twice, which fails for the least n
    same_sign = _compare(b, "eq", _compare(b, "sgt", n, zero), m_is_positive)
    is_positive = b.value(llvm.And(same_sign, _compare(b, "ne", n, zero)))
    return llvm.Select(is_positive, positive, negative)


@lowering(index.FloorDivS)
def lower_signed_floor(op: index.FloorDivS, b: Emitter) -> Operation:
    """A negative quotient is `-1 - (-sign(m) - n) / m`. Truncation rounds any other down."""
    n, m = b[op.lhs], b[op.rhs]
    zero, one, minus_one = (b.integer(each, n.type) for each in (0, 1, -1))
    m_is_negative = _compare(b, "slt", m, zero)
    step = b.value(llvm.Select(m_is_negative, one, minus_one))
    negative = b.sub(minus_one, b.value(llvm.SDiv(b.sub(step, n), m)))
    positive = b.value(llvm.SDiv(n, m))
    signs_differ = _compare(b, "ne", _compare(b, "slt", n, zero), m_is_negative)
    is_negative = b.value(llvm.And(signs_differ, _compare(b, "ne", n, zero)))
    return llvm.Select(is_negative, negative, positive)


LOWERING = LLVMLowering(
    "index",
    *(ONE_TO_ONE, lower_comparison, lower_constant, lower_cast),
    *(lower_unsigned_ceiling, lower_signed_ceiling, lower_signed_floor),
)
