"""Questions about tensors, and reading and replacing their elements."""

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
from passopt.define.property_kinds import DenseI64Prop, UnitProp
from passopt.define.shaped_ops import DimLike, RankLike, with_shape
from passopt.define.traits import Pure
from passopt.define.type_constraints import (
    AnyRankedTensor,
    AnyTensor,
    Index,
    SignlessIntegerOrIndex,
    container_of,
)
from passopt.dialects.tensor.common import Named, tensor_type
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.shaped import RankedTensorType, element_type_of

_HasDimensions = AnyTensor.where(
    "non-0-ranked or unranked tensor", lambda tensor: tensor.rank > 0 or not tensor.has_rank
)


class Dim(DimLike, name="tensor.dim"):
    """The size of one dimension."""

    source: Value = operand(_HasDimensions)


class Rank(RankLike, Named, name="tensor.rank"):
    """The number of dimensions."""

    tensor: Value = operand(AnyTensor)
    result: Value = output(Index)
    result_name = "rank"
    syntax = "$tensor attr-dict `:` type($tensor)"


class Extract(Named, name="tensor.extract", traits=[Pure]):
    """One element of a tensor."""

    tensor: Value = operand(AnyRankedTensor)
    indices: Sequence[Value] = variadic(Index, default=())
    result: Value = output(
        TypeFrom("tensor", element_type_of, "result type matches element type of tensor")
    )
    result_name = "extracted"
    syntax = "$tensor `[` $indices `]` attr-dict `:` type($tensor)"

    @verifier(SIGNATURE)
    def _indexes_each_dimension(self) -> None:
        if len(self.indices) != tensor_type(self.tensor).rank:
            raise self.error("incorrect number of indices for extract_element")


class Insert(Named, DestinationStyle, name="tensor.insert", traits=[Pure]):
    """A tensor with one element replaced."""

    result: Value = output(
        TypeFrom("dest", None, "result type matches type of dest", AnyRankedTensor)
    )
    scalar: Value = operand(
        TypeFrom("dest", element_type_of, "scalar type matches element type of dest")
    )
    dest: Value = operand(AnyRankedTensor)
    indices: Sequence[Value] = variadic(Index, default=())
    result_name = "inserted"
    syntax = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)"

    def destinations(self) -> Sequence[Value]:
        return (self.dest,)

    def first_destination(self) -> int:
        return 1

    @verifier(SIGNATURE)
    def _indexes_each_dimension(self) -> None:
        if len(self.indices) != tensor_type(self.dest).rank:
            raise self.error("incorrect number of indices")


_Indices = container_of(RankedTensorType, "ranked tensor", SignlessIntegerOrIndex)


class _Indirect(Named, traits=[Pure]):
    """Moves the slices of a tensor whose coordinates, in some dimensions, another tensor lists."""

    def _check_dims(self, dims: Sequence[int], whole: Value, indices: Value, noun: str) -> None:
        rank = tensor_type(whole).rank
        stray = next((dim for dim in dims if not 0 <= dim < rank), None)
        if not dims:
            problem = "must be non-empty"
        elif len(dims) > rank:
            problem = f"overflow {noun} rank"
        elif tensor_type(indices).shape[-1:] != (len(dims),):
            problem = "length must match the size of last dimension of indices"
        elif stray is not None:
            problem = (
                f"value must be {'non-negative' if stray < 0 else f'smaller than {noun} rank'}"
            )
        elif list(dims) != sorted(set(dims)):
            problem = "values must be strictly increasing"
        else:
            return
        raise self.error(f"{self.result_name}_dims {problem}")

    def _check_slices(
        self, dims: Sequence[int], whole: Value, indices: Value, slices: Value, noun: str
    ) -> None:
        type_, batch = tensor_type(whole), tensor_type(indices).shape[:-1]
        sizes = list(enumerate(type_.shape))
        full = with_shape(type_, [*batch, *(1 if dim in dims else size for dim, size in sizes)])
        reduced = with_shape(type_, [*batch, *(size for dim, size in sizes if dim not in dims)])
        if slices.type not in (full, reduced):
            raise self.error(
                f"{noun} type mismatch: expected '{full}' or its rank-reduced variant '{reduced}' "
                f"(got: '{slices.type}')"
            )


class Gather(_Indirect, name="tensor.gather"):
    """The slices of a tensor at a list of coordinates."""

    source: Value = operand(AnyRankedTensor)
    indices: Value = operand(_Indices)
    dims: Sequence[int] = prop(DenseI64Prop, name="gather_dims")
    result: TypedOutput = typed_output(AnyRankedTensor)
    unique: bool = prop(UnitProp, default=False)
    result_name = "gather"
    syntax = """
        $source `[` $indices `]` `gather_dims` `(` $dims `)` (`unique` $unique^)? attr-dict `:`
        functional-type(operands, results)
    """

    @verifier(SIGNATURE)
    def _result_is_the_slices(self) -> None:
        self._check_dims(self.dims, self.source, self.indices, "source")
        self._check_slices(self.dims, self.source, self.indices, self.result, "result")


class Scatter(_Indirect, name="tensor.scatter"):
    """A tensor with the slices at a list of coordinates replaced."""

    source: Value = operand(AnyRankedTensor)
    dest: Value = operand(AnyRankedTensor)
    indices: Value = operand(_Indices)
    dims: Sequence[int] = prop(DenseI64Prop, name="scatter_dims")
    result: TypedOutput = typed_output(AnyRankedTensor)
    unique: bool = prop(UnitProp, default=False)
    result_name = "scatter"
    syntax = """
        $source `into` $dest `[` $indices `]` `scatter_dims` `(` $dims `)` (`unique` $unique^)?
        attr-dict `:` functional-type(operands, results)
    """

    @verifier(SIGNATURE)
    def _source_is_the_slices(self) -> None:
        self._check_dims(self.dims, self.dest, self.indices, "dest")
        if not self.unique:
            raise self.error("requires 'unique' attribute to be set")
        self._check_slices(self.dims, self.dest, self.indices, self.source, "source")
