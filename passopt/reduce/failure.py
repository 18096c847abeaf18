"""What went wrong in a run, and when two runs went wrong in the same way."""

from __future__ import annotations

import re
import signal
from typing import NamedTuple

EXCEPTION = "an exception"
CRASH = "a crash"
HANG = "a hang"
INVALID_IR = "invalid IR"
MISMATCH = "a miscompile"
ERROR = "an error"
MESSAGE = "a message"  # from a run that may well have succeeded

_NAME = re.compile(r'([@%^])(?:"[^"]*"|[\w$.#-]+)')
_NUMBER = re.compile(r"-?(?:0x[0-9a-fA-F]+|\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)")


class Failure(NamedTuple):
    kind: str
    culprit: str  # the pass that was running, if that is known
    message: str
    site: str = ""  # what tells it from others of its kind

    def is_like(self, other: Failure) -> bool:
        return (self.kind, self.culprit, self.site) == (other.kind, other.culprit, other.site)

    def __str__(self) -> str:
        where = f" in pass '{self.culprit}'" if self.culprit else ""
        what = first_line(self.message).removeprefix("error: ")
        if self.kind == MISMATCH:
            what = what.replace(f"pass '{self.culprit}'", "it", 1)
        return f"{self.kind}{where}: {what}"


def first_line(text: str) -> str:
    return text.strip().partition("\n")[0]


def gist(message: str) -> str:
    """Its first line, apart from the names of symbols, values and blocks, and from numbers."""
    return _NUMBER.sub("0", _NAME.sub(r"\1", first_line(message)))


def describe_exit(status: int) -> str:
    """A negative status is a signal's."""
    if status >= 0:
        return f"exit status {status}"
    return signal.strsignal(-status) or f"signal {-status}"
