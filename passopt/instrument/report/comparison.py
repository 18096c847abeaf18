"""A change as two columns, before and after."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from passopt.instrument.changes import Change
from passopt.instrument.report.markup import Content, Markup, tag
from passopt.support.alignment import Stretch, align

_CONTEXT = 4
_MOST_FOLDED = 500  # longer runs of unchanged lines are left out, to keep the page small
_MOST_MARKED = 500  # characters in a line whose words are compared
_WORD = re.compile(r"[\w%@^.#!$-]+|\s+|.")


def comparison(change: Change) -> Markup:
    rows: list[Markup] = []
    for stretch in change.stretches:
        rows += _changed(stretch) if stretch.is_changed else _unchanged(stretch.before)
    heading = _row(tag("b", "Before"), tag("b", "After"))
    return tag("div", tag("h4", change.title), heading, rows, class_="comparison")


def _row(*cells: Markup) -> Markup:
    return tag("div", cells, class_="row")


def _unchanged(lines: Sequence[str]) -> list[Markup]:
    def rows(part: Sequence[str]) -> list[Markup]:
        return [_row(*[tag("code", line) for _ in "ab"]) for line in part]

    if len(lines) <= 3 * _CONTEXT:
        return rows(lines)
    middle = lines[_CONTEXT:-_CONTEXT]
    label = f"{len(middle):,} unchanged lines"
    if len(middle) > _MOST_FOLDED:
        fold = tag("p", f"{label} left out")
    else:
        fold = tag("details", tag("summary", label), rows(middle))
    return [*rows(lines[:_CONTEXT]), fold, *rows(lines[-_CONTEXT:])]


def _changed(stretch: Stretch) -> Iterator[Markup]:
    """Lines that start with the same word, such as a value's name, face each other."""
    old, new = iter(stretch.before), iter(stretch.after)
    keys = [[line.strip().partition(" ")[0] for line in side] for side in stretch[:2]]
    for part in align(keys[0], keys[1]):
        sides = [next(old) for _ in part.before], [next(new) for _ in part.after]
        for before, after in zip_longest(*sides):
            left, right = _marked(before, after) if before and after else (before, after)
            yield _row(
                tag("del", left) if left else tag("span"),
                tag("ins", right) if right else tag("span"),
            )


def _marked(before: str, after: str) -> tuple[Content, Content]:
    if max(len(before), len(after)) > _MOST_MARKED:
        return before, after
    parts = align(_WORD.findall(before), _WORD.findall(after))
    left = [tag("mark", part.before) if part.is_changed else part.before for part in parts]
    right = [tag("mark", part.after) if part.is_changed else part.after for part in parts]
    return left, right
