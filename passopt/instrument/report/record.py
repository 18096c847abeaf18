"""Gathering what the report shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from time import perf_counter
from typing import Any, NamedTuple

from passopt.instrument.changes import Change, ChangeTracker, Snapshot
from passopt.ir.core import Operation
from passopt.ir.diagnostics import DiagnosticError
from passopt.pm.instrumentation import Instrumentation
from passopt.pm.passes import Pass, summary_of
from passopt.pm.schedule import Schedule


class Node:
    """A pass or an anchor of the pipeline, summed over every op and every run."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.children: dict[tuple[int, str], Node] = {}
        self.passes: dict[Pass[Any], None] = {}  # none for an anchor
        self.runs = 0
        self.seconds = 0.0
        self.growth: Counter[str] = Counter()  # in ops, by dialect
        self.changes: list[Change] = []
        self.errors: list[str] = []

    def child(self, position: int, name: str) -> Node:
        return self.children.setdefault((position, name), Node(name))

    @property
    def summary(self) -> str:
        return summary_of(next(iter(self.passes)))

    @property
    def text(self) -> str:
        return str(next(iter(self.passes)))

    def statistics(self) -> Counter[tuple[str, str]]:
        total: Counter[tuple[str, str]] = Counter()
        for each in self.passes:
            if each.original is each or each.original not in self.passes:
                total.update({(name, about): count for name, about, count in each.statistics()})
        return total

    def outer_passes(self) -> Iterator[Node]:
        """In order, without those that passes run themselves."""
        for child in self.children.values():
            yield from [child] if child.passes else child.outer_passes()


class _Running(NamedTuple):
    node: Node
    snapshot: Snapshot
    census: Counter[str]
    since: float


def _census(op: Operation) -> Counter[str]:
    return Counter(each.definition.dialect for each in op.walk())


class Report(Instrumentation):
    """Records runs for `report_html`. One that watches several runs sums them."""

    def __init__(self) -> None:
        self.top = Node("")
        self.input: Counter[str] = Counter()  # ops, by dialect
        self.errors: list[str] = []
        self._nodes: dict[Pass[Any], Node] = {}
        self._running: list[_Running] = []
        self._own_seconds = 0.0  # spent here, and so to be left out of the passes' times

    def before_run(self, schedule: Schedule, op: Operation) -> None:
        self._tracker = ChangeTracker()
        self.input += _census(op)
        self._grow(self.top.child(0, schedule.anchor), schedule)

    def after_run(self, op: Operation, failure: DiagnosticError | None) -> None:
        self.errors += [str(failure)] if failure else []

    def _grow(self, node: Node, schedule: Schedule) -> None:
        for position, step in enumerate(schedule.steps):
            if isinstance(step, Pass):
                self._nodes[step] = node.child(position, step.name)
                self._nodes[step].passes[step] = None
            else:
                for nested in step.schedules:
                    self._grow(node.child(position, nested.anchor), nested)

    def before_pipeline(self, schedule: Schedule, op: Operation) -> None:
        if self._running and not all(each in self._nodes for each in schedule.passes()):
            self._grow(self._running[-1].node, schedule)

    def before_pass(self, current: Pass[Any], op: Operation) -> None:
        start = perf_counter()
        state = self._nodes[current], self._tracker.snapshot(op), _census(op)
        self._running.append(_Running(*state, start - self._own_seconds))
        self._own_seconds += perf_counter() - start

    def after_pass(self, current: Pass[Any], op: Operation) -> None:
        start = perf_counter()
        node, snapshot, census, since = self._running.pop()
        node.runs += 1
        node.seconds += start - self._own_seconds - since
        node.growth.update(_census(op))
        node.growth.subtract(census)
        node.changes += self._tracker.changes_since(snapshot, op)
        self._own_seconds += perf_counter() - start

    def after_pass_failed(
        self, current: Pass[Any], op: Operation, failure: DiagnosticError
    ) -> None:
        self._running[-1].node.errors.append(str(failure))
        self.after_pass(current, op)
