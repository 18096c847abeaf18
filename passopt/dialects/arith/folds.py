"""Folds, apart from those of constants, which the kernels give."""

from passopt.dialects import arith
from passopt.dialects.arith import FastMath, IntegerPredicate
from passopt.dialects.arith.kernels import float_format, outcomes, scalar_type
from passopt.ir.attributes import FloatAttr
from passopt.ir.constants import Constants, Folded, constant_value, from_numbers, splat
from passopt.ir.core import Value
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.shaped import element_type_of
from passopt.ir.types import ScalarType, i1
from passopt.rewrite.evaluation import is_poison
from passopt.rewrite.patterns import fold, in_place_fold
from passopt.rewrite.rules import Rules
from passopt.support import arithmetic
from passopt.support.float_arithmetic import is_nan

IDENTITIES = Rules(
    "arith",
    """
    addi(x, #0)               => x
    addi(subi(x, y), y)       => x
    addi(y, subi(x, y))       => x
    subi(x, x)                => #0
    subi(x, #0)               => x
    subi(addi(x, y), y)       => x
    subi(addi(x, y), x)       => y
    subi(x, subi(x, y))       => y
    muli(_, y@#0)             => y
    muli(x, #1)               => x
    divui(x, #1)              => x
    divui(muli[f](x, y), y)   => x   if arith.Overflow.nuw in f
    divui(muli[f](x, y), x)   => y   if arith.Overflow.nuw in f
    divsi(x, #1)              => x
    divsi(muli[f](x, y), y)   => x   if arith.Overflow.nsw in f
    divsi(muli[f](x, y), x)   => y   if arith.Overflow.nsw in f
    ceildivui(x, #1)          => x
    ceildivsi(x, #1)          => x
    floordivsi(x, #1)         => x
    remui(_, #1)              => #0
    remsi(_, #1)              => #0
    shli(x, #0)               => x
    shrui(x, #0)              => x
    shrsi(x, #0)              => x

    andi(_, y@#0)             => y
    andi(x, #-1)              => x
    andi(x, xori(x, #-1))     => #0
    andi(xori(x, #-1), x)     => #0
    andi(x, y@andi(x, _))     => y
    andi(x, y@andi(_, x))     => y
    andi(y@andi(x, _), x)     => y
    andi(y@andi(_, x), x)     => y
    andi(x, x)                => x
    ori(x, #0)                => x
    ori(_, #-1)               => #-1
    ori(x, xori(x, #-1))      => #-1
    ori(xori(x, #-1), x)      => #-1
    ori(x, x)                 => x
    xori(x, #0)               => x
    xori(x, x)                => #0
    xori(xori(x, y), y)       => x
    xori(xori(y, x), y)       => x
    xori(y, xori(x, y))       => x
    xori(y, xori(y, x))       => x

    maxsi(x, x)               => x
    maxsi(_, y@#c)            => y   if c == 2 ** (width(root) - 1) - 1
    maxsi(x, #c)              => x   if c == -(2 ** (width(root) - 1))
    minsi(x, x)               => x
    minsi(_, y@#c)            => y   if c == -(2 ** (width(root) - 1))
    minsi(x, #c)              => x   if c == 2 ** (width(root) - 1) - 1
    maxui(x, x)               => x
    maxui(_, y@#-1)           => y
    maxui(x, #0)              => x
    minui(x, x)               => x
    minui(_, y@#0)            => y
    minui(x, #-1)             => x

    negf(negf(x))             => x
    addf(x, #-0.0)            => x
    subf(x, #0.0)             => x
    mulf(x, #1.0)             => x
    mulf[f](_, y@#c)          => y   if c.value == 0 and FastMath.nnan | FastMath.nsz in f
    divf(x, #1.0)             => x
    maximumf(x, x)            => x
    maximumf(x, #-inf)        => x
    minimumf(x, x)            => x
    minimumf(x, #+inf)         => x
    maxnumf(x, x)             => x
    maxnumf(x, #c)            => x   if is_nan(c.format, c.bits)
    minnumf(x, x)             => x
    minnumf(x, #c)            => x   if is_nan(c.format, c.bits)

    trunci(extui(x))          => x   if type(x) is type(root)
    trunci(extsi(x))          => x   if type(x) is type(root)
    truncf(y@extf(x))         => x   if type(x) is type(root) and _holds_all_of(y, x)
    extf[f](truncf[g](x))     => x   if type(x) is type(root) and _both_contract(f, g)

    cmpi[p](x, x)             => #(outcomes(p) & arithmetic.EQUAL != 0)
    cmpi[p](extsi(x), #0)     => x   if p.name == "ne" and width(x) == 1
    cmpi[p](extui(x), #0)     => x   if p.name == "ne" and width(x) == 1
    cmpi[p](x, #0)            => x   if p.name == "ne" and width(x) == 1
    cmpi[p](x, #1)            => x   if p.name == "eq" and width(x) == 1
    """,
)


def _both_contract(first: FastMath | None, second: FastMath | None) -> bool:
    return first is not None and second is not None and FastMath.contract in first & second


def _holds_all_of(wide: Value, narrow: Value) -> bool:
    outer, inner = float_format(wide), float_format(narrow)
    has_range = outer.min_exponent <= inner.min_exponent
    return has_range and outer.precision >= inner.precision and outer.specials <= inner.specials


@fold(arith.AddUIExtended, arith.MulExtended)
def fold_extended(op: arith.AddUIExtended | arith.MulExtended, known: Constants) -> Folded:
    zero, rhs = splat(0, op.results[1].type), known.integer(op.rhs)
    if zero is None:
        return None
    if rhs == 0:
        return (op.lhs if isinstance(op, arith.AddUIExtended) else zero), zero
    is_one = rhs == 1 or (rhs == -1 and scalar_type(op.lhs) is i1)
    return (op.lhs, zero) if is_one and isinstance(op, arith.MulUIExtended) else None


@fold(arith.CmpF)
def fold_comparison_with_nan(op: arith.CmpF, known: Constants) -> Folded:
    for operand in op.operands:
        constant = known[operand]
        if isinstance(constant, FloatAttr) and is_nan(constant.format, constant.bits):
            return splat(outcomes(op.predicate) & arithmetic.UNORDERED != 0, i1)
    return None


@fold(arith.Select)
def fold_select(op: arith.Select, known: Constants) -> Folded:
    condition, first, second = op.operands
    choice = known.integer(condition)
    if first is second or choice is not None:
        return second if choice == 0 else first
    if is_poison(known[first]):
        return second
    if is_poison(known[second]):
        return first
    if first.type is i1 and known.integer(first) == -1 and known.integer(second) == 0:
        return condition
    comparison = condition.defined_by(arith.CmpI)
    if comparison and {*comparison.operands} == {first, second}:
        if comparison.predicate in (IntegerPredicate.eq, IntegerPredicate.ne):
            return first if comparison.predicate is IntegerPredicate.ne else second
    return _select_elements(op, known)


def _select_elements(op: arith.Select, known: Constants) -> Folded:
    constants = [known[operand] for operand in op.operands]
    dense = [each for each in constants if isinstance(each, DenseNumbersAttr)]
    if len(dense) < 3 or not isinstance(element_type_of(op.result.type), ScalarType):
        return None
    rows = zip(*(each.expanded_numbers() for each in dense), strict=True)
    return from_numbers(op.result.type, [a if choice else b for choice, a, b in rows])


@in_place_fold(arith.ExtUI, arith.ExtSI, arith.TruncI)
def skip_inner_resize(op: arith.IntegerResize) -> bool:
    inner = op.input.defined_by(arith.IntegerResize)
    if inner is None or inner is op:
        return False
    if isinstance(op, arith.TruncI) and isinstance(inner, arith.TruncI):
        op.flags &= inner.flags  # the outer op promised nothing of the bits that the inner dropped
    elif isinstance(op, arith.TruncI):
        if scalar_type(inner.input).width <= scalar_type(op.result).width:
            return False
    elif type(inner) is not type(op):
        return False
    op.input = inner.input
    return True


@in_place_fold(arith.TruncF)
def skip_inner_extension(op: arith.TruncF) -> bool:
    inner = op.input.defined_by(arith.ExtF)
    if inner is None or not _holds_all_of(inner.result, inner.input):
        return False
    if scalar_type(inner.input).width <= scalar_type(op.result).width:
        return False
    op.input = inner.input
    return True


@in_place_fold(arith.CmpI)
def move_constant_right(op: arith.CmpI) -> bool:
    lhs, rhs = op.operands
    if constant_value(lhs) is None or constant_value(rhs) is not None:
        return False
    op.predicate = op.predicate.swapped
    op.set_operands([rhs, lhs])
    return True
