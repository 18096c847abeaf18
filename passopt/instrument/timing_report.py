"""The report of `--mlir-timing`: a tree or a list, as text or as JSON."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import NamedTuple

from passopt.instrument.banner import banner
from passopt.instrument.timing import Timer, Timing


class _Row(NamedTuple):
    name: str
    user: float
    wall: float
    children: list[_Row] | None = None  # None where the report is flat


def timing_report(timing: Timing, merged: bool = False, as_json: bool = False) -> str:
    """The times in the shape of the pipeline, or if `merged`, summed by name, slowest first."""
    root = timing.root
    total = _Row("Total", root.user, root.wall)
    parts = root.children.values()
    rest = _Row(
        "Rest",
        max(total.user - sum(part.user for part in parts), 0),
        max(total.wall - sum(part.wall for part in parts), 0),
    )
    rows = [*(_list(root) if merged else _tree(root)), rest, total]
    columns = ["user", "wall"] if any(timer.in_workers for timer in _timers(root)) else ["wall"]
    if as_json:
        return "[\n" + ",\n".join(_json(row, total, columns, "") for row in rows) + "\n]\n"
    lines = [
        *banner("Execution time report"),
        f"  Total Execution Time: {total.wall:.4f} seconds\n",
        "".join(f"  ----{column.title()} Time----" for column in columns) + "  ----Name----",
        *_text(rows, total, columns, ""),
    ]
    return "\n".join(lines) + "\n"


def _timers(timer: Timer) -> Iterator[Timer]:
    yield timer
    for child in timer.children.values():
        yield from _timers(child)


def _tree(parent: Timer) -> list[_Row]:
    rows: list[_Row] = []
    for timer in parent.children.values():
        below = _tree(timer)
        rows += below if timer.is_hidden else [_Row(timer.name, timer.user, timer.wall, below)]
    return rows


def _list(root: Timer) -> list[_Row]:
    rows: dict[str, _Row] = {}
    for timer in _timers(root):
        name, user, wall, _ = rows.get(timer.name, _Row(timer.name, 0, 0))
        rows[name] = _Row(name, user + timer.user, wall + timer.wall)
    return sorted(rows.values(), key=lambda row: -row.wall)


def _figures(row: _Row, total: _Row, column: str) -> tuple[str, str]:
    seconds = getattr(row, column)
    return f"{seconds:8.4f}", f"{100 * seconds / (getattr(total, column) or 1):5.1f}"


def _text(rows: list[_Row], total: _Row, columns: list[str], indent: str) -> Iterator[str]:
    for row in rows:
        cells = ["  {} ({}%)".format(*_figures(row, total, column)) for column in columns]
        yield f"{''.join(cells)}  {indent}{row.name}"
        yield from _text(row.children or [], total, columns, indent + "  ")


def _json(row: _Row, total: _Row, columns: list[str], indent: str) -> str:
    """Laid out as mlir-opt does it, which ends each list of passes with an empty object."""
    cell = '"{}": {{"duration": {}, "percentage": {}}}, '
    cells = "".join(cell.format(column, *_figures(row, total, column)) for column in columns)
    text = f'{indent}{{{cells}"name": {json.dumps(row.name)}'
    if row.children is None:
        return text + "}"
    inner = "".join(_json(child, total, columns, indent + "  ") + ",\n" for child in row.children)
    return f'{text}, "passes": [\n{inner}{indent}{{}}]}}'
