"""Inlines calls, callees first, simplifying each function before it is copied anywhere.

A private function whose last use goes is erased. Recursion is never unrolled: a function is not
inlined if it calls itself or the caller, nor into a copy of itself.
"""

from __future__ import annotations

from collections import Counter, deque

from passopt.analyses.call_graph import CallGraph, call_graph
from passopt.define.functions import FunctionLike
from passopt.define.interfaces import CallLike
from passopt.ir.attributes import SymbolRefAttr
from passopt.ir.core import Block, Operation
from passopt.ir.definition import SYMBOL_TABLE
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.manager import ANY, OpPassManager
from passopt.pm.passes import Pass, option, statistic
from passopt.pm.pipeline_text import add_pipeline
from passopt.transforms.inlining import can_inline, inline

_ALWAYS = (1 << 32) - 1
# Each level of calls can double the program, so the ops that one run copies are limited.
_COPIES, _COPIES_PER_OP = 100_000, 100


class Inliner(Pass[Operation], name="inline"):
    """Inline function calls."""

    default_pipeline: str = option("What simplifies each function", default="canonicalize")
    op_pipelines: tuple[OpPassManager, ...] = option(
        "What does instead for some kinds of function, as in 'llvm.func(cse)'", default=()
    )
    max_iterations: int = option("The most rounds of simplifying and inlining", default=4)
    inlining_threshold: int = option(
        "The largest callee to inline, as a percentage of its caller's ops", default=_ALWAYS
    )
    inlined: int = statistic("Number of calls inlined", name="num-inlined")

    def initialize(self) -> None:
        self._pipelines = {ANY: OpPassManager(implicit_nesting=True)}
        add_pipeline(self._pipelines[ANY], self.default_pipeline)
        self._pipelines.update((manager.anchor, manager) for manager in self.op_pipelines)

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        if not op.definition.flags & SYMBOL_TABLE:
            raise op.error(
                " was scheduled to run under the inliner, but does not define a symbol table"
            )
        graph = analyses.get(call_graph)
        uses = _Uses(graph)
        for group in graph.bottom_up():
            for _ in range(max(self.max_iterations, 1)):
                for function in group:
                    self._simplify(function, uses, analyses)
                if not self._inline_calls(group, uses):
                    break
                group = [function for function in group if function not in uses.dead]
        uses.erase_dead()
        return Preserved.NONE

    def _simplify(self, function: FunctionLike, uses: _Uses, analyses: Analyses) -> None:
        pipeline = self._pipelines.get(function.name, self._pipelines[ANY])
        if len(pipeline) and function not in uses.graph.has_nested_functions:
            self.run_pipeline(pipeline, function, analyses)
            uses.recount(function)

    def _inline_calls(self, group: list[FunctionLike], uses: _Uses) -> bool:
        uses.dead.update(function for function in group if uses.has_only(function, 0))
        # Each call with its function, and the callees by whose inlining it got there.
        pending: deque[tuple[CallLike, FunctionLike, tuple[FunctionLike, ...]]] = deque(
            (call, each, ()) for each in group for call in _calls_in(each.regions[0].blocks)
        )
        before = self.inlined
        while pending:
            call, caller, history = pending.popleft()
            callee = None if caller in uses.dead else uses.graph.callee_of(call)
            if callee is None or callee in history or callee in uses.dead:
                continue
            if not {caller, callee}.isdisjoint(uses.graph.callees[callee]):
                continue
            if not self._is_small_enough(callee, caller) or not can_inline(call, callee):
                continue
            is_last_use = uses.has_only(callee, 1)
            if not is_last_use and uses.copies_left <= 0:
                continue
            uses.move_into(caller, call, callee, is_last_use)
            ops = inline(call, callee, consume=is_last_use)
            uses.copies_left -= 0 if is_last_use else len(ops)
            pending += ((op, caller, (*history, callee)) for op in ops if _is_direct_call(op))  # type: ignore[misc]
            self.inlined += 1
        return self.inlined != before

    def _is_small_enough(self, callee: FunctionLike, caller: FunctionLike) -> bool:
        limit = self.inlining_threshold
        if limit in (0, _ALWAYS):
            return limit != 0
        return (len(callee.walk()) - 1) * 100 // (len(caller.walk()) - 1) <= limit


def _is_direct_call(op: Operation) -> bool:
    """A function in another symbol table would lose the meaning of its own references."""
    target = op.call_target() if isinstance(op, CallLike) else None
    return isinstance(target, SymbolRefAttr) and not target.nested


def _calls_in(blocks: list[Block]) -> list[CallLike]:
    calls: list[CallLike] = []
    pending = list(blocks)
    while pending:
        for op in pending.pop().ops():
            if isinstance(op, CallLike) and _is_direct_call(op):
                calls.append(op)
            elif not isinstance(op, FunctionLike):
                pending += [block for region in op.regions for block in region.blocks]
    return calls


class _Uses:
    """How often each function is referred to, and from where."""

    def __init__(self, graph: CallGraph) -> None:
        self.graph = graph
        self.dead: set[FunctionLike] = set()
        self.copies_left = _COPIES + _COPIES_PER_OP * len(graph.root.walk())
        self._total = self._references(graph.root)
        self._within = {function: self._references(function) for function in graph.callees}

    def _references(self, root: Operation) -> Counter[FunctionLike]:
        return Counter(each for op in root.walk() for each in self.graph.referenced_by(op))

    def has_only(self, function: FunctionLike, count: int) -> bool:
        return self._total[function] == count and self.graph.is_hidden(function)

    def recount(self, function: FunctionLike) -> None:
        self._total.subtract(self._within[function])
        self._within[function] = self._references(function)
        self._total.update(self._within[function])

    def move_into(
        self, caller: FunctionLike, call: CallLike, callee: FunctionLike, is_last_use: bool
    ) -> None:
        for counts in (self._total, self._within[caller]):
            counts.subtract(self.graph.referenced_by(call))
        self._within[caller].update(self._within[callee])
        if is_last_use:
            self.dead.add(callee)
        else:
            self._total.update(self._within[callee])

    def erase_dead(self) -> None:
        for function in self.dead:
            function.erase()
