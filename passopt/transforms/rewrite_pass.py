"""Makes a pass of some patterns."""

from collections import Counter

from passopt.ir.core import Operation
from passopt.ir.diagnostics import advise
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, statistics
from passopt.rewrite.applicator import PatternSet
from passopt.rewrite.greedy import apply_greedily
from passopt.rewrite.patterns import Member


def rewrite_pass(name: str, *patterns: Member, description: str = "") -> type[Pass[Operation]]:
    """A pass that folds and applies the patterns until nothing changes."""
    pattern_set = PatternSet(patterns)
    title = name.title().replace("-", "")

    class Rewrite(Pass[Operation], name=name, display_name=title):
        applied: Counter[str] = statistics("Applications of the pattern")

        def run(self, op: Operation, analyses: Analyses) -> Preserved:
            outcome = apply_greedily(op, pattern_set)
            self.applied.update(outcome.applied)
            if not outcome.converged:
                busiest = ", ".join(each for each, _ in Counter(outcome.applied).most_common(2))
                advise(f"'{name}' was stopped before it converged; it mostly applied {busiest}")
            return Preserved.NONE if outcome.changed else Preserved.ALL

    Rewrite.__name__ = title
    Rewrite.__doc__ = description or "Apply a plugin's rewrite patterns."
    return Rewrite
