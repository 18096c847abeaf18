"""The folds and patterns at the border of tensors and buffers, and the table of all rewrites."""

import sys

from passopt.define.destinations import DestinationStyle
from passopt.define.functions import FunctionReturn
from passopt.define.shaped_ops import refines
from passopt.dialects import bufferization, memref, tensor
from passopt.dialects.bufferization import dealloc_patterns
from passopt.dialects.memref.folds import skip_casts
from passopt.dialects.shaped.sizes import make_sizes_static, replace_through_cast
from passopt.ir.attribute import Type
from passopt.ir.attributes import DYNAMIC
from passopt.ir.constants import Constants, Folded
from passopt.ir.core import Operation, Value
from passopt.ir.definition import TERMINATOR
from passopt.ir.effects import READ, own_effects
from passopt.ir.shaped import BaseMemRefType, MemRefType, RankedTensorType
from passopt.ir.types import index
from passopt.rewrite.patterns import Rewrites, fold, in_place_fold, pattern
from passopt.rewrite.rewriter import Rewriter

clone_through_casts = in_place_fold(bufferization.Clone)(skip_casts)


@fold(bufferization.ToTensor)
def tensor_of_fresh_buffer(op: bufferization.ToTensor, known: Constants) -> Folded:
    """With no op between the two, nothing can have written to the buffer."""
    first = op.buffer.defined_by(bufferization.ToBuffer)
    return first.tensor if first and first.next is op else None


@fold(bufferization.ToBuffer)
def buffer_of_tensor_of_buffer(op: bufferization.ToBuffer, known: Constants) -> Folded:
    first = op.tensor.defined_by(bufferization.ToTensor)
    return first.buffer if first else None


@pattern(bufferization.AllocTensor)
def replace_static_shape_dims(op: bufferization.AllocTensor, rw: Rewriter) -> None:
    if op.sizes:
        rest = (None, op.size_hint, op.memory_space)
        make_sizes_static(
            rw, op, tensor.Cast, lambda type_, sizes: bufferization.AllocTensor(type_, sizes, *rest)
        )


@pattern(tensor.Dim)
def fold_dim_of_alloc_tensor_op(op: tensor.Dim, rw: Rewriter) -> None:
    alloc, position = op.source.defined_by(bufferization.AllocTensor), op.position()
    if alloc is None or position is None:
        return
    if alloc.copy is not None:
        rw.replace(op, tensor.Dim(alloc.copy, rw.constant(position, index)))
    elif isinstance(size := alloc.mixed_sizes()[position], Value):
        rw.replace(op, size)


@pattern(tensor.Dim)
def dim_of_to_tensor_folder(op: tensor.Dim, rw: Rewriter) -> None:
    if crossing := op.source.defined_by(bufferization.ToTensor):
        rw.replace(op, memref.Dim(crossing.buffer, op.index))


@pattern(memref.Dim)
def dim_of_cast_op(op: memref.Dim, rw: Rewriter) -> None:
    if crossing := op.source.defined_by(bufferization.ToBuffer):
        rw.replace(op, tensor.Dim(crossing.tensor, op.index))


@pattern(memref.Load)
def load_of_to_buffer(op: memref.Load, rw: Rewriter) -> None:
    buffer = op.memref
    crossing = buffer.defined_by(bufferization.ToBuffer)
    if crossing is None:
        return
    loads = [op]
    if not crossing.read_only:  # one load answers for all, so that the users are searched once
        if op is not _newest_load(buffer) or not _is_never_written(buffer):
            return
        loads = [user for user in buffer.users() if isinstance(user, memref.Load)]
    for load in loads:
        rw.before(load).replace(load, tensor.Extract(crossing.tensor, load.indices))


def _newest_load(buffer: Value) -> Operation | None:
    use = buffer.first_use
    while use is not None and not isinstance(use.op, memref.Load):
        use = use.next
    return None if use is None else use.op


def _is_never_written(buffer: Value) -> bool:
    """Whether each op that uses the buffer, or a view of it, at most reads it."""
    pending, seen = [buffer], {buffer}
    for value in pending:
        for user in value.users():
            escapes = user.definition.flags & TERMINATOR and not isinstance(user, FunctionReturn)
            if escapes or (user.regions and not isinstance(user, DestinationStyle)):
                return False
            if any(e.kinds & ~READ and e.value in (None, value) for e in own_effects(user)):
                return False
            views = {each for each in user.results if isinstance(each.type, BaseMemRefType)} - seen
            pending += views
            seen |= views
    return True


@pattern(bufferization.ToBuffer)
def to_buffer_of_cast(op: bufferization.ToBuffer, rw: Rewriter) -> None:
    cast, old = op.tensor.defined_by(tensor.Cast), op.buffer.type
    if cast is None or not isinstance(source := cast.source.type, RankedTensorType):
        return
    assert isinstance(old, BaseMemRefType)
    type_ = MemRefType(source.shape, old.element_type, old.layout, old.memory_space)
    if memref.Cast.can_cast(type_, old):
        new = bufferization.ToBuffer(cast.source, type_, op.read_only)
        replace_through_cast(rw, op, new, memref.Cast)


@pattern(bufferization.ToBuffer)
def to_buffer_to_tensor_folding(op: bufferization.ToBuffer, rw: Rewriter) -> None:
    """Use the first buffer: as it is if its layout is sure to do, and otherwise as a copy."""
    first, type_ = op.tensor.defined_by(bufferization.ToTensor), op.buffer.type
    if first is None:
        return
    source = first.buffer
    if memref.Cast.can_cast(source.type, type_) and _always_casts(source.type, type_):
        rw.replace(op, memref.Cast(source, type_))
    elif isinstance(source.type, MemRefType) and isinstance(type_, MemRefType):
        if memref.symbols_needed(type_) == 0:
            dynamic = [i for i, size in enumerate(type_.shape) if size == DYNAMIC]
            sizes = [rw.value(memref.Dim(source, rw.constant(i, index))) for i in dynamic]
            copy = rw.value(memref.Alloc(type_, sizes))
            rw.insert(memref.Copy(source, copy))
            rw.replace(op, copy)


def _always_casts(source: Type, target: Type) -> bool:
    """Whether a cast between buffers of one shape claims nothing new."""
    return not isinstance(target, MemRefType) or refines(source, target)


REWRITES = Rewrites("bufferization", dealloc_patterns, sys.modules[__name__])
