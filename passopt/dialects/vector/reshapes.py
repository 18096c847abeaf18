"""Ops that repeat, rearrange or reinterpret the elements of vectors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.syntax import Directive
from passopt.define.describe import all_same_message
from passopt.define.fields import (
    SameType,
    TypedOutput,
    TypeFrom,
    operand,
    output,
    prop,
    typed_output,
)
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import DenseI64Prop
from passopt.define.traits import Pure
from passopt.define.type_constraints import AnyMemRef, AnyVector
from passopt.dialects.vector.constraints import (
    AnyRankVector,
    FixedVector,
    SameElementType,
    wrong_result_type,
)
from passopt.dialects.vector.shapes import (
    POISON_INDEX,
    UNIT_DIM,
    bit_width,
    broadcast_problem,
    dims_of,
    permuted,
    shape_of,
    vector_of,
    vector_type,
)
from passopt.ir.attribute import Type
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.layouts import has_identity_layout, strided_layout
from passopt.ir.shaped import MemRefType, VectorType, element_type_of
from passopt.ir.state import OpState

_CAST_SYNTAX = "$source attr-dict `:` type($source) `to` type($result)"


class Broadcast(
    Op,
    name="vector.broadcast",
    traits=[Pure, SameElementType("source", "result", "source operand and result")],
):
    """Repeats a scalar or a vector along new leading dimensions, and along those of size one."""

    source: Value = operand()
    result: TypedOutput = typed_output(AnyRankVector)
    syntax = _CAST_SYNTAX

    @verifier(SIGNATURE)
    def _source_can_stretch(self) -> None:
        if problem := broadcast_problem(self.source.type, vector_type(self.result)):
            raise self.error(problem)


class ShapeCast(Op, name="vector.shape_cast", traits=[Pure]):
    """The same elements in the same order, in another shape."""

    source: Value = operand(AnyRankVector)
    result: TypedOutput = typed_output(AnyRankVector)
    syntax = _CAST_SYNTAX

    @verifier(SIGNATURE)
    def _keeps_the_elements(self) -> None:
        source, result = vector_type(self.source), vector_type(self.result)
        if source.element_type is not result.element_type:
            raise self.error("has different source and result element types")
        for noun, before, after in (
            ("elements", source.element_count, result.element_count),
            ("scalable dims", sum(source.scalable), sum(result.scalable)),
        ):
            if before != after:
                raise self.error(
                    f"has different number of {noun} at source ({before}) and result ({after})"
                )


def minor_bits(type_: VectorType) -> int:
    """The size of one innermost row."""
    return bit_width(type_.element_type) * (type_.shape[-1] if type_.shape else 1)


class BitCast(Op, name="vector.bitcast", traits=[Pure]):
    """The bits of each innermost row, read as elements of another type."""

    source: Value = operand(AnyRankVector)
    result: TypedOutput = typed_output(AnyRankVector)
    syntax = _CAST_SYNTAX

    @verifier(SIGNATURE)
    def _keeps_the_bits(self) -> None:
        source, result = vector_type(self.source), vector_type(self.result)
        if source.rank != result.rank:
            raise self.error("failed to verify that all of {source, result} have same rank")
        for axis, size in enumerate(source.shape[:-1]):
            if size != result.shape[axis]:
                raise self.error(f"dimension size mismatch at: {axis}")
        if minor_bits(source) != minor_bits(result):
            parts = "minor 1-D vectors" if source.rank else "0-D vector element types"
            raise self.error(f"source/result bitwidth of the {parts} must be equal")


_StaticMemRef = AnyMemRef.where(
    "statically shaped memref of any type values", lambda type_: type_.has_static_shape
)


class TypeCast(Op, name="vector.type_cast", traits=[Pure]):
    """A view of a buffer that moves dimensions between the buffer and its vector elements."""

    source: Value = operand(_StaticMemRef, name="memref")
    result: TypedOutput = typed_output(AnyMemRef)
    syntax = _CAST_SYNTAX

    @verifier(SIGNATURE)
    def _views_the_same_scalars(self) -> None:
        source, result = self.source.type, self.result.type
        assert isinstance(source, MemRefType) and isinstance(result, MemRefType)
        if strided_layout(source) is not strided_layout(MemRefType(source.shape, source)):
            raise self.error("expects operand to be a memref with identity layout")
        if not has_identity_layout(result):
            raise self.error("expects result to be a memref with identity layout")
        if source.memory_space is not result.memory_space:
            raise self.error("expects result in same memory space")
        before, after = source.element_type, result.element_type
        if element_type_of(before) is not element_type_of(after):
            raise self.error(
                f"expects result and operand with same underlying scalar type: '{result}'"
            )
        if source.shape + shape_of(before) != result.shape + shape_of(after):
            raise self.error(
                f"expects concatenated result and operand shapes to be equal: '{result}'"
            )


class Transpose(
    Op,
    name="vector.transpose",
    traits=[Pure, SameElementType("source", "result", "operand and result")],
):
    """Dimension `i` of the result is dimension `permutation[i]` of the source."""

    source: Value = operand(AnyRankVector, name="vector")
    permutation: tuple[int, ...] = prop(DenseI64Prop)
    result: TypedOutput = typed_output(AnyRankVector)
    syntax = "$source `,` $permutation attr-dict `:` type($source) `to` type($result)"

    @staticmethod
    def by(source: Value, permutation: Sequence[int]) -> Transpose:
        type_ = vector_type(source)
        result = vector_of(permuted(dims_of(type_), permutation), type_.element_type)
        return Transpose(source, tuple(permutation), result)

    @property
    def keeps_order(self) -> bool:
        """Whether only dimensions of size one move, which leaves the elements in their order."""
        dims = dims_of(self.source.type)
        moved = [axis for axis in self.permutation if dims[axis] != UNIT_DIM]
        return moved == sorted(moved)

    @verifier(SIGNATURE)
    def _permutes_the_dimensions(self) -> None:
        source, result, order = vector_type(self.source), vector_type(self.result), self.permutation
        if source.rank != result.rank:
            raise self.error(f"vector result rank mismatch: {result.rank}")
        if len(order) != result.rank:
            raise self.error(f"transposition length mismatch: {len(order)}")
        for position, axis in enumerate(order):
            if not 0 <= axis < result.rank:
                raise self.error(f"transposition index out of range: {axis}")
            if order.index(axis) != position:
                raise self.error(f"duplicate position index: {axis}")
            if result.shape[position] != source.shape[axis]:
                raise self.error(f"dimension size mismatch at: {axis}")


def _shuffled_type(first: Type, mask: Sequence[int]) -> VectorType:
    return VectorType((max(1, len(mask)), *shape_of(first)[1:]), element_type_of(first))


class _ShuffleResult(Directive):
    """Nothing is written: the type follows from the first operand and the mask."""

    def parse(self, parser: Parser, state: OpState, known: list[Any]) -> list[Any]:
        return [_shuffled_type(*known)]

    def print(self, printer: Printer, arguments: list[Any]) -> None:
        pass


class Shuffle(
    Op,
    name="vector.shuffle",
    traits=[
        Pure,
        SameElementType("first", "result", "first operand v1 and result"),
        SameElementType("second", "result", "second operand v2 and result"),
    ],
):
    """Picks along the leading dimension of two vectors, as if they were joined. -1 is poison."""

    first: Value = operand(FixedVector, name="v1")
    second: Value = operand(FixedVector, name="v2")
    mask: tuple[int, ...] = prop(DenseI64Prop)
    result: TypedOutput = typed_output(AnyVector)
    directives = {"Result": _ShuffleResult()}
    syntax = """
        $first `,` $second $mask attr-dict `:` type($first) `,` type($second) ``
        custom<Result>(ref(type($first)), ref($mask), type($result))
    """

    @staticmethod
    def of(first: Value, second: Value, mask: Sequence[int]) -> Shuffle:
        return Shuffle(first, second, tuple(mask), _shuffled_type(first.type, mask))

    def pick(self, index: int) -> tuple[Value, int]:
        """The operand that an entry of the mask refers to, and the position in it."""
        count = _leading_size(self.first)
        return (self.first, index) if index < count else (self.second, index - count)

    @verifier(SIGNATURE)
    def _mask_picks_rows(self) -> None:
        first, second, result = (shape_of(v.type) for v in (self.first, self.second, self.result))
        if len(first) != len(second) or max(len(first), 1) != len(result):
            raise self.error("rank mismatch")
        if not first[1:] == second[1:] == result[1:]:
            raise self.error("dimension mismatch")
        if len(self.mask) != result[0]:
            raise self.error("mask length mismatch" if self.mask else "invalid mask length")
        count = _leading_size(self.first) + _leading_size(self.second)
        for position, index in enumerate(self.mask):
            if not POISON_INDEX <= index < count:
                raise self.error(f"mask index #{position + 1} out of range")
        if self.result.type is not (expected := _shuffled_type(self.first.type, self.mask)):
            raise wrong_result_type(self, expected)


def _leading_size(value: Value) -> int:
    return (*shape_of(value.type), 1)[0]


def _doubled(type_: Type) -> Type:
    *outer, (size, scales) = dims_of(type_) or [UNIT_DIM]
    return vector_of([*outer, (size * 2, scales)], element_type_of(type_))


def _halved(type_: Type) -> Type:
    *outer, (size, scales) = dims_of(type_) or [UNIT_DIM]
    return vector_of([*outer, (size // 2, scales)], element_type_of(type_)) if size > 1 else type_


_Input = SameType(AnyRankVector, all_same_message("lhs", "rhs"))


class Interleave(Op, name="vector.interleave", traits=[Pure]):
    """Takes elements from two vectors in turn, along the last dimension."""

    lhs: Value = operand(_Input)
    rhs: Value = operand(_Input)
    result: Value = output(
        TypeFrom("lhs", _doubled, "type of 'result' is double the width of the inputs", AnyVector)
    )
    syntax = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)"


class Deinterleave(Op, name="vector.deinterleave", traits=[Pure]):
    """The elements at even places of the last dimension, and those at odd places."""

    source: Value = operand(AnyVector)
    even: Value = output(TypeFrom("source", _halved, constraint=AnyVector), name="res1")
    odd: Value = output(TypeFrom("even", constraint=AnyVector), name="res2")
    syntax = "$source attr-dict `:` type($source) `->` type($even)"

    def result_names(self) -> Sequence[str]:
        return ["res1", "res2"]

    @verifier(SIGNATURE)
    def _halves_the_last_dimension(self) -> None:
        lead = "failed to verify that the trailing dimension of the"
        if vector_type(self.source).shape[-1] % 2:
            raise self.error(f"{lead} source vector has an even number of elements")
        if self.even.type is not _halved(self.source.type):
            raise self.error(f"{lead} results is half the width of source trailing dimension")
        if self.even.type is not self.odd.type:
            raise self.error(all_same_message("res1", "res2"))
