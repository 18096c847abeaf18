"""Names that values keep from pass to pass, so that renumbering never shows as a change."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from passopt.asm.names import Names
from passopt.ir.core import Block, Operation, Region, Value
from passopt.ir.locations import Location, resolve
from passopt.ir.signature import signature_of
from passopt.support.source import Source

_NAME = re.compile(r"%[^:#, ]+")


class _Named(NamedTuple):
    """An op as it was when it was last named."""

    signature: object
    origin: Location | Source
    offset: int
    operands: tuple[str, ...]
    heading: str  # what stands before the `=`
    results: tuple[str, ...]
    arguments: tuple[str, ...]  # of all its blocks


class StableNames:
    """For one function, or the like. No two of its values share a name.

    A value keeps its name. A new one inherits that of a vanished value whose place it has taken,
    or else gets the name that the printer would give, if that is still free.
    """

    def __init__(self) -> None:
        self._ops: dict[Operation, _Named] = {}
        self._arguments: dict[Value, str] = {}
        self._blocks: dict[Block, tuple[Region, int]] = {}
        self._taken: set[str] = set()
        self._next_suffix: dict[str, int] = {}

    def apply(self, ops: Sequence[Operation], names: Names) -> None:
        """Overwrite the printer's names for the results and blocks of these ops."""
        present = set(ops)
        vanished = [named for op, named in self._ops.items() if op not in present]
        kept = {self._arguments.get(each) for op in ops for each in _arguments(op)}
        heirs = _Inheritance(vanished, self._ops)
        known = {op: self._ops[op] for op in ops if op in self._ops}
        if not self._ops:  # so that the first names are the printer's wherever they can be
            self._next_suffix["%"] = sum(len(op.results) for op in ops)
        headings: dict[Operation, str] = {}
        arguments: dict[Value, str] = {}
        for op, named in known.items():
            if len(named.results) == len(op.results):
                headings[op] = _assign(op, named.heading, named.results, names)
        for op in ops:
            model = known.get(op) or heirs.claim(op, names)
            if op not in headings and op.results:
                if model is not None and len(model.results) == len(op.results):
                    headings[op] = _assign(op, model.heading, model.results, names)
                else:
                    headings[op] = self._name_afresh(op, names)
            spare = iter([name for name in model.arguments if name not in kept] if model else ())
            for each in _arguments(op):
                name = self._arguments.get(each) or next(spare, "") or self._fresh(names.of(each))
                arguments[each] = name
                names.rename(each, name)
        self._arguments = arguments
        self._ops = {op: _record(op, headings.get(op, ""), names) for op in ops}
        self._number_blocks([region for op in ops for region in op.regions], names)

    def _name_afresh(self, op: Operation, names: Names) -> str:
        heading = names.of_results(op)
        fresh = {base: self._fresh(base) for base in _NAME.findall(heading)}

        def renamed(text: str) -> str:
            return _NAME.sub(lambda base: fresh[base[0]], text)

        results = [renamed(names.of(result)) for result in op.results]
        return _assign(op, renamed(heading), results, names)

    def _fresh(self, name: str) -> str:
        stem = name.rstrip("0123456789") if re.fullmatch(r"%(arg)?\d+", name) else name + "_"
        while name in self._taken:
            suffix = self._next_suffix.get(stem, 0)
            name, self._next_suffix[stem] = f"{stem}{suffix}", suffix + 1
        self._taken.add(name)
        return name

    def _number_blocks(self, regions: Iterable[Region], names: Names) -> None:
        earlier, self._blocks = self._blocks, {}
        for region in regions:
            stayed = {
                block: earlier[block][1]
                for block in region.blocks
                if block in earlier and earlier[block][0] is region
            }
            last = max(stayed.values(), default=-1)
            for block in region.blocks:
                if block not in stayed:
                    stayed[block] = last = last + 1
                self._blocks[block] = region, stayed[block]
            names.block_numbers.update(stayed)


class _Inheritance:
    """Finds, for a new op, a vanished one that it stands in for. Each is given out once."""

    def __init__(self, vanished: list[_Named], earlier: dict[Operation, _Named]) -> None:
        self._earlier = earlier
        self._given: set[int] = set()
        self._by_key: dict[Hashable, list[_Named]] = defaultdict(list)
        for named in reversed(vanished):
            self._by_key[named.signature, named.operands].append(named)
            self._by_key[named.signature, resolve(named.origin, named.offset)].append(named)
            self._by_key[named.heading].append(named)

    def claim(self, op: Operation, names: Names) -> _Named | None:
        if not self._by_key:
            return None
        signature = signature_of(op)
        operands = tuple(names.of(each) for each in op.operands)
        for key in [*self._replaced(op, names), (signature, operands), (signature, op.location)]:
            candidates = self._by_key.get(key, [])
            while candidates:
                named = candidates.pop()
                if id(named) not in self._given:
                    self._given.add(id(named))
                    return named
        return None

    def _replaced(self, op: Operation, names: Names) -> list[str]:
        """What its users used before. A name such as `%c1` says too much to be handed on."""
        if len(op.results) != 1 or not names.of_results(op)[1:].isdigit():
            return []
        uses = [(self._earlier.get(use.op), use.index) for use in op.results[0].uses()]
        used = [user.operands[index] for user, index in uses if user and index < len(user.operands)]
        return [name for name in used if name[1:].isdigit()]


def _arguments(op: Operation) -> list[Value]:
    return [each for region in op.regions for block in region.blocks for each in block.arguments]


def _assign(op: Operation, heading: str, results: Sequence[str], names: Names) -> str:
    names.rename_results(op, heading)
    for result, name in zip(op.results, results, strict=True):
        names.rename(result, name)
    return heading


def _record(op: Operation, heading: str, names: Names) -> _Named:
    operands, results, arguments = (
        tuple(map(names.of, values)) for values in (op.operands, op.results, _arguments(op))
    )
    return _Named(signature_of(op), op.origin, op.offset, operands, heading, results, arguments)
