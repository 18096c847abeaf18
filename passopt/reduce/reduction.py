"""The smallest case found so far, and the one way to replace it: by one that fails alike."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from passopt.asm.writer import PrintOptions, to_text
from passopt.ir.core import Operation
from passopt.ir.diagnostics import DiagnosticError
from passopt.reduce.failure import Failure
from passopt.reduce.stages import Stage, to_stages, to_steps
from passopt.reduce.trial import Case, Tester

# The ways to write IR, best first. A failure may depend on the form, or on locations.
_FORMS = (
    PrintOptions(),
    PrintOptions(generic=True),
    PrintOptions(debug_info=True),
    PrintOptions(generic=True, debug_info=True),
)


class Best(NamedTuple):
    root: Operation  # valid, and never changed
    stages: Sequence[Stage]
    case: Case
    failure: Failure

    @property
    def op_count(self) -> int:
        return len(self.root.walk())


class Reduction:
    """`read` parses and verifies text. `changed` is called after each trial."""

    def __init__(
        self,
        tester: Tester,
        read: Callable[[str], Operation],
        first: Best,
        changed: Callable[[Reduction], None],
    ) -> None:
        self.tester = tester
        self.best = first
        self.trials = 0
        self._read = read
        self._changed = changed
        self._form = _FORMS[0]
        self._sought = first.failure
        self._has_started = False
        self._tried: set[int] = set()

    def start(self) -> bool:
        """Go from the case as it was given to one that can be edited, if any fails alike."""
        given = self.best.case
        spelled_out = self.tester.spelled_out(given).steps
        for self._form in _FORMS:
            for stages in (to_stages(spelled_out), to_stages(given.steps, split_text=False)):
                if self.attempt(self.best.root, stages):
                    self._has_started = True
                    return True
        return False

    def restart(self, best: Best) -> None:
        self.best = best
        self._tried.clear()
        self._changed(self)

    def text_of(self, root: Operation) -> str:
        return to_text(root, **self._form | PrintOptions(assume_verified=True))

    def attempt(self, root: Operation, stages: Sequence[Stage], text: str = "") -> bool:
        """Make this the best case if it fails alike. The IR must be valid."""
        case = Case(text or self.text_of(root), to_steps(stages))
        key = hash((case.text, *case.pass_flags))
        if key in self._tried:
            return False
        self._tried.add(key)
        failure = self.failure_of(case)
        if failure:
            self.best = Best(root, stages, case, failure)
        if self.best.case is case or self._has_started:
            self._changed(self)
        return failure is not None

    def failure_of(self, case: Case) -> Failure | None:
        self.trials += 1
        return next(filter(self._sought.is_like, self.tester.run(case).failures), None)

    def output_of(self, stages: Sequence[Stage]) -> Operation | None:
        """What these passes make of the best IR, if they succeed and it is valid."""
        self.trials += 1
        case = self.best.case._replace(steps=to_steps(stages))
        if output := self.tester.run(case, wants_output=True).output:
            with suppress(DiagnosticError):
                return self._read(output)
        return None


def first_failure(tester: Tester, case: Case) -> Failure | None:
    """The case's failure, for which the tester is then told to hurry."""
    started = monotonic()
    failures = tester.run(case).failures
    if not failures:
        return None
    tester.hurry(failures[0], monotonic() - started)
    return failures[0]
