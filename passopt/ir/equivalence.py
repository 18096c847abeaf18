"""Structural equality: the same ops, joined in the same way."""

from __future__ import annotations

from passopt.ir.core import Block, Operation, Value
from passopt.ir.definition import COMMUTATIVE
from passopt.ir.signature import signature_of


def equivalent(
    first: Operation, second: Operation, *, locations: bool = False, commute: bool = False
) -> bool:
    """Whether the ops are equal up to the names of what they define.

    Values from outside must be identical. `locations` compares those too, and `commute` lets a
    commutative op take such values in another order.
    """
    left, right = first.walk(), second.walk()
    if len(left) != len(right):
        return False
    values: dict[Value, Value] = {}
    blocks: dict[Block, Block] = {}
    for index in range(len(left)):
        if not _pair(left[index], right[index], values, blocks, locations):
            return False
    for index in range(len(left)):
        ours, theirs = left[index], right[index]
        if index and (ours.parent is None or blocks[ours.parent] is not theirs.parent):
            return False
        if [blocks.get(block, block) for block in ours.successors] != list(theirs.successors):
            return False
        if [values.get(value, value) for value in ours.operands] != theirs.operands:
            may_commute = commute and ours.definition.flags & COMMUTATIVE
            if not may_commute or sorted(ours.operands, key=id) != sorted(theirs.operands, key=id):
                return False
    return True


def _pair(
    ours: Operation,
    theirs: Operation,
    values: dict[Value, Value],
    blocks: dict[Block, Block],
    locations: bool,
) -> bool:
    """Match up what two ops define, if they are alike."""
    if signature_of(ours) is not signature_of(theirs):
        return False
    if locations and ours.location is not theirs.location:
        return False
    for result in ours.results:
        values[result] = theirs.results[result.index]
    for index, region in enumerate(ours.regions):
        twins = theirs.regions[index].blocks
        if len(region.blocks) != len(twins):
            return False
        for position, block in enumerate(region.blocks):
            twin = blocks[block] = twins[position]
            if block.argument_types != twin.argument_types:
                return False
            for argument in block.arguments:
                other = values[argument] = twin.arguments[argument.index]
                if locations and argument.location is not other.location:
                    return False
    return True


def fingerprint(root: Operation) -> int:
    """A hash that equivalent ops share, so that few need a full comparison."""
    numbers: dict[Value, int] = {}
    parts: list[object] = []
    for op in root.walk():
        total = 0
        for operand in op.operands:
            total += hash((numbers.get(operand, id(operand)), 0))
        parts.append((signature_of(op), total))
        for result in op.results:
            numbers[result] = len(numbers)
        for region in op.regions:
            for block in region.blocks:
                for argument in block.arguments:
                    numbers[argument] = len(numbers)
    return hash(tuple(parts))
