"""Integers, floats and affine arithmetic against independent answers."""

import math
import struct

import pytest
import strategies
from hypothesis import given, settings, strategies as st

from passopt import api
from passopt.ir.affine import AffineConstant, substitute
from passopt.support.floats import FORMATS
from passopt.support.integers import integer_text, parse_integer, to_signed, to_unsigned


@given(st.integers(), st.integers(1, 200))
def test_wrapping(value, width):
    assert to_unsigned(value, width) == value % 2**width
    assert -(2 ** (width - 1)) <= to_signed(value, width) < 2 ** (width - 1)
    assert (to_signed(value, width) - value) % 2**width == 0


def test_numbers_past_pythons_digit_limit():
    assert parse_integer(integer_text(10**6000 + 1)) == 10**6000 + 1


@pytest.mark.parametrize(("name", "code"), [("f16", "e"), ("f32", "f"), ("f64", "d")])
@given(value=st.floats(allow_nan=False))
def test_rounding_agrees_with_struct(name, code, value):
    try:
        packed = struct.pack("<" + code, value)
    except OverflowError:
        packed = struct.pack("<" + code, math.copysign(math.inf, value))
    bits = FORMATS[name].from_float(value)
    assert bits == int.from_bytes(packed, "little")
    assert FORMATS[name].to_float(bits) == struct.unpack("<" + code, packed)[0]


@given(st.integers(0, 10**25), st.integers(-340, 310))
def test_decimal_literals_agree_with_float(digits, power):
    literal = f"{digits}.5e{power}"
    assert FORMATS["f64"].to_float(FORMATS["f64"].from_decimal(False, literal)) == float(literal)


@pytest.mark.parametrize("name", [name for name, each in FORMATS.items() if each.width <= 8])
def test_every_small_float_prints_and_parses_back(name):
    for bits in range(2 ** FORMATS[name].width):
        attribute = api.FloatAttr(bits, api.FloatType(name))
        assert api.parse_attribute(str(attribute)) is attribute


def test_an_absurd_exponent_is_quick():
    assert str(api.parse_attribute("[1.0e999999999, 1.0e-999999999]")) == (
        "[0x7FF0000000000000 : f64, 0.000000e+00]"
    )


@given(strategies.affine_expressions, st.integers(-20, 20), st.integers(-20, 20), st.integers(1, 9))
@settings(max_examples=400)
def test_affine_simplification_keeps_the_value(text, d0, d1, s0):
    def divide(lhs, operator, rhs):
        if rhs <= 0:
            raise ZeroDivisionError
        return {"floordiv": lhs // rhs, "ceildiv": -(-lhs // rhs), "mod": lhs % rhs}[operator]

    stack = []
    try:
        for token in text.replace("(", " ").replace(")", " ) ").split():
            if token == ")":
                rhs, operator, lhs = stack.pop(), stack.pop(), stack.pop()
                exact = {"+": lhs + rhs, "-": lhs - rhs, "*": lhs * rhs}
                stack.append(exact[operator] if operator in exact else divide(lhs, operator, rhs))
            else:
                inputs = {"d0": d0, "d1": d1, "s0": s0}
                stack.append(
                    int(token) if token.lstrip("-").isdigit() else inputs.get(token, token)
                )
    except ZeroDivisionError:
        return
    (simplified,) = api.parse_attribute(f"affine_map<(d0, d1)[s0] -> ({text})>").results
    value = substitute(
        simplified, lambda leaf: AffineConstant(s0 if leaf.is_symbolic else (d0, d1)[leaf.position])
    )
    assert value is AffineConstant(stack[0])
