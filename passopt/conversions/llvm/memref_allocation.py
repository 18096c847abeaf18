"""From memref to llvm: where memory comes from."""

from collections.abc import Sequence
from typing import Any

from passopt.conversions.llvm import descriptors
from passopt.conversions.llvm.descriptors import ALLOCATED, SIZES, STRIDES, NewDescriptor
from passopt.conversions.llvm.emitter import Emitter, lowering
from passopt.conversions.llvm.types import POINTER_BYTES, nested_array
from passopt.dialects import llvm, memref
from passopt.ir.attribute import Type
from passopt.ir.attributes import DYNAMIC, UNIT
from passopt.ir.core import Value
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.layouts import has_identity_layout
from passopt.ir.shaped import BaseMemRefType, MemRefType, VectorType
from passopt.ir.symbols import PUBLIC, visibility
from passopt.ir.types import ComplexType, ScalarType, index
from passopt.rewrite.type_converter import Unconvertible

_MALLOC_ALIGNMENT = 16
# Stands as a global's allocated pointer, so that freeing one fails at once.
_NOT_ALLOCATED = 0xDEADBEEF


def _require_identity_layout(type_: MemRefType) -> None:
    if not has_identity_layout(type_):
        raise Unconvertible(f"a new buffer cannot have the layout of '{type_}'")


class _Shape:
    """The sizes and row-major strides of a new buffer, and how many elements it has."""

    def __init__(self, b: Emitter, type_: Any, dynamic: Sequence[Value] = ()) -> None:
        _require_identity_layout(type_)
        self.type: MemRefType = type_
        self.element = b.types.convert(type_.element_type)
        given = iter(dynamic)
        self.sizes = [b[next(given)] if each == DYNAMIC else b.index(each) for each in type_.shape]
        self.strides: list[Value] = []
        self.count, known = b.index(1), 1
        for static, size in zip(reversed(type_.shape), reversed(self.sizes), strict=True):
            self.strides.insert(0, self.count)
            is_first = known == 1
            known = DYNAMIC if DYNAMIC in (known, static) else known * static
            if is_first:
                self.count = size
            else:
                self.count = b.mul(self.count, size) if known == DYNAMIC else b.index(known)

    def descriptor(self, b: Emitter, allocated: Value, aligned: Value) -> Value:
        descriptor = NewDescriptor(b, self.type).point_to(allocated, aligned, 0)
        for field, values in ((SIZES, self.sizes), (STRIDES, self.strides)):
            for dimension, value in enumerate(values):
                descriptor[field, dimension] = value
        return descriptor.value


def _runtime_name(b: Emitter, name: str) -> str:
    is_generic = b.types.option("use_generic_functions")
    return f"_mlir_memref_to_llvm_{name.replace('malloc', 'alloc')}" if is_generic else name


def _round_up(b: Emitter, number: Value, multiple: Value) -> Value:
    bumped = b.add(number, b.sub(multiple, b.index(1)))
    return b.sub(bumped, b.value(llvm.URem(bumped, multiple)))


def _in_space(b: Emitter, pointer: Value, wanted: Type) -> Value:
    return pointer if pointer.type is wanted else b.value(llvm.AddrSpaceCast(pointer, wanted))


@lowering(memref.Alloc)
def lower_alloc(op: memref.Alloc, b: Emitter) -> Value:
    shape = _Shape(b, op.memref.type, op.sizes)
    size, pointer = b.size_of(shape.element, shape.count), b.types.pointer_to(shape.type)
    if b.types.option("use_aligned_alloc"):
        memory = _in_space(b, _aligned_alloc(b, shape.type, size, op.alignment), pointer)
        return shape.descriptor(b, memory, memory)
    alignment = None if op.alignment is None else b.index(op.alignment)
    if alignment is None and not isinstance(shape.type.element_type, ScalarType):
        alignment = b.size_of(shape.element)
    padded = size if alignment is None else b.add(size, alignment)
    aligned = allocated = _in_space(
        b, b.call(_runtime_name(b, "malloc"), [padded], llvm.ptr), pointer
    )
    if alignment is not None:
        address = b.value(llvm.PtrToInt(allocated, b.types.index))
        aligned = b.value(llvm.IntToPtr(_round_up(b, address, alignment), pointer))
    return shape.descriptor(b, allocated, aligned)


def _aligned_alloc(b: Emitter, type_: MemRefType, size: Value, alignment: int | None) -> Any:
    """C wants the size to be a multiple of the alignment."""
    divisor = _byte_size(type_.element_type, b)
    alignment = alignment or max(_MALLOC_ALIGNMENT, _power_of_two(divisor))
    for each in type_.shape:
        divisor *= 1 if each == DYNAMIC else each
    multiple = b.index(alignment)
    size = _round_up(b, size, multiple) if divisor % alignment else size
    return b.call(_runtime_name(b, "aligned_alloc"), [multiple, size], llvm.ptr)


def _power_of_two(number: int) -> int:
    return 1 << (number - 1).bit_length()


def _byte_size(type_: Type, b: Emitter) -> int:
    index_size = (b.types.index.width + 7) // 8
    if isinstance(type_, ScalarType):
        return index_size if type_ is index else (type_.width + 7) // 8
    if isinstance(type_, ComplexType):
        return 2 * _byte_size(type_.element_type, b)
    if isinstance(type_, VectorType):
        last = type_.shape[-1] if type_.rank else 1
        return type_.element_count // last * _power_of_two(last) * _byte_size(type_.element_type, b)
    if isinstance(type_, MemRefType):
        return 2 * POINTER_BYTES + (1 + 2 * type_.rank) * index_size
    return POINTER_BYTES + (index_size if isinstance(type_, BaseMemRefType) else 0)


@lowering(memref.Alloca)
def lower_alloca(op: memref.Alloca, b: Emitter) -> Value:
    shape = _Shape(b, op.memref.type, op.sizes)
    pointer = b.types.pointer_to(shape.type)
    memory = b.value(llvm.Alloca(shape.count, shape.element, pointer, op.alignment or None))
    return shape.descriptor(b, memory, memory)


@lowering(memref.Dealloc)
def lower_dealloc(op: memref.Dealloc, b: Emitter) -> tuple[()]:
    memory = descriptors.leading_fields(b, op.memref, 1)[ALLOCATED]
    b.call(_runtime_name(b, "free"), [_in_space(b, memory, llvm.ptr)])
    return ()


@lowering(memref.AllocaScope)
def lower_alloca_scope(op: memref.AllocaScope, b: Emitter) -> Sequence[Value]:
    rw, start, body = b.rw, op.parent, op.regions[0]
    first, leave = body.entry, body.blocks[-1].terminator
    types, results = rw.result_types(op), rw.converted(leave.operands)
    rest = after = rw.split_block(op)
    if op.results:
        after = rw.create_block(rest, types)
        rw.insert(llvm.Branch(rest))
    rw.move_blocks(body, after)
    rw.at_end(start)
    saved = b.value(llvm.intrinsic("stacksave")(llvm.ptr))
    rw.insert(llvm.Branch(first))
    rw.before(leave).insert(llvm.intrinsic("stackrestore")(saved))
    rw.replace(leave, llvm.Branch(after, results))
    return list(after.arguments)


def _storage_type(type_: MemRefType, b: Emitter) -> Type:
    return nested_array(type_.shape, b.types.convert(type_.element_type))


@lowering(memref.Global)
def lower_global(op: memref.Global, b: Emitter) -> None:
    _require_identity_layout(op.type)  # or else its users could not follow
    b.types.convert(op.type)
    storage, value = _storage_type(op.type, b), op.initial_value
    if isinstance(value, DenseNumbersAttr) and not op.type.rank:
        value = value.splat_value() or value
    linkage = llvm.Linkage.external if visibility(op) == PUBLIC else llvm.Linkage.private
    space = b.types.pointer_to(op.type).address_space
    new = llvm.Global(
        op.sym_name,
        storage,
        linkage,
        None if value is UNIT else value,
        op.constant,
        op.alignment,
        space,
    )
    b.rw.replace(op, new)
    if value is UNIT:
        b.rw.create_block(new.initializer)
        b.rw.insert(llvm.Return(b.value(llvm.Undef(storage))))


@lowering(memref.GetGlobal)
def lower_get_global(op: memref.GetGlobal, b: Emitter) -> Value:
    shape = _Shape(b, op.result.type)
    b.size_of(shape.element, shape.count)  # unused, but mlir-opt's output has it
    pointer = b.types.pointer_to(shape.type)
    address = b.value(llvm.AddressOf(op.symbol, pointer))
    aligned = b.gep(address, _storage_type(shape.type, b), *[0] * (shape.type.rank + 1))
    return shape.descriptor(b, b.value(llvm.IntToPtr(b.index(_NOT_ALLOCATED), pointer)), aligned)
