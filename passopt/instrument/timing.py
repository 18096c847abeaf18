"""Timing passes, pipelines and analyses, in a tree that follows the pipeline."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Any

from passopt.ir.core import Operation
from passopt.pm.analysis import Analysis
from passopt.pm.instrumentation import Instrumentation
from passopt.pm.passes import Pass
from passopt.pm.schedule import Adaptor, Schedule


class Timer:
    """One row. Its children are known by name and place, which every process agrees on."""

    def __init__(self, name: str, is_hidden: bool = False) -> None:
        self.name = name
        self.is_hidden = is_hidden
        self.children: dict[tuple[str, int], Timer] = {}
        self.here = 0.0  # seconds in this process
        self.in_workers: Counter[int] = Counter()  # nanoseconds, by process

    @property
    def wall(self) -> float:
        return self.here + max(self.in_workers.values(), default=0) / 1e9

    @property
    def user(self) -> float:
        """The time that this would have taken in one process."""
        return self.here + self.in_workers.total() / 1e9 + self._saved_by_own_workers()

    def _saved_by_own_workers(self) -> float:
        if self.in_workers:
            return 0.0
        return sum(child.user - child.wall for child in self.children.values())

    def child(self, name: str, place: int, is_hidden: bool = False) -> Timer:
        if (name, place) not in self.children:
            self.children[name, place] = Timer(name, is_hidden)
        return self.children[name, place]

    def absorb(self, other: Timer, worker: int) -> None:
        for key, theirs in other.children.items():
            ours = self.child(*key, theirs.is_hidden)
            ours.in_workers[worker] += int(theirs.here * 1e9)
            ours.absorb(theirs, worker)


class _Running:
    def __init__(self, timer: Timer) -> None:
        self.timer = timer
        self.steps = 0  # that have started under it
        self.since = perf_counter()


class Timing(Instrumentation):
    """Its clock starts when it is made. `timing_report` formats what it found."""

    runs_in_parallel = True

    def __init__(self) -> None:
        self._stack = [_Running(Timer("root"))]

    @property
    def root(self) -> Timer:
        """All the rows so far."""
        running = self._stack[0]
        running.timer.here = perf_counter() - running.since
        return running.timer

    @contextmanager
    def scope(self, name: str) -> Iterator[None]:
        """Time something of your own, under whatever is running."""
        self._start(name)
        try:
            yield
        finally:
            self._stop()

    def _start(self, name: str, is_step: bool = False, is_hidden: bool = False) -> None:
        parent = self._stack[-1]
        parent.steps += is_step
        timer = parent.timer.child(name, parent.steps if is_step else 0, is_hidden)
        self._stack.append(_Running(timer))

    def _stop(self) -> None:
        running = self._stack.pop()
        running.timer.here += perf_counter() - running.since

    def before_run(self, schedule: Schedule, op: Operation) -> None:
        self._stack[-1].steps = 0

    def before_pipeline(self, schedule: Schedule, op: Operation) -> None:
        self._start(schedule.title)

    def before_adaptor(self, adaptor: Adaptor, op: Operation) -> None:
        self._start(adaptor.title, is_step=True, is_hidden=len(adaptor.schedules) == 1)

    def before_pass(self, current: Pass[Any], op: Operation) -> None:
        self._start(current.display_name, is_step=True)

    def before_analysis(self, analysis: Analysis[Any], op: Operation) -> None:
        self._start(f"(A) {analysis.name}")

    def after_pipeline(self, schedule: Schedule, op: Operation) -> None:
        self._stop()

    def after_adaptor(self, adaptor: Adaptor, op: Operation, failure: object) -> None:
        self._stop()

    def after_pass(self, current: Pass[Any], op: Operation) -> None:
        self._stop()

    def after_pass_failed(self, current: Pass[Any], op: Operation, failure: object) -> None:
        self._stop()

    def after_analysis(self, analysis: Analysis[Any], op: Operation) -> None:
        self._stop()

    def enter_worker(self) -> None:
        self._stack = [_Running(Timer("root"))]

    def leave_worker(self) -> tuple[Timer, int]:
        return self.root, os.getpid()

    def merge(self, found: tuple[Timer, int]) -> None:
        self._stack[-1].timer.absorb(*found)
