"""Puts a function's body in the place of one call."""

from __future__ import annotations

from passopt.define.functions import FunctionLike
from passopt.define.interfaces import CallLike
from passopt.define.op import Op
from passopt.define.traits import SingleBlock
from passopt.ir.clone import clone_region
from passopt.ir.core import Block, Operation, Region, Value
from passopt.ir.definition import GRAPH_REGIONS, RETURN_LIKE, TERMINATOR
from passopt.ir.locations import CallSiteLoc, Location
from passopt.rewrite.rewriter import Rewriter
from passopt.support.limits import MAX_NESTING
from passopt.transforms.nesting import has_room


def can_inline(call: CallLike, callee: FunctionLike) -> bool:
    body, owner = callee.regions[0], call.parent_op
    if not isinstance(owner, Op) or call.definition.flags & TERMINATOR:
        return False
    if callee.is_ancestor_of(call) or not call.can_inline_callee(callee):
        return False
    if _needs_blocks(body) and (
        owner.has_trait(SingleBlock) or owner.definition.flags & GRAPH_REGIONS
    ):
        return False
    if not has_room((op for block in body.blocks for op in block.ops()), owner):
        return False
    arguments = call.call_arguments()
    if tuple(value.type for value in arguments) != body.entry.argument_types:
        return False
    result_types = [result.type for result in call.results]
    if any([value.type for value in op.operands] != result_types for op in _returns(body.blocks)):
        return False
    assert call.parent is not None and call.parent.parent is not None
    into = call.parent.parent
    values: dict[Value, Value] = dict(zip(body.entry.arguments, arguments, strict=True))
    return owner.accepts_inlined(body) and all(
        isinstance(op, Op) and op.can_inline(into, values) for op in callee.walk()[1:]
    )


def inline(call: CallLike, callee: FunctionLike, consume: bool = False) -> list[Operation]:
    """Replace the call, and give all the ops that came in. `consume` leaves the callee empty."""
    rewriter = Rewriter().before(call)
    body = callee.regions[0] if consume else clone_region(callee.regions[0])
    ops = [inner for block in body.blocks for op in block.ops() for inner in op.walk()]
    _mark_as_called(body.blocks, ops, call.location)
    arguments = call.inlined_arguments(callee, rewriter)
    if _needs_blocks(body):
        _inline_blocks(call, body, list(arguments), rewriter)
    else:
        last = body.entry.terminator
        rewriter.before(call).inline_block(body.entry, arguments)
        call.replace_all_uses_with(last.operands)
        last.erase()
    ops = [op for op in ops if op.parent is not None]
    for op in ops:
        if isinstance(op, Op):
            op.after_inlining()
    call.finish_inlining(callee, ops, rewriter.before(call))
    call.erase()
    return ops


def _needs_blocks(body: Region) -> bool:
    return len(body.blocks) > 1 or not _returns(body.blocks)


def _returns(blocks: list[Block]) -> list[Operation]:
    return [block.terminator for block in blocks if block.terminator.definition.flags & RETURN_LIKE]


def _inline_blocks(call: CallLike, body: Region, arguments: list[Value], rw: Rewriter) -> None:
    start, entry = call.parent, body.entry
    assert start is not None
    rest = rw.split_block(call)
    for result in call.results:
        result.replace_all_uses_with(rest.add_argument(result.type, result.location))
    for op in _returns(body.blocks):
        rw.before(op).insert(call.return_branch(rest, op.operands))
        rw.erase(op)
    rw.move_blocks(body, rest)
    rw.at_end(start).inline_block(entry, arguments)


def _mark_as_called(blocks: list[Block], ops: list[Operation], caller: Location) -> None:
    def called(location: Location) -> Location:
        is_short = max(location.depth, caller.depth) < MAX_NESTING // 2
        return CallSiteLoc(location, caller) if is_short else location

    for op in ops:
        op.location = called(op.location)
    for block in [
        *blocks,
        *(each for op in ops for region in op.regions for each in region.blocks),
    ]:
        for argument in block.arguments:
            argument.origin = called(argument.location)
