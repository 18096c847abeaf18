"""The atomic updates of the llvm dialect, and fences."""

from __future__ import annotations

from passopt.define.enums import integer_enum
from passopt.define.fields import (
    SameType,
    TypeFrom,
    operand,
    output,
    prop,
)
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import I64Prop, StringProp, UnitProp
from passopt.define.type_constraints import SignlessInteger, instance_of
from passopt.dialects.llvm import types
from passopt.dialects.llvm.attributes import (
    ALIASING_FIELDS,
    OrderingProp,
)
from passopt.dialects.llvm.constraints import (
    Float,
    Pointer,
    Vector,
)
from passopt.dialects.llvm.enums import AtomicKind, Ordering
from passopt.dialects.llvm.memory import SCOPE, can_be_atomic
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.shaped import VectorType, element_type_of
from passopt.ir.types import IntegerType, i1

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
        (`volatile` $volatile^)? $kind $address `,` $value {SCOPE} $ordering attr-dict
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
            if not can_be_atomic(type_):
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
        (`weak` $weak^)? (`volatile` $volatile^)? $address `,` $expected `,` $value {SCOPE}
        $success_ordering $failure_ordering attr-dict `:` type($address) `,` type($value)
    """

    @verifier(SIGNATURE)
    def _exchange_is_possible(self) -> None:
        if not can_be_atomic(self.value.type):
            raise self.error("unexpected LLVM IR type")
        if min(self.success_ordering.value, self.failure_ordering.value) < Ordering.monotonic.value:
            raise self.error("ordering must be at least 'monotonic'")
        if self.failure_ordering in (Ordering.release, Ordering.acq_rel):
            raise self.error("failure ordering cannot be 'release' or 'acq_rel'")


class Fence(Op, name="llvm.fence"):
    """Orders the accesses before it with those after it."""

    ordering: Ordering = prop(OrderingProp)
    syncscope: str | None = prop(StringProp, default=None)
    syntax = f"{SCOPE} $ordering attr-dict"

    @verifier(SIGNATURE)
    def _orders_something(self) -> None:
        if self.ordering.value <= Ordering.monotonic.value:
            raise self.error("can be given only acquire, release, acq_rel, and seq_cst orderings")
