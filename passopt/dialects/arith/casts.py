"""Conversions between number types."""

from passopt.define.fields import TypedOutput, operand, prop, typed_output
from passopt.define.interfaces import CastLike
from passopt.define.op import Op, verifier
from passopt.define.traits import Elementwise, Pure, SameOperandsAndResultShape
from passopt.define.type_constraints import (
    AnyFloat,
    FixedWidthIntegerLike,
    FloatLike,
    SignlessInteger,
    SignlessIntegerLike,
    container_of,
    like,
)
from passopt.dialects.arith.attributes import (
    FastMath,
    FastMathProp,
    Overflow,
    OverflowProp,
    RoundingMode,
    RoundingModeProp,
)
from passopt.ir.attribute import Type
from passopt.ir.constraint import TypeConstraint
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.shaped import MemRefType, RankedTensorType, element_type_of
from passopt.ir.types import ScalarType, index


def _width(type_: Type) -> int:
    element = element_type_of(type_)
    assert isinstance(element, ScalarType)
    return element.width


class _KeepsTensorShape(Op):
    @verifier(SIGNATURE)
    def _same_tensor_dimensions(self) -> None:
        ends = (self.operands[0].type, self.results[0].type)
        if len({end.shape if isinstance(end, RankedTensorType) else None for end in ends}) > 1:
            raise self.error(
                "failed to verify that input and output have the same tensor dimensions"
            )


class _KeepsShape(_KeepsTensorShape, traits=[SameOperandsAndResultShape]):
    pass


class Cast(_KeepsShape, CastLike, traits=[Pure, Elementwise]):
    input: Value = operand()
    result: TypedOutput = typed_output()
    syntax = "$input attr-dict `:` type($input) `to` type($result)"

    @staticmethod
    def can_cast(source: Type, target: Type) -> bool:
        return True


class IntegerToFloat(Cast):
    input: Value = operand(FixedWidthIntegerLike)
    result: TypedOutput = typed_output(FloatLike)


class FloatToInteger(Cast):
    input: Value = operand(FloatLike)
    result: TypedOutput = typed_output(FixedWidthIntegerLike)


class SIToFP(IntegerToFloat, name="arith.sitofp"):
    """The float nearest to a signed integer."""


class UIToFP(IntegerToFloat, name="arith.uitofp"):
    """The float nearest to an unsigned integer."""


class FPToSI(FloatToInteger, name="arith.fptosi"):
    """A float as a signed integer, rounded towards zero."""


class FPToUI(FloatToInteger, name="arith.fptoui"):
    """A float as an unsigned integer, rounded towards zero."""


def _widens(source: Type, target: Type) -> bool:
    return _width(source) < _width(target)


def _narrows(source: Type, target: Type) -> bool:
    return _width(source) > _width(target)


class IntegerResize(Cast):
    input: Value = operand(FixedWidthIntegerLike)
    result: TypedOutput = typed_output(FixedWidthIntegerLike)


class ExtSI(IntegerResize, name="arith.extsi"):
    """A wider integer with the same signed value."""

    can_cast = staticmethod(_widens)


class ExtUI(IntegerResize, name="arith.extui"):
    """A wider integer with the same unsigned value."""

    can_cast = staticmethod(_widens)


class TruncI(IntegerResize, name="arith.trunci"):
    """The low bits of an integer."""

    flags: Overflow = prop(OverflowProp, name="overflowFlags", default=Overflow.none)
    syntax = "$input (`overflow` `` $flags^)? attr-dict `:` type($input) `to` type($result)"
    can_cast = staticmethod(_narrows)


class FloatResize(Cast):
    input: Value = operand(FloatLike)
    result: TypedOutput = typed_output(FloatLike)
    fastmath: FastMath | None = prop(FastMathProp, default=None)


class ExtF(FloatResize, name="arith.extf"):
    """The same value in a wider float type."""

    syntax = "$input (`fastmath` `` $fastmath^)? attr-dict `:` type($input) `to` type($result)"
    can_cast = staticmethod(_widens)


class TruncF(FloatResize, name="arith.truncf"):
    """A float rounded to a narrower type."""

    rounding: RoundingMode | None = prop(RoundingModeProp, name="roundingmode", default=None)
    syntax = """
        $input ($rounding^)? (`fastmath` `` $fastmath^)? attr-dict `:`
        type($input) `to` type($result)
    """
    can_cast = staticmethod(_narrows)


class ScalingCast(_KeepsTensorShape, CastLike, traits=[Pure, Elementwise]):
    input: Value = operand(FloatLike)
    scale: Value = operand(FloatLike)
    result: TypedOutput = typed_output(FloatLike)
    fastmath: FastMath | None = prop(FastMathProp, default=None)


class ScalingExtF(ScalingCast, name="arith.scaling_extf"):
    """A float widened and multiplied by a scale."""

    syntax = """
        $input `,` $scale (`fastmath` `` $fastmath^)? attr-dict `:`
        type($input) `,` type($scale) `to` type($result)
    """
    can_cast = staticmethod(_widens)


class ScalingTruncF(ScalingCast, name="arith.scaling_truncf"):
    """A float divided by a scale and narrowed."""

    rounding: RoundingMode | None = prop(RoundingModeProp, name="roundingmode", default=None)
    syntax = """
        $input `,` $scale ($rounding^)? (`fastmath` `` $fastmath^)? attr-dict `:`
        type($input) `,` type($scale) `to` type($result)
    """
    can_cast = staticmethod(_narrows)


def _or_memref_of(values: TypeConstraint, element: TypeConstraint, noun: str) -> TypeConstraint:
    either = values | container_of(MemRefType, "memref", element)
    return TypeConstraint(f"{values.summary} or memref of {noun}", either.accepts)


_IndexCastable = _or_memref_of(SignlessIntegerLike, SignlessIntegerLike, "signless-integer")
_Bits = SignlessInteger | AnyFloat
_Bitcastable = _or_memref_of(
    like(_Bits, "signless-integer-or-float-like"), _Bits, "signless-integer or float"
)


class IndexConversion(Cast):
    input: Value = operand(_IndexCastable)
    result: TypedOutput = typed_output(_IndexCastable)

    @staticmethod
    def can_cast(source: Type, target: Type) -> bool:
        return (element_type_of(source) is index) != (element_type_of(target) is index)


class IndexCast(IndexConversion, name="arith.index_cast"):
    """Between an index and an integer, extending the sign."""


class IndexCastUI(IndexConversion, name="arith.index_castui"):
    """Between an index and an integer, extending with zeros."""


class Bitcast(Cast, name="arith.bitcast"):
    """The same bits as another type."""

    input: Value = operand(_Bitcastable)
    result: TypedOutput = typed_output(_Bitcastable)

    @staticmethod
    def can_cast(source: Type, target: Type) -> bool:
        return _width(source) == _width(target)
