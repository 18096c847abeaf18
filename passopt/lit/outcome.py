"""What can become of a test."""

from typing import NamedTuple

# The label of each code in a summary. The codes of results are lit's.
SUCCESSES = {
    "PASS": "passed",
    "FLAKYPASS": "passed on a retry",
    "XFAIL": "failed as expected",
    "UNSUPPORTED": "unsupported",
    "UPDATED": "updated",
    "UNCHANGED": "already up to date",
}
FAILURES = {
    "FAIL": "failed",
    "XPASS": "passed unexpectedly",
    "UNRESOLVED": "could not be run",
    "TIMEOUT": "timed out",
    "CRASH": "crashed",
}


class Outcome(NamedTuple):
    code: str
    detail: str = ""
    seconds: float = 0.0

    @property
    def is_failure(self) -> bool:
        return self.code not in SUCCESSES


class Unresolved(Exception):
    """The test cannot be run as written. Neither `not` nor XFAIL turns this into a pass."""
