"""Folds and canonicalisation patterns. Each holds for an index of 32 bits and of 64."""

from passopt.dialects import index
from passopt.dialects.index import Predicate, kernels
from passopt.dialects.index.kernels import NARROW, WIDE, comparison
from passopt.ir import types
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import IntegerAttr
from passopt.ir.constants import Constants, Folded, constant_int
from passopt.ir.core import Operation
from passopt.rewrite.patterns import Rewrites, fold, pattern
from passopt.rewrite.rewriter import Rewriter
from passopt.rewrite.rules import Rules
from passopt.support.integers import to_signed

# A difference can wrap, so its sign says nothing of the order of its operands.
RULES = Rules(
    "index",
    """
    cmp[p](x, x)  => #(comparison(p)(0, 0))

    CmpOfDifference: cmp[p](sub(x, y), #0)  => cmp[p](x, y)  if p in _EQUALITIES
    CmpOfDifference: cmp[p](#0, sub(x, y))  => cmp[p](y, x)  if p in _EQUALITIES
    """,
)

_EQUALITIES = (Predicate.eq, Predicate.ne)
_EXTREMA = (index.MaxS, index.MinS, index.MaxU, index.MinU)


@fold(index.Add, index.Sub, index.Mul)
def identity(op: index.Binary, known: Constants) -> Folded:
    """Two constants are left to the kernel, so that the result is an `index.constant`."""
    number = known.integer(op.rhs)
    if number is None or known.integer(op.lhs) is not None:
        return None
    if isinstance(op, index.Mul):
        return op.lhs if number == 1 else op.rhs if number == 0 else None
    return op.lhs if number == 0 else None


@fold(index.Cmp)
def compare_extremum(op: index.Cmp, known: Constants) -> Folded:
    """`mins(x, 3) < 5` holds for any x."""
    source, other = op.lhs.defining_op, known.integer(op.rhs)
    limit = known.integer(source.rhs) if isinstance(source, _EXTREMA) else None
    if source is None or limit is None or other is None:
        return None
    answers = set()
    for width in (WIDE, NARROW):
        samples = _ends(source, to_signed(limit, width), width)
        answers |= _answers(op.predicate, samples, to_signed(other, width))
    return IntegerAttr(-answers.pop(), types.i1) if len(answers) == 1 else None


def _ends(extremum: Operation, limit: int, width: int) -> list[int]:
    """Numbers that it can give, with its least and greatest, both as signed and as unsigned."""
    largest = (1 << (width - 1)) - 1
    function = kernels.binary.function(extremum)
    return [function(x, limit) for x in (0, -1, largest, ~largest)]


def _answers(predicate: Predicate, ends: list[int], other: int) -> set[bool]:
    if predicate not in _EQUALITIES:
        return {comparison(predicate)(end, other) != 0 for end in ends}
    if set(ends) == {other}:
        return {predicate is Predicate.eq}
    sides = [
        any(_answers(order, ends, other) == {True} for order in orders)
        for orders in ((Predicate.slt, Predicate.sgt), (Predicate.ult, Predicate.ugt))
    ]
    return {predicate is Predicate.ne} if all(sides) else {False, True}


@pattern(index.Add, index.Mul, index.And, index.Or, index.XOr, *_EXTREMA)
def merge_index_constants(op: index.Binary, rw: Rewriter) -> None:
    """`(x + 1) + 2` is `x + (1 + 2)`."""
    kind = type(op)
    inner = op.lhs.defined_by(kind)
    if inner is None or inner is op:
        return
    first, second = constant_int(inner.rhs), constant_int(op.rhs)
    if first is not None and second is not None and kernels.widths_agree(op, first, second):
        merged = rw.folded(kind(inner.rhs, op.rhs))
        rw.replace(op, kind(inner.lhs, merged))


def make_constant(value: Attribute, type_: Type) -> Operation | None:
    if not isinstance(value, IntegerAttr) or value.type is not type_:
        return None
    if type_ is types.i1:
        return index.BoolConstant(value.value != 0)
    return index.Constant(value.value) if type_ is types.index else None


REWRITES = Rewrites(
    "index",
    kernels,
    RULES,
    identity,
    compare_extremum,
    merge_index_constants,
    constants=make_constant,
)
