"""Moves ops out of the loops in which their results never change.

    scf.for %i = %a to %b step %c {              %s = arith.addi %x, %y : index
      %s = arith.addi %x, %y : index      =>     scf.for %i = %a to %b step %c {

The loop may not run at all, so only an op that has no effects and cannot trap is moved.
"""

from collections import deque

from passopt.analyses.dominance import dominance
from passopt.define.interfaces import LoopLike
from passopt.ir.core import Operation, Region
from passopt.ir.definition import TERMINATOR
from passopt.ir.effects import is_pure
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, statistic


class LoopInvariantCodeMotion(Pass[Operation], name="loop-invariant-code-motion", local=True):
    """Hoist ops whose results do not change out of loops."""

    hoisted: int = statistic("Number of operations hoisted", name="num-hoisted")

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        loops = [loop for loop in op.walk(LoopLike, post_order=True) if loop is not op]
        hoisted = sum(_hoist(loop, region) for loop in loops for region in loop.regions)
        self.hoisted += hoisted
        return Preserved(dominance) if hoisted else Preserved.ALL


def _hoist(loop: Operation, region: Region) -> int:
    assert loop.parent is not None
    inside = set(region.blocks)
    pending = deque(op for block in region.blocks for op in block.ops())
    hoisted = 0
    while pending:
        op = pending.popleft()
        if op.parent in inside and _is_invariant(op, region) and is_pure(op):
            loop.parent.insert(op, loop)
            hoisted += 1
            pending.extend(use.op for result in op.results for use in result.uses())
    return hoisted


def _is_invariant(op: Operation, loop: Region) -> bool:
    if op.definition.flags & TERMINATOR or any(loop.contains(v.block) for v in op.operands):
        return False
    return not op.regions or all(
        not loop.contains(value.block) or any(own.contains(value.block) for own in op.regions)
        for inner in op.walk()
        for value in inner.operands
    )
