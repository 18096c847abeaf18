"""Diagnostics. Errors are raised; milder ones go to the current handler."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Literal, Self

from passopt import registry
from passopt.ir.attribute import Type
from passopt.ir.locations import (
    UNKNOWN_LOCATION,
    CallSiteLoc,
    FileLoc,
    Location,
    resolve,
)
from passopt.support.limits import Malformed
from passopt.support.source import Source
from passopt.support.strings import to_bytes

Severity = Literal["error", "warning", "remark", "note"]

_CALL_STACK_LIMIT = 10
_TAB_STOP = 8


class Diagnostic:
    """A message about a place, given as a location or as a source and an offset into it.

    A `hint` is advice of our own that mlir-opt does not give. It is shown on a `passopt:` line,
    which `--verify-diagnostics` ignores.
    """

    def __init__(
        self,
        severity: Severity,
        message: str,
        origin: Location | Source = UNKNOWN_LOCATION,
        offset: int = 0,
        op: Any = None,
    ) -> None:
        self.severity = severity
        self.message = message
        self.location = resolve(origin, offset)
        self.source = origin if isinstance(origin, Source) else None
        self.op = op
        self.notes: list[Diagnostic] = []
        self.hint = ""
        self.width = 1  # of the text to underline
        self.is_extra = False  # mlir-opt is silent here, so it is shown as a hint is
        self.is_reported = False  # an error that the handler got before it was raised
        self.failure: BaseException | None = None  # the exception that it stands for

    @property
    def position(self) -> FileLoc | None:
        return _position(self.location)

    def detached(self) -> Diagnostic:
        """A copy that holds on to no IR and no source, so that it can be pickled."""
        copy = Diagnostic(self.severity, self.message, self.location)
        vars(copy).update(vars(self), source=None, failure=None, op=self._op_text())
        copy.notes = [note.detached() for note in self.notes]
        return copy

    def attach_stack(self) -> None:
        """Add a note with the traceback of the exception behind this, or else the present stack."""
        import traceback

        if self.failure is None:
            lines = traceback.format_stack()[:-1]
        elif isinstance(self.failure, DiagnosticError):
            lines = traceback.format_tb(self.failure.__traceback__)
        else:
            lines, self.hint = traceback.format_exception(self.failure), ""
        text = f"diagnostic emitted with trace:\n{''.join(lines).rstrip()}"
        self.notes.append(Diagnostic("note", text, self.location))

    def _op_text(self) -> str | None:
        if self.op is None or isinstance(self.op, str):
            return self.op
        return describe_op(self.op, generic=self.severity == "error")

    def format(self, source: Source | None = None, show_op: bool = False) -> str:
        """The text that mlir-opt would show. `source` supplies lines for explicit locations."""
        if self.is_extra:
            return f"passopt: {self.severity}: {self.message}"
        if source is None or (self.source is not None and self.source.name != source.name):
            source = self.source
        lines = [_entry(self.severity, self.message, self.location, source, quote_line=True)]
        lines[0] += "~" * (self.width - 1)
        lines += [
            _entry("note", "called from", caller, source, quote_line=True)
            for caller in _callers(self.location)
        ]
        notes = [(note.message, note.location, note.source) for note in self.notes]
        if show_op and self.op is not None:
            notes.insert(0, (f"see current operation: {self._op_text()}", self.location, None))
        previous = self.location
        for message, location, home in notes:
            quoted = home if home and not (source and home.name == source.name) else source
            lines.append(_entry("note", message, location, quoted, location is not previous))
            previous = location
        if self.hint:
            lines.append(f"passopt: hint: {self.hint}")
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.format()


class DiagnosticError(Exception):
    """Bad input or a failed pass. It holds one error, or several that are independent."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def note(self, message: str, origin: Location | Source | None = None, offset: int = 0) -> Self:
        """Attach a note, at the error's own place unless another is given."""
        last = self.diagnostics[-1]
        last.notes.append(Diagnostic("note", message, origin or last.location, offset))
        return self

    def hint(self, message: str) -> Self:
        self.diagnostics[-1].hint = message
        return self

    def report(self) -> None:
        """Hand the errors to the current handler, unless it has had them."""
        for diagnostic in self.diagnostics:
            if not diagnostic.is_reported:
                diagnostic.is_reported = True
                diagnostic.failure = diagnostic.failure or self
                report(diagnostic)

    def __str__(self) -> str:
        return "\n".join(diagnostic.format() for diagnostic in self.diagnostics)


def error(
    message: str, origin: Location | Source = UNKNOWN_LOCATION, offset: int = 0
) -> DiagnosticError:
    return DiagnosticError(Diagnostic("error", message, origin, offset))


def recursion_error(origin: Location | Source, offset: int) -> DiagnosticError:
    """For IR within our limit on nesting, but past the one that the host has left Python with."""
    failure = error("nesting is deeper than Python's recursion limit allows", origin, offset)
    return failure.hint("raise it with sys.setrecursionlimit")


def quoted(*types: Type) -> str:
    """Types as messages show them."""
    return ", ".join(f"'{type_}'" for type_ in types)


def describe_op(op: Any, generic: bool = True) -> str:
    """An op as messages show it, with big constants left out."""
    dump_text = registry.load("passopt.asm.writer:dump_text")
    form = {"generic": True} if generic else {}
    try:
        text: str = dump_text(op, **form, local_scope=True, elide_elements_over=16)
    except (Malformed, DiagnosticError):
        return f'"{op.name}"(...)'
    return "\n" + text if "\n" in text else text


def _position(location: Location) -> FileLoc | None:
    return next((part for part in location.walk() if isinstance(part, FileLoc)), None)


def _callers(location: Location) -> Iterator[Location]:
    for _ in range(_CALL_STACK_LIMIT):
        call = next((part for part in location.walk() if isinstance(part, CallSiteLoc)), None)
        if call is None:
            return
        location = call.caller
        yield location


def _entry(
    severity: Severity, message: str, location: Location, source: Source | None, quote_line: bool
) -> str:
    at = _position(location)
    if at is None:
        prefix = "" if location is UNKNOWN_LOCATION else f"{location}: "
        return f"<unknown>:0: {severity}: {prefix}{message}"
    head = f"{at.file}:{at.line}:{at.column}: {severity}: {message}"
    line = source.line(at.line) if quote_line and source and source.name == at.file else None
    if line is None or source is None:
        return head
    column = at.column - (source.first_column if at.line == source.first_line else 1)
    before = to_bytes(line)[: max(column, 0)].decode("utf-8", "replace")
    return f"{head}\n{line.expandtabs(_TAB_STOP)}\n{' ' * len(before.expandtabs(_TAB_STOP))}^"


def _print_report(report: Diagnostic | str) -> None:
    print(report if isinstance(report, Diagnostic) else f"passopt: {report}", file=sys.stderr)


Handler = Callable[[Diagnostic | str], None]
_handler: ContextVar[Handler] = ContextVar("diagnostic_handler", default=_print_report)


def report(diagnostic: Diagnostic | str) -> None:
    """Hand a warning or a remark to the current handler."""
    _handler.get()(diagnostic)


def advise(message: str) -> None:
    """Warn of something that mlir-opt passes over in silence. Handlers get it as a string."""
    _handler.get()(f"warning: {message}")


@contextmanager
def handling(handler: Handler) -> Iterator[None]:
    """Within this block, what would go to stderr goes to `handler`."""
    token = _handler.set(handler)
    try:
        yield
    finally:
        _handler.reset(token)
