"""Integers modulo n: a dialect with a type, an attribute, a loop, rewrites and a lowering.

passopt --load-dialect-plugin=examples/ring.py --optimize --lower-ring --run=main examples/ring.mlir
"""

from collections.abc import Sequence

from passopt import api
from passopt.dialects import arith, scf


class Elem(api.DialectType, name="ring.elem"):
    """`!ring.elem<17>`"""

    modulus: int

    def initialize(self) -> None:
        if not 2 <= self.modulus < 2**31:  # so that a product fits an i64
            raise api.Malformed("a modulus is at least 2, and below 2^31")


class Residue(api.DialectAttribute, name="ring.residue"):
    """`#ring.residue<3>`, which an op's format writes as `<3>`."""

    number: int


def modulus(value: api.Value) -> int:
    assert isinstance(value.type, Elem)
    return value.type.modulus


T = api.SameType(Elem)


class Constant(api.Op, name="ring.constant", traits=[api.Pure, api.ConstantLike]):
    """A known element."""

    value: Residue = api.prop(api.dialect_attribute(Residue))
    result: api.TypedOutput = api.typed_output(Elem)
    syntax = "$value attr-dict `:` type($result)"

    @api.verifier()
    def _is_reduced(self) -> None:
        if not 0 <= self.value.number < modulus(self.result):
            raise self.error("needs a residue below the modulus")


class Neg(api.Op, name="ring.neg", traits=[api.Pure]):
    """The additive inverse."""

    x: api.Value = api.operand(T)
    result: api.Value = api.output(T)
    syntax = "$x attr-dict `:` type($x)"


class Mul(api.Op, name="ring.mul", traits=[api.Pure, api.Commutative]):
    """The product."""

    lhs: api.Value = api.operand(T)
    rhs: api.Value = api.operand(T)
    result: api.Value = api.output(T)
    syntax = "$lhs `,` $rhs attr-dict `:` type($lhs)"

    def fold(self, known: api.Constants) -> api.Folded:
        lhs, rhs = known.get(self.lhs), known.get(self.rhs)
        if isinstance(lhs, Residue) and isinstance(rhs, Residue):
            return Residue(lhs.number * rhs.number % modulus(self.result))
        return None


class ToInt(api.Op, name="ring.to_int", traits=[api.Pure]):
    """The residue, as an integer."""

    x: api.Value = api.operand(Elem)
    result: api.Value = api.output(api.i64)
    syntax = "$x attr-dict `:` type($x)"


class Yield(
    api.Op, name="ring.yield", traits=[api.Pure, api.ReturnLike, api.HasParent("ring.repeat")]
):
    """Gives the loop its next value."""

    x: api.Value = api.operand(Elem)
    syntax = "$x attr-dict `:` type($x)"


class Repeat(api.Op, name="ring.repeat", traits=[api.RecursiveMemoryEffects]):
    """Passes a value through its body a number of times."""

    times: int = api.prop(api.I64Prop)
    start: api.Value = api.operand(T)
    result: api.Value = api.output(T)
    body: api.Region = api.region(min_blocks=1, max_blocks=1)
    syntax = "$times `from` $start `:` type($start) $body attr-dict"

    @api.verifier(after_regions=True)
    def _carries_one_value(self) -> None:
        block, end = self.body.entry, self.body.entry.terminator
        yielded = (end.x.type,) if isinstance(end, Yield) else ()
        if not block.argument_types == yielded == (self.start.type,):
            raise self.error("needs a body that takes and yields its type")


RULES = api.Rules(
    "ring",
    """
    NegOfNeg:   neg(neg(x))          =>  x
    MulOfNegs:  mul(neg(x), neg(y))  =>  mul(x, y)
    """,
)


@api.pattern(Repeat)
def inline_one_round(op: Repeat, rw: api.Rewriter) -> None:
    if op.times == 1:
        rw.replace_with_region(op, op.body, [op.start])


def make_constant(value: api.Attribute, type_: api.Type) -> Constant | None:
    return Constant(value, type_) if isinstance(value, Residue) else None


TYPES = api.TypeConverter()


@TYPES.rule(Elem)
def as_integer(type_: Elem) -> api.Type:
    return api.i64


@api.pattern(Constant, Neg, Mul, ToInt, Yield)
def lower_simple(op: api.Op, rw: api.ConversionRewriter) -> None:
    match op:
        case Constant(value):
            rw.replace(op, rw.constant(value.number, api.i64))
        case Neg(x):
            n = rw.constant(modulus(x), api.i64)
            rw.replace(op, arith.RemUI(rw.value(arith.SubI(n, rw[x])), n))
        case Mul(x, y):
            n = rw.constant(modulus(x), api.i64)
            rw.replace(op, arith.RemUI(rw.value(arith.MulI(rw[x], rw[y])), n))
        case ToInt(x):
            rw.replace(op, rw[x])
        case Yield(x):
            rw.replace(op, scf.Yield([rw[x]]))


@api.pattern(Repeat)
def lower_repeat(op: Repeat, rw: api.ConversionRewriter) -> None:
    zero, times, one = (rw.constant(n, api.index) for n in (0, op.times, 1))
    loop = rw.insert(scf.For(zero, times, one, [rw[op.start]]))
    body = loop.body.entry
    rw.at_end(body).inline_block(op.body.entry, body.arguments[1:])
    rw.replace(op, loop)


class LowerRing(api.Pass[api.Operation], name="lower-ring"):
    """Lower ring to arith and scf."""

    def run(self, op: api.Operation, analyses: api.Analyses) -> api.Preserved:
        target = api.Target().illegal("ring").legal_if(TYPES.is_legal)
        api.convert(op, target, api.PatternSet([lower_simple, lower_repeat, api.retype]), TYPES)
        return api.Preserved.NONE


@api.semantics(Constant, Neg, Mul, ToInt)
def run_simple(op: api.Op, t: api.Translator) -> api.Step:
    """With these, --run and --verify-semantics work before the lowering too."""
    match op:
        case Constant(value):
            return t.apply(op, lambda: value.number)
        case Neg(x):
            return t.apply(op, lambda a: -a % modulus(x))
        case Mul(x, _):
            return t.apply(op, lambda a, b: a * b % modulus(x))
    return t.apply(op, lambda a: a)


@api.semantics(Repeat)
def run_repeat(op: Repeat, t: api.Translator) -> api.Step:
    body, start, result = t.region(op.body), t.slot(op.start), t.slot(op.result)

    def step(registers: list[object]) -> None:
        carried: Sequence[object] = [registers[start]]
        for _ in range(op.times):
            carried = body(registers, carried)
        registers[result] = carried[0]

    return step


PLUGIN = api.Plugin(
    api.Dialect("ring", Elem, Residue, Constant, Neg, Mul, ToInt, Yield, Repeat),
    api.Rewrites("ring", RULES, inline_one_round, constants=make_constant),
    LowerRing,
    run_simple,
    run_repeat,
    api_version=1,
)
