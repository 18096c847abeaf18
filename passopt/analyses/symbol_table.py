"""An op's symbols as a cached analysis."""

from passopt.ir.core import Operation
from passopt.ir.symbols import SymbolTable
from passopt.pm.analysis import Analyses, analysis


@analysis(name="SymbolTable")
def symbol_table(op: Operation, analyses: Analyses) -> SymbolTable:
    """Holds for as long as symbols are added and erased only through it, and none is renamed."""
    return SymbolTable(op)
