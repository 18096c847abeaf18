"""Which functions call which."""

from __future__ import annotations

from passopt.define.functions import FunctionLike
from passopt.define.interfaces import CallLike
from passopt.ir.attributes import SymbolRefAttr
from passopt.ir.core import Operation
from passopt.ir.definition import SYMBOL_TABLE
from passopt.ir.symbols import (
    NESTED,
    PRIVATE,
    SymbolTables,
    children,
    is_symbol,
    symbol_refs,
    visibility,
)
from passopt.pm.analysis import Analyses, analysis
from passopt.support.graphs import strongly_connected_components


class CallGraph:
    """The functions with a body inside an op, and the direct calls among them."""

    def __init__(self, root: Operation) -> None:
        self.root = root
        self.tables = SymbolTables()
        self.callees: dict[FunctionLike, list[FunctionLike]] = {}  # each once, in order of calls
        self.has_nested_functions: set[FunctionLike] = set()
        self._scan(root, None)

    def _scan(self, op: Operation, caller: FunctionLike | None) -> None:
        if isinstance(op, FunctionLike) and not op.is_declaration:
            if caller is not None:
                self.has_nested_functions.add(caller)
            caller = op
            self.callees.setdefault(op, [])
        for child in children(op):
            callee = self.callee_of(child) if isinstance(child, CallLike) else None
            if callee is not None:
                self.callees.setdefault(callee, [])
                if caller is not None:
                    self.callees[caller].append(callee)
            if child.regions:
                self._scan(child, caller)
        if op is caller:
            self.callees[caller] = list(dict.fromkeys(self.callees[caller]))

    def callee_of(self, call: CallLike) -> FunctionLike | None:
        """The function that is called, if it is known, has a body and lies inside the root."""
        target = call.call_target()
        callee = self.tables.lookup(call, target) if isinstance(target, SymbolRefAttr) else None
        if isinstance(callee, FunctionLike) and not callee.is_declaration:
            return callee if self.root.is_ancestor_of(callee) else None
        return None

    def bottom_up(self) -> list[list[FunctionLike]]:
        """Groups of functions that call each other, each after all those that it calls."""
        return strongly_connected_components(self.callees)

    def is_hidden(self, function: FunctionLike) -> bool:
        """Whether all references to the function lie inside the root."""
        table = function.parent_op
        if function is self.root or table is None or not table.definition.flags & SYMBOL_TABLE:
            return False
        if visibility(function) != NESTED:
            return visibility(function) == PRIVATE
        while table.parent_op is not None and is_symbol(table) and visibility(table) != PRIVATE:
            if table is self.root:
                return False
            table = table.parent_op
        return True

    def referenced_by(self, op: Operation) -> list[FunctionLike]:
        """The functions that the op's own attributes name."""
        found = [self.tables.lookup(op, reference) for reference in symbol_refs(op)]
        return [each for each in found if isinstance(each, FunctionLike)]


@analysis
def call_graph(op: Operation, analyses: Analyses) -> CallGraph:
    return CallGraph(op)
