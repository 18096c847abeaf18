"""Views with another shape: slices, reshapes and reinterpretations."""

from collections.abc import Sequence
from functools import reduce
from math import prod

from passopt.define.fields import TypedOutput, operand, typed_output
from passopt.define.op import Op, verifier
from passopt.define.reassociations import Collapse, Expansion, Groups, Regrouping, collapsed_shape
from passopt.define.shaped_ops import check_shape_length
from passopt.define.slices import Slice, SliceOf, kept_dimensions, static_part
from passopt.define.type_constraints import (
    AnyBaseMemRef,
    AnyMemRef,
    SignlessIntegerOrIndex,
    StridedMemRef,
)
from passopt.dialects.memref.common import IsView, memref_type, strides_of
from passopt.ir.attributes import DYNAMIC, StridedLayout
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.diagnostics import DiagnosticError
from passopt.ir.effects import READ
from passopt.ir.layouts import add_sizes, has_identity_layout, multiply_sizes, strided_layout
from passopt.ir.shaped import BaseMemRefType, MemRefType


class _Slice(SliceOf, traits=[IsView]):
    def result_names(self) -> Sequence[str]:
        return (self.full_name.removeprefix("memref."),)

    def _mismatch(self, message: str) -> DiagnosticError:
        return self.error(message, prefix=False)


def sliced_type(source: MemRefType, slice_: Slice, kept: Sequence[int] | None = None) -> MemRefType:
    """The type of a subview, with the dimensions that are `kept`, or all of them."""
    layout = strides_of(source)
    offsets, sizes, steps = map(static_part, slice_)
    offset = reduce(add_sizes, map(multiply_sizes, offsets, layout.strides), layout.offset)
    kept = range(source.rank) if kept is None else kept
    strides = tuple(multiply_sizes(steps[position], layout.strides[position]) for position in kept)
    shape = [sizes[position] for position in kept]
    return MemRefType(
        shape, source.element_type, StridedLayout(strides, offset), source.memory_space
    )


class SubView(_Slice, name="memref.subview"):
    """A slice of a buffer. The result may leave out dimensions of size 1."""

    source: Value = operand(AnyMemRef)
    result: TypedOutput = typed_output(AnyMemRef)

    def kept_dimensions(self) -> list[int]:
        """The dimensions of the source that the result has."""
        source, result = memref_type(self.source), memref_type(self.result)
        full = sliced_type(source, self.slice())
        # Where there is a choice, mlir-opt drops the dimensions whose strides the slice changed.
        pairs = enumerate(zip(strides_of(source).strides, strides_of(full).strides, strict=True))
        changed = [i for i, (old, new) in pairs if old != new and full.shape[i] == 1]
        kept = _kept_by_strides(full, result, changed) or _kept_by_strides(full, result)
        assert kept is not None
        return kept

    @verifier(SIGNATURE)
    def _result_is_the_slice(self) -> None:
        source, result = memref_type(self.source), memref_type(self.result)
        if source.memory_space is not result.memory_space:
            raise self._mismatch(
                f"different memory spaces specified for base memref type '{source}' and subview "
                f"memref type '{result}'"
            )
        if strided_layout(source) is None:
            raise self._mismatch(f"base type '{source}' is not strided")
        full = sliced_type(source, self.slice())
        if result.rank > full.rank:
            problem = "expected result rank to be smaller or equal to the source rank"
        elif kept_dimensions(full.shape, result.shape) is None:
            problem = _rank_reduced_mismatch(full, "sizes")
        elif result.element_type is not full.element_type:
            problem = f"expected result element type to be '{full.element_type}'"
        elif _kept_by_strides(full, result) is None:
            problem = _rank_reduced_mismatch(full, "layout")
        else:
            self.check_in_bounds(source.shape)
            return
        raise self._mismatch(f"{problem}, but got '{result}'")


def _rank_reduced_mismatch(full: MemRefType, what: str) -> str:
    return (
        f"expected result type to be '{full}' or a rank-reduced version. "
        f"(mismatch of result {what})"
    )


def _kept_by_strides(
    full: MemRefType, reduced: MemRefType, dropped: Sequence[int] = ()
) -> list[int] | None:
    """The dimensions of `full` whose sizes and strides are those of `reduced`, if there are any."""
    before, after = strides_of(full), strided_layout(reduced)
    if after is None or after.offset != before.offset:
        return None
    wanted = list(zip(reduced.shape, after.strides, strict=True))
    # Of two dimensions that look alike the inner one is kept, as mlir-opt has it.
    kept: list[int] = []
    for position in reversed(range(full.rank)):
        fits = wanted[-1:] == [(full.shape[position], before.strides[position])]
        if fits and position not in dropped:
            wanted.pop()
            kept.append(position)
        elif full.shape[position] != 1:
            return None
    return None if wanted else kept[::-1]


class ReinterpretCast(_Slice, name="memref.reinterpret_cast"):
    """The same memory, with an offset, sizes and strides given afresh."""

    source: Value = operand(AnyBaseMemRef)
    result: TypedOutput = typed_output(StridedMemRef)
    syntax = """
        $source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets)
        `` `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes)
        `` `,` `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides)
        attr-dict `:` type($source) `to` type($result)
    """

    def slice_ranks(self) -> tuple[int, int, int]:
        rank = memref_type(self.result).rank
        return 1, rank, rank

    @verifier(SIGNATURE)
    def _result_agrees(self) -> None:
        source, result = self.source.type, memref_type(self.result)
        assert isinstance(source, BaseMemRefType)
        for noun, differ in (
            ("memory spaces", source.memory_space is not result.memory_space),
            ("element types", source.element_type is not result.element_type),
        ):
            if differ:
                raise self._mismatch(
                    f"different {noun} specified for source type '{source}' and result memref "
                    f"type '{result}'"
                )
        layout = strides_of(result)
        for noun, in_type, given in (
            ("size", result.shape, self.static_sizes),
            ("offset", (layout.offset,), self.static_offsets),
            ("stride", layout.strides, self.static_strides),
        ):
            for number, (found, expected) in enumerate(zip(in_type, given, strict=True)):
                if found not in (DYNAMIC, expected):
                    raise self._mismatch(
                        f"expected result type with {noun} = "
                        f"{'dynamic' if expected == DYNAMIC else expected} instead of {found}"
                        + ("" if noun == "offset" else f" in dim = {number}")
                    )


_Shape = AnyMemRef.where(
    "1D memref of signless integer or index values",
    lambda memref: memref.rank == 1 and SignlessIntegerOrIndex.accepts(memref.element_type),
)


class Reshape(Op, name="memref.reshape", traits=[IsView]):
    """The same contiguous buffer, with a shape that is read from another."""

    source: Value = operand(AnyBaseMemRef)
    shape: Value = operand(_Shape, effects=READ)
    result: TypedOutput = typed_output(AnyBaseMemRef)
    syntax = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"

    def result_names(self) -> Sequence[str]:
        return ("reshape",)

    @verifier(SIGNATURE)
    def _types_agree(self) -> None:
        source, result = self.source.type, self.result.type
        assert isinstance(source, BaseMemRefType) and isinstance(result, BaseMemRefType)
        if source.element_type is not result.element_type:
            raise self.error(
                "element types of source and destination memref types should be the same"
            )
        for noun, type_ in (("source", source), ("result", result)):
            if not has_identity_layout(type_):
                raise self.error(f"{noun} memref type should have identity affine map")
        check_shape_length(self, self.shape, "memref")


class _Regrouping(Regrouping, traits=[IsView]):
    source: Value = operand(StridedMemRef)
    result: TypedOutput = typed_output(StridedMemRef)

    def result_names(self) -> Sequence[str]:
        return (self.full_name.removeprefix("memref."),)

    def _check_groups(self, collapsed: MemRefType, expanded: MemRefType, what: str) -> None:
        groups, sizes = self.reassociation, expanded.shape
        if collapsed.rank > expanded.rank:
            ranks = memref_type(self.source).rank, memref_type(self.result).rank
            raise self.error(
                f"has source rank {ranks[0]} and result rank {ranks[1]}. This is not {what} "
                f"({ranks[0]} {'>' if ranks[0] > ranks[1] else '<'} {ranks[1]})."
            )
        if len(groups) != collapsed.rank:
            raise self.error(
                f"invalid number of reassociation groups: found {len(groups)}, "
                f"expected {collapsed.rank}"
            )
        count = 0
        for number, (group, size) in enumerate(zip(groups, collapsed.shape, strict=True)):
            for position in group or (-1,):
                if position != count:
                    raise self.error("reassociation indices must be contiguous")
                if position >= len(sizes):
                    raise self.error(f"reassociation index {position} is out of bounds")
                count += 1
            members = [sizes[position] for position in group]
            if (size == DYNAMIC) != (DYNAMIC in members):
                raise self.error(
                    f"collapsed dim ({number}) must be dynamic if and only if reassociation group "
                    "is dynamic"
                )
            if size not in (DYNAMIC, prod(members)):
                raise self.error(
                    f"collapsed dim size ({size}) must equal reassociation group size "
                    f"({prod(members)})"
                )
        if not groups and any(size != 1 for size in sizes):
            raise self.error("rank 0 memrefs can only be extended/collapsed with/from ones")
        if groups and count != len(sizes):
            raise self.error(
                f"expanded rank ({len(sizes)}) inconsistent with number of reassociation indices "
                f"({count})"
            )

    def _check_result(self, expected: MemRefType, adjective: str) -> None:
        if (found := self.result.type) is not expected:
            raise self.error(f"expected {adjective} type to be '{expected}' but found '{found}'")


def _regrouped_type(source: MemRefType, shape: Sequence[int], strides: Sequence[int]) -> MemRefType:
    is_plain = has_identity_layout(source)
    layout = None if is_plain else StridedLayout(tuple(strides), strides_of(source).offset)
    return MemRefType(shape, source.element_type, layout, source.memory_space)


def expanded_type(source: MemRefType, groups: Groups, shape: Sequence[int]) -> MemRefType:
    strides = [1] * len(shape)
    for group, stride in zip(groups, strides_of(source).strides, strict=True):
        for position in reversed(group):
            strides[position] = stride
            stride = multiply_sizes(stride, shape[position])
    return _regrouped_type(source, shape, strides)


class ExpandShape(Expansion, _Regrouping, name="memref.expand_shape"):
    """The same buffer, with dimensions split."""

    @verifier(SIGNATURE)
    def _result_is_the_expansion(self) -> None:
        source, result = memref_type(self.source), memref_type(self.result)
        self._check_groups(source, result, "an expansion")
        self._check_result(expanded_type(source, self.reassociation, result.shape), "expanded")
        self.check_output_sizes("bounds")
        for position, size in enumerate(result.shape):
            if size not in (DYNAMIC, self.static_output_shape[position]):
                raise self.error(f"invalid output shape provided at pos {position}")


class CollapseShape(Collapse, _Regrouping, name="memref.collapse_shape"):
    """The same buffer, with dimensions merged. They must be contiguous in memory."""

    @verifier(SIGNATURE)
    def _result_is_the_collapse(self) -> None:
        source = memref_type(self.source)
        self._check_groups(memref_type(self.result), source, "a collapse")
        expected = collapsed_type(source, self.reassociation)
        if expected is None:
            raise self.error("invalid source layout map or collapsing non-contiguous dims")
        self._check_result(expected, "collapsed")


def collapsed_type(source: MemRefType, groups: Groups) -> MemRefType | None:
    """None if the dimensions of some group are known not to be contiguous."""
    strides = []
    for group in () if has_identity_layout(source) else groups:
        if (stride := _group_stride(source, group)) is None:
            return None
        strides.append(stride)
    return _regrouped_type(source, collapsed_shape(source.shape, groups), strides)


def _group_stride(source: MemRefType, group: Sequence[int]) -> int | None:
    sizes, strides = source.shape, strides_of(source).strides
    inner = next((position for position in reversed(group) if sizes[position] != 1), group[0])
    # A dynamic size may be 1 at run time, and then its stride says nothing.
    stride = DYNAMIC if sizes[inner] == DYNAMIC and inner != group[0] else strides[inner]
    expected = stride
    for position in reversed(group[:-1]):
        expected = multiply_sizes(expected, sizes[position + 1])
        is_known = sizes[position] != 1 and DYNAMIC not in (expected, strides[position])
        if is_known and expected != strides[position]:
            return None
    return stride
