"""The folds and canonicalisation patterns, under mlir-opt's names.

Identities that hold for exact numbers but not for floats need the fast-math flag that allows
them; mlir-opt applies them always. It also takes `log(exp(z))` for `z`, which is off by a multiple
of 2 pi i once the imaginary part passes pi, so that fold is left out.
"""

from passopt.dialects import arith, complex
from passopt.dialects.arith import FastMath
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import ArrayAttr, FloatAttr
from passopt.ir.constants import Constants, Folded
from passopt.ir.core import Operation
from passopt.ir.types import ComplexType
from passopt.rewrite.folding import make_constant as make_scalar_constant
from passopt.rewrite.patterns import Rewrites, fold, pattern
from passopt.rewrite.rewriter import Rewriter
from passopt.rewrite.rules import Rules

RULES = Rules(
    "complex",
    """
    create(re(z), im(z))     => z
    re(create(x, _))         => x
    im(create(_, y))         => y
    neg(neg(z))              => z
    conj(conj(z))            => z
    add[f](sub[g](a, b), b)  => a  if FastMath.reassoc in f & g
    add[f](b, sub[g](a, b))  => a  if FastMath.reassoc in f & g
    sub[f](add[g](a, b), b)  => a  if FastMath.reassoc in f & g
    exp[f](log[g](z))        => z  if FastMath.afn in f & g
    bitcast(x)               => x  if type(x) is type(root)

    FoldComponentNeg: re(neg(create(x, _))) => arith.negf(x)
    FoldComponentNeg: im(neg(create(_, y))) => arith.negf(y)
    """,
)


def _parts(constant: Attribute | None) -> list[FloatAttr]:
    elements = constant.elements if isinstance(constant, ArrayAttr) else ()
    return [part for part in elements if isinstance(part, FloatAttr)]


@fold(complex.Re, complex.Im)
def part_of_constant(op: complex.RealValued, known: Constants) -> Folded:
    parts = _parts(known[op.input])
    return parts[isinstance(op, complex.Im)] if len(parts) == 2 else None


@fold(complex.Add, complex.Sub)
def add_zero(op: complex.Binary, known: Constants) -> Folded:
    """Only adding -0.0, or subtracting +0.0, keeps the sign of a zero."""
    parts = _parts(known[op.rhs])
    signs = {part.format.is_negative(part.bits) for part in parts}
    keeps_signs = FastMath.nsz in op.fastmath or signs == {isinstance(op, complex.Add)}
    return op.lhs if keeps_signs and [part.value for part in parts] == [0, 0] else None


@fold(complex.Mul, complex.Div)
def scale_by_one(op: complex.Binary, known: Constants) -> Folded:
    """Each part meets the zero too, which makes NaN of an infinity and can flip a zero's sign."""
    is_allowed = (FastMath.nnan | FastMath.nsz) in op.fastmath
    return (
        op.lhs if is_allowed and [part.value for part in _parts(known[op.rhs])] == [1, 0] else None
    )


@pattern(complex.Bitcast)
def merge_complex_bitcast(op: complex.Bitcast, rw: Rewriter) -> None:
    first = op.input.defining_op
    if isinstance(first, (complex.Bitcast, arith.Bitcast)):
        _bitcast_directly(op, first, rw)


@pattern(arith.Bitcast)
def merge_arith_bitcast(op: arith.Bitcast, rw: Rewriter) -> None:
    first = op.operands[0].defining_op
    if isinstance(first, complex.Bitcast):
        _bitcast_directly(op, first, rw)


def _bitcast_directly(op: Operation, first: Operation, rw: Rewriter) -> None:
    """No one op casts between two different complex types."""
    source, target = first.operands[0], op.results[0].type
    complexes = sum(isinstance(type_, ComplexType) for type_ in (source.type, target))
    if source.type is target:
        rw.replace(op, source)
    elif complexes < 2:
        rw.replace(op, (complex.Bitcast if complexes else arith.Bitcast)(source, target))


def make_constant(value: Attribute, type_: Type) -> Operation | None:
    if isinstance(value, ArrayAttr) and isinstance(type_, ComplexType):
        types = [getattr(part, "type", None) for part in value.elements]
        return complex.Constant(value, type_) if types == [type_.element_type] * 2 else None
    return make_scalar_constant("arith", value, type_)


REWRITES = Rewrites(
    "complex",
    RULES,
    part_of_constant,
    add_zero,
    scale_by_one,
    merge_complex_bitcast,
    merge_arith_bitcast,
    constants=make_constant,
)
