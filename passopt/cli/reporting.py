"""Showing diagnostics on stderr, as the flags ask."""

from __future__ import annotations

import os
import re
import sys
from types import SimpleNamespace

from passopt.cli.deferred import click
from passopt.ir.diagnostics import Diagnostic
from passopt.support.source import Source
from passopt.support.streams import is_terminal, write_error

_HIDDEN_AT = {"remarks": (), "warnings": ("remark",), "errors": ("remark", "warning", "note")}
_COLOURS = {"error": "red", "warning": "magenta", "remark": "blue", "note": "cyan", "hint": "cyan"}


def wants_colour() -> bool:
    is_refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return is_terminal(sys.stderr) and not is_refused


def show_message(text: str) -> None:
    """Lines that name a severity, coloured if they are for a terminal."""
    if wants_colour():
        head = rf"(?m)^(passopt: |\S.*?:\d+: )({'|'.join(_COLOURS)}):(.*)|^ *\^~*$"
        text = re.sub(head, _coloured, text)
    write_error(text + "\n")


def _coloured(line: re.Match[str]) -> str:
    place, severity, message = line.groups()
    if not severity:
        return click.style(line[0], fg="green", bold=True)
    label = click.style(f"{severity}:", fg=_COLOURS[severity], bold=True)
    return click.style(place, bold=True) + label + click.style(message, bold=True)


class Reporter:
    def __init__(self, source: Source, settings: SimpleNamespace) -> None:
        self._source = source
        self._settings = settings
        self._hidden = {*_HIDDEN_AT[settings.mlir_diagnostic_verbosity_level]}
        if settings.mlir_disable_diagnostic_notes:
            self._hidden.add("note")

    def __call__(self, report: Diagnostic | str) -> None:
        if isinstance(report, Diagnostic):
            if report.severity not in self._hidden:
                self.show(report)
        elif "warning" not in self._hidden:
            show_message(f"passopt: {report}")

    def show(self, diagnostic: Diagnostic) -> None:
        if self._settings.mlir_print_stacktrace_on_diagnostic:
            diagnostic.attach_stack()
        show_message(diagnostic.format(self._source, self._settings.mlir_print_op_on_diagnostic))
