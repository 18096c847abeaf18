"""Every arith rule, fold and kernel, on all 4-bit inputs and on poison."""

import itertools
import math
import random
import struct
from fractions import Fraction

import pytest

from passopt import api
from passopt.dialects import arith
from passopt.dialects.arith.patterns import REWRITES
from passopt.ir.constants import REAL_CONSTANTS
from passopt.rewrite import terms
from passopt.rewrite.folding import kernel_of
from passopt.support import float_arithmetic
from passopt.support.floats import FORMATS

POISON, UNDEFINED = "poison", "undefined"
I4 = range(-8, 8)
CANONICAL = api.PatternSet(canonical=True)


def run(function, arguments):
    values = dict(zip(function.body.entry.arguments, arguments, strict=True))
    for op in function.body.entry:
        inputs = [values[operand] for operand in op.operands]
        if op.next is None:
            return inputs
        outputs = step(op, inputs)
        if outputs == UNDEFINED:
            return UNDEFINED
        outputs = outputs if isinstance(outputs, tuple) else [outputs] * len(op.results)
        values.update(zip(op.results, outputs, strict=True))


def step(op, inputs):
    if isinstance(op, arith.Constant):
        return op.value.bits if isinstance(op.value, api.FloatAttr) else op.value.value
    if isinstance(op, arith.Select) and inputs[0] != POISON:
        return inputs[1] if inputs[0] else inputs[2]
    if isinstance(op, arith.Division) and inputs[1] in (POISON, 0):
        return UNDEFINED
    if POISON in inputs or not inputs:
        return POISON
    try:
        return kernel_of(op)(*inputs)
    except api.Poison:
        return POISON
    except api.Undefined:
        return UNDEFINED


def samples(type_, rng, most):
    """All values of a type if there are few, and else its edges and some others."""
    if type_.width <= 4 or 2**type_.width <= most:
        numbers = range(2**type_.width)
    elif isinstance(type_, api.FloatType):
        edges = [
            0.0,
            -0.0,
            1.0,
            -1.0,
            2.5,
            -3.5,
            7.0,
            8.0,
            -8.0,
            300.0,
            math.inf,
            -math.inf,
            math.nan,
        ]
        return [type_.format.from_float(each) for each in edges]
    else:
        top = 2 ** (type_.width - 1)
        numbers = [0, 1, -1, 4, top, top - 1, *(rng.randrange(2 * top) for _ in range(5))]
    is_float = isinstance(type_, api.FloatType)
    return [each if is_float else api.IntegerAttr(each, type_).value for each in numbers]


def assert_refined(function, rng):
    module = api.parse("")
    module.body.append(after := api.clone(function))
    api.apply_greedily(module, CANONICAL)
    api.verify(module)
    if api.equivalent(function, after):
        return
    types = function.function_type.inputs
    domains = [[*samples(each, rng, 256 if len(types) == 1 else 0), POISON] for each in types]
    for arguments in itertools.product(*domains):
        want, got = run(function, arguments), run(after, arguments)
        if want == UNDEFINED:
            continue
        assert got != UNDEFINED, f"{arguments}\n{function}\n{after}"
        for type_, a, b in zip(function.function_type.results, want, got, strict=True):
            both_nan = isinstance(type_, api.FloatType) and POISON not in (a, b)
            both_nan = both_nan and all(float_arithmetic.is_nan(type_.format, n) for n in (a, b))
            assert a in (POISON, b) or both_nan, f"{arguments}: {a} != {b}\n{function}\n{after}"


TYPES = [api.parse_type(name) for name in ["i1", "i4", "i8", "index", "f8E5M2", "f16", "f32"]]


def instances(term, type_, bound, rng):
    """Each way to write a term as (tree, names bound). A tree is a slot, a constant or an op."""
    term = term.term if isinstance(term, terms.Captured) else term
    if isinstance(term, terms.Number):
        is_float = isinstance(type_, api.FloatType)
        if is_float == isinstance(term.number, float):
            make = api.FloatAttr.of if is_float else api.IntegerAttr
            yield make(term.number, type_), bound
    elif isinstance(term, terms.Produced):
        yield from op_instances(term, type_, bound, rng)
    elif isinstance(term, terms.Name) and term.constant:
        make = api.FloatAttr if isinstance(type_, api.FloatType) else api.IntegerAttr
        yield from ((make(number, type_), bound) for number in samples(type_, rng, 0))
    else:
        slot = term.slot if isinstance(term, terms.Name) else -1 - len(bound)
        if bound.get(slot, type_) is type_:
            yield slot, bound | {slot: type_}


def op_instances(term, type_, bound, rng):
    kind, definition = term.definition.op_class, term.definition
    if not definition.results[0].constraint.accepts(type_):
        return
    sources = [type_]
    if issubclass(kind, arith.Cast):
        accepted = filter(definition.operands[0].constraint.accepts, TYPES)
        sources = [each for each in accepted if kind.can_cast(each, type_)]
    elif kind is arith.CmpI:
        sources = TYPES[:3]
    for source in sources:
        types = [api.i1, source, source] if kind is arith.Select else [source] * len(term.operands)
        rows = [((), bound)]
        for operand, each in zip(term.operands, types, strict=True):
            rows = [
                ((*r, t), b) for r, names in rows for t, b in instances(operand, each, names, rng)
            ]
        for (operands, names), settings in itertools.product(rows, settings_of(kind)):
            yield (
                (
                    kind,
                    settings | ({"result": type_} if issubclass(kind, arith.Cast) else {}),
                    operands,
                ),
                names,
            )


def settings_of(kind):
    if "flags" in kind.declarations:
        return [{"flags": arith.Overflow(number)} for number in range(4)]
    if "exact" in kind.declarations:
        return [{"exact": False}, {"exact": True}]
    return [{"predicate": each} for each in arith.IntegerPredicate] if kind is arith.CmpI else [{}]


def function_of(tree, bound, type_):
    function = api.parse(f"func.func private @f() -> {type_}").body.first
    function.function_type = api.FunctionType(list(bound.values()), [type_])
    arguments = dict(zip(bound, function.add_entry_block().arguments, strict=True))
    rw = api.Rewriter().at_end(function.body.entry)

    def build(node):
        if isinstance(node, tuple):
            kind, settings, operands = node
            names = [field.field for field in kind.describe().operands]
            return rw.value(kind(**dict(zip(names, map(build, operands), strict=True)), **settings))
        return arguments[node] if isinstance(node, int) else rw.value(arith.Constant(node))

    rw.insert(api.create("func.return", [build(tree)]))
    return function


def promises(tree):
    return {op[1].get("flags") for op in (tree, *tree[2]) if isinstance(op, tuple)}


RULES = [each for each in REWRITES.table.all() if getattr(each, "matcher", None)]
# These hold only under fast-math flags, which allow a different result.
INEXACT = {arith.MulF, arith.ExtF}


@pytest.mark.parametrize(
    "rule", RULES, ids=lambda rule: getattr(rule, "name", rule.roots[0].__name__)
)
def test_a_rule_only_refines(rule):
    rng, matched = random.Random(0), 0
    for type_ in TYPES:
        found = list(instances(rule.matcher.root, type_, {}, rng))
        if len(found) > 1500:  # ops that differ in their flags keep only those that they share
            found = [row for row in found if len(promises(row[0])) == 1]
        for tree, bound in found if type_.width <= 4 else rng.sample(found, min(len(found), 40)):
            function = function_of(tree, bound, type_)
            if rule.matcher.match(function.body.entry.last.prev, REAL_CONSTANTS):
                matched += 1
                assert_refined(function, rng)
    assert matched or (rule.roots[0] in INEXACT and rule.matcher.guard)


PREDICATES = [each.name for each in arith.IntegerPredicate]
FLAGS = ["", "overflow<nsw>", "overflow<nuw>"]
# What is written as functions and not as rules. %k is each constant in turn.
BODIES = [
    *(f"%r = arith.cmpi {p}, %k, %x : i4 => %r : i1" for p in PREDICATES),
    *(
        f"%c = arith.cmpi {p}, %x, %k : i4; %r = arith.select %c, {order} : i4 => %r : i4"
        for p in ("eq", "ne")
        for order in ("%x, %k", "%k, %x")
    ),
    *(
        f"%a, %b = arith.{name}_extended %x, %k : {types} => {returned}"
        for name, types in (("addui", "i4, i1"), ("mulsi", "i4"), ("mului", "i4"))
        for returned in ("%a : i4", f"%a, %b : i4, {types[-2:]}")
    ),
    *(
        f"%a = arith.{inner} to {middle}; %r = arith.trunci %a {flag} : {middle} to i2 => %r : i2"
        for flag in FLAGS
        for inner, middle in (
            *((f"trunci %x {each} : i4", "i3") for each in FLAGS),
            *((f"{name} %x : i4", "i8") for name in ("extsi", "extui")),
        )
    ),
    *(
        f"%a = arith.{name} %x : i4 to i6; %r = arith.{name} %a : i6 to i8 => %r : i8"
        for name in ("extsi", "extui")
    ),
    "%p = ub.poison : i4; %c = arith.trunci %x : i4 to i1; "
    "%r = arith.select %c, %p, %k : i4 => %r : i4",
]


def parse_body(body, constant, signature="%x: i4"):
    ops, _, returned = body.replace("; ", "\n").partition(" => ")
    text = f"func.func @f({signature}) -> ({returned.partition(' : ')[2]}) {{\n"
    return api.parse(
        f"{text}%k = arith.constant {constant}\n{ops}\nreturn {returned}\n}}"
    ).body.first


@pytest.mark.parametrize("body", BODIES)
def test_a_written_fold_only_refines(body):
    for constant in I4 if "%k" in body else [0]:
        assert_refined(parse_body(body, f"{constant} : i4"), random.Random(0))


@pytest.mark.parametrize("conversion", ["sitofp", "uitofp"])
@pytest.mark.parametrize(("source", "target"), [("i4", "f16"), ("i8", "f8E5M2")])
def test_comparing_as_integers_only_refines(conversion, source, target):
    rng, type_ = random.Random(0), api.parse_type(target)
    for predicate, bits in itertools.product(arith.FloatPredicate, samples(type_, rng, 0)):
        body = f"%f = arith.{conversion} %x : {source} to {target}; "
        body += f"%r = arith.cmpf {predicate.name}, %f, %k : {target} => %r : i1"
        assert_refined(parse_body(body, api.FloatAttr(bits, type_), f"%x: {source}"), rng)


def quotient(rounding):
    return lambda a, b: rounding(Fraction(a, b))


# The exact result, and whether the operands are read as unsigned.
MEANINGS = {
    "addi": (lambda a, b: a + b, False),
    "subi": (lambda a, b: a - b, False),
    "muli": (lambda a, b: a * b, False),
    **{f"div{s}i": (quotient(math.trunc), s == "u") for s in "su"},
    **{f"ceildiv{s}i": (quotient(math.ceil), s == "u") for s in "su"},
    "floordivsi": (quotient(math.floor), False),
    **{f"rem{s}i": (lambda a, b: a - b * math.trunc(Fraction(a, b)), s == "u") for s in "su"},
    **{f"{f.__name__}{s}i": (f, s == "u") for s in "su" for f in (min, max)},
    "shli": (lambda a, b: a * 2 ** (b % 16), False),
    **{f"shr{s}i": (lambda a, b: a // 2 ** (b % 16), s == "u") for s in "su"},
}


@pytest.mark.parametrize("name", MEANINGS)
def test_an_integer_kernel_is_its_definition(name):
    meaning, unsigned = MEANINGS[name]
    for flag in FLAGS if name in ("addi", "subi", "muli", "shli") else [""]:
        function = parse_body(
            f"%r = arith.{name} %x, %y {flag} : i4 => %r : i4", 0, "%x: i4, %y: i4"
        )
        is_unsigned = unsigned or "nuw" in flag
        for a, b in itertools.product(I4, I4):
            if b == 0 and ("div" in name or "rem" in name):
                assert run(function, (a, b)) == UNDEFINED
                continue
            exact = meaning(a % 16, b % 16) if is_unsigned else meaning(a, b)
            fits = exact in (range(16) if is_unsigned else I4)
            is_poison = (flag and not fits) or (name[:2] == "sh" and b % 16 >= 4)
            want = [POISON if is_poison else (exact + 8) % 16 - 8]
            assert run(function, (a, b)) == (UNDEFINED if "div" in name and not fits else want)


@pytest.mark.parametrize("name", ["f8E5M2", "f8E4M3FN", "bf16", "f32", "f64", "f80", "f128"])
def test_float_arithmetic_rounds_the_exact_result(name):
    format, rng = FORMATS[name], random.Random(name)

    def value(bits):
        significand, exponent = float_arithmetic.exact(format, bits)
        return significand * Fraction(2) ** exponent

    for _ in range(300):
        a, b = (format.round(rng.random() < 0.5, rng.getrandbits(120), 7**42) for _ in range(2))
        if not (format.is_finite(a) and format.is_finite(b) and value(a) and value(b)):
            continue
        x, y = value(a), value(b)
        rest = x - y * math.trunc(x / y)
        names = ("add", "subtract", "multiply", "divide", "remainder")
        for operation, exact in zip(names, (x + y, x - y, x * y, x / y, rest), strict=True):
            if exact:
                want = format.round(exact < 0, abs(exact.numerator), exact.denominator)
                assert getattr(float_arithmetic, operation)(format, a, b) == want


def test_narrowing_a_float_follows_the_rounding_mode():
    (third,) = struct.unpack("<Q", struct.pack("<d", -1 / 3))
    results = [float_arithmetic.convert(FORMATS["f64"], FORMATS["f32"], m, third) for m in range(5)]
    assert results == [0xBEAAAAAB, 0xBEAAAAAB, 0xBEAAAAAA, 0xBEAAAAAA, 0xBEAAAAAB]
