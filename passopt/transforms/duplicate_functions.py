"""Keeps the first of each set of functions that are the same but for their names."""

from passopt.define.functions import FunctionLike
from passopt.dialects.builtin import Module
from passopt.ir.attributes import StringAttr
from passopt.ir.core import Operation
from passopt.ir.definition import SYMBOL_TABLE
from passopt.ir.equivalence import equivalent, fingerprint
from passopt.ir.symbols import children, rename_symbol_uses
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, statistic

_ANY_NAME = StringAttr("")


class Deduplicate(
    Pass[Module],
    name="duplicate-function-elimination",
    display_name="DuplicateFunctionEliminationPass",
):
    """Merge functions that differ only in name, public ones included."""

    erased: int = statistic("Number of functions erased", name="num-erased")

    def run(self, module: Module, analyses: Analyses) -> Preserved:
        tables = [op for op in module.walk() if op.definition.flags & SYMBOL_TABLE]
        replacements = {
            function: name for table in tables for function, name in _duplicates(table).items()
        }
        if not replacements:
            return Preserved.ALL
        rename_symbol_uses(module, replacements)
        for function in replacements:
            function.erase()
        self.erased += len(replacements)
        return Preserved.NONE


def _duplicates(table: Operation) -> dict[Operation, str]:
    """Each duplicate, and the name of the function that it equals."""
    functions = [op for op in children(table) if isinstance(op, FunctionLike)]
    names = {op: op.sym_name for op in functions if not op.is_declaration}
    kept: dict[int, list[FunctionLike]] = {}
    duplicates: dict[Operation, str] = {}
    for function in names:
        function.set_attribute("sym_name", _ANY_NAME)
        alike = kept.setdefault(fingerprint(function), [])
        original = next((each for each in alike if equivalent(each, function, commute=True)), None)
        if original is None:
            alike.append(function)
        else:
            duplicates[function] = names[original]
    for function, name in names.items():
        function.sym_name = name
    return duplicates
