"""Moves ops into the conditional region that holds all their uses.

    %s = arith.addi %x, %y : i32              scf.if %c {
    scf.if %c {                        =>       %s = arith.addi %x, %y : i32
      vector.print %s : i32                     vector.print %s : i32

Only a region that runs at most once takes ops, so no op runs more often than it did.
"""

from passopt.analyses.dominance import dominance
from passopt.define.interfaces import RegionBranchLike
from passopt.ir.core import Operation, Region
from passopt.ir.effects import effect_kinds
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, statistic
from passopt.transforms.nesting import has_room


class ControlFlowSink(Pass[Operation], name="control-flow-sink", local=True):
    """Sink ops into the conditional regions that use them."""

    sunk: int = statistic("Number of operations sunk", name="num-sunk")

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        sunk = sum(
            _sink_into(branch, region)
            for branch in op.walk(RegionBranchLike, post_order=True)
            for region in branch.regions
            if region.blocks and branch.runs_at_most_once(region)
        )
        self.sunk += sunk
        return Preserved(dominance) if sunk else Preserved.ALL


def _sink_into(branch: Operation, region: Region) -> int:
    pending = [op for block in region.blocks for op in block.ops()]
    outside_users: dict[Operation, Operation] = {}  # spares searching long lists of uses again
    sunk = 0
    while pending:
        for operand in pending.pop().operands:
            op = operand.defining_op
            if op is None or region.contains(op.parent):
                continue
            if op in outside_users and not region.contains(outside_users[op].parent):
                continue
            user = _user_outside(op, region)
            if user is not None:
                outside_users[op] = user
            elif not op.successors and has_room([op], branch) and effect_kinds(op) == 0:
                region.entry.insert(op, region.entry.first)
                pending.append(op)
                sunk += 1
    return sunk


def _user_outside(op: Operation, region: Region) -> Operation | None:
    for result in op.results:
        use = result.first_use
        while use is not None:
            if not region.contains(use.op.parent):
                return use.op
            use = use.next
    return None
