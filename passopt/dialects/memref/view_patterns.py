"""The patterns of views. They make types more static, and push casts toward the users."""

from functools import partial

from passopt.define.reassociations import collapsed_shape
from passopt.define.shaped_ops import uncast
from passopt.define.slices import Slice, dynamic_part, static_part
from passopt.dialects import memref
from passopt.dialects.memref.common import memref_type
from passopt.dialects.memref.folds import described
from passopt.dialects.memref.reshapes import collapsed_type, expanded_type, sliced_type
from passopt.dialects.shaped.sizes import (
    ANY_NUMBER,
    has_constant_operand,
    make_sizes_static,
    more_static_slice,
    replace_through_cast,
    with_constants,
)
from passopt.ir.attributes import StridedLayout
from passopt.ir.core import Value
from passopt.ir.layouts import has_identity_layout
from passopt.ir.shaped import MemRefType
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter


def _replace_subview(rw: Rewriter, op: memref.SubView, source: Value, slice_: Slice) -> None:
    type_ = sliced_type(memref_type(source), slice_, op.kept_dimensions())
    replace_through_cast(rw, op, memref.SubView(source, type_, *slice_.fields()), memref.Cast)


@pattern(memref.SubView, name="OpWithOffsetSizesAndStridesConstantArgumentFolder")
def subview_of_constants(op: memref.SubView, rw: Rewriter) -> None:
    slice_ = more_static_slice(op, op.source)
    if slice_ is not None and 0 not in slice_.strides:
        _replace_subview(rw, op, op.source, slice_)


@pattern(memref.SubView, name="SubViewOpMemRefCastFolder")
def subview_of_cast(op: memref.SubView, rw: Rewriter) -> None:
    source = uncast(op.source)
    if source is not op.source and not has_constant_operand(op):
        if not op.slice().overrun(memref_type(source).shape):
            _replace_subview(rw, op, source, op.slice())


@pattern(memref.SubView, name="TrivialSubViewOpFolder")
def subview_of_everything(op: memref.SubView, rw: Rewriter) -> None:
    source, result = memref_type(op.source), memref_type(op.result)
    if source.rank == result.rank and op.slice().is_whole(source.shape):
        _replace_with_cast(rw, op, op.source)


def _replace_with_cast(
    rw: Rewriter, op: memref.SubView | memref.ReinterpretCast, source: Value
) -> None:
    rw.replace(op, source if source.type is op.result.type else memref.Cast(source, op.result.type))


def _with_constants(place: Slice) -> Slice:
    offsets, sizes = with_constants(place.offsets), with_constants(place.sizes)
    return Slice(offsets, sizes, with_constants(place.strides, ANY_NUMBER))


@pattern(memref.ReinterpretCast, name="ReinterpretCastOpExtractStridedMetadataFolder")
def reassembled_buffer(op: memref.ReinterpretCast, rw: Rewriter) -> None:
    parts = op.source.defined_by(memref.ExtractStridedMetadata)
    if parts is None:
        return
    if _with_constants(op.slice()) == described(parts):
        _replace_with_cast(rw, op, parts.source)
    else:
        rw.set_operand(op, 0, parts.source)


@pattern(memref.ReinterpretCast, name="ReinterpretCastOpConstantFolder")
def reinterpret_with_constants(op: memref.ReinterpretCast, rw: Rewriter) -> None:
    new = _with_constants(op.slice())
    if new != op.slice():
        (offset,), shape, strides = map(static_part, new)
        before = memref_type(op.result)
        type_ = MemRefType(
            shape, before.element_type, StridedLayout(strides, offset), before.memory_space
        )
        if memref.Cast.can_cast(type_, before):
            view = memref.ReinterpretCast(op.source, type_, *new.fields())
            replace_through_cast(rw, op, view, memref.Cast)


@pattern(memref.ExpandShape, name="ExpandShapeOpMemRefCastFolder")
def expansion_of_cast(op: memref.ExpandShape, rw: Rewriter) -> None:
    source = uncast(op.source)
    if source is op.source:
        return
    sizes, groups = with_constants(op.output_sizes()), op.reassociation
    shape = static_part(sizes)
    if collapsed_shape(shape, groups) != memref_type(source).shape:
        return
    type_ = expanded_type(memref_type(source), groups, shape)
    if type_ is op.result.type:
        rw.set_operand(op, 0, source)
    elif memref.Cast.can_cast(type_, op.result.type):
        new = memref.ExpandShape(source, groups, type_, shape, dynamic_part(sizes))
        replace_through_cast(rw, op, new, memref.Cast)


@pattern(memref.CollapseShape, name="CollapseShapeOpMemRefCastFolder")
def collapse_of_cast(op: memref.CollapseShape, rw: Rewriter) -> None:
    source, groups = uncast(op.source), op.reassociation
    type_ = None if source is op.source else collapsed_type(memref_type(source), groups)
    if type_ is op.result.type:
        rw.set_operand(op, 0, source)
    elif type_ is not None and memref.Cast.can_cast(type_, op.result.type):
        replace_through_cast(rw, op, memref.CollapseShape(source, groups, type_), memref.Cast)


@pattern(memref.View, name="ViewOpShapeFolder")
def view_with_constant_sizes(op: memref.View, rw: Rewriter) -> None:
    make_sizes_static(rw, op, memref.Cast, partial(memref.View, op.source, op.byte_shift))


@pattern(memref.View, name="ViewOpMemrefCastFolder")
def view_of_cast(op: memref.View, rw: Rewriter) -> None:
    cast = op.source.defined_by(memref.Cast)
    if cast and isinstance(cast.source.type, MemRefType) and has_identity_layout(cast.source.type):
        rw.replace(op, memref.View(cast.source, op.byte_shift, op.result.type, op.sizes))
