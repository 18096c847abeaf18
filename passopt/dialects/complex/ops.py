"""The ops of the complex dialect."""

from collections.abc import Sequence

from passopt.define.fields import (
    SameType,
    TypedOutput,
    TypeFrom,
    operand,
    output,
    prop,
    typed_output,
)
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import attribute_of
from passopt.define.traits import ConstantLike, Elementwise, Pure
from passopt.define.type_constraints import I1, AnyFloat, SignlessInteger, instance_of
from passopt.dialects.arith.attributes import FastMath, FastMathProp
from passopt.ir.attribute import Type
from passopt.ir.attributes import ArrayAttr, FloatAttr, IntegerAttr
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.diagnostics import quoted
from passopt.ir.types import ComplexType, FloatType, IntegerType

AnyComplex = instance_of(ComplexType, "complex-type")
FloatComplex = AnyComplex.where(
    "complex type with floating-point elements",
    lambda complex_: isinstance(complex_.element_type, FloatType),
)
_Same = SameType(FloatComplex)


def _part_of(field: str, summary: str = "") -> TypeFrom:
    return TypeFrom(field, lambda complex_: complex_.element_type, summary, AnyFloat)


class Constant(Op, name="complex.constant", traits=[ConstantLike, Pure]):
    """A number, written as its real and its imaginary part."""

    value: ArrayAttr = prop(attribute_of(ArrayAttr, "array attribute"))
    result: TypedOutput = typed_output(AnyComplex, name="complex")
    syntax = "$value attr-dict `:` type($result)"

    def result_names(self) -> Sequence[str]:
        return ("cst",)

    @verifier(SIGNATURE)
    def _value_is_two_parts(self) -> None:
        parts = self.value.elements
        if len(parts) != 2:
            raise self.error(
                "requires 'value' to be a complex constant, represented as array of two values"
            )
        types = [part.type for part in parts if isinstance(part, (FloatAttr, IntegerAttr))]
        if len(types) != 2:
            raise self.error("requires attribute's elements to be float or integer attributes")
        assert isinstance(self.result.type, ComplexType)
        element = self.result.type.element_type
        if types != [element, element]:
            raise self.error(
                f"requires attribute's element types ({quoted(*types)}) to match the element type "
                f"of the op's return type ('{element}')"
            )


class Create(Op, name="complex.create", traits=[Pure]):
    """The number with these two parts."""

    real: Value = operand(_part_of("result"))
    imaginary: Value = operand(
        TypeFrom("real", None, "all of {real, imaginary} have same type", AnyFloat)
    )
    result: Value = output(TypeFrom("real", ComplexType, "", FloatComplex), name="complex")
    syntax = "$real `,` $imaginary attr-dict `:` type($result)"

    @verifier(SIGNATURE)
    def _parts_fit(self) -> None:
        if self.result.type is not ComplexType(self.real.type):
            raise self.error("failed to verify that complex element type matches real operand type")


def _bit_width(type_: Type) -> int | None:
    if isinstance(type_, ComplexType):
        return 2 * (_bit_width(type_.element_type) or 0)
    return type_.width if isinstance(type_, (IntegerType, FloatType)) else None


class Bitcast(Op, name="complex.bitcast", traits=[Pure]):
    """The bits of a complex number as an integer or a float, or the other way round."""

    input: Value = operand(name="operand")
    result: TypedOutput = typed_output()
    syntax = "$input attr-dict `:` type($input) `to` type($result)"

    @verifier(SIGNATURE)
    def _widths_match(self) -> None:
        source, target = self.input.type, self.result.type
        if source is target:
            return
        for noun, type_ in (("operand", source), ("result", target)):
            if _bit_width(type_) is None:
                raise self.error(f"{noun} must be int/float/complex")
        if isinstance(source, ComplexType) == isinstance(target, ComplexType):
            raise self.error("requires that either input or output has a complex type")
        if _bit_width(source) != _bit_width(target):
            raise self.error("casting bitwidths do not match")


class Unary(Op, traits=[Pure, Elementwise]):
    input: Value = operand(_Same, name="complex")
    fastmath: FastMath = prop(FastMathProp, default=FastMath.none)
    result: Value = output(_Same)
    syntax = "$input (`fastmath` `` $fastmath^)? attr-dict `:` type($input)"


class RealValued(Unary):
    input: Value = operand(FloatComplex, name="complex")
    result: Value = output(_part_of("input", "complex element type matches result type"))


class Binary(Op, traits=[Pure, Elementwise]):
    lhs: Value = operand(_Same)
    rhs: Value = operand(_Same)
    fastmath: FastMath = prop(FastMathProp, default=FastMath.none)
    result: Value = output(_Same)
    syntax = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"


class Comparison(Op, traits=[Pure, Elementwise]):
    lhs: Value = operand(_Same)
    rhs: Value = operand(_Same)
    result: Value = output(I1)
    syntax = "$lhs `,` $rhs attr-dict `:` type($lhs)"


class PowI(Op, name="complex.powi", traits=[Pure, Elementwise]):
    """A number to an integer power."""

    lhs: Value = operand(_Same)
    rhs: Value = operand(SignlessInteger)
    fastmath: FastMath | None = prop(FastMathProp, default=None)
    result: Value = output(_Same)
    syntax = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result) `,` type($rhs)"


class Re(RealValued, name="complex.re"):
    """The real part."""


class Im(RealValued, name="complex.im"):
    """The imaginary part."""


class Abs(RealValued, name="complex.abs"):
    """The distance from zero."""


class Angle(RealValued, name="complex.angle"):
    """The angle from the positive real axis, in radians."""


class Neg(Unary, name="complex.neg"):
    """Both parts with their signs flipped."""


class Conj(Unary, name="complex.conj"):
    """The conjugate."""


class Sign(Unary, name="complex.sign"):
    """The number divided by its absolute value, or zero for zero."""


class Exp(Unary, name="complex.exp"):
    """e to the power of the operand."""


class Expm1(Unary, name="complex.expm1"):
    """e to the power of the operand, minus one."""


class Log(Unary, name="complex.log"):
    """The natural logarithm."""


class Log1p(Unary, name="complex.log1p"):
    """The natural logarithm of one plus the operand."""


class Sqrt(Unary, name="complex.sqrt"):
    """The square root."""


class Rsqrt(Unary, name="complex.rsqrt"):
    """One over the square root."""


class Sin(Unary, name="complex.sin"):
    """The sine."""


class Cos(Unary, name="complex.cos"):
    """The cosine."""


class Tan(Unary, name="complex.tan"):
    """The tangent."""


class Tanh(Unary, name="complex.tanh"):
    """The hyperbolic tangent."""


class Add(Binary, name="complex.add"):
    """The sum."""


class Sub(Binary, name="complex.sub"):
    """The difference."""


class Mul(Binary, name="complex.mul"):
    """The product."""


class Div(Binary, name="complex.div"):
    """The quotient."""


class Pow(Binary, name="complex.pow"):
    """A number to a complex power."""


class Atan2(Binary, name="complex.atan2"):
    """The arc tangent of the first operand over the second."""


class Eq(Comparison, name="complex.eq"):
    """Whether both parts are equal."""


class Neq(Comparison, name="complex.neq"):
    """Whether either part differs."""
