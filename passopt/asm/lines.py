"""Skips the parse of a line that repeats an earlier one, but for the names of its values.

Real files are full of such lines. One is remembered only if it is exactly one op, with no region
written out, in which every `%` and `^` starts the name of a result, an operand or a successor.
Anything unusual about a repeat, such as an undefined name, leaves it to the parser.
"""

from __future__ import annotations

from typing import Any, Final, final

from passopt.asm.scopes import Scopes, canonical_name
from passopt.grammar.tables import Grammar
from passopt.ir.attribute import Type
from passopt.ir.clone import clone_region
from passopt.ir.core import Operation, Value, adopt_regions, initialize_op
from passopt.ir.definition import CONTEXTUAL_SYNTAX
from passopt.ir.locations import UNKNOWN_LOCATION
from passopt.ir.signature import signature_of
from passopt.support.source import Source

_LONGEST_LINE: Final = 1024
_MOST_NAMES: Final = 24
# A file whose lines never repeat starts afresh, which bounds what they cost.
_MOST_LINES: Final = 8192


@final
class _Line:
    """An op as it was first read. `sources` are the positions of its operands among the names."""

    def __init__(
        self, op: Operation, column: int, counts: list[int], sources: list[int], dialect: str
    ) -> None:
        self.definition = op.definition
        self.attributes = op.attributes
        self.signature = signature_of(op)
        self.result_types: list[Type] = [result.type for result in op.results]
        self.regions = [clone_region(region) for region in op.regions]
        self.column = column  # of the op's name, from the end of the last result's name
        self.counts = counts  # of the results under each name
        self.sources = sources
        self.targets: list[int] = []  # and these, of its successors
        self.default_dialect = dialect


@final
class LineMemo:
    def __init__(self, source: Source, scopes: Scopes, grammar: Grammar) -> None:
        self._source = source
        self._scopes = scopes
        self._value = grammar.terminal("VALUE_USE")
        self._block = grammar.terminal("BLOCK_ID")
        self._word = grammar.terminal("BARE_ID")
        self.known: dict[str, _Line] = {}
        # The line that was looked at last.
        self._key = ""
        self._start = -1
        self.end = 0
        self._names: list[str] = []
        self._offsets: list[int] = []

    def split(self, start: int) -> bool:
        """Take the names out of the line that starts here. False if it cannot be remembered."""
        text, self._start = self._source.text, -1
        end = text.find("\n", start)
        if end <= start or end - start > _LONGEST_LINE or ord(text[start]) == ord("^"):
            return False
        while ord(text[end - 1]) <= ord(" ") and end > start + 1:
            end -= 1
        self.end = end
        if ord(text[end - 1]) == ord("{") or ord(text[start]) == ord("}"):
            return False
        names, offsets = self._names, self._offsets
        names.clear()
        offsets.clear()
        pieces: list[str] = []
        position, caret = start, text.find("^", start, end)
        while (found := text.find("%", position, end)) >= 0 or caret >= 0:
            if caret >= 0 and (found < 0 or caret < found):
                found, stop = caret, self._block.match(text, caret)
                caret = text.find("^", caret + 1, end)
            else:
                stop = self._value.match(text, found)
            if stop < 0 or len(names) == _MOST_NAMES:
                return False
            name = canonical_name(text[found:stop])
            pieces.append(text[position : found + 1])
            if name in names:  # which some syntax minds, as in `[%i, %i]`
                pieces[-1] += f"\n{names.index(name)}"
            names.append(name)
            offsets.append(found)
            position = stop
        pieces.append(text[position:end])
        self._key, self._start = "".join(pieces), start
        return True

    def repeat(self, following: int, default_dialect: str) -> bool:
        """Add the op of the split line, if it is known. The next token is at `following`."""
        self._key += self._kind_of_token(following)
        line = self.known.get(self._key)
        if line is None or line.default_dialect != default_dialect:
            return False
        scopes, names, signature = self._scopes, self._names, line.signature
        operands: list[Value] = []
        for index in range(len(line.sources)):
            value = scopes.find(names[line.sources[index]])
            if value is None or value.type is not signature.operand_types[index]:
                return False
            operands.append(value)
        offset = self._start
        for index in range(len(line.counts)):
            if "#" in names[index]:
                return False
            offset = self._offsets[index] + len(names[index])
        if line.counts and ord(self._source.text[offset]) == ord("#"):
            return False
        self._add(line, operands, offset + line.column)
        self._start = -1
        return True

    def _kind_of_token(self, position: int) -> str:
        """What follows a line may decide where its op ends."""
        text = self._source.text
        if position < len(text) and ord(text[position]) == ord("%"):
            return ""
        return "\r" + text[position : max(self._word.match(text, position), position + 1)]

    def _add(self, line: _Line, operands: list[Value], offset: int) -> None:
        definition, signature, source = line.definition, line.signature, self._source
        op: Operation = definition.allocate(definition.op_class)
        properties, attributes = signature.properties, line.attributes
        initialize_op(
            op, definition, operands, line.result_types, properties, attributes, source, offset
        )
        op.signature = signature
        if line.regions:
            adopt_regions(op, [clone_region(region) for region in line.regions])
            for part in _located_parts(op):
                part.offset = offset
        if line.targets:
            use = self._scopes.use_block
            op.set_successors([use(self._names[at], self._offsets[at]) for at in line.targets])
        self._scopes.block().append(op)
        first = 0
        for index in range(len(line.counts)):
            self._scopes.define_results(
                self._names[index], op, first, line.counts[index], self._offsets[index]
            )
            first += line.counts[index]

    def forget_line(self) -> None:
        self._start = -1

    def remember(
        self, op: Operation, start: int, end: int, counts: list[int], default_dialect: str
    ) -> None:
        """Keep the op that was just parsed, if it was the whole of the split line."""
        if start != self._start or end != self.end:
            return
        if op.origin is not self._source or op.definition.flags & CONTEXTUAL_SYNTAX:
            return
        for part in _located_parts(op) if op.regions else ():
            if part.origin is not op.origin or part.offset != op.offset:
                return
        names, offsets, named = self._names, self._offsets, len(counts)
        if sorted(self._scopes.use_offsets) != offsets[named:]:
            return
        used: list[object] = [self._scopes.find_any(name) for name in names[named:]]
        if None in used or any(result in used for result in op.results):
            return
        sources = [named + used.index(operand) for operand in op.operands]
        column = op.offset - (offsets[named - 1] + len(names[named - 1]) if named else start)
        if len(self.known) == _MOST_LINES:
            self.known.clear()
        line = self.known[self._key] = _Line(op, column, counts, sources, default_dialect)
        line.targets = [named + used.index(block) for block in op.successors]


def _located_parts(op: Operation) -> list[Any]:
    """The ops and block arguments, within an op's implied regions, that have a location."""
    parts: list[Any] = []
    for inner in op.walk():
        parts.append(inner)
        for region in inner.regions:
            for block in region.blocks:
                parts.extend(block.arguments)
    return [part for part in parts if part.origin is not UNKNOWN_LOCATION]
