"""From memref to llvm: reading descriptors, and making new ones for the same memory."""

from collections.abc import Sequence
from typing import Any

from passopt.conversions.llvm import descriptors
from passopt.conversions.llvm.descriptors import (
    ALIGNED,
    ALLOCATED,
    OFFSET,
    RANK,
    RANKED,
    SIZES,
    STRIDES,
    NewDescriptor,
    leading_field,
    leading_fields,
)
from passopt.conversions.llvm.emitter import Emitter, lowering
from passopt.conversions.llvm.types import POINTER_BYTES
from passopt.dialects import llvm, memref
from passopt.ir.attributes import DYNAMIC
from passopt.ir.constants import constant_int
from passopt.ir.core import Operation, Value
from passopt.ir.shaped import MemRefType
from passopt.ir.types import i8


@lowering(memref.Rank)
def lower_rank(op: memref.Rank, b: Emitter) -> Value:
    type_: Any = op.memref.type
    return b.index(type_.rank) if type_.has_rank else b.extract(b[op.memref], RANK)


@lowering(memref.Dim)
def lower_dim(op: memref.Dim, b: Emitter) -> Value:
    type_: Any = op.source.type
    source, dimension, index = b[op.source], constant_int(op.index), b.types.index
    if not type_.has_rank:
        header = b.types.convert(MemRefType((), type_.element_type, None, type_.memory_space))
        offset = b.gep(b.extract(source, RANKED), header, 0, OFFSET)
        return b.load(b.gep(offset, index, b.add(b.index(1), b[op.index])), index)
    if dimension is not None and 0 <= dimension < type_.rank:
        size = type_.shape[dimension]
        return b.extract(source, SIZES, dimension) if size == DYNAMIC else b.index(size)
    one = b.index(1)
    sizes = b.extract(source, SIZES)
    return b.load(b.gep(b.on_stack(sizes, one), sizes.type, 0, b[op.index]), index)


@lowering(memref.ExtractAlignedPointerAsIndex)
def lower_aligned_pointer(op: memref.ExtractAlignedPointerAsIndex, b: Emitter) -> Operation:
    type_: Any = op.source.type
    if type_.has_rank:
        return llvm.PtrToInt(b.extract(b[op.source], ALIGNED), b.types.index)
    field = leading_field(b, b.extract(b[op.source], RANKED), ALIGNED, type_)
    return llvm.PtrToInt(b.load(field, b.types.pointer_to(type_)), b.types.index)


@lowering(memref.ExtractStridedMetadata)
def lower_metadata(op: memref.ExtractStridedMetadata, b: Emitter) -> list[Value]:
    types: list[Any] = [op.source.type, op.results[0].type]
    base = descriptors.of_static_shape(b, types[1], *leading_fields(b, op.source))
    positions = descriptors.field_positions(types[0])[OFFSET:]
    return [base, *(b.extract(b[op.source], *position) for position in positions)]


@lowering(memref.Cast)
def lower_cast(op: memref.Cast, b: Emitter) -> Value:
    source: Any = op.source.type
    target: Any = op.result.type
    converted = b.types.convert(target)
    if source.has_rank == target.has_rank:
        return b[op.source]
    if target.has_rank:
        return b.load(b.extract(b[op.source], RANKED), converted)
    ranked = b.on_stack(b[op.source])
    return descriptors.pack(b, [b.index(source.rank), ranked], target)


def _new_unranked(b: Emitter, type_: Any, rank: Value) -> tuple[Value, Value, Value]:
    """A descriptor, the memory on the stack that it points to, and the size of that."""
    descriptor = NewDescriptor(b, type_)
    descriptor[RANK] = rank
    size = descriptors.ranked_size(b, descriptor.value)
    descriptor[RANKED] = memory = b.alloca(i8, size)
    return descriptor.value, memory, size


@lowering(memref.MemorySpaceCast)
def lower_memory_space_cast(op: memref.MemorySpaceCast, b: Emitter) -> Value:
    source: Any = op.source.type
    target: Any = op.result.type
    old, new = b.types.pointer_to(source), b.types.pointer_to(target)

    def moved(pointers: Sequence[Value]) -> list[Value]:
        return [b.value(llvm.AddrSpaceCast(each, new)) for each in pointers]

    fields = descriptors.unpack(b, b[op.source], source)
    if source.has_rank:
        return descriptors.pack(b, [*moved(fields[:OFFSET]), *fields[OFFSET:]], target)
    descriptor, memory, size = _new_unranked(b, target, fields[RANK])
    pointers = [b.load(leading_field(b, fields[RANKED], each, source), old) for each in range(2)]
    for field, pointer in enumerate(moved(pointers)):
        b.store(pointer, leading_field(b, memory, field, target))
    numbers = leading_field(b, fields[RANKED], OFFSET, source)
    destination = leading_field(b, memory, OFFSET, target)
    b.memcpy(destination, numbers, b.sub(size, b.index(2 * POINTER_BYTES)))
    return descriptor


@lowering(memref.ReinterpretCast)
def lower_reinterpret_cast(op: memref.ReinterpretCast, b: Emitter) -> Value:
    offsets, sizes, strides = (
        [b[next(given)] if each == DYNAMIC else each for each in static]
        for static, dynamic in op.slice_lists()
        for given in [iter(dynamic)]
    )
    result: Any = op.result.type
    descriptor = NewDescriptor(b, result)
    allocated, aligned = leading_fields(b, op.source)
    return descriptor.point_to(allocated, aligned, offsets[0]).shape(sizes, strides)


@lowering(memref.Transpose)
def lower_transpose(op: memref.Transpose, b: Emitter) -> Value:
    source, result = b[op.source], op.result.type
    if op.permutation.is_identity:
        return source
    assert isinstance(result, MemRefType)
    descriptor = NewDescriptor(b, result)
    for field in (ALLOCATED, ALIGNED, OFFSET):
        descriptor[field] = b.extract(source, field)
    origins: Sequence[Any] = op.permutation.results
    for dimension, origin in enumerate(origins):
        for field in (SIZES, STRIDES):
            descriptor[field, dimension] = b.extract(source, field, origin.position)
    return descriptor.value


@lowering(memref.View)
def lower_view(op: memref.View, b: Emitter) -> Value:
    type_: Any = op.result.type
    source, strides = b[op.source], descriptors.layout_of(type_).strides
    descriptor = NewDescriptor(b, type_)
    descriptor[ALLOCATED] = b.extract(source, ALLOCATED)
    descriptor[ALIGNED] = b.gep(b.extract(source, ALIGNED), i8, b[op.byte_shift])
    descriptor[OFFSET] = 0
    dynamic = list(op.sizes)
    inner: list[Value] = []  # the stride and the size of the dimension after
    for dimension in reversed(range(type_.rank)):
        static = type_.shape[dimension]
        descriptor[SIZES, dimension] = size = (
            b[dynamic.pop()] if static == DYNAMIC else b.index(static)
        )
        stride = b.mul(*inner) if strides[dimension] == DYNAMIC else b.index(strides[dimension])
        descriptor[STRIDES, dimension] = stride
        inner = [stride, size]
    return descriptor.value


@lowering(memref.Reshape)
def lower_reshape(op: memref.Reshape, b: Emitter) -> Value:
    type_: Any = op.result.type
    if not type_.has_rank:
        return _reshape_to_any_rank(op, b)
    descriptor, strides = NewDescriptor(b, type_), descriptors.layout_of(type_).strides
    allocated, aligned = leading_fields(b, op.source)
    descriptor.point_to(allocated, aligned, 0)
    running: Any = None
    for dimension in reversed(range(type_.rank)):
        stride = running if strides[dimension] == DYNAMIC else b.index(strides[dimension])
        if type_.shape[dimension] == DYNAMIC:
            address = descriptors.element_address(b, op.shape, [b.index(dimension)], in_bounds=True)
            size = _load_size(op, address, b)
        else:
            size = b.index(type_.shape[dimension])
        descriptor[SIZES, dimension], descriptor[STRIDES, dimension] = size, stride
        running = b.mul(stride, size)
    return descriptor.value


def _size_type(op: memref.Reshape, b: Emitter) -> Any:
    shape: Any = op.shape.type
    return b.types.convert(shape.element_type)


def _load_size(op: memref.Reshape, address: Value, b: Emitter) -> Value:
    return b.resize(b.load(address, _size_type(op, b)), b.types.index)


def _reshape_to_any_rank(op: memref.Reshape, b: Emitter) -> Value:
    """A loop fills in the sizes and the strides, from the last dimension to the first."""
    type_: Any = op.result.type
    rw, start, index = b.rw, op.parent, b.types.index
    rank, pointer = b.extract(b[op.shape], SIZES, 0), b.types.pointer_to(type_)
    descriptor, memory, _ = _new_unranked(b, type_, rank)
    for field, value in enumerate(leading_fields(b, op.source, 3)):
        b.store(value, leading_field(b, memory, field, type_))
    sizes = b.gep(memory, llvm.StructType((pointer, pointer, index, index)), 0, SIZES)
    strides, given = b.gep(sizes, index, rank), b.extract(b[op.shape], ALIGNED)
    one = b.index(1)
    last = b.sub(rank, one)
    rest = rw.split_block(op)
    test = rw.create_block(rest, [index, index])
    dimension, stride = test.arguments
    remains = b.value(llvm.ICmp(llvm.IntegerPredicate.sge, dimension, b.index(0)))
    body = rw.create_block(rest)
    size = _load_size(op, b.gep(given, _size_type(op, b), dimension), b)
    b.store(size, b.gep(sizes, index, dimension))
    b.store(stride, b.gep(strides, index, dimension))
    outer_stride = b.mul(stride, size)
    rw.insert(llvm.Branch(test, [b.sub(dimension, one), outer_stride]))
    rw.at_end(test).insert(llvm.CondBranch(remains, body, rest))
    rw.at_end(start).insert(llvm.Branch(test, [last, one]))
    return descriptor
