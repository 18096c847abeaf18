"""Erases symbols that nothing can reach.

    func.func private @unused()
    func.func @main() { return }    =>    func.func @main() { return }

A symbol is live if it is visible from outside, or if a live op refers to it. Every op that is not
a symbol is as live as the op around it.
"""

from collections import deque

from passopt.ir import symbols
from passopt.ir.core import Operation
from passopt.ir.definition import SYMBOL_TABLE
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, statistic


class SymbolDCE(Pass[Operation], name="symbol-dce"):
    """Erase private symbols that nothing refers to."""

    erased: int = statistic("Number of symbols DCE'd", name="num-dce'd")

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        if not op.definition.flags & SYMBOL_TABLE:
            raise op.error(
                " was scheduled to run under SymbolDCE, but does not define a symbol table"
            )
        liveness = _Liveness(op)
        dead = [symbol for symbol in liveness.discardable if symbol not in liveness.live]
        for symbol in dead:
            symbol.erase()
        self.erased += len(dead)
        return Preserved.NONE if dead else Preserved.ALL


class _Liveness:
    def __init__(self, root: Operation) -> None:
        self.discardable: list[Operation] = []
        self.live: set[Operation] = set()
        self._tables = symbols.SymbolTables()
        self._pending: deque[tuple[Operation, Operation]] = deque()  # a live op, and its table
        # Whether each table's symbols are out of reach from beyond the root.
        self._is_hidden = {root: root.parent is None or _hides_its_symbols(root)}
        self._enter(root)
        while self._pending:  # in order, so that a table is entered before its symbols are visited
            self._visit(*self._pending.popleft())

    def _enter(self, table: Operation) -> None:
        hidden = (symbols.PRIVATE, symbols.NESTED) if self._is_hidden[table] else (symbols.PRIVATE,)
        for op in symbols.children(table):
            if symbols.is_symbol(op) and symbols.visibility(op) in hidden:
                self.discardable.append(op)
            else:
                self._mark(op, table)

    def _mark(self, op: Operation, table: Operation) -> None:
        if op not in self.live:
            self.live.add(op)
            self._pending.append((op, table))

    def _visit(self, op: Operation, table: Operation) -> None:
        # An unregistered op may open a scope of its own. Taking it not to can only keep more.
        inside = [] if op.definition.flags & SYMBOL_TABLE else symbols.ops_in_scope(op)
        for user in (op, *inside):
            if user.definition.flags & SYMBOL_TABLE:
                self._is_hidden[user] = self._is_hidden[table] or _hides_its_symbols(user)
                self._enter(user)
            for reference in symbols.symbol_refs(user):
                scope = table
                for target in self._tables.path(table, reference):
                    if scope.definition.flags & SYMBOL_TABLE:  # else it lives if its scope does
                        self._mark(target, scope)
                    scope = target


def _hides_its_symbols(table: Operation) -> bool:
    return not symbols.is_symbol(table) or symbols.visibility(table) == symbols.PRIVATE
