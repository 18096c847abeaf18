"""Changing how many operands, results or block arguments an op has, whatever its kind."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import TypeVar

from passopt.ir.attribute import Type
from passopt.ir.attributes import DenseArrayAttr
from passopt.ir.core import Block, Operation, Region, Use, Value, adopt_regions, initialize_op
from passopt.ir.definition import GROUPS
from passopt.ir.fields import operand_span, sizes_in
from passopt.ir.types import i32
from passopt.rewrite.rewriter import Rewriter

OpT = TypeVar("OpT", bound=Operation)
Item = TypeVar("Item")


def without(items: Iterable[Item], positions: Collection[int]) -> list[Item]:
    return [item for position, item in enumerate(items) if position not in positions]


def erase_operands(op: Operation, positions: Collection[int], rw: Rewriter) -> None:
    """Drop these operands, and shrink the segments and groups that they were in."""
    definition = op.definition
    counters = [  # each property that counts operands, and the first operand that it counts
        (field.group_sizes, operand_span(op, number)[0])
        for number, field in enumerate(definition.operands)
        if field.arity == GROUPS
    ]
    if definition.segments_index >= 0:
        counters.append((definition.segments_index, 0))
    for counter, first in counters:
        spans = pairwise(accumulate(sizes_in(op, counter), initial=first))
        sizes = tuple(sum(each not in positions for each in range(*span)) for span in spans)
        op.set_attribute(definition.properties[counter].name, DenseArrayAttr(i32, sizes))
    op.set_operands(without(op.operands, positions))
    rw.modified(op)


def erase_block_arguments(block: Block, positions: Collection[int], rw: Rewriter) -> None:
    """Drop these arguments. The caller sees to their uses, and to what is passed to them."""
    block.arguments = without(block.arguments, positions)
    for position, argument in enumerate(block.arguments):
        argument.index = position
    if block.parent_op is not None:
        rw.modified(block.parent_op)


def with_result_types(op: OpT, types: Iterable[Type], rw: Rewriter) -> OpT:
    """Insert a copy of the op with other results. It takes the op's blocks."""
    definition = op.definition
    copy: OpT = definition.allocate(definition.op_class)
    operands, origin, offset = list(op.operands), op.origin, op.offset
    initialize_op(
        copy, definition, operands, list(types), op.properties, op.attributes, origin, offset
    )
    adopt_regions(copy, [Region() for _ in op.regions])
    return succeed(op, copy, rw)


def succeed(op: Operation, heir: OpT, rw: Rewriter) -> OpT:
    """Insert a new op before an old one, with the old one's blocks instead of its own."""
    for region in heir.regions:
        region.blocks.clear()
    rw.before(op).insert(heir)
    for old, new in zip(op.regions, heir.regions, strict=True):
        rw.move_blocks(old, new)
    return heir


def erase_results(op: OpT, positions: Collection[int], rw: Rewriter) -> OpT:
    """Replace the op with one that lacks these results. The caller sees to their uses."""
    kept = without(op.results, positions)
    copy = with_result_types(op, [result.type for result in kept], rw)
    for old, new in zip(kept, copy.results, strict=True):
        rw.replace_uses(old, new)
    rw.discard(op)
    return copy


def set_operands(op: Operation, values: Sequence[Value], rw: Rewriter) -> None:
    """Replace the operands of an op whose fields have no stored sizes."""
    op.set_operands(values)
    rw.modified(op)


def uses_in(value: Value, block: Block, nested: bool = True) -> list[Use]:
    """The value's uses by the ops of a block, and if `nested`, by those inside them.

    It goes through the uses or through the ops, whichever turn out to be fewer.
    """
    found: list[Use] = []
    rival = value.first_use
    for op in _ops_in(block, nested):
        if rival is None:
            return [use for use in value.uses() if _lies_in(use.op, block, nested)]
        rival = rival.next
        if value in op.operands:
            found += [use for use in op.operand_uses if op.operands[use.index] is value]
    return found


def _ops_in(block: Block, nested: bool) -> Iterator[Operation]:
    pending = [block]
    while pending:
        op = pending.pop().first
        while op is not None:
            yield op
            for region in op.regions if nested else ():
                pending += region.blocks
            op = op.next


def _lies_in(op: Operation, block: Block, nested: bool) -> bool:
    outer = op.parent
    while nested and outer is not None and outer is not block:
        owner = outer.parent_op
        outer = None if owner is None else owner.parent
    return outer is block
