"""Reading and replacing slices of tensors."""

from collections.abc import Sequence

from passopt.define.destinations import DestinationStyle
from passopt.define.fields import (
    TypedOutput,
    TypeFrom,
    operand,
    output,
    prop,
    typed_output,
    variadic,
)
from passopt.define.op import verifier
from passopt.define.property_kinds import DenseI64Prop
from passopt.define.shaped_ops import with_shape
from passopt.define.slices import SLICE_SYNTAX, SliceLike, SliceOf, kept_dimensions, static_part
from passopt.define.traits import Pure
from passopt.define.type_constraints import AnyRankedTensor, Index
from passopt.dialects.scf.parallel import InParallel, ParallelCombining
from passopt.dialects.tensor.common import Named, tensor_type
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.diagnostics import describe_op


def _check_slice(op: SliceLike, part: Value, whole: Value) -> None:
    found, outer = tensor_type(part), tensor_type(whole)
    full = with_shape(outer, static_part(op.slice().sizes))
    if found.rank > full.rank:
        raise op.error("expected rank to be smaller or equal to the other rank. ", prefix=False)
    if kept_dimensions(full.shape, found.shape) is None:
        message = f"expected type to be '{full}' or a rank-reduced version. (size mismatch) "
        raise op.error(message, prefix=False)
    if found.element_type is not full.element_type:
        raise op.error(f"expected element type to be '{full.element_type}'", prefix=False)
    op.check_in_bounds(outer.shape)


class ExtractSlice(SliceOf, Named, name="tensor.extract_slice"):
    """A slice of a tensor. The result may leave out dimensions of size 1."""

    source: Value = operand(AnyRankedTensor)
    result: TypedOutput = typed_output(AnyRankedTensor)
    result_name = "extracted_slice"

    @verifier(SIGNATURE)
    def _result_is_the_slice(self) -> None:
        _check_slice(self, self.result, self.source)


class SliceInsertion(SliceLike):
    """Replaces a slice of `dest`. The source may leave out dimensions of size 1."""

    source: Value = operand(AnyRankedTensor)
    dest: Value = operand(AnyRankedTensor)
    static_offsets: Sequence[int] = prop(DenseI64Prop)
    static_sizes: Sequence[int] = prop(DenseI64Prop)
    static_strides: Sequence[int] = prop(DenseI64Prop)
    offsets: Sequence[Value] = variadic(Index, default=())
    sizes: Sequence[Value] = variadic(Index, default=())
    strides: Sequence[Value] = variadic(Index, default=())
    syntax = f"$source `into` $dest {SLICE_SYNTAX} attr-dict `:` type($source) `into` type($dest)"

    def slice_ranks(self) -> tuple[int, int, int]:
        rank = tensor_type(self.dest).rank
        return rank, rank, rank


class InsertSlice(
    SliceInsertion, Named, DestinationStyle, name="tensor.insert_slice", traits=[Pure]
):
    """A tensor with one slice replaced."""

    result: Value = output(
        TypeFrom("dest", None, "expected result type to match dest type", AnyRankedTensor)
    )
    result_name = "inserted_slice"
    takes_refined_operands = False

    def destinations(self) -> Sequence[Value]:
        return (self.dest,)

    def first_destination(self) -> int:
        return 1

    @verifier(SIGNATURE)
    def _source_is_the_slice(self) -> None:
        _check_slice(self, self.source, self.dest)


class ParallelInsertSlice(SliceInsertion, ParallelCombining, name="tensor.parallel_insert_slice"):
    """One thread's part of a result of `scf.forall`."""

    def updated_destinations(self) -> Sequence[Value]:
        return (self.dest,)

    @verifier()
    def _ends_a_thread(self) -> None:
        if not isinstance(self.parent_op, InParallel):
            parent = describe_op(self.parent_op) if self.parent_op else " none"
            raise self.error(f"expected InParallelOpInterface parent, got:{parent}", prefix=False)

    @verifier(SIGNATURE)
    def _source_is_the_slice(self) -> None:
        _check_slice(self, self.source, self.dest)
