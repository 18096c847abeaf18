"""The ops of memref that make views. A view must have the shape and layout that its type says."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from passopt.dialects import memref
from passopt.dialects.memref.common import memref_type
from passopt.dialects.memref.views import BufferCast
from passopt.interp.errors import UndefinedBehaviour
from passopt.interp.memory import ByteCells, MemRef, cells_of
from passopt.interp.ops.shaped import check_same_count, given_sizes, regrouped_shape
from passopt.interp.semantics import Step, semantics
from passopt.interp.translator import Input, Translator
from passopt.interp.values import Unspecified, check_shape, defined, dense_strides, shape_text
from passopt.ir.attributes import DYNAMIC
from passopt.ir.core import Operation
from passopt.ir.layouts import has_identity_layout, strided_layout
from passopt.ir.shaped import MemRefType, element_type_of


def _viewing(op: Operation, t: Translator, make: Callable[..., MemRef], *inputs: Input) -> Step:
    """The step of an op that makes a view. Where a stride does not matter, the type's is taken."""
    type_ = op.results[0].type
    layout = strided_layout(type_) if isinstance(type_, MemRefType) else None
    is_dense = isinstance(type_, MemRefType) and has_identity_layout(type_)

    def checked(*values: Any) -> MemRef:
        view = make(*values)
        check_shape(view.shape, type_)
        if layout is None:
            return view
        have = (view.offset, *view.strides)
        promised = (layout.offset, *(dense_strides(view.shape) if is_dense else layout.strides))
        want = tuple([h if p == DYNAMIC else p for h, p in zip(have, promised, strict=True)])
        if want == have:
            return view
        rows = zip(have, want, (None, *view.shape), strict=True)
        if 0 not in view.shape and any(h != w and size != 1 for h, w, size in rows):
            raise UndefinedBehaviour(
                f"the offset {view.offset} and strides {shape_text(view.strides)} do not fit "
                f"'{type_}'"
            )
        return view.view(want[0], view.shape, want[1:])

    return t.apply(op, checked, *inputs)


@semantics(BufferCast, memref.AssumeAlignment)
def cast(op: Operation, t: Translator) -> Step:
    return _viewing(op, t, lambda view: view)


@semantics(memref.DistinctObjects)
def distinct_objects(op: memref.DistinctObjects, t: Translator) -> Step:
    return t.apply(op, tuple, op.memrefs, many=True)


@semantics(memref.SubView)
def subview(op: memref.SubView, t: Translator) -> Step:
    kept = op.kept_dimensions()

    def make(source: MemRef, *slice_: Sequence[int]) -> MemRef:
        offset, shape, strides = source.window(*slice_)
        return source.view(offset, [shape[axis] for axis in kept], [strides[axis] for axis in kept])

    return _viewing(op, t, make, op.source, *op.slice())


@semantics(memref.ReinterpretCast)
def reinterpret_cast(op: memref.ReinterpretCast, t: Translator) -> Step:
    offsets, sizes, strides = op.slice()
    return _viewing(op, t, MemRef.view, op.source, offsets[0], sizes, strides)


@semantics(memref.Reshape)
def reshape(op: memref.Reshape, t: Translator) -> Step:
    def make(source: MemRef, sizes: MemRef) -> MemRef:
        shape = [defined(size) for size in sizes.elements()]
        check_same_count(source.shape, shape)
        return source.view(source.offset, shape)

    return _viewing(op, t, make)


@semantics(memref.ExpandShape)
def expand_shape(op: memref.ExpandShape, t: Translator) -> Step:
    def make(source: MemRef, given: Sequence[int]) -> MemRef:
        shape = regrouped_shape(op, source.shape, given)
        strides = [
            stride * inner
            for stride, group in zip(source.strides, op.reassociation, strict=True)
            for inner in dense_strides(tuple([shape[axis] for axis in group]))
        ]
        return source.view(source.offset, shape, strides or None)

    return _viewing(op, t, make, op.source, given_sizes(op))


def _collapsed_stride(source: MemRef, group: Sequence[int]) -> int:
    axes = [axis for axis in group if source.shape[axis] != 1] or [group[-1]]
    for outer, inner in pairwise(axes):
        is_gapped = source.strides[outer] != source.strides[inner] * source.shape[inner]
        if is_gapped and 0 not in source.shape:
            raise UndefinedBehaviour(f"the axes {list(group)} are not contiguous")
    return source.strides[axes[-1]]


@semantics(memref.CollapseShape)
def collapse_shape(op: memref.CollapseShape, t: Translator) -> Step:
    def make(source: MemRef) -> MemRef:
        strides = [_collapsed_stride(source, group) for group in op.reassociation]
        return source.view(source.offset, regrouped_shape(op, source.shape, ()), strides)

    return _viewing(op, t, make)


@semantics(memref.Transpose)
def transpose(op: memref.Transpose, t: Translator) -> Step:
    axes = op.axes()

    def make(source: MemRef) -> MemRef:
        shape, strides = ([part[axis] for axis in axes] for part in (source.shape, source.strides))
        return source.view(source.offset, shape, strides)

    return _viewing(op, t, make)


@semantics(memref.View)
def view_bytes(op: memref.View, t: Translator) -> Step:
    element = element_type_of(op.result.type)

    def make(source: MemRef, shift: int, sizes: Sequence[int]) -> MemRef:
        if shift < 0:
            raise UndefinedBehaviour(f"it starts {-shift} bytes before its source")
        start = source.offset + shift
        scalars = ByteCells(source.cells, start, element_type_of(element), t.machine.is_cautious)
        return MemRef(source.buffer, cells_of(element, scalars), 0, sizes)

    return _viewing(op, t, make, op.source, op.byte_shift, op.mixed_sizes())


@semantics(memref.ExtractStridedMetadata)
def strided_metadata(op: memref.ExtractStridedMetadata, t: Translator) -> Step:
    layout = strided_layout(memref_type(op.source))
    assert layout is not None

    def parts(view: MemRef) -> list[Any]:
        strides: list[Any] = list(view.strides)
        for axis, size in enumerate(view.shape):
            # Passes choose freely a dynamic stride that no index can multiply.
            is_free = layout.strides[axis] == DYNAMIC and (size == 1 or 0 in view.shape)
            if is_free and t.machine.is_cautious:
                strides[axis] = Unspecified(op)
        return [view.view(0, ()), view.offset, *view.shape, *strides]

    return t.apply(op, parts, many=True)


@semantics(memref.ExtractAlignedPointerAsIndex)
def address(op: memref.ExtractAlignedPointerAsIndex, t: Translator) -> Step:
    is_cautious = t.machine.is_cautious
    return t.apply(op, lambda view: Unspecified(op) if is_cautious else view.buffer.address)
