"""Dominance as a cached analysis."""

from passopt.ir.core import Operation
from passopt.ir.dominance import Dominance
from passopt.pm.analysis import Analyses, analysis


@analysis(name="DominanceInfo")
def dominance(op: Operation, analyses: Analyses) -> Dominance:
    """Holds for as long as no pass changes blocks or branches."""
    return Dominance()
