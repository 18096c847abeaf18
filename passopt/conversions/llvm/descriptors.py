"""Memref descriptors.

A ranked one is `{allocated, aligned, offset, sizes[rank], strides[rank]}`. An unranked one is
`{rank, pointer to a ranked one}`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from passopt.conversions.llvm.emitter import Emitter
from passopt.conversions.llvm.types import POINTER_BYTES
from passopt.dialects import llvm
from passopt.ir.attribute import Type
from passopt.ir.attributes import DYNAMIC, StridedLayout
from passopt.ir.core import Value
from passopt.ir.layouts import strided_layout
from passopt.ir.shaped import BaseMemRefType, MemRefType
from passopt.ir.types import i8
from passopt.rewrite.casts import make_cast

ALLOCATED, ALIGNED, OFFSET, SIZES, STRIDES = range(5)
RANK, RANKED = range(2)


def layout_of(type_: MemRefType) -> StridedLayout:
    layout = strided_layout(type_)
    assert layout is not None  # or its type would not have converted
    return layout


def field_positions(type_: BaseMemRefType) -> list[tuple[int, ...]]:
    """In the order that functions take them."""
    if not type_.has_rank:
        return [(RANK,), (RANKED,)]
    dimensions = [(field, each) for field in (SIZES, STRIDES) for each in range(type_.rank)]
    return [(ALLOCATED,), (ALIGNED,), (OFFSET,), *dimensions]


def unpack(b: Emitter, descriptor: Value, type_: BaseMemRefType) -> list[Value]:
    return [b.extract(descriptor, *position) for position in field_positions(type_)]


def pack(b: Emitter, fields: Sequence[Value], type_: BaseMemRefType) -> Value:
    """From one value for each field, or from a bare pointer."""
    if len(fields) == 1:
        assert isinstance(type_, MemRefType)
        return of_static_shape(b, type_, fields[0], fields[0])
    if not type_.has_rank:
        return b.pack(b.types.convert(type_), fields)
    sizes, strides = fields[SIZES : SIZES + type_.rank], fields[SIZES + type_.rank :]
    return NewDescriptor(b, type_).point_to(*fields[:SIZES]).shape(sizes, strides)


def materialize(
    b: Emitter, values: list[Value], wanted: tuple[Type, ...], original: Type
) -> list[Value] | None:
    """Rebuild a memref argument from the parameters that stand for it."""
    if not isinstance(original, BaseMemRefType):
        return None
    if len(values) == 1 and not isinstance(values[0].type, llvm.PointerType):
        return None
    descriptor = pack(b, values, original)
    return [
        descriptor if (descriptor.type,) == wanted else b.value(make_cast([descriptor], wanted))
    ]


class NewDescriptor:
    """One that is being filled in: `descriptor[SIZES, 0] = 4`."""

    def __init__(self, b: Emitter, type_: BaseMemRefType) -> None:
        self._b = b
        self.value = b.poison(b.types.convert(type_))

    def __setitem__(self, position: int | tuple[int, ...], field: Value | int) -> None:
        path = (position,) if isinstance(position, int) else position
        self.value = self._b.insert(self.value, self._b.index(field), *path)

    def point_to(self, allocated: Value, aligned: Value, offset: Value | int) -> NewDescriptor:
        self[ALLOCATED], self[ALIGNED], self[OFFSET] = allocated, aligned, offset
        return self

    def shape(self, sizes: Sequence[Value | int], strides: Sequence[Value | int]) -> Value:
        for dimension, (size, stride) in enumerate(zip(sizes, strides, strict=True)):
            self[SIZES, dimension], self[STRIDES, dimension] = size, stride
        return self.value


def of_static_shape(b: Emitter, type_: MemRefType, allocated: Value, aligned: Value) -> Value:
    layout = layout_of(type_)
    descriptor = NewDescriptor(b, type_).point_to(allocated, aligned, layout.offset)
    return descriptor.shape(type_.shape, layout.strides)


def first_element(b: Emitter, memref: Value) -> Value:
    """The address of a ranked memref's element at index zero."""
    type_: Any = memref.type
    aligned, offset = b.extract(b[memref], ALIGNED), layout_of(type_).offset
    if offset == 0:
        return aligned
    steps = b.extract(b[memref], OFFSET) if offset == DYNAMIC else b.index(offset)
    return b.gep(aligned, b.types.convert(type_.element_type), steps)


def element_address(
    b: Emitter, memref: Value, indices: Sequence[Value], in_bounds: bool = False
) -> Value:
    """`memref` and `indices` are as the op has them, before conversion."""
    type_: Any = memref.type
    base, strides = first_element(b, memref), layout_of(type_).strides
    # Negative strides are allowed, and then the offset is negative.
    is_unsigned = in_bounds and all(each >= 0 or each == DYNAMIC for each in strides)
    flags = llvm.Overflow.nsw if in_bounds else llvm.Overflow.none
    flags |= llvm.Overflow.nuw if is_unsigned else llvm.Overflow.none
    total: Value | None = None
    for dimension, (index, stride) in enumerate(zip(indices, strides, strict=True)):
        step = b[index]
        if stride != 1:
            factor = b.extract(b[memref], STRIDES, dimension) if stride == DYNAMIC else stride
            step = b.value(llvm.Mul(step, b.index(factor), flags))
        total = step if total is None else b.value(llvm.Add(total, step, flags))
    if total is None:
        return base
    promise = llvm.NoWrap.inbounds if in_bounds else llvm.NoWrap.none
    promise |= llvm.NoWrap.nuw if is_unsigned else llvm.NoWrap.none
    return b.value(llvm.GEP.of(base, b.types.convert(type_.element_type), [total], promise))


def leading_field(b: Emitter, ranked: Value, field: int, type_: BaseMemRefType) -> Value:
    """The address of a pointer or the offset, in the descriptor that an unranked one points to."""
    return b.gep(ranked, b.types.pointer_to(type_), field) if field else ranked


def leading_fields(b: Emitter, memref: Value, count: int = 2) -> list[Value]:
    """The two pointers of any memref, and with a `count` of 3 its offset."""
    type_: Any = memref.type
    if type_.has_rank:
        return [b.extract(b[memref], field) for field in range(count)]
    ranked, pointer = b.extract(b[memref], RANKED), b.types.pointer_to(type_)
    types = (pointer, pointer, b.types.index)
    return [b.load(leading_field(b, ranked, field, type_), types[field]) for field in range(count)]


def ranked_size(b: Emitter, unranked: Value) -> Value:
    """In bytes, of the descriptor that an unranked one points to."""
    one, two = b.index(1), b.index(2)
    index_size, pointer_size = b.index((b.types.index.width + 7) // 8), b.index(POINTER_BYTES)
    pointers = b.mul(two, pointer_size)
    numbers = b.add(b.mul(two, b.extract(unranked, RANK)), one)
    return b.add(pointers, b.mul(numbers, index_size))


def copy_unranked(b: Emitter, unranked: Value, to_heap: bool) -> Value:
    """A returned descriptor must outlive its frame, so it travels on the heap."""
    size = ranked_size(b, unranked)
    memory = b.call("malloc", [size], llvm.ptr) if to_heap else b.alloca(i8, size)
    source = b.extract(unranked, RANKED)
    b.memcpy(memory, source, size)
    if not to_heap:
        b.call("free", [source])
    copy = b.poison(unranked.type)
    return b.insert(b.insert(copy, b.extract(unranked, RANK), RANK), memory, RANKED)
