"""The patterns of `memref.alloca_scope`. Neither lets a stack buffer live past another op."""

from collections.abc import Iterator

from passopt.dialects import memref
from passopt.ir.core import Operation
from passopt.ir.definition import ALLOCATION_SCOPE, TERMINATOR
from passopt.ir.effects import ALLOCATE, own_effects
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter


def _is_scope(op: Operation | None) -> bool:
    return op is not None and op.definition.flags & ALLOCATION_SCOPE != 0


def _ops_in_scope(owner: Operation) -> Iterator[Operation]:
    """The ops inside, but for those inside a scope of their own."""
    for region in owner.regions:
        for block in region.blocks:
            for op in block:
                yield op
                if not _is_scope(op):
                    yield from _ops_in_scope(op)


def _may_use_the_stack(op: Operation) -> bool:
    on_heap = isinstance(op, (memref.Alloc, memref.Realloc))
    return not on_heap and any(effect.kinds & ALLOCATE for effect in own_effects(op))


def _ends_its_region(op: Operation) -> bool:
    block, last = op.parent, op.next
    if block is None or block.parent is None or len(block.parent.blocks) > 1:
        return False
    return last is not None and last.definition.flags & TERMINATOR != 0


@pattern(memref.AllocaScope)
def alloca_scope_inliner(op: memref.AllocaScope, rw: Rewriter) -> None:
    ends_together = _is_scope(op.parent_op) and _ends_its_region(op)
    if ends_together or not any(map(_may_use_the_stack, _ops_in_scope(op))):
        rw.replace_with_region(op, op.body)


@pattern(memref.AllocaScope)
def alloca_scope_hoister(op: memref.AllocaScope, rw: Rewriter) -> None:
    """Move its stack buffers to the next scope out, if nothing runs between the ends of the two."""
    outer: Operation | None = op
    while outer is not None and _ends_its_region(outer) and not _is_scope(outer.parent_op):
        outer = outer.parent_op
    if outer is None or outer is op or not _ends_its_region(outer):
        return
    for inner in _ops_in_scope(op):
        if isinstance(inner, memref.Alloca):
            blocks = [value.block for value in inner.operands]
            if not any(region.contains(block) for region in outer.regions for block in blocks):
                rw.replace(inner, rw.before(outer).clone(inner))
