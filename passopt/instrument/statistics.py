"""The report of `--mlir-pass-statistics`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

from passopt.pm.manager import OpPassManager
from passopt.pm.passes import Pass

_RULE = f"==={'-' * 73}==="
_BANNER = [_RULE, f"{' ' * 25}... Pass statistics report ...", _RULE]


def statistics_report(manager: OpPassManager, merged: bool = False) -> str:
    """The counters in the shape of the pipeline, or if `merged`, summed by pass."""
    rows = _merged_rows(manager) if merged else _pipeline_rows(manager, 0)
    return "\n".join([*_BANNER, *rows, "", ""])


def _pipeline_rows(manager: OpPassManager, depth: int) -> Iterator[str]:
    for entry in manager:
        if isinstance(entry, OpPassManager):
            yield f"{'  ' * depth}'{entry.anchor}' Pipeline"
            yield from _pipeline_rows(entry, depth + 1)
        else:
            yield from _pass_rows(type(entry).__name__, entry.statistics(), depth)


def _merged_rows(manager: OpPassManager) -> Iterator[str]:
    totals: dict[str, Counter[tuple[str, str]]] = {}
    for each in _passes(manager):
        for name, description, value in each.statistics():
            totals.setdefault(type(each).__name__, Counter())[name, description] += value
    for title, counters in sorted(totals.items()):
        yield from _pass_rows(title, [(*key, value) for key, value in counters.items()], 1)


def _passes(manager: OpPassManager) -> Iterator[Pass[Any]]:
    for entry in manager:
        yield from _passes(entry) if isinstance(entry, OpPassManager) else [entry]


def _pass_rows(title: str, counters: list[tuple[str, str, int]], depth: int) -> Iterator[str]:
    indent = "  " * depth
    yield indent + title
    for name, description, value in counters:
        digits = max(len(str(counter[2])) for counter in counters)
        letters = max(len(counter[0]) for counter in counters)
        yield f"{indent}  (S) {value:>{digits}} {name:<{letters}} - {description}"
