"""The ops of the llvm dialect that allocate, address, read and write memory."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from passopt.define.enums import integer_enum
from passopt.define.fields import (
    SameType,
    TypedOutput,
    TypeFrom,
    operand,
    output,
    prop,
    typed_output,
    variadic,
)
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import DenseI32Prop, I64Prop, StringProp, UnitProp
from passopt.define.traits import Pure
from passopt.define.type_constraints import SignlessInteger, instance_of
from passopt.dialects.llvm import types
from passopt.dialects.llvm.attributes import (
    ALIASING_FIELDS,
    DereferenceableProp,
    NoWrapProp,
    OrderingProp,
)
from passopt.dialects.llvm.constraints import (
    Float,
    Integers,
    Pointer,
    Pointers,
    Sized,
    TypeProp,
    Vector,
)
from passopt.dialects.llvm.enums import AtomicKind, NoWrap, Ordering
from passopt.dialects.llvm.syntax import DYNAMIC_INDEX, AddressSyntax, AllocaSyntax
from passopt.ir.attribute import Attribute, Type
from passopt.ir.constants import constant_int
from passopt.ir.core import Operation, Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.effects import ALLOCATE, READ, WRITE, Effect
from passopt.ir.shaped import VectorType, element_type_of
from passopt.ir.types import IntegerType, ScalarType, i1

# A constant index has this many bits, with its sign. A bigger one stays an operand.
INDEX_BITS = 29


def fits_in_index(number: int) -> bool:
    return -1 <= number >> (INDEX_BITS - 1) <= 0


class Alloca(Op, name="llvm.alloca"):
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


class GEP(Op, name="llvm.getelementptr", traits=[Pure]):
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


def check_dereferenceable(op: Operation) -> None:
    if op.get_attribute("dereferenceable") and not Pointer.accepts(op.results[0].type):
        raise op.error("expected op to return a single LLVM pointer type")


def _can_be_atomic(type_: Type) -> bool:
    if isinstance(type_, ScalarType):
        return type_.width >= 8 and type_.width.bit_count() == 1
    return isinstance(type_, (types.PointerType, types.PPCFP128Type))


class Access(Op):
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
        elif not _can_be_atomic(self.accessed_type):
            raise self.error(f"unsupported type '{self.accessed_type}' for atomic access")
        elif access.ordering in self.refused_orderings:
            raise self.error(f"unsupported ordering '{access.ordering.name}'")
        elif access.alignment is None:
            raise self.error("expected alignment for atomic access")


_SCOPE = "(`syncscope` `(` $syncscope^ `)`)?"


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
        (`volatile` $volatile^)? $address (`atomic` {_SCOPE} $ordering^)?
        (`invariant` $invariant^)? (`invariant_group` $invariant_group^)?
        (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($address) `->` type($result)
    """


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
        (`volatile` $volatile^)? $value `,` $address (`atomic` {_SCOPE} $ordering^)?
        (`invariant_group` $invariant_group^)? attr-dict `:` type($value) `,` type($address)
    """


_FixedVector = Vector.where(
    "LLVM dialect-compatible fixed-length vector type", lambda vector: not vector.scalable[0]
)
_Updated = SameType(
    Float | Pointer | SignlessInteger | _FixedVector,
    "failed to verify that result #0 and operand #1 have the same type",
)


class AtomicRMW(Op, name="llvm.atomicrmw"):
    """Combines a value with the one at an address, in one step, and gives the old one."""

    kind: AtomicKind = prop(
        integer_enum(AtomicKind, summary="llvm.atomicrmw binary operations"), name="bin_op"
    )
    address: Value = operand(Pointer)
    value: Value = operand(_Updated)
    ordering: Ordering = prop(OrderingProp)
    syncscope: str | None = prop(StringProp, default=None)
    alignment: int | None = prop(I64Prop, default=None)
    volatile: bool = prop(UnitProp, name="volatile_", default=False)
    access_groups, alias_scopes, noalias_scopes, tbaa = ALIASING_FIELDS
    result: Value = output(_Updated)
    syntax = f"""
        (`volatile` $volatile^)? $kind $address `,` $value {_SCOPE} $ordering attr-dict
        `:` type($address) `,` type($value)
    """

    @verifier(SIGNATURE)
    def _kind_suits_the_type(self) -> None:
        type_ = self.value.type
        if self.kind.name.startswith("f"):
            if not types.is_float(element_type_of(type_)):
                where = " for vector element" * isinstance(type_, VectorType)
                raise self.error(f"expected LLVM IR floating point type{where}")
        elif self.kind is AtomicKind.xchg:
            if not _can_be_atomic(type_):
                raise self.error("unexpected LLVM IR type for 'xchg' bin_op")
        elif not isinstance(type_, IntegerType) or type_.width not in (8, 16, 32, 64):
            raise self.error("expected LLVM IR integer type")
        if self.ordering.value < Ordering.monotonic.value:
            raise self.error("expected at least 'monotonic' ordering")


_Exchanged = SameType(
    SignlessInteger | Pointer, "failed to verify that operand #1 and operand #2 have the same type"
)


class CmpXchg(Op, name="llvm.cmpxchg"):
    """Writes a value if the address holds the expected one. Gives the old one, and whether so."""

    address: Value = operand(Pointer)
    expected: Value = operand(_Exchanged)
    value: Value = operand(_Exchanged)
    success_ordering: Ordering = prop(OrderingProp)
    failure_ordering: Ordering = prop(OrderingProp)
    syncscope: str | None = prop(StringProp, default=None)
    alignment: int | None = prop(I64Prop, default=None)
    weak: bool = prop(UnitProp, default=False)
    volatile: bool = prop(UnitProp, name="volatile_", default=False)
    access_groups, alias_scopes, noalias_scopes, tbaa = ALIASING_FIELDS
    result: Value = output(
        TypeFrom(
            "value",
            lambda type_: types.StructType((type_, i1)),
            "result #0 has an LLVM struct type consisting of the type of operand #2 and a bool",
            instance_of(types.StructType, "LLVM structure type"),
        )
    )
    syntax = f"""
        (`weak` $weak^)? (`volatile` $volatile^)? $address `,` $expected `,` $value {_SCOPE}
        $success_ordering $failure_ordering attr-dict `:` type($address) `,` type($value)
    """

    @verifier(SIGNATURE)
    def _exchange_is_possible(self) -> None:
        if not _can_be_atomic(self.value.type):
            raise self.error("unexpected LLVM IR type")
        if min(self.success_ordering.value, self.failure_ordering.value) < Ordering.monotonic.value:
            raise self.error("ordering must be at least 'monotonic'")
        if self.failure_ordering in (Ordering.release, Ordering.acq_rel):
            raise self.error("failure ordering cannot be 'release' or 'acq_rel'")


class Fence(Op, name="llvm.fence"):
    """Orders the accesses before it with those after it."""

    ordering: Ordering = prop(OrderingProp)
    syncscope: str | None = prop(StringProp, default=None)
    syntax = f"{_SCOPE} $ordering attr-dict"

    @verifier(SIGNATURE)
    def _orders_something(self) -> None:
        if self.ordering.value <= Ordering.monotonic.value:
            raise self.error("can be given only acquire, release, acq_rel, and seq_cst orderings")
