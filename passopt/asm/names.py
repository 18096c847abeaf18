"""The names that values and blocks are printed with. They are mlir-opt's."""

from __future__ import annotations

from typing import Final, final

from passopt.asm.templates import HOLE
from passopt.ir.core import Block, Operation, Region, Value
from passopt.ir.definition import ISOLATED, NAMED_BY_OPERANDS
from passopt.ir.locations import Location, NameLoc
from passopt.ir.signature import signature_of
from passopt.support.strings import is_word_character, to_bytes

_UNKNOWN_VALUE: Final = "<<UNKNOWN SSA VALUE>>"
_NUMBERED: Final = [f"%{number}" for number in range(256)]


@final
class Style:
    """What printer flags change about names."""

    def __init__(self, unique: bool, from_locations: bool, every_op: bool) -> None:
        self.unique = unique  # never reuse a number
        self.from_locations = from_locations
        self.every_op = every_op  # an op without results gets a number too


_PLAIN: Final = Style(False, False, False)


@final
class _Outer:
    """The state of naming at the end of a region, which the regions inside it start from."""

    def __init__(self, names: Names, taken: set[str], counters: tuple[int, int, int]) -> None:
        self.names = names
        self.taken = taken
        self.counters = counters


@final
class Names:
    """Names for all that `root` holds.

    A region numbers its own values before those of nested regions, and sibling regions reuse
    numbers. The generic form has no suggested names, and never reuses a number.

    If `lazy`, an isolated op's contents wait for `inside`, so few names are alive at a time.
    """

    def __init__(
        self,
        root: Operation,
        generic: bool,
        lazy: bool,
        outer: _Outer | None = None,
        style: Style = _PLAIN,
        regions: bool = True,
    ):
        self.root = root
        self._generic = generic
        self._unique = generic or style.unique
        self._style = style
        self._lazy = lazy and not (self._unique or style.every_op)
        self._outer = outer
        self._waiting: dict[Operation, _Outer] = {}
        self._values: dict[Value, str] = {}
        self._result_groups: dict[Operation, str] = {}
        self.block_numbers: dict[Block, int] = {}
        self._taken: set[str] = set()
        self._next_value = self._next_argument = self._next_suffix = 0
        if outer is None:
            self._name_results(root, [])
            if not root.results and not self._unique:
                self._next_value = 0
        else:
            self.root = outer.names.root
            self._next_value, self._next_argument, self._next_suffix = outer.counters
        self._name_nested(list(root.regions) if regions else [])

    def inside(self, op: Operation) -> Names:
        """The names to print an op with, once its results have been printed."""
        outer = self._waiting.get(op)
        return self if outer is None else Names(op, False, True, outer, self._style)

    def of(self, value: Value) -> str:
        name = self._values.get(value)
        if name is not None:
            return name
        return _UNKNOWN_VALUE if self._outer is None else self._outer.names.of(value)

    def as_holes(self, op: Operation) -> Names:
        """Names for printing an op's template. What it uses goes by position."""
        holes = Names(op, True, False, _Outer(self, set(), (0, 0, 0)), regions=False)
        for index, operand in enumerate(op.operands):
            holes._values[operand] = f"{HOLE}{index}{HOLE}"
        for index, block in enumerate(op.successors):
            holes.block_numbers[block] = ~index
        return holes

    def of_results(self, op: Operation) -> str:
        """What stands before the `=`, or the number of an op without results."""
        if len(op.results) == 1:
            return self.of(op.results[0])
        return self._result_groups.get(op, _UNKNOWN_VALUE)

    def rename(self, value: Value, name: str) -> None:
        self._values[value] = name

    def rename_results(self, op: Operation, text: str) -> None:
        self._result_groups[op] = text

    def _name_nested(self, regions: list[Region]) -> None:
        value, argument, suffix = self._next_value, self._next_argument, self._next_suffix
        for region in reversed(regions):
            if not self._unique:
                self._next_value, self._next_argument, self._next_suffix = value, argument, suffix
            self._name_region(region)

    def _name_region(self, region: Region) -> None:
        claimed: list[str] = []
        nested: list[Region] = []
        isolated: list[Operation] = []
        hints = _NO_HINTS
        owner = region.parent
        if owner is not None and owner.definition.argument_names and not self._generic:
            hints = [_identifier(hint) for hint in owner.definition.argument_names(owner, region)]
        for number, block in enumerate(region.blocks):
            self.block_numbers[block] = number
            for argument in block.arguments:
                if number:
                    name = ""
                elif argument.index < len(hints) and hints[argument.index]:
                    name = hints[argument.index]
                else:
                    name = f"%arg{self._next_argument}"
                    self._next_argument += 1
                if self._style.from_locations:
                    name = _location_hint(argument.location) or name
                self._values[argument] = self._claim(name, claimed) if name else self._number()
            op = block.first
            while op is not None:
                self._name_results(op, claimed)
                if self._lazy and op.definition.flags & ISOLATED:
                    isolated.append(op)
                else:
                    for inner in op.regions:
                        nested.append(inner)
                op = op.next
        if isolated:
            taken = self._taken | (set() if self._outer is None else self._outer.taken)
            outer = _Outer(self, taken, (self._next_value, self._next_argument, self._next_suffix))
            self._waiting.update(dict.fromkeys(isolated, outer))
        self._name_nested(nested)
        for name in claimed:
            self._taken.remove(name)

    def _name_results(self, op: Operation, claimed: list[str]) -> None:
        results = op.results
        style = self._style
        if not results:
            if style.every_op:
                self._result_groups[op] = self._number()
            return
        hints = _NO_HINTS if self._generic else _result_hints(op)
        if style.from_locations and (located := _location_hint(op.location)):
            hints = [located] + [hint and located for hint in hints[1:]]
        if len(results) == 1:
            hint = hints[0] if hints else ""
            self._values[results[0]] = self._claim(hint, claimed) if hint else self._number()
            return
        # A result with no name of its own joins the group of the one before.
        starts = [0] + [index for index in range(1, len(hints)) if hints[index]] + [len(results)]
        groups: list[str] = []
        for position in range(len(starts) - 1):
            start, size = starts[position], starts[position + 1] - starts[position]
            name = self._claim(hints[start], claimed) if hints and hints[start] else self._number()
            groups.append(name if size == 1 else f"{name}:{size}")
            for offset in range(size):
                self._values[results[start + offset]] = name if size == 1 else f"{name}#{offset}"
        self._result_groups[op] = ", ".join(groups)

    def _number(self) -> str:
        number = self._next_value
        self._next_value += 1
        return _NUMBERED[number] if number < len(_NUMBERED) else f"%{number}"

    def _claim(self, wanted: str, claimed: list[str]) -> str:
        name = wanted
        while name in self._taken or (self._outer is not None and name in self._outer.taken):
            name = f"{wanted}_{self._next_suffix}"
            self._next_suffix += 1
        self._taken.add(name)
        claimed.append(name)
        return name


_NO_HINTS: Final[list[str]] = []


def _result_hints(op: Operation) -> list[str]:
    suggest = op.definition.result_names
    if suggest is None:
        return _NO_HINTS
    if op.definition.flags & NAMED_BY_OPERANDS:
        return [_identifier(hint) for hint in suggest(op)]
    signature = signature_of(op)
    hints = signature.result_names
    if hints is None:
        hints = signature.result_names = [_identifier(hint) for hint in suggest(op)]
    return hints


def _location_hint(location: Location) -> str:
    for part in location.walk():
        if isinstance(part, NameLoc):
            return _identifier(part.name)
    return ""


def _identifier(hint: str) -> str:
    """A suggestion as a name that parses, and that cannot be taken for a number."""
    if not hint:
        return ""
    parts = ["%_" if hint[0].isdigit() else "%"]
    for code in to_bytes(hint.replace(" ", "_")):
        parts.append(chr(code) if is_word_character(code) or code == ord("-") else f"{code:X}")
    return "".join(parts)
