"""Joining and splitting blocks in time that depends on the shorter part.

Moving the later part, as mlir-opt does, is quadratic when one long block is cut or extended again
and again. So where that part is long and the earlier one is shorter, the earlier one moves. The
result prints the same, but the `Block` that survives is the other one.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from passopt.ir.core import Block, Operation, Region, Value
from passopt.rewrite.rewriter import Rewriter

# Up to here the later part moves anyway, so that its ops are revisited in mlir-opt's order.
_SHORT: Final = 256


def join_blocks(head: Block, tail: Block, arguments: Sequence[Value], rw: Rewriter) -> None:
    """Continue `head`, which lacks a terminator, with `tail`, to which nothing branches."""
    if not _head_should_move(head.last, tail.first):
        rw.at_end(head).inline_block(tail, arguments)
        return
    for argument in tail.arguments:
        rw.replace_uses(argument, arguments[argument.index])
    rw.at_start(tail)
    while head.first is not None:
        rw.move(head.first)
    region = _region_of(tail)
    region.remove(tail)
    region.insert(region.index(head), tail)
    _hand_over_entry(head, tail)
    rw.erase_block(head)
    rw.modified(tail.terminator)


def split_block_at(op: Operation, rw: Rewriter) -> tuple[Block, Block]:
    """Two blocks in a row: one of what was before the op, and one that starts with it."""
    block = op.parent
    assert block is not None
    if not _head_should_move(op.prev, op):
        return block, rw.split_block(op)
    head = rw.create_block(block)
    while block.first is not op and block.first is not None:
        rw.move(block.first)
    _hand_over_entry(block, head)
    return head, block


def is_long(block: Block) -> bool:
    return _head_should_move(None, block.first)


def _head_should_move(last_of_head: Operation | None, first_of_tail: Operation | None) -> bool:
    earlier, later, count = last_of_head, first_of_tail, 0
    while later is not None and (earlier is not None or count < _SHORT):
        earlier = None if earlier is None else earlier.prev
        later, count = later.next, count + 1
    return later is not None


def _hand_over_entry(old: Block, new: Block) -> None:
    new.arguments, old.arguments = old.arguments, []
    for argument in new.arguments:
        argument.owner = new
    for branch in list(old.branches):
        branch.set_successors([new if each is old else each for each in branch.successors])


def _region_of(block: Block) -> Region:
    assert block.parent is not None
    return block.parent
