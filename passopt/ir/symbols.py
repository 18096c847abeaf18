"""Symbols: their names, visibility, tables and uses."""

from __future__ import annotations

from typing import Any, Final, final

from passopt.ir.attribute import Interned
from passopt.ir.attributes import StringAttr, SymbolRefAttr
from passopt.ir.core import Operation, parent_op
from passopt.ir.definition import SYMBOL, SYMBOL_TABLE, UNREGISTERED

PUBLIC: Final = "public"
PRIVATE: Final = "private"
NESTED: Final = "nested"


def symbol_name(op: Operation) -> str | None:
    """The name of the symbol that an op defines, if it does."""
    name = op.get_attribute("sym_name")
    return name.value if isinstance(name, StringAttr) else None


def is_symbol(op: Operation) -> bool:
    return op.definition.flags & SYMBOL != 0 and symbol_name(op) is not None


def visibility(op: Operation) -> str:
    value = op.get_attribute("sym_visibility")
    return value.value if isinstance(value, StringAttr) else PUBLIC


def set_visibility(op: Operation, value: str) -> None:
    op.set_attribute("sym_visibility", None if value == PUBLIC else StringAttr(value))


def children(op: Operation) -> list[Operation]:
    return [child for region in op.regions for block in region.blocks for child in block.ops()]


def ops_in_scope(table: Operation, flags: int = 0) -> list[Operation]:
    """The ops inside `table` that have `flags`. Nested tables are listed but not entered."""
    found: list[Operation] = []
    _collect_scope(table, flags, found)
    return found


def _collect_scope(op: Operation, flags: int, found: list[Operation]) -> None:
    for region in op.regions:
        for block in region.blocks:
            child = block.first
            while child is not None:
                has = child.definition.flags
                if has & flags == flags:
                    found.append(child)
                if not has & SYMBOL_TABLE:
                    _collect_scope(child, flags, found)
                child = child.next


def symbol_refs(op: Operation) -> list[SymbolRefAttr]:
    """The references in the op's own properties and attributes, however deeply nested."""
    found: list[SymbolRefAttr] = []
    seen: set[object] = set()
    pending: list[Any] = [op.attributes, op.properties]
    while pending:
        part = pending.pop()
        if isinstance(part, tuple):
            pending.extend(reversed(part))
        elif isinstance(part, Interned) and part.refers_to_symbols and part not in seen:
            seen.add(part)
            if isinstance(part, SymbolRefAttr):
                found.append(part)
            else:
                pending.append(part.parameters)
    return found


@final
class SymbolTable:
    """The symbols directly inside an op. Add and erase through it to keep it current."""

    def __init__(self, op: Operation) -> None:
        self.op = op
        self._symbols: dict[str, Operation] = {}
        self._next_suffix = 0
        for child in children(op):
            name = symbol_name(child)
            if name is not None:
                self._symbols.setdefault(name, child)

    def get(self, name: str) -> Operation | None:
        return self._symbols.get(name)

    def add(self, symbol: Operation) -> str:
        """Append a symbol, renaming it if its name is taken. Returns the name."""
        name = base = symbol_name(symbol)
        if name is None:
            raise ValueError(f"'{symbol.name}' has no symbol name")
        while self._symbols.setdefault(name, symbol) is not symbol:
            name = f"{base}_{self._next_suffix}"
            self._next_suffix += 1
        symbol.set_attribute("sym_name", StringAttr(name))
        self.op.regions[0].entry.append(symbol)
        return name

    def erase(self, name: str) -> None:
        self._symbols.pop(name).erase()


@final
class SymbolTables:
    """Resolves references, building each table once."""

    def __init__(self) -> None:
        self._tables: dict[Operation, SymbolTable] = {}

    def table(self, op: Operation) -> SymbolTable:
        table = self._tables.get(op)
        if table is None:
            table = self._tables[op] = SymbolTable(op)
        return table

    def path(self, table: Operation, reference: SymbolRefAttr) -> list[Operation]:
        """The op that each part of the reference names, or nothing unless all resolve."""
        found: list[Operation] = []
        for name in (reference.root, *reference.nested):
            symbol = self._child(table, name)
            if symbol is None:
                return []
            found.append(symbol)
            table = symbol
        return found

    def lookup(self, user: Operation, reference: SymbolRefAttr | str) -> Operation | None:
        """What a reference means at `user`: a symbol of the closest table around it."""
        root = reference if isinstance(reference, str) else reference.root
        scope: Operation | None = user
        while scope is not None:
            found = self._child(scope, root)
            if found is not None:
                path = [found] if isinstance(reference, str) else self.path(scope, reference)
                return path[-1] if path else None
            scope = None if scope.definition.flags & SYMBOL_TABLE else parent_op(scope)
        return None

    def _child(self, op: Operation, name: str) -> Operation | None:
        """The op's own symbol by this name. An unregistered op may be a table too."""
        is_table = op.definition.flags & (SYMBOL_TABLE | UNREGISTERED)
        return self.table(op).get(name) if is_table else None


def rename_symbol_uses(root: Operation, names: dict[Operation, str]) -> None:
    """Make each reference inside `root` to one of these symbols use the name given for it."""
    tables = SymbolTables()
    for op in root.walk():
        renamed: dict[object, object] = {}
        for reference in symbol_refs(op):
            target = tables.lookup(op, reference)
            if target is not None and target in names:
                path = (*(reference.root, *reference.nested)[:-1], names[target])
                renamed[reference] = SymbolRefAttr(path[0], path[1:])
        if renamed:
            op.properties = _substitute(op.properties, renamed)
            op.attributes = _substitute(op.attributes, renamed)


def _substitute(part: Any, replacements: dict[object, object]) -> Any:
    if isinstance(part, tuple):
        return tuple([_substitute(each, replacements) for each in part])
    if not isinstance(part, Interned) or not part.refers_to_symbols:
        return part
    if part not in replacements:
        kind: Any = type(part)
        replacements[part] = kind(*_substitute(part.parameters, replacements))
    return replacements[part]
