"""Reshapes in which each dimension on one side is a group of neighbours on the other."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from passopt.define.directives import mixed
from passopt.define.fields import TypedOutput, operand, prop, typed_output, variadic
from passopt.define.op import Op
from passopt.define.property_kinds import DenseI64Prop, I64ArrayProp, array_of
from passopt.define.shaped_ops import shaped_type
from passopt.define.traits import Pure
from passopt.define.type_constraints import Index
from passopt.ir.attributes import DYNAMIC
from passopt.ir.core import Value

Groups = Sequence[Sequence[int]]


def collapsed_shape(shape: Sequence[int], groups: Groups) -> tuple[int, ...]:
    members = [[shape[position] for position in group] for group in groups]
    return tuple(DYNAMIC if DYNAMIC in sizes else prod(sizes) for sizes in members)


class Regrouping(Op, traits=[Pure]):
    source: Value = operand()
    reassociation: Groups = prop(array_of(I64ArrayProp, "Array of 64-bit integer array attributes"))
    result: TypedOutput = typed_output()


class Collapse(Regrouping):
    """Merges each group of the source's dimensions."""

    syntax = "$source $reassociation attr-dict `:` type($source) `into` type($result)"


class Expansion(Regrouping):
    """Splits each of the source's dimensions into a group."""

    static_output_shape: Sequence[int] = prop(DenseI64Prop)
    output_shape: Sequence[Value] = variadic(Index, default=())
    syntax = """
        $source $reassociation `output_shape`
        custom<DynamicIndexList>($output_shape, $static_output_shape)
        attr-dict `:` type($source) `into` type($result)
    """

    def output_sizes(self) -> list[int | Value]:
        return mixed(self.static_output_shape, self.output_shape)

    def check_output_sizes(self, noun: str) -> None:
        given, rank = self.static_output_shape, shaped_type(self.result).rank
        if len(given) != rank:
            raise self.error(
                f"expected number of static shape {noun} to be equal to the output rank "
                f"({rank}) but found {len(given)} inputs instead"
            )
        if given.count(DYNAMIC) != len(self.output_shape):
            raise self.error(
                "mismatch in dynamic dims in output_shape and static_output_shape: "
                f"static_output_shape has {given.count(DYNAMIC)} dynamic dims while output_shape "
                f"has {len(self.output_shape)} values"
            )
