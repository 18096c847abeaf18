"""A dialect of one op, which folds, simplifies, and lowers to llvm.

passopt --load-dialect-plugin=examples/poly.py --optimize --lower-to-llvm examples/poly.mlir
"""

from collections.abc import Callable, Sequence
from functools import reduce

from passopt import api
from passopt.dialects import arith


class Eval(api.Op, name="poly.eval", traits=[api.Pure]):
    """A polynomial at `x`. The coefficients run from the highest power down."""

    x: api.Value = api.operand(api.I64)
    coefficients: Sequence[int] = api.prop(api.DenseI64Prop)
    result: api.Value = api.output(api.I64)
    syntax = "$coefficients `at` $x attr-dict"


@api.kernel(Eval)
def arithmetic(op: Eval) -> Callable[[int], int]:
    coefficients = op.coefficients
    return lambda x: reduce(lambda total, each: total * x + each, coefficients, 0)


@api.pattern(Eval)
def drop_leading_zero(op: Eval, rw: api.Rewriter) -> None:
    if list(op.coefficients[:1]) == [0]:
        rw.replace(op, Eval(op.x, op.coefficients[1:]))


@api.pattern(Eval)
def horner(op: Eval, rw: api.ConversionRewriter) -> None:
    total = rw.constant(0, api.i64)
    for each in op.coefficients:
        product = rw.value(arith.MulI(total, rw[op.x]))
        total = rw.value(arith.AddI(product, rw.constant(each, api.i64)))
    rw.replace(op, total)


PLUGIN = api.Plugin(
    Eval,
    api.Rewrites("poly", arithmetic, drop_leading_zero),
    api.LLVMLowering("poly", horner, needs=["arith"]),
    api_version=1,
)
