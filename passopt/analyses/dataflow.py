"""A sparse, conditional, forward data-flow solver, across blocks, regions and calls.

It is optimistic: a block is dead, and a value has no fact, until something that can run reaches it.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from typing import Any, Generic, TypeVar, final

from mypy_extensions import mypyc_attr

from passopt.analyses.call_graph import CallGraph
from passopt.define.functions import FunctionLike
from passopt.define.interfaces import BranchLike, CallLike, Edge, RegionBranchLike
from passopt.ir.attribute import Attribute
from passopt.ir.constants import Constants
from passopt.ir.core import Block, Operation, Value, parent_op
from passopt.ir.definition import RETURN_LIKE, TERMINATOR, UNREGISTERED
from passopt.ir.dominance import is_graph_region

Fact = TypeVar("Fact")


@mypyc_attr(allow_interpreted_subclasses=True)
class Domain(Generic[Fact]):
    """What is tracked about a value. Facts are not None, and joins must stop rising in the end."""

    def unknown(self, value: Value) -> Fact:
        """The fact that holds whatever the value is."""
        raise NotImplementedError

    def join(self, first: Fact, second: Fact) -> Fact:
        """A fact that covers both. Return `first` itself if it does."""
        raise NotImplementedError

    def transfer(self, op: Operation, solver: Solver[Fact]) -> Sequence[Fact | Value] | None:
        """For each result a fact, or a value whose fact it shares. None if nothing is known.

        The op has no regions, and `solver.facts` has all its operands.
        """
        raise NotImplementedError

    def constant(self, fact: Fact) -> Attribute | None:
        """The one value that the fact allows, if there is one. It decides branches."""
        return None


@final
class Solver(Generic[Fact]):
    """Solves on construction. The results are `facts` and `live_blocks`."""

    def __init__(self, root: Operation, domain: Domain[Fact]) -> None:
        self.facts: dict[Value, Fact] = {}
        self.live_blocks: set[Block] = set()
        self._constants: dict[Value, Attribute] = {}
        self._domain = domain
        self.calls = CallGraph(root)
        self.escaping = _escaping_functions(root, self.calls)
        self._queue: deque[Operation] = deque()
        self._queued: set[Operation] = set()
        self._waiting: list[Operation] = []  # ops in graph regions that lacked an operand
        self._sharers: dict[Value, list[Value]] = {}
        self._returned: dict[Operation, list[Value]] = {}  # stand-ins for a function's results
        self._edges: dict[Operation, dict[Operation, list[Edge]]] = {}  # by owner, then source
        self._enter_all(root)
        self._solve()

    def known(self, *ops: Operation) -> Constants:
        """The constants among the operands of these ops, as a fold takes them.

        Other facts are left out, since nothing would ask again when they change.
        """
        constants = self._constants
        return Constants({v: constants[v] for op in ops for v in op.operands if v in constants})

    def _solve(self) -> None:
        while self._queue or self._waiting:
            if self._queue:
                op = self._queue.popleft()
                self._queued.remove(op)
                self._visit(op)
            else:  # a cycle of values, which no order reaches
                self._give_up([v for v in self._waiting.pop().operands if v not in self.facts])

    def _schedule(self, op: Operation) -> None:
        if op not in self._queued and op.parent in self.live_blocks:
            self._queued.add(op)
            self._queue.append(op)

    def _reach(self, block: Block) -> None:
        if block not in self.live_blocks:
            self.live_blocks.add(block)
            for op in block.ops():
                self._schedule(op)

    def _learn(self, value: Value, fact: Fact) -> None:
        pending = [value]
        while pending:
            value = pending.pop()
            before = self.facts.get(value)
            after = fact if before is None else self._domain.join(before, fact)
            if after is before:
                continue
            self.facts[value] = after
            constant = self._domain.constant(after)
            if constant is None:
                self._constants.pop(value, None)
            else:
                self._constants[value] = constant
            for use in value.uses():
                self._schedule(use.op)
            pending.extend(self._sharers.get(value, ()))

    def _give_up(self, values: Sequence[Value]) -> None:
        for value in values:
            self._learn(value, self._domain.unknown(value))

    def _pass(self, values: Sequence[Value], inputs: Sequence[Value]) -> None:
        if len(values) != len(inputs):
            self._give_up(inputs)
            return
        for index in range(len(values)):
            self._learn(inputs[index], self.facts[values[index]])

    def _share(self, source: Value, target: Value) -> None:
        """From now on, the target's fact covers that of the source."""
        self._sharers.setdefault(source, []).append(target)
        if source in self.facts:
            self._learn(target, self.facts[source])

    def _visit(self, op: Operation) -> None:
        for operand in op.operands:
            if operand not in self.facts:
                region = None if op.parent is None else op.parent.parent
                if region is not None and is_graph_region(region):
                    self._waiting.append(op)
                return
        if isinstance(op, CallLike):
            self._call(op)
        elif isinstance(op, RegionBranchLike):
            self._follow_edges(op, op)
            for source in self._edges_of(op):  # where they lead may depend on the op's operands
                if source is not op:
                    self._schedule(source)
        elif op.regions:
            if not isinstance(op, FunctionLike) or op in self.escaping:
                self._enter_all(op)
        elif op.results:
            self._compute(op)
        if op.successors:
            self._branch(op)
        elif op.next is None:
            self._leave(op)

    def _compute(self, op: Operation) -> None:
        outcome = self._domain.transfer(op, self)
        if outcome is None:
            self._give_up(op.results)
            return
        for result in op.results:
            part: Any = outcome[result.index]
            if not isinstance(part, Value):
                self._learn(result, part)
            elif part in op.operands:
                self._learn(result, self.facts[part])
            else:
                self._share(part, result)

    def _enter_all(self, op: Operation) -> None:
        self._give_up(op.results)
        for region in op.regions:
            if region.blocks:
                self._give_up(region.entry.arguments)
                self._reach(region.entry)

    def _branch(self, op: Operation) -> None:
        taken = op.taken_successor(self.known(op)) if isinstance(op, BranchLike) else None
        passed = op.successor_operands() if isinstance(op, BranchLike) else None
        for number, block in enumerate(op.successors):
            if taken is None or op.successors[taken] is block:  # as in mlir-opt, by any edge
                self._pass([] if passed is None else passed[number], block.arguments)
                self._reach(block)

    def _leave(self, terminator: Operation) -> None:
        owner = parent_op(terminator)
        if isinstance(owner, RegionBranchLike):
            self._follow_edges(owner, terminator)
        elif isinstance(owner, FunctionLike) and owner in self._returned:
            if terminator.definition.flags & RETURN_LIKE:
                self._pass(terminator.operands, self._returned[owner])
            elif terminator.operands or terminator.definition.flags & UNREGISTERED:
                self._give_up(self._returned[owner])

    def _follow_edges(self, owner: RegionBranchLike, source: Operation) -> None:
        edges = self._edges_of(owner).get(source)
        if edges is None and source.definition.flags & (TERMINATOR | UNREGISTERED) != TERMINATOR:
            self._enter_all(owner)  # control may go anywhere
        for edge in edges or ():
            if owner.can_take(edge, self.known(owner, source)):
                self._pass(edge.values, edge.inputs)
                target = edge.target
                arrivals: Sequence[Value] = target.entry.arguments if target else owner.results
                if len(arrivals) != len(edge.inputs):
                    self._give_up([each for each in arrivals if each not in edge.inputs])
                if target is not None:
                    self._reach(target.entry)

    def _edges_of(self, owner: RegionBranchLike) -> dict[Operation, list[Edge]]:
        edges = self._edges.get(owner)
        if edges is None:
            edges = self._edges[owner] = {}
            for edge in owner.control_edges():
                edges.setdefault(edge.source, []).append(edge)
            if not any(edge.target is None for each in edges.values() for edge in each):
                self._give_up(owner.results)
        return edges

    def _call(self, call: CallLike) -> None:
        callee = self.calls.callee_of(call)
        if callee is None:
            self._enter_all(call)
            return
        body = callee.regions[0]
        self._pass(call.call_arguments(), body.entry.arguments)
        self._reach(body.entry)
        if callee not in self._returned:
            self._returned[callee] = [Value(result.type) for result in call.results]
            for block in body.blocks:
                self._schedule(block.terminator)
        if call not in self._edges:
            self._edges[call] = {}
            if len(call.results) != len(self._returned[callee]):
                self._give_up(call.results)
            for returned, result in zip(self._returned[callee], call.results, strict=False):
                self._share(returned, result)


def _escaping_functions(root: Operation, calls: CallGraph) -> set[Operation]:
    """Those that may be called in a way that the solver does not see."""
    escaping: set[Operation] = {
        each
        for each in calls.callees
        if not (calls.is_hidden(each) and each.takes_operands_as_they_are)
    }
    if len(escaping) < len(calls.callees):
        for op in root.walk():
            named = calls.referenced_by(op)
            if named and isinstance(op, CallLike) and (callee := calls.callee_of(op)) in named:
                named.remove(callee)
            escaping.update(named)
    return escaping
