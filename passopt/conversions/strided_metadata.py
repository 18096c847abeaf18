"""Spells out where each view lies in its buffer, so that only `reinterpret_cast` is left.

    %v = memref.subview %m[%i] [4] [2]
=>  %base, %offset, %size, %stride = memref.extract_strided_metadata %m
    %start = affine.apply (%offset + %i * %stride)
    %step = affine.apply (2 * %stride)
    %v = memref.reinterpret_cast %base to offset: [%start], sizes: [4], strides: [%step]

Whatever a type knows is used as a number, so a static view needs no arithmetic.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from math import prod
from typing import Any

from passopt.define.slices import Mixed, Slice
from passopt.define.type_constraints import StridedMemRef
from passopt.dialects import memref
from passopt.dialects.affine.builders import Index, as_value, folded_apply
from passopt.dialects.memref.common import memref_type, strides_of
from passopt.dialects.memref.folds import described
from passopt.ir.affine import AffineConstant, symbol
from passopt.ir.attributes import DYNAMIC
from passopt.ir.core import Operation, Value
from passopt.ir.layouts import has_identity_layout
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, statistics
from passopt.rewrite.applicator import PatternSet
from passopt.rewrite.greedy import RegionSimplification, apply_greedily
from passopt.rewrite.patterns import Pattern, pattern
from passopt.rewrite.rewriter import Rewriter

Metadata = memref.ExtractStridedMetadata
View = memref.SubView | memref.ExpandShape | memref.CollapseShape


def _product(rw: Rewriter, factors: Mixed) -> Index:
    return folded_apply(
        rw, prod(map(symbol, range(len(factors))), start=AffineConstant(1)), factors
    )


def _sliced(rw: Rewriter, op: memref.SubView, source: Slice) -> Slice:
    cut, kept = op.slice(), op.kept_dimensions()
    strides = [_product(rw, pair) for pair in zip(cut.strides, source.strides, strict=True)]
    start, terms = symbol(0), list(source.offsets)
    for pair in zip(cut.offsets, source.strides, strict=True):
        start += symbol(len(terms)) * symbol(len(terms) + 1)
        terms += pair
    offset = folded_apply(rw, start, terms)
    return Slice([offset], [cut.sizes[i] for i in kept], [strides[i] for i in kept])


def _expanded(rw: Rewriter, op: memref.ExpandShape, source: Slice) -> Slice:
    shape, given = memref_type(op.result).shape, op.output_sizes()
    sizes: list[Index] = [1] * len(shape)
    strides = list(sizes)
    for group, size, stride in zip(op.reassociation, source.sizes, source.strides, strict=True):
        members = slice(group[0], group[-1] + 1)
        if shape[members].count(DYNAMIC) > 1:
            sizes[members] = parts = given[members]
            strides[members] = [_product(rw, [stride, *parts[i + 1 :]]) for i in range(len(parts))]
        else:
            sizes[members], strides[members] = _split(rw, shape[members], size, stride)
    return Slice(source.offsets, sizes, strides)


def _split(rw: Rewriter, shape: Sequence[int], size: Index, stride: Index) -> tuple[Mixed, Mixed]:
    """The sizes and strides of the parts of one dimension. One part's size may be left open."""
    static = [1 if number == DYNAMIC else number for number in shape]
    whole, step = symbol(0), symbol(1)
    sizes = [folded_apply(rw, whole // prod(static), [size]) if n == DYNAMIC else n for n in shape]
    strides = []
    for position in range(len(shape)):
        inner = prod(static[position + 1 :])
        if DYNAMIC in shape[position + 1 :]:
            strides.append(folded_apply(rw, whole * inner // prod(static) * step, [size, stride]))
        else:
            strides.append(folded_apply(rw, symbol(0) * inner, [stride]))
    return sizes, strides


def _collapsed(rw: Rewriter, op: memref.CollapseShape, source: Slice) -> Slice:
    result = memref_type(op.result)
    sizes, strides = [], []
    for group, size, stride in zip(
        op.reassociation, result.shape, strides_of(result).strides, strict=True
    ):
        sizes.append(size if size != DYNAMIC else _product(rw, [source.sizes[i] for i in group]))
        strides.append(stride if stride != DYNAMIC else _innermost_stride(source, group))
    return Slice(source.offsets, sizes, strides)


def _innermost_stride(source: Slice, group: Sequence[int]) -> Index:
    """The stride of a dimension of size 1 says nothing. With only those, any value will do."""
    strides = [source.strides[position] for position in group]
    telling = [source.strides[position] for position in group if source.sizes[position] != 1]
    return (
        telling[-1] if telling else next((s for s in strides if isinstance(s, Value)), strides[0])
    )


_PLACERS: dict[type, Any] = {
    memref.SubView: _sliced,
    memref.ExpandShape: _expanded,
    memref.CollapseShape: _collapsed,
}


def _place(rw: Rewriter, view: View) -> tuple[Value, Slice]:
    """The view's memory, and its place there."""
    rw.origin, rw.offset = view.origin, view.offset
    source = rw.insert(Metadata(view.source))
    return source.base_buffer, _PLACERS[type(view)](rw, view, described(source))


def _answer(rw: Rewriter, op: Metadata, base: Value, place: Slice) -> None:
    rw.replace(op, [base, *(as_value(rw, item) for items in place for item in items)])


def _reinterpret(op: View, rw: Rewriter) -> None:
    base, place = _place(rw, op)
    rw.replace(op, memref.ReinterpretCast(base, op.result.type, *place.fields()))


subview_folder = Pattern((memref.SubView,), _reinterpret, "SubviewFolder")
reshape_folder = Pattern((memref.ExpandShape, memref.CollapseShape), _reinterpret, "ReshapeFolder")


@pattern(Metadata)
def metadata_of_view(op: Metadata, rw: Rewriter) -> None:
    if isinstance(view := op.source.defining_op, View):
        _answer(rw, op, *_place(rw, view))


@pattern(Metadata)
def metadata_of_new_buffer(op: Metadata, rw: Rewriter) -> None:
    producer, type_ = op.source.defining_op, memref_type(op.source)
    if not isinstance(producer, (memref.Allocation, memref.GetGlobal)) or not has_identity_layout(
        type_
    ):
        return
    sizes: Mixed = (
        producer.mixed_sizes() if isinstance(producer, memref.Allocation) else type_.shape
    )
    strides = [_product(rw, sizes[start:]) for start in range(len(sizes), 0, -1)]
    base = op.source
    if op.base_buffer.is_used and op.base_buffer.type is not type_:
        base = rw.value(memref.ReinterpretCast(base, op.base_buffer.type, [0], [], []))
    _answer(rw, op, base, Slice([0], sizes, strides[::-1]))


@pattern(Metadata)
def metadata_of_reinterpret_cast(op: Metadata, rw: Rewriter) -> None:
    cast = op.source.defined_by(memref.ReinterpretCast)
    if cast and StridedMemRef.accepts(cast.source.type):
        _answer(rw, op, rw.insert(Metadata(cast.source)).base_buffer, cast.slice())


@pattern(Metadata)
def metadata_of_memory_space_cast(op: Metadata, rw: Rewriter) -> None:
    if cast := op.source.defined_by(memref.MemorySpaceCast):
        results: list[Value] = list(rw.insert(Metadata(cast.source)).results)
        if op.base_buffer.is_used:
            results[0] = rw.value(memref.MemorySpaceCast(results[0], op.base_buffer.type))
        rw.replace(op, results)


@pattern(Metadata)
def metadata_of_aligned_buffer(op: Metadata, rw: Rewriter) -> None:
    if assumption := op.source.defined_by(memref.AssumeAlignment):
        rw.replace(op, Metadata(assumption.memref))


@pattern(Metadata)
def metadata_of_base_buffer(op: Metadata, rw: Rewriter) -> None:
    if op.source.defined_by(Metadata):
        _answer(rw, op, op.source, Slice([0], [], []))


@pattern(memref.ExtractAlignedPointerAsIndex)
def pointer_of_view(op: memref.ExtractAlignedPointerAsIndex, rw: Rewriter) -> None:
    if isinstance(view := op.source.defining_op, (memref.SubView, memref.ReinterpretCast)):
        rw.set_operand(op, 0, view.source)


_PATTERNS = PatternSet([sys.modules[__name__]])


class ExpandStridedMetadata(Pass[Operation], name="expand-strided-metadata"):
    """Turn subviews and reshapes of buffers into index arithmetic and reinterpret_cast."""

    applied: Counter[str] = statistics("Applications of the pattern")

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        outcome = apply_greedily(
            op, _PATTERNS, top_down=False, regions=RegionSimplification.aggressive
        )
        self.applied.update(outcome.applied)
        return Preserved.NONE if outcome.changed else Preserved.ALL
