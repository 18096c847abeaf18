"""The ops of the llvm dialect that compute on integers and floats."""

from typing import ClassVar

from passopt.define.enums import integer_enum
from passopt.define.fields import SameType, TypeFrom, operand, output, prop
from passopt.define.op import Op
from passopt.define.property_kinds import UnitProp
from passopt.define.traits import Commutative, NoMemoryEffect, Pure
from passopt.define.type_constraints import bool_like
from passopt.dialects.llvm.attributes import FastMathProp, OverflowProp
from passopt.dialects.llvm.constraints import Bools, Compatible, Floats, Integers, Pointers
from passopt.dialects.llvm.enums import FastMath, FloatPredicate, IntegerPredicate, Overflow
from passopt.dialects.llvm.syntax import ComparisonSyntax
from passopt.ir.attributes import IntegerAttr
from passopt.ir.constants import constant_value
from passopt.ir.core import Value
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.shaped import element_type_of
from passopt.ir.types import IntegerType
from passopt.support.integers import to_signed

_I, _F = SameType(Integers), SameType(Floats)


class IntegerBinary(Op, traits=[NoMemoryEffect]):
    lhs: Value = operand(_I)
    rhs: Value = operand(_I)
    result: Value = output(_I)
    syntax = "$lhs `,` $rhs attr-dict `:` type($result)"


class Wrapping(IntegerBinary, traits=[Pure]):
    flags: Overflow = prop(OverflowProp, name="overflowFlags", default=Overflow.none)
    syntax = "$lhs `,` $rhs (`overflow` `` $flags^)? attr-dict `:` type($result)"


class Exact(IntegerBinary):
    """With `exact`, the result is poison if it was rounded."""

    exact: bool = prop(UnitProp, name="isExact", default=False)
    syntax = "(`exact` $exact^)? $lhs `,` $rhs attr-dict `:` type($result)"


class Division(IntegerBinary):
    """Undefined for a divisor of zero, and where a signed quotient does not fit."""

    is_signed: ClassVar[bool] = False

    def can_speculate(self) -> bool:
        divisor, element = constant_value(self.rhs), element_type_of(self.rhs.type)
        if not isinstance(divisor, (IntegerAttr, DenseNumbersAttr)):
            return False
        assert isinstance(element, IntegerType)
        numbers = [divisor.value] if isinstance(divisor, IntegerAttr) else divisor.numbers()
        unsafe = {0, -1} if self.is_signed else {0}
        return unsafe.isdisjoint(to_signed(number, element.width) for number in numbers)


class Add(Wrapping, name="llvm.add", traits=[Commutative]):
    """The sum, modulo 2**width."""


class Sub(Wrapping, name="llvm.sub"):
    """The difference, modulo 2**width."""


class Mul(Wrapping, name="llvm.mul", traits=[Commutative]):
    """The product, modulo 2**width."""


class Shl(Wrapping, name="llvm.shl"):
    """Shifts left."""


class SDiv(Exact, Division, name="llvm.sdiv"):
    """The signed quotient, rounded towards zero."""

    is_signed = True


class UDiv(Exact, Division, name="llvm.udiv"):
    """The unsigned quotient, rounded down."""


class SRem(Division, name="llvm.srem"):
    """The signed remainder, which has the sign of the dividend."""

    is_signed = True


class URem(Division, name="llvm.urem"):
    """The unsigned remainder."""


class AShr(Exact, name="llvm.ashr", traits=[Pure]):
    """Shifts right, filling with the sign."""


class LShr(Exact, name="llvm.lshr", traits=[Pure]):
    """Shifts right, filling with zeros."""


class And(IntegerBinary, name="llvm.and", traits=[Pure]):
    """The bits that are set in both."""


class Or(IntegerBinary, name="llvm.or", traits=[Pure]):
    """The bits that are set in either. With `disjoint`, poison if one is set in both."""

    disjoint: bool = prop(UnitProp, name="isDisjoint", default=False)
    syntax = "(`disjoint` $disjoint^)? $lhs `,` $rhs attr-dict `:` type($result)"


class Xor(IntegerBinary, name="llvm.xor", traits=[Pure]):
    """The bits that are set in just one."""


class FloatBinary(Op, traits=[Pure]):
    lhs: Value = operand(_F)
    rhs: Value = operand(_F)
    fastmath: FastMath = prop(FastMathProp, name="fastmathFlags", default=FastMath.none)
    result: Value = output(_F)
    syntax = "$lhs `,` $rhs attr-dict `:` type($result)"


class FAdd(FloatBinary, name="llvm.fadd"):
    """The sum of two floats."""


class FSub(FloatBinary, name="llvm.fsub"):
    """The difference of two floats."""


class FMul(FloatBinary, name="llvm.fmul"):
    """The product of two floats."""


class FDiv(FloatBinary, name="llvm.fdiv"):
    """The quotient of two floats."""


class FRem(FloatBinary, name="llvm.frem"):
    """The remainder of two floats, which has the sign of the dividend."""


class FNeg(Op, name="llvm.fneg", traits=[Pure]):
    """The float with its sign flipped."""

    input: Value = operand(_F)
    fastmath: FastMath = prop(FastMathProp, name="fastmathFlags", default=FastMath.none)
    result: Value = output(_F)
    syntax = "$input attr-dict `:` type($result)"


_Verdict = TypeFrom(
    "lhs", bool_like, "result type has i1 element type and same shape as operands", Bools
)
_Ordered, _Compared = SameType(Integers | Pointers), SameType(Floats)


class ICmp(Op, name="llvm.icmp", traits=[Pure]):
    """Compares integers or pointers."""

    predicate: IntegerPredicate = prop(
        integer_enum(IntegerPredicate, summary="llvm.icmp comparison predicate")
    )
    lhs: Value = operand(_Ordered)
    rhs: Value = operand(_Ordered)
    result: Value = output(_Verdict)
    syntax = ComparisonSyntax(IntegerPredicate)


class FCmp(Op, name="llvm.fcmp", traits=[Pure]):
    """Compares floats."""

    predicate: FloatPredicate = prop(
        integer_enum(FloatPredicate, summary="llvm.fcmp comparison predicate")
    )
    lhs: Value = operand(_Compared)
    rhs: Value = operand(_Compared)
    fastmath: FastMath = prop(FastMathProp, name="fastmathFlags", default=FastMath.none)
    result: Value = output(_Verdict)
    syntax = ComparisonSyntax(FloatPredicate)


_T = SameType(Compatible)


class Select(Op, name="llvm.select", traits=[Pure]):
    """One of two values, or of each pair of elements."""

    condition: Value = operand(Bools)
    true_value: Value = operand(_T, name="trueValue")
    false_value: Value = operand(_T, name="falseValue")
    fastmath: FastMath = prop(FastMathProp, name="fastmathFlags", default=FastMath.none)
    result: Value = output(_T, name="res")
    syntax = "operands attr-dict `:` type($condition) `,` type($result)"


class Freeze(Op, name="llvm.freeze", traits=[Pure]):
    """The value, or some fixed one if it is undef or poison."""

    input: Value = operand(_T)
    result: Value = output(_T)
    syntax = "$input attr-dict `:` type($input)"
