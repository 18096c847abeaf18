"""Handlers of actions, for `handling_actions`: a log, a profile and a counter."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from time import perf_counter_ns
from typing import NamedTuple

from passopt.asm.writer import dump_text
from passopt.ir.actions import APPLY_PATTERN, PASS_EXECUTION, Action
from passopt.ir.core import Operation
from passopt.ir.locations import FileLoc

Step = Callable[[], None]
Write = Callable[[str], object]

_DESCRIPTIONS = {
    PASS_EXECUTION: "`{tag}` running `{name}` on Operation `{op}`",
    APPLY_PATTERN: "`{tag} pattern: {name}",
}


def _describe(action: Action) -> str:
    form = _DESCRIPTIONS.get(action.tag, "`{tag}` {name}")
    return form.format(tag=action.tag, name=action.name, op=action.op.name)


class Place(NamedTuple):
    """A file, one of its lines, or one position on that."""

    file: str
    line: int | None = None
    column: int | None = None

    @classmethod
    def parse(cls, text: str) -> Place:
        """From `FILE[:LINE[:COLUMN]]`. Raises `ValueError`."""
        file, *numbers = text.split(":", 2)
        return cls(file, *map(int, numbers))

    def holds(self, op: Operation) -> bool:
        return any(
            isinstance(at, FileLoc)
            and at.file == self.file
            and self.line in (None, at.line)
            and self.column in (None, at.column)
            for at in op.location.walk()
        )


class ActionLog:
    """Writes a line as each action begins and ends; if there are `places`, only for ops there."""

    def __init__(self, write: Write, places: Sequence[Place] = ()) -> None:
        self._write = write
        self._places = places

    def __call__(self, action: Action, step: Step) -> None:
        if self._places and not any(place.holds(action.op) for place in self._places):
            step()
            return
        op = dump_text(action.op, local_scope=True, skip_regions=True)
        self._write(f"[thread passopt] begins (no breakpoint) Action {_describe(action)} ({op})`\n")
        try:
            step()
        finally:
            self._write(f"[thread passopt] completed `{action.tag}`\n")


class ActionProfile:
    """Writes the events of a Chrome trace. `close` ends it."""

    def __init__(self, write: Write) -> None:
        self._write = write
        self._start = perf_counter_ns()
        self._separator = ""
        write("[")

    def __call__(self, action: Action, step: Step) -> None:
        self._event(action, "B", args={"desc": _describe(action)})
        try:
            step()
        finally:
            self._event(action, "E")

    def close(self) -> None:
        self._write("]")

    def _event(self, action: Action, phase: str, **more: object) -> None:
        microseconds = (perf_counter_ns() - self._start) // 1000
        event = {"name": action.tag, "cat": "PERF", "ph": phase, "pid": 0, "tid": os.getpid()}
        self._write(self._separator + json.dumps({**event, "ts": microseconds, **more}))
        self._separator = ",\n"


class DebugCounter:
    """For each tag, skips `skip` actions, runs `count`, and skips the rest. -1 is no limit."""

    def __init__(
        self, *, skip: Mapping[str, int] | None = None, count: Mapping[str, int] | None = None
    ) -> None:
        self._skip = skip or {}
        self._count = count or {}
        self.seen: Counter[str] = Counter()

    @classmethod
    def parse(cls, settings: Iterable[str]) -> DebugCounter:
        """From items such as `apply-pattern-skip=3`. Raises `ValueError`."""
        limits: dict[str, dict[str, int]] = {"skip": {}, "count": {}}
        for setting in settings:
            key, _, number = setting.partition("=")
            tag, _, kind = key.rpartition("-")
            if not tag or kind not in limits or not number.removeprefix("-").isdecimal():
                raise ValueError(f"expected TAG-skip=N or TAG-count=N, but got '{setting}'")
            limits[kind][tag] = int(number)
        return cls(skip=limits["skip"], count=limits["count"])

    def __call__(self, action: Action, step: Step) -> None:
        self.seen[action.tag] += 1
        skip, count = self._limits(action.tag)
        number = self.seen[action.tag] - skip
        if skip < 0 or (number > 0 and (count < 0 or number <= count)):
            step()

    def _limits(self, tag: str) -> tuple[int, int]:
        return self._skip.get(tag, 0), self._count.get(tag, -1)

    def summary(self) -> str:
        """`{seen,skip,count}` for each tag that has a limit, or for all if none has."""
        rows = [
            "{:<32}: {{{},{},{}}}\n".format(tag, self.seen[tag], *self._limits(tag))
            for tag in sorted({*self._skip, *self._count} or self.seen)
        ]
        return "".join(["DebugCounter counters:\n", *rows])
