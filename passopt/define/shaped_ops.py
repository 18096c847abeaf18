"""Families of ops that are the same for tensors and for buffers."""

from __future__ import annotations

from collections.abc import Sequence

from passopt.define.fields import TypedOutput, operand, output, typed_output
from passopt.define.interfaces import CastLike
from passopt.define.op import Op
from passopt.define.traits import NoMemoryEffect, Pure
from passopt.define.type_constraints import Index
from passopt.ir.attributes import DYNAMIC
from passopt.ir.core import Operation, Value
from passopt.ir.shaped import ShapedType


def shaped_type(value: Value) -> ShapedType:
    """The type of a value whose constraint gives it a shape."""
    assert isinstance(value.type, ShapedType)
    return value.type


def check_dynamic_sizes(op: Operation, type_: ShapedType, sizes: Sequence[Value]) -> None:
    expected = type_.shape.count(DYNAMIC)
    if len(sizes) != expected:
        raise op.error(f"incorrect number of dynamic sizes, has {len(sizes)}, expected {expected}")


def check_shape_length(op: Operation, shape: Value, noun: str) -> None:
    """A reshape to a ranked type must read one size for each dimension."""
    (length,), result = shaped_type(shape).shape, shaped_type(op.results[0])
    if result.has_rank and length == DYNAMIC:
        raise op.error(
            "cannot use shape operand with dynamic length to reshape to statically-ranked "
            f"{noun} type"
        )
    if result.has_rank and length != result.rank:
        raise op.error(f"length of shape operand differs from the result's {noun} rank")


class DimLike(Op, traits=[NoMemoryEffect]):
    """Gives the size of one dimension."""

    source: Value = operand()
    index: Value = operand(Index)
    result: Value = output(Index)
    syntax = "attr-dict $source `,` $index `:` type($source)"

    def result_names(self) -> Sequence[str]:
        return ("dim",)


class ShapedCast(CastLike, traits=[Pure]):
    """Gives the same data under another type."""

    source: Value = operand()
    result: TypedOutput = typed_output()
    syntax = "$source attr-dict `:` type($source) `to` type($result)"
