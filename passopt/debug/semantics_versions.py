"""The IR before or after a pass: its functions, and what its symbols mean."""

from __future__ import annotations

from collections.abc import Iterable

from passopt.define.functions import FunctionLike
from passopt.interp.running import symbols_in
from passopt.ir.attributes import SymbolRefAttr
from passopt.ir.core import Operation, Value
from passopt.ir.definition import SYMBOL_TABLE
from passopt.ir.equivalence import equivalent
from passopt.ir.signature import signature_of
from passopt.ir.symbols import SymbolTables, children, is_symbol, symbol_refs


class Version:
    """`root` stands in for `original`, the op that the pass ran on, among the symbols around it.

    It may be that op itself, or a detached copy. `outside` has the tables of those symbols.
    """

    def __init__(self, root: Operation, original: Operation, outside: SymbolTables) -> None:
        self.root = root
        self.symbols = symbols_in(root)
        self.functions = {n: op for n, op in self.symbols.items() if isinstance(op, FunctionLike)}
        self._original = original
        self._outside = outside
        self._tables = SymbolTables() if root.definition.flags & SYMBOL_TABLE else outside

    def with_root(self, root: Operation) -> Version:
        return Version(root, self._original, self._outside)

    def lookup(self, user: Operation, reference: SymbolRefAttr | str) -> Operation | None:
        found = self._tables.lookup(user, reference)
        if found is None and self._tables is self._outside:
            found = self._outside.lookup(self._original, reference)
        if found is None and self._original.parent is None and self.root in self.symbols.values():
            name = reference if isinstance(reference, str) else reference.root
            return self.symbols.get(name)  # a function that is the whole input may call itself
        return self.root if found is self._original else found

    def changed_in(self, new: Version) -> list[str]:
        """The symbols that the new version lacks, or has in another form."""
        return [
            name
            for name, op in self.symbols.items()
            if name not in new.symbols or not equivalent(op, new.symbols[name])
        ]

    def users_of(self, names: Iterable[str]) -> list[str]:
        """The functions that reach these symbols, at any remove. Nested tables only add some."""
        users: dict[str, list[str]] = {}
        for name, function in self.functions.items():
            for op in function.walk():
                for reference in symbol_refs(op):
                    users.setdefault((reference.root, *reference.nested)[-1], []).append(name)
        pending, found = list(names), set()
        while pending:
            for user in users.pop(pending.pop().rpartition("::")[2], ()):
                found.add(user)
                pending.append(user)
        return [name for name in self.functions if name in found]

    def declarations(self) -> set[tuple[str, object]]:
        found = self.functions.values()
        return {(each.sym_name, each.function_type) for each in found if each.is_declaration}

    def loose_code(self) -> list[object]:
        """An outline of the ops that are in no symbol, and which nothing can call."""
        outline: list[object] = []
        numbers: dict[Value, int] = {}
        pending = [] if isinstance(self.root, FunctionLike) else [self.root]
        for table in pending:
            for child in children(table):
                if child.definition.flags & SYMBOL_TABLE:
                    pending.append(child)
                elif not is_symbol(child):
                    for op in child.walk():
                        values = (*op.operands, *op.results)
                        outline += (
                            signature_of(op),
                            [numbers.setdefault(v, len(numbers)) for v in values],
                        )
        return outline
