"""Applies every dialect's folds and canonicalisation patterns until nothing changes.

%c0 = arith.constant 0 : i32
%a = arith.addi %c0, %x : i32        =>      return %x : i32
return %a : i32
"""

from collections import Counter

from passopt.ir.core import Operation
from passopt.ir.diagnostics import advise
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, option, statistics
from passopt.rewrite.applicator import PatternSet, canonical_pattern_names
from passopt.rewrite.greedy import RegionSimplification, apply_greedily
from passopt.support.suggest import did_you_mean


class Canonicalize(Pass[Operation], name="canonicalize", display_name="Canonicalizer", local=True):
    """Fold constants, and rewrite ops to their simplest form."""

    top_down: bool = option("Start from the first op, not the last", default=True)
    region_simplify: RegionSimplification = option(
        "Erase dead blocks and arguments; if aggressive, merge equal blocks too",
        default=RegionSimplification.normal,
    )
    max_iterations: int = option("The most rounds over the IR; -1 for no limit", default=10)
    max_num_rewrites: int = option("The most rewrites in a round; -1 for no limit", default=-1)
    test_convergence: bool = option("Fail if the last round still changed the IR", default=False)
    disable_patterns: tuple[str, ...] = option("Patterns to leave out", default=())
    enable_patterns: tuple[str, ...] = option("If given, the only patterns to use", default=())
    applied: Counter[str] = statistics("Applications of the pattern")

    @property
    def is_local(self) -> bool:
        return super().is_local and self.max_num_rewrites < 0  # or the functions share the limit

    def initialize(self) -> None:
        disabled, enabled = _names(self.disable_patterns), _names(self.enable_patterns)
        if not disabled and not enabled:
            self._patterns = PatternSet(canonical=True)
            return
        known = canonical_pattern_names()
        for name in sorted((disabled | enabled) - known):
            hint = did_you_mean(name, known)
            advise(f"there is no canonicalization pattern '{name}'{hint and '; '}{hint}")
        chosen = (enabled or known) - disabled
        self._patterns = PatternSet(canonical=True, only=chosen.__contains__)

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        outcome = apply_greedily(
            op,
            self._patterns,
            top_down=self.top_down,
            regions=self.region_simplify,
            max_iterations=self.max_iterations,
            max_rewrites=self.max_num_rewrites,
        )
        if outcome.applied:
            self.applied.update(outcome.applied)
        if self.test_convergence and not outcome.converged:
            raise op.error("was still changing when canonicalization reached its limit")
        return Preserved.NONE if outcome.changed else Preserved.ALL


def _names(labels: tuple[str, ...]) -> set[str]:
    """mlir-opt knows a pattern by its C++ name, which has a namespace before it."""
    return {label.rpartition("::")[2] for label in labels}
