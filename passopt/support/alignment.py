"""Lining up two texts, in time that grows little faster than their length."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

# difflib is quadratic, so a larger stretch without one unique common line counts as replaced.
_MOST_PAIRS = 250_000


class Stretch(NamedTuple):
    """Lines that are the same on both sides, or that are replaced."""

    before: Sequence[str]
    after: Sequence[str]
    is_changed: bool


def align(before: Sequence[str], after: Sequence[str]) -> list[Stretch]:
    """Stretches that are the same and changed by turns."""
    stretches: list[Stretch] = []
    same: list[str] = []
    left = right = 0
    for row, other in [*_matches(before, after), (len(before), len(after))]:
        if (row, other) != (left, right):
            stretches += [Stretch(same, same, False)] if same else []
            stretches.append(Stretch(before[left:row], after[right:other], True))
            same = []
        same += before[row : row + 1]
        left, right = row + 1, other + 1
    return [*stretches, Stretch(same, same, False)] if same else stretches


def _matches(before: Sequence[str], after: Sequence[str]) -> Iterator[tuple[int, int]]:
    left = right = 0
    for row, other in [*_anchors(before, after), (len(before), len(after))]:
        gaps = before[left:row], after[right:other]
        if 0 < len(gaps[0]) * len(gaps[1]) <= _MOST_PAIRS or (gaps[0] and gaps[0] == gaps[1]):
            blocks = [(0, 0, row - left)] if gaps[0] == gaps[1] else _blocks(*gaps)
            yield from ((left + a + n, right + b + n) for a, b, size in blocks for n in range(size))
        if row < len(before):
            yield row, other
        left, right = row + 1, other + 1


def _blocks(before: Sequence[str], after: Sequence[str]) -> Sequence[tuple[int, int, int]]:
    return SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()


def _anchors(before: Sequence[str], after: Sequence[str]) -> list[tuple[int, int]]:
    """The longest series, in order on both sides, of lines that occur once on each."""
    counts = Counter(before), Counter(after)
    rows = {line: row for row, line in enumerate(after) if counts[0][line] == counts[1][line] == 1}
    ends: list[int] = []  # the least row that ends a series of each length
    previous: dict[int, int] = {}
    partner: dict[int, int] = {}
    for row, line in enumerate(before):
        if (other := rows.get(line)) is not None:
            length = bisect_left(ends, other)
            partner[other], previous[other] = row, ends[length - 1] if length else -1
            ends[length : length + 1] = [other]
    series, last = [], ends[-1] if ends else -1
    while last >= 0:
        series.append((partner[last], last))
        last = previous[last]
    return series[::-1]
