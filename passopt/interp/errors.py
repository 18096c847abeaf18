"""The ways in which a run stops early."""

from __future__ import annotations

from typing import ClassVar

from passopt.ir.core import Operation
from passopt.ir.diagnostics import DiagnosticError

_CALLS_SHOWN = 10


class RunError(DiagnosticError):
    """Raised with a reason alone. The interpreter adds the op, and the calls that led to it.

    `cause` is another op that the reader should see, and what to say of it.
    """

    heading: ClassVar[str] = ""

    def __init__(self, reason: str, cause: tuple[Operation, str] | None = None) -> None:
        super().__init__()
        self.reason = reason
        self.cause = cause
        self.op: Operation | None = None
        self.calls: list[Operation] = []  # innermost first

    def locate(self, op: Operation) -> None:
        """Blame this op, unless one inside it has the blame already."""
        if self.op is None:
            self.op = op
            self.diagnostics = self.args = op.error(self.heading + self.reason).diagnostics
            if op.regions:  # it would be shown whole
                self.diagnostics[0].op = None
            if self.cause is not None:
                self.note(self.cause[1], self.cause[0].origin, self.cause[0].offset)

    def called_from(self, call: Operation) -> None:
        self.calls.append(call)
        if len(self.calls) <= _CALLS_SHOWN:
            self.note("called from here", call.origin, call.offset)


class UndefinedBehaviour(RunError):
    """The program did something that has no meaning, such as dividing by zero."""

    heading = "has undefined behaviour: "


class AssertionFailed(RunError):
    """The program's own assertion did not hold."""

    heading = "failed: "


class LimitReached(RunError):
    """The run went past one of its `Limits`."""

    heading = "was stopped: "


class OutOfRoom(LimitReached):
    """The limit is on memory or on Python's stack, so it says nothing of whether the run ends."""


class Unsupported(RunError):
    """The run reached something that the interpreter cannot do."""

    heading = "cannot be run: "
