"""Post-dominance: what must still run before control leaves a region."""

from __future__ import annotations

from passopt.ir.core import Block, Operation, Region
from passopt.ir.dominance import is_graph_region
from passopt.pm.analysis import Analyses, analysis
from passopt.support.graphs import immediate_dominators


class _Tree:
    """The dominator tree of the reversed graph. Node 0 is the exit, and block `n` is node `n+1`."""

    def __init__(self, region: Region) -> None:
        self.blocks = region.blocks.copy()
        self.node = {block: number for number, block in enumerate(self.blocks, 1)}
        edges: list[list[int]] = [[] for _ in range(len(self.blocks) + 1)]
        for block, node in self.node.items():
            for successor in block.successors():
                edges[self.node[successor]].append(node)
        edges[0] = [node for block, node in self.node.items() if not block.successors()]
        # A loop that never ends is given a way out, from its last block.
        reached: set[int] = set()
        for node in (0, *range(len(self.blocks), 0, -1)):
            if node not in reached:
                edges[0] += [node] if node else []
                _preorder(edges, node, reached)
        self.parent = immediate_dominators(edges)
        below: list[list[int]] = [[] for _ in edges]
        for node in self.node.values():
            below[self.parent[node]].append(node)
        order = _preorder(below, 0, set())
        self.first = {node: position for position, node in enumerate(order)}
        self.size = [1] * len(edges)
        for node in order[:0:-1]:
            self.size[self.parent[node]] += self.size[node]

    def covers(self, above: Block, below: Block) -> bool:
        top = self.node[above]
        return 0 <= self.first[self.node[below]] - self.first[top] < self.size[top]


def _preorder(edges: list[list[int]], start: int, seen: set[int]) -> list[int]:
    order, pending = [], [start]
    while pending:
        node = pending.pop()
        if node not in seen:
            seen.add(node)
            order.append(node)
            pending += edges[node]
    return order


class PostDominance:
    """Answers for the control flow as it stood when each region was first asked about."""

    def __init__(self) -> None:
        self._trees: dict[Region, _Tree] = {}

    def immediate(self, block: Block) -> Block | None:
        """The first block where all paths from this one meet, if they do within the region."""
        if block.parent is None:
            return None
        tree = self._tree(block.parent)
        node = tree.parent[tree.node[block]]
        return tree.blocks[node - 1] if node else None

    def block_post_dominates(self, last: Block, first: Block) -> bool:
        """Whether every way out from `first`, which may lie in a nested region, enters `last`."""
        while first is not last and first.parent is not last.parent:
            owner = first.parent_op
            if owner is None or owner.parent is None:
                return False
            first = owner.parent
        return first is last or bool(last.parent and self._tree(last.parent).covers(last, first))

    def op_post_dominates(self, last: Operation, first: Operation) -> bool:
        """Whether `last` is sure to finish after `first` has. An op does so for those inside it."""
        block, ancestor = last.parent, first
        if block is None or block.parent is None:
            return last is not first and last.is_ancestor_of(first)
        while ancestor.parent is None or ancestor.parent.parent is not block.parent:
            outer = ancestor.parent_op
            if outer is None:
                return False
            ancestor = outer
        if ancestor.parent is not block:
            return self.block_post_dominates(block, ancestor.parent)
        if ancestor is last:
            return first is not last
        return ancestor.is_before(last) or is_graph_region(block.parent)

    def _tree(self, region: Region) -> _Tree:
        if region not in self._trees:
            self._trees[region] = _Tree(region)
        return self._trees[region]


@analysis(name="PostDominanceInfo")
def post_dominance(op: Operation, analyses: Analyses) -> PostDominance:
    """Holds for as long as no pass changes blocks or branches."""
    return PostDominance()
