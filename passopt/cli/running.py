"""`--run`: interpreting a function in place of printing the IR."""

from __future__ import annotations

from types import SimpleNamespace

import click

from passopt.interp.call_text import parse_call
from passopt.interp.machine import Limits
from passopt.interp.running import run_and_print
from passopt.ir.core import Operation
from passopt.support.streams import write_output

_CHUNKS_IN_A_WRITE = 1_000


def run_program(module: Operation, settings: SimpleNamespace, printed: list[str]) -> None:
    """What it prints goes to stdout as it comes, or else into `printed`."""
    is_streamed = settings.o == "-" and not settings.split_input_file
    given = {name: getattr(settings, f"run_max_{name}") for name in Limits._fields}
    for name, limit in given.items():
        if limit is not None and limit < 1:
            raise click.UsageError(f"--run-max-{name} must be positive")
    limits = Limits(**{name: limit for name, limit in given.items() if limit is not None})

    def flush() -> None:
        if is_streamed:
            write_output("".join(printed))
            printed.clear()

    def write(text: str) -> None:
        printed.append(text)
        if len(printed) >= _CHUNKS_IN_A_WRITE:
            flush()

    try:
        run_and_print(module, *parse_call(settings.run), write, limits)
    finally:
        flush()
