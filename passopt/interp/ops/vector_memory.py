"""The ops of vector that read and write memrefs and tensors."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, chain, repeat
from math import prod
from operator import and_
from typing import Any

from passopt.dialects import vector
from passopt.dialects.vector.masks import Maskable
from passopt.dialects.vector.transfers import Transfer
from passopt.interp.errors import Unsupported
from passopt.interp.machine import Machine
from passopt.interp.memory import MemRef, VectorCells, cells_of
from passopt.interp.semantics import Step, semantics
from passopt.interp.translator import MayBePoison, Translator
from passopt.interp.values import (
    Array,
    Shape,
    Strided,
    defined,
    dense_strides,
    lanes_of,
    points,
    positions,
    shape_of,
)
from passopt.ir.core import Operation, Value
from passopt.ir.shaped import VectorType, element_type_of

Places = Sequence[int | None]  # a position for each lane, or None where it is left out


def outer_mask(op: Operation) -> Value | None:
    """The mask of the `vector.mask` around an op."""
    masking = op.masking_op if isinstance(op, Maskable) else None
    return None if masking is None else masking.mask


def _flags(mask: Array | None) -> Iterator[int]:
    return repeat(-1) if mask is None else map(defined, mask.cells)


def _read(base: Strided, places: Places, others: Any) -> list[Any]:
    _check(base, places, writing=False)
    pairs = zip(places, others, strict=False)
    return [other if place is None else base.cells[place] for place, other in pairs]


def _write(base: Strided, places: Places, values: Sequence[Any]) -> Strided:
    """Write into a memref, or into a copy of a tensor."""
    _check(base, places, writing=True)
    target = Array(base.shape, base.cells.copy()) if isinstance(base, Array) else base
    for place, value in zip(places, values, strict=True):
        if place is not None:
            target.cells[place] = value
    return target


def _check(base: Strided, places: Places, writing: bool) -> None:
    if used := [place for place in places if place is not None]:
        base.check_position(min(used), writing)
        base.check_position(max(used), writing)


def _shifted(machine: Machine, base: Strided, indices: Sequence[int], shift: Sequence[int]) -> int:
    """The position at the indices, with a shift along the last axes.

    Compiled code runs on past the end of a row, so only a cautious machine holds it to the shape.
    """
    moved = list(indices)
    for axis, distance in enumerate(shift, len(moved) - len(shift)):
        if axis >= 0:
            moved[axis] += distance
        elif distance:
            raise Unsupported("its vector has more axes than its base")
    if machine.is_cautious:
        return base.position(moved)
    return base.offset + sum([i * stride for i, stride in zip(moved, base.strides, strict=True)])


def _block(
    machine: Machine, base: Strided, indices: Sequence[int], shape: Shape, mask: Array | None = None
) -> Places:
    pairs = zip(points(shape), _flags(mask), strict=False)
    return [_shifted(machine, base, indices, point) if flag else None for point, flag in pairs]


def load_block(machine: Machine, shape: Shape, base: MemRef, indices: Sequence[int]) -> Any:
    if isinstance(base.cells, VectorCells):
        return base.get(indices)
    return Array(shape, _read(base, _block(machine, base, indices, shape), repeat(None)))


def store_block(machine: Machine, base: MemRef, indices: Sequence[int], value: Array) -> None:
    if isinstance(base.cells, VectorCells):
        base.set(indices, value)
    else:
        _write(base, _block(machine, base, indices, value.shape), value.cells)


@semantics(vector.Load)
def load(op: vector.Load, t: Translator) -> Step:
    return t.apply(op, partial(load_block, t.machine, shape_of(op.result)), op.base, op.indices)


@semantics(vector.Store)
def store(op: vector.Store, t: Translator) -> Step:
    return t.apply(op, partial(store_block, t.machine), op.base, op.indices, op.value)


@semantics(
    vector.MaskedLoad,
    vector.MaskedStore,
    vector.ExpandLoad,
    vector.CompressStore,
    vector.Gather,
    vector.Scatter,
)
def masked_access(op: Any, t: Translator) -> Step:
    is_read = isinstance(op, (vector.MaskedLoad, vector.ExpandLoad, vector.Gather))
    is_packed = isinstance(op, (vector.ExpandLoad, vector.CompressStore))
    is_indexed = isinstance(op, (vector.Gather, vector.Scatter))

    def access(
        base: Strided, start: Sequence[int], mask: Array, outer: Any, data: Array, shifts: Any
    ) -> Any:
        flags = list(map(and_, _flags(mask), _flags(outer)))
        if is_packed or is_indexed:
            distances = shifts.cells if is_indexed else accumulate(map(abs, flags), initial=0)
            places: Places = [
                _shifted(t.machine, base, start, [defined(distance)]) if flag else None
                for flag, distance in zip(flags, distances, strict=False)
            ]
        else:
            places = _block(t.machine, base, start, data.shape, mask)
        if is_read:
            return Array(data.shape, _read(base, places, data.cells))
        return _write(base, places, data.cells)

    start, shifts = (op.offsets, op.indices) if is_indexed else (op.indices, None)
    data = op.pass_thru if is_read else op.value
    return t.apply(op, access, op.base, start, op.mask, outer_mask(op), data, shifts)


class _TransferPlan:
    """Which element of the base each lane of a transfer stands for."""

    def __init__(self, op: Transfer) -> None:
        self.axes, self.in_bounds = op.axes, op.in_bounds
        self.shape = shape_of(op.vector)[: len(self.axes)]
        element = element_type_of(op.base.type)
        self.element_shape = element.shape if isinstance(element, VectorType) else None
        inner = shape_of(op.vector)[len(self.axes) :]
        is_alike = element_type_of(element) is element_type_of(op.vector.type)
        if not is_alike or prod(inner) != prod(self.element_shape or ()):
            raise Unsupported("its vector is not made of the elements of its base")
        # A mask is laid out as the base is.
        order = sorted(axis for axis in self.axes if axis is not None)
        mask_shape = tuple([self.shape[self.axes.index(axis)] for axis in order])
        along = dict(zip(order, dense_strides(mask_shape), strict=True))
        strides = [0 if axis is None else along[axis] for axis in self.axes]
        self.mask_places = positions(0, self.shape, strides)

    def places(self, base: Strided, start: Sequence[int], mask: Array | None) -> Places:
        found: list[int | None] = []
        for point, mask_place in zip(points(self.shape), self.mask_places, strict=True):
            indices = list(start)
            is_wanted = mask is None or defined(mask.cells[mask_place])
            for axis, distance, is_promised in zip(self.axes, point, self.in_bounds, strict=True):
                if axis is not None:
                    indices[axis] += distance
                    is_wanted = is_wanted and (is_promised or indices[axis] < base.shape[axis])
            found.append(base.position(indices) if is_wanted else None)
        return found


@semantics(vector.TransferRead)
def transfer_read(op: vector.TransferRead, t: Translator) -> Step:
    plan, shape = _TransferPlan(op), shape_of(op.result)

    def read(base: Strided, start: Sequence[int], mask: Array | None, padding: Any) -> Array:
        elements = _read(base, plan.places(base, start, mask), repeat(padding))
        return Array(shape, list(chain.from_iterable(map(lanes_of, elements))))

    mask = op.mask or outer_mask(op)
    return t.apply(op, read, op.base, op.indices, mask, MayBePoison(op.padding))


@semantics(vector.TransferWrite)
def transfer_write(op: vector.TransferWrite, t: Translator) -> Step:
    plan = _TransferPlan(op)

    def write(base: Strided, start: Sequence[int], mask: Array | None, value: Array) -> Strided:
        places, elements = plan.places(base, start, mask), value.cells
        if plan.element_shape is not None:
            rows = VectorCells(elements, 0, plan.element_shape)
            elements = [rows[number] for number in range(len(places))]
        return _write(base, places, elements)

    return t.apply(op, write, op.base, op.indices, op.mask or outer_mask(op), op.value)


@semantics(vector.TypeCast)
def type_cast(op: vector.TypeCast, t: Translator) -> Step:
    element, shape = element_type_of(op.result.type), shape_of(op.result)

    def make(source: MemRef) -> MemRef:
        cells, start = source.cells, source.offset
        if isinstance(cells, VectorCells):
            cells, start = cells.inner, cells.start + start * cells.size
        if not isinstance(element, VectorType):
            return MemRef(source.buffer, cells, start, shape)
        return MemRef(source.buffer, cells_of(element, cells, start), 0, shape)

    return t.apply(op, make)
