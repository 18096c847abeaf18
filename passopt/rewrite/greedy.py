"""The greedy driver: erases, folds and rewrites until nothing changes.

Where two rewrites compete, the result depends on which op is visited first. So the order here, and
which ops are revisited after a change, are mlir-opt's.
"""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from typing import Final, final

from passopt.ir.core import Operation, OpResult, Region, Value, parent_op
from passopt.ir.definition import CONSTANT_LIKE, ISOLATED
from passopt.ir.dominance import is_graph_region
from passopt.ir.effects import is_trivially_dead
from passopt.rewrite.applicator import Applicator, PatternSet
from passopt.rewrite.dead_code import erase_dead_code, erase_unreachable_blocks
from passopt.rewrite.hoisting import ConstantPool
from passopt.rewrite.knots import knotted_ops
from passopt.rewrite.rewriter import Listener, Rewriter

# How many rewrites one iteration may take before its patterns are taken to be going in circles.
_PATIENCE: Final = 10_000
_PATIENCE_PER_OP: Final = 100


class RegionSimplification(Enum):
    """`normal` erases dead blocks, arguments and ops. `aggressive` merges equal blocks too."""

    disabled = 0
    normal = 1
    aggressive = 2


@final
class Outcome:
    """What a driver did. `applied` counts applications by the name of the pattern."""

    def __init__(self, changed: bool, converged: bool, applied: dict[str, int]) -> None:
        self.changed = changed
        self.converged = converged
        self.applied = applied


def apply_greedily(
    root: Operation,
    patterns: PatternSet,
    *,
    top_down: bool = True,
    regions: RegionSimplification = RegionSimplification.normal,
    max_iterations: int = 10,
    max_rewrites: int = -1,
    fold: bool = True,
    hoist_constants: bool = True,
    listeners: Iterable[Listener] = (),
    may_cycle: bool = True,
) -> Outcome:
    """Rewrite the ops inside `root`. `max_rewrites` is for each iteration, and -1 is no limit.

    Patterns that are known to end, and may unroll one op into any number, set `may_cycle=False`.
    """
    driver = _Driver(patterns, listeners, fold)
    driver.may_cycle = may_cycle
    converged = True
    for region in root.regions:
        iteration, changed, is_simple = 0, True, False
        while changed and iteration != max_iterations and not driver.is_cycling:
            iteration += 1
            driver.fill(region, top_down, hoist_constants)
            changes = driver.rewriter.changes
            if driver.has_cycles and not is_simple:  # unreachable ops may use their own results
                erase_unreachable_blocks(region, driver.rewriter, driver.settled)
            changed = driver.drain(max_rewrites) or driver.rewriter.changes != changes
            may_simplify = changed or (driver.has_cycles and not is_simple)
            if regions is not RegionSimplification.disabled and may_simplify:
                is_simple = not _simplify(region, driver, regions)
                changed = changed or not is_simple
            if max_rewrites < 0:
                driver.settle()
        converged = converged and not changed
    changed = driver.has_hoisted or driver.rewriter.changes > 0
    return Outcome(changed, converged, driver.applicator.applied)


def apply_to_ops(
    ops: Iterable[Operation],
    patterns: PatternSet,
    *,
    fold: bool = True,
    scope: Region | None = None,
) -> Outcome:
    """Rewrite these ops, and any that the rewrites make or affect. Constants stay in place.

    With a `scope`, a change also affects the ops around it, and nothing outside is rewritten.
    """
    driver = _Driver(patterns, (), fold)
    driver.scope = scope
    chosen = list(ops)
    for block in dict.fromkeys([op.parent for op in chosen]):
        if block is not None:
            driver.knotted |= knotted_ops(block)
    for op in reversed(chosen):
        driver.push(op)
    changed = driver.drain(-1)
    return Outcome(changed, not driver.is_cycling, driver.applicator.applied)


def _simplify(region: Region, driver: _Driver, level: RegionSimplification) -> bool:
    rewriter = driver.rewriter
    changes = rewriter.changes
    erase_unreachable_blocks(region, rewriter, driver.settled)
    erase_dead_code(region, rewriter, driver.settled)
    if level is RegionSimplification.aggressive:
        from passopt.rewrite.block_merging import merge_blocks

        merge_blocks(region, rewriter)
    return rewriter.changes != changes


@final
class _Driver(Listener):
    def __init__(self, patterns: PatternSet, listeners: Iterable[Listener], fold: bool) -> None:
        self.rewriter = Rewriter(self, *listeners)
        self.applicator = Applicator(patterns, self.rewriter)
        self.has_hoisted = False
        self.has_cycles = False  # whether dead code can hide from the worklist, by using itself
        self.may_cycle = True
        self.is_cycling = False
        # Isolated ops directly in the scope: those that a whole round left alone, and the rest.
        self.settled: set[Operation] = set()
        self._untouched: set[Operation] = set()
        self.knotted: set[Operation] = set()
        self._patterns = patterns
        self._folds = fold
        self.scope: Region | None = None
        self._pool = ConstantPool(self.rewriter)
        self._stack: list[Operation | None] = []
        self._positions: dict[Operation, int] = {}

    def fill(self, region: Region, top_down: bool, hoist: bool) -> None:
        self.scope = region
        self._stack.clear()
        self._positions.clear()
        self._pool = ConstantPool(self.rewriter)
        self.has_cycles = False
        self._fill_from(region, top_down, hoist)
        self.has_hoisted = self.has_hoisted or self._pool.has_moved
        if top_down:
            self._stack.reverse()
            last = len(self._stack) - 1
            for op, position in self._positions.items():
                self._positions[op] = last - position

    def _fill_from(self, region: Region, top_down: bool, hoist: bool) -> None:
        is_graph = is_graph_region(region)
        self.has_cycles = self.has_cycles or len(region.blocks) > 1 or is_graph
        for block in region.blocks:
            if is_graph:
                self.knotted |= knotted_ops(block)
            op = block.first
            while op is not None:
                following = op.next
                self._patterns.for_op(op.definition)  # so that all dialects are met first
                if not hoist or not op.definition.flags & CONSTANT_LIKE or self._pool.adopt(op):
                    if top_down:
                        self.push(op)
                    if op.regions and op not in self.settled:
                        if region is self.scope and op.definition.flags & ISOLATED:
                            self._untouched.add(op)
                        for inner in op.regions:
                            self._fill_from(inner, top_down, hoist)
                    if not top_down:
                        self._revisit(op)
                op = following

    def settle(self) -> None:
        self.settled |= self._untouched
        self._untouched.clear()

    def _touch(self, op: Operation | None) -> None:
        while op is not None and (self._untouched or self.settled):
            if op.definition.flags & ISOLATED:
                self._untouched.discard(op)
                self.settled.discard(op)
            op = parent_op(op)

    def drain(self, max_rewrites: int) -> bool:
        """Work until the list is empty, and say whether anything changed."""
        stack, applicator = self._stack, self.applicator
        changes, rewrites = self.rewriter.changes, 0
        # Patterns that undo each other never empty the list, so no iteration would ever end.
        patience = _PATIENCE + _PATIENCE_PER_OP * len(stack)
        while stack and rewrites != max_rewrites:
            op = stack.pop()
            if op is None:
                continue
            del self._positions[op]
            if is_trivially_dead(op):
                self.rewriter.discard(op)
                continue
            if self.knotted and op in self.knotted:
                continue
            if not (
                self._folds and not op.definition.flags & CONSTANT_LIKE and applicator.fold(op)
            ):
                if not applicator.rewrite(op):
                    continue
                rewrites += 1
            patience -= 1
            if patience == 0 and self.may_cycle:
                self.is_cycling = True
                break
        return self.rewriter.changes != changes

    def push(self, op: Operation) -> None:
        if op not in self._positions:
            self._positions[op] = len(self._stack)
            self._stack.append(op)

    def _revisit(self, op: Operation) -> None:
        """List the op and those around it, if it is within the scope."""
        outer: Operation | None = op
        depth = 0
        while outer is not None and outer.parent is not None:
            depth += 1
            region = outer.parent.parent
            if region is self.scope or self.scope is None:
                for _ in range(depth):
                    self.push(op)
                    op = parent_op(op) or op
                return
            outer = None if region is None else region.parent

    def inserted(self, op: Operation) -> None:
        self._touch(op)
        self._revisit(op)

    def modified(self, op: Operation) -> None:
        self._touch(op)
        self._revisit(op)

    def erasing(self, op: Operation) -> None:
        self._touch(op)
        for operand in op.operands:
            if isinstance(operand, OpResult) and _has_one_other_user_at_most(operand, op):
                self._revisit(operand.op)
        position = self._positions.pop(op, -1)
        if position >= 0:
            self._stack[position] = None


def _has_one_other_user_at_most(value: Value, user: Operation) -> bool:
    other = user
    use = value.first_use
    while use is not None:
        if use.op is not user and use.op is not other:
            if other is not user:
                return False
            other = use.op
        use = use.next
    return True


def apply_once(root: Operation, patterns: PatternSet, *listeners: Listener) -> Outcome:
    """Try the patterns on each op inside `root`, inner ops first. It folds and revisits none."""
    applicator = Applicator(patterns, Rewriter(*listeners))
    for op in root.walk(post_order=True)[:-1]:
        if op.parent is not None:
            applicator.rewrite(op)
    return Outcome(applicator.rewriter.changes > 0, True, applicator.applied)
