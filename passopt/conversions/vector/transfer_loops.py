"""Takes transfers apart one leading dimension at a time, with a loop or unrolled.

A loop cannot index a vector's leading dimension, so there the vector and its mask pass through
stack buffers, which `vector.type_cast` views as rows.
"""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from passopt.conversions.vector.control import Values, bounds_of, branch, loop, size_of
from passopt.conversions.vector.permutations import is_plain
from passopt.define.shaped_ops import shaped_type
from passopt.dialects import arith, memref, vector
from passopt.dialects.affine.builders import composed_apply
from passopt.dialects.arith.attributes import IntegerPredicate
from passopt.dialects.vector.building import broadcast, extract, insert
from passopt.dialects.vector.memory import has_unit_minor_stride
from passopt.dialects.vector.reshapes import minor_bits
from passopt.dialects.vector.shapes import bit_width, dims_of, vector_of, vector_type
from passopt.dialects.vector.transfer_maps import transfer_map
from passopt.ir.affine import dimension
from passopt.ir.affine_maps import AffineMap
from passopt.ir.core import Operation, Value
from passopt.ir.definition import ALLOCATION_SCOPE
from passopt.ir.shaped import MemRefType, VectorType, element_type_of
from passopt.ir.types import index
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter


class _Part(NamedTuple):
    """What is left of a transfer when its first `depth` dimensions have been indexed."""

    op: vector.Transfer
    depth: int
    indices: Values
    mask: Value | None

    @property
    def axis(self) -> int | None:
        return self.op.axes[self.depth]

    @property
    def type(self) -> VectorType:
        whole = vector_type(self.op.vector)
        return vector_of(dims_of(whole)[self.depth :], whole.element_type)

    @property
    def splits_mask(self) -> bool:
        """Whether each row gets a row of the mask. One with a single dimension is a condition."""
        return self.mask is not None and self.axis is not None and vector_type(self.mask).rank > 1

    def row(self, rw: Rewriter, counter: Value) -> _Part:
        """Its mask is still the whole one, if that has to be split."""
        indices, axis = list(self.indices), self.axis
        if axis is not None:
            indices[axis] = self._offset(rw, axis, counter)
        mask = self.mask if axis is None or self.splits_mask else None
        return _Part(self.op, self.depth + 1, indices, mask)

    def _offset(self, rw: Rewriter, axis: int, counter: Value) -> Value:
        return composed_apply(rw, dimension(0) + dimension(1), [self.indices[axis], counter])

    def condition(self, rw: Rewriter, counter: Value) -> Value | None:
        """Whether the row is inside the base and not masked off, unless that is certain."""
        axis, inside = self.axis, None
        if axis is None:
            return None
        if not self.op.in_bounds[self.depth]:
            size, offset = size_of(rw, self.op.base, axis), self._offset(rw, axis, counter)
            inside = rw.value(arith.CmpI(IntegerPredicate.sgt, size, offset))
        if self.mask is None or self.splits_mask:
            return inside
        is_set = extract(rw, self.mask, counter)
        return is_set if inside is None else rw.value(arith.AndI(inside, is_set))

    def read(self, rw: Rewriter) -> Value:
        map_, in_bounds = self._layout()
        padding = _padding(self.op)
        return rw.value(
            vector.TransferRead(
                self.op.base, self.indices, padding, self.mask, map_, in_bounds, self.type
            )
        )

    def write(self, rw: Rewriter, value: Value, state: Values) -> Values:
        """`state` holds the latest tensor, if the base is one."""
        base = state[0] if state else self.op.base
        write = vector.TransferWrite(value, base, self.indices, self.mask, *self._layout())
        return rw.insert(write).results

    def _layout(self) -> tuple[AffineMap, tuple[bool, ...]]:
        axes = self.op.axes[self.depth :]
        return transfer_map(len(self.indices), axes), self.op.in_bounds[self.depth :]


def _padding(op: vector.Transfer) -> Value:
    assert isinstance(op, vector.TransferRead)
    return op.padding


def _first_state(op: vector.Transfer) -> Values:
    return [op.base] if isinstance(op, vector.TransferWrite) and op.results else []


class _Slot(NamedTuple):
    """An element of a stack buffer."""

    buffer: Value
    indices: Values = ()

    def load(self, rw: Rewriter) -> Value:
        return rw.value(memref.Load(self.buffer, self.indices))

    def store(self, rw: Rewriter, value: Value) -> Values:
        return rw.insert(memref.Store(value, self.buffer, self.indices)).results

    def as_rows(self, rw: Rewriter) -> _Slot:
        """The same place, in a view that needs one more index."""
        type_ = shaped_type(self.buffer)
        (size, _), *inner = dims_of(type_.element_type)
        row = vector_of(inner, element_type_of(type_.element_type))
        view = rw.value(vector.TypeCast(self.buffer, MemRefType((*type_.shape, size), row)))
        return _Slot(view, self.indices)

    def at(self, counter: Value) -> _Slot:
        return _Slot(self.buffer, (*self.indices, counter))


def _allocation_scope(op: Operation) -> Operation | None:
    scope = op.parent_op
    while scope is not None and not scope.definition.flags & ALLOCATION_SCOPE:
        scope = scope.parent_op
    return scope


def _is_packed(type_: VectorType) -> bool:
    """Whether it lies in memory as its elements would. LLVM pads each row to a power of two."""
    width = bit_width(type_.element_type)
    return width >= 8 and (minor_bits(type_) if type_.rank > 1 else width).bit_count() == 1


class TransferSplitter:
    """Lowers transfers until their vectors have `target_rank` dimensions."""

    def __init__(self, target_rank: int, lower_tensors: bool) -> None:
        self._target_rank = target_rank
        self._lower_tensors = lower_tensors

    def _can_split(self, type_: VectorType) -> bool:
        return type_.rank > self._target_rank and not type_.scalable[0]

    def _applies(self, op: vector.Transfer) -> bool:
        may_lower = self._lower_tensors or isinstance(op.base.type, MemRefType)
        return self._can_split(vector_type(op.vector)) and may_lower and is_plain(op)

    def with_loops(self, op: vector.Transfer, rw: Rewriter) -> None:
        scope = _allocation_scope(op)
        # Outside any function there is no stack.
        if scope is None or (self._target_rank == 0 and not _is_packed(vector_type(op.vector))):
            self.unrolled(op, rw)
        elif self._applies(op):
            self._through_buffers(op, rw, rw.fork().at_start(scope.regions[0].entry))

    def _through_buffers(self, op: vector.Transfer, rw: Rewriter, entry: Rewriter) -> None:
        data = _Slot(entry.value(memref.Alloca(MemRefType((), op.vector.type))))
        masks = mask = None
        if op.mask is not None:
            masks = _Slot(entry.value(memref.Alloca(MemRefType((), op.mask.type))))
            masks.store(rw, op.mask)
            mask = masks.load(rw)
        writes = isinstance(op, vector.TransferWrite)
        if writes:
            data.store(rw, op.vector)
        state = self._loop(rw, _Part(op, 0, op.indices, mask), data, masks, _first_state(op))
        rw.replace(op, state if writes else data.load(rw))

    def _loop(
        self, rw: Rewriter, part: _Part, data: _Slot, masks: _Slot | None, state: Values
    ) -> Values:
        reads, rows = isinstance(part.op, vector.TransferRead), data.as_rows(rw)
        mask_rows = masks.as_rows(rw) if masks and part.splits_mask else masks

        def inside(counter: Value, state: Values, rw: Rewriter) -> Values:
            row, slot = part.row(rw, counter), rows.at(counter)
            is_last = not self._can_split(row.type)
            value = slot.load(rw) if is_last and not reads else None
            mask = mask_rows.at(counter) if mask_rows and part.splits_mask else mask_rows
            if mask is not None and row.mask is not None:
                row = row._replace(mask=mask.load(rw))
            if not is_last:
                return self._loop(rw, row, slot, mask, state)
            return slot.store(rw, row.read(rw)) if value is None else row.write(rw, value, state)

        def outside(counter: Value, state: Values, rw: Rewriter) -> Values:
            if reads:
                row_type = shaped_type(rows.buffer).element_type
                rows.at(counter).store(rw, broadcast(rw, _padding(part.op), row_type))
            return state

        def body(rw: Rewriter, counter: Value, state: Values) -> Values:
            sides = partial(inside, counter, state), partial(outside, counter, state)
            return branch(rw, part.condition(rw, counter), state, *sides)

        return loop(rw, bounds_of(rw, dims_of(part.type)[0]), state, body)

    def unrolled(self, op: vector.Transfer, rw: Rewriter) -> None:
        if self._applies(op):
            whole, state = _Part(op, 0, op.indices, op.mask), _first_state(op)
            if isinstance(op, vector.TransferRead):
                state = [broadcast(rw, op.padding, op.result.type)]
            rw.replace(op, self._unroll(rw, whole, (), state))

    def _unroll(
        self, rw: Rewriter, part: _Part, position: tuple[int, ...], state: Values
    ) -> Values:
        """`state` holds the vector that is being read, or the tensor that is being written."""
        for number in range(part.type.shape[0]):
            counter = rw.constant(number, index)
            inside = partial(self._unrolled_row, part, (*position, number), counter, state)
            state = branch(rw, part.condition(rw, counter), state, inside, partial(_same, state))
        return state

    def _unrolled_row(
        self, part: _Part, position: tuple[int, ...], counter: Value, state: Values, rw: Rewriter
    ) -> Values:
        row, value = part.row(rw, counter), None
        is_last = not self._can_split(row.type)
        if is_last and isinstance(part.op, vector.TransferWrite):
            value = extract(rw, part.op.value, *position)
            value = value if row.type.rank else broadcast(rw, value, row.type)
        if row.mask is not None and part.splits_mask:
            row = row._replace(mask=extract(rw, row.mask, position[-1]))
        if not is_last:
            return self._unroll(rw, row, position, state)
        if value is not None:
            return row.write(rw, value, state)
        value = row.read(rw)
        return [insert(rw, value if row.type.rank else extract(rw, value), state[0], *position)]


def _same(state: Values, rw: Rewriter) -> Values:
    return state


@pattern(vector.Transfer)
def transfer_by_element(op: vector.Transfer, rw: Rewriter) -> None:
    """A flat vector whose elements are not neighbours in the buffer."""
    base, part = op.base.type, _Part(op, 0, op.indices, op.mask)
    if not isinstance(base, MemRefType) or part.type.rank != 1 or not is_plain(op):
        return
    if op.is_minor_identity and has_unit_minor_stride(base):
        return
    bounds = bounds_of(rw, dims_of(part.type)[0])
    reads = isinstance(op, vector.TransferRead)

    def body(rw: Rewriter, counter: Value, state: Values) -> Values:
        element = _Slot(op.base, part.row(rw, counter).indices)

        def move(rw: Rewriter) -> Values:
            if reads:
                return [insert(rw, element.load(rw), state[0], counter)]
            return element.store(rw, extract(rw, op.vector, counter))

        return branch(rw, part.condition(rw, counter), state, move, partial(_same, state))

    state = [broadcast(rw, _padding(op), part.type)] if reads else []
    rw.replace(op, loop(rw, bounds, state, body))
