"""The ops of memref that allocate, read and write."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from passopt.dialects import memref
from passopt.dialects.memref.allocation import Allocation
from passopt.interp.constants import value_of
from passopt.interp.errors import UndefinedBehaviour, Unsupported
from passopt.interp.machine import Machine
from passopt.interp.memory import CONSTANT, GLOBAL, HEAP, STACK, MemRef
from passopt.interp.ops import access
from passopt.interp.ops.numbers import combiner
from passopt.interp.semantics import Registers, Step, semantics
from passopt.interp.translator import MayBePoison, Translator
from passopt.interp.values import Strided, check_same_shape
from passopt.ir.attributes import DYNAMIC, StridedLayout, UnitAttr
from passopt.ir.core import Operation
from passopt.ir.shaped import MemRefType, element_type_of


def copy(machine: Machine, source: Strided, target: MemRef) -> MemRef:
    check_same_shape(source.shape, target.shape)
    machine.reserve(source.shape)
    target.assign(source.elements())
    return target


def deallocate(machine: Machine, op: Operation, view: MemRef) -> None:
    view.buffer.check_alive("double free")
    if view.buffer.kind != HEAP:
        raise UndefinedBehaviour(f"it frees {view.buffer.kind} memory")
    machine.free(view.buffer, op)


@semantics(Allocation)
def allocation(op: Allocation, t: Translator) -> Step:
    machine, type_ = t.machine, op.memref.type
    kind = STACK if isinstance(op, memref.Alloca) else HEAP
    assert isinstance(type_, MemRefType)
    layout = type_.layout

    def allocate(sizes: Sequence[int], symbols: Sequence[int]) -> MemRef:
        if symbols and isinstance(layout, StridedLayout):
            given = iter(symbols)
            offset, *strides = (
                next(given) if n == DYNAMIC else n for n in (layout.offset, *layout.strides)
            )
            view = machine.allocate(op, kind, type_.element_type, sizes, strides, offset)
        else:
            view = machine.allocate_as(op, kind, type_, sizes)
        if kind == STACK:
            machine.stack.append(view.buffer)
        return view

    return t.apply(op, allocate, op.mixed_sizes(), op.symbols)


@semantics(memref.Dealloc)
def dealloc(op: memref.Dealloc, t: Translator) -> Step:
    return t.apply(op, lambda view: deallocate(t.machine, op, view))


@semantics(memref.Realloc)
def realloc(op: memref.Realloc, t: Translator) -> Step:
    machine, type_ = t.machine, op.result.type
    assert isinstance(type_, MemRefType)

    def resize(old: MemRef, size: int) -> MemRef:
        new = machine.allocate(op, HEAP, type_.element_type, [size])
        for position, value in enumerate(old.elements()[:size]):
            new.cells[position] = value
        deallocate(machine, op, old)
        return new

    return t.apply(op, resize, op.source, op.size or type_.shape[0])


@semantics(memref.AllocaScope)
def alloca_scope(op: memref.AllocaScope, t: Translator) -> Step:
    machine, body, results = t.machine, t.region(op.body), t.span(op.results)

    def step(r: Registers) -> None:
        mark = len(machine.stack)
        r[results] = body(r, ())
        machine.unwind(mark, op)

    return step


def global_memory(machine: Machine, op: memref.Global) -> MemRef:
    """The memory of a global, which is filled when it is first asked for."""
    view = machine.globals.get(op)
    if view is None:
        view = machine.allocate_as(op, GLOBAL, op.type, op.type.shape)
        if op.initial_value is None:
            machine.world.fill_global(machine, op, view)
        elif not isinstance(op.initial_value, UnitAttr):
            view.assign(value_of(op.initial_value, op.type, op).cells)
        if op.constant:
            view.buffer.kind = CONSTANT
        view = machine.globals[op] = view.view(view.offset, view.shape, view.strides)
    return view


@semantics(memref.GetGlobal)
def get_global(op: memref.GetGlobal, t: Translator) -> Step:
    found = t.machine.lookup(op, op.symbol)
    if not isinstance(found, memref.Global):
        raise Unsupported(f"'@{op.symbol}' is not a known global")
    return t.apply(op, lambda: global_memory(t.machine, found))


@semantics(memref.Load)
def load(op: memref.Load, t: Translator) -> Step:
    return access.load(t, op.result, op.memref, op.indices)


@semantics(memref.Store)
def store(op: memref.Store, t: Translator) -> Step:
    return access.store(t, op.value, op.memref, op.indices)


@semantics(memref.Copy)
def copy_elements(op: memref.Copy, t: Translator) -> Step:
    return t.apply(op, lambda source, target: copy(t.machine, source, target))


@semantics(memref.Prefetch, memref.AtomicYield)
def nothing(op: Operation, t: Translator) -> None:
    return None


@semantics(memref.AtomicRMW)
def atomic_update(op: memref.AtomicRMW, t: Translator) -> Step:
    combine = combiner(op, t.machine, op.kind, element_type_of(op.memref.type))

    def update(view: MemRef, indices: Sequence[int], value: Any) -> Any:
        old = view.get(indices)
        view.set(indices, combine(old, value))
        return old

    return t.apply(op, update, op.memref, op.indices, MayBePoison(op.value))


@semantics(memref.GenericAtomicRMW)
def generic_atomic_update(op: memref.GenericAtomicRMW, t: Translator) -> Step:
    body, result = t.region(op.body), t.slot(op.result)
    read_view, read_indices = t.read(op.memref), t.read(op.indices)

    def step(r: Registers) -> None:
        view, indices = read_view(r), read_indices(r)
        r[result] = view.get(indices)
        view.set(indices, body(r, [r[result]])[0])

    return step
