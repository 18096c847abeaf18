"""Pieces of IR that several rewrites and lowerings of vectors build."""

from collections.abc import Callable

from passopt.dialects import arith
from passopt.dialects.arith.attributes import FastMath
from passopt.dialects.vector.attributes import CombiningKind as Kind
from passopt.dialects.vector.masks import Maskable
from passopt.ir.core import Operation, Value
from passopt.ir.shaped import element_type_of
from passopt.ir.types import FloatType
from passopt.rewrite.rewriter import Rewriter

_ON_INTEGERS: dict[Kind, Callable[[Value, Value], Operation]] = {
    Kind.add: arith.AddI,
    Kind.mul: arith.MulI,
    Kind.minui: arith.MinUI,
    Kind.minsi: arith.MinSI,
    Kind.maxui: arith.MaxUI,
    Kind.maxsi: arith.MaxSI,
    Kind.and_: arith.AndI,
    Kind.or_: arith.OrI,
    Kind.xor: arith.XOrI,
}
_ON_FLOATS: dict[Kind, Callable[[Value, Value, FastMath], Operation]] = {
    Kind.add: arith.AddF,
    Kind.mul: arith.MulF,
    Kind.minnumf: arith.MinNumF,
    Kind.maxnumf: arith.MaxNumF,
    Kind.minimumf: arith.MinimumF,
    Kind.maximumf: arith.MaximumF,
}


def combining_op(kind: Kind, lhs: Value, rhs: Value, flags: FastMath = FastMath.none) -> Operation:
    """A new arith op that combines two scalars or vectors."""
    if isinstance(element_type_of(lhs.type), FloatType):
        return _ON_FLOATS[kind](lhs, rhs, flags)
    return _ON_INTEGERS[kind](lhs, rhs)


def select_lanes(rw: Rewriter, mask: Value | None, value: Value, otherwise: Value) -> Value:
    return value if mask is None else rw.value(arith.Select(mask, value, otherwise))


def outside_mask(op: Maskable, rw: Rewriter) -> tuple[Operation, Value | None]:
    """What to replace in order to replace `op`, and its mask. The rewriter moves before that."""
    masking = op.masking_op
    if masking is None:
        return op, None
    rw.before(op).block, rw.anchor = masking.parent, masking
    return masking, masking.mask
