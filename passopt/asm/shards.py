"""Cuts the text of a module between its top-level ops, so that the parts can be read apart.

The cuts are guesses from the layout of the lines. A wrong one gives a part that does not parse, or
whose symbols are not those guessed, and the caller then reads the text whole.
"""

from __future__ import annotations

import re
from functools import cached_property
from itertools import accumulate

_SHORTEST_SPAN = 60_000
_FUNCTIONS = ("func.func ", "llvm.func ")
_NAME = r'@([\w$.]+|"[^"\n]*")'


class Layout:
    """`head` and `tail` are the text around the ops: aliases, and the module's own lines."""

    def __init__(self, text: str) -> None:
        self.text = text
        first = re.search(r"(?m)^([ \t]*)(?![#!]|//)\S.*\n", text)
        self.start, self.end, self.indent = 0, 0, ""
        if first is None:
            return
        if first[0].startswith("module ") and first[0].rstrip().endswith("{"):
            inner = re.compile(r"(?m)^([ \t]*)(?!//)\S").search(text, first.end())
            self.start, self.end = first.end(), text.rfind("\n}") + 1
            self.head, self.tail = text[: self.start], text[self.end :]
            self.indent = inner[1] if inner else ""
        else:
            self.start, self.end, self.indent = first.start(), len(text), first[1]
            self.head, self.tail = text[: self.start] + "module {\n", "\n}\n"

    def cut(self, workers: int) -> list[tuple[int, int]]:
        """Spans for so many workers to take in turn. Each but the first starts with a function."""
        cuts = [self.start]
        function = re.compile(f"\n{self.indent}(?:{'|'.join(_FUNCTIONS)})")
        for aim in accumulate(_tapering(self.end - self.start, workers)[:-1]):
            found = function.search(self.text, max(self.start + aim, cuts[-1]), self.end)
            cuts += [found.start() + 1] if found else []
        return list(zip(cuts, [*cuts[1:], self.end], strict=True))

    def declarations(self, start: int, end: int) -> dict[str, str]:
        """By name, the text of each op outside a span that is needed to understand the span."""
        needed: dict[str, str] = {}
        pending = [self.text[start:end]]
        while pending:
            for name in dict.fromkeys(re.findall(_NAME, pending.pop())):
                span = self._symbols.get(name)
                if span is not None and name not in needed and not start <= span[0] < end:
                    needed[name] = _declaration(self.text[span[0] : span[1]].strip())
                    pending.append(needed[name])
        return needed

    def names_in(self, start: int, end: int) -> list[str]:
        """The symbols that the span is taken to define."""
        return [name for name, span in self._symbols.items() if start <= span[0] < end]

    @cached_property
    def _symbols(self) -> dict[str, tuple[int, int]]:
        opening = re.compile(f"\n{self.indent}[a-z](?:[^\n@]*{_NAME})?")
        found = list(opening.finditer("\n" + self.text, self.start, self.end))
        ends = [each.start() for each in found[1:]] + [self.end]
        return {
            each[1]: (each.start(), end) for each, end in zip(found, ends, strict=False) if each[1]
        }


def _tapering(size: int, workers: int) -> list[int]:
    """Equal lengths of text take unequal times. Short spans at the end even that out."""
    if size < 2 * workers * _SHORTEST_SPAN:
        return [size // workers] * workers
    return [size // (2 * workers)] * workers + _tapering(size // 2, workers)


def _declaration(op: str) -> str:
    """A function without its body. Any other op is needed whole."""
    header = op.partition("\n")[0].rstrip()
    if not op.startswith(_FUNCTIONS) or not header.endswith(" {"):
        return op
    kind = "func.func private " if op.startswith("func") else "llvm.func "
    return kind + header[header.index("@") : -1]
