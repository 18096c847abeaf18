"""Aliases such as `#map` and `#loc`, found while printing instead of in a pass before it.

Their names depend on the whole file, so the printer writes a number between NULs, and the names
are filled in at the end. No other NUL can reach the output: strings escape it, and dialect bodies
may not hold it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from passopt.ir.attribute import Attribute, Renderer, Type
from passopt.ir.locations import Location

PrettyLocation = Callable[[Location, Renderer], str]

_MARK: Final = "\0"


class Unjoinable(Exception):
    """A part of a module cannot be printed apart from the rest."""


@final
class _Rendered:
    def __init__(self, attribute: Attribute) -> None:
        self.attribute = attribute
        self.text = ""  # where it is used: the marker if it can have an alias, else the definition
        self.definition = ""
        self.stem = ""  # of its alias, if it can have one
        self.depth = 0  # 0 unless it or something inside it can have an alias
        self.children: list[_Rendered] = []  # those with a depth
        self.is_visited = False
        self.is_deferred = True  # used only as the location of ops, so defined after them
        self.alias = ""


def _definition_order(entry: _Rendered) -> tuple[int, bool, str]:
    return entry.depth, not isinstance(entry.attribute, Type), entry.stem


def _render(attribute: Attribute, out: Renderer, pretty: PrettyLocation | None) -> str:
    if pretty is not None and isinstance(attribute, Location):
        return pretty(attribute, out)
    return attribute.render(out)


@final
class PrettyRenderer(Renderer):
    """For short locations where there are no aliases."""

    pretty_location: PrettyLocation | None = None

    def text(self, attribute: Attribute) -> str:
        text = self._texts.get(attribute)
        if text is None:
            text = self._texts[attribute] = _render(attribute, self, self.pretty_location)
        return text


@final
class AliasingRenderer(Renderer):
    """An attribute gets its alias by being *visited*, and they are numbered in that order."""

    def __init__(self, elide_elements_over: int = -1, hex_elements_over: int = 100) -> None:
        super().__init__(elide_elements_over, hex_elements_over)
        self._entries: dict[Attribute, _Rendered] = {}
        self._marked: list[_Rendered] = []
        self._visited: list[_Rendered] = []
        self._quiet: dict[_Rendered, None] = {}
        self._parent: _Rendered | None = None
        self._distinct: list[Attribute] = []
        self.pretty_location: PrettyLocation | None = None

    def text(self, attribute: Attribute) -> str:
        entry = self._entry(attribute)
        if entry.depth:
            if self._parent is None:
                self._visit(entry, False)
            else:
                self._parent.children.append(entry)
        return entry.text

    def quiet_text(self, attribute: Attribute) -> str:
        entry = self._entry(attribute)
        if entry.depth:
            self._quiet[entry] = None
        return entry.text

    def trailing_location(self, location: Attribute) -> str:
        entry = self._entry(location)
        self._visit(entry, True)
        return f"loc({entry.text})" if self.pretty_location is None else entry.definition

    def argument_location(self, location: Attribute) -> str:
        entry = self._entry(location)
        self._visit(entry, False)
        return entry.definition

    def nested_location(self, location: Attribute) -> str:
        return f"{_MARK}n{self.text(location)[1:]}"

    def distinct_number(self, attribute: Attribute) -> str:
        self._distinct.append(attribute)
        return f"{_MARK}d{len(self._distinct) - 1}{_MARK}"

    def _entry(self, attribute: Attribute) -> _Rendered:
        entry = self._entries.get(attribute)
        if entry is not None:
            return entry
        entry = self._entries[attribute] = _Rendered(attribute)
        parent, self._parent = self._parent, entry
        entry.text = entry.definition = _render(attribute, self, self.pretty_location)
        self._parent = parent
        for child in entry.children:
            entry.depth = max(entry.depth, child.depth + 1)
        stem = attribute.alias()
        if stem is not None:
            entry.stem = stem
            entry.depth = max(entry.depth, 1)
            entry.text = f"{_MARK}{len(self._marked)}{_MARK}"
            self._marked.append(entry)
        return entry

    def _visit(self, entry: _Rendered, deferred: bool) -> None:
        if entry.is_visited and (deferred or not entry.is_deferred):
            return
        if entry.stem and not entry.is_visited:
            self._visited.append(entry)
        entry.is_visited = True
        entry.is_deferred = deferred
        for child in entry.children:
            self._visit(child, deferred)

    def export(self) -> tuple[list[str], list[int]]:
        """For `adopt`: the attribute behind each marker, and those visited, in order."""
        if self._distinct or self.resources:
            raise Unjoinable
        numbers = {entry: number for number, entry in enumerate(self._marked)}
        texts = [str(entry.attribute) for entry in self._marked]
        if any(isinstance(entry.attribute, Location) for entry in self._marked):
            raise Unjoinable
        return texts, [numbers[entry] for entry in self._visited]

    def adopt(self, chunks: list[str], marked: list[Attribute], visited: list[int]) -> list[str]:
        """Take over what another renderer printed, as if it followed what this one has."""
        for number in visited:
            self.text(marked[number])
        markers = [self.quiet_text(attribute) for attribute in marked]
        adopted: list[str] = []
        for chunk in chunks:
            pieces = chunk.split(_MARK)
            for index in range(1, len(pieces), 2):
                pieces[index] = markers[int(pieces[index])]
            adopted.append("".join(pieces))
        return adopted

    def finish(self, chunks: list[str]) -> None:
        """Name the aliases, and define them before and after the ops."""
        self._define_early(list(self._quiet))
        before: list[str] = []
        after: list[str] = []
        counts: dict[str, int] = {}
        for entry in sorted(self._visited, key=_definition_order):
            count = counts.get(entry.stem, 0)
            counts[entry.stem] = count + 1
            sigil = "!" if isinstance(entry.attribute, Type) else "#"
            entry.alias = f"{sigil}{entry.stem}{count or ''}"
            (after if entry.is_deferred else before).append(f"{entry.alias} = {entry.definition}\n")
        chunks.insert(0, "".join(before))
        chunks.append("".join(after))
        for index in range(len(chunks)):
            chunks[index] = self._fill(chunks[index], False)

    def _define_early(self, pending: list[_Rendered]) -> None:
        """A quiet use causes no alias, but one that it does use must be defined before the ops."""
        while pending:
            entry = pending.pop()
            if entry.is_visited:
                self._visit(entry, False)
                continue
            for child in entry.children:
                if child not in self._quiet:
                    self._quiet[child] = None
                    pending.append(child)

    def _fill(self, text: str, is_attribute: bool) -> str:
        pieces = text.split(_MARK)
        for index in range(1, len(pieces), 2):
            pieces[index] = self._name(pieces[index])
        return self.concatenate(pieces) if is_attribute else "".join(pieces)

    def _name(self, marker: str) -> str:
        if marker[0] == "d":
            return super().distinct_number(self._distinct[int(marker[1:])])
        is_nested = marker[0] == "n"
        entry = self._marked[int(marker[1:] if is_nested else marker)]
        if not entry.alias:
            entry.alias = self._fill(entry.definition, True)
        return entry.alias[4:-1] if is_nested and not entry.is_visited else entry.alias
