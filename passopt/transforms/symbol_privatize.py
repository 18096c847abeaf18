"""Hides symbols, so that `symbol-dce` may remove those that are unused.

func.func @helper() { ... }    =>    func.func private @helper() { ... }
"""

from passopt.ir import symbols
from passopt.ir.core import Operation
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, option


class SymbolPrivatize(Pass[Operation], name="symbol-privatize"):
    """Mark the symbols directly inside the op private."""

    exclude: tuple[str, ...] = option("Symbols to leave as they are", default=())

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        excluded = set(self.exclude)
        for child in symbols.children(op):
            if symbols.is_symbol(child) and symbols.symbol_name(child) not in excluded:
                symbols.set_visibility(child, symbols.PRIVATE)
        return Preserved.NONE
