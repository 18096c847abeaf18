"""Erases unreachable blocks, and ops and block arguments that only dead code uses."""

from __future__ import annotations

from typing import Any, final

from passopt.define.interfaces import BranchLike
from passopt.ir.core import Block, BlockArgument, Operation, OpResult, Region, Value
from passopt.ir.effects import is_removable
from passopt.rewrite.rewriter import Rewriter


def reachable_blocks(region: Region) -> list[Block]:
    """In post-order, so the entry block is last."""
    if len(region.blocks) < 2:
        return list(region.blocks)
    order: list[Block] = []
    path, next_edges = [region.entry], [0]
    seen = {region.entry}
    while path:
        successors, edge = path[-1].successors(), next_edges[-1]
        if edge == len(successors):
            order.append(path.pop())
            next_edges.pop()
            continue
        next_edges[-1] = edge + 1
        if successors[edge] not in seen:
            seen.add(successors[edge])
            path.append(successors[edge])
            next_edges.append(0)
    return order


def erase_unreachable_blocks(
    region: Region, rewriter: Rewriter, skip: set[Operation] | None = None
) -> None:
    """`skip` holds isolated ops not to look inside, here and in `erase_dead_code`."""
    if len(region.blocks) > 1:
        reachable = set(reachable_blocks(region))
        for block in region.blocks:
            if block not in reachable:
                rewriter.clear(block)
                block.parent = None
        region.blocks = [block for block in region.blocks if block in reachable]
    for block in region.blocks:
        op = block.first
        while op is not None:
            if op.regions and (skip is None or op not in skip):
                for inner in op.regions:
                    erase_unreachable_blocks(inner, rewriter, skip)
            op = op.next


def erase_dead_code(region: Region, rewriter: Rewriter, skip: set[Operation] | None = None) -> None:
    """All is dead until shown live, which finds cycles too. Entry arguments always stay."""
    liveness = _Liveness(set(skip or ()))
    liveness.mark_roots(region)
    liveness.propagate()
    _sweep(region, liveness, rewriter)


@final
class _Liveness:
    def __init__(self, skip: set[Operation]) -> None:
        self.skip = skip
        self.live: set[object] = set()
        self._pending: list[Value] = []
        self._incoming: dict[Value, list[Value]] = {}  # what branches pass to an argument

    def mark_roots(self, region: Region) -> None:
        for block in region.blocks:
            op = block.first
            while op is not None:
                if op.regions and op not in self.skip:
                    for inner in op.regions:
                        self.mark_roots(inner)
                if op.successors:
                    self._mark_branch(op)
                elif not is_removable(op):
                    self.live.add(op)
                    self._pending.extend(op.operands)
                op = op.next

    def _mark_branch(self, op: Operation) -> None:
        self.live.add(op)
        branch: Any = op
        forwarded: set[int] = set()
        for number, block in enumerate(op.successors):
            span = branch.forwarded_span(number) if isinstance(op, BranchLike) else None
            if span is None:
                self._pending.extend(block.arguments)
                continue
            forwarded.update(span)
            for argument, index in zip(block.arguments, span, strict=False):
                self._incoming.setdefault(argument, []).append(op.operands[index])
        self._pending.extend([v for i, v in enumerate(op.operands) if i not in forwarded])

    def propagate(self) -> None:
        while self._pending:
            value = self._pending.pop()
            if isinstance(value, OpResult):
                if value.op not in self.live:
                    self.live.add(value.op)
                    self._pending.extend(value.op.operands)
            elif value in self._incoming or not _is_entry_argument(value):
                if value not in self.live:
                    self.live.add(value)
                    self._pending.extend(self._incoming.get(value, ()))


def _is_entry_argument(value: Value) -> bool:
    assert isinstance(value, BlockArgument)
    region = value.owner.parent
    return region is None or region.blocks[0] is value.owner


def _sweep(region: Region, liveness: _Liveness, rewriter: Rewriter) -> None:
    for block in reachable_blocks(region):
        op = block.last
        while op is not None:
            previous = op.prev
            if op not in liveness.live:
                rewriter.discard(op)
            elif op.regions and op not in liveness.skip:
                for inner in op.regions:
                    _sweep(inner, liveness, rewriter)
            op = previous
    for block in region.blocks[1:]:
        dead = {each.index for each in block.arguments if each not in liveness.live}
        if dead:
            erase_arguments(block, dead, rewriter)


def erase_arguments(block: Block, positions: set[int], rewriter: Rewriter) -> None:
    """Drop arguments of a block, and what its branches pass to them."""
    for op in list(block.branches):
        branch: Any = op
        for number, successor in enumerate(op.successors):
            if successor is block:
                values = [op.operands[index] for index in branch.forwarded_span(number)]
                kept = [value for index, value in enumerate(values) if index not in positions]
                branch.set_successor_operands(number, kept)
        rewriter.modified(op)
    block.arguments = [each for each in block.arguments if each.index not in positions]
    for position, argument in enumerate(block.arguments):
        argument.index = position
    rewriter.changes += 1
