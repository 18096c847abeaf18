"""A progress bar on stderr, which appears once a run on a terminal has taken a while."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any

from passopt.ir.core import Operation
from passopt.ir.symbols import children
from passopt.pm.instrumentation import Instrumentation
from passopt.pm.passes import Pass
from passopt.pm.schedule import Adaptor, Schedule
from passopt.support.streams import STDERR_GUARD, write_all

# In seconds.
_DELAY = 1.0
_INTERVAL = 0.1
_ERASE_LINE = "\r\x1b[K"


class Progress(Instrumentation):
    """Counts pieces, the steps of the outermost pipeline, and the ops of such a step."""

    runs_in_parallel = True

    def __init__(self, pieces: int) -> None:
        self.label = ""
        self._depth = 0  # of pipelines inside the outermost
        self._done = [0, 0, 0]
        self._totals = [pieces, 1, 1]

    @property
    def fraction(self) -> float:
        part = 0.0
        for done, total in zip(reversed(self._done), reversed(self._totals), strict=True):
            part = (done + part) / max(total, 1)
        return part

    def _advance(self, level: int) -> None:
        self._done[level:] = [self._done[level] + 1] + [0] * (2 - level)

    def piece_done(self) -> None:
        self._advance(0)

    def before_run(self, schedule: Schedule, op: Operation) -> None:
        self._totals[1] = len(schedule.steps)

    def before_adaptor(self, adaptor: Adaptor, op: Operation) -> None:
        if not self._depth:
            self._totals[2] = sum(bool(adaptor.schedule_for(c.definition)) for c in children(op))

    def before_pass(self, current: Pass[Any], op: Operation) -> None:
        self.label = current.name
        if not self._depth:
            self._totals[2] = sys.maxsize  # its dynamic pipelines cannot be foreseen

    def before_pipeline(self, schedule: Schedule, op: Operation) -> None:
        self._depth += 1

    def after_pipeline(self, schedule: Schedule, op: Operation) -> None:
        self._depth -= 1
        self.merge(None)

    def merge(self, found: None) -> None:
        if not self._depth:
            self._advance(2)

    def after_pass(self, current: Pass[Any], op: Operation) -> None:
        if not self._depth:
            self._advance(1)

    def after_adaptor(self, adaptor: Adaptor, op: Operation, failure: object) -> None:
        if not self._depth:
            self._advance(1)


class _Bar(threading.Thread):
    def __init__(self, progress: Progress) -> None:
        super().__init__(daemon=True)
        self.finished = threading.Event()
        self._progress = progress
        self._terminal = sys.stderr
        self._started_at = monotonic()
        self._lock = threading.RLock()
        self._is_shown = False

    def run(self) -> None:
        wait = _DELAY
        while not self.finished.wait(wait):
            wait, line = _INTERVAL, self._line()
            with self._lock, suppress(OSError):
                write_all(self._terminal, [f"{_ERASE_LINE}{line}\r"])
                self._is_shown = True

    @contextmanager
    def hidden(self) -> Iterator[None]:
        if sys.stderr is not self._terminal:  # in a worker, where the lock may be held for ever
            yield
            return
        with self._lock:
            if self._is_shown:
                self._is_shown = False
                with suppress(OSError):
                    write_all(self._terminal, [_ERASE_LINE])
            yield

    def _line(self) -> str:
        from rich.console import Console
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        fraction, seconds = self._progress.fraction, monotonic() - self._started_at
        status = f"{fraction:4.0%} {seconds:.0f}s {self._progress.label}"
        row = Table.grid(padding=(0, 1))
        row.add_row(ProgressBar(1, fraction, width=30), Text(status, no_wrap=True))
        console = Console(file=self._terminal)
        with console.capture() as captured:
            console.print(row)
        return captured.get().partition("\n")[0]


@contextmanager
def showing_progress(pieces: int) -> Iterator[Progress]:
    progress = Progress(pieces)
    bar = _Bar(progress)
    token = STDERR_GUARD.set(bar.hidden)
    bar.start()
    try:
        yield progress
    finally:
        bar.finished.set()
        bar.join()
        STDERR_GUARD.reset(token)
        with bar.hidden():
            pass
