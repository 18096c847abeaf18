"""The canonicalisation patterns of allocations and accesses, and the table of all rewrites."""

from passopt.define.shaped_ops import shaped_type
from passopt.dialects import memref
from passopt.dialects.memref import folds, scope_patterns, view_patterns
from passopt.dialects.shaped.regroupings import Regroupings
from passopt.dialects.shaped.sizes import as_index, make_sizes_static
from passopt.ir.core import Operation, Value
from passopt.rewrite.patterns import Rewrites, pattern
from passopt.rewrite.rewriter import Rewriter


@pattern(memref.Allocation)
def simplify_alloc_const(op: memref.Allocation, rw: Rewriter) -> None:
    make_sizes_static(
        rw, op, memref.Cast, lambda type_, sizes: type(op)(type_, sizes, op.symbols, op.alignment)
    )


@pattern(memref.Allocation, memref.Realloc)
def simplify_dead_alloc(op: Operation, rw: Rewriter) -> None:
    """Erase a buffer that is only written and freed."""
    buffer = op.results[0]
    use = buffer.first_use
    while use is not None:
        user = use.op
        is_written = isinstance(user, memref.Store) and user.value is not buffer
        if not is_written and not isinstance(user, memref.Dealloc):
            return
        use = use.next
    for user in buffer.users():
        rw.erase(user)
    rw.erase(op)


@pattern(memref.Copy)
def fold_empty_copy(op: memref.Copy, rw: Rewriter) -> None:
    if 0 in shaped_type(op.source).shape + shaped_type(op.target).shape:
        rw.erase(op)


@pattern(memref.Copy)
def fold_self_copy(op: memref.Copy, rw: Rewriter) -> None:
    if op.source is op.target:
        rw.erase(op)


@pattern(memref.Dim, name="DimOfMemRefReshape")
def size_of_reshape(op: memref.Dim, rw: Rewriter) -> None:
    """Load the size just after the reshape, since its list of sizes may be overwritten later."""
    reshape = op.source.defined_by(memref.Reshape)
    if reshape is not None and _is_available(op.index, reshape, op):
        rw.after(reshape).origin, rw.offset = op.origin, op.offset
        rw.replace(op, as_index(rw, rw.value(memref.Load(reshape.shape, [op.index]))))


def _is_available(value: Value, earlier: Operation, user: Operation) -> bool:
    """Whether one of `user`'s operands is plainly defined before an op that dominates `user`."""
    block, producer = value.block, value.defining_op
    if block is earlier.parent:
        return producer is None or producer.is_before(earlier)
    if earlier.parent is user.parent:
        return True
    if block is None or block.parent is None or earlier.parent is None:
        return False
    return block.parent is not earlier.parent.parent and block.parent.contains(earlier.parent)


REWRITES = Rewrites(
    "memref",
    *Regroupings(memref.ExpandShape, memref.CollapseShape, memref.Cast).rewrites(),
    folds,
    view_patterns,
    scope_patterns,
    simplify_alloc_const,
    simplify_dead_alloc,
    fold_empty_copy,
    fold_self_copy,
    size_of_reshape,
)
