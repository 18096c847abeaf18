"""Liveness: which values may still be used, at the ends of each block."""

from __future__ import annotations

from collections.abc import Set

from passopt.ir.core import Block, Operation, Region, Value
from passopt.pm.analysis import Analyses, analysis


class Liveness:
    """For all the blocks inside an op. A use in a nested region counts as one by the op around it.

    The sets of a block follow the branches of its own region only.
    """

    def __init__(self, root: Operation) -> None:
        self._live_in: dict[Block, set[Value]] = {}
        self._live_out: dict[Block, set[Value]] = {}
        self._last_users: dict[Block, dict[Value, Operation]] = {}
        for op in root.walk(post_order=True):
            for region in op.regions:
                self._solve(region)

    def live_in(self, block: Block) -> Set[Value]:
        """The values from elsewhere that this block, or one that it leads to, uses."""
        return self._live_in[block]

    def live_out(self, block: Block) -> Set[Value]:
        return self._live_out[block]

    def is_dead_after(self, value: Value, op: Operation) -> bool:
        """Whether nothing can use the value once `op` has run.

        One from outside the op's region is never dead there, as the region may run again.
        """
        block, home = op.parent, value.block
        if block is None or home is None or home.parent is not block.parent:
            return False
        user = self._last_users[block].get(value)
        return value not in self._live_out[block] and (user is None or not op.is_before(user))

    def _solve(self, region: Region) -> None:
        for block in region.blocks:
            users = self._last_users[block] = {}
            for op in block.ops():
                inner = [self._live_in[b] for nested in op.regions for b in nested.blocks]
                captured = [v for live in inner for v in live if not _is_defined_in(v, op)]
                users.update(dict.fromkeys([*op.operands, *captured], op))
            self._live_in[block], self._live_out[block] = set(), set()
        for block in region.blocks:
            for value in self._last_users[block]:
                self._spread(value, block)

    def _spread(self, value: Value, block: Block) -> None:
        """Mark the value live on every path from its definition to a block that uses it."""
        home, pending = value.block, [block]
        while pending:
            block = pending.pop()
            if block is not home and value not in self._live_in[block]:
                self._live_in[block].add(value)
                for predecessor in block.predecessors():
                    self._live_out[predecessor].add(value)
                    pending.append(predecessor)


def _is_defined_in(value: Value, op: Operation) -> bool:
    return value.block is not None and value.block.parent_op is op


@analysis(name="Liveness")
def liveness(op: Operation, analyses: Analyses) -> Liveness:
    """Holds for as long as no pass changes a use or a branch."""
    return Liveness(op)
