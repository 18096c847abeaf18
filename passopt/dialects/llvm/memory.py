"""The ops of the llvm dialect that allocate, read and write memory."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from passopt.define.fields import (
    TypedOutput,
    operand,
    prop,
    typed_output,
)
from passopt.define.op import verifier
from passopt.define.property_kinds import I64Prop, StringProp, UnitProp
from passopt.define.slots import Allocation, Slot
from passopt.define.type_constraints import SignlessInteger
from passopt.dialects.llvm import types
from passopt.dialects.llvm.attributes import (
    ALIASING_FIELDS,
    DereferenceableProp,
    OrderingProp,
    check_dereferenceable,
)
from passopt.dialects.llvm.constants import Undef
from passopt.dialects.llvm.constraints import (
    Pointer,
    Sized,
    TypeProp,
)
from passopt.dialects.llvm.enums import Ordering
from passopt.dialects.llvm.layout import Layout, agreed, layout_at
from passopt.dialects.llvm.reinterpret import Reinterpreter, can_overlay
from passopt.dialects.llvm.slots import Bounded
from passopt.dialects.llvm.syntax import AllocaSyntax
from passopt.ir.attribute import Attribute, Type
from passopt.ir.constants import constant_int
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.effects import ALLOCATE, READ, WRITE, Effect
from passopt.ir.types import ScalarType

_MOST_ELEMENTS_TO_SPLIT = 16


class Alloca(Allocation, name="llvm.alloca"):
    """Room on the stack for `count` elements, until the function returns."""

    count: Value = operand(SignlessInteger)
    element_type: Type = prop(TypeProp, name="elem_type")
    result: TypedOutput = typed_output(Pointer, effects=ALLOCATE)
    alignment: int | None = prop(I64Prop, default=None)
    inalloca: bool = prop(UnitProp, default=False)
    syntax = AllocaSyntax()

    @verifier(SIGNATURE)
    def _element_fits_in_memory(self) -> None:
        if isinstance(self.element_type, types.TargetType) and not self.element_type.fits_in_memory:
            raise self.error("this target extension type cannot be used in alloca")

    def slot_type(self) -> Type | None:
        block = self.parent
        is_in_entry = block is not None and block.parent is not None and block.parent.entry is block
        return self.element_type if is_in_entry and Sized.accepts(self.element_type) else None

    def initial_value(self, slot: Slot, rw: Any) -> Value:
        value: Value = rw.value(Undef(slot.type))
        return value

    def parts(self) -> Mapping[Hashable, Type] | None:
        type_ = self.element_type
        if constant_int(self.count) != 1 or not types.is_compatible(type_):
            return None
        if isinstance(type_, types.ArrayType) and type_.size <= _MOST_ELEMENTS_TO_SPLIT:
            return dict.fromkeys(range(type_.size), type_.element_type)
        return dict(enumerate(type_.members)) if isinstance(type_, types.StructType) else None

    def allocate_part(self, key: Hashable, type: Type, rw: Any) -> Value:
        value: Value = rw.value(Alloca(self.count, type, self.result.type))
        return value


def can_be_atomic(type_: Type) -> bool:
    if isinstance(type_, ScalarType):
        return type_.width >= 8 and type_.width.bit_count() == 1
    return isinstance(type_, (types.PointerType, types.PPCFP128Type))


class Access(Bounded):
    """A load or a store."""

    effect: ClassVar[int]
    refused_orderings: ClassVar[tuple[Ordering, ...]]

    @property
    def accessed_type(self) -> Type:
        return (self.results or self.operands)[0].type

    @property
    def synchronizes(self) -> bool:
        """Whether it is volatile, or ordered with the accesses of other threads."""
        access: Any = self
        return bool(access.volatile or access.ordering.value > Ordering.unordered.value)

    def memory_effects(self) -> Iterable[Effect]:
        own = Effect(self.effect, self.operands[-1])
        return [own, Effect(READ | WRITE)] if self.synchronizes else [own]

    @verifier(SIGNATURE)
    def _atomic_access_is_possible(self) -> None:
        check_dereferenceable(self)
        access: Any = self
        if access.ordering is Ordering.not_atomic:
            if access.syncscope is not None:
                raise self.error("expected syncscope to be null for non-atomic access")
        elif not can_be_atomic(self.accessed_type):
            raise self.error(f"unsupported type '{self.accessed_type}' for atomic access")
        elif access.ordering in self.refused_orderings:
            raise self.error(f"unsupported ordering '{access.ordering.name}'")
        elif access.alignment is None:
            raise self.error("expected alignment for atomic access")

    def _is_plain_access_to(self, pointer: Value) -> bool:
        is_only_use = self.operands[-1] is pointer and self.operands.count(pointer) == 1
        return is_only_use and self.get_attribute("volatile_") is None

    def can_promote(self, slot: Slot, pointers: Sequence[Value]) -> Sequence[Value] | None:
        if len(pointers) > 1 or not self._is_plain_access_to(slot.pointer):
            return None
        type_ = self.accessed_type
        return () if type_ is slot.type or can_overlay(type_, slot.type, layout_at(self)) else None

    def stays_within(
        self, pointer: Value, size: int, layout: Layout
    ) -> Sequence[tuple[Value, int]] | None:
        is_inside = self._is_plain_access_to(pointer) and layout.size(self.accessed_type) <= size
        return () if is_inside else None

    def parts_used(self, slot: Any) -> Sequence[Hashable] | None:
        first = types.member_type(slot.element_type, 0)
        derived = agreed(self, lambda each: self.stays_within(slot.result, each.size(first), each))
        return None if derived is None else [0]

    def use_parts(self, slot: Allocation, parts: Mapping[Hashable, Value], rw: Any) -> None:
        rw.set_operand(self, len(self.operands) - 1, parts[0])


SCOPE = "(`syncscope` `(` $syncscope^ `)`)?"


class Load(Access, name="llvm.load"):
    """The value at an address."""

    address: Value = operand(Pointer)
    result: TypedOutput = typed_output(Sized)
    alignment: int | None = prop(I64Prop, default=None)
    volatile: bool = prop(UnitProp, name="volatile_", default=False)
    nontemporal: bool = prop(UnitProp, default=False)
    invariant: bool = prop(UnitProp, default=False)
    invariant_group: bool = prop(UnitProp, name="invariantGroup", default=False)
    ordering: Ordering = prop(OrderingProp, default=Ordering.not_atomic)
    syncscope: str | None = prop(StringProp, default=None)
    dereferenceable: Attribute | None = prop(DereferenceableProp, default=None)
    access_groups, alias_scopes, noalias_scopes, tbaa = ALIASING_FIELDS
    effect, refused_orderings = READ, (Ordering.release, Ordering.acq_rel)
    syntax = f"""
        (`volatile` $volatile^)? $address (`atomic` {SCOPE} $ordering^)?
        (`invariant` $invariant^)? (`invariant_group` $invariant_group^)?
        (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($address) `->` type($result)
    """

    def reads(self, slot: Slot) -> bool:
        return True

    def promote(self, slot: Slot, held: Value | None, rw: Any) -> None:
        assert held is not None
        if held.type is not self.result.type:
            held = Reinterpreter(layout_at(self), rw).read(held, self.result.type)
        rw.replace(self, held)


class Store(Access, name="llvm.store"):
    """Writes a value at an address."""

    value: Value = operand(Sized)
    address: Value = operand(Pointer)
    alignment: int | None = prop(I64Prop, default=None)
    volatile: bool = prop(UnitProp, name="volatile_", default=False)
    nontemporal: bool = prop(UnitProp, default=False)
    invariant_group: bool = prop(UnitProp, name="invariantGroup", default=False)
    ordering: Ordering = prop(OrderingProp, default=Ordering.not_atomic)
    syncscope: str | None = prop(StringProp, default=None)
    access_groups, alias_scopes, noalias_scopes, tbaa = ALIASING_FIELDS
    effect, refused_orderings = WRITE, (Ordering.acquire, Ordering.acq_rel)
    syntax = f"""
        (`volatile` $volatile^)? $value `,` $address (`atomic` {SCOPE} $ordering^)?
        (`invariant_group` $invariant_group^)? attr-dict `:` type($value) `,` type($address)
    """

    def writes(self, slot: Slot) -> bool:
        return True

    def overwrites(self, slot: Slot) -> bool:
        if self.value.type is slot.type:
            return True
        layout = layout_at(self)
        return layout.bits(self.value.type) == layout.bits(slot.type)

    def written_value(self, slot: Slot, before: Value | None, rw: Any) -> Value:
        if self.value.type is slot.type:
            return self.value
        assert before is not None
        return Reinterpreter(layout_at(self), rw).write(self.value, before)
