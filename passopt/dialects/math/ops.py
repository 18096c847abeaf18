"""The ops of the math dialect."""

from collections.abc import Sequence

from passopt.define.fields import SameType, operand, output, prop
from passopt.define.op import Op
from passopt.define.traits import Elementwise, Pure, SameOperandsAndResultShape
from passopt.define.type_constraints import FloatLike, SignlessIntegerLike
from passopt.dialects.arith.attributes import FastMath, FastMathProp
from passopt.dialects.arith.ops import FloatBinary, FloatUnary, IntegerBinary, bool_shaped_like
from passopt.ir.core import Value

Floats = SameType(FloatLike)
Integers = SameType(SignlessIntegerLike)


class AbsF(FloatUnary, name="math.absf"):
    """The absolute value."""


class Acos(FloatUnary, name="math.acos"):
    """The arc cosine."""


class Acosh(FloatUnary, name="math.acosh"):
    """The inverse hyperbolic cosine."""


class Asin(FloatUnary, name="math.asin"):
    """The arc sine."""


class Asinh(FloatUnary, name="math.asinh"):
    """The inverse hyperbolic sine."""


class Atan(FloatUnary, name="math.atan"):
    """The arc tangent."""


class Atanh(FloatUnary, name="math.atanh"):
    """The inverse hyperbolic tangent."""


class Cbrt(FloatUnary, name="math.cbrt"):
    """The cube root."""


class Ceil(FloatUnary, name="math.ceil"):
    """The nearest whole number at or above."""


class Cos(FloatUnary, name="math.cos"):
    """The cosine."""


class Cosh(FloatUnary, name="math.cosh"):
    """The hyperbolic cosine."""


class Erf(FloatUnary, name="math.erf"):
    """The error function."""


class Erfc(FloatUnary, name="math.erfc"):
    """One minus the error function."""


class Exp(FloatUnary, name="math.exp"):
    """e to the power of the operand."""


class Exp2(FloatUnary, name="math.exp2"):
    """2 to the power of the operand."""


class ExpM1(FloatUnary, name="math.expm1"):
    """exp(x) - 1, accurate near zero."""


class Floor(FloatUnary, name="math.floor"):
    """The nearest whole number at or below."""


class Log(FloatUnary, name="math.log"):
    """The natural logarithm."""


class Log10(FloatUnary, name="math.log10"):
    """The logarithm to base 10."""


class Log1p(FloatUnary, name="math.log1p"):
    """log(1 + x), accurate near zero."""


class Log2(FloatUnary, name="math.log2"):
    """The logarithm to base 2."""


class Round(FloatUnary, name="math.round"):
    """The nearest whole number, with ties away from zero."""


class RoundEven(FloatUnary, name="math.roundeven"):
    """The nearest whole number, with ties to even."""


class Rsqrt(FloatUnary, name="math.rsqrt"):
    """One over the square root."""


class Sin(FloatUnary, name="math.sin"):
    """The sine."""


class Sinh(FloatUnary, name="math.sinh"):
    """The hyperbolic sine."""


class Sqrt(FloatUnary, name="math.sqrt"):
    """The square root."""


class Tan(FloatUnary, name="math.tan"):
    """The tangent."""


class Tanh(FloatUnary, name="math.tanh"):
    """The hyperbolic tangent."""


class Trunc(FloatUnary, name="math.trunc"):
    """The nearest whole number towards zero."""


class Atan2(FloatBinary, name="math.atan2"):
    """The angle of the point (rhs, lhs)."""


class CopySign(FloatBinary, name="math.copysign"):
    """The magnitude of lhs with the sign of rhs."""


class PowF(FloatBinary, name="math.powf"):
    """A float to a float power."""


class IPowI(IntegerBinary, name="math.ipowi", traits=[Pure]):
    """An integer to a signed integer power."""


class IntegerUnary(Op, traits=[Pure, Elementwise]):
    input: Value = operand(Integers)
    result: Value = output(Integers)
    syntax = "$input attr-dict `:` type($result)"


class AbsI(IntegerUnary, name="math.absi"):
    """The absolute value."""


class CountLeadingZeros(IntegerUnary, name="math.ctlz"):
    """The number of zero bits above the highest one."""


class CountTrailingZeros(IntegerUnary, name="math.cttz"):
    """The number of zero bits below the lowest one."""


class CtPop(IntegerUnary, name="math.ctpop"):
    """The number of one bits."""


class Classification(Op, traits=[Pure, Elementwise]):
    input: Value = operand(FloatLike)
    fastmath: FastMath = prop(FastMathProp, default=FastMath.none)
    result: Value = output(bool_shaped_like("input"))
    syntax = "$input attr-dict `:` type($input)"


class IsFinite(Classification, name="math.isfinite"):
    """Whether the operand is neither infinite nor NaN."""


class IsInf(Classification, name="math.isinf"):
    """Whether the operand is an infinity."""


class IsNaN(Classification, name="math.isnan"):
    """Whether the operand is NaN."""


class IsNormal(Classification, name="math.isnormal"):
    """Whether the operand is finite, and neither zero nor subnormal."""


class Fma(Op, name="math.fma", traits=[Pure, Elementwise]):
    """a * b + c, rounded once."""

    a: Value = operand(Floats)
    b: Value = operand(Floats)
    c: Value = operand(Floats)
    fastmath: FastMath = prop(FastMathProp, default=FastMath.none)
    result: Value = output(Floats)
    syntax = "$a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"


class ClampF(Op, name="math.clampf", traits=[Pure, Elementwise]):
    """The value, kept between two bounds."""

    value: Value = operand(Floats)
    min: Value = operand(Floats)
    max: Value = operand(Floats)
    fastmath: FastMath = prop(FastMathProp, default=FastMath.none)
    result: Value = output(Floats)
    syntax = """
        $value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)?
        attr-dict `:` type($result)
    """


class FPowI(Op, name="math.fpowi", traits=[Pure, SameOperandsAndResultShape, Elementwise]):
    """A float to a signed integer power."""

    lhs: Value = operand(Floats)
    rhs: Value = operand(SignlessIntegerLike)
    fastmath: FastMath = prop(FastMathProp, default=FastMath.none)
    result: Value = output(Floats)
    syntax = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)"


class SinCos(Op, name="math.sincos", traits=[Pure, Elementwise]):
    """The sine and the cosine together."""

    input: Value = operand(Floats, name="operand")
    fastmath: FastMath = prop(FastMathProp, default=FastMath.none)
    sin: Value = output(Floats)
    cos: Value = output(Floats)
    syntax = "$input (`fastmath` `` $fastmath^)? attr-dict `:` type($input)"

    def result_names(self) -> Sequence[str]:
        return ("sin", "cos")
