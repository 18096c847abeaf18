"""The canonicalisation patterns, under mlir-opt's names."""

from collections.abc import Callable
from typing import Any

from passopt.dialects import arith, ub
from passopt.dialects.arith import IntegerPredicate, Overflow, float_comparisons, folds, kernels
from passopt.dialects.arith.kernels import scalar_type
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import FloatAttr, IntegerAttr
from passopt.ir.constants import REAL_CONSTANTS
from passopt.ir.core import Operation, Value
from passopt.ir.elements import ElementsAttr
from passopt.ir.shaped import element_type_of
from passopt.ir.types import SIGNLESS, IntegerType, ScalarType, i1, index
from passopt.rewrite.evaluation import is_poison
from passopt.rewrite.patterns import Rewrites, pattern
from passopt.rewrite.rewriter import Rewriter
from passopt.rewrite.rules import Rules
from passopt.support import arithmetic
from passopt.support.integers import to_unsigned

# mlir-opt merges the constants of scalars only.
MERGED_CONSTANTS = Rules(
    "arith",
    """
    AddIAddConstant: addi[f](addi[g](x, #a), #b)
        => addi[_sum_flags(f & g, a, b, x)](x, #(a + b))  if _is_scalar(x)
    AddISubConstantRHS: addi[f](subi[g](x, #a), #b)
        => addi[_difference_flags(f & g, b, a, x)](x, #(b - a))  if _is_scalar(x)
    AddISubConstantLHS: addi[f](subi[g](#a, x), #b)
        => subi[_sum_flags(f & g, a, b, x)](#(a + b), x)  if _is_scalar(x)
    SubIRHSAddConstant: subi[f](addi[g](x, #a), #b)
        => addi[_difference_flags(f & g, a, b, x)](x, #(a - b))  if _is_scalar(x)
    SubILHSAddConstant: subi[f](#a, addi[g](x, #b))
        => subi[_difference_flags(f & g, a, b, x)](#(a - b), x)  if _is_scalar(x)
    SubIRHSSubConstantRHS: subi[f](subi[g](x, #a), #b)
        => subi[_sum_flags(f & g, a, b, x)](x, #(a + b))  if _is_scalar(x)
    SubIRHSSubConstantLHS: subi[f](subi[g](#a, x), #b)
        => subi[_difference_flags(f & g, a, b, x)](#(a - b), x)  if _is_scalar(x)
    SubILHSSubConstantRHS: subi[f](#a, subi[g](x, #b))
        => subi[_sum_flags(f & g, a, b, x)](#(a + b), x)  if _is_scalar(x)
    SubILHSSubConstantLHS: subi[f](#a, subi[g](#b, x))
        => addi[_difference_flags(f & g, a, b, x)](x, #(a - b))  if _is_scalar(x)
    MulIMulIConstant: muli[f](muli[g](x, #a), #b)
        => muli[_product_flags(f & g, a, b, x)](x, #(a * b))  if _is_scalar(x)
    """,
)

RULES = Rules(
    "arith",
    """
    AddIMulNegativeOneRhs: addi(x, muli(y, #-1))        => subi(x, y)
    AddIMulNegativeOneLhs: addi(muli(x, #-1), y)        => subi(y, x)
    SubISubILHSRHSLHS:     subi[f](subi[g](x, y), x)    => subi[f & g](#0, y)
    MulFOfNegF:            mulf[f](negf(x), negf(y))    => mulf[f](x, y)
    DivFOfNegF:            divf[f](negf(x), negf(y))    => divf[f](x, y)

    AndOfExtUI:  andi(extui(x), extui(y))   => extui(andi(x, y))  if type(x) is type(y)
    AndOfExtSI:  andi(extsi(x), extsi(y))   => extsi(andi(x, y))  if type(x) is type(y)
    OrOfExtUI:   ori(extui(x), extui(y))    => extui(ori(x, y))   if type(x) is type(y)
    OrOfExtSI:   ori(extsi(x), extsi(y))    => extsi(ori(x, y))   if type(x) is type(y)
    XOrIOfExtUI: xori(extui(x), extui(y))   => extui(xori(x, y))  if type(x) is type(y)
    XOrIOfExtSI: xori(extsi(x), extsi(y))   => extsi(xori(x, y))  if type(x) is type(y)
    XOrINotCmpI: xori(cmpi[p](x, y), #1)    => cmpi[p.negated](x, y)  if _is_scalar(x)
    CmpIExtSI:   cmpi[p](extsi(x), extsi(y))
        => cmpi[p](x, y)  if p.is_equality and type(x) is type(y)
    CmpIExtUI:   cmpi[p](extui(x), extui(y))
        => cmpi[p](x, y)  if p.is_equality and type(x) is type(y)

    RedundantSelectFalse: select(c, x, select(c, _, y))  => select(c, x, y)
    RedundantSelectTrue:  select(c, select(c, x, _), y)  => select(c, x, y)
    SelectNotCond:  select(xori(c, #1), x, y)  => select(c, y, x)  if _is_scalar(c)
    SelectI1ToNot:  select(c, #0, #1)          => xori(c, #1)      if _is_bool(root)
    SelectToExtUI:  select(c, #1, #0)          => extui(c)         if _is_wide_integer(root)
    SelectToExtUI:  select(c, #0, #1)          => extui(xori(c, #1 as c))  if _is_wide_integer(root)

    IndexCastOfIndexCast:     index_cast(y@index_cast(x))      => x  if _round_trips(x, y, root)
    IndexCastUIOfIndexCastUI: index_castui(y@index_castui(x))  => x  if _round_trips(x, y, root)
    IndexCastOfExtSI:         index_cast(extsi(x))             => index_cast(x)
    IndexCastUIOfExtUI:       index_castui(extui(x))           => index_castui(x)
    BitcastOfBitcast:         bitcast(bitcast(x))              => bitcast(x)
    ExtSIOfExtUI:             extsi(extui(x))                  => extui(x)
    TruncIExtSIToExtSI:       trunci(extsi(x))   => extsi(x)  if width(x) < width(root)
    TruncIExtUIToExtUI:       trunci(extui(x))   => extui(x)  if width(x) < width(root)
    TruncIShrSIToTrunciShrUI: trunci[f](shrsi[exact](x, #c))
        => trunci[f & Overflow.nuw](shrui[exact](x, #c as x))  if c == width(x) - width(root)
    TruncFSIToFPToSIToFP: truncf[_, mode](y@sitofp(x))
        => sitofp(x)  if mode is None and _rounds_once(width(x) - 1, y, root)
    TruncFUIToFPToUIToFP: truncf[_, mode](y@uitofp(x))
        => uitofp(x)  if mode is None and _rounds_once(width(x), y, root)
    """,
)


def _flags_after(exactly: Callable[[int, int], int]) -> Callable[..., Overflow]:
    """A promise not to wrap survives only if merging the two constants does not break it."""

    def kept(flags: Overflow, a: int, b: int, value: Value) -> Overflow:
        width = scalar_type(value).width
        unsigned = exactly(to_unsigned(a, width), to_unsigned(b, width))
        return flags & ~Overflow(arithmetic.wraps(width, exactly(a, b), unsigned))

    return kept


_sum_flags = _flags_after(int.__add__)
_difference_flags = _flags_after(int.__sub__)
_product_flags = _flags_after(int.__mul__)


def _is_scalar(value: Value) -> bool:
    return isinstance(value.type, ScalarType)


def _is_bool(value: Value) -> bool:
    return value.type is i1


def _is_wide_integer(value: Value) -> bool:
    return isinstance(value.type, IntegerType) and value.type.width > 1


def _rounds_once(bits: int, middle: Value, end: Value) -> bool:
    """Whether each integer is exact in the middle format, or else overflows the last one."""
    precision, last = kernels.float_format(middle).precision, kernels.float_format(end)
    return bits <= precision or not last.is_finite(last.round(False, 1 << precision, 1))


def _round_trips(start: Value, middle: Value, end: Value) -> bool:
    return start.type is end.type and scalar_type(middle).width >= scalar_type(start).width


@pattern(arith.AddUIExtended, name="AddUIExtendedToAddI")
def drop_unused_carry(op: arith.AddUIExtended, rw: Rewriter) -> None:
    _keep_first_result(op, arith.AddI, rw)


@pattern(arith.MulSIExtended, name="MulSIExtendedToMulI")
def drop_unused_signed_half(op: arith.MulSIExtended, rw: Rewriter) -> None:
    _keep_first_result(op, arith.MulI, rw)


@pattern(arith.MulUIExtended, name="MulUIExtendedToMulI")
def drop_unused_unsigned_half(op: arith.MulUIExtended, rw: Rewriter) -> None:
    _keep_first_result(op, arith.MulI, rw)


def _keep_first_result(op: Operation, plain: Any, rw: Rewriter) -> None:
    if not op.results[1].is_used:
        rw.replace_uses(op.results[0], rw.value(plain(*op.operands)))
        rw.erase(op)


@pattern(arith.MulSIExtended, name="MulSIExtendedRHSOne")
def extend_product_with_one(op: arith.MulSIExtended, rw: Rewriter) -> None:
    x = op.lhs
    if REAL_CONSTANTS.integer(op.rhs) == 1 and element_type_of(x.type) is not index:
        is_negative = arith.CmpI(IntegerPredicate.slt, x, rw.constant(0, x.type))
        rw.replace(op, [x, arith.ExtSI(is_negative.result, x.type).result])


def make_constant(value: Attribute, type_: Type) -> Operation | None:
    if is_poison(value):
        return ub.Poison(type_, value)
    if not isinstance(value, (IntegerAttr, FloatAttr, ElementsAttr)) or value.type is not type_:
        return None
    element = element_type_of(type_)
    has_sign = isinstance(element, IntegerType) and element.signedness != SIGNLESS
    return None if has_sign and element is type_ else arith.Constant(value)


REWRITES = Rewrites(
    "arith",
    kernels,
    folds,
    MERGED_CONSTANTS,
    RULES,
    drop_unused_carry,
    drop_unused_signed_half,
    drop_unused_unsigned_half,
    extend_product_with_one,
    float_comparisons,
    constants=make_constant,
)
