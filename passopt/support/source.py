"""Source text, and the lines and columns of offsets into it."""

from __future__ import annotations

from bisect import bisect_right
from typing import final

from passopt.support.strings import to_bytes


@final
class Source:
    """A file, or a piece of one that begins at `first_line` and `first_column`."""

    def __init__(
        self, text: str, name: str = "<string>", first_line: int = 1, first_column: int = 1
    ) -> None:
        self.text = text
        self.name = name
        self.first_line = first_line
        self.first_column = first_column
        self._line_starts: list[int] = []
        self._is_ascii = text.isascii()

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset. Columns count bytes, as in LLVM's tools."""
        starts = self._starts()
        row = bisect_right(starts, offset) - 1
        start = starts[row]
        width = offset - start if self._is_ascii else len(to_bytes(self.text[start:offset]))
        return self.first_line + row, width + (1 if row else self.first_column)

    def line(self, number: int) -> str | None:
        starts = self._starts()
        row = number - self.first_line
        if not 0 <= row < len(starts):
            return None
        end = starts[row + 1] if row + 1 < len(starts) else len(self.text)
        return self.text[starts[row] : end].rstrip("\r\n")

    def piece(self, start: int, end: int) -> Source:
        line, column = self.position(start)
        return Source(self.text[start:end], self.name, line, column)

    def _starts(self) -> list[int]:
        starts = self._line_starts
        if not starts:
            starts.append(0)
            end = self.text.find("\n")
            while end >= 0:
                starts.append(end + 1)
                end = self.text.find("\n", end + 1)
        return starts
