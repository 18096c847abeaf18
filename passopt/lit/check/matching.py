"""Where in the input each directive has to match."""

from bisect import bisect_right, insort
from itertools import groupby

from passopt.lit.check.directives import Directive
from passopt.lit.check.options import Options
from passopt.lit.check.pattern import UndefinedVariable

Span = tuple[int, int]


class Mismatch(Exception):
    """A directive failed. `searched` is where it looked, and `found` is a match that is wrong."""

    def __init__(
        self, directive: Directive, message: str, searched: Span, found: Span | None = None
    ) -> None:
        super().__init__(message)
        self.directive = directive
        self.searched = searched
        self.found = found


class Matcher:
    def __init__(self, text: str, implicit: list[Directive], options: Options) -> None:
        self.text = text
        self.variables = dict(options.variables)
        self._implicit = implicit
        self._scopes_variables = "enable-var-scope" in options
        self._position = 0
        self._end = 0  # of the section: labels cut the input up before anything else is matched

    def run(self, directives: list[Directive]) -> None:
        """Raise `Mismatch` at the first directive that fails."""
        labels = (each for each in directives if each.written.kind == "LABEL")
        self._enter_section(next(labels, None))
        floating = list(self._implicit)
        for directive in directives:
            kind = directive.written.kind
            if kind == "DAG" or kind == "NOT":
                floating.append(directive)
                continue
            self._match_in_order(directive, self._match_unordered(floating) if floating else [])
            floating = list(self._implicit)
            if kind == "LABEL":
                self._enter_section(next(labels, None))
                if self._scopes_variables:
                    self.variables = {k: v for k, v in self.variables.items() if k[0] == "$"}
        excluded = self._match_unordered(floating)
        self._exclude(excluded, self._end)

    def _enter_section(self, closing_label: Directive | None) -> None:
        self._position, self._end = self._end, len(self.text)
        if closing_label:
            self._end = self._require(closing_label, self._position)[1]

    def _match_in_order(self, directive: Directive, excluded: list[Directive]) -> None:
        written = directive.written
        first = last = self._require(directive, self._position)
        for _ in range(written.times - 1):
            last = self._require(directive, last[1])
        if written.kind in ("NEXT", "EMPTY", "SAME"):
            distance = self.text.count("\n", self._position, first[0])
            if distance != (written.kind != "SAME"):
                if written.kind == "SAME":
                    message = "is not on the same line as the previous match"
                elif distance == 0:
                    message = "is on the same line as previous match"
                else:
                    message = "is not on the line after the previous match"
                raise Mismatch(directive, message, (self._position, self._end), first)
        self._exclude(excluded, first[0])
        self._position = last[1]

    def _match_unordered(self, floating: list[Directive]) -> list[Directive]:
        """Match each run of DAGs. The NOTs that follow the last run are left to the caller."""
        excluded: list[Directive] = []
        for kind, run in groupby(floating, lambda each: each.written.kind):
            if kind == "NOT":
                excluded = list(run)
                continue
            taken: list[Span] = []
            for directive in run:
                insort(taken, self._match_apart(directive, taken))
            self._exclude(excluded, taken[0][0])
            excluded = []
            self._position = taken[-1][1]
        return excluded

    def _match_apart(self, directive: Directive, taken: list[Span]) -> Span:
        """The first match that overlaps none of those taken, which are in order."""
        position = self._position
        while True:
            start, end = self._require(directive, position)
            index = bisect_right(taken, start, key=lambda span: span[1])
            if index == len(taken) or taken[index][0] >= end:
                return start, end
            position = taken[index][1]

    def _exclude(self, directives: list[Directive], end: int) -> None:
        for directive in directives:
            if found := self._search(directive, self._position, end):
                message = "excluded string found in input"
                raise Mismatch(directive, message, (self._position, end), found)

    def _require(self, directive: Directive, start: int) -> Span:
        found = self._search(directive, start, self._end)
        if found is None:
            raise Mismatch(directive, "expected string not found in input", (start, self._end))
        return found

    def _search(self, directive: Directive, start: int, end: int) -> Span | None:
        if directive.written.kind == "EMPTY":
            return self._empty_line(start, end)
        try:
            return directive.pattern.search(self.text, start, end, self.variables)
        except UndefinedVariable as name:
            raise Mismatch(directive, f"undefined variable: {name}", (start, end)) from None

    def _empty_line(self, start: int, end: int) -> Span | None:
        newline = self.text.find("\n\n", start, end)
        if newline < 0 and self.text.endswith("\n", start, end):
            newline = end - 1
        return None if newline < 0 else (newline + 1, newline + 1)
