"""`--split-input-file`: cuts a source at its markers."""

from collections.abc import Callable

from passopt.ir.diagnostics import Diagnostic
from passopt.support.source import Source


def split(source: Source, marker: str, warn: Callable[[Diagnostic], None]) -> list[Source]:
    """The pieces, with the line numbers of the whole. A marker that is cut short gets a warning."""
    text, stem = source.text, marker[:-2] or marker
    pieces, start = [], 0
    found = text.find(stem)
    while found >= 0:
        end = found + len(stem)
        if text.startswith(marker, found):
            pieces.append(source.piece(start, found))
            start = end = found + len(marker)
        else:
            warn(Diagnostic("warning", "near miss with file split marker", source, end))
        found = text.find(stem, end)
    return [*pieces, source.piece(start, len(text))] if text else []
