"""Keeps optimisations from nesting regions past what can be read back."""

from collections.abc import Iterable

from passopt.ir.core import Operation
from passopt.support.limits import MAX_NESTING

# Far enough below the limit to leave room for lowerings, and for each move to stay cheap.
_DEEPEST = MAX_NESTING // 4


def has_room(ops: Iterable[Operation], within: Operation) -> bool:
    """Whether these ops, with all that they hold, may move into a region of `within`."""
    level = [op for op in ops if op.regions]
    depth, outer = 0, within.parent_op
    while level and outer is not None:
        depth, outer = depth + 1, outer.parent_op
    while level and depth < _DEEPEST:
        blocks = [block for op in level for region in op.regions for block in region.blocks]
        depth, level = depth + 1, [op for block in blocks for op in block.ops() if op.regions]
    return not level
