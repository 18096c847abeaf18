"""`--print-ir-diff`: a diff on stderr after each pass that changed something."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import Any

import click

from passopt.instrument.changes import Change, ChangeTracker, Snapshot
from passopt.ir.core import Operation
from passopt.pm.instrumentation import Instrumentation
from passopt.pm.passes import Pass
from passopt.pm.schedule import Schedule
from passopt.support.streams import write_error

_CONTEXT = 3
_COLOURS = {"-": "red", "+": "green", "@": "cyan"}


class IRDiff(Instrumentation):
    """`functions` are the names of symbols, with `*` and `?` as in a shell. Without any, all."""

    def __init__(self, functions: Sequence[str] = (), *, colour: bool = False) -> None:
        self._patterns = [pattern.removeprefix("@") for pattern in functions]
        self._colour = colour
        self._before: list[Snapshot] = []
        self.unmatched = set(self._patterns)

    def before_run(self, schedule: Schedule, op: Operation) -> None:
        self._tracker = ChangeTracker(self._is_wanted)

    def before_pass(self, current: Pass[Any], op: Operation) -> None:
        self._before.append(self._tracker.snapshot(op))

    def after_pass(self, current: Pass[Any], op: Operation) -> None:
        self._show(f"{current.display_name} ({current.name})", op)

    def after_pass_failed(self, current: Pass[Any], op: Operation, failure: object) -> None:
        self._show(f"{current.display_name} Failed ({current.name})", op)

    def _is_wanted(self, names: list[str]) -> bool:
        found = {p for p in self._patterns for name in names if p == name or fnmatchcase(name, p)}
        self.unmatched -= found
        return bool(found) or not self._patterns

    def _show(self, title: str, op: Operation) -> None:
        changes = self._tracker.changes_since(self._before.pop(), op)
        if changes:
            heading = f"// -----// IR Diff After {title} //----- //"
            lines = [line for change in changes for line in _diff_lines(change)]
            if self._colour:
                heading = click.style(heading, bold=True)
                lines = [
                    click.style(s, fg=_COLOURS[s[0]]) if s[0] in _COLOURS else s for s in lines
                ]
            write_error("\n".join([heading, *lines, "", ""]))


def _diff_lines(change: Change) -> Iterator[str]:
    yield f"@@ {change.title} @@"
    for position, (before, after, is_changed) in enumerate(change.stretches):
        if is_changed:
            yield from (f"-{line}" for line in before)
            yield from (f"+{line}" for line in after)
            continue
        head = _CONTEXT if position else 0
        tail = _CONTEXT if position + 1 < len(change.stretches) else 0
        if len(before) > head + tail + 1:
            before = [*before[:head], "  ...", *before[len(before) - tail :]]
        yield from (f" {line}" for line in before)
