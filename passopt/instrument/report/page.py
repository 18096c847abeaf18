"""The report as one page, with no script and nothing to fetch."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from passopt.instrument.report.chart import Bar, chart
from passopt.instrument.report.comparison import comparison
from passopt.instrument.report.markup import Content, Markup, tag
from passopt.instrument.report.record import Node, Report
from passopt.instrument.report.style import STYLE

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_HEAD = Markup(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
)


class _Entry(NamedTuple):
    depth: int
    number: str  # such as "2.1" for a pass that the second runs; empty for an anchor


def report_html(report: Report, title: str = "passopt") -> str:
    """The report as one page that needs no other file."""
    entries = dict(_numbered(report.top, 0, "", [0]))
    passes = list(report.top.outer_passes())
    counts, bars = report.input, [Bar("input", None, report.input)]
    for node in passes:
        if node.runs:
            counts = counts.copy()
            counts.update(node.growth)
            bars.append(Bar(_label(node, entries[node]), _link(entries[node]), counts))
    seconds = sum(node.seconds for node in passes)
    outcome = (
        "The run failed."
        if report.errors
        else f"Ops: {report.input.total():,} before, {counts.total():,} after."
    )
    body: Content = [
        tag("p", f"{outcome} Passes took {_duration(seconds)}."),
        [tag("pre", text) for text in report.errors],
        tag("h2", "Pipeline"),
        _pipeline(entries, seconds),
        tag("h2", "Op counts"),
        chart(bars),
        tag("h2", "Changes"),
        [_section(node, entry) for node, entry in entries.items() if node.passes],
    ]
    head = tag("head", _HEAD, tag("title", title), tag("style", STYLE))
    shown = body if entries else tag("p", "The run failed before any pass could start.")
    page = tag("html", head, tag("body", tag("h1", title), shown), lang="en")
    return f"<!DOCTYPE html>\n{page}\n"


def _numbered(
    node: Node, depth: int, prefix: str, count: list[int]
) -> Iterator[tuple[Node, _Entry]]:
    for child in node.children.values():
        count[0] += bool(child.passes)
        number = f"{prefix}{count[0]}" if child.passes else ""
        yield child, _Entry(depth, number)
        inner = (f"{number}.", [0]) if number else (prefix, count)
        yield from _numbered(child, depth + 1, *inner)


def _label(node: Node, entry: _Entry) -> str:
    return f"{entry.number} {node.name}"


def _link(entry: _Entry) -> str:
    return f"#pass-{entry.number}"


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"


def _pipeline(entries: dict[Node, _Entry], seconds: float) -> Markup:
    figures = [tag("th", name, class_="number") for name in ("Runs", "Time", "Share", "Ops")]
    rows = [tag("tr", tag("th", "Pass"), figures, tag("th", "Statistics"))]
    for node, entry in entries.items():
        indent = f"padding-left:{10 + 20 * entry.depth}px"
        if not node.passes:
            rows.append(tag("tr", tag("td", node.name, style=indent, colspan=6), class_="anchor"))
            continue
        growth = node.growth.total()
        values = [
            f"{node.runs:,}",
            _duration(node.seconds),
            f"{node.seconds / (seconds or 1):.0%}",
            f"{growth:+,}" if growth else "0",
        ]
        statistics = [
            tag("div", f"{count:,} {name}", title=about)
            for (name, about), count in sorted(node.statistics().items())
        ]
        name = tag("td", tag("a", _label(node, entry), href=_link(entry)), style=indent)
        cells = [
            name,
            *(tag("td", value, class_="number") for value in values),
            tag("td", statistics),
        ]
        rows.append(
            tag("tr", cells, class_="failed" if node.errors else None if node.runs else "dim")
        )
    return tag("table", rows, class_="pipeline")


def _section(node: Node, entry: _Entry) -> Markup:
    nothing = "It changed nothing." if node.runs else "It did not run."
    return tag(
        "section",
        tag("h3", _label(node, entry), class_="failed" if node.errors else None),
        tag("div", node.summary, class_="dim"),
        tag("code", node.text, class_="dim") if node.text != node.name else "",
        [tag("pre", text) for text in node.errors],
        [comparison(change) for change in node.changes] or tag("p", nothing),
        id=_link(entry)[1:],
    )
