"""The llvm types that stand for the builtin ones."""

from __future__ import annotations

from collections.abc import Sequence

from passopt.dialects import llvm
from passopt.ir.attribute import Type
from passopt.ir.attributes import DYNAMIC, IntegerAttr
from passopt.ir.layouts import strided_layout
from passopt.ir.shaped import BaseMemRefType, MemRefType, VectorType
from passopt.ir.types import ComplexType, FloatType, FunctionType, IndexType, IntegerType
from passopt.rewrite.type_converter import TypeConverter, Unconvertible
from passopt.support.limits import MAX_NESTING

POINTER_BYTES = 8


class LLVMTypes(TypeConverter):
    """A memref becomes a descriptor, which functions take field by field."""

    def __init__(self, index_bitwidth: int = 64) -> None:
        super().__init__()
        self.index = IntegerType(index_bitwidth)
        self.rule(Type)(self._other)
        self.rule(IndexType)(lambda _: self.index)
        self.rule(IntegerType)(lambda type_: IntegerType(type_.width))
        self.rule(FloatType)(self._float)
        self.rule(FunctionType)(lambda _: llvm.ptr)
        self.rule(ComplexType)(lambda t: llvm.StructType((self.convert(t.element_type),) * 2))
        self.rule(VectorType)(self._vector)
        self.rule(BaseMemRefType)(self._descriptor)

    def _other(self, type_: Type) -> Type:
        if not llvm.is_compatible(type_):
            raise Unconvertible(f"llvm has no type for '{type_}'")
        return type_

    def _float(self, type_: FloatType) -> Type:
        """The formats that LLVM lacks are kept as their bits."""
        return self._other(type_) if type_.width > 8 else IntegerType(type_.width)

    def _vector(self, type_: VectorType) -> Type:
        if any(type_.scalable[:-1]):
            raise Unconvertible(f"only the last dimension of '{type_}' may be scalable")
        if type_.rank > MAX_NESTING // 2:
            raise Unconvertible(f"{type_.rank} dimensions would nest arrays too deeply")
        element = self.convert(type_.element_type)
        row = VectorType(type_.shape[-1:] or (1,), element, type_.scalable[-1:])
        return nested_array(type_.shape[:-1], row)

    def _descriptor(self, type_: BaseMemRefType) -> Type:
        pointer = self.pointer_to(type_)
        self.convert(type_.element_type)
        if not isinstance(type_, MemRefType):
            return llvm.StructType((self.index, llvm.ptr))
        if strided_layout(type_) is None:
            raise Unconvertible(f"the layout of '{type_}' has no strides; normalize it first")
        arrays = (llvm.ArrayType(type_.rank, self.index),) * 2 if type_.rank else ()
        return llvm.StructType((pointer, pointer, self.index, *arrays))

    def pointer_to(self, type_: BaseMemRefType) -> llvm.PointerType:
        space = type_.memory_space
        if space is not None and not isinstance(space, IntegerAttr):
            raise Unconvertible(f"the memory space of '{type_}' is not an integer")
        if space is not None and not 0 <= space.value < 1 << 32:
            raise Unconvertible(f"the memory space of '{type_}' does not fit 32 bits")
        return llvm.PointerType(0 if space is None else space.value)

    def arguments(self, type_: Type, bare_pointers: bool = False) -> Sequence[Type]:
        """The parameters that a function takes for one of this type."""
        converted = self.convert(type_)
        if not isinstance(type_, BaseMemRefType):
            return [converted]
        if bare_pointers:
            return [self._bare_pointer(type_)]
        assert isinstance(converted, llvm.StructType)
        return [*converted.elements[:3], *[self.index] * (2 * type_.rank)]

    def result(self, types: Sequence[Type], bare_pointers: bool = False) -> Type:
        """The one type that a function returns for these."""
        parts = [
            self.arguments(each, True)[0] if bare_pointers else self.convert(each) for each in types
        ]
        return llvm.StructType(tuple(parts)) if len(parts) > 1 else parts[0] if parts else llvm.void

    def _bare_pointer(self, type_: BaseMemRefType) -> Type:
        layout = strided_layout(type_) if isinstance(type_, MemRefType) else None
        if layout is None or DYNAMIC in (*type_.shape, *layout.strides, layout.offset):
            raise Unconvertible(f"a bare pointer cannot stand for '{type_}', which is dynamic")
        return self.pointer_to(type_)


def nested_array(shape: Sequence[int], element: Type) -> Type:
    for size in reversed(shape):
        element = llvm.ArrayType(size, element)
    return element
