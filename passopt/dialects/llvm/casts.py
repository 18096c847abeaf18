"""The conversions of the llvm dialect."""

from passopt.define.fields import TypedOutput, operand, prop, typed_output
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import UnitProp
from passopt.define.traits import Pure
from passopt.dialects.llvm.attributes import (
    DereferenceableProp,
    OverflowProp,
    check_dereferenceable,
)
from passopt.dialects.llvm.constraints import Aggregate, Compatible, Floats, Integers, Pointers
from passopt.dialects.llvm.enums import Overflow
from passopt.dialects.llvm.slots import Forwarding
from passopt.dialects.llvm.types import PointerType
from passopt.ir.attribute import Attribute
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.shaped import VectorType, element_type_of
from passopt.ir.types import IntegerType

_TYPES = "attr-dict `:` type($input) `to` type($result)"


class Cast(Op, traits=[Pure]):
    input: Value = operand(Integers)
    result: TypedOutput = typed_output(Integers)
    syntax = f"$input {_TYPES}"


class Trunc(Cast, name="llvm.trunc"):
    """Drops the high bits."""

    flags: Overflow = prop(OverflowProp, name="overflowFlags", default=Overflow.none)
    syntax = f"$input (`overflow` `` $flags^)? {_TYPES}"


class Extension(Cast):
    @verifier(SIGNATURE)
    def _widens(self) -> None:
        source, target = self.input.type, self.result.type
        narrow, wide = element_type_of(source), element_type_of(target)
        assert isinstance(narrow, IntegerType) and isinstance(wide, IntegerType)
        if isinstance(source, VectorType) and not isinstance(target, VectorType):
            problem = "input type is a vector but output type is an integer"
        elif isinstance(target, VectorType) and not isinstance(source, VectorType):
            problem = "input type is an integer but output type is a vector"
        elif isinstance(source, VectorType) and source.with_element_type(wide) is not target:
            problem = "input and output vectors are of incompatible shape"
        elif wide.width <= narrow.width:
            problem = (
                "integer width of the output type is smaller or equal to the integer width of the "
                "input type"
            )
        else:
            return
        raise self.error(problem, prefix=False)


class FromUnsigned(Cast):
    """With `nneg`, the result is poison if the input's top bit is set."""

    non_negative: bool = prop(UnitProp, name="nonNeg", default=False)
    syntax = f"(`nneg` $non_negative^)? $input {_TYPES}"


class SExt(Extension, name="llvm.sext"):
    """Widens, filling with the sign."""


class ZExt(Extension, FromUnsigned, name="llvm.zext"):
    """Widens, filling with zeros."""


class SIToFP(Cast, name="llvm.sitofp"):
    """The float that is nearest to a signed integer."""

    result: TypedOutput = typed_output(Floats)


class UIToFP(FromUnsigned, name="llvm.uitofp"):
    """The float that is nearest to an unsigned integer."""

    result: TypedOutput = typed_output(Floats)


class FPToSI(Cast, name="llvm.fptosi"):
    """A float as a signed integer, rounded towards zero."""

    input: Value = operand(Floats)


class FPToUI(Cast, name="llvm.fptoui"):
    """A float as an unsigned integer, rounded towards zero."""

    input: Value = operand(Floats)


class FloatCast(Cast):
    input: Value = operand(Floats)
    result: TypedOutput = typed_output(Floats)


class FPExt(FloatCast, name="llvm.fpext"):
    """The same number as a wider float."""


class FPTrunc(FloatCast, name="llvm.fptrunc"):
    """The nearest number that a narrower float has."""


class PtrToInt(Cast, name="llvm.ptrtoint"):
    """The address that a pointer holds."""

    input: Value = operand(Pointers)


class IntToPtr(Cast, name="llvm.inttoptr"):
    """A pointer to an address."""

    result: TypedOutput = typed_output(Pointers)
    dereferenceable: Attribute | None = prop(DereferenceableProp, default=None)
    syntax = f"$input (`dereferenceable` `` $dereferenceable^)? {_TYPES}"

    _gives_a_pointer = verifier(SIGNATURE)(check_dereferenceable)


class AddrSpaceCast(Cast, Forwarding, name="llvm.addrspacecast"):
    """The same pointer in another address space."""

    input: Value = operand(Pointers)
    result: TypedOutput = typed_output(Pointers)


_Bits = Compatible.where(
    "LLVM-compatible non-aggregate type", lambda type_: not Aggregate.accepts(type_)
)


class Bitcast(Cast, Forwarding, name="llvm.bitcast"):
    """The same bits as another type."""

    input: Value = operand(_Bits)
    result: TypedOutput = typed_output(_Bits)

    @verifier(SIGNATURE)
    def _keeps_pointers_apart(self) -> None:
        source, target = self.input.type, self.result.type
        before, after = element_type_of(source), element_type_of(target)
        if isinstance(before, PointerType) != isinstance(after, PointerType):
            raise self.error("can only cast pointers from and to pointers")
        if not isinstance(before, PointerType):
            return
        if source is before and target is not after:
            raise self.error("cannot cast pointer to vector of pointers")
        if source is not before and target is after:
            raise self.error("cannot cast vector of pointers to pointer")
        if before is not after:
            raise self.error(
                "cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead"
            )
