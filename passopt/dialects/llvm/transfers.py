"""The intrinsics that copy and fill memory."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from typing import Any

from passopt.define.fields import operand, prop
from passopt.define.property_kinds import DictionaryArrayProp, attribute_of
from passopt.define.slots import Slot
from passopt.define.type_constraints import I8, SignlessInteger
from passopt.dialects.llvm.addresses import GEP
from passopt.dialects.llvm.attributes import ALIASING_FIELDS, FlagProp
from passopt.dialects.llvm.constants import Constant
from passopt.dialects.llvm.constraints import Pointer
from passopt.dialects.llvm.layout import Layout, agreed, layout_at
from passopt.dialects.llvm.memory import Alloca, Load, Store
from passopt.dialects.llvm.reinterpret import Reinterpreter
from passopt.dialects.llvm.slots import Bounded
from passopt.dialects.llvm.types import member_count, member_type
from passopt.ir.attribute import Type
from passopt.ir.attributes import IntegerAttr
from passopt.ir.constants import constant_int, constant_value
from passopt.ir.core import Value
from passopt.ir.effects import READ, WRITE
from passopt.ir.types import FloatType, IntegerType, ScalarType
from passopt.support.integers import to_unsigned

_Length = attribute_of(IntegerAttr, "arbitrary integer attribute")
_DICTIONARIES = prop(DictionaryArrayProp, default=None)


class Transfer(Bounded):
    """Writes `length` bytes at `target`."""

    target: Value = operand(Pointer, effects=WRITE)

    @property
    def plain_length(self) -> int | None:
        """The length, if it is a constant and the op is not volatile."""
        op: Any = self
        length = constant_value(op.length) if isinstance(op.length, Value) else op.length
        if op.volatile or not isinstance(length, IntegerAttr):
            return None
        return to_unsigned(length.value, op.length.type.width)

    def covers(self, type_: Type) -> bool:
        length = self.plain_length
        return length is not None and length == agreed(self, lambda layout: layout.size(type_))

    def writes(self, slot: Slot) -> bool:
        return self.target is slot.pointer

    def stays_within(
        self, pointer: Value, size: int, layout: Layout
    ) -> Sequence[tuple[Value, int]] | None:
        length = self.plain_length
        return () if self.target is pointer and length is not None and length <= size else None

    def _insert_shorter(self, target: Value, what: Value, count: int, rw: Any) -> None:
        op: Any = self
        length: Any = IntegerAttr(count, op.length.type)
        if isinstance(op.length, Value):
            length = rw.value(Constant.of(length))
        rw.insert(type(op)(target, what, length, False))


class Copy(Transfer):
    source: Value = operand(Pointer, effects=READ)

    def _can_go_by_value(self, pointer: Value, type_: Type) -> bool:
        if self.source is self.target or not self.covers(type_):
            return False
        if self.source is not pointer or agreed(self, lambda layout: layout.is_dense(type_)):
            return True
        # Values have no padding, so bytes that were put into it would not come out again.
        return not any(isinstance(op, Transfer) and op.target is pointer for op in pointer.users())

    def can_promote(self, slot: Slot, pointers: Sequence[Value]) -> Sequence[Value] | None:
        is_direct = list(pointers) == [slot.pointer]
        return () if is_direct and self._can_go_by_value(slot.pointer, slot.type) else None

    def reads(self, slot: Slot) -> bool:
        return self.source is slot.pointer

    def written_value(self, slot: Slot, before: Value | None, rw: Any) -> Value:
        value: Value = rw.value(
            Load(self.source, slot.type, self._alignment(self.source, slot.type))
        )
        return value

    def promote(self, slot: Slot, held: Value | None, rw: Any) -> None:
        if held is not None and self.reads(slot):
            rw.insert(Store(held, self.target, self._alignment(self.target, slot.type)))
        rw.erase(self)

    def _alignment(self, pointer: Value, type_: Type) -> int | None:
        """An access without one promises that of its type, which a copy does not."""
        room = pointer.defined_by(Alloca)
        if room is not None and room.element_type is type_:
            return room.alignment
        return None if layout_at(self).alignment(type_) == 1 else 1

    def parts_used(self, slot: Any) -> Sequence[Hashable] | None:
        if not self._can_go_by_value(slot.result, slot.element_type):
            return None
        return list(slot.parts()) if self.source is slot.result else []

    def use_parts(self, slot: Any, parts: Mapping[Any, Value], rw: Any) -> None:
        whole, is_target = slot.element_type, self.target is slot.result
        for index in sorted(parts):
            other = rw.value(GEP.of(self.source if is_target else self.target, whole, [0, index]))
            into, out_of = (parts[index], other) if is_target else (other, parts[index])
            self._insert_shorter(into, out_of, layout_at(self).size(member_type(whole, index)), rw)
        rw.erase(self)


class Fill(Transfer):
    byte: Value = operand(I8)

    def can_promote(self, slot: Slot, pointers: Sequence[Value]) -> Sequence[Value] | None:
        type_ = slot.type
        is_bytes = isinstance(type_, (IntegerType, FloatType)) and type_.width % 8 == 0
        return () if is_bytes and self.writes(slot) and self.covers(type_) else None

    def written_value(self, slot: Slot, before: Value | None, rw: Any) -> Value:
        assert isinstance(slot.type, ScalarType)
        reinterpreter = Reinterpreter(layout_at(self), rw)
        return reinterpreter.repeat(self.byte, constant_int(self.byte), slot.type)

    def parts_used(self, slot: Any) -> Sequence[Hashable] | None:
        return None if agreed(self, partial(self._shares, slot.element_type)) is None else []

    def use_parts(self, slot: Any, parts: Mapping[Any, Value], rw: Any) -> None:
        for index, count in enumerate(self._shares(slot.element_type, layout_at(self)) or ()):
            if count and index in parts:
                self._insert_shorter(parts[index], self.byte, count, rw)
        rw.erase(self)

    def _shares(self, whole: Any, layout: Layout) -> list[int] | None:
        """How many bytes of each member it fills."""
        length = self.plain_length
        if length is None or length > layout.size(whole):
            return None
        return [
            min(
                max(length - layout.offset(whole, index), 0), layout.size(member_type(whole, index))
            )
            for index in range(member_count(whole))
        ]


class _SizedCopy(Copy):
    length: Value = operand(SignlessInteger)
    volatile: bool = prop(FlagProp, name="isVolatile")
    access_groups, alias_scopes, noalias_scopes, tbaa = ALIASING_FIELDS
    arg_attrs = res_attrs = _DICTIONARIES


class Memcpy(_SizedCopy, name="llvm.intr.memcpy"):
    """Copies bytes between ranges that are the same or do not overlap."""


class Memmove(_SizedCopy, name="llvm.intr.memmove"):
    """Copies bytes between ranges that may overlap."""


class MemcpyInline(Copy, name="llvm.intr.memcpy.inline"):
    """As `memcpy`, without calling a library."""

    length: IntegerAttr = prop(_Length, name="len")
    volatile: bool = prop(FlagProp, name="isVolatile")
    access_groups, alias_scopes, noalias_scopes, tbaa = ALIASING_FIELDS
    arg_attrs = res_attrs = _DICTIONARIES


class Memset(Fill, name="llvm.intr.memset"):
    """Fills a range with one byte."""

    length: Value = operand(SignlessInteger)
    volatile: bool = prop(FlagProp, name="isVolatile")
    access_groups, alias_scopes, noalias_scopes, tbaa = ALIASING_FIELDS
    arg_attrs = res_attrs = _DICTIONARIES


class MemsetInline(Fill, name="llvm.intr.memset.inline"):
    """As `memset`, without calling a library."""

    length: IntegerAttr = prop(_Length, name="len")
    volatile: bool = prop(FlagProp, name="isVolatile")
    access_groups, alias_scopes, noalias_scopes, tbaa = ALIASING_FIELDS
    arg_attrs = res_attrs = _DICTIONARIES
