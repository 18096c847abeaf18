"""Turns memory slots into values, with a block argument wherever paths with stores meet.

    %m = memref.alloca() : memref<i32>
    memref.store %x, %m[] : memref<i32>        =>      return %x : i32
    %y = memref.load %m[] : memref<i32>
    return %y : i32

A slot that is read or written in a nested region stays in memory.
"""

from __future__ import annotations

from passopt.analyses.dominance import dominance
from passopt.define.interfaces import BranchLike
from passopt.define.slots import Allocation, Slot, SlotUser
from passopt.ir.core import Block, Operation, Region, Value
from passopt.ir.dominance import Dominance, DominatorNode, is_graph_region
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, option, statistic
from passopt.rewrite.rewriter import Rewriter


class Mem2Reg(Pass[Operation], name="mem2reg", local=True):
    """Promote stack slots to values."""

    region_simplify: bool = option(
        "As in mlir-opt 22, neither value simplifies regions; canonicalize does", default=True
    )
    promoted: int = statistic("Total amount of memory slot promoted", name="promoted slots")
    arguments: int = statistic(
        "Total amount of new block argument inserted in blocks", name="new block args"
    )

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        graphs = _FlowGraphs(analyses.get(dominance))
        rewriter = Rewriter()
        pending = op.walk(Allocation, post_order=True)
        while True:  # promoting a slot that holds a pointer may free the slot that it points to
            count = len(pending)
            pending = [each for each in pending if not self._promote(each, graphs, rewriter)]
            if len(pending) == count:
                return Preserved(dominance) if rewriter.changes else Preserved.ALL

    def _promote(self, allocation: Allocation, graphs: _FlowGraphs, rewriter: Rewriter) -> bool:
        type_, home = allocation.slot_type(), allocation.parent
        if type_ is None or home is None or home.parent is None or is_graph_region(home.parent):
            return False
        slot = Slot(allocation.results[0], type_)
        users = _promotable_users(slot)
        if not users:  # as in mlir-opt, a slot that is not used is left to canonicalize
            return False
        accesses: dict[Block, list[SlotUser]] = {}
        for user in users:
            if user.reads(slot) or user.writes(slot):
                if user.parent is None or user.parent.parent is not home.parent:
                    return False
                accesses.setdefault(user.parent, []).append(user)
        for block, ops in accesses.items():
            if not block.is_ordered:
                block.renumber()
            ops.sort(key=lambda op: op.order)
        merges = _merge_points(slot, home, accesses, graphs.frontiers(home.parent))
        if not all(isinstance(op, BranchLike) for block in merges for op in block.branches):
            return False
        initial = allocation.initial_value(slot, rewriter.before(allocation).at_start(home))
        watchers = [user for user in users if user.watches(slot)]
        tree = graphs.dominance.tree(home.parent)
        _rename(slot, initial, accesses, merges, tree, watchers, rewriter)
        accessed = {op for ops in accesses.values() for op in ops}
        for user in reversed(users):
            if user not in accessed:
                user.promote(slot, None, rewriter.before(user))
        if not initial.is_used and initial.defining_op is not None:
            rewriter.erase(initial.defining_op)
        rewriter.erase(allocation)
        self.promoted += 1
        self.arguments += len(merges)
        return True


class _FlowGraphs:
    def __init__(self, dominance: Dominance) -> None:
        self.dominance = dominance
        self._frontiers: dict[Region, dict[Block, list[Block]]] = {}

    def frontiers(self, region: Region) -> dict[Block, list[Block]]:
        """For each block, those where its dominance ends."""
        if region not in self._frontiers:
            tree = self.dominance.tree(region)
            found = self._frontiers[region] = {block: [] for block in region.blocks}
            for block, node in tree.items():
                for predecessor in block.predecessors():
                    runner = tree.get(predecessor)
                    while runner is not None and runner is not node.parent:
                        if found[runner.block][-1:] == [block]:
                            break
                        found[runner.block].append(block)
                        runner = runner.parent
        return self._frontiers[region]


def _promotable_users(slot: Slot) -> list[SlotUser] | None:
    """All ops that use the slot or a pointer that comes from it, if each can do without."""
    pointers = [slot.pointer]
    seen = {slot.pointer}
    users: dict[SlotUser, None] = {}
    for pointer in pointers:
        for user in pointer.users():
            if not isinstance(user, SlotUser):
                return None
            derived = user.can_promote(slot, [value for value in user.operands if value in seen])
            if derived is None:
                return None
            users.pop(user, None)  # so that it follows all that it uses
            users[user] = None
            pointers += [value for value in derived if value not in seen]
            seen.update(derived)
    return list(users)


def _merge_points(
    slot: Slot,
    home: Block,
    accesses: dict[Block, list[SlotUser]],
    frontiers: dict[Block, list[Block]],
) -> set[Block]:
    """The blocks where different stores meet, and from which a load can be reached."""
    writers = {block for block, ops in accesses.items() if any(op.writes(slot) for op in ops)}
    if not any(frontiers[block] for block in writers):
        return set()
    pending = [block for block, ops in accesses.items() if _needs_old_value(ops[0], slot)]
    live = set(pending)
    while pending:
        block = pending.pop()
        for predecessor in block.predecessors() if block is not home else ():
            if predecessor not in live and predecessor not in writers:
                live.add(predecessor)
                pending.append(predecessor)
    live.discard(home)  # the slot is a new one each time round
    merges: set[Block] = set()
    pending = list(writers)
    while pending:
        added = live.intersection(frontiers[pending.pop()]) - merges
        merges |= added
        pending += added
    return merges


def _needs_old_value(op: SlotUser, slot: Slot) -> bool:
    return op.reads(slot) or not op.overwrites(slot)


def _rename(
    slot: Slot,
    initial: Value,
    accesses: dict[Block, list[SlotUser]],
    merges: set[Block],
    tree: dict[Block, DominatorNode],
    watchers: list[SlotUser],
    rewriter: Rewriter,
) -> None:
    """Follow the slot's value down the dominator tree, through the blocks that concern it."""
    arguments = {block: block.add_argument(slot.type, slot.pointer.location) for block in merges}
    sources = [source for block in merges for source in block.predecessors()]
    blocks = list(dict.fromkeys([*accesses, *merges, *sources]))
    blocks.sort(key=lambda block: tree[block].first if block in tree else len(tree))
    above: list[tuple[int, Value]] = []  # where each subtree ends, and the value within it
    for block in blocks:
        node = tree.get(block)
        while above and (node is None or above[-1][0] < node.first):
            above.pop()
        held: Value = arguments.get(block) or (above[-1][1] if above else initial)
        for watcher in watchers if block in merges else ():
            watcher.observe(held, rewriter.at_start(block))
        for op in accesses.get(block, ()):
            before = held
            if op.writes(slot):
                held = op.written_value(slot, before, rewriter.before(op))
                for watcher in watchers:
                    watcher.observe(held, rewriter)
            op.promote(slot, before, rewriter.before(op))
        branch = block.last
        if isinstance(branch, BranchLike):
            for number, successor in enumerate(branch.successors):
                if successor in merges:
                    passed = branch.successor_operands()[number]
                    branch.set_successor_operands(number, [*passed, held])
        if node is not None:
            above.append((node.last, held))
