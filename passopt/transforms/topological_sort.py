"""Orders the ops of graph regions so that definitions come before uses, as far as cycles allow."""

from heapq import heappop, heappush

from passopt.ir.core import Block, Operation
from passopt.ir.definition import GRAPH_REGIONS, TERMINATOR
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass


class TopologicalSort(Pass[Operation], name="topological-sort"):
    """Sort the ops of graph regions so that definitions come before uses."""

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        owners = [each for each in op.walk() if each.definition.flags & GRAPH_REGIONS]
        blocks = [block for owner in owners for region in owner.regions for block in region.blocks]
        changed = [_sort(block) for block in blocks]
        return Preserved.NONE if any(changed) else Preserved.ALL


def _sort(block: Block) -> bool:
    """Sweep down the block again and again, taking each op that is ready."""
    ops = block.ops()
    terminator = ops.pop() if ops and ops[-1].definition.flags & TERMINATOR else None
    position = {op: index for index, op in enumerate(ops)}
    users: list[list[int]] = [[] for _ in ops]
    missing = [0] * len(ops)
    for index, op in enumerate(ops):
        for source in {v.defining_op for inner in op.walk() for v in inner.operands}:
            if source is not None and source in position:
                users[position[source]].append(index)
                missing[index] += 1
    ready = [(0, index) for index, count in enumerate(missing) if not count]
    order: dict[int, None] = {}
    untaken = (index for index in range(len(ops)) if index not in order)
    while len(order) < len(ops):
        sweep, index = heappop(ready) if ready else (0, next(untaken))  # that breaks a cycle
        order[index] = None
        for user in users[index]:
            missing[user] -= 1
            if not missing[user] and user not in order:
                heappush(ready, (sweep + (user < index), user))
    for index in order:
        block.insert(ops[index], terminator)
    return list(order) != sorted(order)
