"""Pieces of IR that several rewrites and lowerings of vectors build."""

from collections.abc import Callable

from passopt.dialects import arith, ub, vector
from passopt.dialects.arith.attributes import FastMath
from passopt.dialects.vector.attributes import CombiningKind as Kind
from passopt.dialects.vector.masks import Maskable
from passopt.dialects.vector.shapes import vector_type
from passopt.ir.attribute import Type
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


def extract(rw: Rewriter, source: Value, *position: int | Value) -> Value:
    return rw.value(vector.Extract.at(source, position))


def insert(rw: Rewriter, value: Value, dest: Value, *position: int | Value) -> Value:
    return rw.value(vector.Insert.at(value, dest, position))


def broadcast(rw: Rewriter, source: Value, type_: Type) -> Value:
    return rw.value(vector.Broadcast(source, type_))


def poison(rw: Rewriter, type_: Type) -> Value:
    return rw.value(ub.Poison(type_))


def fill_rows(rw: Rewriter, dest: Value, row: Callable[[int], Value]) -> Value:
    """Insert `row(i)` at each index of the leading dimension."""
    for number in range(vector_type(dest).shape[0]):
        dest = insert(rw, row(number), dest, number)
    return dest


def masked(rw: Rewriter, op: Maskable, mask: Value | None) -> Value:
    """Insert a new op, inside a `vector.mask` if there is a mask."""
    result = rw.value(op)
    return result if mask is None else rw.value(vector.Mask.around(op, mask))
