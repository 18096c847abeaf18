"""From complex to llvm. A number becomes a struct of its two parts."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from math import inf

from passopt.conversions.llvm.elementwise import constant_like, like, require_llvm_floats
from passopt.conversions.llvm.emitter import Emitter, LLVMLowering, lowering
from passopt.conversions.llvm.passes import ToLLVM
from passopt.dialects import complex, llvm
from passopt.ir.core import Operation, Value
from passopt.pm.passes import option
from passopt.rewrite.conversion import Target


class ComplexRange(Enum):
    """`improved` divides without needless overflow, and handles zeros and infinities as C does."""

    improved, basic, none = range(3)


class _Scalar:
    """A float or a truth value, whose operators emit ops for the lowering of `op`."""

    def __init__(self, value: Value, op: Operation, b: Emitter) -> None:
        self.value, self._op, self._b = value, op, b

    def _wrap(self, new: Operation) -> _Scalar:
        return _Scalar(self._b.value(new), self._op, self._b)

    def apply(self, name: str, *others: _Scalar, flags: bool = True) -> _Scalar:
        operands = [each.value for each in (self, *others)]
        return self._wrap(like(self._op, name, operands, operands[-1].type, flags))

    def constant(self, number: float) -> _Scalar:
        return _Scalar(constant_like(self._b, number, self.value.type), self._op, self._b)

    def compare(self, predicate: str, other: _Scalar) -> _Scalar:
        return self._wrap(llvm.FCmp(llvm.FloatPredicate[predicate], self.value, other.value))

    def choose(self, chosen: _Pair, otherwise: _Pair) -> _Pair:
        return self.select(chosen[0], otherwise[0]), self.select(chosen[1], otherwise[1])

    def select(self, chosen: _Scalar, otherwise: _Scalar) -> _Scalar:
        return self.apply("select", chosen, otherwise, flags=False)

    def with_sign_of(self, other: _Scalar) -> _Scalar:
        return self.apply("intr.copysign", other, flags=False)

    def __add__(self, other: _Scalar) -> _Scalar:
        return self.apply("fadd", other)

    def __sub__(self, other: _Scalar) -> _Scalar:
        return self.apply("fsub", other)

    def __mul__(self, other: _Scalar) -> _Scalar:
        return self.apply("fmul", other)

    def __truediv__(self, other: _Scalar) -> _Scalar:
        return self.apply("fdiv", other)

    def __abs__(self) -> _Scalar:
        return self.apply("intr.fabs")

    def __and__(self, other: _Scalar) -> _Scalar:
        return self.apply("and", other, flags=False)

    def __or__(self, other: _Scalar) -> _Scalar:
        return self.apply("or", other, flags=False)


_Pair = tuple[_Scalar, _Scalar]


def _parts(op: Operation, b: Emitter) -> list[_Scalar]:
    """The real and the imaginary part of each operand."""
    numbers = [b[operand] for operand in op.operands]
    return [_Scalar(b.extract(number, part), op, b) for number in numbers for part in (0, 1)]


@lowering(complex.Constant)
def lower_constant(op: complex.Constant, b: Emitter) -> Operation:
    require_llvm_floats(op)
    constant = llvm.Constant(op.value, b.types.convert(op.result.type))
    constant.attributes = op.attributes
    return constant


@lowering(complex.Create)
def lower_create(op: complex.Create, b: Emitter) -> Value:
    return b.pack(b.types.convert(op.result.type), [b[op.real], b[op.imaginary]])


@lowering(complex.Re, complex.Im)
def lower_part(op: complex.RealValued, b: Emitter) -> Value:
    return b.extract(b[op.input], int(isinstance(op, complex.Im)))


@lowering(complex.Abs)
def lower_abs(op: complex.Abs, b: Emitter) -> Value:
    x, y = _parts(op, b)
    return (x * x + y * y).apply("intr.sqrt", flags=False).value


def _quotient(a: _Scalar, b: _Scalar, c: _Scalar, d: _Scalar) -> _Pair:
    norm = c * c + d * d
    real, imaginary = a * c + b * d, b * c - a * d
    return real / norm, imaginary / norm


def _careful_quotient(a: _Scalar, b: _Scalar, c: _Scalar, d: _Scalar) -> _Pair:
    """(a + bi) / (c + di) by Smith's method, which scales by the larger part of the divisor."""
    scale = d + (ratio := c / d) * c
    by_d = (a * ratio + b) / scale, (b * ratio - a) / scale
    scale = c + (ratio := d / c) * d
    by_c = (a + b * ratio) / scale, (b - a * ratio) / scale

    # Three cases come out as NaN though they have a value. First, a number over zero.
    zero = a.constant(0)
    vanishes = (abs_c := abs(c)).compare("oeq", zero), (abs_d := abs(d)).compare("oeq", zero)
    is_pole = (a.compare("ord", zero) | b.compare("ord", zero)) & (vanishes[0] & vanishes[1])
    infinity = a.constant(inf)
    pole = (signed := infinity.with_sign_of(c)) * a, signed * b

    # Infinity over a finite number.
    is_bounded = abs_c.compare("one", infinity) & abs_d.compare("one", infinity)
    huge = (abs_a := abs(a)).compare("oeq", infinity), (abs_b := abs(b)).compare("oeq", infinity)
    is_infinite = (huge[0] | huge[1]) & is_bounded
    one = a.constant(1)
    p, q = (test.select(one, zero).with_sign_of(x) for test, x in zip(huge, (a, b), strict=True))
    real, cross = infinity * (p * c + q * d), p * d
    infinite = real, infinity * (q * c - cross)

    # A finite number over infinity.
    is_bounded = abs_a.compare("one", infinity) & abs_b.compare("one", infinity)
    huge = abs_c.compare("oeq", infinity), abs_d.compare("oeq", infinity)
    is_nothing = is_bounded & (huge[0] | huge[1])
    p, q = (test.select(one, zero).with_sign_of(x) for test, x in zip(huge, (c, d), strict=True))
    nothing = zero * (a * p + b * q), zero * (b * p - a * q)

    usual = abs_c.compare("olt", abs_d).choose(by_d, by_c)
    special = is_pole.choose(pole, is_infinite.choose(infinite, is_nothing.choose(nothing, usual)))
    return (usual[0].compare("uno", zero) & usual[1].compare("uno", zero)).choose(special, usual)


_FORMULAS: dict[type, Callable[..., _Pair]] = {
    complex.Add: lambda a, b, c, d: (a + c, b + d),
    complex.Sub: lambda a, b, c, d: (a - c, b - d),
    complex.Mul: lambda a, b, c, d: (c * a - d * b, b * c + a * d),
    complex.Div: _quotient,
}


@lowering(*_FORMULAS)
def lower_arithmetic(op: complex.Binary, b: Emitter) -> Value:
    formula = _FORMULAS[type(op)]
    if formula is _quotient and b.types.option("complex_range") is ComplexRange.improved:
        formula = _careful_quotient
    parts, result = _parts(op, b), b.poison(b.types.convert(op.result.type))
    for position, part in enumerate(formula(*parts)):
        result = b.insert(result, part.value, position)
    return result


LOWERING = LLVMLowering(
    "complex", lower_constant, lower_create, lower_part, lower_abs, lower_arithmetic
)


class Complex(ToLLVM, name="convert-complex-to-llvm", display_name="ConvertComplexToLLVMPass"):
    """Lower the parts, the four operations and the absolute value of complex numbers to llvm."""

    sources = ("complex",)
    complex_range: ComplexRange = option("How carefully to divide", default=ComplexRange.basic)

    def target(self) -> Target:
        return super().target().illegal("complex")
