"""A case to try, and whatever tries it."""

from __future__ import annotations

from typing import NamedTuple

from passopt.cli.arguments import Step
from passopt.cli.flags import PASS_PIPELINE
from passopt.reduce.failure import HANG, Failure

FILE = "{}"  # stands for the case's file in a command

# Once a hang has been seen, a run that takes this part of the time-out is taken to hang too.
_QUICK_HANG = 1 / 60


class Case(NamedTuple):
    text: str
    steps: tuple[Step, ...]

    @property
    def pass_flags(self) -> list[str]:
        return [
            f"--{step.name or PASS_PIPELINE}" + (step.text and f"={step.text}")
            for step in self.steps
            if step.name or step.text
        ]


class Trial(NamedTuple):
    failures: list[Failure]
    output: str = ""  # the IR that came out, if that was asked for and the run succeeded


class Haste(NamedTuple):
    """Leave to cut corners in looking for one failure. What is found so must be confirmed."""

    sought: Failure
    limit: float  # in seconds


class Tester:
    """With a `message`, only a failure that says it counts."""

    hears_stdout = False  # whether a message may be there too, or only on stderr

    def __init__(self, message: str | None, timeout: float) -> None:
        self.message = message
        self.timeout = timeout
        self.haste: Haste | None = None

    def hurry(self, sought: Failure, seconds: float) -> None:
        """It took this long to find at first."""
        is_hang = sought.kind == HANG
        limit = self.timeout * _QUICK_HANG if is_hang else min(self.timeout, 2 + 10 * seconds)
        self.haste = Haste(sought, limit)

    def run(self, case: Case, wants_output: bool = False) -> Trial:
        raise NotImplementedError

    def command(self, case: Case) -> list[str]:
        """The words that run the case."""
        raise NotImplementedError

    def spelled_out(self, case: Case) -> Case:
        """With named pipelines replaced by their passes, as far as those are known."""
        return case

    def close(self) -> None:
        pass
