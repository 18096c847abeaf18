"""The bridges between tensors and memrefs. Each crossing makes a copy."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from passopt.dialects import bufferization, tensor
from passopt.interp.memory import HEAP, MemRef
from passopt.interp.ops.memref import copy, deallocate
from passopt.interp.ops.tensor import uninitialised
from passopt.interp.semantics import Step, semantics
from passopt.interp.translator import Translator
from passopt.interp.values import Array, Strided, check_same_shape
from passopt.ir.core import Operation


@semantics(bufferization.AllocTensor)
def alloc_tensor(op: bufferization.AllocTensor, t: Translator) -> Step:
    if op.copy is not None:
        return t.apply(op, lambda source: source, op.copy)
    return t.apply(op, lambda sizes: uninitialised(op, t, sizes), op.mixed_sizes())


@semantics(bufferization.DeallocTensor)
def dealloc_tensor(op: Operation, t: Translator) -> None:
    return None


@semantics(bufferization.Clone, bufferization.ToBuffer)
def to_new_buffer(op: Operation, t: Translator) -> Step:
    def make(source: Strided) -> MemRef:
        target = t.machine.allocate_as(op, HEAP, op.results[0].type, source.shape)
        copy(t.machine, source, target)
        for each in (source, target):
            if isinstance(each, MemRef):
                t.machine.forbid_changes(each.buffer, op)
        return target

    return t.apply(op, make)


@semantics(bufferization.ToTensor)
def to_tensor(op: Operation, t: Translator) -> Step:
    users = op.results[0].users()
    may_cross_back = any(isinstance(user, (bufferization.ToBuffer, tensor.Cast)) for user in users)

    def make(source: MemRef) -> Array:
        if may_cross_back:
            t.machine.forbid_changes(source.buffer, op)
        t.machine.reserve(source.shape)
        return Array(source.shape, source.elements())

    return t.apply(op, make)


@semantics(bufferization.MaterializeInDestination)
def materialize(op: Operation, t: Translator) -> Step:
    def write(source: Array, dest: Any) -> Any:
        check_same_shape(source.shape, dest.shape)
        return source if op.results else copy(t.machine, source, dest)

    return t.apply(op, write)


@semantics(bufferization.Dealloc)
def dealloc(op: bufferization.Dealloc, t: Translator) -> Step:
    def release(views: Sequence[MemRef], flags: Sequence[int], kept: Sequence[MemRef]) -> list[int]:
        owned = {view.buffer: view for view, flag in zip(views, flags, strict=True) if flag}
        retained = [view.buffer for view in kept]
        for buffer, view in owned.items():
            if buffer not in retained:
                deallocate(t.machine, op, view)
        return [-(buffer in owned) for buffer in retained]

    return t.apply(op, release, op.memrefs, op.conditions, op.retained, many=True)
