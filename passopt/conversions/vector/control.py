"""Building the loops and conditionals that vector ops become."""

from collections.abc import Callable, Sequence

from passopt.dialects import arith, memref, scf, tensor, vector
from passopt.dialects.vector.shapes import Dim
from passopt.ir.core import Block, Value
from passopt.ir.shaped import MemRefType
from passopt.ir.types import index
from passopt.rewrite.rewriter import Rewriter

Values = Sequence[Value]


def size_of(rw: Rewriter, base: Value, axis: int) -> Value:
    kind = memref.Dim if isinstance(base.type, MemRefType) else tensor.Dim
    return rw.folded(kind(base, rw.constant(axis, index)))


def bounds_of(rw: Rewriter, dim: Dim) -> tuple[Value, Value, Value]:
    """The lower bound, upper bound and step of a loop over a dimension."""
    lower, upper = rw.constant(0, index), rw.constant(dim[0], index)
    if dim[1]:
        upper = rw.value(arith.MulI(upper, rw.value(vector.VScale())))
    return lower, upper, rw.constant(1, index)


def _inside(rw: Rewriter, block: Block) -> Rewriter:
    """The driver meets the ops of a new region in its next round, as in mlir-opt.

    That decides the order of the constants that they fold to.
    """
    inner = rw.fork().at_end(block)
    inner.listeners = []
    return inner


def loop(
    rw: Rewriter,
    bounds: tuple[Value, Value, Value],
    state: Values,
    body: Callable[[Rewriter, Value, Values], Values],
) -> Values:
    """`body` gets its own rewriter, the counter and the state, and gives the next state."""
    op = rw.insert(scf.For(*bounds, state))
    counter, *carried = op.body.entry.arguments
    inner = _inside(rw, op.body.entry)
    inner.insert(scf.Yield(body(inner, counter, carried)))
    return op.results


def branch(
    rw: Rewriter,
    condition: Value | None,
    like: Values,
    then: Callable[[Rewriter], Values],
    otherwise: Callable[[Rewriter], Values] | None,
) -> Values:
    """An `scf.if` with results of the types of `like`. No condition stands for true."""
    if condition is None:
        return then(rw)
    op = rw.insert(scf.If(condition, [value.type for value in like]))
    for region, build in zip(op.regions, (then, otherwise), strict=True):
        if build is not None:
            if not region.blocks:
                region.append(Block())
            inner = _inside(rw, region.entry)
            inner.insert(scf.Yield(build(inner)))
    return op.results
