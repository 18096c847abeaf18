"""Finding the application of a pattern that broke a function.

The pass runs again on copies of its input, and is stopped after more or fewer actions. Skipping
the later ones instead would leave a lowering unable to finish, and let its clean-ups hide the bug.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from typing import Any, NamedTuple

from passopt.ir.actions import APPLY_PATTERN, Action, handling_actions
from passopt.ir.clone import clone
from passopt.ir.core import Operation
from passopt.ir.diagnostics import DiagnosticError, handling
from passopt.ir.locations import Location
from passopt.ir.verifier import verify
from passopt.pm.execution import PassManager
from passopt.pm.passes import Pass
from passopt.support.source import Source


class Rewrite(NamedTuple):
    """An action that changed the IR: its number among all actions, and the op that it matched."""

    action: int
    pattern: str
    op_name: str
    origin: Location | Source
    offset: int


class _Enough(BaseException):
    """No pass catches this."""


class _Replay:
    """Lists the rewrites. It stops the pass just before the action `last`, or just after it."""

    def __init__(self, last: int = -1, inclusive: bool = True) -> None:
        self.rewrites: list[Rewrite] = []
        self._last = last
        self._inclusive = inclusive
        self._seen = 0

    def __call__(self, action: Action, step: Callable[[], None]) -> None:
        if action.tag != APPLY_PATTERN:
            step()
            return
        number, op, rewriter = self._seen, action.op, action.rewriter
        self._seen += 1
        if number != self._last or self._inclusive:
            mark = rewriter and rewriter.changes
            step()
            if rewriter is None or rewriter.changes != mark:
                self.rewrites.append(Rewrite(number, action.name, op.name, op.origin, op.offset))
        if number == self._last:
            raise _Enough

    def run(self, current: Pass[Any], original: Operation) -> Operation:
        """The state of a copy when the pass stops. No outer handler sees any of it."""
        copy = clone(original)

        def replay() -> None:
            manager = PassManager(copy.name, verify_each=False).add(current.clone())
            quiet = handling(lambda _: None)
            with quiet, handling_actions(self), suppress(_Enough, DiagnosticError):
                manager.run(copy)

        Context().run(replay)
        return copy


def first_wrong_rewrite(
    current: Pass[Any], original: Operation, is_wrong: Callable[[Operation], bool]
) -> tuple[Rewrite, int, int] | None:
    """The rewrite that turns right IR into wrong, its number from one, and how many there are."""

    def is_wrong_at(rewrite: Rewrite, inclusive: bool = True) -> bool:
        state = _Replay(rewrite.action, inclusive).run(current, original)
        try:
            verify(state)
        except DiagnosticError:  # halfway through a conversion, say
            return False
        return is_wrong(state)

    whole = _Replay()
    whole.run(current, original)
    rewrites = whole.rewrites
    found = bisect_left(rewrites, True, key=is_wrong_at)
    if found == len(rewrites) or is_wrong_at(rewrites[found], inclusive=False):
        return None
    return rewrites[found], found + 1, len(rewrites)
