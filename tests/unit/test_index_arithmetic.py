"""Rewritten affine maps and expanded ops compute what the originals do."""

import itertools
import math
import random

import pytest

from passopt import api
from passopt.dialects import arith, math as math_dialect
from passopt.dialects.affine.bounds import _drop_beaten, _simplify_divisions
from passopt.ir import affine
from passopt.ir.affine_flat import simplify_map
from passopt.ir.affine_maps import AffineMap
from passopt.rewrite.folding import kernel_of
from passopt.support.float_arithmetic import is_nan
from passopt.support.floats import FORMATS

DIMENSIONS = [affine.dimension(0), affine.dimension(1)]
SYMBOLS = [affine.symbol(0), affine.symbol(1)]
ONE_LESS = affine.AffineConstant(-1)


def expression(rng, depth):
    """Not simplified in any way. Its divisors are positive if its symbols are."""
    if depth == 0:
        return rng.choice([*DIMENSIONS, *SYMBOLS, affine.AffineConstant(rng.randint(-9, 9))])
    operator = rng.choice(["+", "+", "*", "*", "mod", "floordiv", "ceildiv"])
    lhs = expression(rng, rng.randrange(depth))
    if operator == "+":
        return affine.AffineBinary("+", lhs, expression(rng, depth - 1))
    numbers = [1, 2, 3, 4, 8] + [-1, -1, -4] * (operator == "*")
    by = rng.choice([*SYMBOLS, *map(affine.AffineConstant, numbers)])
    if rng.random() < 0.2:  # the shape that a remainder is recognised in
        rounded = affine.AffineBinary("*", affine.AffineBinary("floordiv", lhs, SYMBOLS[0]), by)
        return affine.AffineBinary(
            "+", lhs, affine.AffineBinary(rng.choice("+*"), rounded, ONE_LESS)
        )
    return affine.AffineBinary(operator, lhs, by)


def rebuilt(expr):
    if not isinstance(expr, affine.AffineBinary):
        return expr
    return affine.combine(expr.operator, rebuilt(expr.lhs), rebuilt(expr.rhs))


def values(applied, point):
    return [applied.value_of(result, point) for result in applied.results]


def test_simplified_maps_keep_their_values():
    rng = random.Random(1)
    for _ in range(1500):
        before = AffineMap(2, 2, tuple(expression(rng, rng.randint(1, 5)) for _ in range(2)))
        starts = [rng.choice([0, 0, -8, 3]) for _ in DIMENSIONS]
        loops = [range(at, at + rng.choice([2, 4, 17]), rng.choice([1, 1, 4])) for at in starts]
        ranges = [(each[0], each[-1], math.gcd(each.start, each.step), each.stop) for each in loops]
        ranges = (*ranges, *[(None, None, 1, None)] * 2)
        built = before.with_results(map(rebuilt, before.results))
        forms = [built, simplify_map(built), _simplify_divisions(built, ranges)]
        for _ in range(4):
            point = [*map(rng.choice, loops), rng.randint(1, 7), rng.randint(1, 7)]
            expected = values(before, point)
            assert [values(form, point) for form in forms] == [expected] * 3, (before, point)
            for choose in (min, max):
                pruned = _drop_beaten(built, ranges, choose is max)
                assert choose(values(pruned, point)) == choose(expected), (before, point)


def lowered(types, result, body, pipeline):
    """The one op in a function of %a and %b, and that function after the pipeline."""
    arguments = ", ".join(f"%{name}: {type_}" for name, type_ in zip("abc", types, strict=False))
    text = f"func.func @f({arguments}) -> {result} {{ %r = {body}\n return %r : {result} }}"
    original, module = api.parse(text), api.parse(text)
    api.run_pipeline(module, pipeline)
    return original.walk()[2], module.walk()[1].body.entry


def run(block, arguments):
    known = dict(zip(block.arguments, arguments, strict=True))
    for op in block:
        inputs = [known[operand] for operand in op.operands]
        if op.next is None:
            return inputs[0]
        if isinstance(op, arith.Select):
            known[op.result] = inputs[1] if inputs[0] else inputs[2]
        else:
            known[op.result] = kernel_of(op)(*inputs) if inputs else op.value.value


def test_lowered_maps_keep_their_values():
    rng = random.Random(2)
    for _ in range(60):
        applied = AffineMap(2, 2, (expression(rng, 4),))
        body = f"affine.apply {applied}(%a, %b)[%c, %c]"
        _, block = lowered(["index"] * 3, "index", body, "lower-affine")
        for _ in range(10):
            a, b, c = rng.randint(-40, 40), rng.randint(-40, 40), rng.randint(1, 7)
            assert [run(block, [a, b, c])] == values(applied, [a, b, c, c]), applied


def test_a_long_chain_of_maps_stays_small():
    step = "affine_map<()[s0] -> (s0 floordiv 3 + (s0 * 5) mod 7)>"
    chain = "\n".join(f"%{n + 1} = affine.apply {step}()[%{n}]" for n in range(200))
    module = api.parse(f"func.func @f(%0: index) -> index {{ {chain}\n return %200 : index }}")
    api.run_pipeline(module, "canonicalize")
    assert len(str(api.parse(str(module)))) < 100_000


@pytest.mark.parametrize(
    "name", ["ceildivsi", "ceildivui", "floordivsi", "maxsi", "maxui", "minsi", "minui"]
)
def test_integer_expansions(name):
    op, block = lowered(["i4"] * 2, "i4", f"arith.{name} %a, %b : i4", "arith-expand")
    assert not block.ops(type(op))
    for a, b in itertools.product(range(-8, 8), repeat=2):
        if b != 0 and (a, b) != (-8, -1):
            assert run(block, [a, b]) == kernel_of(op)(a, b)


def same_float(format, a, b):
    return a == b or (is_nan(format, a) and is_nan(format, b))


@pytest.mark.parametrize("name", ["maximumf", "minimumf", "maxnumf", "minnumf"])
def test_float_extrema(name):
    op, block = lowered(["f32"] * 2, "f32", f"arith.{name} %a, %b : f32", "arith-expand")
    single = FORMATS["f32"]
    for pair in itertools.product([0.0, -0.0, 1.0, -2.0, math.inf, math.nan], repeat=2):
        if "num" not in name or any(pair):  # of two zeros, those may give either
            bits = [single.from_float(each) for each in pair]
            assert same_float(single, run(block, bits), kernel_of(op)(*bits)), pair


@pytest.mark.parametrize(
    ("source", "target"),
    [
        *[("bf16", "f32"), ("f8E8M0FNU", "f32"), ("f4E2M1FN", "f16"), ("f4E2M1FN", "f64")],
        *[("f32", "bf16"), ("f16", "f4E2M1FN"), ("f64", "f4E2M1FN"), ("f8E5M2", "f4E2M1FN")],
    ],
)
def test_small_float_conversions(source, target):
    start, end, rng = FORMATS[source], FORMATS[target], random.Random(3)
    body = f"arith.{'extf' if start.width < end.width else 'truncf'} %a : {source} to {target}"
    options = "include-bf16=true include-f8e8m0=true include-f4e2m1=true"
    op, block = lowered([source], target, body, f"arith-expand{{{options}}}")
    assert len(block.ops()) > 4
    samples = [start.from_float(n / 16) for n in range(-120, 120) if n > 0 or not start.is_scale]
    for bits in [0, *samples, *(rng.getrandbits(start.width) for _ in range(200))]:
        if not (is_nan(start, bits) and target == "f4E2M1FN"):
            assert same_float(end, run(block, [bits]), kernel_of(op)(bits)), hex(bits)


@pytest.mark.parametrize("type_", ["f8E4M3FN", "bf16", "f32", "f64", "f128"])
def test_every_float_op_of_math_has_a_kernel_that_never_raises(type_):
    format = FORMATS[type_]
    numbers = [format.from_float(x) for x in (0.0, -0.0, -2.5, 1e300, -math.inf, math.nan)]
    value = api.Block([api.FloatType(type_)]).arguments[0]
    families = arith.FloatUnary, arith.FloatBinary, math_dialect.Classification
    kinds = [kind for family in families for kind in family.__subclasses__()]
    for kind in [*kinds, math_dialect.Fma, math_dialect.ClampF]:
        if kind.full_name.startswith("math."):
            op = kind(*[value] * len(kind.describe().operands))
            for inputs in itertools.product(numbers, repeat=len(op.operands)):
                assert -1 <= kernel_of(op)(*inputs) < 1 << format.width


@pytest.mark.parametrize(
    ("body", "inputs", "expected"),
    [
        ("fma %a, %b, %c", [1 + 2**-30, 1 - 2**-30, -1.0], -(2**-60)),
        ("clampf %a to [%b, %c]", [9.0, -1.0, 2.0], 2.0),
        ("rsqrt %a", [4.0], 0.5),
        ("cbrt %a", [-8.0], -2.0),
        ("round %a", [-2.5], -3.0),
    ],
)
def test_math_kernels(body, inputs, expected):
    double = FORMATS["f64"]
    op, _ = lowered(["f64"] * 3, "f64", f"math.{body} : f64", "cse")
    assert double.to_float(kernel_of(op)(*map(double.from_float, inputs))) == expected
