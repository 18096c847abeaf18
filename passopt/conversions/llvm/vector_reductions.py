"""From vector to llvm: reductions, with or without a mask."""

from math import inf, nan
from typing import NamedTuple

from passopt.conversions.llvm.elementwise import constant_like
from passopt.conversions.llvm.emitter import Emitter, lowering
from passopt.conversions.llvm.vector_elements import flat_type
from passopt.dialects import arith, llvm, vector
from passopt.dialects.vector.attributes import CombiningKind as Kind
from passopt.dialects.vector.shapes import is_scalable
from passopt.ir.attributes import FloatAttr
from passopt.ir.core import Value
from passopt.ir.types import FloatType, IntegerType, i32
from passopt.rewrite.type_converter import Unconvertible


class _Reducer(NamedTuple):
    intrinsic: str
    combiner: str  # what brings in the accumulator: an op, a predicate to select by or an intrinsic
    neutral: float  # for an integer, an infinity stands for that end of the signed range


_ON_INTEGERS = {
    Kind.add: _Reducer("add", "Add", 0),
    Kind.mul: _Reducer("mul", "Mul", 1),
    Kind.and_: _Reducer("and", "And", -1),
    Kind.or_: _Reducer("or", "Or", 0),
    Kind.xor: _Reducer("xor", "Xor", 0),
    Kind.minui: _Reducer("umin", "ule", -1),
    Kind.maxui: _Reducer("umax", "uge", 0),
    Kind.minsi: _Reducer("smin", "sle", inf),
    Kind.maxsi: _Reducer("smax", "sge", -inf),
}
_ON_FLOATS = {
    Kind.add: _Reducer("fadd", "", 0),
    Kind.mul: _Reducer("fmul", "", 1),
    Kind.minnumf: _Reducer("fmin", "minnum", nan),
    Kind.maxnumf: _Reducer("fmax", "maxnum", nan),
    Kind.minimumf: _Reducer("fminimum", "minimum", inf),
    Kind.maximumf: _Reducer("fmaximum", "maximum", -inf),
}


def _reducer(op: vector.Reduction) -> _Reducer:
    return (_ON_FLOATS if isinstance(op.result.type, FloatType) else _ON_INTEGERS)[op.kind]


def _start(b: Emitter, op: vector.Reduction) -> Value:
    """The accumulator, or else the neutral element."""
    if op.acc is not None:
        return b[op.acc]
    type_, neutral = b.types.convert(op.result.type), _reducer(op).neutral
    if isinstance(type_, IntegerType) and abs(neutral) == inf:
        limit = 1 << (type_.width - 1)
        neutral = limit - 1 if neutral > 0 else -limit
    if isinstance(type_, FloatType) and op.kind is Kind.minnumf:  # mlir-opt's has the sign bit
        bits = type_.format.from_float(nan) | 1 << (type_.width - 1)
        return b.value(llvm.Constant(FloatAttr(bits, type_), type_))
    return constant_like(b, neutral, type_)


def _reduce_integers(b: Emitter, op: vector.Reduction) -> Value:
    name, combiner, _ = _reducer(op)
    type_ = b.types.convert(op.result.type)
    total = b.value(llvm.intrinsic(f"vector.reduce.{name}")(b[op.source], type_))
    if op.acc is None:
        return total
    acc = b[op.acc]
    if combiner not in llvm.IntegerPredicate.__members__:
        return b.value(getattr(llvm, combiner)(acc, total))
    keeps_acc = b.value(llvm.ICmp(llvm.IntegerPredicate[combiner], acc, total))
    return b.value(llvm.Select(keeps_acc, acc, total))


def _reduce_floats(b: Emitter, op: vector.Reduction, source: Value) -> Value:
    name, combiner, _ = _reducer(op)
    type_, reduce = op.result.type, llvm.intrinsic(f"vector.reduce.{name}")
    flags = llvm.FastMath(sum(llvm.FastMath[str(flag.name)].value for flag in op.fastmath))
    if b.types.option("reassociate_fp_reductions"):
        flags |= llvm.FastMath.reassoc
    if not combiner:
        return b.value(reduce(_start(b, op), source, type_, flags))
    total = b.value(reduce(source, type_, flags))
    return total if op.acc is None else b.value(llvm.intrinsic(combiner)(total, b[op.acc]))


def _require_arithmetic(op: vector.Reduction) -> None:
    if isinstance(op.result.type, FloatType) and not llvm.is_float(op.result.type):
        raise Unconvertible(f"llvm has no arithmetic on '{op.result.type}'")


@lowering(vector.Reduction)
def lower_reduction(op: vector.Reduction, b: Emitter) -> Value:
    _require_arithmetic(op)
    if op.masking_op is not None:
        raise Unconvertible("it is lowered with its vector.mask")
    if isinstance(op.result.type, FloatType):
        return _reduce_floats(b, op, b[op.source])
    return _reduce_integers(b, op)


@lowering(vector.Mask)
def lower_masked_reduction(masking: vector.Mask, b: Emitter) -> Value:
    op, mask = masking.masked_op, b[masking.mask]
    if not isinstance(op, vector.Reduction):
        raise Unconvertible("llvm has masks for reductions only; run lower-vector-mask first")
    _require_arithmetic(op)
    type_, (name, _, neutral) = flat_type(b, op.source), _reducer(op)
    if op.kind in (Kind.minimumf, Kind.maximumf):  # these have no intrinsic with a mask
        neutrals = constant_like(b, neutral, type_)
        return _reduce_floats(b, op, b.value(llvm.Select(mask, b[op.source], neutrals)))
    start, length = _start(b, op), b.integer(type_.shape[0], i32)
    if is_scalable(type_):
        scale = b.value(arith.IndexCast(b.value(vector.VScale()), i32))
        length = b.value(arith.MulI(length, scale))
    reduce = llvm.intrinsic(f"vp.reduce.{name}")
    return b.value(reduce(start, b[op.source], mask, length, start.type))
