"""The folds of the ops on buffers. Most look through a cast."""

from passopt.define.shaped_ops import DynamicallySized, uncast
from passopt.define.slices import Slice, all_equal
from passopt.define.type_constraints import StridedMemRef
from passopt.dialects import arith, memref
from passopt.dialects.memref.common import memref_type, strides_of
from passopt.ir.affine_maps import AffineMap
from passopt.ir.attributes import DYNAMIC, IntegerAttr
from passopt.ir.builder import Builder
from passopt.ir.constants import Constants, Folded
from passopt.ir.core import Operation, Value
from passopt.ir.shaped import MemRefType, shapes_compatible
from passopt.ir.types import index
from passopt.rewrite.patterns import fold, in_place_fold


def skip_casts(op: Operation, but: Value | None = None) -> bool:
    """Make the op use each ranked buffer itself, where it uses a cast of one."""
    changed = False
    for position, value in enumerate(op.operands):
        cast = value.defined_by(memref.Cast)
        if cast and value is not but and isinstance(cast.source.type, MemRefType):
            changed = changed or cast.source is not value
            op.set_operand(position, cast.source)
    return changed


access_through_casts = in_place_fold(
    memref.Load, memref.Dealloc, memref.Prefetch, memref.DmaStart, memref.DmaWait
)(skip_casts)


@in_place_fold(memref.Store, memref.AtomicRMW)
def store_through_casts(op: memref.Store | memref.AtomicRMW) -> bool:
    return skip_casts(op, but=op.value)


@in_place_fold(memref.Copy)
def copy_through_casts(op: memref.Copy) -> bool:
    for position, value in enumerate(op.operands):
        source, other = uncast(value), op.operands[1 - position]
        if source is not value and shapes_compatible([source.type, other.type]):
            op.set_operand(position, source)
            return True
    return False


@in_place_fold(memref.Cast)
def merge_casts(op: memref.Cast) -> bool:
    first = op.source.defined_by(memref.Cast)
    return bool(first and op.can_cast(first.source.type, op.result.type)) and skip_casts(op)


@in_place_fold(memref.MemorySpaceCast)
def merge_memory_space_casts(op: memref.MemorySpaceCast) -> bool:
    if first := op.source.defined_by(memref.MemorySpaceCast):
        op.source = first.source
    return first is not None


@fold(memref.Dim)
def size_of_producer(op: memref.Dim, known: Constants) -> Folded:
    position, producer = op.position(known), op.source.defining_op
    if position is None:
        return None
    if isinstance(producer, DynamicallySized):
        size = producer.mixed_sizes()[position]
    elif isinstance(producer, memref.SubView):
        size = producer.slice().sizes[producer.kept_dimensions()[position]]
    else:
        return None
    return size if isinstance(size, Value) else None


@in_place_fold(memref.Dim)
def size_through_cast(op: memref.Dim) -> bool:
    return op.position() is not None and skip_casts(op)


@fold(memref.AssumeAlignment)
def repeated_alignment(op: memref.AssumeAlignment, known: Constants) -> Folded:
    first = op.memref.defined_by(memref.AssumeAlignment)
    return op.memref if first and first.alignment == op.alignment else None


def static_metadata(type_: MemRefType) -> list[int]:
    """The offset, the sizes and the strides, as far as the type has them."""
    layout = strides_of(type_)
    return [layout.offset, *type_.shape, *layout.strides]


def described(op: memref.ExtractStridedMetadata) -> Slice:
    """The place of the op's source: numbers where its type has them, and else the op's results."""
    type_ = memref_type(op.source)
    pairs = zip(static_metadata(type_), op.results[1:], strict=True)
    offset, *rest = (value if number == DYNAMIC else number for number, value in pairs)
    return Slice([offset], rest[: type_.rank], rest[type_.rank :])


@in_place_fold(memref.ExtractStridedMetadata)
def known_metadata(op: memref.ExtractStridedMetadata) -> bool:
    """Only some results are constants, so this gives their uses away and keeps the op."""
    changed = False
    for result, number in zip(op.results[1:], static_metadata(memref_type(op.source)), strict=True):
        if number != DYNAMIC and result.is_used:
            constant = Builder.before(op).insert(arith.Constant(IntegerAttr(number, index)))
            result.replace_all_uses_with(constant.results[0])
            changed = True
    cast = op.source.defined_by(memref.Cast)
    return (
        cast is not None and StridedMemRef.accepts(cast.source.type) and skip_casts(op)
    ) or changed


def _is_static_identity(source: Value, result: Value) -> bool:
    """Whether the two have one type, which leaves nothing about them open."""
    return source.type is result.type and DYNAMIC not in static_metadata(memref_type(result))


@fold(memref.ReinterpretCast)
def unchanged_metadata(op: memref.ReinterpretCast, known: Constants) -> Folded:
    is_same = _is_static_identity(op.source, op.result) and op.static_offsets[0] == 0
    return op.source if is_same and _same_memory(op.source) is None else None


def _same_memory(value: Value) -> Value | None:
    match value.defining_op:
        case memref.ReinterpretCast(source=source) | memref.Cast(source=source):
            return source
        case memref.SubView() as subview if all_equal(subview.slice().offsets, 0):
            return subview.source
    return None


@in_place_fold(memref.ReinterpretCast)
def reinterpret_the_origin(op: memref.ReinterpretCast) -> bool:
    if origin := _same_memory(op.source):
        op.source = origin
    return origin is not None


@fold(memref.SubView)
def whole_subview(op: memref.SubView, known: Constants) -> Folded:
    if _is_static_identity(op.source, op.result):
        return op.source
    first, slice_ = op.source.defined_by(memref.SubView), op.slice()
    return (
        op.source if first and slice_.is_leading() and slice_.sizes == first.slice().sizes else None
    )


@fold(memref.View)
def whole_view(op: memref.View, known: Constants) -> Folded:
    is_whole = _is_static_identity(op.source, op.result) and known.integer(op.byte_shift) == 0
    return op.source if is_whole else None


@fold(memref.Transpose)
def identity_transpose(op: memref.Transpose, known: Constants) -> Folded:
    return op.source if op.permutation.is_identity else None


@in_place_fold(memref.Transpose)
def merge_transposes(op: memref.Transpose) -> bool:
    if first := op.source.defined_by(memref.Transpose):
        inner = first.permutation
        results = tuple(inner.results[position] for position in op.axes())
        op.source, op.permutation = first.source, AffineMap(inner.dimensions, 0, results)
    return first is not None
