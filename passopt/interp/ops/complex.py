"""The complex dialect. Arithmetic rounds as the textbook formulas do; functions go through f64."""

from __future__ import annotations

import cmath
from collections.abc import Callable
from functools import partial
from typing import Any

from passopt.dialects import complex as dialect
from passopt.dialects.math.functions import from_libm
from passopt.interp.elementwise import Function, lanewise, passing_poison
from passopt.interp.errors import Unsupported
from passopt.interp.ops.numbers import bitcast
from passopt.interp.semantics import Step, semantics
from passopt.interp.translator import Translator
from passopt.interp.values import Unspecified
from passopt.ir.core import Operation
from passopt.ir.elements import scalar_part
from passopt.ir.types import FloatType
from passopt.support.arithmetic import EQUAL
from passopt.support.float_arithmetic import add, compare, divide, multiply, negate, subtract
from passopt.support.floats import FloatFormat

Pair = tuple[int, int]

complex_bitcast = semantics(dialect.Bitcast)(bitcast.translate)


def _product(f: FloatFormat, x: Pair, y: Pair) -> Pair:
    real = subtract(f, multiply(f, x[0], y[0]), multiply(f, x[1], y[1]))
    return real, add(f, multiply(f, x[1], y[0]), multiply(f, x[0], y[1]))


def _equal(f: FloatFormat, x: Pair, y: Pair) -> int:
    return compare(f, EQUAL, x[0], y[0]) & compare(f, EQUAL, x[1], y[1])


def _magnitude(f: FloatFormat, x: Pair) -> int:
    return from_libm("hypot", f, *x)


def _sign(f: FloatFormat, x: Pair) -> Pair:
    size = _magnitude(f, x)
    return x if _equal(f, x, (0, 0)) else (divide(f, x[0], size), divide(f, x[1], size))


def _through_doubles(function: Callable[..., complex], f: FloatFormat, *operands: Any) -> Pair:
    numbers = [complex(*map(f.to_float, x)) if isinstance(x, tuple) else x for x in operands]
    try:
        result = function(*numbers)
    except (ArithmeticError, ValueError):
        raise Unsupported("its result is at a pole, or overflows") from None
    return f.from_float(result.real), f.from_float(result.imag)


_EXACT: dict[type, Function] = {
    dialect.Create: lambda f, real, imaginary: (real, imaginary),
    dialect.Re: lambda f, x: x[0],
    dialect.Im: lambda f, x: x[1],
    dialect.Neg: lambda f, x: (negate(f, x[0]), negate(f, x[1])),
    dialect.Conj: lambda f, x: (x[0], negate(f, x[1])),
    dialect.Add: lambda f, x, y: (add(f, x[0], y[0]), add(f, x[1], y[1])),
    dialect.Sub: lambda f, x, y: (subtract(f, x[0], y[0]), subtract(f, x[1], y[1])),
    dialect.Mul: _product,
    dialect.Eq: _equal,
    dialect.Neq: lambda f, x, y: ~_equal(f, x, y),
}
_APPROXIMATE: dict[type, Function] = {
    dialect.Abs: _magnitude,
    dialect.Angle: lambda f, x: from_libm("atan2", f, x[1], x[0]),
    dialect.Sign: _sign,
}
_IN_DOUBLES: dict[type, Callable[..., complex]] = {
    dialect.Div: lambda x, y: x / y,
    dialect.Pow: pow,
    dialect.PowI: pow,
    dialect.Exp: cmath.exp,
    dialect.Expm1: lambda x: 2 * cmath.exp(x / 2) * cmath.sinh(x / 2),
    dialect.Log: cmath.log,
    dialect.Log1p: lambda x: 2 * cmath.atanh(x / (2 + x)) if abs(x) < 0.5 else cmath.log(1 + x),
    dialect.Sqrt: cmath.sqrt,
    dialect.Rsqrt: lambda x: 1 / cmath.sqrt(x),
    dialect.Sin: cmath.sin,
    dialect.Cos: cmath.cos,
    dialect.Tan: cmath.tan,
    dialect.Tanh: cmath.tanh,
    dialect.Atan2: lambda y, x: -1j * cmath.log((x + 1j * y) / cmath.sqrt(x * x + y * y)),
}


@semantics(*_EXACT, *_APPROXIMATE, *_IN_DOUBLES)
def arithmetic(op: Operation, t: Translator) -> Step:
    kind, part = type(op), scalar_part(op.operands[0].type)
    if not isinstance(part, FloatType):
        raise Unsupported("its parts are not floats")
    if t.machine.is_cautious and (kind not in _EXACT or getattr(op, "fastmath", None)):
        return lanewise(op, t, lambda *operands: Unspecified(op))
    function = _EXACT.get(kind) or _APPROXIMATE.get(kind)
    function = function or partial(_through_doubles, _IN_DOUBLES[kind])
    return lanewise(op, t, passing_poison(op, partial(function, part.format)))
