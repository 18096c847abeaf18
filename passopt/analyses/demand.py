"""Which values can make a difference to what a program does, across blocks, regions and calls.

A value is live if an op with effects uses it, if it leaves the code that we can see, or if it helps
to compute or choose a live value. Uses in blocks that can never run do not count.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, final

from passopt.analyses.dataflow import Solver
from passopt.define.functions import FunctionLike
from passopt.define.interfaces import BranchLike, CallLike, RegionBranchLike, returns_of
from passopt.ir.constants import REAL_CONSTANTS
from passopt.ir.core import Operation, Value
from passopt.ir.effects import is_removable
from passopt.ir.types import FunctionType
from passopt.rewrite.restructuring import without

# An op stands for the values that it needs in order to give any of its results.
_Node = Value | Operation


@final
class Demand:
    """Solves on construction. `reach` says which blocks can run and which functions escape."""

    def __init__(self, root: Operation, reach: Solver[Any]) -> None:
        # For each function whose signature may change, all its calls.
        self.calls: dict[FunctionLike, list[CallLike]] = {
            function: []
            for function in reach.calls.callees
            if function not in reach.escaping and isinstance(function.function_type, FunctionType)
        }
        self._reach = reach
        self._live: set[_Node] = set()
        self._pending: list[_Node] = []
        self._needs: dict[_Node, list[_Node]] = {}
        self._forwarders: set[Operation] = set()  # terminators that their owner has dealt with
        self._returned: dict[Operation, list[Value]] = {}  # stand-ins for a function's results
        for op in root.walk():
            self._visit(op, op is root or op.parent in reach.live_blocks)
        while self._pending:
            node = self._pending.pop()
            if node not in self._live:
                self._live.add(node)
                self._pending += self._needs.get(node, ())

    def is_live(self, value: Value) -> bool:
        return value in self._live

    def dead_positions(self, values: Iterable[Value]) -> set[int]:
        return {position for position, value in enumerate(values) if value not in self._live}

    def dead_results(self, function: FunctionLike) -> set[int]:
        """The results that no call has a use for, of a function in `calls`."""
        return self.dead_positions(self._results_of(function))

    def _visit(self, op: Operation, can_run: bool) -> None:
        callee = self._reach.calls.callee_of(op) if isinstance(op, CallLike) else None
        if callee is not None and callee in self.calls and isinstance(op, CallLike):
            self._call(op, callee, can_run)
        elif isinstance(op, FunctionLike) and op in self.calls:
            self._function(op)
        elif not can_run or op in self._forwarders:
            return
        elif isinstance(op, RegionBranchLike):
            self._region_branch(op)
        elif isinstance(op, BranchLike):
            self._branch(op)
        else:
            self._depend(op, op.operands)
            for block in op.successors:
                self._pending += block.arguments

    def _depend(self, op: Operation, values: Iterable[Value]) -> None:
        """The values are live if the op has effects or a live result."""
        if not is_removable(op):
            self._pending += values
            return
        self._needs[op] = [*values]
        for result in op.results:
            self._needs.setdefault(result, []).append(op)

    def _forward(self, values: Sequence[Value], inputs: Sequence[Value]) -> None:
        if len(values) != len(inputs):
            self._pending += [*values, *inputs]
        for value, input_ in zip(values, inputs, strict=False):
            self._needs.setdefault(input_, []).append(value)

    def _results_of(self, function: FunctionLike) -> list[Value]:
        if function not in self._returned:
            self._returned[function] = [Value(type_) for type_ in function.function_type.results]
        return self._returned[function]

    def _function(self, function: FunctionLike) -> None:
        results, returns = self._results_of(function), returns_of(function.body)
        self._forwarders.update(returns)
        for block in function.body.blocks:
            end = block.terminator
            if block not in self._reach.live_blocks:
                continue
            if end in self._forwarders:
                self._forward(end.operands, results)
            elif end.operands and not end.successors:  # for all we know, it returns them
                self._pending += results

    def _call(self, call: CallLike, callee: FunctionLike, can_run: bool) -> None:
        self.calls[callee].append(call)
        if can_run:
            span = argument_span(call)
            self._forward(call.call_arguments(), callee.body.entry.arguments)
            self._forward(self._results_of(callee), call.results)
            self._pending += call.operands[: span.start] + call.operands[span.stop :]

    def _branch(self, op: BranchLike) -> None:
        for values, block in zip(op.successor_operands(), op.successors, strict=True):
            self._forward(values, block.arguments)
        self._pending += controlling_operands(op)

    def _region_branch(self, op: RegionBranchLike) -> None:
        inputs: set[Value] = set()
        for edge in op.control_edges():
            inputs.update(edge.inputs)
            if edge.source is op or edge.source.parent in self._reach.live_blocks:
                self._forwarders.add(edge.source)
                if op.can_take(edge, REAL_CONSTANTS):
                    self._forward(edge.values, edge.inputs)
        entries = [region.entry for region in op.regions if region.blocks]
        counters = [each for block in entries for each in block.arguments if each not in inputs]
        self._depend(op, [*controlling_operands(op), *counters])


def controlling_operands(op: BranchLike | RegionBranchLike) -> list[Value]:
    """What a branch uses without forwarding it. For one with regions, its terminators count too."""
    forwarded: dict[Operation, set[int]] = {op: set()}
    if isinstance(op, BranchLike):
        forwarded[op].update(*map(op.forwarded_span, range(len(op.successors))))
    else:
        for edge in op.control_edges():
            start = op.first_forwarded(edge)
            forwarded.setdefault(edge.source, set()).update(range(start, start + len(edge.values)))
    return [value for source, each in forwarded.items() for value in without(source.operands, each)]


def argument_span(call: CallLike) -> range:
    """Where a call's arguments are among its operands."""
    arguments, start = list(call.call_arguments()), 0
    while call.operands[start : start + len(arguments)] != arguments:
        start += 1
    return range(start, start + len(arguments))
