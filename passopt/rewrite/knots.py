"""Finds ops that depend on their own results, as in a graph region or an unreachable block.

Folds and patterns follow operands back and expect to come to an end, so they are kept away from
these. A cycle through an unknown op, such as a register, is harmless: nothing looks past one.
"""

from __future__ import annotations

from passopt.ir.core import Block, Operation
from passopt.ir.definition import ISOLATED, UNREGISTERED
from passopt.ir.dominance import is_graph_region
from passopt.rewrite.dead_code import reachable_blocks
from passopt.support.graphs import strongly_connected_components


def knotted_within(ops: list[Operation]) -> set[Operation]:
    """`knotted_ops` of the graph regions of these ops, and of their unreachable blocks."""
    knotted: set[Operation] = set()
    for op in ops:
        for region in op.regions:
            if len(region.blocks) > 1:
                reachable = set(reachable_blocks(region))
                knotted |= knotted_ops(*[each for each in region.blocks if each not in reachable])
            elif is_graph_region(region):
                knotted |= knotted_ops(*region.blocks)
    return knotted


def knotted_ops(*blocks: Block) -> set[Operation]:
    """The known ops on a cycle of known ops in these blocks, and those that depend on one."""
    ops = [op for block in blocks for op in block.ops() if op.results and _is_known(op)]
    places = {op: place for place, op in enumerate(ops)}
    sources = {op: [each for each in _sources(op) if each in places] for op in ops}
    if all(places[source] < places[op] for op, each in sources.items() for source in each):
        return set()
    pending = [
        group[0]
        for group in strongly_connected_components(sources)
        if len(group) > 1 or group[0] in sources[group[0]]
    ]
    knotted: set[Operation] = set()
    own = set(blocks)
    while pending:
        op = pending.pop()
        if op not in knotted and _is_known(op):
            knotted.add(op)
            pending += op.walk()[1:]
            pending += [user for result in op.results for user in result.users()]
            owner = op.parent_op
            if owner is not None and owner.results and op.next is None and op.parent not in own:
                pending.append(owner)  # it yields what the op is given
    return knotted


def _is_known(op: Operation) -> bool:
    return not op.definition.flags & UNREGISTERED


def _sources(op: Operation) -> list[Operation]:
    users = [op] if op.definition.flags & ISOLATED else op.walk()
    found = [value.defining_op for user in users for value in user.operands]
    return [each for each in found if each is not None]
