"""What a pass changed, as text before and after, function by function."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from passopt.asm.names import Names
from passopt.asm.printer import Printer
from passopt.asm.writer import dump_options
from passopt.instrument.ir_printing import ancestry
from passopt.instrument.stable_names import StableNames
from passopt.ir.attribute import Renderer
from passopt.ir.core import Operation
from passopt.ir.definition import ISOLATED, SYMBOL_TABLE
from passopt.ir.symbols import children, symbol_name
from passopt.pm.fingerprint import describe_into
from passopt.support.alignment import Stretch, align
from passopt.support.strings import keyword_or_quoted


class Change(NamedTuple):
    title: str
    stretches: list[Stretch]


class _Section(NamedTuple):
    """A function or the like, or a module with only those of its ops that are neither."""

    title: str
    lines: list[str]
    names: StableNames
    fingerprint: list[object]


# By the names from the op down to each section. Ops of one name, or of none, are numbered.
Path = tuple[tuple[str | None, int], ...]
Snapshot = dict[Path, _Section]


class ChangeTracker:
    """For one run. It prints a section again only if that has changed.

    `is_wanted` chooses sections by the symbol names that lead to them.
    """

    def __init__(self, is_wanted: Callable[[list[str]], bool] = lambda names: True) -> None:
        self._is_wanted = is_wanted
        self._latest: dict[Operation, _Section] = {}

    def snapshot(self, op: Operation, earlier: Snapshot | None = None) -> Snapshot:
        """With `earlier`, a function that was replaced is named after its predecessor."""
        found: Snapshot = {}
        outer = [symbol_name(each) for each in ancestry(op)]
        for path, owner in _owners(op, ()):
            if self._is_wanted([name for name in [*outer, *(n for n, _ in path)] if name]):
                model = self._latest.get(owner) or (earlier or {}).get(path)
                found[path] = self._latest[owner] = _section(owner, model)
        return found

    def changes_since(self, before: Snapshot, op: Operation) -> list[Change]:
        after = self.snapshot(op, before)
        texts = [
            ((after.get(path) or before[path]).title, _lines(before, path), _lines(after, path))
            for path in before | after
        ]
        orders = [
            [after[p].title for p in side if p in before and p in after] for side in (before, after)
        ]
        texts.append(("the order of symbols", orders[0], orders[1]))
        return [Change(title, align(old, new)) for title, old, new in texts if old != new]


def _lines(snapshot: Snapshot, path: Path) -> list[str]:
    return snapshot[path].lines if path in snapshot else []


def _is_section(op: Operation) -> bool:
    return bool(op.definition.flags & ISOLATED) and not op.operands and not op.results


def _owners(op: Operation, path: Path) -> Iterator[tuple[Path, Operation]]:
    yield path, op
    counts: Counter[str | None] = Counter()
    for child in filter(_is_section, children(op) if op.definition.flags & SYMBOL_TABLE else ()):
        name = symbol_name(child)
        counts[name] += 1
        yield from _owners(child, (*path, (name, counts[name])))


def _section(owner: Operation, model: _Section | None) -> _Section:
    is_module = bool(owner.definition.flags & SYMBOL_TABLE)
    loose = [child for child in children(owner) if not _is_section(child)] if is_module else []
    ops = [owner, *(op for child in loose for op in child.walk())] if is_module else owner.walk()
    fingerprint: list[object] = []
    for op in ops:
        describe_into(fingerprint, op)
    if model is not None and model.fingerprint == fingerprint:
        return model
    stable = model.names if model else StableNames()
    name = symbol_name(owner)
    title = owner.name + ("" if name is None else f" @{keyword_or_quoted(name)}")
    # A failed pass may leave IR that breaks its custom form, or even the generic one.
    for generic in (dump_options().get("generic", False), True):
        with suppress(Exception):
            names = Names(owner, generic, lazy=is_module and not any(op.regions for op in loose))
            stable.apply(ops, names)
            text = _text(owner, names, generic, skip_regions=is_module)
            rest = [line for op in loose for line in _text(op, names, generic, False).split("\n")]
            return _Section(
                title, text.split("\n") + [f"  {line}" for line in rest], stable, fingerprint
            )
    return _Section(title, ["<<cannot be printed>>"], stable, fingerprint)


def _text(op: Operation, names: Names, generic: bool, skip_regions: bool) -> str:
    options = dump_options()
    out = Renderer(options.get("elide_elements_over", -1), options.get("hex_elements_over", 100))
    printer = Printer(names, out, generic, options.get("debug_info", False))
    printer.skip_regions = skip_regions
    printer.operation(op)
    return "".join(printer.chunks())
