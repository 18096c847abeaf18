"""The test file without its CHECK lines, and the place in it for each block of new ones."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from passopt.lit.check.directives import decode, find_directives
from passopt.lit.check.options import Options
from passopt.lit.outcome import Unresolved
from passopt.lit.update.checks import Check, blocks_for, function_name
from passopt.lit.update.quoting import Quoter

_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_DEFAULT_MARKER = "// -----"
_MARKER_FLAG = r"""(?:split-input-file|split-marker)=(?:'([^']+)'|"([^"]+)"|([^\s'"]+))"""


class Placed(NamedTuple):
    """Directives that go above a line."""

    line: int
    checks: tuple[Check, ...]


class Layout:
    def __init__(self, content: bytes, readers: Iterable[Options]) -> None:
        """Takes out the directives that any of `readers` would see."""
        self._start = _BYTE_ORDER_MARK if content.startswith(_BYTE_ORDER_MARK) else b""
        content = content.removeprefix(self._start)
        text = content.decode("latin-1")
        self._newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
        self._is_terminated = text.endswith("\n")
        lines = re.findall(r".*\n", text if self._is_terminated else text + self._newline)
        leader = re.search(r"(?m)^[ \t]*(\S+?)[ \t]*RUN:", text)
        self._comment = leader[1] if leader else "//"
        old = {
            self._line_of_its_own(lines, each.line, each.prefix)
            for options in readers
            for each in find_directives(decode(content, options), options)
        }
        self._lines = [line for number, line in enumerate(lines, 1) if number not in old]
        self.markers = {_DEFAULT_MARKER, *map("".join, re.findall(_MARKER_FLAG, text))}

    def _line_of_its_own(self, lines: list[str], number: int, prefix: str) -> int:
        if not re.match(
            rf"[ \t]*(?:{re.escape(self._comment)}|//)+[ \t]*{prefix}", lines[number - 1]
        ):
            raise Unresolved(f"line {number} has a {prefix} directive after other text")
        return number

    @property
    def end(self) -> int:
        return len(self._lines)

    def place(self, output: str, quote: Quoter, whole_lines: bool) -> list[Placed]:
        """The directives for one output, in order, each beside the input that it came from."""
        lines = output.split("\n")
        outputs = [lines[each.start : each.stop] for each in self._pieces(lines)]
        inputs = self._pieces(self._lines)
        if len(inputs) != len(outputs):
            inputs = [range(self.end)] * len(outputs)
        placed: list[Placed] = []
        for piece, produced in zip(inputs, outputs, strict=True):
            functions = self._functions(piece)
            code = (index for index in piece if not self._is_comment(self._lines[index]))
            line = max(next(code, piece.stop), placed[-1].line if placed else 0)
            for block in blocks_for(produced, quote, whole_lines):
                starts = functions.get(block.function, [])
                line = next(iter(starts[bisect_left(starts, line) :]), line)
                placed.append(Placed(line, tuple(block.checks)))
            if len(inputs) == 1 or inputs[0] != inputs[1]:
                placed += _removed_functions(functions, produced, quote)
        return sorted(placed, key=lambda each: each.line)

    def with_checks(self, blocks: Iterable[tuple[str, Placed]]) -> bytes:
        """The file with these blocks, each under a prefix."""
        added: dict[int, list[str]] = {}
        for prefix, block in blocks:
            added.setdefault(self._above_expectations(block.line), []).extend(
                f"{self._comment} {prefix}{f'{suffix}:':7} {pattern}{self._newline}"
                for suffix, pattern in block.checks
            )
        text = "".join(
            "".join(added.get(index, ())) + line for index, line in enumerate([*self._lines, ""])
        )
        if not self._is_terminated:
            text = text.removesuffix(self._newline)
        return self._start + text.encode("latin-1")

    def _pieces(self, lines: list[str]) -> list[range]:
        cuts = [index for index, line in enumerate(lines) if line.strip() in self.markers]
        return [range(before + 1, after) for before, after in pairwise([-1, *cuts, len(lines)])]

    def _functions(self, piece: range) -> dict[str | None, list[int]]:
        starts: dict[str | None, list[int]] = {}
        for index in piece:
            if (name := function_name(self._lines[index])) is not None:
                starts.setdefault(name, []).append(index)
        return starts

    def _is_comment(self, line: str) -> bool:
        return not line.strip() or line.lstrip().startswith((self._comment, "//"))

    def _above_expectations(self, index: int) -> int:
        """A comment such as `expected-remark @+1` has to stay next to its line."""
        top = index
        while top and self._is_comment(line := self._lines[top - 1]):
            if line.strip() in self.markers:
                break
            top -= 1
            if re.search(r"expected-\S+\s*@(\+|below)", line):
                index = top
        return index


def _removed_functions(
    functions: dict[str | None, list[int]], produced: list[str], quote: Quoter
) -> Iterator[Placed]:
    """A label skips any text, so it would not notice that a removed function had come back."""
    if any(line.startswith("module") or function_name(line) for line in produced):
        mentioned = set(re.findall(r'(?:@|sym_name = ")([\w$.-]+)', "\n".join(produced)))
        for name, starts in functions.items():
            if name and name not in mentioned and re.fullmatch(r"[\w$.-]+", name):
                yield Placed(starts[0], (Check("-NOT", "  " + quote(f"@{name}(")),))
