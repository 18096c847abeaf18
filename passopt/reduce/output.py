"""What the user gets while the reducer works: the best test so far, and a line of progress."""

from __future__ import annotations

import os
import shutil
import sys
from itertools import count
from time import monotonic

import click

from passopt.cli.driver import write_chunks
from passopt.reduce.lit_test import lit_test
from passopt.reduce.reduction import Best, Reduction
from passopt.support.streams import is_terminal, write_error

_ERASE_LINE = "\r\x1b[K"
_INTERVAL = 0.1  # between updates of the line, in seconds


def output_path(given: str | None, input_path: str) -> str:
    """By default, a new file beside the input."""
    if given is None:
        stem = "stdin" if input_path == "-" else os.path.splitext(input_path)[0]
        names = (f"{stem}.reduced{f'-{n}' if n > 1 else ''}.mlir" for n in count(1))
        return next(name for name in names if not os.path.lexists(name))
    if given != "-" and os.path.isfile(given):
        source = os.fstat(0) if input_path == "-" else os.stat(input_path)
        if os.path.samestat(os.stat(given), source):
            raise click.UsageError(f"the output '{given}' is the input, which is never changed")
    return given


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('s') else 's'}"


def extent(best: Best) -> str:
    passes = f" and {counted(len(best.stages), 'pass')}" if best.stages else ""
    return counted(best.op_count, "op") + passes


class Output:
    def __init__(self, path: str) -> None:
        self.path = path
        # A stream cannot be rewritten, so it gets only the last result.
        self._is_stream = path == "-" or (os.path.exists(path) and not os.path.isfile(path))
        self._saved: Best | None = None
        self._shows_progress = is_terminal(sys.stderr) and os.environ.get("TERM") != "dumb"
        self._shown_at = 0.0

    def __call__(self, reduction: Reduction) -> None:
        if not self._is_stream:
            self._save(reduction)
        if self._shows_progress and monotonic() > self._shown_at + _INTERVAL:
            self._shown_at = monotonic()
            line = f"{extent(reduction.best)} after {counted(reduction.trials, 'trial')}"
            write_error(_ERASE_LINE + line[: shutil.get_terminal_size().columns - 1])

    def finish(self, reduction: Reduction) -> None:
        if self._shows_progress:
            write_error(_ERASE_LINE)
        self._save(reduction)

    def _save(self, reduction: Reduction) -> None:
        if reduction.best is not self._saved:
            folder = "." if self._is_stream else os.path.dirname(self.path) or "."
            write_chunks(self.path, [lit_test(reduction.best, reduction.tester, folder)])
            self._saved = reduction.best
