"""The names of values and blocks while a file is read. Both may be used before they are defined."""

from __future__ import annotations

from collections.abc import Iterable
from typing import final

from passopt.ir.attribute import Type
from passopt.ir.core import Block, Operation, Region, Value
from passopt.ir.diagnostics import Diagnostic, DiagnosticError, error
from passopt.support.limits import MAX_NESTING, TOO_DEEP
from passopt.support.source import Source


@final
class OperandName:
    """A use of a value, before its type is known. The first result of `%x` is named `%x`."""

    def __init__(self, name: str, offset: int) -> None:
        self.name = name
        self.offset = offset


@final
class OpenRegion:
    def __init__(self, outer: OpenRegion | None) -> None:
        self.outer = outer
        self.depth: int = 0 if outer is None else outer.depth + 1
        self.region = Region()
        self.block: Block | None = None  # where ops go
        self.has_named_arguments = False
        self.value_names: list[str] = []
        self.blocks: dict[str, Block] | None = None
        self.undefined_blocks: dict[Block, int] | None = None  # and where each was first used


@final
class Scopes:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.current = OpenRegion(None)
        self._values: dict[str, Value] = {}
        self._undefined: dict[str, Value] = {}  # stand-ins, until the definition comes
        self.use_offsets: list[int] = []  # of the latest uses, for the memo of lines

    def open_region(self, offset: int) -> None:
        self.current = OpenRegion(self.current)
        if self.current.depth > MAX_NESTING:
            raise error(TOO_DEEP, self.source, offset)

    def close_region(self) -> Region:
        scope = self.current
        if scope.undefined_blocks:
            raise self._errors("reference to an undefined block", scope.undefined_blocks.values())
        for name in scope.value_names:
            del self._values[name]
        self.current = scope.outer or scope
        return scope.region

    def close_file(self) -> Region:
        if self._undefined:
            offsets = [value.offset for value in self._undefined.values()]
            raise self._errors("use of undeclared SSA value name", offsets)
        return self.close_region()

    def _errors(self, message: str, offsets: Iterable[int]) -> DiagnosticError:
        return DiagnosticError(
            *[Diagnostic("error", message, self.source, offset) for offset in sorted(offsets)]
        )

    def block(self) -> Block:
        """The block that ops go to. An entry block needs no label."""
        scope = self.current
        block = scope.block
        if block is None:
            block = scope.block = Block()
            scope.region.append(block)
        return block

    def use_block(self, name: str, offset: int) -> Block:
        scope = self.current
        self.use_offsets.append(offset)
        if scope.blocks is None or scope.undefined_blocks is None:
            scope.blocks, scope.undefined_blocks = {}, {}
        block = scope.blocks.get(name)
        if block is None:
            block = scope.blocks[name] = Block()
            scope.undefined_blocks[block] = offset
        return block

    def define_block(self, name: str, offset: int) -> Block:
        scope = self.current
        if scope.has_named_arguments and scope.region.entry.first is None:
            raise error("invalid block name in region with named arguments", self.source, offset)
        block = self.use_block(name, offset)
        if block.parent is not None or scope.undefined_blocks is None:
            raise error(f"redefinition of block '{name}'", self.source, offset)
        del scope.undefined_blocks[block]
        scope.region.append(block)
        scope.block = block
        return block

    def find(self, name: str) -> Value | None:
        return self._values.get(name)

    def find_any(self, name: str) -> Value | Block | None:
        return self._values.get(name) or (self.current.blocks or {}).get(name)

    def use(self, operand: OperandName, type_: Type) -> Value:
        name = operand.name
        self.use_offsets.append(operand.offset)
        value = self._values.get(name)
        if value is None:
            value = self._undefined.get(name)
        if value is None:
            if name.partition("#")[0] in self._values:
                raise error("reference to invalid result number", self.source, operand.offset)
            value = self._undefined[name] = Value(type_, operand.offset)
        if value.type is not type_:
            raise error(
                f"use of value '{name.partition('#')[0]}' expects different type than prior uses: "
                f"'{type_}' vs '{value.type}'",
                self.source,
                operand.offset,
            ).note("prior use here", self.source, value.offset)
        return value

    def define(self, name: str, value: Value, offset: int) -> None:
        value.offset = offset
        earlier = self._values.setdefault(name, value)
        if earlier is not value:
            raise error(f"redefinition of SSA value '{name}'", self.source, offset).note(
                "previously defined here", self.source, earlier.offset
            )
        self.current.value_names.append(name)
        if self._undefined and name in self._undefined:
            stand_in = self._undefined.pop(name)
            if stand_in.type is not value.type:
                numbered = name if "#" in name else name + "#0"
                raise error(
                    f"definition of SSA value '{numbered}' has type '{value.type}'",
                    self.source,
                    offset,
                ).note(
                    f"previously used here with type '{stand_in.type}'",
                    self.source,
                    stand_in.offset,
                )
            stand_in.replace_all_uses_with(value)

    def define_results(self, name: str, op: Operation, first: int, count: int, offset: int) -> None:
        self.define(name, op.results[first], offset)
        for number in range(1, count):
            self.define(f"{name}#{number}", op.results[first + number], offset)

    def define_entry_argument(self, name: str, value: Value, offset: int) -> None:
        """An argument that the op's syntax named before its region began."""
        earlier = self._values.get(name) or self._undefined.get(name)
        if earlier is not None:
            message = f"region entry argument '{name}' is already in use"
            raise error(message, self.source, offset).note(
                "previously referenced here", self.source, earlier.offset
            )
        self.define(name, value, offset)


def canonical_name(use: str) -> str:
    """`%x#0` is `%x`."""
    if ord(use[-1]) == ord("0") and len(use) > 3 and ord(use[-2]) == ord("#"):
        return use[:-2]
    return use
