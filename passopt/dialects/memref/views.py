"""Questions about buffers, and other views of the same memory."""

from collections.abc import Sequence
from typing import Any

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.syntax import Directive
from passopt.define import traits
from passopt.define.fields import (
    SameType,
    TypedOutput,
    TypeFrom,
    operand,
    output,
    outputs,
    prop,
    typed_output,
    variadic,
)
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import AffineMapProp, I32Prop
from passopt.define.shaped_ops import (
    DimLike,
    DynamicallySized,
    RankLike,
    ShapeCast,
    ShapedCast,
    check_dynamic_sizes,
    shaped_type,
)
from passopt.define.type_constraints import AnyBaseMemRef, AnyMemRef, Index, StridedMemRef
from passopt.dialects.memref.common import IsView, memref_type, strides_of
from passopt.ir.affine import AffineInput
from passopt.ir.affine_maps import AffineMap
from passopt.ir.attribute import Type
from passopt.ir.attributes import StridedLayout
from passopt.ir.constants import Constants, Folded
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.diagnostics import quoted
from passopt.ir.layouts import has_identity_layout, strided_layout
from passopt.ir.shaped import BaseMemRefType, MemRefType, sizes_compatible
from passopt.ir.state import OpState
from passopt.ir.types import i8, index

_HasDimensions = AnyBaseMemRef.where(
    "unranked.memref of any type values or non-0-ranked.memref of any type values",
    lambda memref: memref.rank > 0 or not memref.has_rank,
)


class Dim(DimLike, name="memref.dim"):
    """The size of one dimension."""

    source: Value = operand(_HasDimensions)


class Rank(RankLike, name="memref.rank"):
    """The number of dimensions."""

    memref: Value = operand(AnyBaseMemRef)
    result: Value = output(Index)
    syntax = "$memref attr-dict `:` type($memref)"


class ExtractAlignedPointerAsIndex(
    Op, name="memref.extract_aligned_pointer_as_index", traits=[traits.Pure]
):
    """The address of a buffer's data."""

    source: Value = operand(AnyBaseMemRef)
    pointer: Value = output(Index)
    syntax = "$source `:` type($source) `->` type(results) attr-dict"

    def result_names(self) -> Sequence[str]:
        return ("intptr",)


def _base_of(memref: MemRefType) -> Type:
    return MemRefType((), memref.element_type, None, memref.memory_space)


_Base = StridedMemRef.where(f"{StridedMemRef.summary} of rank 0", lambda memref: memref.rank == 0)
_PerDimension = TypeFrom("source", lambda memref: (index,) * memref.rank, constraint=Index)


class ExtractStridedMetadata(
    Op, name="memref.extract_strided_metadata", traits=[traits.Pure, IsView]
):
    """A buffer taken apart: its memory, its offset, and each dimension's size and stride."""

    source: Value = operand(StridedMemRef)
    base_buffer: Value = output(TypeFrom("source", _base_of, constraint=_Base))
    base_offset: Value = output(Index, name="offset")
    sizes: Sequence[Value] = outputs(_PerDimension)
    strides: Sequence[Value] = outputs(_PerDimension)
    syntax = "$source `:` type($source) `->` type(results) attr-dict"

    def result_names(self) -> Sequence[str]:
        rank = len(self.sizes)
        rest = [name if i == 0 else "" for name in ("sizes", "strides") for i in range(rank)]
        return ["base_buffer", "offset", *rest]

    @verifier(SIGNATURE)
    def _results_describe_the_source(self) -> None:
        source = memref_type(self.source)
        expected = [_base_of(source), *[index] * (1 + 2 * source.rank)]
        found = [result.type for result in self.results]
        if found != expected:
            raise self.error(
                f"inferred type(s) {quoted(*expected)} are incompatible with return type(s) of "
                f"operation {quoted(*found)}"
            )


_Buffer = SameType(AnyMemRef)
_Positive = I32Prop.where(f"{I32Prop.summary} whose value is positive", lambda value: value > 0)


class AssumeAlignment(Op, name="memref.assume_alignment", traits=[traits.Pure, IsView]):
    """The same buffer, with a promise about its address."""

    memref: Value = operand(_Buffer)
    alignment: int = prop(_Positive)
    result: Value = output(_Buffer)
    syntax = "$memref `,` $alignment attr-dict `:` type($memref)"

    def result_names(self) -> Sequence[str]:
        return ("assume_align",)

    @verifier(SIGNATURE)
    def _is_a_power_of_two(self) -> None:
        if self.alignment.bit_count() != 1:
            raise self.error("alignment must be power of 2")


class DistinctObjects(Op, name="memref.distinct_objects", traits=[traits.Pure]):
    """The same buffers, with a promise that they do not overlap."""

    memrefs: Sequence[Value] = variadic(AnyMemRef)
    outputs: Sequence[Value] = outputs(TypeFrom("memrefs", constraint=AnyMemRef))
    syntax = "$memrefs attr-dict `:` type($memrefs)"

    @verifier(SIGNATURE)
    def _results_are_the_operands(self) -> None:
        if [value.type for value in self.operands] != [value.type for value in self.results]:
            raise self.error("operand types and result types must match")
        if not self.operands:
            raise self.error("expected at least one operand")


class BufferCast(ShapedCast, traits=[IsView]):
    source: Value = operand(AnyBaseMemRef)
    result: TypedOutput = typed_output(AnyBaseMemRef)

    def fold(self, known: Constants) -> Folded:
        """A cast of a cast becomes one first, as in mlir-opt, where the outer one survives."""
        first = self.source.defined_by(type(self))
        return None if first and shaped_type(first.source).has_rank else super().fold(known)


def _layouts_compatible(source: MemRefType, target: MemRefType) -> bool:
    if source.layout is target.layout:
        return True
    first, second = strided_layout(source), strided_layout(target)
    if first is None or second is None or not sizes_compatible(first.offset, second.offset):
        return False
    return all(map(sizes_compatible, first.strides, second.strides))


class Cast(ShapeCast, BufferCast, name="memref.cast", traits=[traits.SameOperandsAndResultShape]):
    """The same buffer, with more or less of its shape and layout known."""

    @staticmethod
    def can_cast(source: Type, target: Type) -> bool:
        assert isinstance(source, BaseMemRefType) and isinstance(target, BaseMemRefType)
        if source.element_type is not target.element_type:
            return False
        if source.memory_space is not target.memory_space:
            return False
        if not (isinstance(source, MemRefType) and isinstance(target, MemRefType)):
            return source.has_rank or target.has_rank
        if source.rank != target.rank or not all(map(sizes_compatible, source.shape, target.shape)):
            return False
        return _layouts_compatible(source, target)


class MemorySpaceCast(BufferCast, name="memref.memory_space_cast"):
    """The same buffer, seen from another memory space."""

    def result_names(self) -> Sequence[str]:
        return ("memspacecast",)

    @staticmethod
    def can_cast(source: Type, target: Type) -> bool:
        assert isinstance(source, BaseMemRefType) and isinstance(target, BaseMemRefType)
        return type(source) is type(target) and source.parameters[:-1] == target.parameters[:-1]


_Bytes = AnyMemRef.where(
    "1D memref of 8-bit signless integer values",
    lambda memref: memref.rank == 1 and memref.element_type is i8,
)


class View(DynamicallySized, name="memref.view", traits=[traits.Pure, IsView]):
    """Part of a buffer of bytes, as a buffer of any shape and element type."""

    source: Value = operand(_Bytes)
    byte_shift: Value = operand(Index)
    result: TypedOutput = typed_output(AnyMemRef)
    sizes: Sequence[Value] = variadic(Index, default=())
    syntax = """
        $source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)
    """

    def result_names(self) -> Sequence[str]:
        return ("view",)

    @verifier(SIGNATURE)
    def _both_are_contiguous(self) -> None:
        base, view = memref_type(self.source), memref_type(self.result)
        for noun, type_ in (("base", base), ("result", view)):
            if not has_identity_layout(type_):
                raise self.error(f"unsupported map for {noun} memref type '{type_}'", prefix=False)
        if base.memory_space is not view.memory_space:
            raise self.error(
                f"different memory spaces specified for base memref type '{base}' and view memref "
                f"type '{view}'",
                prefix=False,
            )
        check_dynamic_sizes(self, view, self.sizes)


class _BareMap(Directive):
    """`(i, j) -> (j, i)`"""

    def parse(self, parser: Parser, state: OpState, known: list[Any]) -> list[Any]:
        return [parser.parse("affine_map")]

    def print(self, printer: Printer, arguments: list[Any]) -> None:
        printer.write(arguments[0].body_text())


class Transpose(Op, name="memref.transpose", traits=[traits.Pure]):
    """The same buffer, with its dimensions in another order."""

    source: Value = operand(StridedMemRef)
    permutation: AffineMap = prop(AffineMapProp)
    result: TypedOutput = typed_output(StridedMemRef)
    directives = {"BareMap": _BareMap()}
    syntax = "$source custom<BareMap>($permutation) attr-dict `:` type($source) `to` type($result)"

    def result_names(self) -> Sequence[str]:
        return ("transpose",)

    def axes(self) -> list[int]:
        """The dimension of the source that each of the result is."""
        return [each.position for each in self.permutation.results if isinstance(each, AffineInput)]

    @verifier(SIGNATURE)
    def _result_is_permuted(self) -> None:
        source, result = memref_type(self.source), memref_type(self.result)
        if not self.permutation.is_permutation:
            raise self.error("expected a permutation map")
        if self.permutation.dimensions != source.rank:
            raise self.error("expected a permutation map of same rank as the input")
        order, layout = self.axes(), strides_of(source)
        expected = MemRefType(
            tuple(source.shape[position] for position in order),
            source.element_type,
            StridedLayout(tuple(layout.strides[position] for position in order), layout.offset),
            source.memory_space,
        )
        found = (result.shape, result.element_type, strided_layout(result), result.memory_space)
        if found != expected.parameters:
            raise self.error(
                f"result type '{result}' is not equivalent to the canonical transposed input type "
                f"'{expected}'"
            )
