"""The intrinsics that copy and fill memory."""

from passopt.define.fields import operand, prop
from passopt.define.op import Op
from passopt.define.property_kinds import DictionaryArrayProp, attribute_of
from passopt.define.type_constraints import I8, SignlessInteger
from passopt.dialects.llvm.attributes import ALIASING_FIELDS, FlagProp
from passopt.dialects.llvm.constraints import Pointer
from passopt.ir.attributes import IntegerAttr
from passopt.ir.core import Value
from passopt.ir.effects import READ, WRITE

_Length = attribute_of(IntegerAttr, "arbitrary integer attribute")
_DICTIONARIES = prop(DictionaryArrayProp, default=None)


class Transfer(Op):
    """Writes `length` bytes at `target`."""

    target: Value = operand(Pointer, effects=WRITE)


class Copy(Transfer):
    source: Value = operand(Pointer, effects=READ)


class Fill(Transfer):
    byte: Value = operand(I8)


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
