"""Taking and replacing blocks of a vector."""

from __future__ import annotations

from collections.abc import Sequence

from passopt.define.fields import SameType, TypedOutput, operand, output, prop, typed_output
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import I64ArrayProp, I64Prop
from passopt.define.traits import Pure
from passopt.define.type_constraints import AnyVector
from passopt.dialects.vector.constraints import SameElementType
from passopt.dialects.vector.shapes import dims_of, is_scalable, vector_type
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.shaped import VectorType


def _check_confined(
    op: Op, noun: str, numbers: Sequence[int], shape: Sequence[int], least: int
) -> None:
    """Each number is one of the `size` numbers from `least` on."""
    for axis, (number, size) in enumerate(zip(numbers, shape, strict=False)):
        if not least <= number < least + size:
            raise op.error(
                f"expected {noun} dimension {axis} to be confined to [{least}, {least + size})"
            )


def _check_fit(op: _Strided, noun: str, sizes: Sequence[int], shape: Sequence[int]) -> None:
    if any(stride != 1 for stride in op.strides):
        raise op.error("expected strides to be confined to [1, 2)")
    ends = [offset + size for offset, size in zip(op.offsets, sizes, strict=True)]
    _check_confined(op, f"sum(offsets, {noun})", ends, shape, 1)


def _check_whole_dimension(op: Op, axis: int, size: int, whole: int) -> None:
    if size != whole:
        raise op.error(
            f"expected size at idx={axis} to match the corresponding base size from the input "
            f"vector ({size} vs {whole})"
        )


def _slice_type(source: VectorType, sizes: Sequence[int]) -> VectorType:
    return VectorType((*sizes, *source.shape[len(sizes) :]), source.element_type, source.scalable)


class ExtractStridedSlice(
    Op,
    name="vector.extract_strided_slice",
    traits=[Pure, SameElementType("source", "result", "operand and result")],
):
    """A block of a vector. Dimensions past those listed are taken whole."""

    source: Value = operand(AnyVector)
    offsets: tuple[int, ...] = prop(I64ArrayProp)
    sizes: tuple[int, ...] = prop(I64ArrayProp)
    strides: tuple[int, ...] = prop(I64ArrayProp)
    result: TypedOutput = typed_output(AnyVector)
    syntax = "$source attr-dict `:` type($source) `to` type($result)"

    @staticmethod
    def at(source: Value, offsets: Sequence[int], sizes: Sequence[int]) -> ExtractStridedSlice:
        result = _slice_type(vector_type(source), sizes)
        return ExtractStridedSlice(source, (*offsets,), (*sizes,), (1,) * len(sizes), result)

    @verifier(SIGNATURE)
    def _slice_is_inside(self) -> None:
        source, sizes = vector_type(self.source), self.sizes
        if not len(self.offsets) == len(sizes) == len(self.strides):
            raise self.error("expected offsets, sizes and strides attributes of same size")
        if len(sizes) > source.rank:
            raise self.error("expected offsets attribute of rank no greater than vector rank")
        _check_confined(self, "offsets", self.offsets, source.shape, 0)
        _check_confined(self, "sizes", sizes, source.shape, 1)
        _check_fit(self, "sizes", sizes, source.shape)
        if self.result.type is not (expected := _slice_type(source, sizes)):
            raise self.error(f"expected result type to be '{expected}'")
        for axis, size in enumerate(sizes):
            if source.scalable[axis]:
                _check_whole_dimension(self, axis, size, source.shape[axis])


_Dest = SameType(AnyVector)


class InsertStridedSlice(
    Op,
    name="vector.insert_strided_slice",
    traits=[Pure, SameElementType("value", "result", "operand #0 and result")],
):
    """A vector with a block of its trailing dimensions replaced."""

    value: Value = operand(AnyVector, name="valueToStore")
    dest: Value = operand(_Dest)
    offsets: tuple[int, ...] = prop(I64ArrayProp)
    strides: tuple[int, ...] = prop(I64ArrayProp)
    result: Value = output(_Dest)
    syntax = "$value `,` $dest attr-dict `:` type($value) `into` type($dest)"

    @staticmethod
    def at(value: Value, dest: Value, offsets: Sequence[int]) -> InsertStridedSlice:
        return InsertStridedSlice(value, dest, (*offsets,), (1,) * vector_type(value).rank)

    @property
    def sizes(self) -> tuple[int, ...]:
        """The extent of the block in each dimension of `dest`."""
        shape = vector_type(self.value).shape
        return (1,) * (len(self.offsets) - len(shape)) + shape

    @verifier(SIGNATURE)
    def _slice_is_inside(self) -> None:
        part, dest = vector_type(self.value), vector_type(self.dest)
        if len(self.offsets) != dest.rank:
            raise self.error("expected offsets of same size as destination vector rank")
        if len(self.strides) != part.rank:
            raise self.error("expected strides of same size as source vector rank")
        if part.rank > dest.rank:
            raise self.error("expected source rank to be no greater than destination rank")
        _check_confined(self, "offsets", self.offsets, dest.shape, 0)
        _check_fit(self, "source vector shape", self.sizes, dest.shape)
        for axis, (whole, scales) in enumerate(dims_of(dest)[-part.rank :]):
            if part.scalable[axis] != scales:
                raise self.error(f"mismatching scalable flags (at source vector idx={axis})")
            if scales:
                _check_whole_dimension(self, axis, part.shape[axis], whole)


_Strided = ExtractStridedSlice | InsertStridedSlice
_Flat = AnyVector.where(" of ranks 1", lambda type_: type_.rank == 1)
_FlatScalable = _Flat.where(_Flat.summary, is_scalable)
_ScalableDest = SameType(_FlatScalable)


def _check_aligned(op: Op, position: int, part: Value, noun: str) -> None:
    if position % vector_type(part).element_count:
        raise op.error(f"failed to verify that position is a multiple of the {noun} length.")


class ScalableExtract(
    Op,
    name="vector.scalable.extract",
    traits=[Pure, SameElementType("source", "result", "all of {source, result}")],
):
    """Consecutive elements of a scalable vector."""

    source: Value = operand(_FlatScalable)
    position: int = prop(I64Prop, name="pos")
    result: TypedOutput = typed_output(_Flat)
    syntax = "$source `[` $position `]` attr-dict `:` type($result) `from` type($source)"

    @verifier(SIGNATURE)
    def _is_aligned(self) -> None:
        _check_aligned(self, self.position, self.result, "result")


class ScalableInsert(
    Op,
    name="vector.scalable.insert",
    traits=[Pure, SameElementType("value", "dest", "all of {valueToStore, dest}")],
):
    """A scalable vector with consecutive elements replaced."""

    value: Value = operand(_Flat, name="valueToStore")
    dest: Value = operand(_ScalableDest)
    position: int = prop(I64Prop, name="pos")
    result: Value = output(_ScalableDest)
    syntax = "$value `,` $dest `[` $position `]` attr-dict `:` type($value) `into` type($dest)"

    @verifier(SIGNATURE)
    def _is_aligned(self) -> None:
        _check_aligned(self, self.position, self.value, "source")
