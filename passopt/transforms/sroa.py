"""Scalar replacement of aggregates: gives each part of a slot that is used a slot of its own.

%m = memref.alloca() : memref<2xi32>             %m1 = memref.alloca() : memref<i32>
memref.store %x, %m[%c1] : memref<2xi32>   =>    memref.store %x, %m1[] : memref<i32>
"""

from collections import deque
from collections.abc import Hashable

from passopt.analyses.dominance import dominance
from passopt.define.slots import Allocation, SlotUser
from passopt.ir.core import Operation
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, statistic
from passopt.rewrite.rewriter import Rewriter


class SROA(Pass[Operation], name="sroa", local=True):
    """Split stack slots into one for each element that is used."""

    split: int = statistic("Total amount of memory slots destructured", name="destructured slots")
    shrunk: int = statistic(
        "Total amount of memory slots in which the destructured size was smaller than the total "
        "size",
        name="slots with memory benefit",
    )

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        rewriter = Rewriter()
        pending = deque(op.walk(Allocation, post_order=True))
        while pending:
            pending += self._split(pending.popleft(), rewriter)
        return Preserved(dominance) if rewriter.changes else Preserved.ALL

    def _split(self, slot: Allocation, rewriter: Rewriter) -> list[Allocation]:
        """The new slots, which may have parts of their own."""
        types = slot.parts()
        if not types or not slot.is_used():
            return []
        users = slot.results[0].users()
        used: dict[Hashable, None] = {}
        for user in users:
            keys = user.parts_used(slot) if isinstance(user, SlotUser) else None
            if keys is None:
                return []
            used.update(dict.fromkeys(keys))
        rewriter.after(slot)
        parts = {key: slot.allocate_part(key, types[key], rewriter) for key in used}
        for user in users:
            assert isinstance(user, SlotUser)
            user.use_parts(slot, parts, rewriter.before(user))
        rewriter.erase(slot)
        self.split += 1
        self.shrunk += len(parts) < len(types)
        return [new for part in parts.values() if (new := part.defined_by(Allocation))]
