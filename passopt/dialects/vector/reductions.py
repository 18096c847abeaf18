"""Combining the elements of a vector along some of its dimensions."""

from collections.abc import Sequence

from passopt.define.describe import all_same_message
from passopt.define.fields import (
    SameType,
    TypedOutput,
    TypeFrom,
    operand,
    optional_operand,
    output,
    prop,
    typed_output,
)
from passopt.define.op import Op, verifier
from passopt.define.parametric import spelling
from passopt.define.property_kinds import BoolProp, DenseI64Prop, I64Prop
from passopt.define.traits import Pure
from passopt.define.type_constraints import AnyVector
from passopt.dialects.arith.attributes import FastMath, FastMathProp
from passopt.dialects.vector.attributes import CombiningKind, CombiningKindProp
from passopt.dialects.vector.constraints import AnyRankVector, SameElementType
from passopt.dialects.vector.masks import Maskable
from passopt.dialects.vector.shapes import dims_of, mask_type_of, vector_or_scalar, vector_type
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.shaped import VectorType


class _Reducing(
    Maskable, traits=[Pure, SameElementType("source", "result", "source operand and result")]
):
    def expected_mask_type(self) -> VectorType:
        return mask_type_of(vector_type(self.operands[0]))


class Reduction(_Reducing, name="vector.reduction"):
    """Combines all the elements of a flat vector, and `acc` if it is given."""

    kind: CombiningKind = prop(CombiningKindProp)
    source: Value = operand(AnyRankVector, name="vector")
    acc: Value | None = optional_operand(
        TypeFrom("result", None, "dest and acc have the same type")
    )
    result: TypedOutput = typed_output(name="dest")
    fastmath: FastMath = prop(FastMathProp, default=FastMath.none)
    syntax = """
        $kind `,` $source (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($source)
        `into` type($result)
    """

    @verifier(SIGNATURE)
    def _is_supported(self) -> None:
        if (rank := vector_type(self.source).rank) > 1:
            raise self.error(f"unsupported reduction rank: {rank}")
        if not self.kind.suits(self.result.type):
            raise self.error(
                f"unsupported reduction type ''{self.result.type}'' for kind "
                f"'{spelling(self.kind)}'"
            )


_Accumulator = SameType(message=all_same_message("dest", "acc"))


class MultiReduction(_Reducing, name="vector.multi_reduction"):
    """Combines `acc` with the elements along the listed dimensions."""

    kind: CombiningKind = prop(CombiningKindProp)
    source: Value = operand(AnyVector)
    acc: Value = operand(_Accumulator)
    reduction_dims: tuple[int, ...] = prop(DenseI64Prop)
    result: Value = output(_Accumulator, name="dest")
    syntax = """
        $kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($result)
    """

    @verifier(SIGNATURE)
    def _keeps_the_other_dimensions(self) -> None:
        source = vector_type(self.source)
        kept = [dim for axis, dim in enumerate(dims_of(source)) if axis not in self.reduction_dims]
        if self.result.type is not vector_or_scalar(kept, source.element_type):
            raise self.error(
                f"destination type '{self.result.type}' is incompatible with source type '{source}'"
            )


_Scanned = SameType(AnyVector)
_Initial = SameType(AnyRankVector)


class Scan(Op, name="vector.scan", traits=[Pure]):
    """The running combination along one dimension, and its last value."""

    kind: CombiningKind = prop(CombiningKindProp)
    source: Value = operand(_Scanned)
    initial_value: Value = operand(_Initial)
    reduction_dim: int = prop(I64Prop)
    inclusive: bool = prop(BoolProp)
    dest: Value = output(_Scanned)
    accumulated_value: Value = output(_Initial)
    syntax = """
        $kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)
    """

    def result_names(self) -> Sequence[str]:
        return ["dest", "accumulated_value"]

    @verifier(SIGNATURE)
    def _initial_value_is_one_slice(self) -> None:
        source, initial = vector_type(self.source), vector_type(self.initial_value)
        scanned = self.reduction_dim
        if scanned >= source.rank:
            raise self.error(f"reduction dimension {scanned} has to be less than {source.rank}")
        if initial.rank != source.rank - 1:
            raise self.error(
                f"initial value rank {initial.rank} has to be equal to {source.rank - 1}"
            )
        if list(initial.shape) != [n for axis, n in enumerate(source.shape) if axis != scanned]:
            raise self.error("incompatible input/initial value shapes")
        if not self.kind.suits(source.element_type):
            raise self.error(
                f"unsupported reduction type '{source.element_type}' for kind "
                f"'{spelling(self.kind)}'"
            )
