"""From vector to llvm: loads and stores."""

from collections.abc import Sequence
from typing import Any

from passopt.conversions.llvm.descriptors import (
    ALIGNED,
    ALLOCATED,
    OFFSET,
    NewDescriptor,
    element_address,
    layout_of,
)
from passopt.conversions.llvm.emitter import Emitter, lowering
from passopt.conversions.llvm.types import POINTER_BYTES
from passopt.conversions.llvm.vector_elements import flat_type
from passopt.dialects import llvm, vector
from passopt.dialects.vector.memory import has_unit_minor_stride
from passopt.dialects.vector.reshapes import minor_bits
from passopt.dialects.vector.shapes import bit_width
from passopt.ir.attribute import Type
from passopt.ir.attributes import NO_ATTRIBUTES, DictionaryAttr, IntegerAttr
from passopt.ir.core import Operation, Value
from passopt.ir.shaped import MemRefType, VectorType, element_type_of
from passopt.ir.types import IntegerType
from passopt.rewrite.type_converter import Unconvertible


def _preferred_alignment(type_: Type) -> int:
    """In LLVM's default data layout."""
    bits = minor_bits(type_) if isinstance(type_, VectorType) else bit_width(type_)
    size = 1 << ((bits + 7) // 8 - 1).bit_length()
    return min(size, POINTER_BYTES) if isinstance(type_, IntegerType) else size


def _alignment(b: Emitter, given: int | None, base: Value, moved: Value) -> int:
    if given is not None:
        return given
    by_vector = b.types.option("use_vector_alignment")
    unit = flat_type(b, moved) if by_vector else b.types.convert(element_type_of(base.type))
    return _preferred_alignment(unit)


@lowering(vector.Load)
def lower_load(op: vector.Load, b: Emitter) -> Operation:
    type_, alignment = flat_type(b, op.result), _alignment(b, op.alignment, op.base, op.result)
    address = element_address(b, op.base, op.indices)
    return llvm.Load(address, type_, alignment, nontemporal=op.nontemporal)


@lowering(vector.Store)
def lower_store(op: vector.Store, b: Emitter) -> Operation:
    flat_type(b, op.value)
    address = element_address(b, op.base, op.indices)
    alignment = _alignment(b, op.alignment, op.base, op.value)
    return llvm.Store(b[op.value], address, alignment, nontemporal=op.nontemporal)


def _address(b: Emitter, base: Value, indices: Sequence[Value], lanes: Value) -> Value:
    """Of the first of some neighbouring elements."""
    flat_type(b, lanes)
    return element_address(b, base, indices)


def _addresses(b: Emitter, op: vector.Gather | vector.Scatter) -> Value:
    if not isinstance(op.base.type, MemRefType) or not has_unit_minor_stride(op.base.type):
        raise Unconvertible("its base has to be a memref whose last stride is 1")
    first, lanes = _address(b, op.base, op.offsets, op.mask), flat_type(b, op.mask)
    element = b.types.convert(element_type_of(op.base.type))
    result = lanes.with_element_type(first.type)
    return b.value(llvm.GEP.of(first, element, [b[op.indices]], result=result))


@lowering(vector.MaskedLoad, vector.Gather)
def lower_masked_load(op: vector.MaskedLoad | vector.Gather, b: Emitter) -> Any:
    rest = _alignment(b, op.alignment, op.base, op.result), flat_type(b, op.result)
    if isinstance(op, vector.MaskedLoad):
        address = _address(b, op.base, op.indices, op.mask)
        return llvm.intrinsic("masked.load")(address, b[op.mask], b[op.pass_thru], *rest)
    if op.masking_op is not None:
        raise Unconvertible("lower-vector-mask has to take it out of its vector.mask first")
    return llvm.intrinsic("masked.gather")(_addresses(b, op), b[op.mask], [b[op.pass_thru]], *rest)


@lowering(vector.MaskedStore, vector.Scatter)
def lower_masked_store(op: vector.MaskedStore | vector.Scatter, b: Emitter) -> Any:
    if isinstance(op, vector.MaskedStore):
        name, address = "masked.store", _address(b, op.base, op.indices, op.mask)
    else:
        name, address = "masked.scatter", _addresses(b, op)
    alignment = _alignment(b, op.alignment, op.base, op.value)
    return llvm.intrinsic(name)(b[op.value], address, b[op.mask], alignment)


def _aligned_at(position: int, alignment: int | None) -> list[DictionaryAttr] | None:
    """Attributes for three arguments, of which the one at `position` is the address."""
    if alignment in (None, 1):
        return None
    promise = DictionaryAttr.of({"llvm.align": IntegerAttr(alignment or 1)})
    return [promise if each == position else NO_ATTRIBUTES for each in range(3)]


@lowering(vector.ExpandLoad)
def lower_expand_load(op: vector.ExpandLoad, b: Emitter) -> Any:
    address, type_ = _address(b, op.base, op.indices, op.mask), flat_type(b, op.result)
    load = llvm.intrinsic("masked.expandload")
    return load(address, b[op.mask], b[op.pass_thru], type_, _aligned_at(0, op.alignment))


@lowering(vector.CompressStore)
def lower_compress_store(op: vector.CompressStore, b: Emitter) -> Any:
    address = _address(b, op.base, op.indices, op.mask)
    store = llvm.intrinsic("masked.compressstore")
    return store(b[op.value], address, b[op.mask], _aligned_at(1, op.alignment))


@lowering(vector.TypeCast)
def lower_type_cast(op: vector.TypeCast, b: Emitter) -> Value:
    type_ = op.result.type
    assert isinstance(type_, MemRefType)
    descriptor = NewDescriptor(b, type_)
    for field in (ALLOCATED, ALIGNED):
        descriptor[field] = b.extract(b[op.source], field)
    descriptor[OFFSET] = 0
    return descriptor.shape(type_.shape, layout_of(type_).strides)
