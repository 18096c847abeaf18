"""The report of `--mlir-pass-statistics`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from passopt.instrument.banner import banner
from passopt.pm.manager import OpPassManager
from passopt.pm.schedule import Adaptor, Schedule


def statistics_report(manager: OpPassManager, merged: bool = False) -> str:
    """The counters in the shape of the pipeline, or if `merged`, summed by pass."""
    rows = _merged_rows(manager) if merged else _pipeline_rows(Schedule([manager]), 0)
    return "\n".join([*banner("Pass statistics report"), *rows, "", ""])


def _pipeline_rows(schedule: Schedule, depth: int) -> Iterator[str]:
    for step in schedule.steps:
        if isinstance(step, Adaptor):
            inner = depth + (len(step.schedules) > 1)
            if inner > depth:
                yield "  " * depth + step.title
            for nested in step.schedules:
                yield "  " * inner + nested.title
                yield from _pipeline_rows(nested, inner + 1)
        else:
            yield from _pass_rows(step.display_name, step.statistics(), depth)
            for manager in step.pipelines():
                yield from _pipeline_rows(Schedule([manager]), depth + 1)


def _merged_rows(manager: OpPassManager) -> Iterator[str]:
    totals: dict[str, Counter[tuple[str, str]]] = {}
    passes = dict.fromkeys(manager.passes())
    for each in passes:
        if each.original is each or each.original not in passes:  # or it is counted already
            for name, description, value in each.statistics():
                totals.setdefault(each.display_name, Counter())[name, description] += value
    for title, counters in sorted(totals.items()):
        yield from _pass_rows(title, sorted((*key, value) for key, value in counters.items()), 1)


def _pass_rows(title: str, counters: list[tuple[str, str, int]], depth: int) -> Iterator[str]:
    indent = "  " * depth
    yield indent + title
    digits = max((len(str(value)) for _, _, value in counters), default=0)
    letters = max((len(name) for name, _, _ in counters), default=0)
    for name, description, value in counters:
        yield f"{indent}  (S) {value:>{digits}} {name:<{letters}} - {description}"
