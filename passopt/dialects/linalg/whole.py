"""The ops that are more than one nest of loops: softmax, and Winograd's transforms."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import ClassVar

from passopt.define.destinations import DestinationStyle
from passopt.define.fields import TypeFrom, operand, output, outputs, prop
from passopt.define.op import verifier
from passopt.define.property_kinds import I64Prop
from passopt.define.type_constraints import AnyRankedTensor
from passopt.dialects.linalg.attributes import WinogradSize, WinogradSizeProp
from passopt.dialects.linalg.indexing import Shape, shape_of
from passopt.dialects.linalg.structured import AnyShaped, updates_of
from passopt.ir.attributes import DYNAMIC
from passopt.ir.constraint import TypeConstraint
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.effects import READ, WRITE, Effect
from passopt.ir.shaped import MemRefType, ShapedType, element_type_of, sizes_compatible

_OPERANDS_SYNTAX = "`ins` `(` $input `:` type($input) `)` `outs` `(` $init `:` type($init) `)`"


def _could_be_equal(first: Sequence[int], second: Sequence[int]) -> bool:
    return len(first) == len(second) and all(map(sizes_compatible, first, second))


class _OneToOne(DestinationStyle):
    """Has one input and one destination, of the same element type."""

    both_operands: ClassVar[str]  # how mlir-opt's message names them

    def destinations(self) -> Sequence[Value]:
        return self.operands[1:]

    @verifier(SIGNATURE)
    def _elements_agree(self) -> None:
        if len({element_type_of(value.type) for value in self.operands}) > 1:
            raise self.error(f"failed to verify that {self.both_operands} have same element type")


class Softmax(_OneToOne, name="linalg.softmax"):
    """The exponential of each element, scaled so that those along one axis add up to one."""

    input: Value = operand(AnyShaped)
    init: Value = operand(AnyShaped, name="output")
    dimension: int = prop(I64Prop)
    tensors: Sequence[Value] = outputs(updates_of("init", AnyRankedTensor))
    syntax = f"attr-dict `dimension` `(` $dimension `)` {_OPERANDS_SYNTAX} (`->` type($tensors)^)?"
    both_operands = "input and output"

    def memory_effects(self) -> Iterable[Effect]:
        uses = ((READ, self.input), (READ | WRITE, self.init))
        return [Effect(kinds, value) for kinds, value in uses if isinstance(value.type, MemRefType)]

    @verifier(SIGNATURE)
    def _axis_exists(self) -> None:
        source, target = self.input.type, self.init.type
        assert isinstance(source, ShapedType)
        assert isinstance(target, ShapedType)
        if not _could_be_equal(source.shape, target.shape):
            raise self.error("incompatible output shape")
        if not 0 <= self.dimension < source.rank:
            raise self.error("incorrect dimension specified")


def _tensor_of_rank(rank: int) -> TypeConstraint:
    return AnyRankedTensor.where(f"{rank}D tensor of any type values", lambda t: t.rank == rank)


_Rank4, _Rank6 = _tensor_of_rank(4), _tensor_of_rank(6)


class Winograd(_OneToOne):
    """A step of a convolution by Winograd's F(m, r), on tiles whose sides are `m + r - 1` long.

    Along an axis where the filter has size one, nothing is transformed and the tiles have size one.
    """

    input: Value = operand(_Rank4)
    init: Value = operand(_Rank4, name="output")
    fmr: WinogradSize = prop(WinogradSizeProp)
    result: Value = output(TypeFrom("init", constraint=_Rank4))
    syntax = f"attr-dict `fmr` `(` $fmr `)` {_OPERANDS_SYNTAX} `->` type($result)"

    def transformed_shape(self, shape: Shape, m: int, r: int) -> list[int]:
        """The shape that the output must have. Raises if the input's is wrong."""
        raise NotImplementedError

    @verifier(SIGNATURE)
    def _output_has_its_shape(self) -> None:
        m, r = map(int, self.fmr.name.split("_")[1:])
        expected = self.transformed_shape(shape_of(self.input.type), m, r)
        if not _could_be_equal(expected, shape_of(self.init.type)):
            raise self.error("the output shape is not expected")


class WinogradFilterTransform(Winograd, name="linalg.winograd_filter_transform"):
    """Turns a filter of the layout FHWC into one tile, for each C and F."""

    both_operands = "all of {filter, output}"

    def transformed_shape(self, shape: Shape, m: int, r: int) -> list[int]:
        filters, height, width, channels = shape
        for noun, size in (("height", height), ("width", width)):
            if size not in (r, 1):
                raise self.error(f"expect filter {noun} either equals to r or 1")
        if height == width == 1:
            raise self.error("expect either filter height or width equals to r")
        return [*(m + r - 1 if size == r else 1 for size in (height, width)), channels, filters]


class WinogradInputTransform(Winograd, name="linalg.winograd_input_transform"):
    """Turns an image of the layout NHWC into rows and columns of tiles, for each N and C."""

    init: Value = operand(_Rank6, name="output")
    result: Value = output(TypeFrom("init", constraint=_Rank6))
    both_operands = "all of {input, output}"

    def transformed_shape(self, shape: Shape, m: int, r: int) -> list[int]:
        sides, counts = [], []
        for size, side in zip(shape[1:3], shape_of(self.init.type), strict=False):
            is_kept = side == 1 and size != DYNAMIC
            sides.append(1 if is_kept else m + r - 1)
            counts.append(size if is_kept or size == DYNAMIC else int((size - r + 1) / m))
        return [*sides, *counts, shape[0], shape[3]]


class WinogradOutputTransform(Winograd, name="linalg.winograd_output_transform"):
    """Turns rows and columns of tiles back into an image of the layout NHWF."""

    input: Value = operand(_Rank6, name="value")
    both_operands = "all of {value, output}"

    def transformed_shape(self, shape: Shape, m: int, r: int) -> list[int]:
        sizes = []
        for noun, side, count in zip(("height", "width"), shape[:2], shape[2:4], strict=True):
            if DYNAMIC in (side, count):
                sizes.append(DYNAMIC)
            elif side in (1, m + r - 1):
                sizes.append(count if side == 1 else m * count)
            else:
                raise self.error(f"expect input {noun} equals to input tile size")
        return [shape[4], *sizes, shape[5]]
