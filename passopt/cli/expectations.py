"""`--verify-diagnostics`: matches diagnostics against the `expected-*` comments of a file."""

from __future__ import annotations

import re
from collections.abc import Callable

from passopt.ir.diagnostics import Diagnostic
from passopt.support.source import Source

_COMMENT = re.compile(
    r"expected-(error|note|remark|warning)(-re)? *(?:@([+-][0-9]+|above|below|unknown))? *"
    r"\{\{(.*)\}\}[ \t\r]*$",
    re.MULTILINE,
)


class _Expectation:
    def __init__(self, comment: re.Match[str], line: int | None) -> None:
        self.comment = comment
        self.severity, self.text = comment[1], comment[4]
        self.line = line  # None for an unknown location
        self.is_met = False
        # In the `-re` form, what stands in inner double braces is a regular expression.
        parts = re.split(r"\{\{(.*?)\}\}", self.text) if comment[2] else [self.text]
        self.pattern = "".join(
            f"(?:{part})" if position % 2 else re.escape(part)
            for position, part in enumerate(parts)
        )


class Expectations:
    """Give it each diagnostic, then call `finish`. It shows the mismatches through `show`."""

    def __init__(self, source: Source, allow_extra: bool, show: Callable[[Diagnostic], None]):
        self.source = source
        self.allow_extra = allow_extra
        self.show = show
        self.succeeded = True
        self._by_line: dict[int | None, list[_Expectation]] = {}
        self._all: list[_Expectation] = []
        comments = {source.position(c.start())[0]: c for c in _COMMENT.finditer(source.text)}
        for line, comment in comments.items():
            expectation = _Expectation(comment, _target(line, comment[3], comments))
            try:
                re.compile(expectation.pattern)
            except re.error as problem:
                self._complain_at(expectation, f"invalid regex: {problem.msg}")
                continue
            self._all.append(expectation)
            self._by_line.setdefault(expectation.line, []).append(expectation)

    def check(self, diagnostic: Diagnostic) -> None:
        for each in (diagnostic, *diagnostic.notes):
            self._check_one(each)

    def _check_one(self, diagnostic: Diagnostic) -> None:
        at = diagnostic.position
        is_ours = at is None or at.file == self.source.name
        candidates = self._by_line.get(at and at.line, []) if is_ours else []
        matching = [each for each in candidates if re.search(each.pattern, diagnostic.message)]
        exact = [each for each in matching if each.severity == diagnostic.severity]
        if exact:
            next((each for each in exact if not each.is_met), exact[0]).is_met = True
        elif self.allow_extra:
            return
        elif matching:
            self._complain_at(
                matching[-1],
                f"'{diagnostic.severity}' diagnostic emitted when expecting a "
                f"'{matching[-1].severity}'",
            )
        else:
            self.succeeded = False
            message = f"unexpected {diagnostic.severity}: {diagnostic.message}"
            self.show(Diagnostic("error", message, diagnostic.location))

    def finish(self) -> bool:
        for each in self._all:
            if not each.is_met:
                message = f'expected {each.severity} "{each.text}" was not produced'
                self._complain_at(each, message)
        return self.succeeded

    def _complain_at(self, expectation: _Expectation, message: str) -> None:
        self.succeeded = False
        complaint = Diagnostic("error", message, self.source, expectation.comment.start())
        complaint.width = len(expectation.text)
        self.show(complaint)


def _target(line: int, designator: str | None, comments: dict[int, re.Match[str]]) -> int | None:
    """The line that a comment is about. `above` and `below` pass over other expectations."""
    if designator == "unknown":
        return None
    if designator not in ("above", "below"):
        return line + int(designator or 0)
    while line in comments:
        line += 1 if designator == "below" else -1
    return line
