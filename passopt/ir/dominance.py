"""Dominance among blocks, ops and values, across nested regions."""

from __future__ import annotations

from typing import Final, final

from passopt.ir.core import Block, Operation, OpResult, Region, Value, parent_op
from passopt.ir.definition import GRAPH_REGIONS, UNREGISTERED
from passopt.support.graphs import immediate_dominators

_SMALL_GRAPH: Final = 64
_MOST_SHAPES: Final = 1024
_BY_SHAPE: Final[dict[bytes, list[int]]] = {}


def is_graph_region(region: Region) -> bool:
    """Whether ops here may use values defined after them. For an unknown op, they may."""
    owner = region.parent
    if owner is None or len(region.blocks) > 1:
        return False
    return owner.definition.flags & (GRAPH_REGIONS | UNREGISTERED) != 0


@final
class DominatorNode:
    """A block's place in the tree. Its subtree is numbered from `first` to `last`."""

    def __init__(self, block: Block, parent: DominatorNode | None, number: int) -> None:
        self.block = block
        self.parent = parent
        self.first = number
        self.last = number


def _dominators(edges: list[list[int]]) -> list[int]:
    """Small graphs come in few shapes, so each is worked out once."""
    if len(edges) > _SMALL_GRAPH:
        return immediate_dominators(edges)
    shape: list[int] = []
    for successors in edges:
        shape.extend(successors)
        shape.append(_SMALL_GRAPH)
    key = bytes(shape)
    dominators = _BY_SHAPE.get(key)
    if dominators is None:
        if len(_BY_SHAPE) == _MOST_SHAPES:
            _BY_SHAPE.clear()
        dominators = _BY_SHAPE[key] = immediate_dominators(edges)
    return dominators


def dominator_tree(region: Region) -> dict[Block, DominatorNode]:
    """A node for each reachable block, in preorder."""
    blocks = region.blocks
    number = {block: index for index, block in enumerate(blocks)}
    edges = [
        [number[successor] for successor in block.successors() if successor.parent is region]
        for block in blocks
    ]
    dominators = _dominators(edges)
    children: list[list[int]] = [[] for _ in blocks]
    for index in range(len(blocks) - 1, 0, -1):
        if dominators[index] >= 0:
            children[dominators[index]].append(index)
    tree: dict[Block, DominatorNode] = {}
    pending = [0]
    while pending:
        index = pending.pop()
        parent = tree[blocks[dominators[index]]] if index else None
        tree[blocks[index]] = DominatorNode(blocks[index], parent, len(tree))
        pending.extend(children[index])
    for node in reversed(list(tree.values())):
        if node.parent is not None:
            node.parent.last = max(node.parent.last, node.last)
    return tree


@final
class Dominance:
    """Answers for the control flow as it stood when each region was first asked about."""

    def __init__(self) -> None:
        self._trees: dict[Region, dict[Block, DominatorNode]] = {}

    def tree(self, region: Region) -> dict[Block, DominatorNode]:
        tree = self._trees.get(region)
        if tree is None:
            tree = self._trees[region] = dominator_tree(region)
        return tree

    def is_reachable(self, block: Block) -> bool:
        region = block.parent
        return region is None or region.blocks[0] is block or block in self.tree(region)

    def block_dominates(self, first: Block, second: Block) -> bool:
        """Whether every path to `second`, which may lie in a nested region, enters `first`."""
        region = first.parent
        while second is not first and second.parent is not region:
            owner = second.parent_op
            if owner is None or owner.parent is None:
                return False
            second = owner.parent
        if second is first or region is None:
            return second is first
        if first is region.blocks[0]:
            return True
        tree = self.tree(region)
        above, below = tree.get(first), tree.get(second)
        return below is None or (above is not None and above.first <= below.first <= above.last)

    def op_dominates(self, first: Operation, second: Operation) -> bool:
        """Whether `first` has finished by the time that `second` starts."""
        block = first.parent
        if block is None:
            return False
        region = block.parent
        ancestor: Operation | None = second
        while ancestor is not None:
            home = ancestor.parent
            if home is block:
                return first.is_before(ancestor) or (region is not None and is_graph_region(region))
            if home is not None and region is not None and home.parent is region:
                return self.block_dominates(block, home)
            ancestor = parent_op(ancestor)
        return False

    def value_dominates(self, value: Value, op: Operation) -> bool:
        """Whether `op` may use `value`, as far as order goes."""
        if isinstance(value, OpResult):
            return self.op_dominates(value.op, op)
        block = value.block
        return (
            block is not None and op.parent is not None and self.block_dominates(block, op.parent)
        )
