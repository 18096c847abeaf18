"""Computes affine expressions, and the digits of indices, with arith ops."""

from collections.abc import Callable, Sequence
from functools import reduce

from passopt.define.interfaces import LoopLike
from passopt.dialects import affine, arith
from passopt.dialects.arith import IntegerPredicate, Overflow
from passopt.ir.affine import (
    ADD,
    CEILDIV,
    FLOORDIV,
    MOD,
    MUL,
    AffineBinary,
    AffineConstant,
    AffineExpr,
    AffineInput,
)
from passopt.ir.affine_maps import AffineMap
from passopt.ir.core import Operation, Value
from passopt.ir.types import index
from passopt.rewrite.rewriter import Rewriter
from passopt.rewrite.type_converter import Unconvertible
from passopt.support.integers import to_signed


def expand_map(rw: Rewriter, applied: AffineMap, operands: Sequence[Value]) -> list[Value]:
    return [expand(rw, result, applied, operands) for result in applied.results]


def expand_extremum(
    rw: Rewriter, applied: AffineMap, operands: Sequence[Value], largest: bool
) -> Value:
    kind = arith.MaxSI if largest else arith.MinSI
    return reduce(lambda a, b: rw.value(kind(a, b)), expand_map(rw, applied, operands))


def expand(rw: Rewriter, expr: AffineExpr, space: AffineMap, operands: Sequence[Value]) -> Value:
    """An expression over the inputs of a map, given a value for each."""
    if isinstance(expr, AffineInput):
        return operands[space.index_of(expr)]
    if isinstance(expr, AffineConstant):
        return rw.constant(expr.value, index)
    assert isinstance(expr, AffineBinary)
    operator, by = expr.operator, expr.rhs
    if operator not in (ADD, MUL) and isinstance(by, AffineConstant) and by.value <= 0:
        noun = "modulo" if operator == MOD else "division"
        raise Unconvertible(f"{noun} by non-positive value is not supported")
    lhs = expand(rw, expr.lhs, space, operands)
    return _OPERATORS[operator](rw, lhs, expand(rw, by, space, operands))


def _modulo(rw: Rewriter, a: Value, b: Value) -> Value:
    rest = rw.value(arith.RemSI(a, b))
    return _made_positive(rw, rest, b, rw.constant(0, index), Overflow.none)


def _made_positive(rw: Rewriter, rest: Value, by: Value, zero: Value, flags: Overflow) -> Value:
    is_negative = rw.value(arith.CmpI(IntegerPredicate.slt, rest, zero))
    return rw.value(arith.Select(is_negative, rw.value(arith.AddI(rest, by, flags)), rest))


def _floor_divide(rw: Rewriter, a: Value, b: Value) -> Value:
    """`-1 - (-1 - a) / b` if a is negative, else `a / b`."""
    zero, minus_one = rw.constant(0, index), rw.constant(-1, index)
    is_negative = rw.value(arith.CmpI(IntegerPredicate.slt, a, zero))

    def flipped(value: Value) -> Value:
        return rw.value(arith.Select(is_negative, rw.value(arith.SubI(minus_one, value)), value))

    return flipped(rw.value(arith.DivSI(flipped(a), b)))


def _ceil_divide(rw: Rewriter, a: Value, b: Value) -> Value:
    """`(a - 1) / b + 1` if a is positive, else `-(-a / b)`."""
    zero, one = rw.constant(0, index), rw.constant(1, index)
    is_not_positive = rw.value(arith.CmpI(IntegerPredicate.sle, a, zero))

    def negated_or(value: Value, step: type[arith.Wrapping]) -> Value:
        negated = rw.value(arith.SubI(zero, value))
        return rw.value(arith.Select(is_not_positive, negated, rw.value(step(value, one))))

    return negated_or(rw.value(arith.DivSI(negated_or(a, arith.SubI), b)), arith.AddI)


_OPERATORS: dict[str, Callable[[Rewriter, Value, Value], Value]] = {
    ADD: lambda rw, a, b: rw.value(arith.AddI(a, b)),
    MUL: lambda rw, a, b: rw.value(arith.MulI(a, b, Overflow.nsw)),
    MOD: _modulo,
    FLOORDIV: _floor_divide,
    CEILDIV: _ceil_divide,
}


def _strides(rw: Rewriter, basis: list[affine.Size], is_unsigned: bool) -> list[Value]:
    """What each digit but the last is multiplied by."""
    flags = Overflow.nsw | Overflow.nuw if is_unsigned else Overflow.nsw
    strides: list[Value] = []
    number, value = 1, None
    for size in reversed(basis[1:]):
        if isinstance(size, Value):
            value = size if value is None else rw.value(arith.MulI(value, size, flags))
        elif size is not None:
            number = to_signed(number * size, 64)
        if value is None:
            strides.append(rw.constant(number, index))
        elif number == 1:
            strides.append(value)
        else:
            strides.append(rw.value(arith.MulI(value, rw.constant(number, index), flags)))
    return strides[::-1]


def expand_delinearize(rw: Rewriter, op: affine.DelinearizeIndex) -> list[Value]:
    whole, strides = op.linear_index, _strides(rw, op.basis(), True)
    if not strides:
        return [whole] * len(op.results)
    zero = rw.constant(0, index)
    digits = [rw.value(arith.FloorDivSI(whole, strides[0]))]
    for outer, inner in zip(strides, [*strides[1:], None], strict=True):
        rest = _made_positive(rw, rw.value(arith.RemSI(whole, outer)), outer, zero, Overflow.nsw)
        digits.append(rest if inner is None else rw.value(arith.DivSI(rest, inner)))
    return digits


def expand_linearize(rw: Rewriter, op: affine.LinearizeIndex) -> Value:
    """The terms that the most loops leave unchanged are added first, so they can be hoisted."""
    digits, strides = op.multi_index, _strides(rw, op.basis(), op.disjoint)
    if not digits:
        return rw.constant(0, index)
    terms = [
        rw.value(arith.MulI(digit, stride, Overflow.nsw))
        for digit, stride in zip(digits, strides, strict=False)
    ]
    terms.append(digits[-1])
    order = sorted(range(len(terms)), key=lambda each: -_invariant_loops(digits[each], op))
    return reduce(
        lambda a, b: rw.value(arith.AddI(a, b, Overflow.nsw)), [terms[each] for each in order]
    )


def _invariant_loops(value: Value, user: Operation) -> int:
    count, around = 0, user.parent_op
    while around is not None and not any(each.contains(value.block) for each in around.regions):
        count += isinstance(around, LoopLike)
        around = around.parent_op
    return count
