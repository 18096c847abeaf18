"""Merges blocks that differ only in the values that they use, by passing those as arguments."""

from __future__ import annotations

from passopt.define.interfaces import BranchLike
from passopt.ir.core import Block, OpResult, Region, Value
from passopt.ir.signature import signature_of
from passopt.rewrite.dead_code import erase_arguments
from passopt.rewrite.rewriter import Rewriter


def merge_blocks(root: Region, rewriter: Rewriter) -> None:
    """Also drops each argument to which all branches pass one value."""
    inner = [each for block in root.blocks for op in block for each in op.walk()]
    regions = [root, *(region for op in inner for region in op.regions)]
    for region in regions:
        while len(region.blocks) > 1 and _merge_once(region, rewriter):
            pass
        for block in region.blocks[1:]:
            _drop_uniform_arguments(block, rewriter)


def _merge_once(region: Region, rewriter: Rewriter) -> bool:
    groups: dict[object, list[Block]] = {}
    for block in region.blocks[1:]:
        if _is_self_contained(block):
            groups.setdefault(_shape(block), []).append(block)
    merged = [_merge(group, rewriter) for group in groups.values() if len(group) > 1]
    return any(merged)


def _defined(block: Block) -> list[Value]:
    return [*block.arguments, *(result for op in block for result in op.results)]


def _is_self_contained(block: Block) -> bool:
    if any(region.blocks for op in block for region in op.regions):
        return False
    return all(use.op.parent is block for value in _defined(block) for use in value.uses())


def _shape(block: Block) -> object:
    """Equal for blocks that are the same, but for the values that they take from outside."""
    numbers = {value: number for number, value in enumerate(_defined(block))}
    ops = [(signature_of(op), *map(numbers.get, op.operands)) for op in block]
    return block.successors(), block.argument_types, *ops


def _merge(group: list[Block], rewriter: Rewriter) -> bool:
    leader = group[0]
    uses = [use for op in leader for use in op.operand_uses]
    columns = zip(
        *([value for op in block for value in op.operands] for block in group), strict=True
    )
    differing = [
        (use, column)
        for use, column in zip(uses, columns, strict=True)
        if column[0].block is not leader and len(set(column)) > 1
    ]
    added = list(dict.fromkeys(column for _, column in differing))
    branches = [op for block in group for op in block.branches]
    if added and not all(isinstance(op, BranchLike) for op in branches):
        return False
    if any(isinstance(v, OpResult) and v.op.successors for column in added for v in column):
        return False  # a branch cannot pass its own result
    if any(value.block in group for column in added for value in column):
        return False
    arguments = {each: leader.add_argument(each[0].type, each[0].location) for each in added}
    for use, column in differing:
        rewriter.set_operand(use.op, use.index, arguments[column])
    for op in dict.fromkeys(branches):
        for number, block in enumerate(op.successors):
            if block in group and added and isinstance(op, BranchLike):
                extra = [column[group.index(block)] for column in added]
                op.set_successor_operands(number, [*op.successor_operands()[number], *extra])
        op.set_successors([leader if block in group else block for block in op.successors])
        rewriter.modified(op)
    for block in group[1:]:
        rewriter.erase_block(block)
    return True


def _drop_uniform_arguments(block: Block, rewriter: Rewriter) -> None:
    rows = []
    for op in block.branches:
        if not isinstance(op, BranchLike):
            return
        passed = zip(op.successors, op.successor_operands(), strict=True)
        rows += [values for successor, values in passed if successor is block]
    uniform = set()
    for argument, column in zip(block.arguments, zip(*rows, strict=True), strict=False):
        if len(set(column)) == 1 and column[0].block is not block:
            rewriter.replace_uses(argument, column[0])
            uniform.add(argument.index)
    if uniform:
        erase_arguments(block, uniform, rewriter)
