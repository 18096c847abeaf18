"""The chart of op counts: a bar after each pass, cut up by dialect."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from passopt.instrument.report.markup import Markup, tag

# Okabe and Ito's colours, which most people can tell apart, and grey for the rest.
_COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442"]
_GREY = "#999"


class Bar(NamedTuple):
    label: str
    link: str | None
    counts: Counter[str]


def chart(bars: list[Bar]) -> Markup:
    totals = sum((bar.counts for bar in bars), Counter[str]())
    dialects = [dialect for dialect, _ in totals.most_common()]
    colours = dict(zip(dialects, _COLOURS + [_GREY] * len(dialects), strict=False))
    longest = max(1, *(bar.counts.total() for bar in bars))
    legend = [tag("span", tag("i", style=f"background:{colours[d]}"), d) for d in dialects]
    rows = [_row(bar, colours, longest) for bar in bars]
    return tag("div", tag("p", legend, class_="legend"), tag("table", rows, class_="chart"))


def _row(bar: Bar, colours: dict[str, str], longest: int) -> Markup:
    parts = [
        tag(
            "i",
            title=f"{dialect}: {count:,}",
            style=f"width:{count / longest:.2%};background:{colour}",
        )
        for dialect, colour in colours.items()
        if (count := bar.counts[dialect]) > 0
    ]
    label = tag("a", bar.label, href=bar.link)
    total = tag("td", f"{bar.counts.total():,}", class_="number")
    return tag("tr", tag("td", label), total, tag("td", tag("div", parts), class_="bar"))
