"""Address arithmetic in the llvm dialect."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from passopt.define.fields import (
    TypedOutput,
    operand,
    prop,
    typed_output,
    variadic,
)
from passopt.define.op import verifier
from passopt.define.property_kinds import DenseI32Prop
from passopt.define.slots import Allocation, Slot
from passopt.define.traits import Pure
from passopt.dialects.llvm import types
from passopt.dialects.llvm.attributes import (
    NoWrapProp,
)
from passopt.dialects.llvm.constraints import (
    Integers,
    Pointer,
    Pointers,
    TypeProp,
)
from passopt.dialects.llvm.enums import NoWrap
from passopt.dialects.llvm.layout import Layout, agreed, layout_at
from passopt.dialects.llvm.slots import Bounded, Marker, uses_stay_within
from passopt.dialects.llvm.syntax import DYNAMIC_INDEX, AddressSyntax
from passopt.ir.attribute import Type
from passopt.ir.constants import constant_int
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.shaped import VectorType
from passopt.ir.types import i8

# A constant index has this many bits, with its sign. A bigger one stays an operand.
INDEX_BITS = 29


def fits_in_index(number: int) -> bool:
    return -1 <= number >> (INDEX_BITS - 1) <= 0


class GEP(Bounded, name="llvm.getelementptr", traits=[Pure]):
    """The address of an element: the first index steps over whole ones, and the rest go inside."""

    base: Value = operand(Pointers)
    dynamic_indices: Sequence[Value] = variadic(Integers)
    constant_indices: Sequence[int] = prop(DenseI32Prop, name="rawConstantIndices")
    element_type: Type = prop(TypeProp, name="elem_type")
    result: TypedOutput = typed_output(Pointers)
    flags: NoWrap = prop(NoWrapProp, name="noWrapFlags", default=NoWrap.none)
    syntax = AddressSyntax()

    @staticmethod
    def of(
        base: Value,
        element_type: Type,
        indices: Iterable[int | Value],
        flags: NoWrap = NoWrap.none,
        result: Type | None = None,
    ) -> GEP:
        """The result has the type of the base, unless one is given."""
        dynamic, constant = _split_indices(element_type, indices)
        return GEP(base, dynamic, constant, element_type, result or base.type, flags)

    @property
    def indices(self) -> list[int | Value]:
        values = iter(self.dynamic_indices)
        return [next(values) if n == DYNAMIC_INDEX else n for n in self.constant_indices]

    @indices.setter
    def indices(self, indices: Iterable[int | Value]) -> None:
        self.dynamic_indices, self.constant_indices = _split_indices(self.element_type, indices)

    @verifier(SIGNATURE)
    def _indices_fit(self) -> None:
        if self.constant_indices.count(DYNAMIC_INDEX) != len(self.dynamic_indices):
            raise self.error(
                "expected as many dynamic indices as specified in 'rawConstantIndices'"
            )
        if self.flags == NoWrap.inbounds_flag:
            raise self.error("'inbounds_flag' cannot be used directly.")
        type_ = self.element_type
        for position, index in enumerate(self.constant_indices[1:], 1):
            inner = indexed_type(type_, index)
            if inner is not None:
                type_ = inner
            elif not isinstance(type_, types.StructType):
                raise self.error(f"type '{type_}' cannot be indexed (index #{position})")
            elif index == DYNAMIC_INDEX:
                raise self.error(f"expected index {position} indexing a struct to be constant")
            else:
                raise self.error(f"index {position} indexing a struct is out of bounds")

    def byte_offset(self, layout: Layout) -> int | None:
        """How far the result is from the base, if that is a constant that is not negative."""
        type_, indices = self.element_type, self.constant_indices
        if min(indices, default=-1) < 0 or not Pointer.accepts(self.result.type):
            return None
        offset = indices[0] * layout.stride(type_)
        for index in indices[1:]:
            if not isinstance(type_, (types.ArrayType, types.StructType)):
                return None
            offset += layout.offset(type_, index)
            type_ = types.member_type(type_, index)
        return offset

    def can_promote(self, slot: Slot, pointers: Sequence[Value]) -> Sequence[Value] | None:
        return None if any(self.constant_indices) else self.results

    def stays_within(
        self, pointer: Value, size: int, layout: Layout
    ) -> Sequence[tuple[Value, int]] | None:
        offset = self.byte_offset(layout)
        return None if offset is None or offset >= size else [(self.result, size - offset)]

    def parts_used(self, slot: Allocation) -> Sequence[Hashable] | None:
        place = agreed(self, partial(self._place_in, slot))
        return None if place is None else place[:1]

    def use_parts(self, slot: Allocation, parts: Mapping[Hashable, Value], rw: Any) -> None:
        index, offset = self._place_in(slot, layout_at(self)) or (0, 0)
        for marker in [user for user in self.result.users() if isinstance(user, Marker)]:
            rw.erase(marker)
        rw.replace(self, rw.folded(GEP.of(parts[index], i8, [offset], self.flags)))

    def _place_in(self, slot: Any, layout: Layout) -> tuple[int, int] | None:
        """The member that the result points into and how far, if its users stay inside that."""
        whole, offset = slot.element_type, self.byte_offset(layout)
        if offset is None:
            return None
        members = range(types.member_count(whole))
        index = bisect_right(members, offset, key=partial(layout.offset, whole)) - 1
        inside = offset - layout.offset(whole, index)
        left = layout.size(types.member_type(whole, index)) - inside
        if left > 0 and fits_in_index(inside) and uses_stay_within(self.result, left, layout):
            return index, inside
        return None


def indexed_type(type_: Type | None, index: int) -> Type | None:
    """What an index into the type reaches, if anything."""
    if isinstance(type_, types.StructType):
        return type_.members[index] if 0 <= index < len(type_.members) else None
    return type_.element_type if isinstance(type_, (types.ArrayType, VectorType)) else None


def _split_indices(element: Type, indices: Iterable[int | Value]) -> tuple[list[Value], list[int]]:
    dynamic: list[Value] = []
    constant: list[int] = []
    inside: Type | None = None
    for index in indices:
        if isinstance(index, Value) and isinstance(inside, types.StructType):
            number = constant_int(index)  # a struct takes no other index
            index = number if number is not None and fits_in_index(number) else index
        if isinstance(index, Value):
            dynamic.append(index)
        constant.append(DYNAMIC_INDEX if isinstance(index, Value) else index)
        inside = element if len(constant) == 1 else indexed_type(inside, constant[-1])
    return dynamic, constant
