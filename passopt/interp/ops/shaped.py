"""What memrefs and tensors share."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from passopt.define.reassociations import Expansion, Regrouping
from passopt.define.shaped_ops import DimLike, RankLike
from passopt.interp.errors import UndefinedBehaviour
from passopt.interp.semantics import Step, semantics
from passopt.interp.translator import Translator
from passopt.interp.values import Shape, Strided, check_sizes, shape_text
from passopt.ir.core import Value


@semantics(DimLike)
def dim(op: DimLike, t: Translator) -> Step:
    def size(source: Strided, axis: int) -> int:
        if not 0 <= axis < len(source.shape):
            raise UndefinedBehaviour(f"the shape {shape_text(source.shape)} has no axis {axis}")
        return source.shape[axis]

    return t.apply(op, size)


@semantics(RankLike)
def rank(op: RankLike, t: Translator) -> Step:
    return t.apply(op, lambda source: len(source.shape))


def given_sizes(op: Regrouping) -> Sequence[Value | int]:
    return op.output_sizes() if isinstance(op, Expansion) else ()


def regrouped_shape(op: Regrouping, shape: Shape, given: Sequence[int]) -> Shape:
    """The shape after an expansion to the given sizes, or after a collapse."""
    if not isinstance(op, Expansion):
        return tuple([prod(shape[axis] for axis in group) for group in op.reassociation])
    check_sizes(given)
    if tuple([prod(given[axis] for axis in group) for group in op.reassociation]) != shape:
        raise UndefinedBehaviour(f"{shape_text(shape)} does not expand to {shape_text(given)}")
    return tuple(given)


def check_same_count(shape: Sequence[int], other: Sequence[int]) -> None:
    check_sizes(other)
    if prod(shape) != prod(other):
        raise UndefinedBehaviour(f"{shape_text(shape)} cannot be reshaped to {shape_text(other)}")
