"""Loads and stores: plain, masked, compressed, and through a vector of indices."""

from collections.abc import Sequence

from passopt.define.fields import (
    TypedOutput,
    TypedOutputs,
    operand,
    prop,
    typed_output,
    typed_outputs,
    variadic,
)
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import BoolProp
from passopt.define.shaped_ops import shaped_type
from passopt.define.type_constraints import AnyMemRef, AnyRankedTensor, AnyVector, Index
from passopt.dialects.memref.common import Alignment
from passopt.dialects.vector.constraints import AnyMask, AnyRankVector, FixedMask, IndexVector
from passopt.dialects.vector.masks import Maskable
from passopt.dialects.vector.shapes import is_scalable, mask_type_of, shape_of, vector_type
from passopt.ir.constraint import TypeConstraint
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.effects import READ, WRITE
from passopt.ir.layouts import strided_layout
from passopt.ir.shaped import MemRefType, TensorType, VectorType, element_type_of


def has_unit_minor_stride(type_: MemRefType) -> bool:
    layout = strided_layout(type_)
    return layout is not None and layout.strides[-1:] in ((), (1,))


def check_index_count(op: Op, base: Value, indices: Sequence[Value]) -> None:
    if len(indices) != (rank := shaped_type(base).rank):
        raise op.error(f"requires {rank} indices")


def _check_contiguous(op: "Load | Store", vector: VectorType, noun: str, too_flat: str) -> None:
    base = op.base.type
    assert isinstance(base, MemRefType)
    if (is_scalable(vector) or vector.element_count > 1) and not has_unit_minor_stride(base):
        raise op.error("most minor memref dim must have unit stride")
    if base.rank < vector.rank:
        raise op.error(too_flat)
    if isinstance(base.element_type, VectorType) and base.element_type is not vector:
        raise op.error(f"base memref and {noun} vector types should match")
    if element_type_of(base.element_type) is not vector.element_type:
        plural = "s" if op.results else ""
        raise op.error(f"base and {noun} element type{plural} should match")
    check_index_count(op, op.base, op.indices)


class Load(Op, name="vector.load"):
    """A block of a buffer. What happens outside the buffer is up to the target."""

    base: Value = operand(AnyMemRef, effects=READ)
    indices: Sequence[Value] = variadic(Index)
    result: TypedOutput = typed_output(AnyRankVector)
    nontemporal: bool = prop(BoolProp, default=False, stores_default=False)
    alignment: int | None = prop(Alignment, default=None)
    syntax = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)"

    @verifier(SIGNATURE)
    def _reads_a_block(self) -> None:
        too_flat = "destination memref has lower rank than the result vector"
        _check_contiguous(self, vector_type(self.result), "result", too_flat)


class Store(Op, name="vector.store"):
    """Writes a block of a buffer."""

    value: Value = operand(AnyRankVector, name="valueToStore")
    base: Value = operand(AnyMemRef, effects=WRITE)
    indices: Sequence[Value] = variadic(Index)
    nontemporal: bool = prop(BoolProp, default=False, stores_default=False)
    alignment: int | None = prop(Alignment, default=None)
    syntax = "$value `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($value)"

    @verifier(SIGNATURE)
    def _writes_a_block(self) -> None:
        too_flat = "source memref has lower rank than the vector to store"
        _check_contiguous(self, vector_type(self.value), "valueToStore", too_flat)


class _MaskedAccess(Op):
    """The operands are a base, where to start in it, any vector of indices, a mask and a vector.

    That vector is what a store writes, and what a load gives in the lanes that are not set.
    """

    def lane_rules(self, vector: VectorType) -> dict[str, bool]:
        """How the shapes must agree, as the end of each message and whether it holds."""
        return {"shape to match mask shape": vector.shape == shape_of(self.operands[-2].type)}

    @verifier(SIGNATURE)
    def _types_agree(self) -> None:
        base, last = self.operands[0], self.operands[-1]
        loads = bool(self.results) and isinstance(self.results[0].type, VectorType)
        vector = vector_type(self.results[0] if loads else last)
        noun = "result" if loads else "valueToStore"
        if not shaped_type(base).has_rank:
            raise self.error("requires base to be a memref or ranked tensor type")
        if vector.element_type is not element_type_of(base.type):
            raise self.error(f"base and {noun} element type should match")
        start = [value for value in self.operands[1:] if not isinstance(value.type, VectorType)]
        check_index_count(self, base, start)
        for rule, holds in self.lane_rules(vector).items():
            if not holds:
                raise self.error(f"expected {noun} {rule}")
        if last.type is not vector:
            raise self.error("expected pass_thru of same type as result type")


class _Compressed(_MaskedAccess):
    def lane_rules(self, vector: VectorType) -> dict[str, bool]:
        return {"dim to match mask dim": vector.shape[0] == shape_of(self.operands[-2].type)[0]}


class _Indexed(_MaskedAccess):
    def lane_rules(self, vector: VectorType) -> dict[str, bool]:
        return {
            f"dim to match {noun} dim": vector.shape == shape_of(value.type)
            for noun, value in zip(("indices", "mask"), self.operands[-3:], strict=False)
        }


class MaskedLoad(_MaskedAccess, name="vector.maskedload"):
    """Reads consecutive elements in the lanes that are set. The others take `pass_thru`."""

    base: Value = operand(AnyMemRef, effects=READ)
    indices: Sequence[Value] = variadic(Index)
    mask: Value = operand(AnyMask)
    pass_thru: Value = operand(AnyVector)
    result: TypedOutput = typed_output(AnyVector)
    alignment: int | None = prop(Alignment, default=None)
    syntax = """
        $base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` type($mask)
        `,` type($pass_thru) `into` type($result)
    """


class MaskedStore(_MaskedAccess, name="vector.maskedstore"):
    """Writes consecutive elements, in the lanes that are set."""

    base: Value = operand(AnyMemRef, effects=WRITE)
    indices: Sequence[Value] = variadic(Index)
    mask: Value = operand(AnyMask)
    value: Value = operand(AnyVector, name="valueToStore")
    alignment: int | None = prop(Alignment, default=None)
    syntax = """
        $base `[` $indices `]` `,` $mask `,` $value attr-dict `:` type($base) `,` type($mask) `,`
        type($value)
    """


class ExpandLoad(_Compressed, name="vector.expandload"):
    """Reads as many consecutive elements as there are set lanes, and spreads them over those."""

    base: Value = operand(AnyMemRef, effects=READ)
    indices: Sequence[Value] = variadic(Index)
    mask: Value = operand(FixedMask)
    pass_thru: Value = operand(AnyVector)
    result: TypedOutput = typed_output(AnyVector)
    alignment: int | None = prop(Alignment, default=None)
    syntax = MaskedLoad.syntax


class CompressStore(_Compressed, name="vector.compressstore"):
    """Writes the lanes that are set next to each other."""

    base: Value = operand(AnyMemRef, effects=WRITE)
    indices: Sequence[Value] = variadic(Index)
    mask: Value = operand(FixedMask)
    value: Value = operand(AnyVector, name="valueToStore")
    alignment: int | None = prop(Alignment, default=None)
    syntax = MaskedStore.syntax


_TensorOrMemRef = TypeConstraint(
    "Tensor or MemRef of any type values", lambda type_: isinstance(type_, (TensorType, MemRefType))
)


class Gather(_Indexed, Maskable, name="vector.gather"):
    """Reads, for each set lane, the element that lies `indices[lane]` past `offsets`."""

    base: Value = operand(_TensorOrMemRef, effects=READ)
    offsets: Sequence[Value] = variadic(Index)
    indices: Value = operand(IndexVector)
    mask: Value = operand(AnyMask)
    pass_thru: Value = operand(AnyVector)
    result: TypedOutput = typed_output(AnyVector)
    alignment: int | None = prop(Alignment, default=None)
    syntax = """
        $base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base)
        `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)
    """

    def expected_mask_type(self) -> VectorType:
        return mask_type_of(vector_type(self.indices))


class Scatter(_Indexed, name="vector.scatter"):
    """Writes each set lane `indices[lane]` past `offsets`. For a tensor, gives the new tensor."""

    base: Value = operand(_TensorOrMemRef, effects=WRITE)
    offsets: Sequence[Value] = variadic(Index)
    indices: Value = operand(IndexVector)
    mask: Value = operand(AnyMask)
    value: Value = operand(AnyVector, name="valueToStore")
    updated: TypedOutputs = typed_outputs(AnyRankedTensor, name="result", default=())
    alignment: int | None = prop(Alignment, default=None)
    syntax = """
        $base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $value attr-dict `:` type($base) `,`
        type($indices) `,` type($mask) `,` type($value) (`->` type($updated)^)?
    """

    @verifier(SIGNATURE)
    def _has_one_result_at_most(self) -> None:
        if (count := len(self.results)) > 1:
            raise self.error(
                f"result group starting at #0 requires 0 or 1 element, but found {count}"
            )
